// The operator's side of one database that follows another: which tables it should have, and how far it has come.

import { isMaterializedView, isNonNative, kindOf } from "../../emulator/metastore/objects/kinds.js";
import type { Database, Table } from "../../emulator/metastore/objects/objects.js";
import {
  FIRST_INCREMENTAL_PENDING,
  LAST_REPL_ID,
  SOURCE_OF_REPLICATION,
} from "../../emulator/metastore/objects/repl-parameters.js";
import { JavaRegex } from "../../emulator/values/regex/java-regex.js";
import type { Route } from "../../replicator/policy/settings.js";
import type { StepError } from "../../scenario/format/outcome.js";
import type { PointName } from "../../scenario/format/points.js";
import type { TraceEvent } from "../../sim/trace.js";
import type { LinkAction, LinkName, LinkPatterns } from "../cases/actions.js";
import { acknowledges, type SetupOptions } from "../cases/setup.js";
import { EXPIRED } from "../results/finding.js";
import { type ExpectedError, quoted } from "./fault-log.js";
import type { BackgroundTask, Harness } from "./harness.js";
import { ReplayedTxns } from "./replayed-txns.js";
import { identifier } from "./statements/sample-values.js";

export type Replicate = LinkAction & { readonly type: "replicate" };

export interface LinkScope extends LinkPatterns {
  readonly externalTables?: boolean;
}

const DUMP_TABLES: readonly PointName[] = ["dump.table", "dump.table", "dump.table", "dump.files", "dump.checksum"];
const LOAD_FILES: readonly PointName[] = ["load.copy-file", "load.copy-file", "load.move", "load.stamp"];
const LOAD_TABLES: readonly PointName[] = ["load.table", "load.partition", "load.write-ids", "load.checkpoint"];

/** Hive 4 marks such a failure as non-recoverable. One error is enough, if a hold has used up the time for retries. */
const RETRIES_USED_UP = /Retry exhausted.*(?:Injected error|the network is cut)/;

export abstract class OperatedLink {
  /** The tables that the operator wants replicated. */
  scope: LinkScope = {};
  /** The links whose source is this link's replica. */
  readonly followers: OperatedLink[] = [];
  upstream: OperatedLink | undefined;
  /** Only dropping the replica and bootstrapping again can help. */
  needsRebuild = false;
  /** The last load was an incremental one that succeeded, and nothing has begun since. */
  isSettled = false;

  protected readonly options: SetupOptions;
  /** The load of an incremental dump with tables under `_bootstrap` has begun, and has not finished. */
  protected isHalfLoaded = false;
  /** When the last complete dump that has loaded began. Hive may let events expire one retention after this. */
  protected freshAtMs: number | undefined;
  private loadProcess: number | undefined;
  private readonly replayedTxns: ReplayedTxns;
  private readonly dumps = new Map<string, { readonly startedAtMs: number; isWhole: boolean; hasTables?: boolean }>();

  constructor(
    protected readonly harness: Harness,
    readonly name: LinkName,
    readonly route: Route,
  ) {
    this.options = harness.setup.options;
    this.replayedTxns = new ReplayedTxns(harness, route);
    harness.sim.listeners.push((event) => this.onTrace(event));
  }

  get hasBegun(): boolean {
    return this.freshAtMs !== undefined;
  }

  /** The home database is its source, or lies further up its chain. */
  get followsHome(): boolean {
    const { cluster, database } = this.harness.home;
    return this.upstream?.followsHome ?? (this.route.from === cluster && this.route.database === database);
  }

  get replica(): Database | undefined {
    return this.harness.cluster(this.route.to).catalog.databases.get(this.route.into);
  }

  get isBootstrapped(): boolean {
    return this.replica?.parameters[LAST_REPL_ID] !== undefined;
  }

  get isUp(): boolean {
    return this.harness.cluster(this.route.from).running && this.harness.cluster(this.route.to).running;
  }

  /** The next `replicate` only dumps, and the one after it loads. */
  get mustDumpFirst(): boolean {
    return false;
  }

