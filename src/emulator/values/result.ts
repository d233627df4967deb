import type { Column } from "./types.js";

/** What a statement returns, with values printed as Beeline prints them. */
export interface Result {
  /** `table` is set for a column that came from `*`: Beeline shows `orders.id`. */
  readonly columns: readonly (Column & { readonly table?: string })[];
  readonly rows: readonly (readonly (string | null)[])[];
  /** Whether the statement fixed the order of the rows. */
  readonly ordered: boolean;
  /** How many leading rows are headings that Hive adds, as in SHOW TRANSACTIONS. */
  readonly headerRows?: number;
}

export const NO_RESULT: Result = { columns: [], rows: [], ordered: false };

/** A result whose columns are all strings. */
export function textResult(names: readonly string[], rows: Result["rows"]): Result {
  return { columns: names.map((name) => ({ name, type: { kind: "string" } })), rows, ordered: false };
}
