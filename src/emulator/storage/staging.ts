import type { Runtime } from "../runtime/runtime.js";

/** The clock seldom moves between two statements, and a date is slow to format. */
let last = { nowMs: Number.NaN, time: "" };

/** A hidden directory below `location` for the running process's files, named as Hive names it. */
export function stagingDirectory({ sim: { nowMs, current } }: Runtime, location: string): string {
  if (nowMs !== last.nowMs) {
    last = { nowMs, time: new Date(nowMs).toISOString().slice(0, -1).replace(/[T.]/g, "_").replaceAll(":", "-") };
  }
  return `${location}/.hive-staging_hive_${last.time}_${current.id}-1`;
}
