import type { Backend } from "../backend/backend.js";
import type { Parameter } from "../backend/connection.js";
import type { WriteBehind } from "../backend/write-behind.js";
import type { ColumnStatistics, Table } from "../objects/objects.js";
import { partitionName } from "../objects/partition-names.js";
import type { Holder } from "../objects/statistics-accuracy.js";
import { familyOf } from "../objects/statistics-families.js";
import type { PartitionStore } from "./partitions.js";
import type { TableStore } from "./tables.js";

interface Stored {
  /** CS_ID. */
  readonly rowId: number;
  /** Of the table or partition. */
  readonly id: number;
  readonly names: readonly string[];
  readonly statistics: ColumnStatistics;
  readonly analyzedSeconds: number;
}

/** The backend's columns that hold one field each. The bounds have a pair of columns per family. */
const FIELDS = {
  COLUMN_NAME: "colName",
  COLUMN_TYPE: "colType",
  NUM_NULLS: "numNulls",
  NUM_DISTINCTS: "numDVs",
  AVG_COL_LEN: "avgColLen",
  MAX_COL_LEN: "maxColLen",
  NUM_TRUES: "numTrues",
  NUM_FALSES: "numFalses",
} as const satisfies Record<string, keyof ColumnStatistics>;

const BOUND_PREFIXES = { long: "LONG", double: "DOUBLE", decimal: "BIG_DECIMAL" };
const BOUNDS = Object.values(BOUND_PREFIXES).flatMap((prefix) => [`${prefix}_LOW_VALUE`, `${prefix}_HIGH_VALUE`]);

function statementsOf(table: string, id: string, nameColumns: readonly string[]) {
  const bound = (side: string): string =>
    `coalesce(CAST(LONG_${side}_VALUE AS TEXT), DOUBLE_${side}_VALUE, BIG_DECIMAL_${side}_VALUE)`;
  const written = ["CS_ID", id, ...nameColumns, "LAST_ANALYZED", ...BOUNDS, ...Object.keys(FIELDS)];
  return {
    table,
    select: `SELECT CS_ID, ${id}, json_array(${nameColumns}), LAST_ANALYZED, ${bound("LOW")}, ${bound("HIGH")},
      ${Object.keys(FIELDS)} FROM ${table}`,
    insert: `INSERT INTO ${table} (${written}) VALUES (${written.map(() => "?")})`,
    delete: `DELETE FROM ${table} WHERE ${id} = ? AND COLUMN_NAME = ?`,
  };
}

const OF_TABLES = statementsOf("TAB_COL_STATS", "TBL_ID", ["DB_NAME", "TABLE_NAME"]);
const OF_PARTITIONS = statementsOf("PART_COL_STATS", "PART_ID", ["DB_NAME", "TABLE_NAME", "PARTITION_NAME"]);

function cellsOf({ rowId, id, names, statistics, analyzedSeconds }: Stored): Parameter[] {
  const bounds = Object.keys(BOUND_PREFIXES).flatMap((family) =>
    family === familyOf(statistics.colType) ? [statistics.lowValue, statistics.highValue] : [null, null],
  );
  return [rowId, id, ...names, analyzedSeconds, ...bounds, ...Object.values(FIELDS).map((field) => statistics[field])];
}

/** TAB_COL_STATS or PART_COL_STATS, by the id of the table or partition. */
class StatisticsTable {
  private cache: Map<number, Map<string, Stored>> | undefined = new Map();
  private readonly writes: WriteBehind<Stored>;

  constructor(
    private readonly backend: Backend,
    private readonly sql: typeof OF_TABLES,
  ) {
    this.writes = backend.writeBehind({
      tables: [sql.table],
      insert: (stored) => backend.run(sql.insert, ...cellsOf(stored)),
      remove: ({ id, statistics }) => backend.run(sql.delete, id, statistics.colName),
    });
  }

  get(id: number): Stored[] {
    return [...(this.load().get(id)?.values() ?? [])];
  }

