// The transactions that replication opens. REPL_TXN_MAP pairs each with the source's, under a policy name.

import type { Cluster } from "../../cluster/cluster.js";
import { traceReplayedTimeout } from "../../services/reaper.js";
import { HiveException } from "../../values/errors.js";
import { qualifiedName, type TableRef } from "../objects/objects.js";
import { partitionName } from "../objects/partition-names.js";
import type { ValidWriteIds } from "../objects/valid-write-ids.js";
import { recordComponent } from "./components.js";
import { abortTxn, assertTxnOpen, commitTxn, noSuchTxn, openTxns, txnState } from "./txns.js";
import {
  allocateWriteIds,
  isReserved,
  mapWriteId,
  nextWriteId,
  RESERVED_TXN_ID,
  raiseNextWriteId,
  writeIdOf,
} from "./write-ids.js";
import { type LoggedWrite, logWrite } from "./write-log.js";

/** A load that names no database has the policy `*.*`. */
export function replPolicyOf(dbName: string | undefined): string {
  return `${dbName ?? "*"}.*`;
}

function targetTxnId({ txnStore }: Cluster, policy: string, sourceTxnId: number): number | undefined {
  return txnStore.replayed.get(sourceTxnId).find((row) => row.policy === policy)?.txnId;
}

export function replayedTxns({ txnStore }: Cluster, policy: string): { sourceTxnId: number; txnId: number }[] {
  return txnStore.replayed
    .all()
    .filter((row) => row.policy === policy)
    .sort((a, b) => a.sourceTxnId - b.sourceTxnId)
    .map(({ sourceTxnId, txnId }) => ({ sourceTxnId, txnId }));
}

function unmap({ txnStore: { replayed } }: Cluster, policy: string, sourceTxnId: number): void {
  const others = replayed.get(sourceTxnId).filter((row) => row.policy !== policy);
  replayed.set(sourceTxnId, others);
}

export function replayOpen(cluster: Cluster, policy: string, sourceTxnIds: readonly number[]): void {
  if (sourceTxnIds.some((id) => targetTxnId(cluster, policy, id) !== undefined)) return;
  const { replayed } = cluster.txnStore;
  for (const [index, txnId] of openTxns(cluster, { sourceTxnIds }).entries()) {
    const sourceTxnId = sourceTxnIds[index] as number;
    replayed.put(sourceTxnId, { policy, sourceTxnId, txnId });
  }
}

/** Forces the source's write ids on the mapped transactions. */
export function replayAllocation(
  cluster: Cluster,
  policy: string,
  table: TableRef,
  sourceTxnIds: readonly number[],
  writeIds: readonly number[],
): void {
  const txnIds = sourceTxnIds.map((id) => targetTxnId(cluster, policy, id)).filter((id) => id !== undefined);
  const [first] = writeIds;
  if (first === undefined || txnIds.length < sourceTxnIds.length) return;
  const next = nextWriteId(cluster, table);
  if (first !== next && writeIdOf(cluster, table, txnIds[0] as number) === undefined) {
    const name = qualifiedName(table);
    if (
      cluster.departs("HIVE-20264", `refused write id ${first} of ${name}, whose next is ${next}, and failed the load`)
    )
      throw new HiveException(`Write id allocated for: ${first} is not the next write id ${next} of ${name}`);
  }
  // A bootstrap has settled it already. To open it again would hide its rows, and spoil a base that holds them.
  if (first < next && !isReserved(cluster, table, first)) return;
  allocateWriteIds(cluster, table, txnIds, writeIds);
}

/** `writes` name the replica's own files, so that a cluster further down a chain can fetch them. */
export function replayCommit(
  cluster: Cluster,
  policy: string,
  sourceTxnId: number,
  writes: readonly LoggedWrite[],
): void {
  // If it began before the bootstrap, no allocation has moved the counter past its write ids.
  for (const { table, writeId } of writes) raiseNextWriteId(cluster, table, writeId + 1);
  const txnId = targetTxnId(cluster, policy, sourceTxnId);
  if (txnId === undefined) return;
  assertTxnOpen(cluster, txnId);
  // With the quirk off the reaper never looks at this transaction, so the near miss shows only now.
  if (!cluster.has("HIVE-19340")) traceReplayedTimeout(cluster, txnId);
  for (const write of writes) {
    const { table, partition, writeId } = write;
    logWrite(cluster, txnId, write);
    // Recorded only now, and as an insert: replay checks no conflicts, and an abort leaves no component.
    recordComponent(cluster, txnId, {
      table,
      partition: partition && partitionName(table, partition.values),
      operation: "i",
      writeId,
    });
  }
  unmap(cluster, policy, sourceTxnId);
  commitTxn(cluster, txnId);
}

export function replayAbort(cluster: Cluster, policy: string, sourceTxnId: number): void {
  const txnId = targetTxnId(cluster, policy, sourceTxnId);
  if (txnId === undefined) return;
  if (txnState(cluster, txnId) === undefined) throw noSuchTxn(txnId);
  unmap(cluster, policy, sourceTxnId);
  abortTxn(cluster, txnId, "replay");
}

/** For a replica that is dropped or promoted: no load will ever finish these. */
export function abortReplayedTxns(cluster: Cluster, policy: string): void {
  for (const { sourceTxnId, txnId } of replayedTxns(cluster, policy)) {
    unmap(cluster, policy, sourceTxnId);
    abortTxn(cluster, txnId, "unlinked");
  }
}

/** Gives a bootstrapped table the write id state of the dump's snapshot. */
export function installWriteIds(cluster: Cluster, table: TableRef, writeIds: ValidWriteIds): void {
  raiseNextWriteId(cluster, table, writeIds.highWatermark + 1);
  for (const writeId of writeIds.open) mapWriteId(cluster, table, RESERVED_TXN_ID, writeId);
  for (const writeId of writeIds.aborted) {
    const [txnId] = openTxns(cluster) as [number];
    mapWriteId(cluster, table, txnId, writeId);
    abortTxn(cluster, txnId, "replay");
  }
}
