import { metaException } from "../backend/meta-exception.js";
import { isReplicationSource } from "../objects/kinds.js";
import { qualifiedName, type Table, withLocation } from "../objects/objects.js";
import { withAccuracy } from "../objects/statistics-accuracy.js";
import { recycle } from "./change-management.js";
import { requireDatabase } from "./databases.js";
import type { Metastore } from "./metastore.js";
import { addPartitions, defaultPartitionLocation } from "./partitions.js";

/**
 * Moves the partitions whose first values are `prefix`, with one rename of their directory. It logs
 * one ADD_PARTITION, which lists the files, and then a DROP_PARTITION for each.
 */
export function exchangePartitions(metastore: Metastore, from: Table, to: Table, prefix: readonly string[]): void {
  const { catalog, hdfs } = metastore;
  const isReplicated = ({ dbName }: Table): boolean => isReplicationSource(requireDatabase(metastore, dbName));
  if (from.dbName !== to.dbName && (isReplicated(from) || isReplicated(to)))
    throw metaException(`Exchange partition not allowed for hive.${qualifiedName(from)} Dest db : ${to.dbName}`);
  const [oldLocation, newLocation] = [defaultPartitionLocation(from, prefix), defaultPartitionLocation(to, prefix)];
  if (hdfs.exists(newLocation))
    throw metaException(`Cannot rename the source path. The destination path already exists: ${newLocation}`);

  const moved = catalog.partitions.list(from).filter(({ values }) => prefix.every((value, at) => value === values[at]));
  // Earlier events name the files by their old paths, so a load of those events needs a copy.
  const needsCopy = from.tableType !== "EXTERNAL_TABLE" && isReplicated(from);
  const effect = `moved ${oldLocation} to ${qualifiedName(to)}, and kept no copy for change management`;
  if (needsCopy && !metastore.departs("exchange-keeps-no-copy", effect)) recycle(metastore, from, oldLocation, "copy");
  if (hdfs.exists(oldLocation)) hdfs.rename(oldLocation, newLocation);
  for (const partition of moved) {
    catalog.columnStatistics.remove(from, partition);
    catalog.partitions.delete(from, partition.values);
  }
  addPartitions(
    metastore,
    to,
    moved.map((partition) =>
      withLocation(withAccuracy(partition, { columns: [] }), defaultPartitionLocation(to, partition.values)),
    ),
  );
  for (const { values } of moved)
    metastore.events.log({ type: "DROP_PARTITION", tableObj: from, partitionValues: values }, from);
}
