// Joins the pure query engine to a cluster: names to tables, scans to files.

import { type Operation, sleep } from "../../../sim/operation.js";
import { isPartitioned, kindOf } from "../../metastore/objects/kinds.js";
import { type Partition, qualifiedName, type Table } from "../../metastore/objects/objects.js";
import type { Lock } from "../../metastore/txn/locks.js";
import { countTxnRows } from "../../metastore/txn/table-records.js";
import { point } from "../../runtime/points.js";
import { acidFormatOf } from "../../storage/acid/acid-formats.js";
import { readerState } from "../../storage/acid-state.js";
import { PARQUET_BY_INDEX, type RowId } from "../../storage/codec.js";
import type { FileRecords } from "../../storage/file-records.js";
import { asQueried } from "../../storage/insert-only-originals.js";
import { type ReadObserver, readObserved } from "../../storage/observed-read.js";
import { readRows } from "../../storage/reader.js";
import { columnsOf, partitionRow } from "../../storage/schema.js";
import { rowKey } from "../../values/comparison/compare.js";
import { HiveError } from "../../values/errors.js";
import { sizeOf, sizeOfReferences } from "../../values/sizes.js";
import { BIGINT, INT, STRING } from "../../values/type-name.js";
import type { Column, Row, Value } from "../../values/types.js";
import type { Query } from "../ast/query.js";
import type { StatementContext } from "../compiler.js";
import type { HiveServer } from "../hive-server.js";
import { parseQuery } from "../parser/parse.js";
import type { QueryEnvironment, ResultColumn, Scan, TargetTypes } from "../query/plan.js";
import { planQuery } from "../query/planner.js";
import { concatenate } from "../query/relation.js";
import { assertUndisturbed, locksOn, resolveTable, txnFor } from "./resolve.js";
import { assertPartitionLimit, assertStrictChecks, isStrict } from "./strict-mode.js";
import { systemRows } from "./system/system-databases.js";

const FILE_NAME: Column = { name: "input__file__name", type: STRING };

function rowIdColumn(firstField: string): Column {
  const fields = [
    { name: firstField, type: BIGINT },
    { name: "bucketid", type: INT },
    { name: "rowid", type: BIGINT },
  ];
  return { name: "row__id", type: { kind: "struct", fields } };
}

export const ROW_ID = rowIdColumn("writeid");

function rowIdValue({ originalTransaction, bucket, rowId }: RowId): Value {
  return [BigInt(originalTransaction), bucket, BigInt(rowId)];
}

export function rowIdFrom(value: Value | undefined): RowId {
  const [writeId, bucket, rowId] = value as [bigint, number, bigint];
  return { originalTransaction: Number(writeId), bucket, rowId: Number(rowId) };
}

export interface PreparedQuery {
  readonly columns: readonly ResultColumn[];
  readonly locks: readonly Lock[];
  /** The partitions of a table that the query may read. */
  partitionsRead(table: Table): Partition[];
  run(observers?: readonly ReadObserver[]): Operation<Row[]>;
}

