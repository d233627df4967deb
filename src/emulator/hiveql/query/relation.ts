// What the parts of the planner pass to each other.

import { sizeOf } from "../../values/sizes.js";
import type { Column, Row, Value } from "../../values/types.js";
import type { Query } from "../ast/query.js";
import type { Compiled } from "../functions/compiled.js";
import type { KeyEquality, QueryEnvironment, Scan } from "./plan.js";

export interface PlannedScan extends Scan {
  usesVirtualColumns: boolean;
  keyConditions: number;
  readonly partitionFilters: ((partitionValues: readonly Value[]) => boolean)[];
  readonly keyEqualities: KeyEquality[];
}

export interface Field extends Column {
  readonly table?: string;
  readonly isConstant?: boolean;
  /** A USING column belongs to no table. This is the table that a result's heading shows for it. */
  readonly shownTable?: string;
  /** The scan whose virtual column this is. */
  readonly virtualOf?: PlannedScan;
  /** Set on one side's copy of a USING column, which can be named only as `table.column`. */
  readonly needsTable?: boolean;
  /** Set while the field is still a scan's partition key, so that a condition on it can prune. */
  readonly partitionKey?: { readonly scan: PlannedScan; readonly index: number; readonly isOuterJoined: boolean };
  /** The scans whose partition key this is, also past a GROUP BY or a UNION, where no condition prunes here. */
  readonly keyOfScans?: readonly PlannedScan[];
}

export interface Relation {
  readonly fields: readonly Field[];
  /** A row may end before virtual columns that nothing reads. */
  rows(): readonly Row[];
  /** A join offers to apply a WHERE condition itself, before it multiplies rows. */
  absorb?(condition: Condition): boolean;
  /** Set on an inner join, so that the next one can extend it. */
  readonly innerJoins?: JoinGraph;
}

/** The inputs of a run of inner joins, which Hive's optimizer may join in any order, or the two of an outer join. */
export interface JoinGraph {
  /** The position of each input's first column. */
  readonly starts: number[];
  /** Of each join. A WHERE clause adds to these after the join is planned. */
  readonly conditions: (readonly Condition[])[];
}

/** What an expression depends on. */
export interface Usage {
  readonly columns: number[];
  isCorrelated: boolean;
  isVolatile: boolean;
  hasSubquery: boolean;
}

export function noUsage(): Usage {
  return { columns: [], isCorrelated: false, isVolatile: false, hasSubquery: false };
}

export interface Tracked extends Compiled {
  readonly usage: Usage;
}

/** One operand of an AND. */
export interface Condition extends Tracked {
  /** The two sides of `=` or `<=>`, in one type. */
  readonly equality?: { readonly left: Tracked; readonly right: Tracked; readonly matchesNull: boolean };
  /** Set if it equates a bare column with a constant. Both are in one type. */
  readonly lookup?: { readonly column: Compiled; readonly constant: Compiled };
}

/** A subquery's link to the query around it. */
export interface Outer {
  /** Compiles a reference to a column of the outer query, to be evaluated on `row`. */
  readonly resolve: (table: string | undefined, name: string) => Compiled | undefined;
  row: Row;
  isUsed: boolean;
}

/** The state of one `run`. */
export interface Execution {
  rowsOf: (scan: Scan) => readonly Row[];
  readonly cache: Map<unknown, unknown>;
}

export interface Planning {
  readonly environment: QueryEnvironment;
  readonly scans: PlannedScan[];
  readonly joins: JoinGraph[];
  readonly execution: Execution;
  /** Totals for the whole statement so far, which are checked against the limits. */
  readonly counts: { selects: number; depth: number; subqueryPairs: number; unlimitedOrders: number };
  readonly ctes: ReadonlyMap<string, () => Relation>;
  /** The views being expanded, outermost first. */
  readonly openViews: readonly string[];
  readonly plan: (query: Query, planning: Planning, outer?: Outer) => Relation;
}

export function oncePerRun<T>({ execution }: Planning, compute: () => T): () => T {
  return () => {
    if (!execution.cache.has(compute)) execution.cache.set(compute, compute());
    return execution.cache.get(compute) as T;
  };
}

/** The fields without their ties to a scan, so that no condition from outside prunes partitions through them. */
export function withoutPruning(fields: readonly Field[]): Field[] {
  return fields.map(({ name, type, table }) => ({ name, type, table }));
}

/** Counts a row that the query has computed and keeps. */
export function kept<T extends Row>({ environment }: Planning, row: T): T {
  environment.loan().borrow(sizeOf(row));
  return row;
}

/** `left` is cut or padded with NULL to `width`. */
export function concatenate(left: Row, width: number, right: Row): Row {
  const row = new Array<Value>(width + right.length);
  for (let i = 0; i < width; i++) row[i] = left[i] ?? null;
  for (let i = 0; i < right.length; i++) row[width + i] = right[i] as Value;
  return row;
}
