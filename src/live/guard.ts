// Lets a statement through only if all that it may change on one server is what this run created.
// It guards against accidents, and is no sandbox: a query can still call any function that the server has.
import type { Properties } from "../emulator/hiveql/ast/ddl.js";
import type { ReplDump } from "../emulator/hiveql/ast/statement.js";
import type { Result } from "../emulator/result.js";
import { EXTERNAL_BASE_DIR, INCLUDE_EXTERNAL } from "../replicator/policy/statements.js";
import { type Connection, ServerError } from "./connection.js";
import { Directories, withoutFileSystem } from "./directories.js";
import { changedDatabases, effectsOf, type LiveLoad, type LiveStatement } from "./effects.js";
import { Refusal } from "./errors.js";
import { awaitOpenTransactions, mayBootstrap } from "./open-transactions.js";
import type { Server } from "./server.js";

/** External tables go to the first of these that the server has. */
const WAREHOUSES = ["hive.metastore.warehouse.external.dir", "hive.metastore.warehouse.dir"];

const HARMLESS_TO_FILES: readonly string[] = ["drop-table", "msck", "analyze"];

/** What the guards of one run know together, as a dump carries it from one server to another. */
export class Dumps {
  readonly databases = new Set<string>();
  /** Without their file system, like the next. */
  readonly directories = new Set<string>();
  /** Wherever an external table may be. */
  readonly locations = new Set<string>();
  /** The LOCATION of each database that has one. Hive 4 keeps it on the target. */
  readonly homes = new Set<string>();
  holdExternalTables = false;
  /** Hive 4 chooses where external data goes when it dumps. */
  readonly baseDirs = new Set<string>();
}

export class Guard {
  /** Those that the run has created, and not dropped. */
  readonly databases = new Set<string>();
  readonly directories: Directories;
  /** External tables on files that were there before, as `db.table`. They can be read and dropped. */
  readonly borrowers = new Set<string>();

  constructor(
    readonly server: Server,
    private readonly dumps: Dumps,
  ) {
    this.directories = new Directories(server);
  }

  /** Calls `send`, or throws a Refusal. */
  async pass(
    sql: string,
    statement: LiveStatement | undefined,
    connection: Connection,
    send: () => Promise<Result>,
  ): Promise<Result> {
    const effects = effectsOf(sql, statement);
    if (!statement) return send();
    const { database: current } = connection;
    const changed = changedDatabases(effects, current);
    const tables = (effects.tables ?? []).map(({ database = current, name }) => `${database}.${name}`.toLowerCase());
    const strangers = changed.filter((name) => !this.databases.has(name));
    await this.assertMissing(strangers);
    const borrower = tables.find((table) => this.borrowers.has(table));
    if (borrower && !HARMLESS_TO_FILES.includes(statement.kind)) {
      throw new Refusal(`changes ${borrower}, whose directory was there before this run`);
    }
    for (const path of effects.paths ?? []) {
      if (await this.directories.claim(path)) this.dumps.locations.add(withoutFileSystem(path));
      else if (await this.onlyBorrows(statement)) this.borrowers.add(tables[0] as string);
      else throw new Refusal(`may change ${path}, which was there before this run`);
    }
    if (statement.kind.endsWith("-database")) {
      for (const path of effects.paths ?? []) this.dumps.homes.add(withoutFileSystem(path));
    }

    if (statement.kind === "repl-dump") return this.dump(statement, connection, send);
    if (statement.kind === "repl-load") await this.checkLoad(statement, connection);
    const [created] = statement.kind === "create-database" || statement.kind === "repl-load" ? strangers : [];
    if (created !== undefined) return this.create(created, statement, send);
    const result = await send();
    if (statement.kind === "drop-database") this.forget(statement.name.toLowerCase());
    return result;
  }

  /** A statement can do no harm to a database that is not there: it creates it, or fails. */
  private async assertMissing(names: readonly string[]): Promise<void> {
    if (names.length === 0) return;
    const existing = await this.server.databases();
    const found = names.find((name) => existing.has(name));
    if (found) throw new Refusal(`changes the database ${found}, which this run did not create`);
  }

