import { mapped, type Operation } from "../../../sim/operation.js";
import { basicStatistic } from "../../metastore/objects/statistics-accuracy.js";
import { point } from "../../runtime/points.js";
import { formatValue } from "../../values/conversion/format.js";
import type { Result } from "../../values/result.js";
import type { Row } from "../../values/types.js";
import type { Query } from "../ast/query.js";
import type { Compiler, StatementContext } from "../compiler.js";
import { type PreparedQuery, prepareQuery } from "./prepared-query.js";
import { assertUndisturbed, txnFor } from "./resolve.js";
import { answerFromStatistics } from "./stats-optimizer.js";

function* read(context: StatementContext, query: Query, prepared: PreparedQuery): Operation<Row[]> {
  const answer = answerFromStatistics(context, query, prepared);
  if (!answer) return yield* prepared.run(context.server.readObservers);
  // A query that is answered from statistics passes this point too, so that a hold or a fault catches it.
  yield point("query.read", { table: answer.table.tableName });
  assertUndisturbed(context, answer.table);
  const txn = txnFor(context, answer.table);
  if (txn) {
    for (const holder of answer.counted) {
      const read = { txnId: txn.id, table: answer.table, partition: "values" in holder ? holder : undefined };
      for (const observer of context.server.countObservers) observer(read, basicStatistic(holder, "numRows") ?? 0);
    }
  }
  return [answer.row];
}

export const compileSelect: Compiler<"query"> = (context, query) => {
  const prepared = prepareQuery(context, query);
  const { columns, locks } = prepared;
  const resultOf = (rows: Row[]): Result => ({
    columns,
    rows: rows.map((row) => columns.map(({ type }, index) => formatValue(row[index] ?? null, type))),
    ordered: query.orderBy.length > 0,
  });
  return { task: "query", locks, run: () => mapped(read(context, query, prepared), resultOf) };
};
