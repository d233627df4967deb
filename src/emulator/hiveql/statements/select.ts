import { mapped, type Operation } from "../../../sim/operation.js";
import { NO_TXN } from "../../metastore/txn/txns.js";
import { point } from "../../runtime/points.js";
import { formatUnpadded, formatValue, sizeOfFormatted } from "../../values/conversion/format.js";
import type { Result } from "../../values/result.js";
import type { HiveType, Row, Value } from "../../values/types.js";
import type { Query } from "../ast/query.js";
import type { Compiler, StatementContext } from "../compiler.js";
import { type PreparedQuery, prepareQuery } from "./prepared-query.js";
import { assertUndisturbed } from "./resolve.js";
import { answerFromStatistics } from "./stats-optimizer.js";

function* read(context: StatementContext, query: Query, prepared: PreparedQuery): Operation<Row[]> {
  const answer = answerFromStatistics(context, query, prepared);
  if (!answer) return yield* prepared.run(context.server.readObservers);
  // A query that is answered from statistics passes this point too, so that a hold or a fault catches it.
  yield point("query.read", { table: answer.table.tableName });
  assertUndisturbed(context, answer.table);
  const { server, txn } = context;
  for (const observer of server.statisticsObservers) {
    for (const each of answer.reads) observer({ txnId: txn?.id ?? NO_TXN, table: answer.table, ...each });
  }
  return [answer.row];
}

export const compileSelect: Compiler<"query"> = (context, query) => {
  const prepared = prepareQuery(context, query);
  const { locks } = prepared;
  const showsTables = context.conf.flag("hive.resultset.use.unique.column.names");
  const columns = showsTables ? prepared.columns : prepared.columns.map(({ name, type }) => ({ name, type }));
  const format = context.server.capabilities.padsDecimals ? formatValue : formatUnpadded;
  const cellOf = (value: Value, type: HiveType): string | null => {
    context.server.sim.current.loan.borrow(sizeOfFormatted(value, type));
    return format(value, type);
  };
  const resultOf = (rows: Row[]): Result => ({
    columns,
    rows: rows.map((row) => columns.map(({ type }, index) => cellOf(row[index] ?? null, type))),
    ordered: query.orderBy.length > 0,
  });
  return { task: "query", locks, run: () => mapped(read(context, query, prepared), resultOf) };
};
