// The transaction in which Hive 4's worker runs, and the requests that wait for its cleaner.

import { COMPACTION_QUEUE } from "../schema/compaction-tables.js";
import { TXN_COMPONENTS } from "../schema/txn-tables.js";
import { type CompactionRequest, type CompactionTarget, isTarget, keysOf } from "./compaction-queue.js";
import type { Transaction } from "./transaction.js";
import type { TxnHandler } from "./txn-handler.js";
import { lowestSeenOpenId } from "./txns.js";

/** Hive's updateCompactorState. The component keeps the transaction in TXNS if it aborts, and so its output hidden. */
export function recordCompactionTxn(
  { backend }: TxnHandler,
  { id, table, partition }: CompactionRequest,
  txnId: number,
  highestWriteId: number,
): void {
  backend.table(COMPACTION_QUEUE).update({ id }, { txnId, highestWriteId });
  backend.table(TXN_COMPONENTS).insert({ ...table, txnId, partition, operation: "c", writeId: highestWriteId });
}

/** Shows the compaction's output to new readers. A request that has been refused is no longer there to be logged. */
export function commitCompaction(handler: TxnHandler, txn: Transaction): void {
  const { backend, events, sim, txnStore } = handler;
  const txnId = txn.id;
  txn.assertOpen();
  backend.table(TXN_COMPONENTS).delete({ txnId });
  txn.commit();
  backend.table(COMPACTION_QUEUE).update({ txnId }, { committedMs: sim.nowMs });
  for (const { id, type, dbName, tableName, partition } of backend.table(COMPACTION_QUEUE).where({ txnId })) {
    for (const observer of txnStore.writeIdObservers) observer({ dbName, tableName });
    const compaction = { compactionId: id, compactionType: type === "major" ? "MAJOR" : "MINOR" } as const;
    const subject = { dbName, tableName };
    events.log(
      { type: "COMMIT_COMPACTION_EVENT", txnid: txnId, ...compaction, ...subject, partName: partition },
      subject,
    );
  }
}

/** The request of this target that is ready for cleaning, if its compaction went up to this write id. */
export function compactedRequestId(
  { backend }: TxnHandler,
  { table, partition }: CompactionTarget,
  highestWriteId: number,
): number | undefined {
  const { dbName, tableName } = table;
  return backend.table(COMPACTION_QUEUE).where({ dbName, tableName, partition, state: "r", highestWriteId })[0]?.id;
}

/** The compacted requests whose output every open transaction sees, each with the time from which it may be cleaned. */
export function requestsSeenByAll(handler: TxnHandler, delayMs: number): { id: number; dueMs: number }[] {
  const { backend, txnStore } = handler;
  if (txnStore.isCompactionQueueEmpty()) return [];
  const lowestSeenOpen = lowestSeenOpenId(handler);
  return backend
    .table(COMPACTION_QUEUE)
    .where({ state: "r" })
    .filter(({ txnId = 0 }) => txnId < lowestSeenOpen)
    .map(({ id, committedMs = 0, retryAfterMs = 0 }) => ({ id, dueMs: committedMs + retryAfterMs + delayMs + 1 }));
}

/** Puts the next try of a cleaner that has failed off, twice as long each time. Tells whether any try is left. */
export function postponeCleaning({ backend, conf }: TxnHandler, id: number, errorMessage: string): boolean {
  const queue = backend.table(COMPACTION_QUEUE);
  const firstMs = Math.max(1, conf.durationMs("hive.compactor.cleaner.retry.retention.time"));
  const lastMs = queue.where({ id })[0]?.retryAfterMs ?? 0;
  const tries = lastMs > 0 ? Math.floor(Math.log2(lastMs / firstMs)) + 1 : 0;
  if (tries >= conf.number("hive.compactor.cleaner.retry.maxattempts")) return false;
  queue.update({ id }, { retryAfterMs: Math.ceil(firstMs * 2 ** tries), errorMessage });
  return true;
}

const IS_ABORTED_COMPACTION = `${isTarget("TC")} AND TC_OPERATION_TYPE = 'c'
  AND TC_TXNID IN (SELECT TXN_ID FROM TXNS WHERE TXN_STATE = 'a')`;

/** Call it once the directories of the target's aborted compactions are gone. */
export function forgetAbortedCompactions({ backend }: TxnHandler, target: CompactionTarget): void {
  backend.table(TXN_COMPONENTS).deleteIf(IS_ABORTED_COMPACTION, ...keysOf(target));
}
