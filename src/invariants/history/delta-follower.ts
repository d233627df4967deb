// Reads a transactional directory once, and from then on only the deltas that commit, so that a commit costs what it
// wrote. It follows the deltas above the tracker's floor, and a stream's delta as it grows. Any other change ends the
// following, and the directory is read from the start.

import { groupBy } from "../../collections/group-by.js";
import type { Partition, Table } from "../../emulator/metastore/objects/objects.js";
import type { ValidWriteIds } from "../../emulator/metastore/objects/valid-write-ids.js";
import type { AcidFormat } from "../../emulator/storage/acid/acid-format.js";
import { acidFormatOf } from "../../emulator/storage/acid/acid-formats.js";
import { inOrderOfUse } from "../../emulator/storage/acid-state.js";
import { DELETE, INSERT, type RowId, type StoredRecord } from "../../emulator/storage/codec.js";
import { DeltaTracker } from "../../emulator/storage/delta-tracker.js";
import { type FileRecords, withoutDeleted } from "../../emulator/storage/file-records.js";
import type { AcidDirectory } from "../../emulator/storage/layout.js";
import { type ReadSite, readEvents } from "../../emulator/storage/reader.js";
import { RowIdMap } from "../../emulator/storage/row-id-map.js";
import { fingerprintOf, fingerprintOfFiles, minus, plus } from "../snapshot/fingerprint.js";
import type { PartitionSnapshot } from "../snapshot/snapshot.js";
import { LayeredSnapshot } from "./layered-snapshot.js";
import { hidesFiles } from "./visibility.js";

/** The events that one followed delta has added, or without `delta` all that lies up to the floor. */
interface Layer {
  readonly delta?: AcidDirectory;
  readonly events: readonly FileRecords[];
}

/** The files in which to look for a row, by the write id that inserted it. Two copies of a file share `records`. */
type FilesByWriteId = Map<number, FileRecords[]>;

/** The write ids whose end can change a directory's rows. */
export interface AwaitedIds {
  /** Those that no earlier read has named. */
  readonly writeIds: readonly number[];
  /** False if the end of some other transaction can change the rows too. */
  readonly isAll: boolean;
}

/** The layers of a stream's delta each hold a part of its files. */
function eventsOf(layers: Layer[]): FileRecords[] {
  const byDelta = [...groupBy(layers, ({ delta }) => delta?.name).values()] as [Layer, ...Layer[]][];
  return byDelta
    .sort(([{ delta: a }], [{ delta: b }]) =>
      !a || !b ? (a ? 1 : -1) : inOrderOfUse(a, b) || (a.name < b.name ? -1 : 1),
    )
    .flatMap((ofDelta) => {
      if (ofDelta.length === 1) return ofDelta[0].events;
      const byUri = groupBy(
        ofDelta.flatMap(({ events }) => events),
        ({ uri }) => uri,
      );
      // The last layer has every file.
      const { events } = ofDelta.at(-1) as Layer;
      return events.map(({ uri }) => ({ uri, records: byUri.get(uri)?.flatMap(({ records }) => records) ?? [] }));
    });
}

/** It stands apart from the follower, so that a snapshot does not keep the follower in memory. */
function filesUnder(format: AcidFormat): (layers: Layer[]) => readonly FileRecords[] {
  return (layers) => format.liveRows(eventsOf(layers));
}

const ACID_COLUMNS = ["operation", "originalTransaction", "bucket", "rowId", "currentTransaction"] as const;

function isSameEvent(a: StoredRecord, b: StoredRecord | undefined): boolean {
  if (a === b || !b) return a === b;
  return ACID_COLUMNS.every((key) => a.acid?.[key] === b.acid?.[key]) && fingerprintOf(a.row) === fingerprintOf(b.row);
}

/** What has been appended to each file. Undefined if any other change was made. */
function appended(before: readonly FileRecords[], now: readonly FileRecords[]): FileRecords[] | undefined {
  const known = new Map(before.map(({ uri, records }) => [uri, records]));
  const added: FileRecords[] = [];
  for (const { uri, records } of now) {
    const old = known.get(uri) ?? [];
    if (!old.every((record, index) => isSameEvent(record, records[index]))) return undefined;
    known.delete(uri);
    added.push({ uri, records: records.slice(old.length) });
  }
  return known.size === 0 ? added : undefined;
}

