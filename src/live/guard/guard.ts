// Lets a statement through only if it can show that all it may change on one server is the run's own.
//
// It keeps one invariant: in a database that the run created, everything stands on the run's own directories, except
// for borrowers: external tables on someone else's files, which are never written. So a statement that names only such
// databases and directories can change nothing of anyone else's.
// It guards against accidents, and is no sandbox: a query can still call any function that the server has.
import type { TableName } from "../../emulator/hiveql/ast/query.js";
import type { Statement } from "../../emulator/hiveql/ast/statement.js";
import { quoteName } from "../../emulator/values/quote-name.js";
import type { Result } from "../../emulator/values/result.js";
import { LiveError, Refusal } from "../errors.js";
import { type HiveConnection, orUndefined, ServerError } from "../hive-connection.js";
import type { LiveServer } from "../live-server.js";
import { HANDLER_KEY } from "./allow-lists.js";
import { DatabaseUsage } from "./database-usage.js";
import { Directories } from "./directories.js";
import { changedDatabases, type Effects, effectsOf } from "./effects.js";
import { databaseLocation } from "./locations.js";
import { ReplayedTransactions } from "./open-transactions.js";
import { hasGlob, type QualifiedPath, uriOf } from "./paths.js";
import { isTrue, type OwnDump, ReplicationGuard } from "./replication.js";

type Send = () => Promise<Result>;

export class Guard {
  /** The databases that the run has created, and not dropped. */
  readonly databases = new Set<string>();
  readonly directories: Directories;
  readonly replayed: ReplayedTransactions;
  private readonly replication: ReplicationGuard;
  private readonly usages = new Map<string, DatabaseUsage>();

  constructor(
    readonly server: LiveServer,
    dumps: OwnDump[],
    /** The guards of all the run's servers. */
    private readonly all: () => readonly Guard[],
  ) {
    this.directories = new Directories(server, this.databases, () => all().map((guard) => guard.directories));
    this.replication = new ReplicationGuard(server, this.directories, dumps);
    this.replayed = new ReplayedTransactions(server);
  }

  /** Calls `send`, or throws a Refusal. */
  async pass(sql: string, statement: Statement | undefined, connection: HiveConnection, send: Send): Promise<Result> {
    const effects = effectsOf(sql, statement);
    const changed = changedDatabases(effects, connection.database);
    await this.assertOwnOrMissing(changed);
    await this.checkTables(effects, connection.database);
    for (const path of effects.paths ?? []) await this.directories.claim(await this.directories.resolveGiven(path));

    const [usage, ...others] = changed.map((name) => this.usageOf(name));
    if (!usage) return send();
    for (const path of effects.locations ?? []) await this.place(path, effects, usage, connection);
    if (effects.mayTurnExternal) usage.hasTurnedExternal = true;
    for (const other of others) {
      usage.link(other);
      other.link(usage);
    }
    const { dump, load, creates, drops } = effects;
    if (dump) return this.replication.dump(dump, usage, connection, send);
    if (load) {
      await this.assertOwnOrMissing(await this.replication.checkLoad(load, usage, connection));
      return this.replayed.watch(() => this.create(usage, send, true));
    }
    if (creates !== undefined) return this.create(usage, send, false);
    const result = await send();
    if (drops !== undefined) await this.forgetIfMissing(usage.database);
    return result;
  }

  /** Whether the table has stood on files that are not the run's own. */
  isBorrower(database: string, table: string): boolean {
    return this.usageOf(database).borrowers.has(table.toLowerCase());
  }

  /** A statement can do no harm to a database that is not there: it creates it, or fails. */
  private async assertOwnOrMissing(names: readonly string[]): Promise<void> {
    const strangers = names.filter((name) => !this.databases.has(name));
    if (strangers.length === 0) return;
    const existing = await this.server.databases();
    const found = strangers.find((name) => existing.has(name));
    if (found === undefined) return;
    const creator = this.all().find(({ databases }) => databases.has(found))?.server.name;
    const hint = creator
      ? ` on ${this.server.name}. If that and ${creator} share a metastore, load into another name`
      : "";
    throw new Refusal(`changes the database ${found}, which this run did not create${hint}`);
  }

