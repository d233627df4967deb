// Hive's quick statistics, which take only a listing.
import type { Cluster } from "../../cluster.js";
import type { Hdfs } from "../../hdfs/hdfs.js";
import { acidState } from "../../storage/acid-state.js";
import type { ValidWriteIds } from "../../txn/valid-write-ids.js";
import { withParameters } from "../objects.js";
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

/** The version that each directory had when its files were last counted. */
const countedVersions = new WeakMap<Cluster, Map<string, number | undefined>>();

export function noteCounted(cluster: Cluster, location: string): void {
  const versions = countedVersions.get(cluster) ?? new Map();
  countedVersions.set(cluster, versions.set(location, cluster.inspector.stat(location)?.version));
}

/** False once a compaction, a load or anything else has changed the directory. */
export function isAsCounted(cluster: Cluster, location: string): boolean {
  const version = countedVersions.get(cluster)?.get(location);
  return version !== undefined && version === cluster.inspector.stat(location)?.version;
}
