// Hive's quick statistics, which take only a listing.
import type { Hdfs } from "../hdfs/hdfs.js";
import { withParameters } from "../metastore/objects/objects.js";
import type { Holder } from "../metastore/objects/statistics-accuracy.js";
import type { ValidWriteIds } from "../metastore/objects/valid-write-ids.js";
import { acidState } from "./acid-state.js";

/** Sets `numFiles` and `totalSize`. In a transactional table they count the files that `writeIds` reads. */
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
