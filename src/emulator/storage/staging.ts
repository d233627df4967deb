import type { Cluster } from "../cluster.js";

/** A hidden directory below `location` for the running process's files, named as Hive names it. */
export function stagingDirectory({ sim }: Cluster, location: string): string {
  const time = new Date(sim.nowMs).toISOString().slice(0, -1).replace(/[T.]/g, "_").replaceAll(":", "-");
  return `${location}/.hive-staging_hive_${time}_${sim.current.id}-1`;
}
