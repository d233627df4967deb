// The metastore's database, on SQLite. A metastore call is atomic because it never yields, and it
// checks before it writes, so nothing is ever rolled back during a run.
import { HiveException, UnsupportedError } from "../../values/errors.js";
import type { Result } from "../../values/result.js";
import { runBoundedQuery } from "./bounded-query.js";
import { CachedTable, type Layout } from "./cached-table.js";
import { Connection, type Parameter } from "./connection.js";
import { Sequence, type SequenceSql } from "./sequence.js";
import { type Mapping, WriteBehind } from "./write-behind.js";

const idleConnections: Connection[] = [];
const MAX_IDLE_CONNECTIONS = 8;

export class Backend {
  private readonly sequences: Sequence[] = [];
  /** Hear of a user's query before it runs, to fill the tables that nothing else reads. */
  readonly beforeInspect: ((sql: string) => void)[] = [];
  private connection: Connection | undefined = idleConnections.pop() ?? new Connection();

  run(sql: string, ...parameters: Parameter[]): void {
    this.open.write(sql, parameters);
  }

  writeBehind<T>(mapping: Mapping<T>): WriteBehind<T> {
    const writer = new WriteBehind(mapping);
    for (const table of mapping.tables) this.open.addWriter(table, writer);
    return writer;
  }

  /** Ask for it before anything writes the table. */
  cachedTable<Row>(layout: Layout<Row>): CachedTable<Row> {
    const cache = new CachedTable(layout, (sql, parameters) => this.open.executeForCache(sql, parameters));
    this.open.attach(layout.table, cache);
    return cache;
  }

  sequence(sql: SequenceSql): Sequence {
    const sequence = new Sequence(this, sql);
    this.open.addWriter(sql.table, sequence);
    this.sequences.push(sequence);
    return sequence;
  }

  dropCaches(): void {
    for (const sequence of this.sequences) sequence.dropCache();
    this.open.dropCaches();
  }

  /** Runs a statement and tells how many rows it changed. */
  change(sql: string, ...parameters: Parameter[]): number {
    this.open.execute(sql, parameters);
    return this.open.database.getRowsModified();
  }

  all<T extends unknown[]>(sql: string, ...parameters: Parameter[]): T[] {
    return this.open.execute(sql, parameters).slice() as T[];
  }

  /** The first column of every row. */
  column<T>(sql: string, ...parameters: Parameter[]): T[] {
    return this.open.execute(sql, parameters).map((row) => row[0] as T);
  }

  /** The one value that a query gives; undefined for NULL or no row. */
  value<T>(sql: string, ...parameters: Parameter[]): T | undefined {
    return (this.open.execute(sql, parameters)[0]?.[0] ?? undefined) as T | undefined;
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
    for (const fill of this.beforeInspect) fill(sql);
    this.open.flushAll();
    database.exec("PRAGMA query_only = on");
    try {
      const { names, rows } = runBoundedQuery(database, sql);
      const columns = names.map((name) => ({ name, type: { kind: "string" as const } }));
      return { columns, rows, ordered: /\border\s+by\b[^)]*(\([^()]*\)[^()]*)*$/i.test(code) };
    } catch (error) {
      if (error instanceof UnsupportedError) throw error;
      throw new HiveException(`The metastore backend says: ${error instanceof Error ? error.message : error}`);
    } finally {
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
    connection.reset();
    idleConnections.push(connection);
  }

  private get open(): Connection {
    if (!this.connection) throw new Error("The cluster is closed");
    return this.connection;
  }
}
