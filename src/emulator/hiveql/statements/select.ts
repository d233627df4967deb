import type { Operation } from "../../../sim/operation.js";
import { point } from "../../points.js";
import { formatValue } from "../../values/format.js";
import type { Row } from "../../values/types.js";
import type { Compiler } from "../context.js";
import { prepareQuery } from "./prepared-query.js";
import { assertUndisturbed } from "./resolve.js";
import { answerFromStatistics } from "./stats-optimizer.js";

export const compileSelect: Compiler<"query"> = (context, query) => {
  const prepared = prepareQuery(context, query);
  const { columns, locks } = prepared;
  function* read(): Operation<Row[]> {
    const answer = answerFromStatistics(context, query, prepared);
    if (!answer) return yield* prepared.run(context.cluster.readObservers);
    // A hold or a fault finds a query here however it is answered.
    yield point("query.read", { table: answer.table.tableName });
    assertUndisturbed(context, answer.table);
    return [answer.row];
  }
  return {
    task: "query",
    locks,
    *run() {
      const rows = (yield* read()).map((row) =>
        columns.map(({ type }, index) => formatValue(row[index] ?? null, type)),
      );
      return { columns, rows, ordered: query.orderBy.length > 0 };
    },
  };
};
