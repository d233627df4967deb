// How a run ended, where that is not "in step": replicas that are behind, ailing policies, and failed upgrades.
import type { Policy } from "../../replicator/policy/policy.js";
import type { TraceEvent } from "../../sim/trace.js";
import type { EndingEntry } from "./ending-entry.js";
import { failoverDiscards, failoverLosses } from "./failover.js";
import type { ObservedRun } from "./observed-run.js";

const MAX_REASON_LENGTH = 240;
const TASK_PREFIX = /^FAILED: Execution Error, return code \d+ from \S+ /;

export class EndingWatcher {
  /** Why the latest attempt of each policy failed, by the policy's name. */
  private readonly attemptErrors = new Map<string, string>();
  /** The latest run of each policy that ended in an error. A killed run is not here, as it emits no event. */
  private readonly failedRuns = new Map<string, { readonly number: number; readonly reason?: string }>();
  /** The policies whose replica was promoted, until they run again. */
  private readonly retired = new Set<string>();
  private readonly failedUpgrades = new Map<string, EndingEntry>();

  constructor(private readonly runner: ObservedRun) {}

  hear(event: TraceEvent): void {
    const { cluster = "" } = event;
    if (event.type === "attempt-failed") {
      this.attemptErrors.set(event.policy, event.message);
    } else if (event.type === "run-ended" && event.state === "failed") {
      this.failedRuns.set(event.policy, { number: event.run, reason: this.attemptErrors.get(event.policy) });
    } else if (event.type === "run-started") {
      this.retired.delete(event.policy);
    } else if (event.type === "promoted" || event.type === "failed-over") {
      for (const { name, route } of this.runner.policies) {
        if (route.to === cluster && route.into === event.database) this.retired.add(name);
      }
    } else if (event.type === "migration-failed") {
      const { database, table, reason } = event;
      const message = `${database}.${table} on ${cluster} failed the upgrade: ${shorten(reason)}`;
      const entry = { message, cluster, database, table, error: { message: reason } };
      this.failedUpgrades.set(`${cluster} ${database}.${table}`, { kind: "upgrade-failed", ...entry });
    }
  }

  entries(): EndingEntry[] {
    const policies = this.runner.policies.filter(({ name }) => !this.retired.has(name));
    return [
      ...policies.flatMap((policy) => [...this.failureOf(policy), ...this.lackOfReplica(policy)]),
      ...failoverLosses(this.runner),
      ...failoverDiscards(this.runner),
      ...this.failedUpgrades.values(),
    ];
  }

  private failureOf(policy: Policy): EndingEntry[] {
    const { name, state, history } = policy;
    const run = history.findLast((each) => each.state !== "skipped");
    if (run?.state !== "failed") return [];
    const failed = this.failedRuns.get(name);
    const reason = (failed?.number === run.number ? failed.reason : undefined) ?? "It was killed.";
    const error = { code: run.errorCode, message: reason };
    const cause = `${error.code === undefined ? "" : ` with error ${error.code}`}: ${shorten(reason)}`;
    return state === "needs-admin"
      ? [{ kind: "needs-admin", message: `Policy ${name} needs an admin. It stopped${cause}`, ...about(policy), error }]
      : [
          {
            kind: "last-run-failed",
            message: `The last run of policy ${name} failed${cause}`,
            ...about(policy),
            error,
          },
        ];
  }

  /**
   * Reports a policy that has no replica. The comparison of replicas misses that case, in which a failover loses
   * the most.
   */
  private lackOfReplica(policy: Policy): EndingEntry[] {
    const { world, invariants } = this.runner;
    const { from, database, to, into } = policy.route;
    if (invariants.links.into(to, into) || !world.cluster(from).catalog.databases.get(database)) return [];
    // A planned failover has ended the link, and has left the replica whole.
    if (invariants.links.lineageOf(to, into)[0]?.readStatus() !== undefined) return [];
    const hasLoaded = policy.history.some(({ state }) => state === "succeeded");
    const lack = hasLoaded ? `has lost its replica ${into} on ${to}` : "has never loaded anything";
    // A target database that no load created may hold anything, so the message claims no loss for it.
    const loss = world.cluster(to).catalog.databases.get(into)
      ? ""
      : `, so a failover now would lose all of ${database}`;
    const message = `Policy ${policy.name} ${lack}${loss}.`;
    return [{ kind: hasLoaded ? "failover-loss" : "never-loaded", message, ...about(policy) }];
  }
}

function about({ name, route }: Policy): Pick<EndingEntry, "cluster" | "database" | "policy"> {
  return { cluster: route.to, database: route.into, policy: name };
}

/** The first line of an error, without the name of its task. */
export function shorten(reason: string): string {
  const [line = ""] = reason.replace(TASK_PREFIX, "").split("\n");
  return line.length > MAX_REASON_LENGTH ? `${line.slice(0, MAX_REASON_LENGTH)}...` : line;
}
