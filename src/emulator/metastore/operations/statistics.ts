// The metastore's calls that read and change statistics.

import { sameFields } from "../objects/equality.js";
import { isPartitioned } from "../objects/kinds.js";
import { type ColumnStatistics, type Partition, qualifiedName, type Table } from "../objects/objects.js";
import { accuracyOf, asStale, type Holder, withAccuracy } from "../objects/statistics-accuracy.js";
import type { Metastore } from "./metastore.js";

/** As it is now. Undefined if it has been dropped. */
export function currentHolder(
  { catalog }: Metastore,
  table: Table,
  partition: Partition | undefined,
): Holder | undefined {
  return partition ? catalog.partitions.get(table, partition.values) : catalog.tables.get(table);
}

export function storeWithoutEvent({ catalog }: Metastore, table: Table, holder: Holder): void {
  if ("values" in holder) catalog.partitions.update(table, holder);
  else catalog.tables.update(table, holder);
}

/** The stored statistics of the columns that the holder's flag vouches for. */
export function accurateColumns({ catalog }: Metastore, table: Table, holder: Holder): readonly ColumnStatistics[] {
  const { columns } = accuracyOf(holder);
  if (columns.length === 0) return [];
  return catalog.columnStatistics.get(table, holder).filter(({ colName }) => columns.includes(colName));
}

/** Replaces the statistics of these columns, and marks them accurate. */
export function updateColumnStatistics(
  metastore: Metastore,
  table: Table,
  partition: Partition | undefined,
  colStats: readonly ColumnStatistics[],
): void {
  const before = currentHolder(metastore, table, partition);
  if (!before || colStats.length === 0) return;
  const holder = withAccuracy(before, {
    columns: [...new Set([...accuracyOf(before).columns, ...colStats.map(({ colName }) => colName)])],
  });
  if (holder !== before) storeWithoutEvent(metastore, table, holder);
  metastore.catalog.columnStatistics.set(table, holder, colStats, metastore.nowSeconds);
  if (!metastore.capabilities.fullStatistics) return;
  const tableObj = metastore.catalog.tables.get(table) as Table;
  const { writeId, parameters } = holder;
  metastore.events.log(
    partition
      ? { type: "UPDATE_PART_COL_STAT_EVENT", tableObj, partVals: partition.values, writeId, parameters, colStats }
      : { type: "UPDATE_TBL_COL_STAT_EVENT", tableObj, writeId, parameters, colStats },
    tableObj,
  );
}

/** Tells whether a holder of statistics that an aborted write left may stay marked accurate. */
function keepsAbortedAccurate(metastore: Metastore, table: Table, holder: Holder): boolean {
  const effect = `left the statistics of ${qualifiedName(table)} accurate, though they count the aborted write id ${holder.writeId}`;
  return metastore.departs("aborted-statistics-turn-accurate", effect);
}

/** An ALTER's event carries the statistics, and may reach a replica whose bootstrap never heard of the abort. */
function spreadsAborted(metastore: Metastore, table: Table, holder: Holder): boolean {
  const { writeId } = holder;
  if (!writeId || !metastore.txnStore.writeIds.uncommitted(table).aborted.has(writeId)) return false;
  return isAnyAccurate(holder) && !keepsAbortedAccurate(metastore, table, holder);
}

/** What an ALTER does to statistics. Gives the table or partition to store. */
export function followAlter<T extends Holder>(metastore: Metastore, table: Table, before: T, after: T): T {
  const turnsStale = before.sd.location !== after.sd.location || spreadsAborted(metastore, table, after);
  const kept = turnsStale ? asStale(after) : after;
  if (sameFields(before.sd.cols, after.sd.cols)) return kept;
  // As in Hive, a column that has no figures yet stays in the flag, even under a name that it has lost.
  const gone = metastore.catalog.columnStatistics
    .get(table, before)
    .filter(({ colName, colType }) => !after.sd.cols.some(({ name, type }) => name === colName && type === colType))
    .map(({ colName }) => colName);
  if (gone.length === 0) return kept;
  metastore.catalog.columnStatistics.remove(table, before, gone);
  return withAccuracy(kept, { columns: accuracyOf(kept).columns.filter((name) => !gone.includes(name)) });
}

/**
 * For rows that come or go with no ALTER.
 * We log no event for it, so that the log stays Hive's. `writeId` becomes the holder's.
 */
export function markStale(
  metastore: Metastore,
  table: Table,
  partition: Partition | undefined,
  writeId?: number,
): void {
  const before = currentHolder(metastore, table, partition);
  if (!before) return;
  const after = asStale(before);
  if (writeId !== undefined) storeWithoutEvent(metastore, table, { ...after, writeId });
  else if (after !== before) storeWithoutEvent(metastore, table, after);
}

function isAnyAccurate(holder: Holder): boolean {
  return asStale(holder) !== holder;
}

/** A stream gathers no statistics, and sends a replica none. */
export function markStreamed(metastore: Metastore, table: Table, partition: Partition | undefined): void {
  const holder = currentHolder(metastore, table, partition);
  if (!holder || !isAnyAccurate(holder)) return;
  const effect = `left the statistics of ${qualifiedName(table)} accurate after a write that they do not count`;
  if (!metastore.departs("stream-leaves-statistics-accurate", effect)) markStale(metastore, table, partition);
}

/** Before aborted transactions are forgotten, after which their write ids would pass for committed. */
export function markAbortedStale(metastore: Metastore): void {
  const { backend, catalog } = metastore;
  const aborted = backend.all<[dbName: string, tableName: string, writeIds: string]>(
    `SELECT T2W_DATABASE, T2W_TABLE, group_concat(T2W_WRITEID) FROM TXN_TO_WRITE_ID
     WHERE T2W_TXNID IN (SELECT TXN_ID FROM TXNS WHERE TXN_STATE = 'a') GROUP BY 1, 2`,
  );
  for (const [dbName, tableName, list] of aborted) {
    const table = catalog.tables.get({ dbName, tableName });
    if (!table) continue;
    const writeIds = new Set<number | undefined>(list.split(",").map(Number));
    for (const partition of isPartitioned(table) ? catalog.partitions.list(table) : [undefined]) {
      const holder = partition ?? table;
      if (!writeIds.has(holder.writeId) || !isAnyAccurate(holder)) continue;
      if (!keepsAbortedAccurate(metastore, table, holder)) markStale(metastore, table, partition);
    }
  }
}
