import type { Alarm } from "../../sim/simulation.js";
import type { Runtime } from "./runtime.js";

/** One of a cluster's background threads. It keeps Hive's schedule, but skips the passes that would find nothing. */
export interface Daemon {
  /** The time between passes, counted from the cluster's start. 0 switches it off. */
  periodMs(): number;
  /** From when a pass would find work, if nothing else changes; undefined for never. A pass must use that work up. */
  workFromMs(): number | undefined;
  /** One pass. Work that can be held or can crash belongs in a process that it spawns. */
  run(): void;
  /** It comes back for ever, so it is no reason to keep waiting for a blocked process. */
  readonly recurring?: boolean;
}

/** For `workFromMs`: the earliest of these times, or undefined if none of them ever comes. */
export function earliestMs(times: readonly number[]): number | undefined {
  const firstMs = times.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  return firstMs === Number.POSITIVE_INFINITY ? undefined : firstMs;
}

/** When a daemon with this period first runs, at or after `fromMs`. */
export function passFrom({ startedAtMs }: Runtime, periodMs: number, fromMs: number): number {
  return startedAtMs + Math.ceil((fromMs - startedAtMs) / periodMs) * periodMs;
}

export function alarmOf(runtime: Runtime, daemon: Daemon): Alarm {
  return {
    recurring: daemon.recurring,
    fire: () => daemon.run(),
    dueAtMs: (limitMs) => {
      const periodMs = daemon.periodMs();
      if (!runtime.running || periodMs <= 0) return undefined;
      const nextPassMs = passFrom(runtime, periodMs, runtime.sim.nowMs + 1);
      const fromMs = nextPassMs > limitMs ? undefined : daemon.workFromMs();
      return fromMs === undefined ? undefined : Math.max(nextPassMs, passFrom(runtime, periodMs, fromMs));
    },
  };
}
