// The life of a transaction in TXNS: open, then committed (its row goes, at once or soon) or aborted (its row stays).

import type { IdSet } from "../../../collections/id-set.js";
import type { AbortCause } from "../../runtime/trace.js";
import { HiveException } from "../../values/errors.js";
import { HIVE_LOCKS, MIN_HISTORY_LEVEL, NO_TXN, type TxnRow } from "../schema/txn-tables.js";
import { completeComponents, componentsOf, findWriteConflict } from "./components.js";
import { assertAbortable, markReplicaIncompatible } from "./incompatible.js";
import type { TxnHandler } from "./txn-handler.js";
import { ABORT_REASONS, type AbortReason, TXN_TYPES, type TxnType } from "./txn-types.js";
import { renewWrites } from "./write-log.js";

/** TXN_TYPE of a transaction that replication opened. */
export const { REPL_CREATED } = TXN_TYPES;

export { NO_TXN };

export interface TxnOptions {
  readonly type?: TxnType;
  /** In Hive 4 a dump or load runs in such a transaction. Its own opening, commit and rollback are not logged. */
  readonly isOfReplication?: boolean;
}

interface CommitOptions extends TxnOptions {
  /** Whether the transaction has read what another has committed, which is then no conflict. */
  readonly hasSeen?: (txnId: number) => boolean;
}

export interface OpenOptions extends TxnOptions {
  readonly count?: number;
  readonly agent?: string;
  /** For replication: the source's ids, one per transaction to open. */
  readonly sourceTxnIds?: readonly number[];
}

export function nextTxnId({ txnStore }: TxnHandler): number {
  return txnStore.txnIds.next;
}

/** Undefined for one that has committed, was purged, or never was. */
export function txnState({ txnStore }: TxnHandler, txnId: number): TxnRow["state"] | undefined {
  return txnStore.txns.get(txnId)?.state;
}

export function openTxnIds({ txnStore }: TxnHandler): IdSet {
  return txnStore.txns.uncommitted.open;
}

/** By id. */
export function allOpenTxns(handler: TxnHandler): TxnRow[] {
  return Array.from(openTxnIds(handler), (id) => handler.txnStore.txns.get(id) as TxnRow);
}

/** The lowest transaction that any open one takes for open. */
export function lowestSeenOpenId({ backend }: TxnHandler): number {
  return backend.table(MIN_HISTORY_LEVEL).extreme("min", "minOpenTxnId") ?? Number.POSITIVE_INFINITY;
}

export function hasAbortedTxns({ txnStore }: TxnHandler): boolean {
  return txnStore.txns.uncommitted.aborted.size > 0;
}

export function openTxnsBelow(handler: TxnHandler, txnId: number): { id: number; replayed: boolean }[] {
  return allOpenTxns(handler)
    .filter(({ id }) => id < txnId)
    .map(({ id, type }) => ({ id, replayed: type === REPL_CREATED }));
}

/** The open transactions below `txnId` that a client opened, and that may write. */
export function localWritersBelow(handler: TxnHandler, txnId: number): number[] {
  const mayWrite = ({ type }: TxnRow): boolean => type !== REPL_CREATED && type !== TXN_TYPES.READ_ONLY;
  return allOpenTxns(handler).flatMap((txn) => (txn.id < txnId && mayWrite(txn) ? txn.id : []));
}

function logsTxns(handler: TxnHandler, type: number | undefined): boolean {
  return handler.capabilities.txnEvents && type !== TXN_TYPES.READ_ONLY;
}

/** Once the limit is reached, no transaction opens until fewer than 90% of it are open. */
function assertBelowLimit({ conf, txnStore }: TxnHandler, openCount: number): void {
  const limit = conf.number("hive.max.open.txns");
  txnStore.hasTooManyOpenTxns = openCount >= (txnStore.hasTooManyOpenTxns ? limit * 0.9 : limit);
  if (!txnStore.hasTooManyOpenTxns) return;
  throw new HiveException(
    "Maximum allowed number of open transactions has been reached. See hive.max.open.txns.",
    10280,
  );
}

function batchSizeFor(handler: TxnHandler, wanted: number): number {
  const cap = Math.max(1, handler.conf.number("hive.txn.max.open.batch"));
  if (wanted <= cap) return wanted;
  return handler.departs("txn-batch-uncapped", `opened ${wanted} transactions at once, above ${cap}`) ? wanted : cap;
}

