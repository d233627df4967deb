// One SQLite database with Hive's schema, and caches in front of it, as a call into WebAssembly costs
// more than the work it asks for. All go by the tables that a statement names, so none can change
// what any statement sees:
// - a SELECT's rows are kept until one of its tables is written;
// - a write that names one table waits until another statement names that table;
// - so do the changes to objects, in a CachedTable or a WriteBehind.
import initSqlJs, { type Database, type SqlJsStatic, type SqlValue, type Statement } from "sql.js";
import { SCHEMA } from "./schema.js";

export type Parameter = string | number | null | undefined;

/** A table's rows, kept outside SQLite. */
export interface TableCache {
  /** Brings SQLite up to date. */
  flush(): void;
  /** Flushes, and forgets the rows. */
  drop(): void;
}

interface DeferredWrite {
  readonly prepared: Prepared;
  readonly parameters: Parameter[];
}

interface TableState {
  writes: number;
  readonly deferred: DeferredWrite[];
  /** Each adds the writes that it has held back to `deferred`. */
  readonly writers: { flush(): void }[];
  cache: TableCache | undefined;
}

interface Prepared {
  readonly statement: Statement;
  readonly tables: readonly TableState[];
  /** Absent in a SELECT. */
  readonly target: TableState | undefined;
  results: Map<Parameter, readonly unknown[][]>;
  /** The writes to its tables when `results` were read. */
  readAfterWrites: number;
}

const TABLE_NAMES = [...SCHEMA.matchAll(/CREATE TABLE (\w+)/g)].map(([, name]) => name as string);
const MAX_KEPT_ROWS = 32;
const MAX_KEPT_RESULTS = 256;
const MAX_DEFERRED_WRITES = 2000;

let engine: SqlJsStatic | undefined;

/** Loads SQLite's WebAssembly. It is the engine's only asynchronous step, needed once. */
export async function loadEngine(config?: Parameters<typeof initSqlJs>[0]): Promise<void> {
  engine ??= await initSqlJs(config);
}

function keyOf(parameters: readonly Parameter[]): Parameter {
  if (parameters.length <= 1) return parameters[0];
  let key = "";
  for (const value of parameters) key += typeof value === "string" ? `${value.length}'${value}` : `${value},`;
  return key;
}

export class Connection {
  readonly database: Database;
  private readonly statements = new Map<string, Prepared>();
  private readonly tables = new Map<string, TableState>(
    TABLE_NAMES.map((name) => [name, { writes: 0, deferred: [], writers: [], cache: undefined }]),
  );

  constructor() {
    if (!engine) throw new Error("loadEngine() has not finished");
    this.database = new engine.Database();
    this.database.exec(`PRAGMA journal_mode = memory; PRAGMA synchronous = off; PRAGMA locking_mode = exclusive;
      PRAGMA temp_store = memory; PRAGMA automatic_index = off; PRAGMA cache_spill = off;
      BEGIN; ${SCHEMA}; COMMIT; BEGIN`);
  }

  /** The rows may be shared with later calls. */
  execute(sql: string, parameters: Parameter[]): readonly unknown[][] {
    const prepared = this.prepare(sql);
    let writes = 0;
    for (const table of prepared.tables) {
      this.flush(table);
      writes += table.writes;
    }
    const { target } = prepared;
    if (target) {
      const before = target.writes;
      const returned = this.step(prepared, parameters);
      if (target.writes > before) target.cache?.drop();
      return returned;
    }

    // Kept results go when their tables have been written, or there are too many. An old map that is only
    // cleared would hold its rows until a full collection.
    const limit = prepared.readAfterWrites === writes ? MAX_KEPT_RESULTS : 1;
    if (prepared.results.size >= limit) prepared.results = new Map();
    prepared.readAfterWrites = writes;
    const { results } = prepared;
    const key = keyOf(parameters);
    const rows = results.get(key) ?? this.step(prepared, parameters);
    if (rows.length <= MAX_KEPT_ROWS && prepared.tables.length > 0) results.set(key, rows);
    return rows;
  }

  /** For a write that cannot fail. */
  write(sql: string, parameters: Parameter[]): void {
    const prepared = this.prepare(sql);
    const table = prepared.target as TableState;
    if (prepared.tables.length > 1 || table.cache) this.execute(sql, parameters);
    else if (table.deferred.push({ prepared, parameters }) >= MAX_DEFERRED_WRITES) this.flush(table);
  }

  addWriter(name: string, writer: TableState["writers"][number]): void {
    (this.tables.get(name) as TableState).writers.push(writer);
  }

  attach(name: string, cache: TableCache): void {
    (this.tables.get(name) as TableState).cache = cache;
  }

  /** For a cache's own reads and writes, which neither flush nor drop it. */
  executeForCache(sql: string, parameters: Parameter[]): unknown[][] {
    return this.step(this.prepare(sql), parameters);
  }

  /** Before `database` is read directly. */
  flushAll(): void {
    for (const table of this.tables.values()) this.flush(table);
  }

  dropCaches(): void {
    for (const table of this.tables.values()) table.cache?.drop();
  }

  /** Back to the empty schema, which is far quicker than a new connection. */
  reset(): void {
    this.database.exec("ROLLBACK; BEGIN");
    for (const table of this.tables.values()) {
      table.deferred.length = 0;
      table.writers.length = 0;
      table.cache = undefined;
      table.writes++;
    }
  }

  private flush(table: TableState): void {
    table.cache?.flush();
    for (const writer of table.writers) writer.flush();
    if (table.deferred.length === 0) return;
    for (const { prepared, parameters } of table.deferred.splice(0)) this.step(prepared, parameters);
  }

  private step({ statement, target }: Prepared, parameters: Parameter[]): unknown[][] {
    for (let index = 0; index < parameters.length; index++) parameters[index] ??= null;
    statement.bind(parameters as SqlValue[]);
    const rows: unknown[][] = [];
    while (statement.step()) rows.push(statement.get());
    if (target && this.database.getRowsModified() > 0) target.writes++;
    return rows;
  }

  private prepare(sql: string): Prepared {
    let prepared = this.statements.get(sql);
    if (!prepared) {
      const tables = [...new Set(sql.match(/\w+/g))].flatMap((word) => this.tables.get(word) ?? []);
      // A write names its own table first.
      const target = /^\s*SELECT\b/.test(sql) ? undefined : tables[0];
      // SQLite compiles a statement again at every call if it has looked at a bare parameter's value.
      const statement = this.database.prepare(sql.replace(/(LIMIT|OFFSET) (?=\?)/g, "$1 0 + ").replaceAll("?", "+?"));
      prepared = { statement, tables, target, results: new Map(), readAfterWrites: -1 };
      this.statements.set(sql, prepared);
    }
    return prepared;
  }
}