  /** Whether it makes a table that Hive will never delete the files of. */
  private async onlyBorrows(statement: LiveStatement): Promise<boolean> {
    if (statement.kind !== "create-table" || !statement.external || statement.as || statement.like) return false;
    const isRisky = ([key, value]: [string, string]): boolean =>
      /^external$|retention/i.test(key) || (/purge|^transactional$/i.test(key) && value.toLowerCase() !== "false");
    if (Object.entries(statement.properties).some(isRisky)) return false;
    return !isTrue(await this.server.setting("hive.external.table.purge.default"));
  }

  /** If the connection is lost meanwhile, the database counts as created. */
  private async create(name: string, { kind }: LiveStatement, send: () => Promise<Result>): Promise<Result> {
    await this.claimHomes(name);
    this.databases.add(name);
    try {
      return await send();
    } catch (error) {
      // Someone else may have got there first.
      if (kind === "create-database" && error instanceof ServerError) this.databases.delete(name);
      throw error;
    } finally {
      if (kind === "repl-load" && !(await this.server.databases()).has(name)) this.databases.delete(name);
    }
  }

  /** Dropping a database deletes its directory, with whatever an earlier one of that name left there. */
  private async claimHomes(name: string): Promise<void> {
    const warehouses: string[] = [];
    for (const key of WAREHOUSES) warehouses.push((await this.server.setting(key)) ?? "");
    const homes = warehouses.filter((path) => path !== "").map((path) => `${path.replace(/\/$/, "")}/${name}.db`);
    for (const home of homes) {
      if (await this.directories.claimIfEmpty(home)) continue;
      throw new Refusal(`creates ${name}, whose directory ${home} holds files from before this run`);
    }
    if (homes[0]) this.dumps.locations.add(withoutFileSystem(homes[0]));
  }

  private forget(name: string): void {
    this.databases.delete(name);
    for (const table of this.borrowers) if (table.startsWith(`${name}.`)) this.borrowers.delete(table);
  }

  private async dump(statement: ReplDump, connection: Connection, send: () => Promise<Result>): Promise<Result> {
    const database = statement.policy.database.toLowerCase();
    if (isTrue(await settingOf(INCLUDE_EXTERNAL, statement.with, connection))) {
      const borrower = [...this.borrowers].find((table) => table.startsWith(`${database}.`));
      if (borrower) throw new Refusal(`replicates ${borrower}, whose directory was there before this run`);
      this.dumps.holdExternalTables = true;
      const baseDir = await settingOf(EXTERNAL_BASE_DIR, statement.with, connection);
      if (baseDir && this.server.majorVersion >= 4) this.dumps.baseDirs.add(baseDir);
    }
    if (this.server.majorVersion < 4 && mayBootstrap(statement)) await awaitOpenTransactions(this.server);
    const result = await send();
    const directory = result.rows[0]?.[0];
    if (directory) {
      this.dumps.databases.add(database);
      this.dumps.directories.add(withoutFileSystem(directory));
    }
    return result;
  }

  /** A load writes into its dump, and makes each external table's directory on the target equal to the source's. */
  private async checkLoad(statement: LiveLoad, connection: Connection): Promise<void> {
    const { dumps, directories } = this;
    const { origin, path } = statement;
    const isOurs = origin
      ? dumps.databases.has(origin.database.toLowerCase())
      : dumps.directories.has(withoutFileSystem(path)) || (await directories.claim(path));
    if (!isOurs) throw new Refusal("loads a dump that this run did not make");
    const copies = origin ? [...dumps.homes] : [];
    if (dumps.holdExternalTables) {
      const baseDir = await settingOf(EXTERNAL_BASE_DIR, statement.with, connection);
      for (const base of origin ? dumps.baseDirs : [baseDir ?? ""]) {
        copies.push(...[...dumps.locations].map((location) => base.replace(/\/$/, "") + location));
      }
    }
    for (const copy of copies) {
      if (await directories.claim(copy)) continue;
      // An earlier run leaves the copy of a database's directory behind, empty.
      if (copy.endsWith(".db") && (await directories.claimIfEmpty(copy))) continue;
      throw new Refusal(`may copy over ${copy}, which was there before this run`);
    }
  }
}

/** As a REPL statement on this connection sees it. */
async function settingOf(
  key: string,
  own: Properties | undefined,
  connection: Connection,
): Promise<string | undefined> {
  return own?.[key] ?? (await connection.setting(key));
}

function isTrue(value: string | undefined): boolean {
  return value?.trim().toLowerCase() === "true";
}
