// The life of a transaction in TXNS: open, then committed (its row goes) or aborted (its row stays).
import type { Cluster } from "../cluster.js";
import { HiveException } from "../errors.js";
import { renewWrites } from "../metastore/write-log.js";
import type { AbortCause } from "../trace.js";
import { completeComponents, findWriteConflict, hasComponents } from "./components.js";

/** TXN_TYPE of a transaction that replication opened. */
export const REPL_CREATED = 1;

/** The id of a statement that has locks but no transaction, as most have under ACID version 1. */
export const NO_TXN = 0;

export interface OpenOptions {
  readonly count?: number;
  readonly agent?: string;
  /** For replication: the source's ids, one per transaction to open. */
  readonly sourceTxnIds?: readonly number[];
}

export function nextTxnId({ backend }: Cluster): number {
  return backend.value<number>("SELECT NTXN_NEXT FROM NEXT_TXN_ID") as number;
}

/** Undefined for one that has committed, was purged, or never was. */
export function txnState({ backend }: Cluster, txnId: number): "o" | "a" | undefined {
  return backend.value("SELECT TXN_STATE FROM TXNS WHERE TXN_ID = ?", txnId);
}

export function openTxnsBelow({ backend }: Cluster, txnId: number): { id: number; replayed: boolean }[] {
  return backend
    .all<[number, number]>("SELECT TXN_ID, TXN_TYPE FROM TXNS WHERE TXN_STATE = 'o' AND TXN_ID < ?", txnId)
    .map(([id, type]) => ({ id, replayed: type === REPL_CREATED }));
}

function logsTxns(cluster: Cluster): boolean {
  return cluster.capabilities.acidVersion === 2;
}

export function openTxns(cluster: Cluster, { count = 1, agent, sourceTxnIds }: OpenOptions = {}): number[] {
  const { backend, sim, name } = cluster;
  const [[minOpen, openCount]] = backend.all("SELECT min(TXN_ID), count(*) FROM TXNS WHERE TXN_STATE = 'o'") as [
    [number | null, number],
  ];
  if (openCount >= cluster.conf.number("hive.max.open.txns")) {
    throw new HiveException(
      "Maximum allowed number of open transactions has been reached. See hive.max.open.txns.",
      10280,
    );
  }
  const first = nextTxnId(cluster);
  const ids = Array.from({ length: sourceTxnIds?.length ?? count }, (_, index) => first + index);
  backend.run("UPDATE NEXT_TXN_ID SET NTXN_NEXT = ?", first + ids.length);
  for (const [index, txnId] of ids.entries()) {
    backend.run(
      `INSERT INTO TXNS (TXN_ID, TXN_STATE, TXN_STARTED, TXN_LAST_HEARTBEAT, TXN_HOST, TXN_AGENT_INFO, TXN_TYPE)
       VALUES (?1, 'o', ?2, ?2, ?3, ?4, ?5)`,
      txnId,
      sim.nowMs,
      name,
      agent,
      sourceTxnIds ? REPL_CREATED : 0,
    );
    backend.defer("INSERT INTO MIN_HISTORY_LEVEL VALUES (?, ?)", txnId, () => [txnId, minOpen ?? first]);
    sim.emit({ type: "txn", txnId, state: "open", sourceTxnId: sourceTxnIds?.[index] }, name);
  }
  if (logsTxns(cluster)) cluster.events.log({ type: "OPEN_TXN", fromTxnId: first, toTxnId: first + ids.length - 1 });
  return ids;
}

export function noSuchTxn(txnId: number): HiveException {
  return new HiveException(`No record of transaction txnid:${txnId} could be found, may have timed out`, 10262);
}

function txnAborted(txnId: number, reason: string): HiveException {
  return new HiveException(`Transaction manager has aborted the transaction txnid:${txnId}.  Reason: ${reason}`, 10263);
}

/** Throws 10262 or 10263 unless the transaction is open. */
export function assertTxnOpen(cluster: Cluster, txnId: number): void {
  const state = txnState(cluster, txnId);
  if (state === undefined) throw noSuchTxn(txnId);
  if (state === "a") throw txnAborted(txnId, `Transaction txnid:${txnId} already aborted`);
}

/** Of two overlapping updates of a table or partition, the first to commit wins. */
export function commitTxn(cluster: Cluster, txnId: number): void {
  assertTxnOpen(cluster, txnId);
  if (hasComponents(cluster, txnId)) {
    const conflict = findWriteConflict(cluster, txnId, nextTxnId(cluster) - 1);
    if (conflict) {
      abortTxn(cluster, txnId, "write-conflict");
      throw txnAborted(txnId, conflict);
    }
    completeComponents(cluster, txnId);
    renewWrites(cluster, txnId);
  }
  cluster.backend.run("DELETE FROM TXNS WHERE TXN_ID = ?", txnId);
  release(cluster, txnId);
  cluster.sim.emit({ type: "txn", txnId, state: "committed" }, cluster.name);
  if (logsTxns(cluster)) cluster.events.log({ type: "COMMIT_TXN", txnid: txnId });
}

/** Does nothing to a transaction that is not open, except that an operator's abort is logged all the same. */
export function abortTxn(cluster: Cluster, txnId: number, cause: AbortCause): void {
  const wasOpen =
    cluster.backend.change("UPDATE TXNS SET TXN_STATE = 'a' WHERE TXN_ID = ? AND TXN_STATE = 'o'", txnId) > 0;
  if (wasOpen) {
    release(cluster, txnId);
    cluster.sim.emit({ type: "txn", txnId, state: "aborted", cause }, cluster.name);
  }
  if (cluster.has("HIVE-27797") && (cause === "timeout" || cause === "write-conflict")) return;
  if (logsTxns(cluster) && (wasOpen || cause === "operator")) cluster.events.log({ type: "ABORT_TXN", txnid: txnId });
}

function release(cluster: Cluster, txnId: number): void {
  cluster.backend.run("DELETE FROM HIVE_LOCKS WHERE HL_TXNID = ?", txnId);
  cluster.backend.defer("DELETE FROM MIN_HISTORY_LEVEL WHERE MHL_TXNID = ?", txnId, () => [txnId]);
  cluster.heartbeats.stop(txnId);
}
