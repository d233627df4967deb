// A table in a dump: `_metadata`, and a `_files` list for the table or for each partition.
// A dump holds no data. A load fetches the listed files from the source.
import * as z from "zod";
import type { Hdfs } from "../../emulator/api/hdfs.js";
import {
  type ColumnStatistics,
  decodeFileEntry,
  type FileEntry,
  type Partition,
  partitionName,
  qualifiedName,
  type Table,
} from "../../emulator/api/metastore.js";
import { ValidWriteIds } from "../../emulator/api/txn.js";
import { damaged, reading, readLines, writeLines } from "./dump-files.js";
import { METADATA, readMetadataFile, writeMetadataFile } from "./metadata-file.js";
import { COLUMN_STATISTICS, ID, PARTITION, TABLE } from "./schemas.js";

const FILES = "_files";

export interface TableExport {
  readonly table: Table;
  readonly partitions: readonly Partition[];
  /** The id of the event, or in a bootstrap the `repl.last.id` that the table gets. */
  readonly lastReplId: number;
  /** The export has no file lists. */
  readonly metadataOnly: boolean;
  /** The listed files replace those on the target. */
  readonly replace: boolean;
  /** The snapshot under which a transactional table was bootstrapped. */
  readonly writeIds?: ValidWriteIds;
  /** Comes with `writeIds`. Every transaction that the snapshot sees as ended had ended by this event. */
  readonly snapshotEventId?: number;
  /** A bootstrapped table's column statistics: by partition name, or under "" if the table has no partitions. */
  readonly colStats?: ReadonlyMap<string, readonly ColumnStatistics[]>;
}

const TABLE_METADATA = z.object({
  "repl.scope": z.enum(["all", "metadata"]),
  "repl.last.id": z.string().regex(/^\d{1,15}$/),
  "repl.is.replace": z.enum(["true", "false"]),
  "repl.valid.writeid.list": z.string().optional(),
  "hivesim.snapshot.event.id": ID.optional(),
  table: TABLE,
  partitions: z.array(PARTITION),
  colStats: z.array(z.tuple([z.string(), COLUMN_STATISTICS])).optional(),
});

/** `bootstrap` is given for a bootstrapped table, with the dump's snapshot if it has one. */
export function writeTableExport(
  hdfs: Hdfs,
  directory: string,
  exported: TableExport,
  bootstrap?: { txnIds?: ValidWriteIds },
): void {
  const { table, partitions, lastReplId, writeIds } = exported;
  const metadata = {
    "repl.scope": exported.metadataOnly ? "metadata" : "all",
    "repl.event.id": bootstrap ? "replv2" : String(lastReplId),
    "repl.last.id": String(lastReplId),
    "repl.noop": "false",
    "repl.lazy": "true",
    "repl.is.replace": String(exported.replace),
    "repl.valid.writeid.list": writeIds && `${qualifiedName(table)}:${writeIds}`,
    "repl.valid.txnid.list": writeIds && bootstrap?.txnIds?.toString(),
    "hivesim.snapshot.event.id": exported.snapshotEventId,
    table,
    partitions,
    colStats: exported.colStats && [...exported.colStats],
  };
  writeMetadataFile(hdfs, `${directory}/${METADATA}`, metadata);
}

export function checkPartitions(uri: string, table: Table, partitions: readonly Partition[]): void {
  if (partitions.some(({ values }) => values.length === 0 || values.length !== table.partitionKeys.length)) {
    throw damaged(uri, "a partition does not fit its table's keys");
  }
}

export function readTableExport(hdfs: Hdfs, directory: string): TableExport {
  const uri = `${directory}/${METADATA}`;
  const metadata = readMetadataFile(hdfs, uri, TABLE_METADATA);
  const { table, partitions, "repl.valid.writeid.list": writeIds } = metadata;
  checkPartitions(uri, table, partitions);
  return {
    table,
    partitions,
    lastReplId: Number(metadata["repl.last.id"]),
    metadataOnly: metadata["repl.scope"] === "metadata",
    replace: metadata["repl.is.replace"] === "true",
    writeIds: writeIds === undefined ? undefined : reading(uri, () => ValidWriteIds.parse(writeIds)),
    snapshotEventId: metadata["hivesim.snapshot.event.id"],
    colStats: metadata.colStats && new Map(metadata.colStats),
  };
}

/** Where the `_files` of a partition, or of an unpartitioned table, lies. */
export function dataDirectory(directory: string, table: Table, partition: Partition | undefined): string {
  return `${directory}/${partition ? partitionName(table, partition.values) : "data"}`;
}

export function writeFileList(hdfs: Hdfs, directory: string, files: readonly string[]): void {
  writeLines(hdfs, `${directory}/${FILES}`, files);
}

/** As in Hive, a missing list means no files: a partition that was dropped during the dump has none. */
export function readFileList(hdfs: Hdfs, directory: string): FileEntry[] {
  const uri = `${directory}/${FILES}`;
  const lines = readLines(hdfs, uri);
  const entries = reading(uri, () => lines.map(decodeFileEntry));
  if (entries.some(({ subdirectory }) => subdirectory.split("/").includes(".."))) {
    throw damaged(uri, "a file would land outside its table");
  }
  return entries;
}
