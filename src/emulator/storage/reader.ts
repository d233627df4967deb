// A table's rows exist only in its files. This reads one directory: an unpartitioned table's, or a partition's.

import { FileNotFoundException } from "../hdfs/errors.js";
import type { Hdfs } from "../hdfs/hdfs.js";
import type { FileStatus } from "../hdfs/namespace.js";
import { baseName, isHidden } from "../hdfs/paths.js";
import { kindOf } from "../metastore/objects/kinds.js";
import type { Partition, Table } from "../metastore/objects/objects.js";
import type { ValidWriteIds } from "../metastore/objects/valid-write-ids.js";
import type { Capabilities } from "../versions/capabilities.js";
import type { AcidFormat } from "./acid/acid-format.js";
import { acidFormatOf } from "./acid/acid-formats.js";
import { type AcidState, acidState } from "./acid-state.js";
import { type Codec, codecOf, DELETE, INSERT } from "./codec.js";
import { type FileRecords, filterEvents } from "./file-records.js";
import { type AcidDirectory, bucketOfFile, FLUSH_LENGTH_SUFFIX, NO_BUCKET, namesBucket } from "./layout.js";

/** A cluster as a reader needs it: its files, and how its version reads them. */
export interface ReadSite {
  readonly hdfs: Hdfs;
  readonly capabilities: Capabilities;
}

/** Adds a file, or the visible files below a directory, to `files`. */
function collect(files: FileRecords[], codec: Codec, status: FileStatus, uri: string): void {
  if (!status.isDirectory) files.push({ uri, records: status.decode(codec, uri) });
  else for (const child of status.children) collectChild(files, codec, status, child, `${uri}/${child.name}`);
}

function collectChild(files: FileRecords[], codec: Codec, parent: FileStatus, child: FileStatus, uri: string): void {
  const { name } = child;
  if (isHidden(name) || name.endsWith(FLUSH_LENGTH_SUFFIX)) return;
  const lengths = child.isDirectory ? undefined : parent.child(name + FLUSH_LENGTH_SUFFIX);
  if (!lengths || lengths.isDirectory) collect(files, codec, child, uri);
  else {
    // While a stream writes the file, a reader stops at the last length that it flushed.
    const length = Number(lengths.read().trimEnd().split("\n").at(-1));
    files.push({ uri, records: codec.decode(child.read().slice(0, length), uri) });
  }
}

/** What one child of a directory adds to the rows of a table that is not transactional. */
export function readChild(codec: Codec, directory: FileStatus, location: string, child: FileStatus): FileRecords[] {
  const files: FileRecords[] = [];
  collectChild(files, codec, directory, child, `${location}/${child.name}`);
  return files;
}

/** Files from before a conversion, or from LOAD DATA, have no ACID columns. Their rows are numbered across each bucket. */
function withRowIds(files: FileRecords[], directory: AcidDirectory | undefined, format: AcidFormat): FileRecords[] {
  if (files.every(({ records }) => records[0] === undefined || records[0].acid)) return files;
  const writeId = directory?.maxWriteId ?? 0;
  const counts = new Map<number, number>();
  return files.map(({ uri, records }) => {
    if (records[0] === undefined || records[0].acid) return { uri, records };
    const name = baseName(uri);
    const bucket = format.bucketProperty(
      directory || namesBucket(name) ? bucketOfFile(name) : NO_BUCKET,
      directory?.statementId ?? 0,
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

/** The files that `state` reads in a transactional table's directory, with every valid insert and delete in them. */
export function readEvents(
  { hdfs, capabilities }: ReadSite,
  table: Table,
  partition: Partition | undefined,
  state: Pick<AcidState, "base" | "deltas" | "originals">,
  writeIds: ValidWriteIds,
): FileRecords[] {
  const { sd } = partition ?? table;
  const codec = codecOf(table, sd, capabilities);
  const isFullAcid = kindOf(table) === "full-acid";
  const format = acidFormatOf(writeIds);
  const parent = hdfs.stat(sd.location);
  const read = (names: readonly string[], directory?: AcidDirectory): FileRecords[] => {
    const files: FileRecords[] = [];
    for (const name of names) {
      const [status, uri] = [parent?.child(name), `${sd.location}/${name}`];
      if (!status) throw new FileNotFoundException(uri);
      collect(files, codec, status, uri);
    }
    if (!isFullAcid) return files;
    const identified = withRowIds(files, directory, format);
    const takesDeletes = format.readsDeletesIn(directory);
    // A base holds only what had committed when it was written.
    return directory?.kind === "base"
      ? identified
      : filterEvents(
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

/** The rows that a reader sees, by file. A transactional table needs the reader's `writeIds`. */
export function readRows(
  site: ReadSite,
  table: Table,
  partition: Partition | undefined,
  writeIds?: ValidWriteIds,
  state = writeIds && acidState(site.hdfs, (partition ?? table).sd.location, writeIds),
): readonly FileRecords[] {
  const { sd } = partition ?? table;
  const { hdfs, capabilities } = site;
  if (writeIds && state) return acidFormatOf(writeIds).liveRows(readEvents(site, table, partition, state, writeIds));
  // An empty table reads as empty whatever its format.
  const isEmpty = hdfs.listIfExists(sd.location).every(({ name }) => isHidden(name));
  if (isEmpty && !table.parameters.storage_handler) return [];
  const [codec, status] = [codecOf(table, sd, capabilities), hdfs.stat(sd.location)];
  if (!status) throw new FileNotFoundException(sd.location);
  const files: FileRecords[] = [];
  collect(files, codec, status, sd.location);
  return files;
}
