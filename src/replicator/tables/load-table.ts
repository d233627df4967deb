// Loads one whole table, from a bootstrap or from an incremental dump's `_bootstrap`. A checkpoint
// marks each table and partition that is done, so that a retry of the same dump passes over it.

import {
  addPartitions,
  asStale,
  BOOTSTRAP_END_ID,
  CHECKPOINT,
  createTable,
  dropTable,
  type FileEntry,
  type Holder,
  isPartitioned,
  isTransactional,
  type Partition,
  partitionName,
  partitionsOrTable,
  qualifiedName,
  remembersBootstrapEnd,
  requireDatabase,
  setDatabaseParameters,
  setHolderParameters,
  type Table,
  updateColumnStatistics,
} from "../../emulator/api/metastore.js";
import { baseDirectory } from "../../emulator/api/storage.js";
import {
  forgetTxnRecords,
  installWriteIds,
  raiseNextWriteId,
  requestCompaction,
  ValidWriteIds,
} from "../../emulator/api/txn.js";
import type { Operation } from "../../sim/operation.js";
import { otherDumpError } from "../context/errors.js";
import { type DumpedTable, directoryOf } from "../context/layout.js";
import { type Load, targetRefOf } from "../context/load.js";
import { point } from "../context/points.js";
import { lastReplIdOf, NEW_OBJECT_ID } from "../context/repl-state.js";
import { deliver, inSubdirectory } from "../copy/deliver.js";
import { readFileList, readTableExport, type TableExport } from "../format/table-export.js";
import { CONVERTED_WRITE_ID, listedFilesParameter } from "./listed-files.js";
import { isMirrored, targetPartition, targetTable } from "./target-definition.js";

interface TableLoad {
  readonly load: Load;
  readonly place: DumpedTable;
  readonly exported: TableExport;
}

/** Hive 4's compactor ends a directory's name with its transaction's id, which means nothing on the target. */
function withoutCompactionTxn(file: FileEntry): FileEntry {
  return { ...file, subdirectory: file.subdirectory.replace(/^([^/]*)_v\d+/, "$1") };
}

/** Copies the files of a table or partition, and then writes its checkpoint. */
function* loadFiles(
  { load, place, exported }: TableLoad,
  table: Table,
  partitions?: { dumped: Partition; onTarget: Partition },
  prepare?: () => void,
): Operation {
  const { target } = load;
  const dumped = exported.table;
  // A partitioned table has no files of its own.
  const holdsFiles = partitions !== undefined || !(isPartitioned(table) || isPartitioned(dumped));
  const hasFiles = !exported.metadataOnly && !isMirrored(dumped) && holdsFiles;
  const listed = hasFiles
    ? readFileList(target.hdfs, load.layout.tableListDirectory(place, dumped, partitions?.dumped))
    : [];
  const converts = isTransactional(table) && !isTransactional(dumped);
  // An upgrade in mid-bootstrap makes a table insert-only without giving it any write id.
  if (converts) raiseNextWriteId(target, table, CONVERTED_WRITE_ID + 1);
  const files = converts
    ? inSubdirectory(baseDirectory(CONVERTED_WRITE_ID), listed)
    : isTransactional(table)
      ? listed.map(withoutCompactionTxn)
      : listed;
  if (hasFiles)
    yield* deliver(load, {
      table,
      location: (partitions?.onTarget ?? table).sd.location,
      files,
      replace: true,
      prepare,
    });
  else prepare?.();

  const detail = partitions && partitionName(table, partitions.onTarget.values);
  yield point("load.checkpoint", { table: table.tableName, detail });
  setHolderParameters(target, table, partitions?.onTarget, {
    ...(converts && listedFilesParameter(target, listed)),
    [CHECKPOINT]: load.dumpDir,
  });
}

function createAnew({ load, exported }: TableLoad, existing: Table | undefined): Table {
  const { target } = load;
  const definition = targetTable(load, exported.table, undefined, exported.lastReplId);
  // An external table's data has just been copied, so dropping the old definition must not delete it.
  const holdsCopiedData = (table: Table): boolean =>
    isMirrored(exported.table) && (isMirrored(table) || table.sd.location === definition.sd.location);
  if (existing) dropTable(target, existing, { purge: true, keepData: holdsCopiedData(existing) });
  const endId = Number(requireDatabase(target, definition.dbName).parameters[BOOTSTRAP_END_ID] ?? 0);
  if (remembersBootstrapEnd(target) && endId < (exported.snapshotEventId ?? 0)) {
    setDatabaseParameters(target, definition.dbName, { [BOOTSTRAP_END_ID]: String(exported.snapshotEventId) });
  }
  forgetTxnRecords(target, definition);
  const table = createTable(target, definition);
  updateColumnStatistics(target, table, undefined, exported.colStats?.get("") ?? []);
  return table;
}

