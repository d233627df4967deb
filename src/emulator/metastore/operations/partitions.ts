import { isWithin, parentOf } from "../../hdfs/paths.js";
import { HiveException } from "../../values/errors.js";
import { isManaged, isPartitioned, kindOf, ownsData } from "../objects/kinds.js";
import {
  type Partition,
  qualifiedName,
  type Table,
  type TableRef,
  withLocation,
  withParameters,
  withTableColumns,
} from "../objects/objects.js";
import { partitionName } from "../objects/partition-names.js";
import { forgetTxnRecords, movePartitionTxnRecords } from "../txn/table-records.js";
import { assertRelocatable, setTableParameters, touched } from "./alter-table.js";
import { deleteData, recycle } from "./change-management.js";
import { assertRenameAllowed } from "./databases.js";
import type { Metastore } from "./metastore.js";
import { assertWhitelisted } from "./partition-whitelist.js";
import { followAlter } from "./statistics.js";
import { requireTable } from "./tables.js";
import { filesForEvent, isReachable } from "./warehouse.js";

export function requirePartition(metastore: Metastore, table: Table, values: readonly string[]): Partition {
  const partition = metastore.catalog.partitions.get(table, values);
  if (!partition) throw new HiveException(`Partition not found ${partitionName(table, values)}`, 10006);
  return partition;
}

/** What holds a table's files: each of its partitions, or, as `undefined`, the table itself. */
export function partitionsOrTable(metastore: Metastore, table: Table): readonly (Partition | undefined)[] {
  return isPartitioned(table) ? metastore.catalog.partitions.list(table) : [undefined];
}

/** A view's partition has none. */
export function defaultPartitionLocation(table: Table, values: readonly string[]): string {
  return kindOf(table) === "view" ? "" : `${table.sd.location}/${partitionName(table, values)}`;
}

/** A partition, not yet added, that takes its table's storage. */
export function newPartition(
  metastore: Metastore,
  table: Table,
  values: readonly string[],
  location?: string,
): Partition {
  const sd = {
    ...table.sd,
    location: location ? metastore.hdfs.qualify(location) : defaultPartitionLocation(table, values),
  };
  return touched(metastore, { values, createTime: metastore.nowSeconds, sd, parameters: {} });
}

/** Adds all of them, under one event, or none. A statement passes its own `conf`. */
export function addPartitions(
  metastore: Metastore,
  ref: TableRef,
  added: readonly Partition[],
  conf = metastore.conf,
): void {
  const { catalog, hdfs } = metastore;
  const tableObj = requireTable(metastore, ref);
  for (const { values } of added) assertWhitelisted(conf, values);
  const names = new Set<string>();
  for (const { values, sd } of added) {
    const name = partitionName(tableObj, values);
    if (names.has(name) || catalog.partitions.byName(tableObj, name)) {
      throw new HiveException(`AlreadyExistsException(message:Partition already exists: ${name})`);
    }
    names.add(name);
    if (isReachable(metastore, sd.location)) hdfs.mkdirs(sd.location);
  }
  const partitions = added.map((partitionObj) => ({
    partitionObj,
    files: filesForEvent(metastore, tableObj, partitionObj.sd.location),
  }));
  for (const partition of added) catalog.partitions.insert(tableObj, partition);
  metastore.events.log({ type: "ADD_PARTITION", tableObj, partitions }, tableObj);
}

/** Replaces a partition's definition, under the same values. */
export function alterPartition(
  metastore: Metastore,
  ref: TableRef,
  wanted: Partition,
  isTruncateOp = false,
  writeId?: number,
): void {
  const tableObj = requireTable(metastore, ref);
  const partitionObjBefore = requirePartition(metastore, tableObj, wanted.values);
  if (partitionObjBefore.sd.location !== wanted.sd.location) assertRelocatable(metastore, tableObj);
  const partitionObjAfter = followAlter(metastore, tableObj, partitionObjBefore, wanted);
  metastore.catalog.partitions.update(tableObj, partitionObjAfter);
  metastore.events.log(
    { type: "ALTER_PARTITION", tableObj, partitionObjBefore, partitionObjAfter, isTruncateOp, writeId },
    tableObj,
  );
}

