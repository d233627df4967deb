// What one directory has shown a reader: a partition's, or an unpartitioned table's, whose name is empty.

import { countWhile } from "../../collections/count-while.js";
import type { Cluster } from "../../emulator/cluster/cluster.js";
import { isHidden } from "../../emulator/hdfs/paths.js";
import { sameDescriptors } from "../../emulator/metastore/objects/equality.js";
import type { Partition, Table } from "../../emulator/metastore/objects/objects.js";
import type { ValidWriteIds } from "../../emulator/metastore/objects/valid-write-ids.js";
import { isEmulatedFailure } from "../../emulator/values/failures.js";
import { hasFiles, type PartitionSnapshot, snapshotPartition } from "../snapshot/snapshot.js";
import { type AwaitedIds, DeltaFollower } from "./delta-follower.js";
import type { Span } from "./history-clock.js";
import type { FileChange, Locations } from "./locations.js";
import { PlainFollower } from "./plain-follower.js";
import { hidesFiles } from "./visibility.js";

export interface DirectoryObserver {
  /** Its rows may have changed. */
  stale(): void;
  /** Something inside it has changed, even if no reader looks there. */
  written(change: FileChange): void;
}

const UNKNOWN_IDS: AwaitedIds = { writeIds: [], isAll: false };

export class DirectoryHistory {
  /** As last read, and absent while there is no such partition. Compaction changes its files, but adds no version. */
  part: PartitionSnapshot | undefined;
  /** Whether it has files of write ids that a reader does not see, or not yet. */
  isUnsettled = false;
  /** As of the last read. */
  newlyAwaited = UNKNOWN_IDS;
  /** When it was made, dropped or moved, by the history's clock. */
  placedAt = 0;
  /** What it has shown, and from when by the history's clock. */
  private readonly versions: { readonly at: number; readonly part: PartitionSnapshot | undefined }[] = [];
  private location: string | undefined;
  private unwatch: (() => void) | undefined;
  private follower: DeltaFollower | PlainFollower | undefined;

  constructor(
    private readonly name: string,
    private readonly cluster: Cluster,
    private readonly locations: Locations,
    private readonly observer: DirectoryObserver,
  ) {}

  /** The write id above which no two of its deltas compete for a reader. */
  get floor(): number {
    return this.follower instanceof DeltaFollower ? this.follower.floor : Number.POSITIVE_INFINITY;
  }

  partAt(at: number): PartitionSnapshot | undefined {
    return this.versions[countWhile(this.versions, (version) => version.at <= at) - 1]?.part;
  }

  /** The first tick after `at` at which its rows, its definition or its existence changed. */
  firstChangeAfter(at: number): number | undefined {
    return this.versions[countWhile(this.versions, (version) => version.at <= at)]?.at;
  }

  changedIn({ from, to }: Span): boolean {
    const at = this.firstChangeAfter(from);
    return at !== undefined && at <= to;
  }

  /** Whether a reader would have failed on it at the tick `from`, or since. */
  wasUnreadableSince(from: number): boolean {
    const first = Math.max(0, countWhile(this.versions, ({ at }) => at <= from) - 1);
    return this.versions.slice(first).some(({ part }) => part?.error !== undefined);
  }

  /** The next read starts from scratch. */
  forget(): void {
    this.follower = undefined;
  }

  /** Sets `part`. `holder` is the partition, or the unpartitioned table itself, and absent if there is none. */
  read(at: number, table: Table, holder: Table | Partition | undefined, writeIds: ValidWriteIds | undefined): void {
    const before = this.part;
    const partition = holder === table ? undefined : (holder as Partition | undefined);
    if (holder?.sd.location !== this.location) this.placedAt = at;
    this.watch(holder?.sd.location);
    const isRedefined = !!partition && !!before?.partition && !sameDescriptors(partition.sd, before.partition.sd);
    if (isRedefined) this.forget();
    const isOnDisk = holder !== undefined && hasFiles(this.cluster, table, partition);
    const follower = isOnDisk ? this.follow(table, partition, writeIds) : undefined;
    this.follower = follower;
    this.part = follower?.part ?? (holder && snapshotPartition(this.cluster, table, partition, writeIds));
    if (follower instanceof DeltaFollower) {
      this.isUnsettled = follower.hidesFiles;
      this.newlyAwaited = follower.takeAwaited();
    } else {
      this.isUnsettled =
        isOnDisk && !!writeIds && hidesFiles(this.cluster.inspector.listIfExists(holder.sd.location), writeIds);
      this.newlyAwaited = UNKNOWN_IDS;
    }
    if (isRedefined || this.part?.fingerprint !== before?.fingerprint) this.versions.push({ at, part: this.part });
  }

  /** For a table that was dropped. */
  close(): void {
    this.watch(undefined);
  }

  /** Undefined if the directory cannot be read. */
  private follow(
    table: Table,
    partition: Partition | undefined,
    writeIds: ValidWriteIds | undefined,
  ): DeltaFollower | PlainFollower | undefined {
    const { follower, name } = this;
    const { inspector: hdfs, capabilities } = this.cluster;
    const site = { hdfs, capabilities };
    try {
      if (writeIds) {
        const isFollowed = follower instanceof DeltaFollower && follower.follow(writeIds);
        return isFollowed ? follower : new DeltaFollower(site, table, partition, name, writeIds);
      }
      if (follower instanceof PlainFollower && follower.follow(site, table)) return follower;
      const directory = hdfs.stat((partition ?? table).sd.location);
      return directory?.isDirectory ? new PlainFollower(site, directory, table, partition, name) : undefined;
    } catch (error) {
      if (isEmulatedFailure(error)) return undefined;
      throw error;
    }
  }

  private watch(location: string | undefined): void {
    if (location === this.location) return;
    this.unwatch?.();
    this.forget();
    this.location = location;
    const listener = (child: string | undefined, change: FileChange): void => {
      if (child !== undefined) this.observer.written(change);
      // No reader looks into a staging directory.
      if (child !== undefined && isHidden(child)) return;
      if (child === undefined) this.forget();
      this.observer.stale();
    };
    this.unwatch = location ? this.locations.watch(location, listener) : undefined;
  }
}
