// Takes the tables that are transactional already from ACID version 1 to version 2.

import type { Operation } from "../../../sim/operation.js";
import { qualifiedName, type Table } from "../../metastore/objects/objects.js";
import { partitionName } from "../../metastore/objects/partition-names.js";
import { partitionsOrTable } from "../../metastore/operations/partitions.js";
import {
  type CompactionTarget,
  complete,
  findRequest,
  pendingRequestId,
  requestCompaction,
} from "../../metastore/txn/compaction-queue.js";
import { takeSnapshot, traceHiddenWriteIds } from "../../metastore/txn/snapshot.js";
import { abortTxn, nextTxnId, openTxnsBelow } from "../../metastore/txn/txns.js";
import { mapWriteId, raiseNextWriteId } from "../../metastore/txn/write-ids.js";
import { cleanRequest } from "../../services/compactor/cleaner.js";
import { work } from "../../services/compactor/worker.js";
import { ACID_V2 } from "../../storage/acid/acid-v2.js";
import { acidState } from "../../storage/acid-state.js";
import { INSERT } from "../../storage/codec.js";
import { acidDirectories, currentWriteIds, resolve } from "../../storage/compaction/targets.js";
import { readEvents } from "../../storage/reader.js";
import { isException } from "../../values/failures.js";
import type { VersionName } from "../../versions/versions.js";
import type { Cluster } from "../cluster.js";

function targetsOf(cluster: Cluster, table: Table): CompactionTarget[] {
  return partitionsOrTable(cluster, table).map((partition) => ({
    table,
    partition: partition && partitionName(table, partition.values),
  }));
}

/** The last transaction with an update or a delete in a delta, which version 2 misreads. It is 0 if there is none. */
function lastChangeOfRows(cluster: Cluster, target: CompactionTarget): number {
  const resolved = resolve(cluster, target);
  if (!resolved) return 0;
  const { table, partition, location } = resolved;
  const txnIds = currentWriteIds(cluster, table);
  try {
    const { deltas } = acidState(cluster.hdfs, location, txnIds);
    return readEvents(cluster, table, partition, { deltas, originals: [] }, txnIds)
      .flatMap(({ records }) => records)
      .reduce(
        (last, { acid }) => (acid?.operation === INSERT ? last : Math.max(last, acid?.currentTransaction ?? 0)),
        0,
      );
  } catch (error) {
    if (!isException(error)) throw error;
    // The compaction will fail too, and SHOW COMPACTIONS will tell of it.
    return txnIds.highWatermark;
  }
}

/** No compaction goes past an open transaction, and Hive's tool does not look for one. */
function abortOpenTxns(cluster: Cluster, targets: readonly CompactionTarget[], to: VersionName): void {
  const quirk = "pre-upgrade-compaction-stops-at-open-txn";
  const open = openTxnsBelow(cluster, nextTxnId(cluster));
  const oldest = open.reduce((lowest, { id }) => Math.min(lowest, id), Number.POSITIVE_INFINITY);
  const missed = targets.find((target) => lastChangeOfRows(cluster, target) > oldest);
  const isLeftOpen = missed
    ? cluster.departs(quirk, `compacted ${qualifiedName(missed.table)} only below the open transaction ${oldest}`, to)
    : cluster.has(quirk, to);
  if (!isLeftOpen) for (const { id } of open) abortTxn(cluster, id, "operator");
}

/** Hive's PreUpgradeTool. As there, a compaction that fails does not stop the upgrade. */
export function* compactForUpgrade(cluster: Cluster, tables: readonly Table[], to: VersionName): Operation {
  const targets = tables.flatMap((table) => targetsOf(cluster, table));
  abortOpenTxns(cluster, targets, to);
  for (const target of targets) {
    if (lastChangeOfRows(cluster, target) === 0) continue;
    const pending = pendingRequestId(cluster, target);
    if (pending !== undefined) complete(cluster, pending, "attempted", "the pre-upgrade compaction takes its place");
    const id = requestCompaction(cluster, target.table, target.partition, "major");
    yield* work(cluster, id);
    if (findRequest(cluster, id)?.state === "r") yield* cleanRequest(cluster, id);
  }
}

/** The schema upgrade. Transaction ids become write ids, so that the old directories' names stay valid. */
export function seedWriteIds(cluster: Cluster, table: Table): void {
  raiseNextWriteId(cluster, table, nextTxnId(cluster));
  const { open, aborted } = takeSnapshot(cluster);
  for (const txnId of [...open, ...aborted]) mapWriteId(cluster, table, txnId, txnId);
  traceHiddenWriteIds(cluster, table);
  for (const target of targetsOf(cluster, table)) markBases(cluster, target);
}

/** Version 2 takes a base without the marker for an INSERT OVERWRITE's, and so does not read one whose id aborted. */
function markBases(cluster: Cluster, target: CompactionTarget): void {
  const quirk = "old-base-has-no-marker";
  const resolved = resolve(cluster, target);
  if (!resolved) return;
  const { table, location } = resolved;
  const writeIds = currentWriteIds(cluster, table);
  for (const { kind, name, maxWriteId } of acidDirectories(cluster, location)) {
    if (kind !== "base") continue;
    const isUnmarked = writeIds.isValid(maxWriteId)
      ? cluster.has(quirk)
      : cluster.departs(quirk, `left ${name} of ${qualifiedName(table)} unmarked, though its id aborted`);
    if (isUnmarked) continue;
    for (const { relativePath, text } of ACID_V2.compactedMarkers(name)) {
      cluster.hdfs.write(`${location}/${relativePath}`, text);
    }
  }
}
