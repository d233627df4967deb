// Which databases follow which, as the REPL statements of a run tell.

import { isNamePattern, matchesNamePattern } from "../../collections/wildcards.js";
import type { World } from "../../emulator/cluster/world.js";
import { isReplStatement, type ReplDump, type ReplStatement } from "../../emulator/hiveql/ast/statement.js";
import type { TableRef } from "../../emulator/metastore/objects/objects.js";
import { Conf } from "../../emulator/versions/conf.js";
import type { TraceEvent } from "../../sim/trace.js";
import type { ClusterHistory } from "../history/cluster-history.js";
import type { History } from "../history/history.js";
import type { TableState } from "../history/table-history.js";
import { Dump, type Moment, momentOf } from "./dump.js";
import { DumpScope } from "./dump-scope.js";
import { scopeInSeries } from "./dump-series.js";
import { KnownDumps } from "./known-dumps.js";
import { Link } from "./link.js";

export interface Load {
  /** Absent if no REPL DUMP of the run wrote anything like it. */
  readonly dump: Dump | undefined;
  readonly replica: ClusterHistory;
  /** A load has one link, unless its dump is of all databases. */
  readonly links: readonly Link[];
  /** The database that the statement names. Only then does a load stamp the database with every event. */
  readonly dbName: string | undefined;
  /** It is the load of a planned failover, after which the replica takes writes. */
  readonly failsOver?: boolean;
}

/** After a failover, the old source loses its own tables. Hive 4's load replaces them, and on HDP a user drops them. */
export interface Failback {
  readonly forward: Link;
  /** The old source's tables just before that. */
  readonly tables: readonly TableState[];
}

/** A REPL statement that a process is running. */
interface Request {
  readonly statement: ReplStatement;
  readonly sessionConf: Conf;
  /** The cluster that runs the statement, and that cluster's moment when the statement began. */
  readonly home: ClusterHistory;
  readonly start: Moment;
  scope?: DumpScope;
}

function confOf({ statement, sessionConf }: Request): Conf {
  return new Conf(sessionConf, statement.with);
}

function keyOf(clusterName: string, dbName: string): string {
  return `${clusterName} ${dbName}`;
}

export class Links {
  private readonly live = new Map<string, Link>();
  /** The last link into each database, even if a promotion has ended it. */
  private readonly latest = new Map<string, Link>();
  private readonly dropped: Link[] = [];
  /** The fail-backs whose load has yet to finish. */
  private readonly failbacks = new Map<Link, Failback>();
  /** By link, the tables that users dropped on its source after its failover, each with the event of its first drop. */
  private readonly sourceDrops = new Map<Link, Map<string, number>>();
  private readonly dumps = new KnownDumps();
  private readonly requests = new Map<number | undefined, Request>();
  private readonly loads = new Map<number | undefined, Load>();

  constructor(
    world: World,
    readonly history: History,
  ) {
    for (const cluster of world.clusters.values()) {
      const home = history.of(cluster.name);
      cluster.statementObservers.push((statement, sessionConf) => {
        if (!isReplStatement(statement) || statement.kind === "repl-status") return;
        if (statement.kind === "repl-dump" && !cluster.events.enabled) home.reread(statement.pattern.database);
        this.requests.set(history.process, { statement, sessionConf, home, start: momentOf(home) });
      });
      cluster.events.observers.push(({ id, message }) => {
        if (message.type === "DROP_TABLE" && !history.isLoading) this.noteSourceDrop(home, message.tableObj, id);
        // A bootstrap may die before it creates the database. A database that a user then creates is no replica.
        const isUsersOwn = message.type === "CREATE_DATABASE" && !history.isLoading;
        if (message.type !== "DROP_DATABASE" && !isUsersOwn) return;
        const link = this.into(cluster.name, message.dbObj.name);
        if (link && !isUsersOwn) this.dropped.push(link);
        this.end(cluster.name, message.dbObj.name);
        this.latest.delete(keyOf(cluster.name, message.dbObj.name));
      });
    }
  }

  /** The load that the acting process is running. */
  get currentLoad(): Load | undefined {
    return this.loads.get(this.history.process);
  }

  all(): Link[] {
    return [...this.live.values()];
  }

