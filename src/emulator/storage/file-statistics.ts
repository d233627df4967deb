// Hive's quick statistics. Hive lists a directory after every write to it, so its n-th write costs n. We get the same
// figures by counting again only the children that have changed.
import { sum } from "../../collections/sum.js";
import type { Hdfs } from "../hdfs/hdfs.js";
import type { FileStatus } from "../hdfs/namespace.js";
import { isHidden } from "../hdfs/paths.js";
import { withParameters } from "../metastore/objects/objects.js";
import type { Holder } from "../metastore/objects/statistics-accuracy.js";
import type { ValidWriteIds } from "../metastore/objects/valid-write-ids.js";
import { DeltaTracker } from "./delta-tracker.js";
import type { AcidDirectory } from "./layout.js";

/** A directory with fewer children is quicker to list than its count is worth keeping. */
const FEWEST_CHILDREN_TO_KEEP = 8;

/** The files that a reader takes in one directory, by the child that holds them. */
class FileCount {
  numFiles = 0;
  totalSize = 0;
  private readonly byChild = new Map<string, { readonly numFiles: number; readonly totalSize: number }>();

  constructor(
    readonly hdfs: Hdfs,
    readonly location: string,
  ) {}

  /** Replaces what a child adds. The name "" stands for a location that is a file. */
  set(name: string, isRead: boolean): void {
    const files = isRead ? this.hdfs.walk(`${this.location}/${name}`) : [];
    const now = { numFiles: files.length, totalSize: sum(files, ({ status }) => status.length) };
    const before = this.byChild.get(name);
    this.numFiles += now.numFiles - (before?.numFiles ?? 0);
    this.totalSize += now.totalSize - (before?.totalSize ?? 0);
    this.byChild.set(name, now);
  }
}

/** Brings a count up to date, and tells whether it could. */
type Recount = (writeIds: ValidWriteIds | undefined) => boolean;

function countPlain(count: FileCount, directory: FileStatus | undefined): Recount {
  if (!directory?.isDirectory) {
    count.set("", directory !== undefined);
    return () => false;
  }
  const takeChanges = directory.watchChildren();
  for (const { name } of directory.children) count.set(name, !isHidden(name));
  return (writeIds) => {
    if (writeIds) return false;
    for (const [name, change] of takeChanges()) count.set(name, change !== "gone");
    return true;
  };
}

function countAcid(count: FileCount, firstWriteIds: ValidWriteIds): Recount {
  const tracker = new DeltaTracker(count.hdfs, count.location, firstWriteIds);
  const countDeltas = (deltas: readonly AcidDirectory[], writeIds: ValidWriteIds): void => {
    for (const delta of deltas)
      count.set(
        delta.name,
        tracker.status(delta) !== undefined && writeIds.anyValid(delta.minWriteId, delta.maxWriteId),
      );
  };
  const { base, deltas, originals } = tracker.stateBelow;
  for (const name of originals) count.set(name, true);
  for (const { name } of base ? [base, ...deltas] : deltas) count.set(name, true);
  countDeltas(tracker.deltas(), firstWriteIds);
  return (writeIds) => {
    const changed = writeIds && tracker.follow(writeIds);
    if (changed) countDeltas(changed, writeIds);
    return changed !== undefined;
  };
}

const counts = new WeakMap<FileStatus, { readonly count: FileCount; readonly recount: Recount }>();

function countOf(hdfs: Hdfs, location: string, writeIds: ValidWriteIds | undefined): FileCount {
  const directory = hdfs.stat(location);
  const kept = directory && counts.get(directory);
  if (kept?.count.hdfs === hdfs && kept.count.location === location && kept.recount(writeIds)) return kept.count;
  // The old count is of no more use, even if the new one throws.
  if (directory) counts.delete(directory);
  const count = new FileCount(hdfs, location);
  const recount = writeIds ? countAcid(count, writeIds) : countPlain(count, directory);
  if (directory && directory.visibleChildCount >= FEWEST_CHILDREN_TO_KEEP) counts.set(directory, { count, recount });
  return count;
}

/** Sets `numFiles` and `totalSize`. In a transactional table they count the files that `writeIds` reads. */
export function withFileStatistics<T extends Holder>(hdfs: Hdfs, holder: T, writeIds?: ValidWriteIds): T {
  const { numFiles, totalSize } = countOf(hdfs, holder.sd.location, writeIds);
  return withParameters(holder, { numFiles: String(numFiles), totalSize: String(totalSize) });
}
