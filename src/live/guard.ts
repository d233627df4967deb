// Lets a statement through only if all that it may change on one server is what this run created.
// It guards against accidents, and is no sandbox: a query can still call any function that the server has.
import type { TableName } from "../emulator/hiveql/ast/query.js";
import type { ReplDump } from "../emulator/hiveql/ast/statement.js";
import type { Result } from "../emulator/result.js";
import {
  BOOTSTRAP_ACID,
  BOOTSTRAP_EXTERNAL,
  EXTERNAL_BASE_DIR,
  INCLUDE_EXTERNAL,
  quoteName,
} from "../replicator/policy/statements.js";
import { type Connection, orUndefined, ServerError } from "./connection.js";
import { Directories } from "./directories.js";
import type { Dumps } from "./dumps.js";
import { changedDatabases, effectsOf, HANDLER_KEY, type LiveLoad, type LiveStatement } from "./effects.js";
import { Refusal } from "./errors.js";
import { awaitOpenTransactions, mayBootstrap, ReplayedTransactions } from "./open-transactions.js";
import type { Server } from "./server.js";

const METADATA_ONLY = "hive.repl.dump.metadata.only";

const HARMLESS_TO_FILES: readonly string[] = ["drop-table", "msck", "analyze"];

type Send = () => Promise<Result>;

export class Guard {
  /** Those that the run has created, and not dropped. */
  readonly databases = new Set<string>();
  readonly directories: Directories;
  readonly replayed: ReplayedTransactions;
  /** External tables on files that were there before, as `db.table`. They can be read and dropped. */
  readonly borrowers = new Set<string>();

  constructor(
    readonly server: Server,
    private readonly dumps: Dumps,
    /** The cluster on which the run has created a database. */
    private readonly creatorOf: (database: string) => string | undefined,
  ) {
    this.directories = new Directories(server);
    this.replayed = new ReplayedTransactions(server);
  }

  /** Calls `send`, or throws a Refusal. */
  async pass(sql: string, statement: LiveStatement | undefined, connection: Connection, send: Send): Promise<Result> {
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
      if (await this.directories.claimNamed(path)) this.dumps.addLocation(path);
      else if (await this.onlyBorrows(statement)) this.borrowers.add(tables[0] as string);
      else throw new Refusal(`may change ${path}, which was there before this run`);
    }
    if (statement.kind.endsWith("-database")) {
      for (const path of effects.paths ?? []) this.dumps.addHome(path);
    }

