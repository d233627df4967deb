import type { InvariantName } from "./invariant-names.js";

type Row = readonly (string | null)[];

/** How the rows that were seen differ from those that should have been. */
export interface RowDifference {
  readonly columns: readonly string[];
  readonly missing: readonly Row[];
  readonly unexpected: readonly Row[];
  /** Rows that were seen and are not at fault, for context. */
  readonly others?: readonly Row[];
}

export interface Violation {
  readonly invariant: InvariantName;
  readonly table?: string;
  /** The point of a load at which it was seen, if not at the end of a step. */
  readonly point?: string;
  readonly message: string;
  /** What led there, in a sentence or two. */
  readonly cause?: string;
  readonly rows?: RowDifference;
}

/** Watches a run, and changes nothing in it. */
export interface Checker {
  /** Checks the present state, and gives every violation seen since it was last asked. */
  afterStep(): readonly Violation[];
}
