import { isWithin } from "../../hdfs/paths.js";
import { HiveException, UnsupportedError } from "../../values/errors.js";
import {
  isNonNative,
  isPartitioned,
  isTransactional,
  isTranslated,
  LAST_DDL_TIME,
  ownsData,
} from "../objects/kinds.js";
import { qualifiedName, type Table, type TableRef, withLocation, withParameters } from "../objects/objects.js";
import { forgetTxnRecords } from "../txn/table-records.js";
import { deleteData } from "./change-management.js";
import { requireDatabase } from "./databases.js";
import type { Metastore } from "./metastore.js";
import { assertWellPlaced, defaultTableLocation, filesForEvent, isReachable } from "./warehouse.js";

export function requireTable(metastore: Metastore, ref: TableRef): Table {
  const table = metastore.catalog.tables.get(ref);
  if (!table) throw new HiveException(`Table not found ${qualifiedName(ref)}`, 10001);
  return table;
}

export function assertValidTableName(name: string): void {
  if (!/^\w+$/.test(name)) throw new HiveException(`[${name}]: is not a valid table name`);
}

/** It also forbids a DROP, so it cannot wait until the rows are read, as other properties do. */
export function refuseProtectMode({ capabilities }: Metastore, { parameters }: Table): void {
  if (capabilities.protectMode && parameters.PROTECT_MODE) throw new UnsupportedError("the property PROTECT_MODE");
}

/** Stores the table as it is given: its kind is the caller's choice. An empty location means the default. */
export function createTable(metastore: Metastore, wanted: Table): Table {
  const database = requireDatabase(metastore, wanted.dbName);
  assertValidTableName(wanted.tableName);
  refuseProtectMode(metastore, wanted);
  if (metastore.catalog.tables.get(wanted)) {
    throw new HiveException(`AlreadyExistsException(message:Table hive.${qualifiedName(wanted)} already exists)`);
  }
  const hasFiles = wanted.tableType !== "VIRTUAL_VIEW";
  const location = hasFiles
    ? metastore.hdfs.qualify(wanted.sd.location || defaultTableLocation(metastore, database, wanted))
    : "";
  if (wanted.sd.location && !isTranslated(wanted))
    assertWellPlaced(metastore, database, withLocation(wanted, location));
  if (isReachable(metastore, location)) metastore.hdfs.mkdirs(location);
  const tableObj = withParameters(withLocation({ ...wanted, createTime: metastore.nowSeconds }, location), {
    [LAST_DDL_TIME]: wanted.parameters[LAST_DDL_TIME] ?? String(metastore.nowSeconds),
  });
  const files = isPartitioned(tableObj) || isNonNative(tableObj) ? [] : filesForEvent(metastore, tableObj, location);
  metastore.catalog.tables.insert(tableObj);
  metastore.events.log({ type: "CREATE_TABLE", tableObj, files }, tableObj);
  return requireTable(metastore, tableObj);
}

export interface DropOptions {
  /** Bypass the trash. */
  readonly purge: boolean;
  /** For a replayed CREATE_TABLE that replaces its own bootstrapped copy, whose write ids are the same. */
  readonly keepWriteIds?: boolean;
  /** For a load that replaces an external table's definition, but not its mirrored files. */
  readonly keepData?: boolean;
}

export function dropTable(metastore: Metastore, ref: TableRef, { purge, keepWriteIds, keepData }: DropOptions): void {
  const { catalog } = metastore;
  const tableObj = requireTable(metastore, ref);
  const partitions = catalog.partitions.list(tableObj);
  if (ownsData(metastore.capabilities, tableObj) && !keepData) {
    const { location } = tableObj.sd;
    const elsewhere = partitions.map((partition) => partition.sd.location).filter((uri) => !isWithin(uri, location));
    for (const uri of [...elsewhere, location]) deleteData(metastore, tableObj, uri, purge);
  }
  for (const holder of [tableObj, ...partitions]) catalog.columnStatistics.remove(tableObj, holder);
  for (const partition of partitions) catalog.partitions.delete(tableObj, partition.values);
  catalog.constraints.deleteAll(tableObj);
  catalog.tables.delete(tableObj);
  if (isTransactional(tableObj)) forgetTxnRecords(metastore, tableObj, { keepWriteIds });
  metastore.events.log({ type: "DROP_TABLE", tableObj }, tableObj);
}
