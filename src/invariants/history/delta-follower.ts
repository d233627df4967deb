// Reads a transactional directory once, and from then on only the deltas that commit, so that a commit
// costs what it wrote. It follows the deltas of a single write id above the `floor`, which is the highest
// id of any base or wider delta: whether a reader takes one of those depends on nothing but its id.
// Any other change ends the following, and the directory is read from the start.

import type { FileStatus } from "../../emulator/hdfs/namespace.js";
import type { Partition, Table } from "../../emulator/metastore/objects/objects.js";
import type { ValidWriteIds } from "../../emulator/metastore/objects/valid-write-ids.js";
import type { AcidFormat } from "../../emulator/storage/acid/acid-format.js";
import { acidFormatOf } from "../../emulator/storage/acid/acid-formats.js";
import { acidState, inOrderOfUse } from "../../emulator/storage/acid-state.js";
import { DELETE, type RowId } from "../../emulator/storage/codec.js";
import { deletesIn, type FileRecords, withoutDeleted } from "../../emulator/storage/file-records.js";
import { type AcidDirectory, parseAcidDirectory } from "../../emulator/storage/layout.js";
import { type ReadSite, readEvents } from "../../emulator/storage/reader.js";
import { RowIdMap } from "../../emulator/storage/row-id-map.js";
import { fingerprintOf, fingerprintOfRows, minus, plus } from "../snapshot/fingerprint.js";
import { fingerprintOfPartition, type PartitionSnapshot } from "../snapshot/snapshot.js";
import { agreeUpTo, hidesFiles, hidesMore } from "./visibility.js";

/** The inserts and deletes in one followed delta, or without `delta` in all that lies up to the floor. */
interface Layer {
  readonly delta?: AcidDirectory;
  readonly events: readonly FileRecords[];
}

/** The files in which to look for a row, by the write id that inserted it. Two copies of a file share `records`. */
type FilesByWriteId = Map<number, FileRecords[]>;

function inOrderOfReading({ delta: a }: Layer, { delta: b }: Layer): number {
  if (!a || !b) return a ? 1 : -1;
  return inOrderOfUse(a, b) || (a.name < b.name ? -1 : 1);
}

/** What the first `depth` layers show. Its files are worked out only on request, which is rare. */
class LayeredSnapshot implements PartitionSnapshot {
  readonly fingerprint: number;
  private readonly depth: number;

  constructor(
    readonly name: string,
    readonly partition: Partition | undefined,
    readonly rowSum: number,
    readonly earlier: PartitionSnapshot | undefined,
    readonly gained: readonly FileRecords[],
    private readonly layers: readonly Layer[],
    private readonly format: AcidFormat,
  ) {
    this.fingerprint = fingerprintOfPartition(name, rowSum);
    this.depth = layers.length;
  }

  get files(): readonly FileRecords[] {
    const layers = this.layers.slice(0, this.depth).sort(inOrderOfReading);
    return this.format.liveRows(layers.flatMap(({ events }) => events));
  }
}

function acidDirectoryOf({ name, isDirectory }: FileStatus): AcidDirectory | undefined {
  return isDirectory ? parseAcidDirectory(name) : undefined;
}

function index(filesByWriteId: FilesByWriteId, layers: readonly Layer[]): FilesByWriteId {
  for (const file of layers.flatMap(({ events }) => events)) {
    for (const { acid } of file.records) {
      if (!acid || acid.operation === DELETE) continue;
      const files = filesByWriteId.get(acid.originalTransaction);
      if (!files) filesByWriteId.set(acid.originalTransaction, [file]);
      else if (files.at(-1) !== file) files.push(file);
    }
  }
  return filesByWriteId;
}

/** For a format that splits updates. Like a reader, it throws if it meets a file that cannot be read. */
export class DeltaFollower {
  part!: PartitionSnapshot;
  private readonly location: string;
  private floor = 0;
  private readonly hidesBelowFloor: boolean;
  /** The transactions of the compactions whose output no reader sees. */
  private readonly unseenCompactions: readonly (number | undefined)[];
  /** By write id, whether its deltas have statement ids. A reader prefers a compacted delta, which has none. */
  private readonly hasStatements = new Map<number, boolean>();
  /** The deltas above the floor, by name: those that were read, and those that no reader sees yet. */
  private readonly taken = new Set<string>();
  private readonly waiting = new Map<string, AcidDirectory>();
  private readonly layers: Layer[] = [];
  private readonly deleted = new RowIdMap<true>();
  /** This index is built at the first delete, since a table that only gets inserts never needs it. */
  private filesByWriteId: FilesByWriteId | undefined;
  private sum = 0;

