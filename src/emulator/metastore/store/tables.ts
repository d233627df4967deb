import type { Backend } from "../backend.js";
import type { Table, TableRef } from "../objects.js";
import { modelSequence, type Sequence } from "../sequence.js";
import type { DatabaseStore } from "./databases.js";
import { ParameterTable } from "./parameters.js";
import {
  deleteDescriptor,
  insertDescriptor,
  readDescriptor,
  readFields,
  updateDescriptor,
} from "./storage-descriptors.js";

const TABLE_PARAMS = new ParameterTable("TABLE_PARAMS", "TBL_ID");
const IDS = modelSequence("MTable");

interface Stored {
  readonly id: number;
  readonly sdId: number;
  readonly table: Table;
}

type TableRow = [number, number, string, Table["tableType"], string, string, number, number, ...(string | null)[]];

interface OfDatabase {
  readonly byName: Map<string, Stored>;
  names: readonly string[] | undefined;
}

const ROW_FIELDS = [
  "tableName",
  "tableType",
  "owner",
  "ownerType",
  "createTime",
  "viewOriginalText",
  "viewExpandedText",
] as const satisfies (keyof Table)[];

/** TBLS, read through a cache. It checks nothing and logs nothing. */
export class TableStore {
  /** Hear of each table that was stored, or with `undefined` deleted. They must change nothing. */
  readonly observers: ((tableId: number, table: Table | undefined) => void)[] = [];
  private readonly cache = new Map<number | undefined, OfDatabase>();
  /** Whether a database that the cache lacks has no tables. */
  private isWhole = true;
  private readonly ids: Sequence;
  private readonly idsOfDefinitions = new WeakMap<Table, number>();

  constructor(
    private readonly backend: Backend,
    private readonly databases: DatabaseStore,
    private readonly descriptorIds: Sequence,
  ) {
    this.ids = backend.sequence(IDS);
  }

  /** Tables and views, by name. */
  names(dbName: string): string[] {
    return this.list(dbName).map(({ tableName }) => tableName);
  }

  list(dbName: string): Table[] {
    const loaded = this.ofDatabase(dbName);
    loaded.names ??= [...loaded.byName.keys()].sort();
    return loaded.names.map((name) => (loaded.byName.get(name) as Stored).table);
  }

  get(ref: TableRef): Table | undefined {
    return this.load(ref)?.table;
  }

  /** A table keeps its id when it is renamed. One that is dropped and made again has a new id. */
  idOf(ref: TableRef): number | undefined {
    return this.load(ref)?.id;
  }

  /** Whether a definition that was read earlier is still that of the table with its name, altered or not. */
  isCurrent(table: Table): boolean {
    return this.idOf(table) === this.idsOfDefinitions.get(table);
  }

  byId(id: number): Table | undefined {
    const sql = "SELECT NAME, TBL_NAME FROM TBLS JOIN DBS USING (DB_ID) WHERE TBL_ID = ?";
    const [row] = this.backend.all<[string, string]>(sql, id);
    return row && this.get({ dbName: row[0], tableName: row[1] });
  }

  insert(table: Table): void {
    const [id, sdId] = [this.ids.take(), this.descriptorIds.take()];
    insertDescriptor(this.backend, sdId, table.sd);
    this.backend.run("INSERT INTO TBLS (TBL_ID, SD_ID) VALUES (?, ?)", id, sdId);
    this.write({ id, sdId, table }, undefined);
  }

  /** Also renames, if `table` has another name than `ref`. */
  update(ref: TableRef, table: Table): void {
    const { id, sdId, table: before } = this.load(ref) as Stored;
    updateDescriptor(this.backend, sdId, before.sd, table.sd);
    if (ref.dbName !== table.dbName || ref.tableName !== table.tableName) this.forget(ref);
    this.write({ id, sdId, table }, before);
  }

  delete(ref: TableRef): void {
    const { id, sdId } = this.load(ref) as Stored;
    deleteDescriptor(this.backend, sdId);
    TABLE_PARAMS.write(this.backend, id, {});
    this.backend.run("DELETE FROM PARTITION_KEYS WHERE TBL_ID = ?", id);
    this.backend.run("DELETE FROM TBLS WHERE TBL_ID = ?", id);
    this.forget(ref);
    for (const observer of this.observers) observer(id, undefined);
  }

