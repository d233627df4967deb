// Loads one whole table, from a bootstrap or from an incremental dump's `_bootstrap`. A checkpoint
// marks each table and partition that is done, so that a retry of the same dump passes over it.

import {
  addPartitions,
  BOOTSTRAP_END_ID,
  CHECKPOINT,
  createTable,
  dropTable,
  isPartitioned,
  isTransactional,
  type Partition,
  partitionName,
  partitionsOrTable,
  qualifiedName,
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
import { type Load, targetRefOf } from "../context/load.js";
import { point } from "../context/points.js";
import { below, deliver } from "../copy/deliver.js";
import { dataDirectory, readFileList, readTableExport, type TableExport } from "../format/table-export.js";
import { listedFilesParameter } from "./listed-files.js";
import { isMirrored, targetPartition, targetTable } from "./target-definition.js";

/** The write id under which a converted table's bootstrapped files go. */
const CONVERTED_WRITE_ID = 1;

interface TableLoad {
  readonly load: Load;
  readonly directory: string;
  readonly exported: TableExport;
}

/**
 * Copies the files of a table or partition, and then writes its checkpoint. A partitioned table has no files of its
 * own.
 */
function* loadFiles(
  { load, directory, exported }: TableLoad,
  table: Table,
  partitions?: { dumped: Partition; onTarget: Partition },
  prepare?: () => void,
): Operation {
  const { target } = load;
  const dumped = exported.table;
  const hasFiles = !exported.metadataOnly && !isMirrored(dumped) && isPartitioned(table) === (partitions !== undefined);
  const listed = hasFiles ? readFileList(target.hdfs, dataDirectory(directory, dumped, partitions?.dumped)) : [];
  const converts = isTransactional(table) && !isTransactional(dumped);
  // An upgrade in mid-bootstrap makes a table insert-only without giving it any write id.
  if (converts) raiseNextWriteId(target, table, CONVERTED_WRITE_ID + 1);
  const files = converts ? below(baseDirectory(CONVERTED_WRITE_ID), listed) : listed;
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
    ...(converts && listedFilesParameter(listed)),
    [CHECKPOINT]: load.dumpDir,
  });
}

function* createAnew(tableLoad: TableLoad, existing: Table | undefined): Operation<Table> {
  const { load, exported } = tableLoad;
  const { target } = load;
  const where = { table: exported.table.tableName };
  const definition = targetTable(load, exported.table, undefined, exported.lastReplId);
  // An external table's data has just been copied, so dropping the old definition must not delete it.
  const holdsCopiedData = (table: Table): boolean =>
    isMirrored(exported.table) && (isMirrored(table) || table.sd.location === definition.sd.location);
  if (existing) dropTable(target, existing, { purge: true, keepData: holdsCopiedData(existing) });
  forgetTxnRecords(target, definition);
  const endId = Number(requireDatabase(target, definition.dbName).parameters[BOOTSTRAP_END_ID] ?? 0);
  if (endId < (exported.snapshotEventId ?? 0)) {
    setDatabaseParameters(target, definition.dbName, { [BOOTSTRAP_END_ID]: String(exported.snapshotEventId) });
  }
  const table = createTable(target, definition);
  updateColumnStatistics(target, table, undefined, exported.colStats?.get("") ?? []);
  if (isTransactional(table)) {
    yield point("load.write-ids", where);
    installWriteIds(target, table, exported.writeIds ?? new ValidWriteIds(CONVERTED_WRITE_ID));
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

/** HDP 3.1.5 does not record which dump is unfinished. It notices another dump only by a partition's checkpoint. */
function assertNoOtherDump({ load, exported: { table } }: TableLoad, existing: Table): void {
  if (isTransactional(existing) !== isTransactional(table) || isMirrored(existing) !== isMirrored(table)) return;
  for (const { parameters } of load.target.catalog.partitions.list(existing)) {
    const checkpoint = parameters[CHECKPOINT];
    if (!checkpoint) continue;
    const effect = `refused to replace ${qualifiedName(existing)}, whose partitions another dump has loaded`;
    if (load.target.departs("status-before-bootstrap", effect)) throw otherDumpError(load, checkpoint);
    return;
  }
}

export function* loadTable(load: Load, directory: string): Operation {
  const { target } = load;
  const { catalog } = target;
  const exported = readTableExport(target.hdfs, directory);
  const tableLoad = { load, directory, exported };
  const ref = targetRefOf(load, exported.table);
  let table = catalog.tables.get(ref);
  if (table?.parameters[CHECKPOINT] !== load.dumpDir) {
    yield point("load.table", { table: ref.tableName });
    const existing = catalog.tables.get(ref);
    if (existing) assertNoOtherDump(tableLoad, existing);
    table = yield* createAnew(tableLoad, existing);
  }
  for (const partition of exported.partitions) yield* loadPartition(tableLoad, table, partition);
  if (!exported.writeIds?.aborted.length) return;
  // A streamed delta may mix aborted rows with committed ones, and only a compaction removes the aborted rows.
  for (const partition of partitionsOrTable(target, table)) {
    requestCompaction(target, table, partition && partitionName(table, partition.values), "major");
  }
}
