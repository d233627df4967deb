// Every function name that Hive 3.1 knows.

import { words } from "../../../collections/words.js";
import { AGGREGATE_FUNCTIONS, type AggregateFunction } from "./aggregate.js";
import { ANALYTIC_FUNCTIONS, type AnalyticFunction } from "./analytic.js";
import { ARITHMETIC_FUNCTIONS } from "./arithmetic.js";
import type { FunctionTable, ScalarFunction } from "./call.js";
import { CAST_FUNCTIONS } from "./cast.js";
import { COLLECTION_FUNCTIONS } from "./collection.js";
import { COMPARISON_FUNCTIONS } from "./comparison.js";
import { CONDITIONAL_FUNCTIONS } from "./conditional.js";
import { DATE_FUNCTIONS } from "./date.js";
import { ENCODING_FUNCTIONS } from "./encoding.js";
import { JSON_FUNCTIONS } from "./json.js";
import { MATH_FUNCTIONS } from "./math.js";
import { PATTERN_FUNCTIONS } from "./pattern.js";
import { FORMAT_FUNCTIONS } from "./printf.js";
import { scalarCall, uncodedCall } from "./refusals.js";
import { SESSION_FUNCTIONS } from "./session-info.js";
import { STATISTICAL_AGGREGATES } from "./statistical-aggregates.js";
import { STRING_FUNCTIONS } from "./string.js";
import { TABLE_FUNCTIONS, type TableFunction } from "./table-generating.js";

function byName<F>(
  wrap: (implementation: F, name: string) => F,
  ...tables: FunctionTable<F>[]
): ReadonlyMap<string, F> {
  return new Map(tables.flatMap(Object.entries<F>).map(([name, implementation]) => [name, wrap(implementation, name)]));
}

/** Functions whose result can change from call to call. The planner never evaluates or moves them. */
export const volatileFunctions: ReadonlySet<string> = new Set(["rand", "uuid", "assert_true"]);

export const scalarFunctions = byName<ScalarFunction>(
  (implementation, name) => scalarCall(implementation, volatileFunctions.has(name)),
  ARITHMETIC_FUNCTIONS,
  CAST_FUNCTIONS,
  COLLECTION_FUNCTIONS,
  COMPARISON_FUNCTIONS,
  CONDITIONAL_FUNCTIONS,
  JSON_FUNCTIONS,
  DATE_FUNCTIONS,
  ENCODING_FUNCTIONS,
  MATH_FUNCTIONS,
  PATTERN_FUNCTIONS,
  FORMAT_FUNCTIONS,
  SESSION_FUNCTIONS,
  STRING_FUNCTIONS,
);
export const aggregateFunctions = byName<AggregateFunction>(uncodedCall, AGGREGATE_FUNCTIONS, STATISTICAL_AGGREGATES);
export const analyticFunctions = byName<AnalyticFunction>(uncodedCall, ANALYTIC_FUNCTIONS);
export const tableFunctions = byName<TableFunction>(uncodedCall, TABLE_FUNCTIONS);

export const unsupportedFunctions = words(
  `aes_decrypt aes_encrypt assert_true_oom bloom_filter bucket_number cardinality_violation compute_stats
  context_ngrams create_union current_authorizer current_groups datetime_legacy_hybrid_calendar enforce_constraint
  extract_union get_llap_splits get_splits histogram_numeric in_bloom_filter in_file internal_interval java_method
  likeall likeany mask mask_first_n mask_hash mask_last_n mask_show_first_n mask_show_last_n matchpath ngrams noop
  noopstreaming noopwithmap noopwithmapstreaming parse_url_tuple percentile_approx reflect reflect2 regr_avgx
  regr_avgy regr_count regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy replicate_rows
  restrict_information_schema sentences sort_array_by sq_count_check surrogate_key to_epoch_milli
  tumbling_window width_bucket windowingtablefunction xpath xpath_boolean xpath_double xpath_float
  xpath_int xpath_long xpath_number xpath_short xpath_string`,
);

/** The grammar or the planner handles these itself. */
const SYNTAX = ["!", "!=", "==", "case", "grouping"];

/** Hive's built-ins in order, as SHOW FUNCTIONS lists them, with those that hivesim refuses to call. */
export function builtinFunctionNames(): string[] {
  const tables = [scalarFunctions, aggregateFunctions, analyticFunctions, tableFunctions, unsupportedFunctions];
  const names = tables.flatMap((table) => [...table.keys()]).filter((name) => !Object.hasOwn(CAST_FUNCTIONS, name));
  return [...names, ...SYNTAX].sort();
}
