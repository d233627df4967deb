import { plural } from "../../../collections/plural.js";
import type { Result } from "../../../emulator/values/result.js";
import type { Violation } from "../../../invariants/verdicts/violation.js";
import { describe } from "../../../scenario/expect/breaks.js";
import type { Failure } from "../../../scenario/format/outcome.js";
import { diff } from "../../reporters/details.js";
import { printableLines, style, wrap, wrapAfter } from "../../terminal/terminal.js";
import { resultTable } from "./result-table.js";

export function* showResult(result: Result | undefined): Generator<string> {
  if (!result || result.columns.length === 0) return;
  const { length } = result.rows;
  yield* resultTable(result);
  yield style.dim(`${length === 0 ? "No rows" : plural(length, "row")} selected`);
}

export function showError(message: string): string[] {
  // In a pipe a message stays on its line, for grep.
  return (process.stdout.isTTY ? wrap : printableLines)(`Error: ${message}`).map((line) => style.red(line));
}

export function showFailure({ message, rows }: Failure): string[] {
  return [...showError(message), ...(rows ? diff(rows, style) : [])];
}

export function showViolation(violation: Violation): string[] {
  const lines = wrapAfter("✗ ", describe(violation)).map((line) => style.red(line));
  return [...lines, ...(violation.rows ? diff(violation.rows, style) : [])];
}