/** Gives each partition the table's columns, for ALTER TABLE ... CASCADE. */
export function cascadeColumns(metastore: Metastore, table: Table): void {
  const { partitions } = metastore.catalog;
  const all = partitions.list(table);
  const effect = `changed the columns of the partitions of ${qualifiedName(table)}, and logged no event for them`;
  const isUnlogged = all.length > 0 && metastore.departs("cascade-logs-no-partitions", effect);
  for (const partition of all) {
    const wanted = withTableColumns(table, partition);
    if (isUnlogged) partitions.update(table, followAlter(metastore, table, partition, wanted));
    else alterPartition(metastore, table, wanted);
  }
}

export function setPartitionParameters(
  metastore: Metastore,
  ref: TableRef,
  values: readonly string[],
  changes: Readonly<Record<string, string | undefined>>,
): void {
  alterPartition(
    metastore,
    ref,
    withParameters(requirePartition(metastore, requireTable(metastore, ref), values), changes),
  );
}

/** Of a partition, or of the table itself if there is none. */
export function setHolderParameters(
  metastore: Metastore,
  ref: TableRef,
  partition: Partition | undefined,
  changes: Readonly<Record<string, string | undefined>>,
): void {
  if (partition) setPartitionParameters(metastore, ref, partition.values, changes);
  else setTableParameters(metastore, ref, changes);
}

/** A managed table's partition moves to the default location of its new name. */
export function renamePartition(
  metastore: Metastore,
  ref: TableRef,
  from: readonly string[],
  to: readonly string[],
  conf = metastore.conf,
): void {
  const { catalog, hdfs } = metastore;
  const tableObj = requireTable(metastore, ref);
  assertRenameAllowed(metastore, ref.dbName, "Partition");
  assertWhitelisted(conf, to);
  const partitionObjBefore = requirePartition(metastore, tableObj, from);
  const failure = (reason: string): HiveException => new HiveException(`Unable to rename partition. ${reason}`);
  if (catalog.partitions.get(tableObj, to)) throw failure(`Partition already exists: ${partitionName(tableObj, to)}`);

  let partitionObjAfter = touched(metastore, { ...partitionObjBefore, values: to });
  if (isManaged(tableObj)) {
    const [oldLocation, newLocation] = [partitionObjBefore.sd.location, defaultPartitionLocation(tableObj, to)];
    if (hdfs.exists(newLocation)) throw failure(`New location for this partition already exists : ${newLocation}`);
    recycle(metastore, tableObj, oldLocation, "copy");
    if (hdfs.exists(oldLocation)) hdfs.rename(oldLocation, newLocation);
    partitionObjAfter = withLocation(partitionObjAfter, newLocation);
  }
  const oldId = catalog.partitions.idOf(tableObj, partitionName(tableObj, from));
  catalog.partitions.delete(tableObj, from);
  catalog.partitions.insert(tableObj, partitionObjAfter);
  catalog.columnStatistics.followRename(tableObj, partitionObjAfter, oldId);
  movePartitionTxnRecords(metastore, tableObj, partitionName(tableObj, from), partitionName(tableObj, to));
  metastore.events.log(
    { type: "ALTER_PARTITION", tableObj, partitionObjBefore, partitionObjAfter, isTruncateOp: false },
    tableObj,
  );
}

export function dropPartition(
  metastore: Metastore,
  ref: TableRef,
  partitionValues: readonly string[],
  purge: boolean,
): void {
  const tableObj = requireTable(metastore, ref);
  const partition = requirePartition(metastore, tableObj, partitionValues);
  const { location } = partition.sd;
  if (ownsData(metastore.capabilities, tableObj) && isReachable(metastore, location)) {
    deleteData(metastore, tableObj, location, purge);
    deleteEmptyParents(metastore, tableObj, location);
  }
  metastore.catalog.columnStatistics.remove(tableObj, partition);
  metastore.catalog.partitions.delete(tableObj, partitionValues);
  forgetTxnRecords(metastore, tableObj, { partition: partitionName(tableObj, partitionValues) });
  metastore.events.log({ type: "DROP_PARTITION", tableObj, partitionValues }, tableObj);
}

function deleteEmptyParents({ hdfs }: Metastore, table: Table, location: string): void {
  const isInside = (uri: string): boolean => uri !== table.sd.location && isWithin(uri, table.sd.location);
  for (let uri = parentOf(location); isInside(uri) && hdfs.listIfExists(uri).length === 0; uri = parentOf(uri)) {
    hdfs.delete(uri);
  }
}
