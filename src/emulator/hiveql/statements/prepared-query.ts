// Plans a query for a statement, with the locks that it needs, and runs it on the files of its tables.

import { type Operation, sleep } from "../../../sim/operation.js";
import type { Partition, Table } from "../../metastore/objects/objects.js";
import type { Lock } from "../../metastore/txn/locks.js";
import { countTxnRows } from "../../metastore/txn/table-records.js";
import type { ReadObserver } from "../../storage/observed-read.js";
import { HiveError } from "../../values/errors.js";
import type { Row } from "../../values/types.js";
import type { Query } from "../ast/query.js";
import type { StatementContext } from "../compiler.js";
import type { QueryPlan, ResultColumn, Scan, TargetTypes } from "../query/plan.js";
import { planQuery } from "../query/planner.js";
import { environmentOf } from "./query-environment.js";
import { locksOn } from "./resolve.js";
import { assertPartitionLimit, assertStrictChecks } from "./strict-mode.js";
import { partitionsOf, readScan } from "./table-scan.js";

export interface PreparedQuery {
  readonly columns: readonly ResultColumn[];
  readonly locks: readonly Lock[];
  /** The partitions of a table that the query may read. */
  partitionsRead(table: Table): Partition[];
  run(observers?: readonly ReadObserver[]): Operation<Row[]>;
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

function* runPlan(
  context: StatementContext,
  plan: QueryPlan,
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