  get isScheduled(): boolean {
    return false;
  }

  /** A dump or a load is under way. */
  abstract get isBusy(): boolean;

  /** The points that the next dump or load may pass. */
  abstract points(): readonly PointName[];

  /** Call it after changing `scope`. */
  edit(): void {}

  /** Stops scheduled runs. Tells whether there was a policy to suspend. */
  suspend(): boolean {
    return false;
  }

  /** Dumps and loads every pending event, with no hold or fault. Tells whether that succeeded. */
  abstract catchUp(): boolean;

  replicate(action: Replicate): boolean {
    if (this.needsRebuild) return this.rebuild();
    return this.prepare() && this.step(action);
  }

  /**
   * Drops the replica, so that the next run bootstraps it again: the remedy for a failure that no retry gets past.
   * A bootstrap load logs no write events, so the followers must be rebuilt too.
   */
  rebuild(): boolean {
    const { harness, route } = this;
    if (!this.hasBegun || !this.isUp) return false;
    this.suspend();
    if (this.isBusy || this.followers.some((follower) => follower.hasBegun && !follower.rebuild())) return false;
    this.needsRebuild = true;
    harness.finishTasks((task) => this.reads(task));
    if (this.replica?.parameters[SOURCE_OF_REPLICATION] && !this.markAsSource("")) return false;
    if (!harness.sql(`DROP DATABASE IF EXISTS ${identifier(route.into)} CASCADE`, route.to)) return false;
    this.needsRebuild = false;
    this.isSettled = false;
    this.isHalfLoaded = false;
    this.freshAtMs = undefined;
    this.replayedTxns.hasExpired = false;
    this.forget();
    return true;
  }

  /** The replica stays as it is until the operator fails back, by a rebuild. */
  promote(): boolean {
    if (!this.replica || !this.isUp || this.isBusy || this.needsRebuild || this.followers.length > 0) return false;
    // On Hive 4 a promotion tidies nothing, so a half-loaded table would keep statistics of rows that never came.
    const { profile } = this.harness.cluster(this.route.to);
    if (acknowledges(profile) && (!this.isBootstrapped || this.isHalfLoaded)) return false;
    this.harness.finishTasks((task) => this.reads(task));
    this.harness.run({ promote: this.route.into, on: this.route.to });
    this.needsRebuild = true;
    return true;
  }

  /** Whether the replica must have this table of the source. */
  covers(table: Table): boolean {
    if (!this.coversName(table.tableName) || isNonNative(table)) return false;
    if (isMaterializedView(table) && !this.includesMaterializedViews) return false;
    if (kindOf(table) === "external") return this.scope.externalTables === true;
    return kindOf(table) !== "full-acid" || this.harness.capabilities(this.route.from).acidReplication;
  }

  /** Whether the replica may have an object of this name that the source lacks. */
  isReplicasOwn(_name: string): boolean {
    return false;
  }

  protected coversName(name: string): boolean {
    const { tables = ".*", exclude } = this.scope;
    const matches = (pattern: string): boolean => JavaRegex.compile(pattern, true)?.matchesWhole(name) === true;
    return matches(tables) && (exclude === undefined || !matches(exclude));
  }

  protected get includesMaterializedViews(): boolean {
    return this.harness.cluster(this.route.from).conf.flag("hive.repl.include.materialized.views");
  }

  /** Whether its dumps may have a LIMIT. */
  protected get isLimited(): boolean {
    return this.options.maxEvents !== undefined;
  }

  protected abstract step(action: Replicate): boolean;

  protected abstract forget(): void;

  /** Tells whether the link can run. In a chain, it first marks the middle database as a source. */
  protected prepare(): boolean {
    const middle = this.upstream?.replica;
    if (this.upstream) {
      const isReady = this.upstream.isBootstrapped && !this.upstream.needsRebuild && this.isUp;
      if (!middle || !isReady || middle.parameters[FIRST_INCREMENTAL_PENDING] === "true") return false;
      if (!middle.parameters[SOURCE_OF_REPLICATION] && !this.upstream.markAsSource(this.name)) return false;
    }
    this.freshAtMs ??= this.harness.runner.elapsedMs;
    return true;
  }

