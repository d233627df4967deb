// TRUNCATE removes the files first and logs afterwards, so each half is a call of its own.

import { isTrue } from "../objects/kinds.js";
import type { Partition, Table } from "../objects/objects.js";
import { asEmpty, asStale, type Holder } from "../objects/statistics-accuracy.js";
import { nextWriteId } from "../txn/write-ids.js";
import { alterTable, touched } from "./alter-table.js";
import { deleteData } from "./change-management.js";
import type { Metastore } from "./metastore.js";
import { alterPartition, requirePartition } from "./partitions.js";
import { markStale } from "./statistics.js";
import { requireTable } from "./tables.js";

/** Deletes and recreates the location. Hive 3.1 writes no empty base, so even an older snapshot loses the rows. */
export function truncateFiles(metastore: Metastore, table: Table, partition: Partition | undefined): void {
  const { location } = (partition ?? table).sd;
  deleteData(metastore, table, location, isTrue(table.parameters, "auto.purge"));
  metastore.hdfs.mkdirs(location);
  if (!table.temporary) markStale(metastore, table, partition);
  metastore.sim.emit(
    { type: "truncated", database: table.dbName, table: table.tableName, path: location },
    metastore.name,
  );
}

/** Column statistics stay in the backend, stale. A write with a higher id than an empty base's keeps its rows. */
function emptied<T extends Holder>(metastore: Metastore, table: Table, holder: T, writeId: number | undefined): T {
  if (writeId !== undefined && nextWriteId(metastore, table) > writeId + 1) return touched(metastore, asStale(holder));
  return touched(metastore, "numRows" in holder.parameters ? { ...asEmpty(holder, []), writeId } : holder);
}

/** An ALTER with `isTruncateOp`, then a plain one. `writeId` is that of the empty base, if there is one. */
export function logTruncate(
  metastore: Metastore,
  ref: Table,
  values: readonly string[] | undefined,
  writeId?: number,
): void {
  for (const isTruncateOp of [true, false]) {
    const table = requireTable(metastore, ref);
    const partition = values && requirePartition(metastore, table, values);
    if (partition)
      alterPartition(metastore, table, emptied(metastore, table, partition, writeId), isTruncateOp, writeId);
    else alterTable(metastore, emptied(metastore, table, table, writeId), isTruncateOp, writeId);
  }
}
