import type { Backend } from "../backend.js";
import { qualifiedName, type Table, type TableRef } from "../objects.js";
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

interface Stored {
  readonly id: number;
  readonly sdId: number;
  readonly table: Table;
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
  private readonly cache = new Map<string, Stored>();
  private readonly idsOfDefinitions = new WeakMap<Table, number>();

  constructor(
    private readonly backend: Backend,
    private readonly databases: DatabaseStore,
  ) {}

  /** Tables and views, by name. */
  names(dbName: string): string[] {
    const sql = "SELECT TBL_NAME FROM TBLS WHERE DB_ID = ? ORDER BY TBL_NAME";
    return this.backend.column(sql, this.databases.idOf(dbName));
  }

  list(dbName: string): Table[] {
    return this.names(dbName).map((tableName) => this.get({ dbName, tableName }) as Table);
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
    const sdId = insertDescriptor(this.backend, table.sd);
    const id = this.backend.value<number>("INSERT INTO TBLS (SD_ID) VALUES (?) RETURNING TBL_ID", sdId) as number;
    this.write({ id, sdId, table }, undefined);
  }

  /** Also renames, if `table` has another name than `ref`. */
  update(ref: TableRef, table: Table): void {
    const { id, sdId, table: before } = this.load(ref) as Stored;
    updateDescriptor(this.backend, sdId, before.sd, table.sd);
    this.cache.delete(qualifiedName(ref));
    this.write({ id, sdId, table }, before);
  }

  delete(ref: TableRef): void {
    const { id, sdId, table } = this.load(ref) as Stored;
    deleteDescriptor(this.backend, sdId);
    TABLE_PARAMS.write(this.backend, id, table.parameters, {});
    this.backend.run("DELETE FROM PARTITION_KEYS WHERE TBL_ID = ?", id);
    this.backend.run("DELETE FROM TBLS WHERE TBL_ID = ?", id);
    this.cache.delete(qualifiedName(ref));
    for (const observer of this.observers) observer(id, undefined);
  }

  dropCache(): void {
    this.cache.clear();
  }

  private write(stored: Stored, before: Table | undefined): void {
    const { id, table } = stored;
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
    TABLE_PARAMS.write(this.backend, id, before?.parameters ?? {}, table.parameters);
    this.remember(stored);
    for (const observer of this.observers) observer(id, table);
  }

  private load(ref: TableRef): Stored | undefined {
    const cached = this.cache.get(qualifiedName(ref));
    if (cached) return cached;
    const { dbName, tableName } = ref;
    const [row] = this.backend.all<
      [number, number, Table["tableType"], string, string, number, number, ...(string | null)[]]
    >(
      `SELECT TBL_ID, SD_ID, TBL_TYPE, OWNER, OWNER_TYPE, CREATE_TIME, WRITE_ID, VIEW_ORIGINAL_TEXT, VIEW_EXPANDED_TEXT
       FROM TBLS WHERE DB_ID = ? AND TBL_NAME = ?`,
      this.databases.idOf(dbName),
      tableName,
    );
    if (!row) return undefined;
    const [id, sdId, tableType, owner, ownerType, createTime, writeId, original, expanded] = row;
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
    return this.remember({ id, sdId, table });
  }

  private remember(stored: Stored): Stored {
    this.cache.set(qualifiedName(stored.table), stored);
    this.idsOfDefinitions.set(stored.table, stored.id);
    return stored;
  }
}
