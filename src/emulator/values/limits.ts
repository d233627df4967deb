// The limits on statements and values. Each is far above real use, and low enough that a
// runaway input is refused in seconds instead of hanging or exhausting the heap. docs/limits.md lists them.
import { UnsupportedError } from "./errors.js";

export const LIMITS = {
  /** Levels of comments within comments. */
  nesting: 64,
  /** Elements of one array or map. */
  values: 1_000_000,
  /** Characters in one value. */
  valueSize: 16_000_000,
  /** Characters in a partition's value. HDFS takes no longer path. */
  partitionValue: 8000,
  /** Levels of a statement's syntax tree, for the parser's stack and for every walk over the tree after it. */
  syntaxDepth: 600,
  /** Tokens in one statement. */
  tokens: 2_000_000,
  /** Columns in one select list, or in one CREATE TABLE. */
  columns: 50_000,
  /** Arguments of one function call. */
  arguments: 50_000,
  cubeKeys: 12,
  /** Levels of subqueries, CTEs and views that read one another. */
  queryDepth: 300,
  /** Levels of views that are defined by one another. */
  viewDepth: 50,
  /** SELECTs in a statement, with its views and CTEs written out. */
  selects: 10_000,
  /** Rows that a join, a table function or a UNION makes. */
  rows: 2_000_000,
  /** Those rows times their columns. */
  cells: 20_000_000,
  /** Pairs of rows that one join compares. */
  joinPairs: 50_000_000,
  /** Rows that a query of the metastore's backend visits. */
  backendRows: 2_000_000,
  /** Parts of a pattern, with its counts written out. */
  patternSize: 200_000,
  /** Parts of a type that a query builds. */
  typeSize: 10_000,
  /** Steps that a pattern, or an edit distance, takes on one value. */
  matchSteps: 20_000_000,
} as const;

/**
 * The error for input past a limit. Real Hive might accept it, so it is no HiveError. In `what`, `#` marks the
 * limit.
 */
export function pastLimit(limit: keyof typeof LIMITS, what: string): UnsupportedError {
  return new UnsupportedError(`${what.replace("#", LIMITS[limit].toLocaleString("en-US"))} (see docs/limits.md)`);
}

export function checkLimit(limit: keyof typeof LIMITS, amount: number, what: string): void {
  if (amount > LIMITS[limit]) throw pastLimit(limit, what);
}

/** An operator that can multiply rows calls this as its output grows. `maker` names it, as in "a join". */
export function checkRows(count: number, width: number, maker: string): void {
  if (count > LIMITS.rows) throw pastLimit("rows", `${maker} that makes more than # rows`);
  if (count * width > LIMITS.cells) throw pastLimit("cells", `${maker} that makes more than # cells`);
}

/** Call this before building a string of this length. */
export function checkLength(length: number): void {
  checkLimit("valueSize", length, "a string of more than # characters");
}
