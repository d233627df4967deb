// What the initiator, the worker and the cleaner all need to know of a table or partition.

import { isPartitioned, isTransactional, isTrue } from "../../metastore/objects/kinds.js";
import type { Partition, Table } from "../../metastore/objects/objects.js";
import { BOOTSTRAP_END_ID, CHECKPOINT, FIRST_INCREMENTAL_PENDING } from "../../metastore/objects/repl-parameters.js";
import { ValidWriteIds } from "../../metastore/objects/valid-write-ids.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import type { CompactionTarget } from "../../metastore/txn/compaction-queue.js";
import { takeSnapshot, validWriteIds } from "../../metastore/txn/snapshot.js";
import { type AcidDirectory, acidDirectoryOf } from "../layout.js";

export interface ResolvedTarget {
  readonly table: Table;
  readonly partition: Partition | undefined;
  readonly location: string;
}

/** Undefined if it is gone, or has no files that the compactor could work on. */
export function resolve({ catalog, hdfs }: Metastore, target: CompactionTarget): ResolvedTarget | undefined {
  const table = catalog.tables.get(target.table);
  if (!table || !isTransactional(table)) return undefined;
  const partition = target.partition === undefined ? undefined : catalog.partitions.byName(table, target.partition);
  if (!partition && (isPartitioned(table) || target.partition !== undefined)) return undefined;
  const { location } = (partition ?? table).sd;
  return hdfs.knows(location) ? { table, partition, location } : undefined;
}

export function isSorted({ table, partition }: ResolvedTarget): boolean {
  return (partition ?? table).sd.sortCols.length > 0;
}

export function awaitsFirstIncremental({ catalog }: Metastore, table: Table): boolean {
  const database = catalog.databases.get(table.dbName);
  return [table, database].some((object) => object && isTrue(object.parameters, FIRST_INCREMENTAL_PENDING));
}

/** Whether a replica keeps BOOTSTRAP_END_ID. A real build keeps only the pending flag, or not even that. */
export function remembersBootstrapEnd(metastore: Metastore): boolean {
  return metastore.capabilities.pendingFlag && !metastore.has("pending-flag-cleared-early");
}

/** From a bootstrap of any of its tables until the replica has replayed all that overlapped that dump. */
export function isCatchingUp(metastore: Metastore, table: Table): boolean {
  return (
    remembersBootstrapEnd(metastore) &&
    metastore.catalog.databases.get(table.dbName)?.parameters[BOOTSTRAP_END_ID] !== undefined
  );
}

/** A bootstrap installs the write ids before the files, so a base made now would bury the deltas that are still to come. */
export function isHalfLoaded(metastore: Metastore, { table, partition }: ResolvedTarget): boolean {
  return isCatchingUp(metastore, table) && !(CHECKPOINT in (partition ?? table).parameters);
}

export function acidDirectories({ hdfs }: Metastore, location: string): AcidDirectory[] {
  return hdfs.listIfExists(location).flatMap((child) => acidDirectoryOf(child) ?? []);
}

export function currentWriteIds(metastore: Metastore, table: Table): ValidWriteIds {
  return validWriteIds(metastore, table, takeSnapshot(metastore));
}

/**
 * The write ids that the compactor may touch, at most up to `highest`. All have ended, and no delta
 * lies partly among them: a base that took half of a stream's delta would leave its rows in both.
 */
export function settledWriteIds(
  metastore: Metastore,
  { table, location }: ResolvedTarget,
  highest: number = Number.POSITIVE_INFINITY,
  current = currentWriteIds(metastore, table),
): ValidWriteIds {
  let limit = Math.min(highest, current.highWatermark, current.minOpen - 1);
  for (const { minWriteId, maxWriteId } of acidDirectories(metastore, location).sort(byFirstIdDescending)) {
    if (minWriteId <= limit && limit < maxWriteId) limit = Math.max(0, minWriteId - 1);
  }
  return new ValidWriteIds(limit, [], current.aborted.upTo(limit), current.acidFormat, current.txns);
}

function byFirstIdDescending(a: AcidDirectory, b: AcidDirectory): number {
  return b.minWriteId - a.minWriteId;
}