  protected dumpPoints(isBootstrap: boolean, mayBootstrapTables: boolean): PointName[] {
    const own: PointName[] = isBootstrap ? ["dump.database"] : ["dump.event", "dump.event", "dump.event"];
    return [...own, ...(isBootstrap || mayBootstrapTables ? DUMP_TABLES : []), "dump.finish", "txn.commit"];
  }

  protected loadPoints(isBootstrap: boolean, mayBootstrapTables: boolean): PointName[] {
    const own: PointName[] = isBootstrap
      ? ["load.database", "load.table", "load.function", "load.constraints"]
      : ["load.event", "load.event", "load.commit-txn", "load.commit-txn", "load.stamp"];
    if (isBootstrap || mayBootstrapTables) own.push(...LOAD_TABLES);
    if (!isBootstrap && mayBootstrapTables) own.push("load.drop-table");
    if (this.scope.externalTables) own.push("load.external-copy");
    return [...own, ...LOAD_FILES, "txn.commit"];
  }

  /** Accounts for a failed dump or load. `isDisturbed` tells that other steps ran, or time passed, during it. */
  protected explain(error: StepError, isDisturbed: boolean): ExpectedError | undefined {
    const ageMs = this.harness.runner.elapsedMs - (this.freshAtMs ?? 0);
    const expired =
      (ageMs >= this.harness.retentionMs(this.route.from) ? quoted(error, EXPIRED) : undefined) ??
      (this.replayedTxns.hasExpired ? quoted(error, /replication incompatible/) : undefined);
    // A background run's failure may come to light only after the rebuild that it calls for.
    if (expired && this.hasBegun) this.needsRebuild = true;
    return (
      expired ??
      (isDisturbed ? quoted(error, /File not found/) : undefined) ??
      // A bootstrap further down the chain forbids renames here too, until it ends.
      (this.followers.some(({ isBusy }) => isBusy || isDisturbed)
        ? quoted(error, /bootstrap dump in progress/)
        : undefined) ??
      (this.upstream || this.harness.setup.start ? quoted(error, /which replication opened/) : undefined)
    );
  }

  private reads(task: BackgroundTask): boolean {
    return task.on === this.route.to;
  }

  markAsSource(policy: string): boolean {
    const { into, to } = this.route;
    return this.harness.sql(
      `ALTER DATABASE ${identifier(into)} SET DBPROPERTIES ('${SOURCE_OF_REPLICATION}'='${policy}')`,
      to,
    );
  }

  protected onTrace(event: TraceEvent): void {
    const { type } = event;
    this.replayedTxns.onTrace(event, this.freshAtMs);
    if (type === "dump-started") this.dumps.set(event.dumpDir, { startedAtMs: event.atMs, isWhole: false });
    else if (type === "statement-failed")
      this.needsRebuild ||= event.process === this.loadProcess && RETRIES_USED_UP.test(event.message);
    else if (type === "dump-finished") {
      const dump = this.dumps.get(event.dumpDir);
      if (!dump) return;
      // Without a LIMIT the operator has asked for all there is, wherever Hive ends the dump.
      dump.isWhole = !event.truncated || !this.isLimited;
      dump.hasTables = event.bootstrapped.length > 0;
    } else if (type === "load-started" || type === "load-finished") {
      if (event.cluster !== this.route.to || (event.database ?? this.route.database) !== this.route.into) return;
      const dump = this.dumps.get(event.dumpDir);
      this.loadProcess = event.process;
      this.isSettled = type === "load-finished" && event.kind === "incremental" && dump?.isWhole === true;
      this.isHalfLoaded = type === "load-started" && event.kind === "incremental" && dump?.hasTables === true;
      if (type === "load-finished" && dump?.isWhole) this.freshAtMs = dump.startedAtMs;
    }
  }
}
