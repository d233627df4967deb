// Hive's StatsOptimizer: COUNT, MIN and MAX of whole partitions come from the metastore, and no file is opened.
import { isPartitioned } from "../../metastore/objects/kinds.js";
import type { ColumnStatistics, FieldSchema, Table } from "../../metastore/objects/objects.js";
import { accuracyOf, asSeenBy, basicStatistic, type Holder } from "../../metastore/objects/statistics-accuracy.js";
import { accurateColumns } from "../../metastore/operations/statistics.js";
import { boundValue, mergeColumn } from "../../storage/column-statistics.js";
import type { StatisticsRead } from "../../storage/observed-read.js";
import { typeOf } from "../../storage/schema.js";
import type { Row, Value } from "../../values/types.js";
import type { Expression, Query, SelectItem } from "../ast/query.js";
import type { StatementContext } from "../compiler.js";
import type { PreparedQuery } from "./prepared-query.js";
import { findTable, txnFor } from "./resolve.js";

const BOUNDED_TYPES = /^(tinyint|smallint|int|bigint|float|double|date)$/;
const COUNTED_TYPES = /^(tinyint|smallint|int|bigint|float|double|date|string|boolean|binary)$/;

interface StatisticsAggregate {
  readonly name: string;
  /** Absent for a count of the rows. */
  readonly column?: FieldSchema;
}

function aggregateOf(table: Table, item: SelectItem): StatisticsAggregate | undefined {
  if (item.kind !== "expression" || item.expression.kind !== "call") return undefined;
  const { name, args, star, distinct, over } = item.expression;
  if (distinct || over || args.length > 1 || !["count", "min", "max"].includes(name)) return undefined;
  const [argument] = args;
  if (name === "count" && (star || argument?.kind === "number")) return { name };
  const column = table.sd.cols.find((field) => argument?.kind === "name" && field.name === argument.name);
  return column && (name === "count" ? COUNTED_TYPES : BOUNDED_TYPES).test(column.type) ? { name, column } : undefined;
}

/** Whether pruning settles the condition, so that no row need be looked at. */
function isOnPartitionKeys(table: Table, expression: Expression): boolean {
  const all = (...parts: Expression[]): boolean => parts.every((part) => isOnPartitionKeys(table, part));
  const isKey = (operand: Expression): boolean =>
    operand.kind === "name" && table.partitionKeys.some(({ name }) => name === operand.name);
  const compares = (operand: Expression, ...others: Expression[]): boolean =>
    isKey(operand) && others.every(({ kind }) => kind === "string" || kind === "number" || kind === "date");
  if (expression.kind === "in") return compares(expression.operand, ...expression.list);
  if (expression.kind === "between") return compares(expression.operand, expression.low, expression.high);
  if (expression.kind !== "binary") return false;
  const { operator, left, right } = expression;
  return operator === "and" || operator === "or"
    ? all(left, right)
    : /^[<=>]+$/.test(operator) && compares(left, right);
}

function aggregated({ name, column }: StatisticsAggregate, numRows: number, statistics: ColumnStatistics): Value {
  if (name === "count") return BigInt(numRows - statistics.numNulls);
  return boundValue(name === "min" ? statistics.lowValue : statistics.highValue, typeOf(column as FieldSchema));
}

function answer(
  context: StatementContext,
  table: Table,
  holders: readonly Holder[],
  aggregates: readonly StatisticsAggregate[],
): Row | undefined {
  const writeIds = txnFor(context, table)?.validWriteIds(table);
  let numRows = 0;
  for (const holder of holders) {
    const count = accuracyOf(asSeenBy(holder, writeIds)).basic ? basicStatistic(holder, "numRows") : undefined;
    if (count === undefined) return undefined;
    numRows += count;
  }
  const row = aggregates.map((aggregate) => {
    const { column } = aggregate;
    if (!column) return BigInt(numRows);
    const found = holders.flatMap((holder) =>
      accurateColumns(context.server, table, holder).filter(
        ({ colName, colType }) => colName === column.name && colType === column.type,
      ),
    );
    if (found.length === 0 || found.length < holders.length) return undefined;
    return aggregated(aggregate, numRows, found.reduce(mergeColumn));
  });
  return row.includes(undefined) ? undefined : (row as Row);
}

interface StatisticsAnswer {
  readonly table: Table;
  readonly row: Row;
  readonly reads: readonly StatisticsRead[];
}

function readOf(
  context: StatementContext,
  table: Table,
  holder: Holder,
  aggregates: readonly StatisticsAggregate[],
): StatisticsRead {
  const bounded = aggregates.filter(({ name }) => name !== "count").map(({ column }) => column?.name);
  const columns = bounded.length > 0 ? accurateColumns(context.server, table, holder) : [];
  return {
    partition: "values" in holder ? holder : undefined,
    numRows: basicStatistic(holder, "numRows") ?? 0,
    isCounted: bounded.length < aggregates.length,
    bounds: columns.filter(({ colName }) => bounded.includes(colName)),
  };
}

/** The query's one row and its table, if accurate statistics give all of it. */
export function answerFromStatistics(
  context: StatementContext,
  query: Query,
  prepared: PreparedQuery,
): StatisticsAnswer | undefined {
  const { body } = query;
  if (body.kind !== "select" || body.from?.kind !== "table" || body.groupBy.length > 0) return undefined;
  if (body.from.sample) return undefined;
  if (body.having || body.groupingSets || query.with.length > 0 || query.limit === 0 || query.offset) return undefined;
  if (!context.conf.flag("hive.compute.query.using.stats")) return undefined;
  const table = findTable(context, body.from.table);
  if (table?.tableType !== "MANAGED_TABLE" || table.temporary) return undefined;
  const aggregates = body.items.map((item) => aggregateOf(table, item));
  if (aggregates.includes(undefined) || (body.where && !isOnPartitionKeys(table, body.where))) return undefined;
  const holders = isPartitioned(table) ? prepared.partitionsRead(table) : [table];
  const wanted = aggregates as StatisticsAggregate[];
  const row = answer(context, table, holders, wanted);
  return row && { table, row, reads: holders.map((holder) => readOf(context, table, holder, wanted)) };
}
