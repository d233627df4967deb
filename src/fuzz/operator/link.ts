// The operator's side of one database that follows another: what it should cover, and how it is getting on.

import { kindOf } from "../../emulator/metastore/objects/kinds.js";
import type { Database, Table } from "../../emulator/metastore/objects/objects.js";
import {
  FIRST_INCREMENTAL_PENDING,
  LAST_REPL_ID,
  SOURCE_OF_REPLICATION,
} from "../../emulator/metastore/objects/repl-parameters.js";
import type { Route } from "../../replicator/policy/settings.js";
import type { StepError } from "../../scenario/format/outcome.js";
import type { PointName } from "../../scenario/format/points.js";
import type { TraceEvent } from "../../sim/trace.js";
import type { LinkAction, LinkName, Patterns } from "../cases/actions.js";
import { type Options, retentionMsOf } from "../cases/setup.js";
import { EXPIRED } from "../results/finding.js";
import { quoted, type Reason } from "./mishaps.js";
import type { Stage, Task } from "./stage.js";

export type Replicate = LinkAction & { readonly type: "replicate" };

export interface Scope extends Patterns {
  readonly externalTables?: boolean;
}

const DUMP_TABLES: readonly PointName[] = ["dump.table", "dump.table", "dump.table", "dump.files", "dump.checksum"];
const LOAD_FILES: readonly PointName[] = ["load.copy-file", "load.copy-file", "load.move", "load.stamp"];
const LOAD_TABLES: readonly PointName[] = ["load.table", "load.partition", "load.write-ids", "load.checkpoint"];

export abstract class Link {
  /** What the operator wants it to cover. */
  scope: Scope = {};
  /** The links that follow its replica. */
  readonly followers: Link[] = [];
  upstream: Link | undefined;
  /** Only dropping the replica and bootstrapping again can help. */
  needsRebuild = false;
  /** Its last load was an incremental one that succeeded, and nothing has begun since. */
  isSettled = false;

  protected readonly options: Options;
  /** When the last dump that reached the latest event, and has loaded, began. */
  private freshAtMs: number | undefined;
  private readonly dumps = new Map<string, { readonly startedAtMs: number; isWhole: boolean }>();

  constructor(
    protected readonly stage: Stage,
    readonly name: LinkName,
    readonly route: Route,
  ) {
    this.options = stage.setup.options;
    stage.sim.listeners.push((event) => this.hear(event));
  }

  get hasBegun(): boolean {
    return this.freshAtMs !== undefined;
  }

  get replica(): Database | undefined {
    return this.stage.cluster(this.route.to).catalog.databases.get(this.route.into);
  }

  get isBootstrapped(): boolean {
    return this.replica?.parameters[LAST_REPL_ID] !== undefined;
  }

  get isUp(): boolean {
    return this.stage.cluster(this.route.from).running && this.stage.cluster(this.route.to).running;
  }

  /** A dump or a load is under way. */
  abstract get isBusy(): boolean;

  /** The points that its next step may pass. */
  abstract points(): readonly PointName[];

  /** Passes a change of `scope` on. */
  edit(): void {}

  /** Keeps it from starting anything by itself. */
  suspend(): boolean {
    return false;
  }

  /** With no fault to fear, dumps and loads all there is. Tells whether that succeeded. */
  abstract catchUp(): boolean;

  replicate(action: Replicate): boolean {
    if (this.needsRebuild) return this.rebuild();
    return this.prepare() && this.step(action);
  }

  /** The remedy for a failure that no retry gets past. A bootstrap logs no writes, so the followers need one too. */
  rebuild(): boolean {
    const { stage, route } = this;
    if (!this.hasBegun || !this.isUp) return false;
    this.suspend();
    if (this.isBusy || this.followers.some((follower) => follower.hasBegun && !follower.rebuild())) return false;
    this.needsRebuild = true;
    stage.finishTasks((task) => this.reads(task));
    if (this.replica?.parameters[SOURCE_OF_REPLICATION] && !this.markAsSource("")) return false;
    if (!stage.sql(`DROP DATABASE IF EXISTS ${route.into} CASCADE`, route.to)) return false;
    this.needsRebuild = false;
    this.isSettled = false;
    this.freshAtMs = undefined;
    this.forget();
    return true;
  }

