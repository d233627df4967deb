// The transactions that replication opens. REPL_TXN_MAP pairs each with the source's, under a policy name.

import { HiveException } from "../../values/errors.js";
import type { Quirk } from "../../versions/quirks.js";
import { qualifiedName, type TableRef } from "../objects/objects.js";
import { partitionName } from "../objects/partition-names.js";
import type { ValidWriteIds } from "../objects/valid-write-ids.js";
import { REPL_TXN_MAP } from "../schema/txn-tables.js";
import { recordComponent } from "./components.js";
import { traceHiddenWriteIds } from "./snapshot.js";
import { traceReplayedTimeout } from "./timeouts.js";
import type { TxnHandler } from "./txn-handler.js";
import { abortTxn, assertTxnOpen, commitTxn, markAborted, noSuchTxn, openTxns, txnState } from "./txns.js";
import {
  allocateWriteIds,
  isReserved,
  mapWriteId,
  nextWriteId,
  RESERVED_TXN_ID,
  raiseNextWriteId,
  restartWriteIds,
  writeIdOf,
} from "./write-ids.js";
import { type LoggedWrite, logWrite } from "./write-log.js";

/** A load that names no database has the policy `*.*`. */
export function replPolicyOf(dbName: string | undefined): string {
  return `${dbName ?? "*"}.*`;
}

function targetTxnId({ backend }: TxnHandler, policy: string, sourceTxnId: number): number | undefined {
  return backend.table(REPL_TXN_MAP).where({ policy, sourceTxnId })[0]?.txnId;
}

/** By the source's id. */
export function replayedTxns({ backend }: TxnHandler, policy: string): { sourceTxnId: number; txnId: number }[] {
  return backend
    .table(REPL_TXN_MAP)
    .where({ policy })
    .map(({ sourceTxnId, txnId }) => ({ sourceTxnId, txnId }));
}

/** Whether REPL_TXN_MAP pairs these two, under any policy. */
export function isMapped({ backend }: TxnHandler, sourceTxnId: number, txnId: number): boolean {
  return backend.table(REPL_TXN_MAP).has({ sourceTxnId, txnId });
}

function unmap({ backend }: TxnHandler, policy: string, sourceTxnId: number): void {
  backend.table(REPL_TXN_MAP).delete({ policy, sourceTxnId });
}

export function replayOpen(handler: TxnHandler, policy: string, sourceTxnIds: readonly number[]): void {
  if (sourceTxnIds.some((id) => targetTxnId(handler, policy, id) !== undefined)) return;
  for (const [index, txnId] of openTxns(handler, { sourceTxnIds }).entries()) {
    const sourceTxnId = sourceTxnIds[index] as number;
    handler.backend.table(REPL_TXN_MAP).insert({ policy, sourceTxnId, txnId });
  }
}

/** Whether a transaction has another write id for the table already. Hive 4 gives a new one to an update that has waited. */
function isReallocated(handler: TxnHandler, table: TableRef, txnId: number | undefined, writeId: number): boolean {
  if (!handler.capabilities.exclusiveWriteLocks || txnId === undefined) return false;
  return (writeIdOf(handler, table, txnId) ?? writeId) < writeId;
}

/** Forces the source's write ids on the mapped transactions. */
export function replayAllocation(
  handler: TxnHandler,
  policy: string,
  table: TableRef,
  sourceTxnIds: readonly number[],
  writeIds: readonly number[],
): void {
  const txnIds = sourceTxnIds.map((id) => targetTxnId(handler, policy, id)).filter((id) => id !== undefined);
  const [first] = writeIds;
  if (first === undefined || txnIds.length < sourceTxnIds.length) return;
  const next = nextWriteId(handler, table);
  if (isReallocated(handler, table, txnIds[0], first)) {
    const effect = `passed over write id ${first} of ${qualifiedName(table)}, the second of its transaction`;
    if (handler.departs("reallocated-write-id-not-replayed", effect)) return;
  }
  if (first !== next && writeIdOf(handler, table, txnIds[0] as number) === undefined) {
    const name = qualifiedName(table);
    if (
      handler.departs("HIVE-20264", `refused write id ${first} of ${name}, whose next is ${next}, and failed the load`)
    )
      throw new HiveException(`Write id allocated for: ${first} is not the next write id ${next} of ${name}`);
    const effect = `moved the next write id of ${name} from ${next} to ${first}, and forgot its other write ids`;
    if (next > 1 && handler.departs("write-id-out-of-sequence", effect)) restartWriteIds(handler, table, first);
  }
  // A bootstrap has settled it already. To open it again would hide its rows, and spoil a base that holds them.
  if (first < nextWriteId(handler, table) && !isReserved(handler, table, first)) return;
  allocateWriteIds(handler, table, txnIds, writeIds);
}

