// What one directory has shown a reader: a partition's, or an unpartitioned table's, whose name is empty.

import { countWhile } from "../../collections/count-while.js";
import type { Cluster } from "../../emulator/cluster/cluster.js";
import { isHidden } from "../../emulator/hdfs/paths.js";
import { sameDescriptors } from "../../emulator/metastore/objects/equality.js";
import type { Partition, Table } from "../../emulator/metastore/objects/objects.js";
import type { ValidWriteIds } from "../../emulator/metastore/objects/valid-write-ids.js";
import { acidFormatOf } from "../../emulator/storage/acid/acid-formats.js";
import { isEmulatedFailure } from "../../emulator/values/failures.js";
import { hasFiles, type PartitionSnapshot, snapshotPartition } from "../snapshot/snapshot.js";
import { DeltaFollower } from "./delta-follower.js";
import type { Span } from "./history-clock.js";
import type { FileChange, Locations } from "./locations.js";
import { hidesFiles } from "./visibility.js";

export interface DirectoryObserver {
  /** Its rows may have changed. */
  stale(): void;
  /** Something inside it has changed, even if no reader looks there. */
  written(change: FileChange): void;
}

export class DirectoryHistory {
  /** As last read, and absent while there is no such partition. Compaction changes its files, but adds no version. */
  part: PartitionSnapshot | undefined;
  /** Whether it has files of write ids that a reader does not see, or not yet. */
  isUnsettled = false;
  /** When it was made, dropped or moved, by the history's clock. */
  placedAt = 0;
  /** What it has shown, and from when by the history's clock. */
  private readonly versions: { readonly at: number; readonly part: PartitionSnapshot | undefined }[] = [];
  private location: string | undefined;
  private unwatch: (() => void) | undefined;
  private follower: DeltaFollower | undefined;
  /** The names of the children that have changed since the follower last looked. */
  private changed: string[] = [];

  constructor(
    private readonly name: string,
    private readonly cluster: Cluster,
    private readonly locations: Locations,
    private readonly observer: DirectoryObserver,
  ) {}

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
    const isTransactional = holder && writeIds && hasFiles(this.cluster, table, partition);
    this.follower =
      isTransactional && acidFormatOf(writeIds).splitsUpdates ? this.follow(table, partition, writeIds) : undefined;
    this.changed = [];
    if (this.follower) {
      this.part = this.follower.part;
      this.isUnsettled = this.follower.hidesFiles;
    } else {
      this.part = holder && snapshotPartition(this.cluster, table, partition, writeIds);
      this.isUnsettled =
        !!isTransactional && hidesFiles(this.cluster.inspector.listIfExists(holder.sd.location), writeIds);
    }
    if (isRedefined || this.part?.fingerprint !== before?.fingerprint) this.versions.push({ at, part: this.part });
  }

  /** For a table that was dropped. */
  close(): void {
    this.watch(undefined);
  }

  /** Undefined if the directory cannot be read. */
  private follow(table: Table, partition: Partition | undefined, writeIds: ValidWriteIds): DeltaFollower | undefined {
    try {
      if (this.follower?.follow(writeIds, this.changed)) return this.follower;
      const { inspector: hdfs, capabilities } = this.cluster;
      return new DeltaFollower({ hdfs, capabilities }, table, partition, this.name, writeIds);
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
      else if (this.follower && this.changed.at(-1) !== child) this.changed.push(child);
      this.observer.stale();
    };
    this.unwatch = location ? this.locations.watch(location, listener) : undefined;
  }
}
