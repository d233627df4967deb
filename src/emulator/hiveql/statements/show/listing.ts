import { type Result, textResult } from "../../../values/result.js";
import type { StatementPlan } from "../../compiler.js";

/** A result of strings whose order is Hive's. */
export function listing(columns: readonly string[], rows: Result["rows"]): Result {
  return { ...textResult(columns, rows), ordered: true };
}

export function linesOf(column: string, lines: readonly string[]): Result {
  return listing(
    [column],
    lines.map((line) => [line]),
  );
}

/** The plan of a statement that only looks at the catalog. */
export function showing(result: Result): StatementPlan {
  return { run: () => result };
}
