import { formatValue } from "../../values/format.js";
import type { Compiler } from "../context.js";
import { prepareQuery } from "./prepared-query.js";

export const compileSelect: Compiler<"query"> = (context, query) => {
  const prepared = prepareQuery(context, query);
  const { columns, locks } = prepared;
  return {
    task: "query",
    locks,
    *run() {
      const rows = (yield* prepared.run(context.cluster.readObservers)).map((row) =>
        columns.map(({ type }, index) => formatValue(row[index] ?? null, type)),
      );
      return { columns, rows, ordered: query.orderBy.length > 0 };
    },
  };
};
