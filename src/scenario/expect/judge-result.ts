// Judges what a step did against its `rows`, `contains`, `lacks`, `count` and `error`.

import { plural } from "../../collections/plural.js";
import type { Result } from "../../emulator/values/result.js";
import type { RowDifference } from "../../invariants/verdicts/violation.js";
import type { Modifiers } from "../format/modifiers.js";
import type { Failure, StepError } from "../format/outcome.js";
import { columnNames, type Pattern, type Row, showPattern, toPattern } from "./match-rows.js";
import { pairUp, rowsMatching } from "./pair-rows.js";

/** Paths are within the step. Throws a Mistake for a row that no result of this shape could match. */
export function judgeResult(step: Modifiers, result: Result): Failure[] {
  const { rows } = result;
  const columns = columnNames(result);
  const patterns = (key: "rows" | "contains" | "lacks"): Pattern[] =>
    (step[key] ?? []).map((row, index) => toPattern(row, columns, [key, index]));
  const failures: Failure[] = [];
  const fail = (key: string, message: string, difference: Partial<RowDifference>): void => {
    const shown = { columns, missing: [], unexpected: [], ...difference };
    failures.push({ kind: "expectation", path: [key], message, rows: shown });
  };

  if (step.rows) {
    const expected = patterns("rows");
    const difference = compare(expected, rows, false);
    const { missing, unexpected } = difference;
    if (missing.length + unexpected.length > 0) {
      fail("rows", `The rows differ: ${missing.length} missing, ${unexpected.length} unexpected.`, difference);
    } else if (result.ordered) {
      const misplaced = compare(expected, rows, true);
      if (misplaced.missing.length > 0) fail("rows", "The rows are right, but in another order.", misplaced);
    }
  }
  if (step.contains) {
    const { missing } = compare(patterns("contains"), rows, false);
    if (missing.length > 0) {
      fail("contains", `The result lacks ${plural(missing.length, "expected row")}.`, { missing, others: rows });
    }
  }
  if (step.lacks) {
    const unexpected = rowsMatching(patterns("lacks"), rows);
    if (unexpected.length > 0) {
      fail("lacks", `The result has ${plural(unexpected.length, "row")} that it should lack.`, { unexpected });
    }
  }
  if (step.count !== undefined && step.count !== rows.length) {
    fail("count", `Expected ${plural(step.count, "row")}, but got ${rows.length}.`, { others: rows });
  }
  return failures;
}

/** Tells why an error, or the lack of one, is not what `expected` asks for. */
export function judgeError(
  expected: NonNullable<Modifiers["error"]>,
  error: StepError | undefined,
): string | undefined {
  let wanted = "a failure";
  if (expected !== true) wanted = typeof expected === "number" ? `error ${expected}` : `an error with "${expected}"`;
  if (!error) return `Expected ${wanted}, but the step succeeded.`;
  if (expected === true) {
    const isAccident = error.kind === "syntax" || error.kind === "unsupported";
    return isAccident ? `"error: true" accepts no syntax error or unsupported HiveQL: ${error.message}` : undefined;
  }
  if ([error.code, error.returnCode].some((code) => code !== undefined && String(code) === String(expected)))
    return undefined;
  if (typeof expected === "string" && error.message.includes(expected)) return undefined;
  return `Expected ${wanted}, but got ${error.code === undefined ? "" : `error ${error.code}: `}${error.message}`;
}

function compare(patterns: readonly Pattern[], rows: readonly Row[], ordered: boolean): Omit<RowDifference, "columns"> {
  const pairs = pairUp(patterns, rows, ordered);
  const paired = new Set(pairs);
  return {
    missing: patterns.filter((_, index) => pairs[index] === undefined).map(showPattern),
    unexpected: rows.filter((_, index) => !paired.has(index)),
    others: rows.filter((_, index) => paired.has(index)),
  };
}
