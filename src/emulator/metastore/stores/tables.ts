import type { Backend } from "../backend/backend.js";
import { modelSequence, type Sequence } from "../backend/sequence.js";
import type { WriteBehind } from "../backend/write-behind.js";
import type { Table, TableRef } from "../objects/objects.js";
import type { DatabaseStore } from "./databases.js";
import { ParameterTable } from "./parameters.js";
import {
  DESCRIPTOR_TABLES,
  deleteDescriptor,
  insertDescriptor,
  readDescriptor,
  readFields,
} from "./storage-descriptors.js";

const TABLE_PARAMS = new ParameterTable("TABLE_PARAMS", "TBL_ID");
const IDS = modelSequence("MTable");

interface Stored {
  readonly id: number;
  readonly dbId: number | undefined;
  readonly sdId: number;
  readonly table: Table;
}

type TableRow = [number, number, string, Table["tableType"], string, string, number, number, ...(string | null)[]];

interface OfDatabase {
  readonly byName: Map<string, Stored>;
  names: readonly string[] | undefined;
}

function insertRows(backend: Backend, { id, dbId, sdId, table }: Stored): void {
  backend.run(
    `INSERT INTO TBLS (TBL_ID, DB_ID, SD_ID, TBL_NAME, TBL_TYPE, OWNER, OWNER_TYPE, CREATE_TIME, WRITE_ID,
       VIEW_ORIGINAL_TEXT, VIEW_EXPANDED_TEXT) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    id,
    dbId,
    sdId,
    table.tableName,
    table.tableType,
    table.owner,
    table.ownerType,
    table.createTime,
    table.writeId ?? 0,
    table.viewOriginalText,
    table.viewExpandedText,
  );
  insertDescriptor(backend, sdId, table.sd);
  for (const [index, { name, type, comment }] of table.partitionKeys.entries()) {
    backend.run("INSERT INTO PARTITION_KEYS VALUES (?, ?, ?, ?, ?)", id, comment, name, type, index);
  }
  TABLE_PARAMS.insert(backend, id, table.parameters);
}

function deleteRows(backend: Backend, { id, sdId }: Stored): void {
  backend.run("DELETE FROM TBLS WHERE TBL_ID = ?", id);
  deleteDescriptor(backend, sdId);
  backend.run("DELETE FROM PARTITION_KEYS WHERE TBL_ID = ?", id);
  TABLE_PARAMS.delete(backend, id);
}

/** TBLS, read through a cache. It checks nothing and logs nothing. */
export class TableStore {
  /** Hear of each table that was stored, or with `undefined` deleted. They must change nothing. */
  readonly observers: ((tableId: number, table: Table | undefined) => void)[] = [];
  private readonly cache = new Map<number | undefined, OfDatabase>();
  /** Whether a database that the cache lacks has no tables. */
  private isWhole = true;
  private readonly cacheById = new Map<number, Table>();
  private readonly ids: Sequence;
  private readonly writes: WriteBehind<Stored>;
  private readonly idsOfDefinitions = new WeakMap<Table, number>();

  constructor(
    private readonly backend: Backend,
    private readonly databases: DatabaseStore,
    private readonly descriptorIds: Sequence,
  ) {
    this.ids = backend.sequence(IDS);
    this.writes = backend.writeBehind({
      tables: ["TBLS", "PARTITION_KEYS", "TABLE_PARAMS", ...DESCRIPTOR_TABLES],
      insert: (stored) => insertRows(backend, stored),
      remove: (stored) => deleteRows(backend, stored),
    });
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
    const cached = this.cacheById.get(id);
    if (cached) return cached;
    const sql = "SELECT NAME, TBL_NAME FROM TBLS JOIN DBS USING (DB_ID) WHERE TBL_ID = ?";
    const [row] = this.backend.all<[string, string]>(sql, id);
    return row && this.get({ dbName: row[0], tableName: row[1] });
  }

  insert(table: Table): void {
    this.write(undefined, this.ids.take(), this.descriptorIds.take(), table);
  }

  /** Also renames, if `table` has another name than `ref`. */
  update(ref: TableRef, table: Table): void {
    const before = this.load(ref) as Stored;
    if (ref.dbName !== table.dbName || ref.tableName !== table.tableName) this.forget(ref);
    this.write(before, before.id, before.sdId, table);
  }

  delete(ref: TableRef): void {
    const before = this.load(ref) as Stored;
    this.forget(ref);
    this.cacheById.delete(before.id);
    this.writes.change(before.id, before, undefined);
    for (const observer of this.observers) observer(before.id, undefined);
  }

  dropCache(): void {
    this.cache.clear();
    this.cacheById.clear();
    this.isWhole = false;
  }

  private write(before: Stored | undefined, id: number, sdId: number, table: Table): void {
    const after = { id, dbId: this.databases.idOf(table.dbName), sdId, table };
    this.remember(this.ofDatabase(table.dbName), after);
    this.writes.change(id, before, after);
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
    return { id, dbId: this.databases.idOf(dbName), sdId, table };
  }

  private remember(loaded: OfDatabase, stored: Stored): void {
    const { id, table } = stored;
    if (!loaded.byName.has(table.tableName)) loaded.names = undefined;
    loaded.byName.set(table.tableName, stored);
    this.cacheById.set(id, table);
    this.idsOfDefinitions.set(table, id);
  }

  private forget({ dbName, tableName }: TableRef): void {
    const loaded = this.ofDatabase(dbName);
    loaded.byName.delete(tableName);
    loaded.names = undefined;
  }
}
