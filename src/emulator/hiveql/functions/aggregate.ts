import { compareValues, keyOf, rowKey } from "../../values/comparison/compare.js";
import { converter } from "../../values/conversion/cast.js";
import { decimalType, divideHalfUp, fitDecimal, MAX_PRECISION, powerOfTen } from "../../values/scalars/decimal.js";
import { SIZES, sizeOf } from "../../values/sizes.js";
import { BIGINT, DOUBLE, isIntegral, isNumeric, isText, typeName } from "../../values/type-name.js";
import type { HiveType, Row, Value } from "../../values/types.js";
import { quotientType } from "./arithmetic.js";
import { argument, type Call, type FunctionTable, wrongArguments, wrongType } from "./call.js";
import { asDecimalType } from "./common-type.js";
import { type Compiled, coerce, evaluateAll, mapValue } from "./compiled.js";
import type { Summary } from "./sliding.js";

export interface Accumulator {
  add(row: Row): void;
  /** The aggregate of the rows so far. A window function adds more rows and asks again. */
  result(): Value;
}

export interface Aggregate {
  readonly type: HiveType;
  start(): Accumulator;
  /** Without it, a window frame whose start has moved is added up again. */
  readonly summary?: Summary;
}

export type AggregateFunction = (call: Call) => Aggregate;

/** Folds the operand's values, leaving out NULL. */
export function fold<State, T extends Value = Value>(
  operand: Compiled,
  type: HiveType,
  initial: () => State,
  step: (state: State, value: T) => State,
  finish: (state: State, count: number) => Value,
): Aggregate {
  return {
    type,
    start: () => {
      let state = initial();
      let count = 0;
      return {
        add: (row) => {
          const value = operand.evaluate(row);
          if (value === null) return;
          state = step(state, value as T);
          count++;
        },
        result: () => finish(state, count),
      };
    },
  };
}

/** Counts a value that an aggregate keeps. */
export function borrowEntry({ environment }: Call, value: unknown): void {
  environment.loan().borrow(SIZES.entry + sizeOf(value));
}

/** Feeds the aggregate only the first row with each combination of arguments. */
export function overDistinct(aggregate: Aggregate, call: Call): Aggregate {
  return {
    type: aggregate.type,
    start: () => {
      const seen = new Set<unknown>();
      const accumulator = aggregate.start();
      return {
        add: (row) => {
          const values = evaluateAll(call.args, row);
          const before = seen.size;
          if (seen.add(rowKey(values)).size === before) return;
          borrowEntry(call, values.length === 1 ? values[0] : values);
          accumulator.add(row);
        },
        result: accumulator.result,
      };
    },
  };
}

/** As `onlyArgument`, but with the error that Hive's aggregates give. */
function soleArgument(call: Call): Compiled {
  if (call.args.length !== 1) throw wrongArguments(call, "Exactly one argument is expected.");
  return argument(call, 0);
}

export function summable(call: Call, operand: Compiled): Compiled {
  const { type } = operand;
  if (isNumeric(type) || isText(type) || type.kind === "timestamp" || type.kind === "void") return operand;
  throw wrongType(call, `Only numeric or string type arguments are accepted but ${typeName(type)} is passed.`);
}

interface Subtotal<T> {
  readonly sum: T;
  readonly count: number;
  /** The sum of the DOUBLEs' absolute values, or Infinity if one has a fraction. A safe integer means no rounding. */
  readonly magnitude: number;
}

function magnitudeOf(value: number | bigint): number {
  if (typeof value === "bigint") return 0;
  return Number.isInteger(value) ? Math.abs(value) : Number.POSITIVE_INFINITY;
}

