// A model of the person who runs the clusters. It turns actions into scenario steps that fit the clusters' current
// state, and it heeds the warnings of Hive's documentation.
import { SOURCE_OF_REPLICATION } from "../../emulator/metastore/objects/repl-parameters.js";
import { isOlder } from "../../emulator/versions/profile.js";
import { DEFAULT_VERSION, VERSIONS } from "../../emulator/versions/versions.js";
import { formatDuration } from "../../sim/duration.js";
import type { LinkAction, LinkName, OperatorAction } from "../cases/actions.js";
import { acknowledges, DATABASE, REPLICA, SOURCE, THIRD } from "../cases/setup.js";
import type { Start } from "../cases/start.js";
import { count } from "../results/coverage.js";
import { AcknowledgedLink } from "./acknowledged-link.js";
import { AdoptedLink } from "./adopted-link.js";
import { ExplicitTxn } from "./explicit-txn.js";
import { Failover } from "./failover.js";
import type { Harness } from "./harness.js";
import { MaintenanceActions } from "./maintenance-actions.js";
import { ManualLink } from "./manual-link.js";
import type { OperatedLink } from "./operated-link.js";
import { PolicyLink } from "./policy-link.js";
import { longestSafeJumpMs } from "./replayed-txns.js";
import { Streams } from "./streams.js";
import { Workload } from "./workload.js";

/** A jump of the clock ends after so many runs of a schedule, which would otherwise take most of the fuzzer's time. */
const MAX_SCHEDULED_RUNS = 12;

function ownLinks(harness: Harness): OperatedLink[] {
  const { manual, third, into = DATABASE, unnamedLoads } = harness.setup.options;
  const ByHand = acknowledges(harness.source.profile) ? AcknowledgedLink : ManualLink;
  const Fed = manual ? ByHand : PolicyLink;
  const route = { from: SOURCE, database: DATABASE, to: REPLICA, into };
  const onward = third === "chain" ? { from: REPLICA, database: into, to: THIRD, into } : { ...route, to: THIRD };
  return [
    new Fed(harness, "dr", route),
    ...(third ? [new Fed(harness, "dr2", onward)] : []),
    // A load without a name would treat the spare database as one that it replicates.
    ...(unnamedLoads ? [] : [new ByHand(harness, "spare", { ...route, into: "spare" })]),
  ];
}

function adoptedLinks(harness: Harness, { policies }: Start): OperatedLink[] {
  return policies
    .flatMap((name) => harness.runner.policies.filter((policy) => policy.name === name))
    .map((policy) => new AdoptedLink(harness, policy));
}

export class Operator {
  readonly workload: Workload;
  readonly streams: Streams;
  readonly maintenance: MaintenanceActions;
  /** Each comes after the link that feeds its source. */
  readonly links: ReadonlyMap<LinkName, OperatedLink>;
  private readonly explicitTxn: ExplicitTxn;
  private readonly failover: Failover = new Failover(this);

  constructor(readonly harness: Harness) {
    const { start } = harness.setup;
    const links = start ? adoptedLinks(harness, start) : ownLinks(harness);
    this.links = new Map(links.map((link) => [link.name, link]));
    for (const link of links) {
      link.upstream = links.find(({ route }) => route.to === link.route.from && route.into === link.route.database);
      link.upstream?.followers.push(link);
    }
    this.workload = new Workload(harness);
    this.streams = new Streams(harness, this.workload.model);
    this.explicitTxn = new ExplicitTxn(harness, this.workload.model);
    this.maintenance = new MaintenanceActions(harness, this.links);
  }

  begin(): void {
    if (this.harness.setup.start) return;
    const policies = this.harness.setup.options.third === "fan-out" ? "dr,dr2" : "dr";
    this.harness.sql(
      `CREATE DATABASE ${DATABASE} WITH DBPROPERTIES ('${SOURCE_OF_REPLICATION}'='${policies}')`,
      SOURCE,
    );
  }

  /** Tells whether the action applied. */
  perform(action: OperatorAction): boolean {
    const isDone = this.dispatch(action);
    if (isDone) count(this.harness.coverage.actions, action.type);
    this.harness.collectEnded();
    return isDone;
  }

  /** Ends every outage. */
  repair(): boolean {
    const { repairs } = this.harness.faultLog;
    const wasBroken = repairs.size > 0;
    for (const step of repairs.values()) this.harness.run(step);
    repairs.clear();
    return wasBroken;
  }

  private longestJumpMs(isInBackground: boolean): number {
    const { harness } = this;
    const { policies, world } = harness.runner;
    // Work that is waiting may reach its hold during the jump.
    const isWorkWaiting = [...harness.tasks.values()].some((task) => !harness.isHeld(task) && !harness.isOver(task));
    const active = policies.filter(({ state }) => state === "active");
    return Math.min(
      ...active.map(({ settings }) => MAX_SCHEDULED_RUNS * (settings.everyMs ?? Number.POSITIVE_INFINITY)),
      ...[...world.clusters.values()].map((cluster) => longestSafeJumpMs(cluster, isInBackground || isWorkWaiting)),
    );
  }