/** Every table and view that the environment resolves is added to `tables`. */
export function environmentOf(context: StatementContext, tables: Map<string, Table>): QueryEnvironment {
  const { server, session, conf } = context;
  const isByPosition = conf.flag("hive.groupby.orderby.position.alias");
  return {
    builtins: server.profile.builtins,
    capabilities: server.capabilities,
    currentDatabase: session.databaseAsTyped,
    checksTypeSafety: () => isStrict(conf, "type.safety"),
    ordersByPosition: isByPosition || conf.flag("hive.orderby.position.alias"),
    groupsByPosition: isByPosition || conf.flag("hive.groupby.position.alias"),
    selectsByRegex: conf.text("hive.support.quoted.identifiers") !== "column",
    nullsAreLargest: conf.flag("hive.default.nulls.last"),
    forbidsTimestampAsNumber: conf.flag("hive.strict.timestamp.conversion"),
    sharedRows: context.sharedRows,
    currentUser: session.user,
    serverVersion: server.profile.serverVersion,
    nowMs: server.sim.nowMs,
    random: () => server.sim.random.next(),
    loan: () => server.sim.current.loan,
    macros: session.macros,
    isUserFunction: (name) => {
      if (session.temporaryFunctions.has(name)) return true;
      const [functionName = "", dbName = session.database] = name.split(".").reverse();
      return server.catalog.functions.get(dbName, functionName) !== undefined;
    },
    resolve: (name, at) => {
      const table = resolveTable(context, name, at);
      txnFor(context, table);
      tables.set(qualifiedName(table), table);
      const relation = { database: table.dbName, name: table.tableName, columns: columnsOf(table.sd.cols) };
      if (kindOf(table) === "view")
        return {
          kind: "view",
          ...relation,
          columns: columnsOf([...table.sd.cols, ...table.partitionKeys]),
          query: parseQuery(table.viewExpandedText ?? ""),
        };
      const rowId = rowIdColumn(acidFormatOf(server.profile).rowIdField);
      const virtualColumns = kindOf(table) === "full-acid" ? [FILE_NAME, rowId] : [FILE_NAME];
      const hash = table.parameters.bucketing_version === "2" ? "murmur_hash" : "hash";
      const bucketing = { columns: table.sd.bucketCols, hash } as const;
      return { kind: "table", ...relation, partitionKeys: columnsOf(table.partitionKeys), virtualColumns, bucketing };
    },
  };
}

/** As in Hive's metastore, an index finds the partitions whose keys equal constants. */
function partitionsOf({ catalog, profile }: HiveServer, table: Table, scan: Scan): Partition[] {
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

/** Waits out what the cluster's `cost` charges, and fails at `hive.query.timeout.seconds`. */
function* charge({ server, conf }: StatementContext, fileCount: number): Operation {
  const { perFileMs = 0, perBackendRowMs = 0 } = server.cost;
  const rowCount = perBackendRowMs > 0 ? countTxnRows(server) : 0;
  const costMs = fileCount * perFileMs + rowCount * perBackendRowMs;
  if (costMs === 0) return;
  const timeoutMs = conf.durationMs("hive.query.timeout.seconds") || Number.POSITIVE_INFINITY;
  yield sleep(Math.min(costMs, timeoutMs), `its query (files to open: ${fileCount}, backend rows: ${rowCount})`);
  if (costMs > timeoutMs) throw new HiveError(1, `Query timed out after ${timeoutMs / 1000} seconds`, "HYT00");
}

function* readScan(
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

function* runPlan(
  context: StatementContext,
  plan: ReturnType<typeof planQuery>,
  tableOf: (scan: Scan) => Table,
  observers: readonly ReadObserver[],
): Operation<Row[]> {
  const rowsByScan = new Map<Scan, Row[]>();
  let fileCount = 0;
  for (const scan of plan.scans) {
    const read = yield* readScan(context, tableOf(scan), scan, observers);
    rowsByScan.set(scan, read.rows);
    fileCount += read.fileCount;
  }
  if (plan.scans.length > 0) yield* charge(context, fileCount);
  return plan.run((scan) => rowsByScan.get(scan) ?? []);
}

export function prepareQuery(context: StatementContext, query: Query, targetTypes?: TargetTypes): PreparedQuery {
  const tables = new Map<string, Table>();
  const plan = planQuery(query, environmentOf(context, tables), targetTypes);
  const tableOf = (scan: Scan): Table => tables.get(`${scan.table.database}.${scan.table.name}`) as Table;
  assertStrictChecks(context, plan);
  for (const scan of plan.scans) {
    const table = tableOf(scan);
    assertPartitionLimit(context.conf, table, scan, () => partitionsOf(context.server, table, scan).length);
  }
  return {
    columns: plan.columns,
    locks: [...tables.values()].flatMap((table) => locksOn(table, "SHARED_READ")),
    partitionsRead: (table) =>
      plan.scans.filter((scan) => tableOf(scan) === table).flatMap((scan) => partitionsOf(context.server, table, scan)),
    run: (observers = []) => runPlan(context, plan, tableOf, observers),
  };
}