export function openTxns(handler: TxnHandler, options: OpenOptions = {}): number[] {
  const { count = 1, agent, sourceTxnIds, isOfReplication } = options;
  const { backend, txnStore, sim, name } = handler;
  const open = openTxnIds(handler);
  assertBelowLimit(handler, open.size);
  const total = sourceTxnIds?.length ?? batchSizeFor(handler, count);
  const first = txnStore.txnIds.take(total);
  const type = sourceTxnIds ? REPL_CREATED : TXN_TYPES[options.type ?? "DEFAULT"];
  const ids: number[] = [];
  for (let id = first; id < first + total; id++) {
    ids.push(id);
    txnStore.txns.insert({ id, state: "o", startedMs: sim.nowMs, heartbeatMs: sim.nowMs, host: name, agent, type });
    backend.table(MIN_HISTORY_LEVEL).insert({ txnId: id, minOpenTxnId: open.lowest ?? first });
    sim.emit({ type: "txn", txnId: id, state: "open", sourceTxnId: sourceTxnIds?.[id - first] }, name);
  }
  if (logsTxns(handler, type) && !isOfReplication)
    handler.events.log({ type: "OPEN_TXN", fromTxnId: first, toTxnId: first + ids.length - 1 });
  return ids;
}

export function noSuchTxn(txnId: number): HiveException {
  return new HiveException(`No record of transaction txnid:${txnId} could be found, may have timed out`, 10262);
}

function txnAborted(txnId: number, reason: string): HiveException {
  return new HiveException(`Transaction manager has aborted the transaction txnid:${txnId}.  Reason: ${reason}`, 10263);
}

/** Throws 10262 or 10263 unless the transaction is open. */
export function assertTxnOpen(handler: TxnHandler, txnId: number): void {
  const state = txnState(handler, txnId);
  if (state === undefined) throw noSuchTxn(txnId);
  if (state === "a") throw txnAborted(txnId, `Transaction txnid:${txnId} already aborted`);
}

/** Of two overlapping updates of a table or partition, the first to commit wins. */
export function commitTxn(handler: TxnHandler, txnId: number, { isOfReplication, hasSeen }: CommitOptions = {}): void {
  assertTxnOpen(handler, txnId);
  const { txns } = handler.txnStore;
  const type = txns.get(txnId)?.type;
  const components = componentsOf(handler, txnId);
  if (components.length > 0) {
    const conflict = findWriteConflict(handler, components, nextTxnId(handler) - 1, hasSeen);
    if (conflict) {
      abortTxn(handler, txnId, "write-conflict");
      throw txnAborted(txnId, conflict);
    }
    completeComponents(handler, txnId, components);
    renewWrites(handler, txnId);
  }
  if (handler.capabilities.houseKeeperServices) txns.markCommitted(txnId);
  else txns.delete(txnId);
  release(handler, txnId);
  handler.sim.emit({ type: "txn", txnId, state: "committed" }, handler.name);
  if (logsTxns(handler, type) && !isOfReplication) handler.events.log({ type: "COMMIT_TXN", txnid: txnId });
}

/** Aborts an open transaction, and logs no event. */
export function markAborted(handler: TxnHandler, txnId: number, cause: AbortCause, reason: AbortReason = cause): void {
  const metaInfo = handler.capabilities.txnTypesAndReasons ? { metaInfo: ABORT_REASONS[reason] } : {};
  handler.txnStore.txns.update(txnId, { state: "a", ...metaInfo });
  release(handler, txnId);
  handler.sim.emit({ type: "txn", txnId, state: "aborted", cause }, handler.name);
}

/** Does nothing to a transaction that is not open, except that HDP logs an operator's abort all the same. */
export function abortTxn(handler: TxnHandler, txnId: number, cause: AbortCause, reason: AbortReason = cause): void {
  const txn = handler.txnStore.txns.get(txnId);
  const wasOpen = txn?.state === "o";
  // A load has unmapped the transaction that it aborts.
  assertAbortable(handler, txnId);
  markReplicaIncompatible(handler, txnId);
  if (wasOpen) markAborted(handler, txnId, cause, reason);
  const isLogged = wasOpen || (cause === "operator" && !handler.capabilities.txnTypesAndReasons);
  if (!isLogged || !logsTxns(handler, txn?.type) || reason === "dump-or-load") return;
  if (cause === "timeout" || cause === "write-conflict") {
    const effect = `logged no ABORT_TXN for the ${cause.replace("-", " ")} of transaction ${txnId}`;
    if (handler.departs("HIVE-27797", effect)) return;
  }
  handler.events.log({ type: "ABORT_TXN", txnid: txnId });
}

function release({ backend, heartbeats }: TxnHandler, txnId: number): void {
  backend.table(HIVE_LOCKS).delete({ txnId });
  backend.table(MIN_HISTORY_LEVEL).delete({ txnId });
  heartbeats.stop(txnId);
}
