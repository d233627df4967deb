import type { Alarm } from "../sim/simulation.js";
import type { Cluster } from "./cluster.js";

/** One of a cluster's background threads. It keeps Hive's schedule, but skips the passes that would find nothing. */
export interface Daemon {
  /** The time between passes, counted from the cluster's start. 0 switches it off. */
  periodMs(): number;
  /** From when a pass would find work, if nothing else changes; undefined for never. A pass must use that work up. */
  workFromMs(): number | undefined;
  /** One pass. Work that can be held or can crash belongs in a process that it spawns. */
  run(): void;
  /** Its work never ends a process's wait. */
  readonly recurring?: boolean;
}

export function alarmOf(cluster: Cluster, daemon: Daemon): Alarm {
  return {
    recurring: daemon.recurring,
    fire: () => daemon.run(),
    dueAtMs: () => {
      const periodMs = daemon.periodMs();
      const fromMs = cluster.running && periodMs > 0 ? daemon.workFromMs() : undefined;
      if (fromMs === undefined) return undefined;
      const sinceStartMs = Math.max(fromMs, cluster.sim.nowMs + 1) - cluster.startedAtMs;
      return cluster.startedAtMs + Math.ceil(sinceStartMs / periodMs) * periodMs;
    },
  };
}
