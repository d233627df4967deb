import type { Operation } from "../../../../sim/operation.js";
import { isPartitioned, kindOf } from "../../../metastore/objects/kinds.js";
import type { FieldSchema, Partition, Table } from "../../../metastore/objects/objects.js";
import { familyOf } from "../../../metastore/objects/statistics-families.js";
import { requirePartition } from "../../../metastore/operations/partitions.js";
import { point } from "../../../runtime/points.js";
import { formatOf } from "../../../storage/formats.js";
import { readRows } from "../../../storage/reader.js";
import { GENERIC_ERROR, semanticError, UnsupportedError } from "../../../values/errors.js";
import type { PartitionSpec } from "../../ast/ddl.js";
import type { Compiler, StatementContext } from "../../compiler.js";
import { matchingPartitions, specValues } from "../partition-specs.js";
import { assertUndisturbed, locksOn, needsWriteId, resolveTable, txnFor } from "../resolve.js";
import { StatsTask } from "./gather-statistics.js";
import { assertNative } from "./target.js";

/** The columns that ANALYZE names. If it names none, all of them. */
function columnsNamed({ sd, partitionKeys }: Table, names: readonly string[]): readonly FieldSchema[] {
  const fields = [...new Set(names)].map((name) => {
    const field = sd.cols.find((column) => column.name === name);
    if (field) return field;
    if (partitionKeys.some((key) => key.name === name))
      throw semanticError(
        30012,
        `Column statistics are not supported for partition columns [Try removing column '${name}' from column list]`,
      );
    const all = sd.cols.map((column) => column.name).join(", ");
    throw semanticError(10002, `Invalid column reference: Cannot find column '${name}'. Table has columns [${all}]`);
  });
  // Hive passes over a complex column with a warning.
  const supported = (names.length > 0 ? fields : sd.cols).filter(({ type }) => familyOf(type));
  if (supported.length === 0) throw semanticError(GENERIC_ERROR, "Only primitive type arguments are accepted");
  return supported;
}

function targetsOf(
  context: StatementContext,
  table: Table,
  spec: PartitionSpec | undefined,
): (Partition | undefined)[] {
  if (!spec && !isPartitioned(table)) return [undefined];
  const values = specValues(context, table, spec ?? []);
  if (values.includes(undefined)) return matchingPartitions(context, table, spec ?? []);
  return [requirePartition(context.server, table, values as string[])];
}

function* analyze(
  context: StatementContext,
  table: Table,
  targets: readonly (Partition | undefined)[],
  columns: readonly FieldSchema[],
  readsRows: boolean,
): Operation {
  const { server } = context;
  const txn = txnFor(context, table);
  const writeIds = txn?.validWriteIds(table);
  yield point("query.read", { table: table.tableName });
  assertUndisturbed(context, table);
  const all = targets.map((partition) => {
    if (!readsRows) return { partition, tally: undefined };
    const files = readRows(server, table, partition, writeIds);
    return {
      partition,
      tally: { rows: files.flatMap(({ records }) => records.map(({ row }) => row)), deleted: 0 },
    };
  });
  const writeId = server.capabilities.fullStatistics ? txn?.writeId(table) : undefined;
  new StatsTask(context, table, writeId).analyze(all, columns);
}

export const compileAnalyze: Compiler<"analyze"> = (context, statement) => {
  const { server } = context;
  const table = resolveTable(context, statement.table);
  if (kindOf(table) === "view") throw semanticError(10091, "ANALYZE is not supported for views");
  assertNative(table);
  if (table.temporary) throw new UnsupportedError("statistics of temporary tables");
  const columns = statement.columns ? columnsNamed(table, statement.columns) : [];
  const targets = targetsOf(context, table, statement.partition);
  // Hive counts these from the files' footers, even under NOSCAN.
  const format = formatOf(table.sd);
  const hasFooters = format === "parquet" || (format === "orc" && kindOf(table) !== "full-acid");
  const readsRows = !statement.noScan || hasFooters;
  return {
    task: "query",
    writeIdsFor: server.capabilities.fullStatistics ? needsWriteId(context, table) : [],
    locks: locksOn(table, "SHARED_READ"),
    run: () => analyze(context, table, targets, columns, readsRows),
  };
};
