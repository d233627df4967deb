// Each version's functions.
import type { BuiltinsName } from "../../versions/profile.js";
import type { AggregateFunction } from "./aggregate.js";
import type { ScalarFunction } from "./call.js";
import { HIVE_1_AGGREGATES, HIVE_1_SCALARS, NEWER_FUNCTIONS } from "./hive-1.js";
import { HIVE_4_SCALARS, isNewInHive4 } from "./hive-4.js";
import { aggregateFunctions, builtinFunctionNames, scalarFunctions } from "./registry.js";

export interface Builtins {
  readonly scalars: ReadonlyMap<string, ScalarFunction>;
  readonly aggregates: ReadonlyMap<string, AggregateFunction>;
  /** The names in the registry that a statement cannot call. */
  readonly lacks: ReadonlySet<string>;
  /** Whether it has a function of that name that the registry lacks. */
  readonly adds?: (name: string) => boolean;
  /** The type of a number with a fraction, or too large for a BIGINT, that has no suffix. */
  readonly fractions: "decimal" | "double";
  /** Whether the error for an unknown function gives its place, and quotes its name. */
  readonly placesUnknownFunction: boolean;
}

export const BUILTINS: Record<BuiltinsName, Builtins> = {
  "hive-1.2": {
    scalars: new Map([...scalarFunctions, ...HIVE_1_SCALARS]),
    aggregates: new Map([...aggregateFunctions, ...HIVE_1_AGGREGATES]),
    lacks: NEWER_FUNCTIONS,
    fractions: "double",
    placesUnknownFunction: true,
  },
  "hive-3.1": {
    scalars: scalarFunctions,
    aggregates: aggregateFunctions,
    lacks: new Set(),
    fractions: "decimal",
    placesUnknownFunction: false,
  },
  "hive-4.0": {
    scalars: new Map([...scalarFunctions, ...HIVE_4_SCALARS]),
    aggregates: aggregateFunctions,
    lacks: new Set(["compute_stats"]),
    adds: isNewInHive4,
    fractions: "decimal",
    placesUnknownFunction: false,
  },
};

export function functionNamesOf(builtins: BuiltinsName): string[] {
  return builtinFunctionNames().filter((name) => !BUILTINS[builtins].lacks.has(name));
}
