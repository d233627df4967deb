// The operator: turns actions into scenario steps, in the light of how things stand, and heeds the warnings.
import { SOURCE_OF_REPLICATION } from "../../emulator/metastore/objects/repl-parameters.js";
import { isOlder } from "../../emulator/versions/profile.js";
import { DEFAULT_VERSION, VERSIONS } from "../../emulator/versions/versions.js";
import { formatDuration } from "../../sim/duration.js";
import type { Action, LinkAction, LinkName } from "../cases/actions.js";
import { DATABASE, REPLICA, SOURCE, THIRD } from "../cases/setup.js";
import { count } from "../results/coverage.js";
import { Chores } from "./chores.js";
import type { Link } from "./link.js";
import { ManualLink } from "./manual-link.js";
import { PolicyLink } from "./policy-link.js";
import type { Stage } from "./stage.js";
import { Streams } from "./streams.js";
import { Workload } from "./workload.js";

export class Operator {
  readonly workload: Workload;
  readonly streams: Streams;
  readonly chores: Chores;
  readonly links = new Map<LinkName, Link>();

  constructor(readonly stage: Stage) {
    const { manual, third, into = DATABASE } = stage.setup.options;
    const Fed = manual ? ManualLink : PolicyLink;
    const route = { from: SOURCE, database: DATABASE, to: REPLICA, into };
    const first = new Fed(stage, "dr", route);
    this.links.set("dr", first);
    if (third === "fan-out") this.links.set("dr2", new Fed(stage, "dr2", { ...route, to: THIRD }));
    if (third === "chain") {
      const second = new Fed(stage, "dr2", { from: REPLICA, database: into, to: THIRD, into });
      second.upstream = first;
      first.followers.push(second);
      this.links.set("dr2", second);
    }
    // A load without a name would take the spare database for one of its own.
    if (!stage.setup.options.unnamedLoads)
      this.links.set("spare", new ManualLink(stage, "spare", { ...route, into: "spare" }));
    this.workload = new Workload(stage);
    this.streams = new Streams(stage, this.workload.model);
    this.chores = new Chores(stage, this.links);
  }

  begin(): void {
    const policies = this.stage.setup.options.third === "fan-out" ? "dr,dr2" : "dr";
    this.stage.sql(`CREATE DATABASE ${DATABASE} WITH DBPROPERTIES ('${SOURCE_OF_REPLICATION}'='${policies}')`, SOURCE);
  }

  /** Tells whether the action made sense. */
  perform(action: Action): boolean {
    const isDone = this.dispatch(action);
    if (isDone) count(this.stage.coverage.actions, action.type);
    this.stage.collectEnded();
    return isDone;
  }

  /** Ends every outage. */
  repair(): boolean {
    const { repairs } = this.stage.mishaps;
    const wasBroken = repairs.size > 0;
    for (const step of repairs.values()) this.stage.run(step);
    repairs.clear();
    return wasBroken;
  }

  private dispatch(action: Action): boolean {
    const { stage, chores } = this;
    if ("link" in action) return this.manage(action);
    switch (action.type) {
      case "stream":
        return this.streams.perform(action);
      case "compact":
        return chores.compact(action);
      case "read-replica":
        return chores.readReplica(action);
      case "view":
        return chores.toggleView(action.name, action.table);
      case "function":
        return chores.toggleFunction(action.name, action.withJar);
      case "database-properties":
        return chores.alterDatabase(action.owner);
      case "other-database":
        return chores.writeElsewhere(action);
      case "advance":
        stage.run({ advance: formatDuration(action.durationMs) }, {}, action);
        return true;
      case "continue":
      case "kill": {
        const task = stage.tasks.get(action.name);
        if (task && action.type === "continue") stage.resume(task, action);
        else if (task) stage.kill(task);
        return task !== undefined;
      }
      case "abort":
        return this.abort(action.name);
      case "stop":
        if (action.on === SOURCE) this.streams.endAll("kill");
        return this.disrupt([action.on], { stop: action.on }, { start: action.on });
      case "disconnect":
        return this.disrupt(action.between, { disconnect: action.between }, { reconnect: action.between });
      case "repair":
        return this.repair();
      case "upgrade":
        return this.upgrade();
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
      case "abort-replayed":
        return this.abortReplayed(link);
      default: {
        // Bootstrapping tables into the middle of a chain would call for a new bootstrap downstream.
        const isInChain = link.upstream !== undefined || link.followers.length > 0;
        const { tablePatterns, externalTableReplication } = this.stage.capabilities(link.route.from);
        if (isInChain || !(action.type === "patterns" ? tablePatterns : externalTableReplication)) return false;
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
    const { runner, mishaps } = this.stage;
    const key = clusters.join(" ");
    if (mishaps.repairs.has(key) || !clusters.every((name) => runner.world.clusters.has(name))) return false;
    mishaps.repairs.set(key, repair);
    return this.stage.run(step);
  }

  /** Only a client's transaction on the source, or a dump's. */
  private abort(name: string): boolean {
    const { stage } = this;
    const task = stage.tasks.get(name);
    const isOpen = task ? task.on === SOURCE && task.process?.host === SOURCE : this.streams.isInTxn(name);
    // On Hive 1.2 a statement may have no transaction.
    const hasTxn = !task || stage.mishaps.txnOwners.has(task.process?.id);
    return isOpen && hasTxn && stage.cluster(SOURCE).running && stage.sql(`ABORT TRANSACTIONS \${${name}.txn}`, SOURCE);
  }

  private abortReplayed({ route: { to } }: Link): boolean {
    const { stage } = this;
    const { running, backend } = stage.cluster(to);
    const query = "SELECT max(RTM_TARGET_TXN_ID) FROM REPL_TXN_MAP";
    if (stage.setup.options.breaks !== "abort-replayed" || !running || !backend.value(query)) return false;
    stage.run({ metastore: query, on: to }, { save: "replayed" });
    return stage.sql("ABORT TRANSACTIONS ${replayed}", to);
  }

  /** The replicas go first, each in a quiet moment after a run that succeeded. */
  private upgrade(): boolean {
    const { stage } = this;
    const isOld = (each: string): boolean => isOlder(stage.cluster(each).profile, VERSIONS[DEFAULT_VERSION]);
    const name = [THIRD, REPLICA, SOURCE].find((each) => stage.runner.world.clusters.has(each) && isOld(each));
    const isReady = (link: Link): boolean => !link.hasBegun || (link.isSettled && !link.isBusy && !link.needsRebuild);
    const isQuiet = stage.tasks.size === 0 && stage.mishaps.repairs.size === 0;
    const isPinned = stage.setup.options.upgrades !== true;
    if (!name || isPinned || !isQuiet || ![...this.links.values()].every(isReady)) return false;
    return stage.run({ upgrade: name, to: DEFAULT_VERSION });
  }
}
