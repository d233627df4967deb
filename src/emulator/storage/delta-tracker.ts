// Splits a transactional directory in two, so that it need not be listed after every write. Up to the `floor` lie the
// bases, the original files and the deltas that overlap, among which `acidState` has to choose. Above it no two
// deltas compete, so a reader takes each one that has a valid write id.

import { IdSet } from "../../collections/id-set.js";
import type { Hdfs } from "../hdfs/hdfs.js";
import type { FileStatus, TakeChanges } from "../hdfs/namespace.js";
import { changedIds, type ValidWriteIds } from "../metastore/objects/valid-write-ids.js";
import { type AcidState, acidState, inOrderOfUse, isCompanion } from "./acid-state.js";
import { type AcidDirectory, acidDirectoryOf, parseAcidDirectory } from "./layout.js";

function isPlainDelta({ kind, minWriteId, maxWriteId, visibilityTxnId }: AcidDirectory): boolean {
  return kind !== "base" && visibilityTxnId === undefined && minWriteId <= maxWriteId;
}

function floorOf(directories: readonly AcidDirectory[]): number {
  let [floor, reach] = [0, 0];
  let previous: AcidDirectory | undefined;
  for (const directory of directories.toSorted(inOrderOfUse)) {
    const { minWriteId, maxWriteId } = directory;
    const overlaps = minWriteId <= reach && !(previous && isCompanion(previous, directory));
    reach = Math.max(reach, minWriteId, maxWriteId);
    if (overlaps || !isPlainDelta(directory)) floor = reach;
    previous = directory;
  }
  return floor;
}

export class DeltaTracker {
  /** The children up to the floor, and what a reader takes of them. Neither changes while the tracking lasts. */
  readonly below: readonly FileStatus[];
  readonly stateBelow: AcidState;
  readonly floor: number;
  private readonly directory: FileStatus | undefined;
  private readonly takeChanges: TakeChanges | undefined;
  /** The transactions of the compactions whose output lies here. */
  private readonly compactions: readonly number[];
  /** The deltas above the floor, by their first write id. Those that share one are companions. */
  private readonly byFirstId = new Map<number, readonly AcidDirectory[]>();
  private firstIds = IdSet.EMPTY;

  /** Like a reader, it throws if the write ids are too old for the directory. */
  constructor(
    private readonly hdfs: Hdfs,
    private readonly location: string,
    private writeIds: ValidWriteIds,
  ) {
    this.directory = hdfs.stat(location);
    this.takeChanges = this.directory?.isDirectory ? this.directory.watchChildren() : undefined;
    const children = hdfs.listIfExists(location);
    const parsed = children.map(acidDirectoryOf);
    const directories = parsed.filter((directory) => directory !== undefined);
    const floor = floorOf(directories);
    this.floor = floor;
    this.below = children.filter((_, index) => (parsed[index]?.maxWriteId ?? 0) <= floor);
    this.stateBelow = acidState(hdfs, location, writeIds, this.below);
    this.compactions = directories.flatMap(({ visibilityTxnId }) => visibilityTxnId ?? []);
    for (const directory of directories) if (directory.maxWriteId > floor) this.put(directory, true);
  }

  /** All the deltas above the floor, by write id. */
  deltas(): AcidDirectory[] {
    return [...this.firstIds].flatMap((id) => this.byFirstId.get(id) ?? []);
  }

  /** The delta of this name above the floor, unless it is gone. */
  status({ name }: AcidDirectory): FileStatus | undefined {
    return this.directory?.child(name);
  }

  /**
   * Takes in new write ids and the changes to the files. Gives the deltas above the floor that have come, gone or
   * changed, or that have a write id in a new state. After any other change it gives undefined, and is of no more use.
   */
  follow(writeIds: ValidWriteIds): AcidDirectory[] | undefined {
    const before = this.writeIds;
    this.writeIds = writeIds;
    if (!this.takeChanges || this.hdfs.stat(this.location) !== this.directory) return undefined;
    if (writeIds.acidFormat !== before.acidFormat || !writeIds.agreesWith(before, this.floor)) return undefined;
    if (this.compactions.some((id) => writeIds.stateOfCompaction(id) !== before.stateOfCompaction(id)))
      return undefined;
    const changed = new Map(this.affectedBy(before, writeIds).map((delta) => [delta.name, delta]));
    for (const name of this.takeChanges().keys()) {
      const delta = parseAcidDirectory(name);
      const status = delta && this.status(delta);
      if (!delta || status?.isDirectory === false || !this.admits(delta)) return undefined;
      this.put(delta, status !== undefined);
      changed.set(name, delta);
    }
    return [...changed.values()];
  }

  /** The deltas that begin last at or below this write id. */
  private startingBy(writeId: number): readonly AcidDirectory[] {
    return this.byFirstId.get(this.firstIds.upTo(writeId).highest ?? 0) ?? [];
  }

  private admits(delta: AcidDirectory): boolean {
    const [other] = this.startingBy(delta.maxWriteId);
    const isApart = !other || other.maxWriteId < delta.minWriteId || isCompanion(other, delta);
    return isApart && isPlainDelta(delta) && delta.minWriteId > this.floor;
  }

  private put(delta: AcidDirectory, exists: boolean): void {
    const id = delta.minWriteId;
    const others = (this.byFirstId.get(id) ?? []).filter(({ name }) => name !== delta.name);
    const companions = exists ? [...others, delta] : others;
    if (companions.length > 0) this.byFirstId.set(id, companions);
    else this.byFirstId.delete(id);
    this.firstIds = companions.length > 0 ? this.firstIds.with(id) : this.firstIds.without(id);
  }

  private affectedBy(before: ValidWriteIds, now: ValidWriteIds): AcidDirectory[] {
    const [last] = this.startingBy(Number.POSITIVE_INFINITY);
    if (!last || before === now) return [];
    const ids = changedIds(before, now, this.firstIds.lowest ?? 0, last.maxWriteId);
    const [low, high] = [
      Math.min(before.highWatermark, now.highWatermark),
      Math.max(before.highWatermark, now.highWatermark),
    ];
    const crossed = low < high ? [low + 1, ...this.firstIds.between(low + 1, high)] : [];
    return [...ids, ...crossed].flatMap((id) => this.startingBy(id).filter(({ maxWriteId }) => maxWriteId >= id));
  }
}
