import type { Backend } from "../backend/backend.js";
import type { BackendTable } from "../backend/backend-table.js";
import { metaException } from "../backend/meta-exception.js";
import type { RowOf } from "../backend/table-definition.js";
import type { ColumnStatistics, Table } from "../objects/objects.js";
import { partitionName } from "../objects/partition-names.js";
import type { Holder } from "../objects/statistics-accuracy.js";
import { familyOf } from "../objects/statistics-families.js";
import { PART_COL_STATS, TAB_COL_STATS } from "../schema/catalog-tables.js";
import { type ModelSequence, modelSequence } from "./model-sequence.js";
import type { PartitionStore } from "./partitions.js";
import type { TableStore } from "./tables.js";

/** A table's rows lack only `partitionName`. */
type StatisticsRow = RowOf<typeof PART_COL_STATS>;
type Owner = Pick<StatisticsRow, "id" | "dbName" | "tableName" | "partitionName">;

function statisticsOf(row: StatisticsRow): ColumnStatistics {
  const { colName, colType, numNulls, numDVs, avgColLen, maxColLen, numTrues, numFalses } = row;
  const lowValue = row.longLow ?? row.doubleLow ?? row.decimalLow;
  const highValue = row.longHigh ?? row.doubleHigh ?? row.decimalHigh;
  return { colName, colType, numNulls, numDVs, lowValue, highValue, avgColLen, maxColLen, numTrues, numFalses };
}

function boundsOf({ colType, lowValue, highValue }: ColumnStatistics): Partial<StatisticsRow> {
  const family = familyOf(colType);
  if (family === "long") return { longLow: lowValue, longHigh: highValue };
  if (family === "double") return { doubleLow: lowValue, doubleHigh: highValue };
  return family === "decimal" ? { decimalLow: lowValue, decimalHigh: highValue } : {};
}

/** TAB_COL_STATS and PART_COL_STATS. It checks nothing and logs nothing. */
export class ColumnStatisticsStore {
  private readonly rowIds: ModelSequence;

  constructor(
    private readonly backend: Backend,
    private readonly tables: TableStore,
    private readonly partitions: PartitionStore,
  ) {
    this.rowIds = modelSequence(backend, "MTableColumnStatistics", []);
  }

  /** By column name, accurate or not. */
  get(table: Table, holder: Holder): ColumnStatistics[] {
    const id = this.idOf(table, holder);
    const rows = id === undefined ? [] : this.rowsOf(holder).where({ id });
    return rows.map(statisticsOf).sort((a, b) => (a.colName < b.colName ? -1 : 1));
  }

  set(table: Table, holder: Holder, columns: readonly ColumnStatistics[], analyzedSeconds: number): void {
    const [rows, owner] = [this.rowsOf(holder), this.ownerOf(table, holder)];
    const firstId = this.rowIds.take(columns.length);
    for (const [index, statistics] of columns.entries()) {
      rows.delete({ id: owner.id, colName: statistics.colName });
      rows.insert({ rowId: firstId + index, analyzedSeconds, ...owner, ...statistics, ...boundsOf(statistics) });
    }
  }

  /** Of some columns, or of all. */
  remove(table: Table, holder: Holder, columns?: readonly string[]): void {
    const [rows, { id }] = [this.rowsOf(holder), this.ownerOf(table, holder)];
    if (!columns) rows.delete({ id });
    for (const colName of columns ?? []) rows.delete({ id, colName });
  }

  /** The rows repeat their owner's names. `oldId` is for a renamed partition, which has a new id. */
  followRename(table: Table, holder: Holder, oldId?: number): void {
    const owner = this.ownerOf(table, holder);
    this.rowsOf(holder).update({ id: oldId ?? owner.id }, owner);
  }

  private rowsOf(holder: Holder): BackendTable<StatisticsRow> {
    return this.backend.table<StatisticsRow>("values" in holder ? PART_COL_STATS : TAB_COL_STATS);
  }

  private idOf(table: Table, holder: Holder): number | undefined {
    return "values" in holder
      ? this.partitions.idOf(table, partitionName(table, holder.values))
      : this.tables.idOf(table);
  }

  private ownerOf(table: Table, holder: Holder): Owner {
    const { dbName, tableName } = table;
    const id = this.idOf(table, holder);
    if (id === undefined) throw metaException(`${tableName} or its partition is no longer in the metastore`);
    return { id, dbName, tableName, ...("values" in holder && { partitionName: partitionName(table, holder.values) }) };
  }
}
