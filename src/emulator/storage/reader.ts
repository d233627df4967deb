// A table's rows exist only in its files. This reads one directory: an unpartitioned table's, or a partition's.
import { FileNotFoundException } from "../hdfs/errors.js";
import type { Hdfs } from "../hdfs/hdfs.js";
import type { FileStatus } from "../hdfs/namespace.js";
import { isHidden } from "../hdfs/paths.js";
import { kindOf } from "../metastore/objects/kinds.js";
import type { Partition, Table } from "../metastore/objects/objects.js";
import type { ValidWriteIds } from "../metastore/objects/valid-write-ids.js";
import { type AcidState, acidState } from "./acid-state.js";
import { type AcidColumns, type Codec, codecOf, DELETE, INSERT, type StoredRecord } from "./codec.js";
import { type AcidDirectory, bucketOfFile, bucketProperty, FLUSH_LENGTH_SUFFIX } from "./layout.js";
import { RowIdMap } from "./row-id-map.js";

/** What one file gives a reader. If that is all it holds, `records` is the same array every time, and for every copy. */
export interface FileRecords {
  readonly uri: string;
  readonly records: readonly StoredRecord[];
}

/** Adds a file, or the visible files below a directory, to `files`. */
function collect(files: FileRecords[], codec: Codec, status: FileStatus, uri: string): void {
  if (status.content) files.push({ uri, records: status.content.readBy(codec, uri) });
  else {
    for (const child of status.children) {
      const { name, content } = child;
      if (isHidden(name) || name.endsWith(FLUSH_LENGTH_SUFFIX)) continue;
      const childUri = `${uri}/${name}`;
      const lengths = content && status.child(name + FLUSH_LENGTH_SUFFIX)?.content;
      if (!lengths) collect(files, codec, child, childUri);
      else {
        // While a stream writes the file, a reader stops at the last length that it flushed.
        const length = Number(lengths.text.trimEnd().split("\n").at(-1));
        files.push({ uri: childUri, records: codec.decode(content.text.slice(0, length), childUri) });
      }
    }
  }
}

/** Files from before a conversion, or from LOAD DATA, have no ACID columns. Their rows are numbered across each bucket. */
function withRowIds(files: FileRecords[], directory: AcidDirectory | undefined, acidVersion: 1 | 2): FileRecords[] {
  if (files.every(({ records }) => records[0] === undefined || records[0].acid)) return files;
  const writeId = directory?.maxWriteId ?? 0;
  const counts = new Map<number, number>();
  return files.map(({ uri, records }) => {
    if (records[0] === undefined || records[0].acid) return { uri, records };
    const bucket = bucketProperty(
      bucketOfFile(uri.slice(uri.lastIndexOf("/") + 1)),
      directory?.statementId ?? 0,
      acidVersion,
    );
    const first = counts.get(bucket) ?? 0;
    counts.set(bucket, first + records.length);
    const numbered = records.map(({ row }, index) => ({
      row,
      acid: {
        operation: INSERT,
        originalTransaction: writeId,
        bucket,
        rowId: first + index,
        currentTransaction: writeId,
      },
    }));
    return { uri, records: numbered };
  });
}

function keep(files: readonly FileRecords[], wanted: (acid: AcidColumns) => boolean): FileRecords[] {
  const isWanted = ({ acid }: StoredRecord): boolean => !acid || wanted(acid);
  return files.map((file) =>
    file.records.every(isWanted) ? file : { uri: file.uri, records: file.records.filter(isWanted) },
  );
}

/** The files that `state` reads in a transactional table's directory, with every valid insert and delete in them. */
export function readEvents(
  hdfs: Hdfs,
  table: Table,
  partition: Partition | undefined,
  state: Pick<AcidState, "base" | "deltas" | "originals">,
  writeIds: ValidWriteIds,
): FileRecords[] {
  const { sd } = partition ?? table;
  const codec = codecOf(table, sd);
  const isFullAcid = kindOf(table) === "full-acid";
  const parent = hdfs.stat(sd.location);
  const read = (names: readonly string[], directory?: AcidDirectory): FileRecords[] => {
    const files: FileRecords[] = [];
    for (const name of names) {
      const [status, uri] = [parent?.child(name), `${sd.location}/${name}`];
      if (!status) throw new FileNotFoundException(uri);
      collect(files, codec, status, uri);
    }
    if (!isFullAcid) return files;
    const identified = withRowIds(files, directory, writeIds.acidVersion);
    // Version 2 looks for deletes only in delete deltas, so it misses those that version 1 left in a delta.
    const takesDeletes = writeIds.acidVersion === 1 || directory?.kind === "delete_delta";
    // A base holds only what had committed when it was written.
    return directory?.kind === "base"
      ? identified
      : keep(
          identified,
          (acid) => writeIds.isValid(acid.currentTransaction) && (takesDeletes || acid.operation !== DELETE),
        );
  };
  const events = state.originals.length > 0 ? read(state.originals) : [];
  for (const directory of state.base ? [state.base, ...state.deltas] : state.deltas) {
    for (const file of read([directory.name], directory)) events.push(file);
  }
  return events;
}

/** ACID version 1: of the events with one ROW__ID, the latest transaction's is the row, unless it is a delete. */
function mergeByRowId(events: readonly FileRecords[]): readonly FileRecords[] {
  const latest = new RowIdMap<AcidColumns>();
  for (const { records } of events) {
    for (const { acid } of records) {
      if (!acid || acid.operation === INSERT) continue;
      if (acid.currentTransaction >= (latest.get(acid)?.currentTransaction ?? 0)) latest.set(acid, acid);
    }
  }
  if (latest.isEmpty) return events;
  return keep(events, (acid) => acid.operation !== DELETE && (latest.get(acid) ?? acid) === acid);
}

export function deletesIn(events: readonly FileRecords[]): AcidColumns[] {
  const deletes: AcidColumns[] = [];
  for (const { records } of events) for (const { acid } of records) if (acid?.operation === DELETE) deletes.push(acid);
  return deletes;
}

export function withoutDeleted(events: readonly FileRecords[], deleted: RowIdMap<true>): readonly FileRecords[] {
  return deleted.isEmpty ? events : keep(events, (acid) => !deleted.get(acid));
}

/** The rows that a full ACID table's events leave. Version 2 knows no update event, and takes one for another row. */
export function liveRows(events: readonly FileRecords[], acidVersion: 1 | 2): readonly FileRecords[] {
  if (acidVersion === 1) return mergeByRowId(events);
  const deleted = new RowIdMap<true>();
  for (const id of deletesIn(events)) deleted.set(id, true);
  return withoutDeleted(events, deleted);
}

/** The rows that a reader sees, by file. A transactional table needs the reader's `writeIds`. */
export function readRows(
  hdfs: Hdfs,
  table: Table,
  partition: Partition | undefined,
  writeIds?: ValidWriteIds,
): readonly FileRecords[] {
  const { sd } = partition ?? table;
  if (writeIds)
    return liveRows(
      readEvents(hdfs, table, partition, acidState(hdfs, sd.location, writeIds), writeIds),
      writeIds.acidVersion,
    );
  // An empty table reads as empty whatever its format.
  const isEmpty = hdfs.listIfExists(sd.location).every(({ name }) => isHidden(name));
  if (isEmpty && !table.parameters.storage_handler) return [];
  const [codec, status] = [codecOf(table, sd), hdfs.stat(sd.location)];
  if (!status) throw new FileNotFoundException(sd.location);
  const files: FileRecords[] = [];
  collect(files, codec, status, sd.location);
  return files;
}
