// The HiveServer2 behind one cluster: its connections, and what can be found out there without changing anything.

import { quoteName } from "../emulator/values/quote-name.js";
import type { Result } from "../emulator/values/result.js";
import { type Address, urlSettings } from "./address.js";
import { LiveError } from "./errors.js";
import { HiveConnection, orUndefined } from "./hive-connection.js";

/** The connection for the run's own statements, which a scenario's USE and SET must not affect. No step can name it. */
export const OWN_CONNECTION = "";

/** A line of `dfs -ls`: permissions, replication, owner, group, size, date, time and path. */
const LISTED = /^([d-])\S{9,10}\s+\S+\s+.*?\s\d{4}-\d\d-\d\d \d\d:\d\d (.+)$/;

const WAREHOUSES = ["hive.metastore.warehouse.external.dir", "hive.metastore.warehouse.dir"];

export class LiveServer {
  /** Such as "Apache Hive 3.1.3", once `askVersion` has run. */
  version = "";
  /** What each session must set, to have the scenario's `conf`. */
  private readonly conf = new Map<string, string>();
  private readonly connections = new Map<string, HiveConnection>();
  private readonly settings = new Map<string, string | undefined>();

  constructor(
    readonly name: string,
    private readonly address: Address,
    readonly timeoutMs: number,
  ) {}

  get majorVersion(): number {
    return Number(/(\d+)\.\d/.exec(this.version)?.[1]);
  }

  get replProtocol(): "by-path" | "by-acknowledgement" {
    return this.majorVersion >= 4 ? "by-acknowledgement" : "by-path";
  }

  async askVersion(): Promise<void> {
    this.version = await (await this.connect(OWN_CONNECTION)).version();
  }

  /** A connection that was lost is replaced by a new one, which starts in `default`. */
  async connect(name: string): Promise<HiveConnection> {
    const known = this.connections.get(name);
    if (known && !known.isLost) return known;
    const connection = await HiveConnection.open(this.name, this.address, this.timeoutMs);
    this.connections.set(name, connection);
    await this.applyConf(connection);
    return connection;
  }

  /** Makes a setting hold for each session that opens from now on. Returns false if the server refuses the SET. */
  async adopt(key: string, value: string): Promise<boolean> {
    if (!(await orUndefined(this.ask(`SET ${key}=${value}`)))) return false;
    this.conf.set(key, value);
    this.settings.delete(key);
    return true;
  }

  /** Sets the adopted settings with these keys on the connection, or all of them if there are no keys. */
  async applyConf(connection: HiveConnection, keys: readonly string[] = []): Promise<void> {
    for (const [key, value] of this.conf) {
      if (keys.length === 0 || keys.includes(key)) await connection.execute(`SET ${key}=${value}`);
    }
  }

  /** Returns whether the connection was open. */
  async disconnect(name: string): Promise<boolean> {
    await this.connections.get(name)?.close();
    return this.connections.delete(name);
  }

  async disconnectAll(): Promise<void> {
    for (const name of [...this.connections.keys()]) await this.disconnect(name);
  }

  /** Bypasses the guard, so a scenario's statements must never be sent this way. */
  async ask(sql: string): Promise<Result> {
    return (await this.connect(OWN_CONNECTION)).execute(sql);
  }

  /** The rows without the padding that DESCRIBE gives its cells. NULL is the empty text. */
  async askTrimmed(sql: string): Promise<string[][]> {
    return (await this.ask(sql)).rows.map((row) => row.map((cell) => cell?.trim() ?? ""));
  }

  /** The values of the result's first column. */
  async list(sql: string): Promise<string[]> {
    return (await this.ask(sql)).rows.map(([value]) => value ?? "");
  }

  /** Ranger leaves out of the list what the user has no rights to, and that can be `default`. */
  async databases(): Promise<Set<string>> {
    return new Set(["default", ...(await this.list("SHOW DATABASES")).map((name) => name.toLowerCase())]);
  }

  tables(database: string): Promise<string[]> {
    return this.list(`SHOW TABLES IN ${quoteName(database)}`);
  }

  async setting(key: string): Promise<string | undefined> {
    if (!this.settings.has(key)) this.settings.set(key, await (await this.connect(OWN_CONNECTION)).setting(key));
    return this.settings.get(key);
  }

  /** A setting as the server's admin has made it. Undefined if the URL overrides it. */
  async configured(key: string): Promise<string | undefined> {
    return key in urlSettings(this.address) ? undefined : this.setting(key);
  }

  /** The warehouse directories that the server reveals. External tables go to the first. */
  async warehouses(): Promise<string[]> {
    const paths: string[] = [];
    for (const key of WAREHOUSES) paths.push((await this.setting(key))?.replace(/\/$/, "") ?? "");
    return paths.filter((path) => path !== "");
  }

  /** The names in a directory. */
  async ls(path: string): Promise<string[]> {
    const lines = await this.list(`dfs -ls ${dfsOperand(path)}`);
    return lines.flatMap((line) => LISTED.exec(line)?.[2]?.split("/").at(-1) ?? []);
  }

  cat(path: string): Promise<string[]> {
    return this.list(`dfs -cat ${dfsOperand(path)}`);
  }
}

/** Escapes a path so that `dfs` takes it as one operand, and not as an option, a glob or a comment. */
function dfsOperand(path: string): string {
  const literal = path.replace(/^-/, "./-").replace(/[\\*?[\]{}]/g, "\\$&");
  if (!/[\s'";]|--/.test(literal)) return literal;
  // Hive takes quotes only around a whole word, has no escape inside them, and trims what they hold.
  const quote = ["'", '"'].find((mark) => !literal.includes(mark));
  if (quote && literal === literal.trim()) return quote + literal + quote;
  throw new LiveError(`dfs cannot name the path ${path}: it has both kinds of quotes, or a space at one end.`);
}