/**
 * Moves the counter past a committed write, which Hive leaves to the allocation. A transaction that began before the
 * bootstrap is not mapped, so its allocation was passed over. A mapped one has lost its write id with its table.
 */
function countWrite(handler: TxnHandler, { table, writeId }: LoggedWrite, txnId: number | undefined): void {
  if (writeId < nextWriteId(handler, table)) return;
  if (isReallocated(handler, table, txnId, writeId) && handler.has("reallocated-write-id-not-replayed")) return;
  const quirk: Quirk = txnId === undefined ? "write-id-out-of-sequence" : "retried-ctas-loses-write-id";
  const effect = `left committed write id ${writeId} of ${qualifiedName(table)} above the table's counter`;
  if (!handler.departs(quirk, effect)) raiseNextWriteId(handler, table, writeId + 1);
}

/** `writes` name the replica's own files, so that a cluster further down a chain can fetch them. */
export function replayCommit(
  handler: TxnHandler,
  policy: string,
  sourceTxnId: number,
  writes: readonly LoggedWrite[],
): void {
  const txnId = targetTxnId(handler, policy, sourceTxnId);
  for (const write of writes) countWrite(handler, write, txnId);
  if (txnId === undefined) return;
  assertTxnOpen(handler, txnId);
  // With the quirk off the reaper never looks at this transaction, so the near miss shows only now.
  if (!handler.has("HIVE-19340")) traceReplayedTimeout(handler, txnId);
  for (const write of writes) {
    const { table, partition, writeId } = write;
    logWrite(handler, txnId, write);
    // Recorded only now, and as an insert: replay checks no conflicts, and an abort leaves no component.
    recordComponent(handler, txnId, {
      table,
      partition: partition && partitionName(table, partition.values),
      operation: "i",
      writeId,
    });
  }
  unmap(handler, policy, sourceTxnId);
  commitTxn(handler, txnId);
}

export function replayAbort(handler: TxnHandler, policy: string, sourceTxnId: number): void {
  const txnId = targetTxnId(handler, policy, sourceTxnId);
  if (txnId === undefined) return;
  if (txnState(handler, txnId) === undefined) throw noSuchTxn(txnId);
  unmap(handler, policy, sourceTxnId);
  abortTxn(handler, txnId, "replay");
}

/** For a replica that is dropped or promoted: no load will ever finish these. */
export function abortReplayedTxns(handler: TxnHandler, policy: string): void {
  for (const { sourceTxnId, txnId } of replayedTxns(handler, policy)) {
    unmap(handler, policy, sourceTxnId);
    abortTxn(handler, txnId, "unlinked");
  }
}

/** Gives a bootstrapped table the write id state of the dump's snapshot. */
export function installWriteIds(handler: TxnHandler, table: TableRef, writeIds: ValidWriteIds): void {
  raiseNextWriteId(handler, table, writeIds.highWatermark + 1);
  for (const writeId of writeIds.open) {
    const effect = `counted the open write id ${writeId} of ${qualifiedName(table)} as committed`;
    if (!handler.departs("write-id-out-of-sequence", effect)) mapWriteId(handler, table, RESERVED_TXN_ID, writeId);
  }
  for (const writeId of writeIds.aborted) {
    const [txnId] = openTxns(handler) as [number];
    mapWriteId(handler, table, txnId, writeId);
    const effect = `logged no ABORT_TXN for transaction ${txnId}, which stands for an aborted write id`;
    if (handler.departs("bootstrap-abort-not-logged", effect))
      markAborted(handler, txnId, "replay", "aborted-write-id");
    else abortTxn(handler, txnId, "replay", "aborted-write-id");
  }
  if (writeIds.aborted.size > 0) traceHiddenWriteIds(handler, table);
}
