// The metastore's database, on SQLite. A metastore call is atomic because it never yields, and it
// checks before it writes, so nothing is ever rolled back during a run.
import initSqlJs, { type Database, type SqlJsStatic, type SqlValue, type Statement } from "sql.js";
import { HiveException, UnsupportedError } from "../errors.js";
import type { Result } from "../result.js";
import { SCHEMA } from "./schema.js";

export type Parameter = string | number | null | undefined;

interface Connection {
  readonly database: Database;
  readonly statements: Map<string, Statement>;
}

let engine: SqlJsStatic | undefined;
/** Closed backends, rolled back to the empty schema: reusing one is far quicker than making one. */
const idleConnections: Connection[] = [];
const MAX_IDLE_CONNECTIONS = 8;

/** Loads SQLite's WebAssembly. It is the engine's only asynchronous step, needed once. */
export async function loadEngine(config?: Parameters<typeof initSqlJs>[0]): Promise<void> {
  engine ??= await initSqlJs(config);
}

function connect(): Connection {
  if (!engine) throw new Error("loadEngine() has not finished");
  const database = new engine.Database();
  database.exec("PRAGMA journal_mode = memory; PRAGMA synchronous = off; PRAGMA locking_mode = exclusive");
  database.exec(`BEGIN; ${SCHEMA}; COMMIT; BEGIN`);
  return { database, statements: new Map() };
}

export class Backend {
  private connection: Connection | undefined = idleConnections.pop() ?? connect();

  run(sql: string, ...parameters: Parameter[]): void {
    const statement = this.prepare(sql, parameters);
    statement.step();
  }

  /** Runs a statement and tells how many rows it changed. */
  change(sql: string, ...parameters: Parameter[]): number {
    this.run(sql, ...parameters);
    return this.open.database.getRowsModified();
  }

  all<T extends unknown[]>(sql: string, ...parameters: Parameter[]): T[] {
    const statement = this.prepare(sql, parameters);
    const rows: T[] = [];
    while (statement.step()) rows.push(statement.get() as T);
    return rows;
  }

  /** The first column of every row. */
  column<T>(sql: string, ...parameters: Parameter[]): T[] {
    return this.all<[T]>(sql, ...parameters).map((row) => row[0]);
  }

  /** The one value that a query gives; undefined for NULL or no row. */
  value<T>(sql: string, ...parameters: Parameter[]): T | undefined {
    return this.all<[T | null]>(sql, ...parameters)[0]?.[0] ?? undefined;
  }

  /** Runs a user's query. It cannot write, or read the host's clock or chance. */
  inspect(sql: string): Result {
    const code = sql.replace(/'(?!now'|localtime'|utc')(?:[^']|'')*'|--[^\n]*|\/\*[\s\S]*?\*\//gi, " ");
    if (!/^\s*(select|with|values)\b/i.test(code) || /;\s*[^\s;]/.test(code)) {
      throw new HiveException("The metastore backend takes one SELECT: it is read-only");
    }
    const unrepeatable =
      /'(now|localtime|utc)'|\brandom(blob)?\s*\(|\bcurrent_(date|time|timestamp)\b|\b(date|time|datetime|julianday|unixepoch)\s*\(\s*\)/i;
    const found = unrepeatable.exec(code)?.[0];
    if (found) throw new UnsupportedError(`${found} in a metastore query, as a run must repeat exactly`);
    const { database } = this.open;
    let statement: Statement | undefined;
    database.exec("PRAGMA query_only = on");
    try {
      statement = database.prepare(sql);
      const get = statement.get.bind(statement) as (params: null, config: { useBigInt: boolean }) => SqlValue[];
      const rows: (string | null)[][] = [];
      while (statement.step()) rows.push(get(null, { useBigInt: true }).map((cell) => cell?.toString() ?? null));
      const columns = statement.getColumnNames().map((name) => ({ name, type: { kind: "string" as const } }));
      return { columns, rows, ordered: /\border\s+by\b[^)]*(\([^()]*\)[^()]*)*$/i.test(code) };
    } catch (error) {
      throw new HiveException(`The metastore backend says: ${error instanceof Error ? error.message : error}`);
    } finally {
      statement?.free();
      database.exec("PRAGMA query_only = off");
    }
  }

  close(): void {
    const { connection } = this;
    if (!connection) return;
    this.connection = undefined;
    if (idleConnections.length >= MAX_IDLE_CONNECTIONS) {
      connection.database.close();
      return;
    }
    connection.database.exec("ROLLBACK; BEGIN");
    idleConnections.push(connection);
  }

  private get open(): Connection {
    if (!this.connection) throw new Error("The cluster is closed");
    return this.connection;
  }

  private prepare(sql: string, parameters: Parameter[]): Statement {
    const { database, statements } = this.open;
    let statement = statements.get(sql);
    if (!statement) {
      statement = database.prepare(sql);
      statements.set(sql, statement);
    }
    for (let index = 0; index < parameters.length; index++) parameters[index] ??= null;
    statement.bind(parameters as SqlValue[]);
    return statement;
  }
}
