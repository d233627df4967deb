import type { Runtime } from "../runtime/runtime.js";

/** A hidden directory below `location` for the running process's files, named as Hive names it. */
export function stagingDirectory({ sim: { nowMs, current } }: Runtime, location: string): string {
  const time = new Date(nowMs).toISOString().slice(0, -1).replace(/[T.]/g, "_").replaceAll(":", "-");
  return `${location}/.hive-staging_hive_${time}_${current.id}-1`;
}