  /** The replica stays as it is until the operator fails back, by a rebuild. */
  promote(): boolean {
    if (!this.replica || !this.isUp || this.isBusy || this.needsRebuild || this.followers.length > 0) return false;
    this.stage.finishTasks((task) => this.reads(task));
    this.stage.run({ promote: this.route.into, on: this.route.to });
    this.needsRebuild = true;
    return true;
  }

  /** Whether the replica must have this table of the source. */
  covers(table: Table): boolean {
    const { tables = ".*", exclude, externalTables = false } = this.scope;
    const matches = (pattern: string): boolean => new RegExp(`^(?:${pattern})$`).test(table.tableName);
    if (!matches(tables) || (exclude !== undefined && matches(exclude))) return false;
    if (kindOf(table) === "external") return externalTables;
    return kindOf(table) !== "full-acid" || this.stage.capabilities(this.route.from).acidReplication;
  }

  protected abstract step(action: Replicate): boolean;

  protected abstract forget(): void;

  /** Tells whether it can run. */
  protected prepare(): boolean {
    const middle = this.upstream?.replica;
    if (this.upstream) {
      const isReady = this.upstream.isBootstrapped && !this.upstream.needsRebuild && this.isUp;
      if (!middle || !isReady || middle.parameters[FIRST_INCREMENTAL_PENDING] === "true") return false;
      if (!middle.parameters[SOURCE_OF_REPLICATION] && !this.upstream.markAsSource(this.name)) return false;
    }
    this.freshAtMs ??= this.stage.runner.elapsedMs;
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

  /** `isDisturbed` if other steps ran, or time passed, while it was under way. */
  protected explain(error: StepError, isDisturbed: boolean): Reason | undefined {
    const ageMs = this.stage.runner.elapsedMs - (this.freshAtMs ?? 0);
    const expired = ageMs >= retentionMsOf(this.options) ? quoted(error, EXPIRED) : undefined;
    // A background run's failure may come to light only after the rebuild that it calls for.
    if (expired && this.hasBegun) this.needsRebuild = true;
    return (
      expired ??
      (isDisturbed ? quoted(error, /File not found/) : undefined) ??
      // A bootstrap further down the chain forbids renames here too, until it ends.
      (this.followers.some(({ isBusy }) => isBusy || isDisturbed)
        ? quoted(error, /bootstrap dump in progress/)
        : undefined) ??
      (this.upstream ? quoted(error, /which replication opened/) : undefined)
    );
  }

  private reads(task: Task): boolean {
    return task.on === this.route.to;
  }

  private markAsSource(policy: string): boolean {
    const { into, to } = this.route;
    return this.stage.sql(`ALTER DATABASE ${into} SET DBPROPERTIES ('${SOURCE_OF_REPLICATION}'='${policy}')`, to);
  }

  private hear(event: TraceEvent): void {
    const { type } = event;
    if (type === "dump-started") this.dumps.set(event.dumpDir, { startedAtMs: event.atMs, isWhole: false });
    else if (type === "dump-finished") {
      const dump = this.dumps.get(event.dumpDir);
      if (dump) dump.isWhole = !event.truncated;
    } else if (type === "load-started" || type === "load-finished") {
      if (event.cluster !== this.route.to || (event.database ?? this.route.database) !== this.route.into) return;
      const dump = this.dumps.get(event.dumpDir);
      this.isSettled = type === "load-finished" && event.kind === "incremental" && dump?.isWhole === true;
      if (type === "load-finished" && dump?.isWhole) this.freshAtMs = dump.startedAtMs;
    }
  }
}
