// Replays transactions. Each source transaction is mirrored by one on the target, with another id but the same write
// ids. The files are moved in while that transaction is still open, so they all become visible at its commit.

import * as z from "zod";
import {
  currentHolder,
  isPartitioned,
  markStreamed,
  type Partition,
  type Table,
} from "../../../emulator/api/metastore.js";
import { deltaDirectory } from "../../../emulator/api/storage.js";
import {
  hasTxnManager,
  type LoggedWrite,
  replayAbort,
  replayAllocation,
  replayCommit,
  replayOpen,
  replPolicyOf,
} from "../../../emulator/api/txn.js";
import { asTask, HiveException } from "../../../emulator/api/values.js";
import { atomically, type Operation } from "../../../sim/operation.js";
import { type Load, targetRefOf } from "../../context/load.js";
import { point } from "../../context/points.js";
import { deliver, targetFileEntries } from "../../copy/deliver.js";
import { ID, TABLE_REF } from "../../format/schemas.js";
import { readFileList, readTableExport } from "../../format/table-export.js";
import { messageOf, partitionAwaiting, type Replayer, shouldReplayOnTable, tableAwaiting } from "./replayer.js";

/** No real batch is this large, given `hive.max.open.txns`. A larger range is a damaged event. */
const MAX_BATCH = 100_000;

const OPEN_TXN = z
  .object({ fromTxnId: ID, toTxnId: ID })
  .refine(({ fromTxnId, toTxnId }) => toTxnId >= fromTxnId && toTxnId - fromTxnId < MAX_BATCH);
const ALLOC_WRITE_ID = TABLE_REF.extend({ txnIdList: z.array(ID), writeIdList: z.array(ID) }).refine(
  ({ txnIdList, writeIdList }) => txnIdList.length === writeIdList.length,
);
const ABORT_TXN = z.object({ txnid: ID });
const COMMIT_TXN = ABORT_TXN.extend({
  writeIds: z.array(ID),
  databases: z.array(z.string()),
  tables: z.array(z.string()),
}).refine(({ writeIds, databases, tables }) => writeIds.length === tables.length && databases.length === tables.length);

/** The policy under which REPL_TXN_MAP keeps the load's transactions. Throws if the target has no transactions. */
function requireReplPolicy(load: Load): string {
  if (!hasTxnManager(load.conf)) throw new HiveException("Cannot load transaction events as acid is not enabled");
  return replPolicyOf(load.dbName);
}

function txnTask(call: () => void): () => Operation {
  return () => asTask("replTxn", atomically(call));
}

export const replayOpenTxn: Replayer = (load, event) => {
  const { fromTxnId, toTxnId } = messageOf(event, OPEN_TXN);
  const ids = Array.from({ length: toTxnId - fromTxnId + 1 }, (_, index) => fromTxnId + index);
  const replPolicy = requireReplPolicy(load);
  return { plan: () => ({ databases: [], work: txnTask(() => replayOpen(load.target, replPolicy, ids)) }) };
};

export const replayAbortTxn: Replayer = (load, event) => {
  const { txnid } = messageOf(event, ABORT_TXN);
  const replPolicy = requireReplPolicy(load);
  return { plan: () => ({ databases: [], work: txnTask(() => replayAbort(load.target, replPolicy, txnid)) }) };
};

export const replayAllocWriteId: Replayer = (load, event) => {
  const { txnIdList, writeIdList, ...dumped } = messageOf(event, ALLOC_WRITE_ID);
  const table = targetRefOf(load, dumped);
  const replPolicy = requireReplPolicy(load);
  const work = txnTask(() => replayAllocation(load.target, replPolicy, table, txnIdList, writeIdList));
  return {
    tableName: table.tableName,
    plan: () => ({
      databases: [table.dbName],
      advances: [{ table }],
      work: shouldReplayOnTable(load, table, event.id) ? work : undefined,
    }),
  };
};

/** One table that a transaction wrote, as the dump has it. */
interface TableWrite {
  readonly directory: string;
  readonly writeId: number;
  readonly dumped: Table;
  readonly partitions: readonly Partition[];
}

/** A table or partition that has yet to take a commit's files. */
interface CommitDestination {
  readonly writeId: number;
  readonly table: Table;
  readonly partition: Partition | undefined;
  /** The directory in which the dump lists the files. */
  readonly listDirectory: string;
}

/** A commit creates no table or partition. One that is missing was dropped while the bootstrap ran. */
function destinationsOf(
  load: Load,
  eventId: number,
  { directory, writeId, dumped, partitions }: TableWrite,
): CommitDestination[] {
  const table = tableAwaiting(load, dumped, eventId);
  if (!table) return [];
  return (isPartitioned(dumped) ? partitions : [undefined]).flatMap((written) => {
    const partition = written && partitionAwaiting(load, table, written.values, eventId);
    return written && !partition
      ? []
      : [{ writeId, table, partition, listDirectory: load.layout.eventListDirectory(directory, dumped, written) }];
  });
}

function* copyTo(load: Load, { writeId, table, partition, listDirectory }: CommitDestination): Operation<LoggedWrite> {
  const { location } = (partition ?? table).sd;
  const files = readFileList(load.target.hdfs, listDirectory);
  yield* deliver(load, { table, location, files, replace: false });
  // Hive 4 plans a move even for files that it copies in place, under write id 0, and in a table without
  // partitions that leaves its directory.
  if (load.target.capabilities.copiesAcidInPlace && !partition)
    load.target.hdfs.mkdirs(`${location}/${deltaDirectory("delta", 0, 0, 0)}`);
  // If no ALTER event has brought statistics for this write id, a stream wrote it, and they lack its rows.
  if (currentHolder(load.target, table, partition)?.writeId !== writeId) markStreamed(load.target, table, partition);
  return { writeId, table, partition, files: targetFileEntries(load, location, files) };
}

function* commit(load: Load, txnid: number, destinations: readonly CommitDestination[]): Operation {
  const copied: LoggedWrite[] = [];
  for (const destination of destinations) copied.push(yield* copyTo(load, destination));
  if (copied[0])
    yield point("load.commit-txn", { table: copied[0].table.tableName, detail: `source transaction ${txnid}` });
  yield* txnTask(() => replayCommit(load.target, requireReplPolicy(load), txnid, copied))();
}

export const replayCommitTxn: Replayer = (load, event) => {
  const { target } = load;
  const { txnid, writeIds, databases, tables } = messageOf(event, COMMIT_TXN);
  const writeIdsByName = new Map(writeIds.map((writeId, index) => [`${databases[index]}.${tables[index]}`, writeId]));
  const writes = [...writeIdsByName].map(([name, writeId]): TableWrite => {
    const directory = `${event.directory}/${name}`;
    const { table: dumped, partitions } = readTableExport(target.hdfs, directory);
    return { directory, writeId, dumped, partitions };
  });
  const advances = writes.map(({ dumped, partitions }) => ({
    table: targetRefOf(load, dumped),
    partitions: partitions.map(({ values }) => values),
  }));
  return {
    tableName: tables[0],
    plan: () => {
      const destinations = writes.flatMap((write) => destinationsOf(load, event.id, write));
      return {
        databases: advances.map(({ table }) => table.dbName),
        advances,
        work: () => commit(load, txnid, destinations),
      };
    },
  };
};