  private async checkTables({ tables = [], keepsFiles, anyTable, like }: Effects, current: string): Promise<void> {
    for (const { database = current, name } of keepsFiles ? [] : tables) {
      this.usageOf(database).assertNoBorrower("may change", anyTable ? undefined : name);
    }
    if (like) await this.assertNative(like, current);
  }

  /** LIKE copies a table's storage handler, and with it the name of its data in HBase or the like. */
  private async assertNative({ database, name }: TableName, current: string): Promise<void> {
    if (!/^\w+$/.test(name)) throw new Refusal(`copies "${name}", which is not one plain name`);
    if (this.databases.has((database ?? current).toLowerCase())) return;
    const table = `${quoteName(database ?? current)}.${quoteName(name)}`;
    const keys = await orUndefined(this.server.list(`SHOW TBLPROPERTIES ${table}`));
    if (keys?.includes(HANDLER_KEY)) throw new Refusal(`copies the storage handler of ${table}`);
  }

  /** Claims a location, or else records the table as a borrower, if it can be one. */
  private async place(path: string, effects: Effects, usage: DatabaseUsage, connection: HiveConnection): Promise<void> {
    const place = await this.directories.resolveGiven(path);
    const [table] = effects.tables ?? [];
    try {
      await this.directories.claim(place);
    } catch (error) {
      const mayBorrow = error instanceof Refusal && effects.mayBorrow;
      if (!table || !mayBorrow || !(await this.canBorrow(place, connection))) throw error;
      usage.borrowers.add(table.name.toLowerCase());
      return;
    }
    usage.addLocation(place);
    if (!table) usage.databaseLocations.push(place);
  }

  /** Hive makes a table's directory if that is missing, and a server can give every new table the purge property. */
  private async canBorrow(place: QualifiedPath, connection: HiveConnection): Promise<boolean> {
    if (hasGlob(place) || !(await orUndefined(this.server.ls(uriOf(place))))) return false;
    if (isTrue(await connection.setting("hive.external.table.purge.default"))) return false;
    return !/purge/i.test((await connection.setting("hive.table.parameters.default")) ?? "");
  }

  /** If the statement is cancelled or its connection lost, the database may yet appear, so it counts as created. */
  private async create(usage: DatabaseUsage, send: Send, isLoad: boolean): Promise<Result> {
    const { database } = usage;
    const wasOwn = this.databases.has(database);
    // Dropping a database deletes its directory, with whatever an earlier one of that name left there.
    for (const home of await this.directories.homesOf(database)) {
      await this.directories.claim(home, `creates ${database} in`);
      usage.addLocation(home);
    }
    this.databases.add(database);
    let result: Result;
    try {
      result = await send();
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      // A load that fails may leave its database. A CREATE that fails may have met someone else's.
      if (isLoad) await this.confirm(usage);
      else if (!wasOwn) this.databases.delete(database);
      throw error;
    }
    await this.confirm(usage);
    return result;
  }

  /** The metastore chooses a database's directory, and its warehouse may not be the one that HiveServer2 tells. */
  private async confirm(usage: DatabaseUsage): Promise<void> {
    const { database } = usage;
    if (await this.forgetIfMissing(database)) return;
    const location = await databaseLocation(this.server, database);
    if (await this.directories.isOwn(location)) {
      usage.wasCreated = true;
      return;
    }
    this.databases.delete(database);
    throw new LiveError(
      `${this.server.name} has put ${database} in ${location}, which the run has not checked. It leaves that database alone.`,
    );
  }

  /** Returns whether the database is missing. Someone else may then make a database of that name. */
  private async forgetIfMissing(database: string): Promise<boolean> {
    const isMissing = !(await this.server.databases()).has(database);
    if (isMissing) this.databases.delete(database);
    return isMissing;
  }

  private usageOf(name: string): DatabaseUsage {
    const database = name.toLowerCase();
    const usage = this.usages.get(database) ?? new DatabaseUsage(database);
    this.usages.set(database, usage);
    return usage;
  }
}