  put(stored: Stored): void {
    const cache = this.load();
    const before = cache.get(stored.id)?.get(stored.statistics.colName);
    if (before) this.writes.change(before.rowId, before, undefined);
    this.writes.change(stored.rowId, undefined, stored);
    this.remember(cache, stored);
  }

  /** Of some columns, or of all. */
  delete(id: number, columns?: readonly string[]): void {
    const byColumn = this.load().get(id);
    for (const [name, stored] of byColumn ?? []) {
      if (columns && !columns.includes(name)) continue;
      byColumn?.delete(name);
      this.writes.change(stored.rowId, stored, undefined);
    }
    if (byColumn?.size === 0) this.load().delete(id);
  }

  dropCache(): void {
    this.cache = undefined;
  }

  private remember(cache: Map<number, Map<string, Stored>>, stored: Stored): void {
    cache.set(stored.id, (cache.get(stored.id) ?? new Map()).set(stored.statistics.colName, stored));
  }

  /** All at once, so that asking about a new partition does not force the deferred writes. */
  private load(): Map<number, Map<string, Stored>> {
    if (this.cache) return this.cache;
    this.cache = new Map();
    type StatisticsRow = [rowId: number, id: number, names: string, analyzedSeconds: number, ...cells: Parameter[]];
    for (const [rowId, id, names, analyzedSeconds, low, high, ...cells] of this.backend.all<StatisticsRow>(
      this.sql.select,
    )) {
      const fields = Object.values(FIELDS).map((field, index) => [field, cells[index] ?? undefined]);
      const statistics = { ...Object.fromEntries(fields), lowValue: low?.toString(), highValue: high?.toString() };
      this.remember(this.cache, { rowId, id, names: JSON.parse(names), statistics, analyzedSeconds });
    }
    return this.cache;
  }
}

/** Column statistics, read through a cache. It checks nothing and logs nothing. */
export class ColumnStatisticsStore {
  private readonly ofTables: StatisticsTable;
  private readonly ofPartitions: StatisticsTable;
  private lastRowId = 0;

  constructor(
    backend: Backend,
    private readonly tables: TableStore,
    private readonly partitions: PartitionStore,
  ) {
    this.ofTables = new StatisticsTable(backend, OF_TABLES);
    this.ofPartitions = new StatisticsTable(backend, OF_PARTITIONS);
  }

  /** By column name, accurate or not. */
  get(table: Table, holder: Holder): ColumnStatistics[] {
    const { rows, id } = this.locate(table, holder);
    return rows
      .get(id)
      .map(({ statistics }) => statistics)
      .sort((a, b) => (a.colName < b.colName ? -1 : 1));
  }

  set(table: Table, holder: Holder, columns: readonly ColumnStatistics[], analyzedSeconds: number): void {
    const { rows, id, names } = this.locate(table, holder);
    for (const statistics of columns) rows.put({ rowId: ++this.lastRowId, id, names, statistics, analyzedSeconds });
  }

  /** Of some columns, or of all. */
  remove(table: Table, holder: Holder, columns?: string[]): void {
    const { rows, id } = this.locate(table, holder);
    rows.delete(id, columns);
  }

  /** For a rename: takes a holder's rows out. What it gives puts them back, under the new names. */
  lift(table: Table, holder: Holder): (table: Table, holder: Holder) => void {
    const from = this.locate(table, holder);
    const lifted = from.rows.get(from.id);
    from.rows.delete(from.id);
    return (newTable, newHolder) => {
      const { rows, id, names } = this.locate(newTable, newHolder);
      for (const stored of lifted) rows.put({ ...stored, id, names });
    };
  }

  dropCache(): void {
    this.ofTables.dropCache();
    this.ofPartitions.dropCache();
  }

  private locate(table: Table, holder: Holder): { rows: StatisticsTable; id: number; names: string[] } {
    const names = [table.dbName, table.tableName];
    if (!("values" in holder)) return { rows: this.ofTables, id: this.tables.idOf(table) as number, names };
    const name = partitionName(table, holder.values);
    return { rows: this.ofPartitions, id: this.partitions.idOf(table, name) as number, names: [...names, name] };
  }
}
