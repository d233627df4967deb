// The contract between the query engine, which is pure, and the statements that feed it rows.

import type { Loan } from "../../../sim/budget.js";
import type { Column, HiveType, Row, Value } from "../../values/types.js";
import type { Capabilities } from "../../versions/capabilities.js";
import type { BuiltinsName } from "../../versions/profile.js";
import type { Position, Query, Source, TableName } from "../ast/query.js";
import type { Compiled } from "../functions/compiled.js";

export interface TableRelation {
  readonly kind: "table";
  readonly database: string;
  readonly name: string;
  readonly columns: readonly Column[];
  readonly partitionKeys: readonly Column[];
  /** Such as `row__id` and `input__file__name`. `*` leaves them out. */
  readonly virtualColumns: readonly Column[];
  /** The table's bucket columns, and the function that hashes them. */
  readonly bucketing?: { readonly columns: readonly string[]; readonly hash: "hash" | "murmur_hash" };
}

export interface ViewRelation {
  readonly kind: "view";
  readonly database: string;
  readonly name: string;
  readonly columns: readonly Column[];
  /** Every table in it is named with its database. */
  readonly query: Query;
}

export type SharedRows = Map<Source, readonly Row[]>;

/** As in Hive, a macro's body is compiled when it is created. It is evaluated on a row of the call's arguments. */
export interface Macro {
  readonly parameters: readonly Column[];
  readonly body: Compiled;
  readonly isVolatile: boolean;
}

export interface QueryEnvironment {
  readonly macros?: ReadonlyMap<string, Macro>;
  /** Throws Hive's error if there is no such table or view. Never asked about a CTE. */
  resolve(table: TableName, at?: Position): TableRelation | ViewRelation;
  /** Whether CREATE FUNCTION made this name: calling it is unsupported, rather than unknown. */
  isUserFunction(name: string): boolean;
  /** Whether comparing a BIGINT with a STRING is an error. */
  checksTypeSafety(): boolean;
  /** Whether a number in ORDER BY, or in GROUP BY, is a position in the SELECT list rather than a constant. */
  readonly ordersByPosition: boolean;
  readonly groupsByPosition: boolean;
  /** Whether a backquoted item of the SELECT list is a regular expression for the names of columns. */
  readonly selectsByRegex: boolean;
  /** Whether NULL sorts as the largest value, where a sort key does not say. */
  readonly nullsAreLargest?: boolean;
  /** Whether a cast between a number and a date or timestamp is an error. */
  readonly forbidsTimestampAsNumber?: boolean;
  readonly builtins: BuiltinsName;
  readonly capabilities: Pick<
    Capabilities,
    "calendar" | "nonEquiJoins" | "sortsByAnyColumn" | "refusesLossyComparisons"
  >;
  readonly currentDatabase: string;
  readonly currentUser: string;
  readonly serverVersion: string;
  readonly nowMs: number;
  /** A seeded random number in [0, 1). */
  random(): number;
  /** The running statement's. A query borrows the memory for the rows and strings that it makes. */
  loan(): Loan;
  /** The queries of a multi-insert share this, so that they all see the same rows of a subquery, CTE or view. */
  readonly sharedRows?: SharedRows;
}

/** A condition that equates a partition key with a constant. */
export interface KeyEquality {
  /** Tells apart the key, and the type in which it is compared. */
  readonly signature: string;
  /** The key, in that type. */
  readonly keyOf: (partitionValues: readonly Value[]) => Value;
  readonly wanted: Value;
}

/** One mention of a table in a query. */
export interface Scan {
  readonly table: TableRelation;
  readonly usesVirtualColumns: boolean;
  /** How many of the query's conditions read its partition keys. */
  readonly keyConditions: number;
  /** Those of them that prune. */
  readonly partitionFilters: readonly ((partitionValues: readonly Value[]) => boolean)[];
  /** Those of them that an index can answer. */
  readonly keyEqualities: readonly KeyEquality[];
  /** False if the query's conditions on partition keys rule the partition out. */
  mayMatch(partitionValues: readonly Value[]): boolean;
}

export interface ResultColumn extends Column {
  /** The table alias, for a column that came from `*`: Beeline shows `orders.id`. */
  readonly table?: string;
}

/** The types of the columns that a query's rows go into. A column without one keeps its own. */
export type TargetTypes = readonly (HiveType | undefined)[];

export interface QueryPlan {
  readonly columns: readonly ResultColumn[];
  readonly scans: readonly Scan[];
  readonly ordersWithoutLimit: boolean;
  hasCartesianProduct(): boolean;
  /** A scan's row is its columns, its partition keys and, if it uses any, all its virtual columns. */
  run(rowsOf: (scan: Scan) => readonly Row[]): Row[];
}