function indexByWriteId(filesByWriteId: FilesByWriteId, layers: readonly Layer[]): FilesByWriteId {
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

/** Like a reader, it throws if it meets a file that cannot be read. */
export class DeltaFollower {
  part!: PartitionSnapshot;
  private readonly tracker: DeltaTracker;
  private readonly format: AcidFormat;
  private readonly filesOf: (layers: Layer[]) => readonly FileRecords[];
  private readonly hidesBelowFloor: boolean;
  /** What has been read of each delta above the floor, by its name. */
  private readonly taken = new Map<string, readonly FileRecords[]>();
  /** The names of the deltas above the floor with a write id that no reader sees: of a single id, and of several. */
  private readonly hidden = { narrow: new Set<string>(), wide: new Set<string>() };
  private readonly newlyAwaited: number[] = [];
  private readonly layers: Layer[] = [];
  /** The rows that an event has deleted or, under ACID version 1, updated. */
  private readonly deleted = new RowIdMap<true>();
  /** This index is built at the first delete, since a table that only gets inserts never needs it. */
  private filesByWriteId: FilesByWriteId | undefined;
  private rowSum = 0;

  constructor(
    private readonly site: ReadSite,
    private readonly table: Table,
    private readonly partition: Partition | undefined,
    private readonly name: string,
    writeIds: ValidWriteIds,
  ) {
    this.format = acidFormatOf(writeIds);
    this.filesOf = filesUnder(this.format);
    this.tracker = new DeltaTracker(site.hdfs, (partition ?? table).sd.location, writeIds);
    this.hidesBelowFloor = hidesFiles(this.tracker.below, writeIds);
    const events = readEvents(site, table, partition, this.tracker.stateBelow, writeIds);
    this.add([{ events }, ...(this.read(this.tracker.deltas(), writeIds) ?? [])]);
  }

  /** Whether it has files of write ids that a reader does not see, or not yet. */
  get hidesFiles(): boolean {
    return this.hidesBelowFloor || this.hidden.narrow.size + this.hidden.wide.size > 0;
  }

  get floor(): number {
    return this.tracker.floor;
  }

  takeAwaited(): AwaitedIds {
    return { writeIds: this.newlyAwaited.splice(0), isAll: !this.hidesBelowFloor && this.hidden.wide.size === 0 };
  }

  /** Takes in new write ids and files. If it cannot, it gives false, and the caller needs a new follower. */
  follow(writeIds: ValidWriteIds): boolean {
    const deltas = this.tracker.follow(writeIds);
    const layers = deltas && this.read(deltas, writeIds);
    if (!layers) return false;
    // Which of a row's updates counts depends on all of them. An UPDATE has read the whole directory anyway.
    if (!this.format.splitsUpdates && this.removalsIn(layers).length > 0) return false;
    if (layers.length > 0) this.add(layers);
    return true;
  }

  /** Gives what the deltas add. Undefined if one of them has lost anything. */
  private read(deltas: readonly AcidDirectory[], writeIds: ValidWriteIds): Layer[] | undefined {
    const { site, table, partition } = this;
    const layers: Layer[] = [];
    for (const delta of deltas) {
      const { name, minWriteId, maxWriteId } = delta;
      const exists = this.tracker.status(delta) !== undefined;
      const hidden = minWriteId < maxWriteId ? this.hidden.wide : this.hidden.narrow;
      if (exists && writeIds.anyInvalid(minWriteId, maxWriteId)) {
        hidden.add(name);
        if (hidden === this.hidden.narrow) this.newlyAwaited.push(maxWriteId);
      } else hidden.delete(name);
      const before = this.taken.get(name);
      if (!exists || !writeIds.anyValid(minWriteId, maxWriteId)) {
        if (before) return undefined;
        continue;
      }
      const all = readEvents(site, table, partition, { deltas: [delta], originals: [] }, writeIds);
      const events = before ? appended(before, all) : all;
      if (!events) return undefined;
      this.taken.set(name, all);
      layers.push({ delta, events });
    }
    return layers;
  }

  /** The rows whose inserts the layers' events hide. */
  private removalsIn(layers: readonly Layer[]): RowId[] {
    const { splitsUpdates } = this.format;
    const ids: RowId[] = [];
    for (const { records } of layers.flatMap(({ events }) => events)) {
      for (const { acid } of records)
        if (acid && (splitsUpdates ? acid.operation === DELETE : acid.operation !== INSERT)) ids.push(acid);
    }
    return ids;
  }

  private add(layers: readonly Layer[]): void {
    const isFirst = this.layers.length === 0;
    const deletes = this.removalsIn(layers).filter((id) => !this.deleted.get(id));
    if (deletes.length > 0 && !isFirst) this.subtract(deletes);
    for (const id of deletes) this.deleted.set(id, true);
    const gained =
      isFirst && !this.format.splitsUpdates
        ? this.filesOf([...layers])
        : withoutDeleted(
            layers.flatMap(({ events }) => events),
            this.deleted,
          );
    this.rowSum = plus(this.rowSum, fingerprintOfFiles(gained));
    for (const layer of layers) this.layers.push(layer);
    if (this.filesByWriteId) indexByWriteId(this.filesByWriteId, layers);
    const { name, partition, rowSum, part } = this;
    this.part = new LayeredSnapshot(name, partition, rowSum, part, gained, this.layers, this.filesOf);
  }

  /** Subtracts the newly deleted rows from the sum of fingerprints. */
  private subtract(deletes: readonly RowId[]): void {
    this.filesByWriteId ??= indexByWriteId(new Map(), this.layers);
    const newlyDeleted = new RowIdMap<true>();
    const writeIds = new Set<number>();
    for (const id of deletes) {
      newlyDeleted.set(id, true);
      writeIds.add(id.originalTransaction);
    }
    for (const { records } of new Set([...writeIds].flatMap((writeId) => this.filesByWriteId?.get(writeId) ?? []))) {
      for (const { row, acid } of records)
        if (acid && newlyDeleted.get(acid)) this.rowSum = minus(this.rowSum, fingerprintOf(row));
    }
  }
}