  private dispatch(action: OperatorAction): boolean {
    const { harness, maintenance } = this;
    if ("link" in action) return this.manage(action);
    switch (action.type) {
      case "stream":
        return this.streams.perform(action);
      case "compact":
        return maintenance.compact(action);
      case "read-replica":
        return maintenance.readReplica(action);
      case "transaction":
        return this.explicitTxn.perform(action);
      case "drop-source":
        return maintenance.dropSource();
      case "view":
        return maintenance.view(action);
      case "land-files":
        return maintenance.landFiles(action.table, action.p);
      case "function":
        return maintenance.toggleFunction(action.name, action.withJar);
      case "database-properties":
        return maintenance.alterDatabase(action.owner);
      case "other-database":
        return maintenance.writeElsewhere(action);
      case "advance": {
        const durationMs = Math.min(action.durationMs, this.longestJumpMs(action.as !== undefined));
        harness.run({ advance: formatDuration(durationMs) }, {}, action);
        return true;
      }
      case "continue":
      case "kill": {
        const task = harness.tasks.get(action.name);
        if (task && action.type === "continue") harness.resume(task, action);
        else if (task) harness.kill(task);
        return task !== undefined;
      }
      case "abort":
        return this.abort(action.name);
      case "stop":
        if (action.on === harness.home.cluster) this.streams.endAll("kill");
        return this.disrupt([action.on], { stop: action.on }, { start: action.on });
      case "disconnect":
        return this.disrupt(action.between, { disconnect: action.between }, { reconnect: action.between });
      case "repair":
        return this.repair();
      case "upgrade":
        return this.upgrade(action.disowns);
      default:
        return this.workload.perform(action);
    }
  }

  private manage(action: LinkAction): boolean {
    const link = this.links.get(action.link);
    if (!link) return false;
    switch (action.type) {
      case "replicate":
        return link.replicate(action);
      case "suspend":
        return link.suspend();
      case "rebuild":
        return link.rebuild();
      case "promote":
        return link.promote();
      case "failover":
        return this.failover.perform(link, action);
      case "abort-replayed":
        return this.abortReplayed(link);
      default: {
        // Bootstrapping tables into the middle of a chain would call for a new bootstrap downstream.
        const isInChain = link.upstream !== undefined || link.followers.length > 0;
        const { tablePatterns, externalTableReplication } = this.harness.capabilities(link.route.from);
        if (
          this.harness.setup.start ||
          isInChain ||
          !(action.type === "patterns" ? tablePatterns : externalTableReplication)
        )
          return false;
        if (action.type === "patterns" && this.harness.setup.options.databasePattern) return false;
        if (action.type === "patterns") link.scope = { ...link.scope, tables: action.tables, exclude: action.exclude };
        else if (link.scope.externalTables) return false;
        else link.scope = { ...link.scope, externalTables: true };
        link.edit();
        return true;
      }
    }
  }

  private disrupt(
    clusters: readonly string[],
    step: Record<string, unknown>,
    repair: Record<string, unknown>,
  ): boolean {
    const { runner, faultLog } = this.harness;
    const key = clusters.join(" ");
    if (faultLog.repairs.has(key) || !clusters.every((name) => runner.world.clusters.has(name))) return false;
    faultLog.repairs.set(key, repair);
    return this.harness.run(step);
  }

  /** Aborts the transaction of a client or a dump on the source, and never one that replication opened. */
  private abort(name: string): boolean {
    const { harness } = this;
    const { source } = harness;
    const task = harness.tasks.get(name);
    const isOpen = task ? task.on === source.name && task.process?.host === source.name : this.streams.isInTxn(name);
    // On Hive 1.2 a statement may have no transaction.
    const hasTxn = !task || harness.faultLog.txnOwners.has(task.process?.id);
    return isOpen && hasTxn && source.running && harness.sql(`ABORT TRANSACTIONS \${${name}.txn}`, source.name);
  }

  private abortReplayed({ route: { to } }: OperatedLink): boolean {
    const { harness } = this;
    const { running, backend } = harness.cluster(to);
    const query = "SELECT max(RTM_TARGET_TXN_ID) FROM REPL_TXN_MAP";
    if (harness.setup.options.breaks !== "abort-replayed" || !running || !backend.value(query)) return false;
    harness.run({ metastore: query, on: to }, { save: "replayed" });
    return harness.sql("ABORT TRANSACTIONS ${replayed}", to);
  }

  /** Upgrades one cluster, replicas first. No work may be under way, and each link's last run must have succeeded. */
  private upgrade(disowned: string | undefined): boolean {
    const { harness } = this;
    if (!harness.setup.options.upgrades) return false;
    const isOld = (each: string): boolean => isOlder(harness.cluster(each).profile, VERSIONS[DEFAULT_VERSION]);
    const name = [THIRD, REPLICA, SOURCE].find((each) => harness.runner.world.clusters.has(each) && isOld(each));
    const isReady = (link: OperatedLink): boolean =>
      !link.hasBegun || (link.isSettled && !link.isBusy && !link.needsRebuild);
    const isQuiet = harness.tasks.size === 0 && harness.faultLog.repairs.size === 0;
    if (!name || !isQuiet || ![...this.links.values()].every(isReady)) return false;
    if (name === SOURCE && disowned) this.maintenance.disown(disowned);
    return harness.run({ upgrade: name, to: DEFAULT_VERSION });
  }
}