  /** The links that a failover has ended, and that no fail-back has turned round. */
  failedOver(): Link[] {
    return [...this.latest.values()].filter((link) => !this.isLive(link));
  }

  /** The links whose replica has been dropped since the last call. */
  takeDropped(): Link[] {
    return this.dropped.splice(0);
  }

  /** The fail-backs that the load has finished. */
  takeFailbacks({ links }: Load): Failback[] {
    const finished = links.flatMap((link) => this.failbacks.get(link) ?? []);
    for (const link of links) this.failbacks.delete(link);
    return finished;
  }

  /** The fail-backs that began by dropping the old source's tables. Its history must have caught up. */
  failbacksByDrop(): Failback[] {
    return [...this.sourceDrops].map(([forward, drops]) => {
      const { source, sourceDatabase } = forward;
      const tables = [...drops].flatMap(
        ([name, dropId]) => sourceDatabase.asOfEvent(name, source.clock.runStartOf(dropId) - 1) ?? [],
      );
      return { forward, tables };
    });
  }

  into(clusterName: string, dbName: string): Link | undefined {
    return this.live.get(keyOf(clusterName, dbName));
  }

  /** The link that last loaded the database, the one that loaded its source, and so on. Promoted ones count too. */
  lineageOf(clusterName: string, dbName: string): Link[] {
    const lineage: Link[] = [];
    let link = this.latest.get(keyOf(clusterName, dbName));
    while (link && !lineage.includes(link)) {
      lineage.push(link);
      link = this.latest.get(keyOf(link.source.cluster.name, link.sourceDatabase.name));
    }
    return lineage;
  }

  isLive(link: Link): boolean {
    return this.into(link.replica.cluster.name, link.name) === link;
  }

  /** Takes in a trace event, and gives the load whose process it came from. */
  hear(event: TraceEvent): Load | undefined {
    const { cluster, process } = event;
    if (cluster === undefined) return undefined;
    const load = this.loads.get(process);
    const request = this.requests.get(process);
    switch (event.type) {
      case "dump-started":
        if (request?.statement.kind === "repl-dump") this.startDump(request, request.statement);
        break;
      case "dump-finished":
        if (request?.scope)
          this.dumps.add(new Dump(request.home, request.scope, event.dumpDir, request.start, event.lastReplId));
        this.requests.delete(process);
        break;
      case "load-started":
        if (request) this.loads.set(process, this.startLoad(this.history.of(cluster), request, event));
        break;
      case "event-replayed":
        for (const link of load?.links ?? []) {
          link.replays(event.eventId);
          // The trace tells of an event before its work, so only the events before it are known to be done.
          if (event.skipped || load?.dbName === undefined) link.wentPast(event.eventId - (event.skipped ? 0 : 1));
        }
        break;
      case "txn":
        if (load && event.state === "open" && event.sourceTxnId !== undefined) {
          const txn = load.replica.txns.get(event.txnId);
          if (txn) for (const link of load.links) link.replayedTxns.add(txn);
        }
        break;
      case "load-finished":
        if (load) this.finishLoad(load);
        this.forget(process);
        break;
      case "statement-failed":
      case "killed":
        this.forget(process);
        break;
      case "promoted":
        this.end(cluster, event.database);
        break;
    }
    return load;
  }

  /** Call it once the checks have seen the end of the load. */
  afterLoad({ links, failsOver }: Load): void {
    for (const { replica, name } of failsOver ? links : []) this.end(replica.cluster.name, name);
  }

  private noteSourceDrop(cluster: ClusterHistory, { dbName, tableName }: TableRef, eventId: number): void {
    for (const link of this.failedOver()) {
      if (link.source !== cluster || link.sourceDatabase.name !== dbName) continue;
      const drops = this.sourceDrops.get(link) ?? new Map<string, number>();
      if (!drops.has(tableName)) this.sourceDrops.set(link, drops.set(tableName, eventId));
    }
  }

  private startDump(request: Request, statement: ReplDump): void {
    const { cluster } = request.home;
    request.scope =
      cluster.profile.replProtocol === "by-path"
        ? new DumpScope(statement, confOf(request), cluster)
        : scopeInSeries(statement, confOf(request), cluster, this.dumps);
    // This dump makes its database a source, whether or not anyone has promoted it.
    if (request.scope.failback?.stage === "second") this.end(cluster.name, statement.pattern.database);
  }

