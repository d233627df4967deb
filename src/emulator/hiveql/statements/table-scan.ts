// Reads the rows of one table for a query, from the files of the partitions that are left after pruning.

import type { Operation } from "../../../sim/operation.js";
import { isPartitioned } from "../../metastore/objects/kinds.js";
import type { Partition, Table } from "../../metastore/objects/objects.js";
import { point } from "../../runtime/points.js";
import { readerState } from "../../storage/acid-state.js";
import { PARQUET_BY_INDEX } from "../../storage/codec.js";
import type { FileRecords } from "../../storage/file-records.js";
import { asQueried } from "../../storage/insert-only-originals.js";
import { type ReadObserver, readObserved } from "../../storage/observed-read.js";
import { readRows } from "../../storage/reader.js";
import { partitionRow } from "../../storage/schema.js";
import { rowKey } from "../../values/comparison/compare.js";
import { sizeOf, sizeOfReferences } from "../../values/sizes.js";
import type { Row } from "../../values/types.js";
import type { StatementContext } from "../compiler.js";
import type { HiveServer } from "../hive-server.js";
import type { Scan } from "../query/plan.js";
import { concatenate } from "../query/relation.js";
import { assertUndisturbed, txnFor } from "./resolve.js";
import { systemRows } from "./system/system-databases.js";
import { rowIdValue } from "./virtual-columns.js";

/** As in Hive's metastore, an index finds the partitions whose keys equal constants. */
export function partitionsOf({ catalog, profile }: HiveServer, table: Table, scan: Scan): Partition[] {
  const { keyEqualities } = scan;
  const keyOf = ({ values }: Partition): unknown => {
    const row = partitionRow(table, values);
    return rowKey(keyEqualities.map((equality) => equality.keyOf(row)));
  };
  const index = { name: `${profile.builtins} ${keyEqualities.map(({ signature }) => signature)}`, keyOf };
  const candidates =
    keyEqualities.length === 0
      ? catalog.partitions.list(table)
      : catalog.partitions.find(table, index, rowKey(keyEqualities.map(({ wanted }) => wanted)));
  return candidates.filter((partition) => scan.mayMatch(partitionRow(table, partition.values)));
}

export function* readScan(
  context: StatementContext,
  table: Table,
  scan: Scan,
  observers: readonly ReadObserver[],
): Operation<{ rows: Row[]; fileCount: number }> {
  const { server, txn } = context;
  const fromMetastore = systemRows(server, table);
  if (fromMetastore) return { rows: fromMetastore, fileCount: 0 };
  const writeIds = txnFor(context, table)?.validWriteIds(table);
  const partitions = isPartitioned(table) ? partitionsOf(server, table, scan) : [undefined];
  yield point("query.read", { table: table.tableName });
  // After a pause the query could otherwise read a half-cleaned directory, or the files of another table.
  assertUndisturbed(context, table);
  // The table's own property outranks the session's setting.
  const configured = context.conf.flag(PARQUET_BY_INDEX)
    ? { ...table, parameters: { [PARQUET_BY_INDEX]: "true", ...table.parameters } }
    : table;
  const isExtended = isPartitioned(table) || scan.usesVirtualColumns;
  const width = isExtended ? table.sd.cols.length + table.partitionKeys.length : 0;
  const rowBytes = sizeOfReferences(width) + (scan.usesVirtualColumns ? sizeOf([0, 0, 0]) : 0);
  const rows: Row[] = [];
  let fileCount = 0;
  for (const partition of partitions) {
    const keys = partition ? partitionRow(table, partition.values) : [];
    const { location } = (partition ?? table).sd;
    const read = (): readonly FileRecords[] =>
      readRows(
        server,
        configured,
        partition,
        writeIds,
        writeIds && asQueried(server, context.conf, table, readerState(server, location, writeIds)),
      );
    const files = txn && writeIds ? readObserved(observers, { txnId: txn.id, table, partition }, read) : read();
    fileCount += files.length;
    for (const { uri, records } of files) {
      server.sim.current.loan.borrow(records.length * rowBytes);
      for (const { row, acid } of records) {
        if (!scan.usesVirtualColumns) rows.push(partition ? concatenate(row, row.length, keys) : row);
        else {
          const virtual = acid && writeIds ? [uri, rowIdValue(acid)] : [uri];
          rows.push(concatenate(row, row.length, partition ? keys.concat(virtual) : virtual));
        }
      }
    }
  }
  return { rows, fileCount };
}