function total<T extends number | bigint>(
  operand: Compiled,
  type: HiveType,
  zero: T,
  finish: (sum: T, count: number) => Value,
): Aggregate {
  const add = (a: T, b: T): T => ((a as number) + (b as number)) as T;
  const summary: Summary<Subtotal<T>> = {
    of: (row) => {
      const value = operand.evaluate(row) as T | null;
      return value === null ? null : { sum: add(zero, value), count: 1, magnitude: magnitudeOf(value) };
    },
    merge: (a, b) => ({ sum: add(a.sum, b.sum), count: a.count + b.count, magnitude: a.magnitude + b.magnitude }),
    // Rounding depends on the order of the additions.
    result: (whole) => whole && (Number.isSafeInteger(whole.magnitude) ? finish(whole.sum, whole.count) : undefined),
  };
  const result = (sum: T, count: number): Value => (count === 0 ? null : finish(sum, count));
  return { ...fold<T, T>(operand, type, () => zero, add, result), summary };
}

/** Text that is no number adds nothing, but makes the sum 0 rather than NULL. */
function summand(operand: Compiled): Compiled {
  const toDouble = converter(operand.type, DOUBLE);
  return mapValue(operand, DOUBLE, (value) => toDouble(value) ?? 0);
}

function sum(call: Call): Aggregate {
  const operand = summable(call, soleArgument(call));
  if (operand.type.kind === "decimal") {
    const type = decimalType(operand.type.precision + 10, operand.type.scale);
    return total<bigint>(operand, type, 0n, (digits) => fitDecimal(digits, type.scale, type));
  }
  return isIntegral(operand.type)
    ? total<bigint>(coerce(operand, BIGINT), BIGINT, 0n, (value) => BigInt.asIntN(64, value))
    : total<number>(summand(operand), DOUBLE, 0, (value) => value);
}

function average(call: Call): Aggregate {
  const operand = summable(call, soleArgument(call));
  if (operand.type.kind !== "decimal")
    return total<number>(coerce(operand, DOUBLE), DOUBLE, 0, (value, n) => value / n);
  const { precision, scale } = operand.type;
  const extra = Math.min(4, MAX_PRECISION - precision);
  // Outside a window, Hive rewrites AVG as sum / count. It casts the quotient back only if the scale is below 6.
  const type =
    call.isWindowed || scale + extra < 6
      ? decimalType(precision + extra, scale + extra)
      : quotientType(decimalType(precision + 10, scale), asDecimalType(BIGINT));
  return total<bigint>(operand, type, 0n, (digits, n) =>
    divideHalfUp(digits * powerOfTen(type.scale), BigInt(n) * powerOfTen(scale)),
  );
}

function count({ args }: Call): Aggregate {
  const counts = (row: Row): boolean => args.every((arg) => arg.evaluate(row) !== null);
  const summary: Summary<number> = {
    of: (row) => (counts(row) ? 1 : null),
    merge: (a, b) => a + b,
    result: (rows) => BigInt(rows ?? 0),
  };
  return {
    type: BIGINT,
    summary,
    start: () => {
      let rows = 0;
      return {
        add: (row) => {
          if (counts(row)) rows++;
        },
        result: () => BigInt(rows),
      };
    },
  };
}

function extreme(sign: 1 | -1): AggregateFunction {
  return (call) => {
    const operand = soleArgument(call);
    const { type } = operand;
    if (type.kind === "map") throw wrongArguments(call, "Cannot support comparison of map<> type");
    const better = (best: Value, value: Value): Value =>
      best === null || sign * compareValues(value, best, type) > 0 ? value : best;
    const summary: Summary<Value> = { of: operand.evaluate, merge: better, result: (best) => best };
    return {
      ...fold<Value>(
        operand,
        type,
        () => null,
        better,
        (best) => best,
      ),
      summary,
    };
  };
}

function collect(keyFor: (value: Value, position: number) => unknown): AggregateFunction {
  return (call) => {
    const operand = soleArgument(call);
    return fold(
      operand,
      { kind: "array", element: operand.type },
      () => new Map<unknown, Value>(),
      (values, value) => {
        const before = values.size;
        if (values.set(keyFor(value, before), value).size > before) borrowEntry(call, value);
        return values;
      },
      (values) => Array.from(values.values()),
    );
  };
}

export const AGGREGATE_FUNCTIONS: FunctionTable<AggregateFunction> = {
  count,
  sum,
  avg: average,
  min: extreme(-1),
  max: extreme(1),
  collect_list: collect((_, position) => position),
  collect_set: collect(keyOf),
};
