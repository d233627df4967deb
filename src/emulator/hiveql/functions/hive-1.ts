// The functions that differ in Hive 1.2, each as an override of Hive 3's.

import { words } from "../../../collections/words.js";
import { compareValues } from "../../values/comparison/compare.js";
import { DOUBLE, INT, isNumeric, isTemporal, isText, STRING, sameType, typeName } from "../../values/type-name.js";
import type { HiveType, Value } from "../../values/types.js";
import type { AggregateFunction } from "./aggregate.js";
import {
  argument,
  type Call,
  checkCount,
  type FunctionTable,
  onlyArgument,
  wrongArguments,
  wrongType,
} from "./call.js";
import { type Compiled, coerce, constant, evaluateAll, mapPair, mapValue } from "./compiled.js";
import { type Override, overriddenScalars, withArguments } from "./overrides.js";
import { uncodedCall } from "./refusals.js";
import { ofMoments } from "./statistical-aggregates.js";

export const NEWER_FUNCTIONS = words(`assert_true_oom bloom_filter bround bucket_number char_length character_length chr
  current_authorizer current_groups datetime_legacy_hybrid_calendar dayofweek enforce_constraint
  extract_union floor_day floor_hour floor_minute floor_month floor_quarter floor_second floor_week
  floor_year get_llap_splits get_splits grouping in_bloom_filter internal_interval isfalse
  isnotfalse isnottrue istrue likeall likeany logged_in_user mod murmur_hash nullif octet_length
  quarter regr_avgx regr_avgy regr_count regr_intercept regr_r2 regr_slope regr_sxx regr_sxy
  regr_syy replace replicate_rows restrict_information_schema sort_array_by sq_count_check
  substring_index surrogate_key to_epoch_milli tumbling_window uuid version width_bucket`);

/** SimpleDateFormat reads a date from the start of a text, whatever follows it. */
function leadingDate(arg: Compiled): Compiled {
  if (!isText(arg.type)) return arg;
  return mapValue<string>(arg, STRING, (text) => /^\s*(\d+-\d+-\d+)/.exec(text)?.[1] ?? null);
}

const readsDate: Override = (call, ofHive3) => ofHive3(withArguments(call, 1, leadingDate));

const givesDateAsString: Override = (call, ofHive3) => coerce(readsDate(call, ofHive3), STRING);

/** A bare time has its parts, and a bare date has none. */
function timePart(group: number): Override {
  return (call, ofHive3) => {
    const arg = onlyArgument(call);
    if (arg.type.kind === "date") return constant(null, INT);
    if (!isText(arg.type)) return ofHive3(call);
    return mapValue<string>(arg, INT, (text) => {
      const [, hours, minutes, seconds] = /^(?:\d+-\d+-\d+ )?\s*(\d+):(\d+):(\d+)/.exec(text) ?? [];
      const time = new Date(Date.UTC(1970, 0, 1, Number(hours), Number(minutes), Number(seconds)));
      return Number.isNaN(time.getTime()) ? null : Number(time.toISOString().slice(-13).split(/\D/)[group]);
    });
  };
}

/** `greatest` and `least` pass over NULL, and convert nothing. */
function extreme(sign: 1 | -1): Override {
  return (call) => {
    checkCount(call, 2, Infinity);
    const [{ type } = argument(call, 0), ...others] = call.args.filter((arg) => arg.type.kind !== "void");
    const odd = others.find((arg) => !sameType(arg.type, type));
    if (odd) throw wrongType(call, mismatch(call, type, odd.type));
    const better = (a: Value, b: Value): Value =>
      a === null || (b !== null && sign * compareValues(b, a, type) > 0) ? b : a;
    return { type, evaluate: (row) => evaluateAll(call.args, row).reduce(better) };
  };
}

function mismatch({ name }: Call, expected: HiveType, found: HiveType): string {
  const types = `"${typeName(expected)}" is expected but "${typeName(found)}" is found`;
  return `The expressions after ${name} should all have the same type: ${types}`;
}