/** HDP 3.1.5 declines to drop or redefine a table that an earlier dump has stamped, and loads the files into it. */
function keepsDefinition({ load, exported }: TableLoad, existing: Table): boolean {
  const stamp = lastReplIdOf(existing);
  if (stamp === undefined || stamp === NEW_OBJECT_ID || stamp === exported.lastReplId) return false;
  const effect = `kept the old definition of ${qualifiedName(existing)}, in place of the one under _bootstrap`;
  return load.target.departs("bootstrapped-table-keeps-definition", effect);
}

/**
 * In a fail-back Hive keeps the old source's write ids and replays the new allocations over them, so it opens no
 * transaction for an aborted id. The dump lists no delta of such an id.
 */
function writeIdsOf({ load, exported: { writeIds } }: TableLoad): ValidWriteIds {
  if (!writeIds) return new ValidWriteIds(CONVERTED_WRITE_ID);
  return load.turnsRound ? new ValidWriteIds(writeIds.highWatermark, writeIds.open) : writeIds;
}

/** A fail-back forgets the aborted write ids, so the statistics that such a write left would pass for committed. */
function withoutAbortedStatistics(exported: TableExport): TableExport {
  const { table, partitions, writeIds, colStats } = exported;
  const isAborted = ({ writeId = 0 }: Holder): boolean => writeIds?.aborted.has(writeId) === true;
  const checked = <T extends Holder>(holder: T): T => (isAborted(holder) ? asStale(holder) : holder);
  const kept = new Map(colStats);
  if (isAborted(table)) kept.delete("");
  for (const { values } of partitions.filter(isAborted)) kept.delete(partitionName(table, values));
  return { ...exported, table: checked(table), partitions: partitions.map(checked), colStats: kept };
}

/** Defines the table, and gives it its write ids and its own files. */
function* openTable(tableLoad: TableLoad, existing: Table | undefined): Operation<Table> {
  const { load } = tableLoad;
  const { target } = load;
  const table = existing && keepsDefinition(tableLoad, existing) ? existing : createAnew(tableLoad, existing);
  if (isTransactional(table)) {
    yield point("load.write-ids", { table: table.tableName });
    if (table === existing) forgetTxnRecords(target, table);
    installWriteIds(target, table, writeIdsOf(tableLoad));
  }
  yield* loadFiles(tableLoad, table);
  return table;
}

function* loadPartition(tableLoad: TableLoad, table: Table, dumped: Partition): Operation {
  const { load, exported } = tableLoad;
  const { target } = load;
  const find = (): Partition | undefined => target.catalog.partitions.get(table, dumped.values);
  if (find()?.parameters[CHECKPOINT] === load.dumpDir) return;
  const name = partitionName(table, dumped.values);
  yield point("load.partition", { table: table.tableName, detail: name });
  const onTarget = targetPartition(load, { dumped: exported.table, onTarget: table }, dumped, exported.lastReplId);
  yield* loadFiles(tableLoad, table, { dumped, onTarget }, () => {
    if (find()) return;
    addPartitions(target, table, [onTarget]);
    updateColumnStatistics(target, table, onTarget, exported.colStats?.get(name) ?? []);
  });
}

/** HDP 3.1.5 reads the checkpoints of the partitions before it has dropped the table that it replaces. */
function assertNoOtherDump({ load, exported: { table } }: TableLoad, existing: Table): void {
  if (isTransactional(existing) !== isTransactional(table) || isMirrored(existing) !== isMirrored(table)) return;
  for (const { parameters } of load.target.catalog.partitions.list(existing)) {
    const checkpoint = parameters[CHECKPOINT];
    if (!checkpoint) continue;
    const effect = `refused to replace ${qualifiedName(existing)}, whose partitions another dump has loaded`;
    if (load.target.departs("old-checkpoint-fails-table-bootstrap", effect)) throw otherDumpError(load, checkpoint);
    return;
  }
}

export function* loadTable(load: Load, place: DumpedTable): Operation {
  const { target } = load;
  const { catalog } = target;
  const dumped = readTableExport(target.hdfs, directoryOf(load.layout, place));
  const exported = load.turnsRound ? withoutAbortedStatistics(dumped) : dumped;
  const tableLoad = { load, place, exported };
  const ref = targetRefOf(load, exported.table);
  let table = catalog.tables.get(ref);
  if (table?.parameters[CHECKPOINT] !== load.dumpDir) {
    yield point("load.table", { table: ref.tableName });
    const existing = catalog.tables.get(ref);
    if (existing) assertNoOtherDump(tableLoad, existing);
    table = yield* openTable(tableLoad, existing);
  }
  // A table that has kept its old definition may have no partition keys.
  for (const partition of isPartitioned(table) ? exported.partitions : [])
    yield* loadPartition(tableLoad, table, partition);
  if (writeIdsOf(tableLoad).aborted.size === 0) return;
  // A streamed delta may mix aborted rows with committed ones, and only a compaction removes the aborted rows.
  for (const partition of partitionsOrTable(target, table)) {
    requestCompaction(target, table, partition && partitionName(table, partition.values), "major");
  }
}
