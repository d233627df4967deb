// What an operator would see on a status board: outages, cut networks, policies and scheduled queries.
import type { Cluster } from "../../emulator/cluster/cluster.js";
import type { Policy } from "../../replicator/policy/policy.js";
import type { TraceEvent } from "../../sim/trace.js";
import { shorten } from "../summary/ending.js";
import type { ObservedRun } from "../summary/observed-run.js";
import type { ConditionView } from "./recording.js";

const FAILED_EXECUTIONS = ["FAILED", "TIMED_OUT", "AUTO_DISABLED"];

export class Conditions {
  /** Why the latest attempt of each policy failed, until one succeeds. */
  private readonly policyErrors = new Map<string, string>();
  /** The state in which each scheduled query's latest execution ended, by cluster and name. */
  private readonly executions = new Map<string, string>();
  private conditions: readonly ConditionView[] = [];

  constructor(private readonly run: ObservedRun) {}

  /** `event` is absent at the end of a step. */
  take(event?: TraceEvent): readonly ConditionView[] {
    if (event && !this.hear(event)) return this.conditions;
    const { world, policies } = this.run;
    const clusters = [...world.clusters.values()];
    this.conditions = [
      ...clusters.flatMap((cluster) => [...this.outagesOf(cluster), ...this.schedulesOf(cluster)]),
      ...policies.map((policy) => this.ofPolicy(policy)),
    ];
    return this.conditions;
  }

  /** Tells whether a condition may have changed. Only these events and whole steps change one. */
  private hear(event: TraceEvent): boolean {
    switch (event.type) {
      case "attempt-failed":
        this.policyErrors.set(event.policy, shorten(event.message));
        // After the last attempt, the end of the run tells whether the policy is dead.
        return event.retryInMs !== undefined;
      case "run-ended":
        if (event.state === "succeeded") this.policyErrors.delete(event.policy);
        return true;
      case "scheduled-execution":
        if (event.state !== "EXECUTING") this.executions.set(`${event.cluster} ${event.schedule}`, event.state);
        return true;
      default:
        return event.type === "killed" || event.type === "upgraded";
    }
  }

  private outagesOf({ name: cluster, running }: Cluster): ConditionView[] {
    const { world } = this.run;
    const cuts = [...world.clusters.keys()].filter((other) => world.isCut(cluster, other));
    return [
      ...(running ? [] : [{ kind: "stopped", text: "stopped" } as const]),
      ...cuts.map((other) => ({ kind: "cut", text: `cut off from ${other}` }) as const),
    ].map((outage) => ({ ...outage, name: `${cluster} ${outage.text}`, cluster }));
  }

  private schedulesOf({ name: cluster, capabilities, schedules }: Cluster): ConditionView[] {
    if (!capabilities.scheduledQueries) return [];
    return schedules.queries().map(({ name: query, isEnabled }): ConditionView => {
      const name = `${cluster} ${query}`;
      const state = this.executions.get(name) ?? "";
      const subject = `scheduled query ${query}`;
      if (FAILED_EXECUTIONS.includes(state)) return { name, cluster, kind: "failing", text: `${subject}: ${state}` };
      if (!isEnabled) return { name, cluster, kind: "idle", text: `${subject} is disabled` };
      return { name, cluster, kind: "well", text: subject };
    });
  }

  private ofPolicy({ name, state, route }: Policy): ConditionView {
    const detail = this.policyErrors.get(name);
    const about = { name, cluster: route.to, detail };
    if (state === "needs-admin") return { ...about, kind: "failing", text: `policy ${name} needs an admin` };
    if (state === "suspended") return { ...about, kind: "idle", text: `policy ${name} is suspended` };
    if (detail !== undefined) return { ...about, kind: "failing", text: `policy ${name} is failing` };
    return { ...about, kind: "well", text: `policy ${name} brings ${route.database} from ${route.from}` };
  }
}