/** A DATE or a TIMESTAMP has no common type with any other. */
function temporalClash(args: readonly Compiled[]): [HiveType, HiveType] | undefined {
  const [first, ...others] = args.map(({ type }) => type).filter(({ kind }) => kind !== "void");
  const odd = first && others.find((type) => type.kind !== first.kind && (isTemporal(type) || isTemporal(first)));
  return first && odd && [first, odd];
}

function choice(isResult: (index: number, count: number) => boolean): Override {
  return (call, ofHive3) => {
    const clash = temporalClash(call.args.filter((_, index) => isResult(index, call.args.length)));
    if (clash) throw wrongType(call, mismatch(call, ...clash));
    return ofHive3(call);
  };
}

const ofAll = choice(() => true);
const ofBranches = choice((index, count) => index % 2 === 1 || index === count - 1);

/** Numbers and text meet as text, so '01' is not in (1, 2). */
const inList: Override = (call, ofHive3) => {
  const clash = temporalClash(call.args)?.map(typeName);
  if (clash) {
    throw wrongArguments(
      call,
      `The arguments for IN should be the same type! Types are: {${clash[0]} IN (${clash[1]})}`,
    );
  }
  const asText = (arg: Compiled): Compiled => (isNumeric(arg.type) ? coerce(arg, STRING) : arg);
  return ofHive3(call.args.some(({ type }) => isText(type)) ? withArguments(call, Infinity, asText) : call);
};

/** Converts the first argument to text, where Hive 3 refuses any other type. */
const takesAnyText: Override = (call, ofHive3) =>
  ofHive3(withArguments(call, 1, (arg) => (arg.type.kind === "binary" ? arg : coerce(arg, STRING))));

const trunc: Override = (call, ofHive3) => {
  if (isNumeric(argument(call, 0).type))
    throw wrongType(call, "TRUNC() only takes STRING/TIMESTAMP/DATEWRITABLE types");
  const result = ofHive3(call);
  return mapPair(result, argument(call, 1), result.type, (date, unit) => (/^Q/.test(String(unit)) ? null : date));
};

const OVERRIDES: FunctionTable<Override> = {
  to_date: givesDateAsString,
  date_add: givesDateAsString,
  date_sub: givesDateAsString,
  datediff: (call, ofHive3) => ofHive3(withArguments(call, 2, leadingDate)),
  year: readsDate,
  month: readsDate,
  day: readsDate,
  dayofmonth: readsDate,
  weekofyear: readsDate,
  hour: timePart(0),
  minute: timePart(1),
  second: timePart(2),
  trunc,
  add_months: (call, ofHive3) => {
    checkCount(call, 2);
    return ofHive3(call);
  },
  format_number: (call, ofHive3) => {
    if (isText(argument(call, 1).type))
      throw wrongType(call, "Argument 2 of function FORMAT_NUMBER must be an integer");
    return ofHive3(call);
  },
  greatest: extreme(1),
  least: extreme(-1),
  coalesce: ofAll,
  nvl: ofAll,
  if: ofBranches,
  when: ofBranches,
  in: inList,
  length: takesAnyText,
  rlike: takesAnyText,
  regexp: takesAnyText,
  asin: (call) => mapValue<number>(coerce(onlyArgument(call), DOUBLE), DOUBLE, Math.asin),
  acos: (call) => mapValue<number>(coerce(onlyArgument(call), DOUBLE), DOUBLE, Math.acos),
};

export const HIVE_1_SCALARS = overriddenScalars(OVERRIDES);

/** The sample variance of one row is 0, not NULL. */
function ofSampleVariance(finish: (variance: number) => number): AggregateFunction {
  return uncodedCall(ofMoments(1, 1, ({ xx, count }) => finish(count > 1 ? xx / (count - 1) : 0)));
}

export const HIVE_1_AGGREGATES: ReadonlyMap<string, AggregateFunction> = new Map([
  ["var_samp", ofSampleVariance(Number)],
  ["stddev_samp", ofSampleVariance(Math.sqrt)],
]);
