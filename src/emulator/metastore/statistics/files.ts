// Hive's quick statistics, which take only a listing.
import type { Cluster } from "../../cluster.js";
import type { Hdfs } from "../../hdfs/hdfs.js";
import { acidState } from "../../storage/acid-state.js";
import type { ValidWriteIds } from "../../txn/valid-write-ids.js";
import { type Parameters, withParameters } from "../objects.js";
import { basicStatistic, type Holder } from "./accuracy.js";

/** With `numFiles` and `totalSize`. In a transactional table, they are of what `writeIds` reads. */
export function withFileStatistics<T extends Holder>(hdfs: Hdfs, holder: T, writeIds?: ValidWriteIds): T {
  const { location } = holder.sd;
  let roots = hdfs.exists(location) ? [location] : [];
  if (writeIds) {
    const { base, deltas, originals } = acidState(hdfs, location, writeIds);
    const directories = (base ? [base, ...deltas] : deltas).map(({ name }) => name);
    roots = [...originals, ...directories].map((name) => `${location}/${name}`);
  }
  let numFiles = 0;
  let totalSize = 0;
  for (const root of roots) {
    for (const { status } of hdfs.walk(root)) {
      numFiles++;
      totalSize += status.length;
    }
  }
  return withParameters(holder, { numFiles: String(numFiles), totalSize: String(totalSize) });
}

/** Adds files to the figures, which spares a listing. Undefined if there are no figures to add to. */
export function withAddedFiles<T extends Holder>(hdfs: Hdfs, holder: T, paths: readonly string[]): T | undefined {
  const [numFiles, totalSize] = [basicStatistic(holder, "numFiles"), basicStatistic(holder, "totalSize")];
  if (numFiles === undefined || totalSize === undefined) return undefined;
  const size = paths.reduce((sum, path) => sum + (hdfs.stat(`${holder.sd.location}/${path}`)?.length ?? 0), 0);
  return withParameters(holder, { numFiles: String(numFiles + paths.length), totalSize: String(totalSize + size) });
}

/** The figures that a write left, with no other write to the table under way. */
export interface LoneCount {
  readonly writeId: number;
  readonly parameters: Parameters;
}

interface Count {
  readonly version: number | undefined;
  readonly lone: LoneCount | undefined;
}

/** The last count of each directory's files. */
const counts = new WeakMap<Cluster, Map<string, Count>>();

export function noteCounted(cluster: Cluster, location: string, lone: LoneCount | undefined): void {
  const byLocation = counts.get(cluster) ?? new Map<string, Count>();
  counts.set(cluster, byLocation.set(location, { version: cluster.inspector.stat(location)?.version, lone }));
}

/** Undefined once a compaction, a load or anything else has changed the directory. */
export function currentCount(cluster: Cluster, location: string): Count | undefined {
  const count = counts.get(cluster)?.get(location);
  return count?.version !== undefined && count.version === cluster.inspector.stat(location)?.version
    ? count
    : undefined;
}
