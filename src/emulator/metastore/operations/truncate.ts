// TRUNCATE removes the files first and logs afterwards, so its two halves are apart.

import type { Cluster } from "../../cluster/cluster.js";
import { isTrue } from "../objects/kinds.js";
import type { Partition, Table } from "../objects/objects.js";
import { asEmpty, type Holder } from "../objects/statistics-accuracy.js";
import { alterTable, touched } from "./alter-table.js";
import { deleteData } from "./change-management.js";
import { alterPartition, requirePartition } from "./partitions.js";
import { markStale } from "./statistics.js";
import { requireTable } from "./tables.js";

/** Deletes and recreates the location. Hive 3.1 writes no empty base, so even an older snapshot loses the rows. */
export function truncateFiles(cluster: Cluster, table: Table, partition: Partition | undefined): void {
  const { location } = (partition ?? table).sd;
  deleteData(cluster, table, location, isTrue(table.parameters, "auto.purge"));
  cluster.hdfs.mkdirs(location);
  if (!table.temporary) markStale(cluster, table, partition);
  cluster.sim.emit({ type: "truncated", database: table.dbName, table: table.tableName, path: location }, cluster.name);
}

/** Column statistics stay in the backend, stale. */
function emptied<T extends Holder>(cluster: Cluster, holder: T): T {
  return touched(cluster, "numRows" in holder.parameters ? { ...asEmpty(holder, []), writeId: undefined } : holder);
}

/** An ALTER with `isTruncateOp`, then a plain one. */
export function logTruncate(cluster: Cluster, ref: Table, values: readonly string[] | undefined): void {
  for (const isTruncateOp of [true, false]) {
    const table = requireTable(cluster, ref);
    if (values)
      alterPartition(cluster, table, emptied(cluster, requirePartition(cluster, table, values)), isTruncateOp);
    else alterTable(cluster, emptied(cluster, table), isTruncateOp);
  }
}