  constructor(
    private readonly site: ReadSite,
    private readonly table: Table,
    private readonly partition: Partition | undefined,
    private readonly name: string,
    private writeIds: ValidWriteIds,
  ) {
    this.location = (partition ?? table).sd.location;
    const children = site.hdfs.listIfExists(this.location);
    for (const child of children) {
      const directory = acidDirectoryOf(child);
      if (directory && !this.admit(directory)) this.floor = Math.max(this.floor, directory.maxWriteId);
    }
    const below: FileStatus[] = [];
    for (const child of children) {
      const directory = acidDirectoryOf(child);
      if (directory && directory.maxWriteId > this.floor) this.waiting.set(child.name, directory);
      else below.push(child);
    }
    this.hidesBelowFloor = hidesFiles(below, writeIds);
    this.unseenCompactions = below
      .map((child) => acidDirectoryOf(child)?.visibilityTxnId)
      .filter((txnId) => writeIds.stateOfCompaction(txnId) !== "committed");
    const state = acidState(site.hdfs, this.location, writeIds, below);
    this.add([{ events: readEvents(site, table, partition, state, writeIds) }, ...this.takeValid()]);
  }

  /** Whether it has files of write ids that a reader does not see, or not yet. */
  get hidesFiles(): boolean {
    return this.hidesBelowFloor || this.waiting.size > 0;
  }

  /**
   * Takes in new write ids, and the names of the children that changed. If it cannot, it gives false, and the caller
   * needs a new follower.
   */
  follow(writeIds: ValidWriteIds, changed: Iterable<string>): boolean {
    const before = this.writeIds;
    if (writeIds !== before && (hidesMore(writeIds, before) || !agreeUpTo(this.floor, writeIds, before))) return false;
    if (this.unseenCompactions.some((txnId) => writeIds.stateOfCompaction(txnId) === "committed")) return false;
    this.writeIds = writeIds;
    for (const name of changed) {
      const delta = parseAcidDirectory(name);
      if (!delta || delta.maxWriteId <= this.floor || this.taken.has(name) || !this.admit(delta)) return false;
      const status = this.site.hdfs.stat(`${this.location}/${name}`);
      if (!status) this.waiting.delete(name);
      else if (status.isDirectory) this.waiting.set(name, delta);
      else return false;
    }
    const layers = this.takeValid();
    if (layers.length > 0) this.add(layers);
    return true;
  }

  /** Whether the directory can be followed, if it is above the floor. */
  private admit({ kind, minWriteId, maxWriteId, statementId, visibilityTxnId }: AcidDirectory): boolean {
    if (kind === "base" || minWriteId !== maxWriteId || visibilityTxnId !== undefined) return false;
    const hasStatement = statementId !== undefined;
    if (this.hasStatements.get(maxWriteId) === !hasStatement) return false;
    this.hasStatements.set(maxWriteId, hasStatement);
    return true;
  }

  private takeValid(): Layer[] {
    const { site, table, partition, writeIds } = this;
    const layers: Layer[] = [];
    for (const delta of this.waiting.values()) {
      if (!writeIds.isValid(delta.maxWriteId)) continue;
      this.waiting.delete(delta.name);
      this.taken.add(delta.name);
      layers.push({ delta, events: readEvents(site, table, partition, { deltas: [delta], originals: [] }, writeIds) });
    }
    return layers;
  }

  private add(layers: readonly Layer[]): void {
    const events = layers.flatMap((layer) => layer.events);
    const deletes = deletesIn(events).filter((id) => !this.deleted.get(id));
    if (deletes.length > 0 && this.layers.length > 0) this.subtract(deletes);
    for (const id of deletes) this.deleted.set(id, true);
    const gained = withoutDeleted(events, this.deleted);
    for (const { records } of gained) this.sum = plus(this.sum, fingerprintOfRows(records));
    for (const layer of layers) this.layers.push(layer);
    if (this.filesByWriteId) index(this.filesByWriteId, layers);
    const { name, partition, sum, part } = this;
    this.part = new LayeredSnapshot(name, partition, sum, part, gained, this.layers, acidFormatOf(this.writeIds));
  }

  /** Subtracts the newly deleted rows from the sum of fingerprints. */
  private subtract(deletes: readonly RowId[]): void {
    this.filesByWriteId ??= index(new Map(), this.layers);
    const isDying = new RowIdMap<true>();
    const writeIds = new Set<number>();
    for (const id of deletes) {
      isDying.set(id, true);
      writeIds.add(id.originalTransaction);
    }
    for (const { records } of new Set([...writeIds].flatMap((writeId) => this.filesByWriteId?.get(writeId) ?? []))) {
      for (const { row, acid } of records)
        if (acid && isDying.get(acid)) this.sum = minus(this.sum, fingerprintOf(row));
    }
  }
}
