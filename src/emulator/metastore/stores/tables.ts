import type { Backend } from "../backend/backend.js";
import type { BackendTable } from "../backend/backend-table.js";
import type { CacheRegion } from "../backend/cache.js";
import type { RowOf } from "../backend/table-definition.js";
import type { FieldSchema, Parameters, Table, TableRef } from "../objects/objects.js";
import {
  DBS,
  KEY_CONSTRAINTS,
  PARTITION_KEYS,
  PARTITIONS,
  TAB_COL_STATS,
  TABLE_PARAMS,
  TBLS,
} from "../schema/catalog-tables.js";
import { ByName } from "./by-name.js";
import type { DatabaseStore } from "./databases.js";
import { type ModelSequence, modelSequence } from "./model-sequence.js";
import { fieldRows, type OwnedRows, parameterRows } from "./owned-rows.js";
import type { DescriptorStore } from "./storage-descriptors.js";

type TableRow = RowOf<typeof TBLS>;

interface StoredTable {
  readonly row: TableRow;
  readonly object: Table;
}

/** TBLS. It checks nothing and logs nothing. */
export class TableStore {
  /** Hear of each table that was stored, or with `undefined` deleted. They must change nothing. */
  readonly observers: ((tableId: number, table: Table | undefined) => void)[] = [];
  private readonly rows: BackendTable<TableRow>;
  private readonly partitionKeys: OwnedRows<readonly FieldSchema[]>;
  private readonly parameters: OwnedRows<Parameters>;
  private readonly ids: ModelSequence;
  private readonly byDatabase: CacheRegion<string, ByName<StoredTable>>;
  /** The id of each definition that was handed out. Hive's Table has a field for it. */
  private readonly idsOfDefinitions = new WeakMap<Table, number>();

  constructor(
    private readonly backend: Backend,
    private readonly databases: DatabaseStore,
    private readonly descriptors: DescriptorStore,
  ) {
    this.rows = backend.table(TBLS);
    this.partitionKeys = fieldRows(backend, PARTITION_KEYS);
    this.parameters = parameterRows(backend, TABLE_PARAMS);
    this.ids = modelSequence(backend, "MTable", [
      [TBLS, "id"],
      [TABLE_PARAMS, "id"],
      [PARTITION_KEYS, "id"],
      [PARTITIONS, "tableId"],
      [TAB_COL_STATS, "id"],
      [KEY_CONSTRAINTS, "parentId"],
      [KEY_CONSTRAINTS, "childId"],
    ]);
    // A database is empty when it is made or dropped, so its name serves as the key.
    this.byDatabase = backend.cache.region((dbName: string) => {
      const dbId = databases.idOf(dbName);
      const rows = dbId === undefined ? [] : this.rows.where({ dbId });
      return new ByName(rows.map((row) => [row.tableName, this.read(dbName, row)]));
    });
  }

  /** Tables and views, by name. */
  names(dbName: string): string[] {
    return this.list(dbName).map(({ tableName }) => tableName);
  }

  list(dbName: string): readonly Table[] {
    return this.byDatabase.get(dbName).list();
  }

  get({ dbName, tableName }: TableRef): Table | undefined {
    return this.byDatabase.get(dbName).get(tableName)?.object;
  }

  /** A table keeps its id when it is renamed. One that is dropped and made again has a new id. */
  idOf({ dbName, tableName }: TableRef): number | undefined {
    return this.byDatabase.get(dbName).get(tableName)?.row.id;
  }

  /** Throws if there is no such table. */
  requireId(ref: TableRef): number {
    return this.require(ref).row.id;
  }

  /** A table's CD_ID, which is its SD_ID too. */
  columnDescriptorId(ref: TableRef): number {
    return this.require(ref).row.sdId;
  }

  /** Whether a definition that was read earlier is still that of the table with its name, altered or not. */
  isCurrent(table: Table): boolean {
    return this.idOf(table) === this.idsOfDefinitions.get(table);
  }

  byId(id: number): Table | undefined {
    const [row] = this.rows.where({ id });
    const [database] = row ? this.backend.table(DBS).where({ id: row.dbId }) : [];
    return row && database && this.get({ dbName: database.name, tableName: row.tableName });
  }

  /** Those of every database. */
  materializedViews(): Table[] {
    return this.rows.where({ tableType: "MATERIALIZED_VIEW" }).flatMap(({ id }) => this.byId(id) ?? []);
  }

  insert(table: Table): void {
    this.write(this.ids.take(), this.descriptors.ids.take(), undefined, table);
  }

  /** Also renames, if `table` has another name than `ref`. */
  update(ref: TableRef, table: Table): void {
    const before = this.require(ref);
    this.write(before.row.id, before.row.sdId, before, table);
  }

  delete(ref: TableRef): void {
    const { id, sdId } = this.require(ref).row;
    this.rows.delete({ id });
    this.descriptors.delete(sdId);
    this.partitionKeys.delete(id);
    this.parameters.delete(id);
    this.byDatabase.get(ref.dbName).delete(ref.tableName);
    for (const observer of this.observers) observer(id, undefined);
  }

  private require({ dbName, tableName }: TableRef): StoredTable {
    return this.byDatabase.get(dbName).require(tableName);
  }

  private read(dbName: string, row: TableRow): StoredTable {
    return this.assemble(dbName, row, {
      sd: this.descriptors.read(row.sdId, `${dbName}.${row.tableName}`),
      partitionKeys: this.partitionKeys.read(row.id),
      parameters: this.parameters.read(row.id),
    });
  }

  private write(id: number, sdId: number, before: StoredTable | undefined, table: Table): void {
    const { dbName, tableName, tableType, owner, ownerType, createTime, sd, partitionKeys, parameters } = table;
    const siblings = this.byDatabase.get(dbName);
    const row: TableRow = {
      id,
      dbId: this.databases.requireId(dbName),
      sdId,
      tableName,
      tableType,
      owner,
      ownerType,
      createTime,
      viewOriginalText: table.viewOriginalText,
      viewExpandedText: table.viewExpandedText,
      writeId: table.writeId ?? 0,
      rewriteEnabled: table.rewriteEnabled ?? false,
    };
    this.rows.put(before?.row, row);
    const old = before?.object;
    const after = this.assemble(dbName, row, {
      sd: this.descriptors.write(sdId, old?.sd, sd),
      partitionKeys: this.partitionKeys.write(id, old?.partitionKeys, partitionKeys),
      parameters: this.parameters.write(id, old?.parameters, parameters),
    });
    if (old) this.byDatabase.get(old.dbName).delete(old.tableName);
    siblings.set(row.tableName, after);
    for (const observer of this.observers) observer(id, after.object);
  }

  private assemble(
    dbName: string,
    row: TableRow,
    parts: Pick<Table, "sd" | "partitionKeys" | "parameters">,
  ): StoredTable {
    const { tableName, tableType, owner, ownerType, createTime, writeId, viewOriginalText, viewExpandedText } = row;
    const object: Table = {
      dbName,
      tableName,
      tableType,
      owner,
      ownerType,
      createTime,
      ...parts,
      writeId: writeId || undefined,
      viewOriginalText,
      viewExpandedText,
      rewriteEnabled: row.rewriteEnabled || undefined,
    };
    this.idsOfDefinitions.set(object, row.id);
    return { row, object };
  }
}
