import {
  absolute,
  decimalType,
  divideHalfUp,
  fitDecimal,
  formatDecimal,
  parseDecimal,
  powerOfTen,
  rescale,
} from "../../values/decimal.js";
import { wrapInteger } from "../../values/integer.js";
import { toText } from "../../values/text.js";
import { BIGINT, DOUBLE, INT, isFloating, isIntegral, STRING } from "../../values/type-name.js";
import type { Value } from "../../values/types.js";
import { numeric } from "./arithmetic.js";
import {
  argument,
  argumentAs,
  type Call,
  checkCount,
  constantArgument,
  type FunctionTable,
  onlyArgument,
  runtimeError,
  type ScalarFunction,
  strict,
} from "./call.js";
import { type Compiled, coerce, constant, mapPair, mapValue } from "./compiled.js";
import { groupThousands } from "./printf.js";

type Divide = (dividend: bigint, divisor: bigint) => bigint;

/** Past every digit that a DOUBLE has. */
const MAX_PLACES = 400;

function divideHalfEven(dividend: bigint, divisor: bigint): bigint {
  const truncated = dividend / divisor;
  return absolute(dividend % divisor) * 2n === divisor && truncated % 2n === 0n
    ? truncated
    : divideHalfUp(dividend, divisor);
}

/** Keeps the scale, and makes the digits beyond `places` zero. */
function roundDigits(digits: bigint, scale: number, places: number, divide: Divide): bigint {
  if (places >= scale) return digits;
  const unit = powerOfTen(scale - Math.max(places, -MAX_PLACES));
  return divide(digits, unit) * unit;
}

function round(divide: Divide): ScalarFunction {
  return (call) => {
    checkCount(call, 1, 2);
    const operand = numeric(call, argument(call, 0));
    const from = operand.type;
    const places = (call.args.length > 1 ? constantArgument(call, 1, INT) : 0) as number | null;
    if (places === null) return constant(null, from);
    if (from.kind === "decimal") {
      const scale = Math.max(0, places);
      const carry = places < from.scale ? 1 : 0;
      const type = decimalType(Math.max(1, from.precision - from.scale + carry + scale), scale);
      return mapValue<bigint>(operand, type, (digits) =>
        fitDecimal(roundDigits(digits, from.scale, places, divide), from.scale, type),
      );
    }
    return mapValue<number | bigint>(operand, from, (value) => {
      if (isIntegral(from)) return wrapInteger(roundDigits(BigInt(value), 0, places, divide), from);
      const decimal = parseDecimal(String(value));
      if (!decimal) return value;
      const rounded = Number(`${roundDigits(decimal.digits, decimal.scale, places, divide)}e-${decimal.scale}`);
      return from.kind === "float" ? Math.fround(rounded) : rounded;
    });
  };
}

function abs(call: Call): Compiled {
  const operand = numeric(call, onlyArgument(call));
  if (isFloating(operand.type)) return mapValue(coerce(operand, DOUBLE), DOUBLE, Math.abs);
  if (operand.type.kind === "decimal") return mapValue(operand, operand.type, absolute);
  const type = operand.type.kind === "bigint" ? BIGINT : INT;
  return mapValue<number | bigint>(operand, type, (value) => wrapInteger(absolute(BigInt(value)), type));
}

function ofDouble(apply: (value: number) => number | null): ScalarFunction {
  return strict([DOUBLE], DOUBLE, apply);
}

function logarithm(apply: (value: number) => number): ScalarFunction {
  return ofDouble((value) => (value > 0 ? apply(value) : null));
}

/** java.util.Random, so that a seed gives Hive's sequence. */
function javaRandom(seed: bigint): () => number {
  const multiplier = 0x5deece66dn;
  let state = seed ^ multiplier;
  const next = (bits: number): number => {
    state = BigInt.asUintN(48, state * multiplier + 11n);
    return Number(state >> BigInt(48 - bits));
  };
  return () => (next(26) * 2 ** 27 + next(27)) / 2 ** 53;
}