  private startLoad(replica: ClusterHistory, request: Request, event: TraceEvent & { type: "load-started" }): Load {
    const { database: dbName, dumpDir } = event;
    const followed = dbName === undefined ? undefined : this.into(replica.cluster.name, dbName)?.sourceDatabase;
    const isExpected = ({ source, databases }: Dump): boolean =>
      [...databases.keys()].some((name) => (followed ? source.database(name) === followed : name === dbName));
    const dump = this.dumps.identify(replica.cluster.inspector, dumpDir, isExpected);
    // The first load of a fail-back only compares.
    if (!dump || dump.scope.failback?.stage === "first") return { dump, replica, links: [], dbName };
    dump.source.catchUp();
    replica.catchUp();
    const links = this.sourceNamesOf(dump, replica, dbName).map((sourceName) => {
      const name = dbName ?? sourceName;
      const link = this.linkFor(dump, sourceName, replica, name);
      link.rules.loadsWith(confOf(request), request.home);
      link.loadStarted(dump);
      return link;
    });
    const failsOver = dump.scope.startsFailover && confOf(request).flag("hive.repl.failover.start");
    return { dump, replica, links, dbName, failsOver };
  }

  private linkFor(dump: Dump, sourceName: string, replica: ClusterHistory, name: string): Link {
    const key = keyOf(replica.cluster.name, name);
    const sourceDatabase = dump.source.database(sourceName);
    const [live, latest] = [this.live.get(key), this.latest.get(key)];
    if (live?.sourceDatabase === sourceDatabase) return live;
    live?.end();
    if (latest?.sourceDatabase === sourceDatabase && !dump.scope.isBootstrap && latest.readStatus() !== undefined) {
      latest.resume();
      this.live.set(key, latest);
      return latest;
    }
    const link = new Link(dump, sourceName, replica, name);
    const { replicaDatabase } = link;
    const sourceKey = keyOf(dump.source.cluster.name, sourceName);
    const forward = this.latest.get(sourceKey);
    // After a fail-back, the old replica is the original.
    if (forward?.sourceDatabase === replicaDatabase) {
      this.latest.delete(sourceKey);
      const tables = replicaDatabase.names().flatMap((each) => replicaDatabase.now(each) ?? []);
      if (dump.scope.failback) this.failbacks.set(link, { forward, tables });
    }
    for (const byReplica of [this.live, this.latest]) byReplica.set(key, link);
    return link;
  }

  /** The source's databases that a load of the dump makes the replica follow. */
  private sourceNamesOf(dump: Dump, replica: ClusterHistory, dbName: string | undefined): string[] {
    const names = [...dump.databases.keys()];
    const pattern = dump.scope.statement.pattern.database;
    if (!isNamePattern(pattern)) return names;
    const followed = this.all().filter((link) => link.replica === replica && link.source === dump.source);
    if (dbName === undefined) {
      // A dump of several databases also holds the last events of those that the source has dropped.
      const covered = followed.filter(
        (link) => link.name === link.sourceDatabase.name && matchesNamePattern(link.name, pattern),
      );
      return [...new Set([...names, ...covered.map(({ name }) => name)])];
    }
    // Every database's events land in the named one, which is held to the one that it follows, or to its namesake.
    const own = followed.find((link) => link.name === dbName)?.sourceDatabase.name;
    return [own ?? (names.includes(dbName) ? dbName : (names.find((name) => name !== "default") ?? "default"))];
  }

  private finishLoad({ dump, replica, links, dbName }: Load): void {
    if (!dump) return;
    for (const link of links) {
      replica.reread(link.name);
      if (dbName === undefined) link.wentPast(dump.due.eventId);
      link.loadFinished(dump);
    }
  }

  private forget(process: number | undefined): void {
    this.loads.delete(process);
    this.requests.delete(process);
  }

  private end(clusterName: string, dbName: string): void {
    this.into(clusterName, dbName)?.end();
    this.live.delete(keyOf(clusterName, dbName));
  }
}