    if (statement.kind === "repl-dump") return this.dump(statement, connection, send);
    if (statement.kind === "repl-load") return this.load(statement, strangers[0], connection, send);
    if (statement.kind === "create-database" && strangers[0]) return this.create(strangers[0], statement, send);
    if (statement.kind === "create-table" && statement.like) await this.assertNative(statement.like, current);
    const result = await send();
    if (statement.kind === "drop-database") this.forget(statement.name.toLowerCase());
    return result;
  }

  /** A statement can do no harm to a database that is not there: it creates it, or fails. */
  private async assertMissing(names: readonly string[]): Promise<void> {
    if (names.length === 0) return;
    const existing = await this.server.databases();
    const found = names.find((name) => existing.has(name));
    if (found === undefined) return;
    const creator = this.creatorOf(found);
    const hint = creator
      ? ` on ${this.server.name}. If that and ${creator} share a metastore, load into another name`
      : "";
    throw new Refusal(`changes the database ${found}, which this run did not create${hint}`);
  }

  /** LIKE copies a table's storage handler, and with it the name of its data in HBase or the like. */
  private async assertNative({ database, name }: TableName, current: string): Promise<void> {
    if (this.databases.has((database ?? current).toLowerCase())) return;
    const table = `${quoteName(database ?? current)}.${quoteName(name)}`;
    const keys = await orUndefined(this.server.list(`SHOW TBLPROPERTIES ${table}`));
    if (keys?.includes(HANDLER_KEY)) throw new Refusal(`copies the storage handler of ${table}`);
  }

  /** Whether it makes a table that Hive will never delete the files of. */
  private async onlyBorrows(statement: LiveStatement): Promise<boolean> {
    if (statement.kind !== "create-table" || !statement.external || statement.as || statement.like) return false;
    const isRisky = ([key, value]: [string, string]): boolean =>
      /^external$|retention/i.test(key) || (/purge|^transactional$/i.test(key) && value.toLowerCase() !== "false");
    if (Object.entries(statement.properties).some(isRisky)) return false;
    return !isTrue(await this.server.setting("hive.external.table.purge.default"));
  }

  /** If the statement is cancelled or its connection lost, the database may yet appear, so it counts as created. */
  private async create(name: string, { kind }: LiveStatement, send: Send): Promise<Result> {
    await this.claimHomes(name);
    this.databases.add(name);
    const confirm = async (): Promise<void> => {
      if (!(await this.server.databases()).has(name)) this.databases.delete(name);
    };
    try {
      const result = await send();
      if (kind === "repl-load") await confirm();
      return result;
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      // A load that fails may leave its database. A CREATE that fails may have met someone else's.
      if (kind === "repl-load") await confirm();
      else this.databases.delete(name);
      throw error;
    }
  }

  /** Dropping a database deletes its directory, with whatever an earlier one of that name left there. */
  private async claimHomes(name: string): Promise<void> {
    const homes = (await this.server.warehouses()).map((warehouse) => `${warehouse}/${name}.db`);
    for (const home of homes) {
      if (await this.directories.claimIfEmpty(home)) continue;
      throw new Refusal(`creates ${name}, whose directory ${home} holds files from before this run`);
    }
    if (homes[0]) this.dumps.addLocation(homes[0]);
  }

  private forget(name: string): void {
    this.databases.delete(name);
    for (const table of this.borrowers) if (table.startsWith(`${name}.`)) this.borrowers.delete(table);
  }

  private async load(
    statement: LiveLoad,
    created: string | undefined,
    connection: Connection,
    send: Send,
  ): Promise<Result> {
    const baseDir = await settingsOf(statement, connection)(EXTERNAL_BASE_DIR);
    await this.dumps.checkLoad(statement, baseDir, this.directories);
    return this.replayed.watch(created === undefined ? send : () => this.create(created, statement, send));
  }

  private async dump(statement: ReplDump, connection: Connection, send: Send): Promise<Result> {
    const database = statement.policy.database.toLowerCase();
    const setting = settingsOf(statement, connection);
    const isHive4 = this.server.majorVersion >= 4;
    // A dump of metadata alone has the external tables too, and its load puts them on the target's directories.
    if (isTrue(await setting(INCLUDE_EXTERNAL)) || isTrue(await setting(METADATA_ONLY))) {
      const borrower = [...this.borrowers].find((table) => table.startsWith(`${database}.`));
      if (borrower) throw new Refusal(`replicates ${borrower}, whose directory was there before this run`);
      this.dumps.addExternalTables(isHive4 ? await setting(EXTERNAL_BASE_DIR) : undefined);
    }
    const isSwitched = isTrue(await setting(BOOTSTRAP_ACID)) || isTrue(await setting(BOOTSTRAP_EXTERNAL));
    if (!isHive4 && (isSwitched || mayBootstrap(statement))) await awaitOpenTransactions(this.server);
    const result = await send();
    const directory = result.rows[0]?.[0];
    if (directory) this.dumps.add(database, directory);
    return result;
  }
}

/** As a REPL statement on this connection sees them. */
function settingsOf(
  statement: ReplDump | LiveLoad,
  connection: Connection,
): (key: string) => Promise<string | undefined> {
  return async (key) => statement.with?.[key] ?? (await connection.setting(key));
}

function isTrue(value: string | undefined): boolean {
  return value?.trim().toLowerCase() === "true";
}
