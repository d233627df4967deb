// One SQLite database with a backend schema, and its prepared statements.
import initSqlJs, { type Database, type SqlJsStatic, type Statement } from "sql.js";
import type { Cell } from "./columns.js";
import { metaException } from "./meta-exception.js";
import type { BackendSchema } from "./table-definition.js";

const MAX_IDLE_CONNECTIONS = 8;
/** Pages beyond this go to the database's file, which sql.js copies whole each time that it grows by an eighth. */
const PAGE_CACHE_KIB = 256 * 1024;
/** All page caches lie within WebAssembly's 2 GiB, and the files do not. Past this, every cache spills to its file. */
const ALL_CACHES_BYTES = 2 ** 30;
/** An event about a table takes 2 to 4 kB. Pages of the default 4 kB hold one each, and are a third empty. */
const PAGE_BYTES = 8192;

let engine: SqlJsStatic | undefined;
/** A fuzz campaign makes thousands of clusters, and emptying a database is far quicker than making one. */
const idleConnections: Connection[] = [];

/** Loads SQLite's WebAssembly, once. */
export async function loadSqlite(config?: Parameters<typeof initSqlJs>[0]): Promise<void> {
  engine ??= await initSqlJs(config);
}

export class Connection {
  readonly database: Database;
  private readonly statements = new Map<string, Statement>();

  static open(schema: BackendSchema): Connection {
    const index = idleConnections.findIndex((connection) => connection.schema === schema);
    return index < 0 ? new Connection(schema) : (idleConnections.splice(index, 1)[0] as Connection);
  }

  /** A cluster's whole life is one SQLite transaction, which makes writes quick and lets `close` undo them. */
  private constructor(readonly schema: BackendSchema) {
    if (!engine) throw new Error("loadEngine() has not finished");
    this.database = new engine.Database();
    this.database.exec(`PRAGMA page_size = ${PAGE_BYTES};
      PRAGMA journal_mode = memory; PRAGMA synchronous = off; PRAGMA locking_mode = exclusive;
      PRAGMA temp_store = memory; PRAGMA automatic_index = off;
      PRAGMA cache_size = -${PAGE_CACHE_KIB}; PRAGMA soft_heap_limit = ${ALL_CACHES_BYTES};
      BEGIN; ${schema.map(({ ddl }) => ddl).join(";\n")}; COMMIT; BEGIN`);
  }

  query(sql: string, parameters: Cell[]): Cell[][] {
    const statement = this.prepare(sql);
    statement.bind(parameters);
    const rows: Cell[][] = [];
    while (statement.step()) rows.push(statement.get() as Cell[]);
    return rows;
  }

  /** Tells how many rows it changed. */
  write(sql: string, parameters: Cell[]): number {
    const statement = this.prepare(sql);
    statement.bind(parameters);
    try {
      statement.step();
    } catch (error) {
      const { message } = error as Error;
      throw message.includes("constraint failed") ? metaException(message) : error;
    }
    return this.database.getRowsModified();
  }

  sizeInBytes(): number {
    return this.query("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size", [])[0]?.[0] as number;
  }

  close(): void {
    if (idleConnections.length >= MAX_IDLE_CONNECTIONS) {
      this.database.close();
      return;
    }
    this.database.exec("ROLLBACK; BEGIN");
    idleConnections.push(this);
  }

  private prepare(sql: string): Statement {
    let statement = this.statements.get(sql);
    if (!statement) {
      // SQLite compiles a statement again at each call if its planner has looked at a bare parameter's value.
      statement = this.database.prepare(sql.replaceAll("?", "+?"));
      this.statements.set(sql, statement);
    }
    return statement;
  }
}