  dropCache(): void {
    this.cache.clear();
    this.isWhole = false;
  }

  private write(stored: Stored, before: Table | undefined): void {
    const { id, table } = stored;
    // Read before the row changes.
    const loaded = this.ofDatabase(table.dbName);
    if (before?.dbName !== table.dbName || ROW_FIELDS.some((field) => before[field] !== table[field])) {
      this.backend.run(
        `UPDATE TBLS SET TBL_NAME = ?, TBL_TYPE = ?, OWNER = ?, OWNER_TYPE = ?, CREATE_TIME = ?,
           VIEW_ORIGINAL_TEXT = ?, VIEW_EXPANDED_TEXT = ?, DB_ID = ? WHERE TBL_ID = ?`,
        ...ROW_FIELDS.map((field) => table[field]),
        this.databases.idOf(table.dbName),
        id,
      );
    }
    if (before?.partitionKeys !== table.partitionKeys) {
      this.backend.run("DELETE FROM PARTITION_KEYS WHERE TBL_ID = ?", id);
      for (const [index, { name, type, comment }] of table.partitionKeys.entries()) {
        this.backend.run("INSERT INTO PARTITION_KEYS VALUES (?, ?, ?, ?, ?)", id, comment, name, type, index);
      }
    }
    if (before?.writeId !== table.writeId)
      this.backend.defer("UPDATE TBLS SET WRITE_ID = ? WHERE TBL_ID = ?", id, () => [table.writeId ?? 0, id]);
    TABLE_PARAMS.write(this.backend, id, table.parameters);
    this.remember(loaded, stored);
    for (const observer of this.observers) observer(id, table);
  }

  private load({ dbName, tableName }: TableRef): Stored | undefined {
    return this.ofDatabase(dbName).byName.get(tableName);
  }

  private ofDatabase(dbName: string): OfDatabase {
    const dbId = this.databases.idOf(dbName);
    let loaded = this.cache.get(dbId);
    if (loaded) return loaded;
    loaded = { byName: new Map(), names: undefined };
    const sql = `SELECT TBL_ID, SD_ID, TBL_NAME, TBL_TYPE, OWNER, OWNER_TYPE, CREATE_TIME, WRITE_ID, VIEW_ORIGINAL_TEXT,
      VIEW_EXPANDED_TEXT FROM TBLS WHERE DB_ID = ?`;
    for (const row of this.isWhole ? [] : this.backend.all<TableRow>(sql, dbId))
      this.remember(loaded, this.read(dbName, row));
    this.cache.set(dbId, loaded);
    return loaded;
  }

  private read(dbName: string, row: TableRow): Stored {
    const [id, sdId, tableName, tableType, owner, ownerType, createTime, writeId, original, expanded] = row;
    const keys = "SELECT PKEY_NAME, PKEY_TYPE, PKEY_COMMENT FROM PARTITION_KEYS WHERE TBL_ID = ?";
    const table: Table = {
      dbName,
      tableName,
      tableType,
      owner,
      ownerType,
      createTime,
      sd: readDescriptor(this.backend, sdId),
      partitionKeys: readFields(this.backend, keys, id),
      parameters: TABLE_PARAMS.read(this.backend, id),
      ...(writeId > 0 && { writeId }),
      viewOriginalText: original ?? undefined,
      viewExpandedText: expanded ?? undefined,
    };
    return { id, sdId, table };
  }

  private remember(loaded: OfDatabase, stored: Stored): void {
    const { id, table } = stored;
    if (!loaded.byName.has(table.tableName)) loaded.names = undefined;
    loaded.byName.set(table.tableName, stored);
    this.idsOfDefinitions.set(table, id);
  }

  private forget({ dbName, tableName }: TableRef): void {
    const loaded = this.ofDatabase(dbName);
    loaded.byName.delete(tableName);
    loaded.names = undefined;
  }
}
