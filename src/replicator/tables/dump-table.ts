// Exports one whole table, for a bootstrap or for an incremental dump's `_bootstrap`.

import type { FoundFile } from "../../emulator/api/hdfs.js";
import {
  accurateColumns,
  asEmpty,
  encodeFileEntry,
  isNonNative,
  isPartitioned,
  isTransactional,
  type Partition,
  partitionName,
  qualifiedName,
  type Table,
  withParameters,
} from "../../emulator/api/metastore.js";
import { takeSnapshot, validTxnIds, validWriteIds } from "../../emulator/api/txn.js";
import type { Operation } from "../../sim/operation.js";
import { coversKindOf, type Dump, leavesOutRowsOf } from "../context/dump.js";
import { replError } from "../context/errors.js";
import { type DumpedTable, directoryOf } from "../context/layout.js";
import { point } from "../context/points.js";
import { withoutReplicationState } from "../context/repl-state.js";
import { withFileRetries } from "../copy/retry.js";
import { type TableExport, writeFileList, writeTableExport } from "../format/table-export.js";
import { filesToDump } from "./files-to-dump.js";

const CHECKSUM_ATTEMPTS = 5;

/** A table as it goes into a dump. A version that cannot replicate external tables sends them as managed. */
export function asDumped(dump: Dump, table: Table): Table {
  const isEmptied = leavesOutRowsOf(dump, table) && ("numRows" in table.parameters || "numFiles" in table.parameters);
  // No rows will arrive, so the statistics are those of a new table.
  const clean = withoutReplicationState(isEmptied ? { ...asEmpty(table, table.sd.cols), writeId: undefined } : table);
  if (table.tableType !== "EXTERNAL_TABLE" || dump.source.capabilities.externalTableReplication) return clean;
  return withParameters({ ...clean, tableType: "MANAGED_TABLE" }, { EXTERNAL: "FALSE" });
}

function* readChecksums({ source }: Dump, table: Table, files: readonly FoundFile[]): Operation<string[]> {
  if (files.length > 0) yield point("dump.checksum", { table: table.tableName });
  return files.map((file) => {
    if (source.hdfs.stat(file.uri) !== file.status) throw replError(source, "FILE_NOT_FOUND", file.uri);
    return encodeFileEntry(source, file);
  });
}

function checksummed(dump: Dump, table: Table, files: readonly FoundFile[]): Operation<string[]> {
  return withFileRetries(dump.source, CHECKSUM_ATTEMPTS, () => readChecksums(dump, table, files));
}

function columnStatisticsOf(
  { source }: Dump,
  table: Table,
  holders: readonly (Partition | undefined)[],
): TableExport["colStats"] {
  return new Map(
    holders.flatMap((partition) => {
      const columns = accurateColumns(source, table, partition ?? table);
      return columns.length > 0 ? [[partitionName(table, partition?.values ?? []), columns] as const] : [];
    }),
  );
}

/**
 * The `repl.last.id` of a table that is dumped under a snapshot. The snapshot lacks what later transactions wrote, so
 * the target must replay every event after the dump's start.
 */
function snapshotReplId({ source, startId }: Dump, table: Table): number {
  const { currentId } = source.events;
  const missed = source.events
    .read(startId, currentId, currentId - startId)
    .find(({ dbName, tableName }) => dbName === table.dbName && tableName === table.tableName);
  if (missed) {
    const effect = `stamped ${qualifiedName(table)} with ${currentId}, though its snapshot lacks event ${missed.id}`;
    source.departs("HIVE-19927", effect);
  }
  return source.has("HIVE-19927") ? currentId : startId;
}

function partitionsToDump({ source, metadataOnly }: Dump, table: Table): readonly Partition[] {
  const partitions = metadataOnly ? [] : source.catalog.partitions.list(table);
  if (table.tableType !== "VIRTUAL_VIEW" || partitions.length === 0) return partitions;
  const effect = `dumped the view ${qualifiedName(table)} without its partitions`;
  return source.departs("view-partitions-not-bootstrapped", effect) ? [] : partitions;
}

/** Gives the table that was dumped, or undefined if it was left out. */
export function* dumpTable(dump: Dump, ref: DumpedTable): Operation<Table | undefined> {
  const { source, layout, metadataOnly } = dump;
  const { catalog, hdfs } = source;
  yield point("dump.table", { table: ref.tableName });
  const table = catalog.tables.get(ref);
  const tableId = catalog.tables.idOf(ref);
  if (!table || !coversKindOf(dump, table)) return undefined;

  const underSnapshot = isTransactional(table) && dump.takesSnapshot;
  // The table was dropped and created again during the dump. The new table is left to arrive with its own events, so
  // that the old table's remaining events are not replayed on it.
  const getsOldEvents = isTransactional(table) || !source.capabilities.stampsTables;
  if (getsOldEvents && (dump.tableIds.get(qualifiedName(ref)) ?? tableId) !== tableId) {
    const effect = `dumped the new ${qualifiedName(ref)} as of an event at which the old table had that name`;
    if (!source.departs("replaced-table-gets-old-events", effect)) return undefined;
  }
  const snapshot = underSnapshot ? (dump.txn?.snapshot ?? takeSnapshot(source)) : undefined;
  const writeIds = snapshot && validWriteIds(source, table, snapshot);
  const lastReplId = underSnapshot ? snapshotReplId(dump, table) : source.events.currentId;
  const partitions = partitionsToDump(dump, table);
  const hasFiles = !metadataOnly && table.tableType !== "VIRTUAL_VIEW" && !isNonNative(table);

  const holders: readonly (Partition | undefined)[] = isPartitioned(table) ? partitions : [undefined];
  // Column statistics are read at the same moment as the definitions, whose COLUMN_STATS_ACCURATE says which of them
  // are valid.
  const colStats =
    hasFiles && source.capabilities.fullStatistics && !leavesOutRowsOf(dump, table)
      ? columnStatisticsOf(dump, table, holders)
      : undefined;
  const listsFiles = hasFiles && (layout.listsExternalFiles || table.tableType !== "EXTERNAL_TABLE");
  for (const partition of listsFiles ? holders : []) {
    const { location } = (partition ?? table).sd;
    yield point("dump.files", { table: table.tableName, detail: location });
    // Once the dump's transaction has been aborted, the cleaner may delete the files of its snapshot.
    dump.txn?.assertOpen();
    const isDropped = catalog.tables.idOf(ref) !== tableId;
    if (partition && (isDropped || !catalog.partitions.get(table, partition.values))) continue;
    if (isDropped) throw replError(source, "FILE_NOT_FOUND", location);
    const files = yield* checksummed(dump, table, filesToDump(dump, location, writeIds));
    writeFileList(hdfs, layout.tableListDirectory(ref, table, partition), files);
  }
  writeTableExport(
    hdfs,
    directoryOf(layout, ref),
    {
      table: asDumped(dump, table),
      partitions: partitions.map(withoutReplicationState),
      lastReplId,
      metadataOnly: !hasFiles,
      replace: true,
      writeIds,
      colStats,
      snapshotEventId: writeIds && !source.has("pending-flag-cleared-early") ? source.events.currentId : undefined,
    },
    { txnIds: snapshot && validTxnIds(snapshot) },
  );
  return table;
}
