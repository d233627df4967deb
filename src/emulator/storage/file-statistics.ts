// Hive's quick statistics. Hive lists a directory after every write to it, so its n-th write costs n. We get the same
// figures by counting again only the children that have changed.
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

/** The files that a reader takes in one directory. */
class FileCount {
  numFiles = 0;
  totalSize = 0;
  private readonly byChild = new Map<string, { readonly numFiles: number; readonly totalSize: number }>();
  private readonly tracker: DeltaTracker | undefined;
  private readonly takeChanges: (() => Set<string>) | undefined;

  constructor(
    private readonly hdfs: Hdfs,
    private readonly location: string,
    writeIds: ValidWriteIds | undefined,
  ) {
    const directory = hdfs.stat(location);
    if (writeIds) {
      this.tracker = new DeltaTracker(hdfs, location, writeIds);
      const { base, deltas, originals } = this.tracker.stateBelow;
      for (const name of originals) this.count(name, `${location}/${name}`);
      for (const { name } of base ? [base, ...deltas] : deltas) this.count(name, `${location}/${name}`);
      this.countDeltas(this.tracker.deltas(), writeIds);
    } else if (directory?.isDirectory) {
      this.takeChanges = directory.watchChildren();
      this.countChildren(directory.children.flatMap(({ name }) => (isHidden(name) ? [] : name)));
    } else if (directory) this.count("", location);
  }

  /** Tells whether it could bring the count up to date. */
  follow(writeIds: ValidWriteIds | undefined): boolean {
    const [deltas, names] = writeIds ? [this.tracker?.follow(writeIds)] : [undefined, this.takeChanges?.()];
    if (deltas && writeIds) this.countDeltas(deltas, writeIds);
    if (names) this.countChildren(names);
    return (deltas ?? names) !== undefined;
  }

  private countChildren(names: Iterable<string>): void {
    for (const name of names) {
      const uri = `${this.location}/${name}`;
      this.count(name, this.hdfs.exists(uri) ? uri : undefined);
    }
  }

  private countDeltas(deltas: readonly AcidDirectory[], writeIds: ValidWriteIds): void {
    for (const delta of deltas) {
      const isRead = this.tracker?.status(delta) && writeIds.anyValid(delta.minWriteId, delta.maxWriteId);
      this.count(delta.name, isRead ? `${this.location}/${delta.name}` : undefined);
    }
  }

  /** Replaces what a child adds by the files at `uri`, or by nothing. */
  private count(name: string, uri: string | undefined): void {
    const files = uri === undefined ? [] : this.hdfs.walk(uri);
    const now = { numFiles: files.length, totalSize: files.reduce((sum, { status }) => sum + status.length, 0) };
    const before = this.byChild.get(name);
    this.numFiles += now.numFiles - (before?.numFiles ?? 0);
    this.totalSize += now.totalSize - (before?.totalSize ?? 0);
    this.byChild.set(name, now);
  }
}

const counts = new WeakMap<FileStatus, { readonly hdfs: Hdfs; readonly location: string; readonly count: FileCount }>();

function countOf(hdfs: Hdfs, location: string, writeIds: ValidWriteIds | undefined): FileCount {
  const directory = hdfs.stat(location);
  const kept = directory && counts.get(directory);
  if (kept?.hdfs === hdfs && kept.location === location && kept.count.follow(writeIds)) return kept.count;
  // The old count is of no more use, even if the new one throws.
  if (directory) counts.delete(directory);
  const count = new FileCount(hdfs, location, writeIds);
  if (directory && directory.childCount >= FEWEST_CHILDREN_TO_KEEP) counts.set(directory, { hdfs, location, count });
  return count;
}

/** Sets `numFiles` and `totalSize`. In a transactional table they count the files that `writeIds` reads. */
export function withFileStatistics<T extends Holder>(hdfs: Hdfs, holder: T, writeIds?: ValidWriteIds): T {
  const { numFiles, totalSize } = countOf(hdfs, holder.sd.location, writeIds);
  return withParameters(holder, { numFiles: String(numFiles), totalSize: String(totalSize) });
}