function rand(call: Call): Compiled {
  checkCount(call, 0, 1);
  if (call.args.length === 0) return { type: DOUBLE, evaluate: () => call.environment.random() };
  const seed = argumentAs(call, 0, BIGINT);
  let next: (() => number) | undefined;
  return {
    type: DOUBLE,
    evaluate: (row) => {
      next ??= javaRandom((seed.evaluate(row) ?? 0n) as bigint);
      return next();
    },
  };
}

function factorial(n: number): bigint {
  return n === 0 ? 1n : BigInt(n) * factorial(n - 1);
}

/** Unsigned 64-bit arithmetic, unless the target base is negative. */
function convertBase(text: string, from: number, to: number): Value {
  if (from < 2 || from > 36 || Math.abs(to) < 2 || Math.abs(to) > 36) return null;
  let size = 0n;
  for (const character of text.replace(/^-/, "")) {
    const digit = Number.parseInt(character, from);
    if (Number.isNaN(digit)) break;
    size = size * BigInt(from) + BigInt(digit);
  }
  const bits = size >> 64n > 0n ? -1n : text.startsWith("-") ? -size : size;
  return (to < 0 ? BigInt.asIntN(64, bits) : BigInt.asUintN(64, bits)).toString(Math.abs(to)).toUpperCase();
}

function formatNumber(call: Call): Compiled {
  checkCount(call, 2);
  const operand = numeric(call, argument(call, 0));
  return mapPair<Value, number>(operand, argumentAs(call, 1, INT), STRING, (value, places) => {
    if (places < 0 || places > MAX_PLACES)
      throw runtimeError(`Argument 2 of function FORMAT_NUMBER must be 0..${MAX_PLACES}, but "${places}" was found`);
    // A double is rounded from its exact binary value, as DecimalFormat does.
    const text = typeof value === "number" ? value.toFixed(100) : toText(value, operand.type);
    const decimal = parseDecimal(text);
    if (!decimal) return text;
    const digits = rescale(roundDigits(decimal.digits, decimal.scale, places, divideHalfEven), decimal.scale, places);
    return groupThousands(formatDecimal(digits, places));
  });
}

const power = strict([DOUBLE, DOUBLE], DOUBLE, Math.pow);

export const MATH_FUNCTIONS: FunctionTable = {
  round: round(divideHalfUp),
  bround: round(divideHalfEven),
  abs,
  sign: (call) =>
    strict(
      [DOUBLE],
      argument(call, 0).type.kind === "decimal" ? INT : DOUBLE,
      (value: number) => Math.sign(value) || 0,
    )(call),
  pow: power,
  power,
  sqrt: ofDouble((value) => (value < 0 ? null : Math.sqrt(value))),
  cbrt: ofDouble(Math.cbrt),
  exp: ofDouble(Math.exp),
  ln: logarithm(Math.log),
  log10: logarithm(Math.log10),
  log2: logarithm((value) => Math.log(value) / Math.LN2),
  log: (call) =>
    call.args.length === 1
      ? logarithm(Math.log)(call)
      : strict([DOUBLE, DOUBLE], DOUBLE, (base: number, value: number) =>
          base > 1 && value > 0 ? Math.log(value) / Math.log(base) : null,
        )(call),
  sin: ofDouble(Math.sin),
  cos: ofDouble(Math.cos),
  tan: ofDouble(Math.tan),
  asin: ofDouble(Math.asin),
  acos: ofDouble(Math.acos),
  atan: ofDouble(Math.atan),
  degrees: ofDouble((value) => (value * 180) / Math.PI),
  radians: ofDouble((value) => (value / 180) * Math.PI),
  pi: strict([], DOUBLE, () => Math.PI),
  e: strict([], DOUBLE, () => Math.E),
  factorial: strict([INT], BIGINT, (n: number) => (n >= 0 && n <= 20 ? factorial(n) : null)),
  conv: strict([STRING, INT, INT], STRING, convertBase),
  bin: strict([BIGINT], STRING, (value: bigint) => BigInt.asUintN(64, value).toString(2)),
  format_number: formatNumber,
  rand,
};
