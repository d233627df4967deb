// Takes the tables that are transactional already from ACID version 1 to version 2.

import type { Operation } from "../../../sim/operation.js";
import type { Table } from "../../metastore/objects/objects.js";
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
import { acidDirectories, currentWriteIds, resolve } from "../../services/compactor/targets.js";
import { work } from "../../services/compactor/worker.js";
import { ACID_V2 } from "../../storage/acid/acid-v2.js";
import { acidState } from "../../storage/acid-state.js";
import { INSERT } from "../../storage/codec.js";
import { readEvents } from "../../storage/reader.js";
import { isException } from "../../values/failures.js";
import type { Cluster } from "../cluster.js";

function targetsOf(cluster: Cluster, table: Table): CompactionTarget[] {
  return partitionsOrTable(cluster, table).map((partition) => ({
    table,
    partition: partition && partitionName(table, partition.values),
  }));
}

/** Version 2 reads a delta of inserts as it is, but not one that holds an update or a delete. */
function needsCompaction(cluster: Cluster, target: CompactionTarget): boolean {
  const resolved = resolve(cluster, target);
  if (!resolved) return false;
  const { table, partition, location } = resolved;
  const txnIds = currentWriteIds(cluster, table);
  try {
    const { deltas } = acidState(cluster.hdfs, location, txnIds);
    return readEvents(cluster.hdfs, table, partition, { deltas, originals: [] }, txnIds).some(({ records }) =>
      records.some(({ acid }) => acid?.operation !== INSERT),
    );
  } catch (error) {
    if (!isException(error)) throw error;
    // The compaction will fail too, and SHOW COMPACTIONS will tell of it.
    return true;
  }
}

/** Hive's PreUpgradeTool. As there, a compaction that fails does not stop the upgrade. */
export function* compactForUpgrade(cluster: Cluster, tables: readonly Table[]): Operation {
  // The clients of open transactions died with the cluster, and no compaction can go past such a transaction.
  for (const { id } of openTxnsBelow(cluster, nextTxnId(cluster))) abortTxn(cluster, id, "operator");
  for (const target of tables.flatMap((table) => targetsOf(cluster, table))) {
    if (!needsCompaction(cluster, target)) continue;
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
  for (const txnId of takeSnapshot(cluster).exceptions.keys()) mapWriteId(cluster, table, txnId, txnId);
  traceHiddenWriteIds(cluster, table);
  // Our own step. Version 2 takes a base without the marker for an INSERT OVERWRITE's, and would
  // discard one that is named after the aborted end of a stream's batch.
  for (const target of targetsOf(cluster, table)) {
    const location = resolve(cluster, target)?.location;
    for (const { kind, name } of location ? acidDirectories(cluster, location) : []) {
      const markers = kind === "base" ? ACID_V2.compactedMarkers(name) : [];
      for (const { relativePath, text } of markers) cluster.hdfs.write(`${location}/${relativePath}`, text);
    }
  }
}
