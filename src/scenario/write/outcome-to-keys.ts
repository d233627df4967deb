// What came of a step, as the keys that would expect it. The shell and the server save their steps with these.
import type { DataMap } from "../format/data.js";
import { RETURNS_ROWS } from "../format/modifiers.js";
import type { StepError, StepOutcome } from "../format/outcome.js";
import { escapeVariables } from "../format/variables.js";

/** The keys that judge a step, and change nothing that it does. */
export const EXPECTATIONS: readonly string[] = [...RETURNS_ROWS, "error"];

/** A result of more than `maxRows` is pinned by its count. */
export function expectationOf({ error, result }: StepOutcome, maxRows: number): DataMap {
  if (error) return { error: expectedError(error) };
  if (!result || result.columns.length === 0) return {};
  if (result.rows.length > maxRows) return { count: result.rows.length };
  return { rows: result.rows.map((row) => row.map(expectedValue)) };
}

/** Only codes from 10000 to 39999 say what went wrong. */
function expectedError({ code = 0, message }: StepError): number | string {
  return code >= 10_000 && code < 40_000 ? code : escapeVariables(message.trim().split("\n")[0] ?? "");
}

function expectedValue(cell: string | null): unknown {
  return cell !== null && /^(0|-?[1-9]\d{0,14})$/.test(cell) ? Number(cell) : cell && escapeVariables(cell);
}
