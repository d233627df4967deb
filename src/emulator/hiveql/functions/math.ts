import {
  absolute,
  type Divide,
  decimalType,
  divideHalfEven,
  divideHalfUp,
  fitDecimal,
  parseDecimal,
  roundDigits,
} from "../../values/scalars/decimal.js";
import { wrapInteger } from "../../values/scalars/integer.js";
import { BIGINT, DOUBLE, INT, isFloating, isIntegral, isNumeric, isText, STRING } from "../../values/type-name.js";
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
  wrongArguments,
  wrongType,
} from "./call.js";
import { type Compiled, coerce, constant, mapPair, mapValue } from "./compiled.js";

function placesOf(call: Call): Compiled {
  return call.args.length > 1 ? coerce(argumentAs(call, 1, BIGINT), INT) : constant(0, INT);
}

function round(divide: Divide): ScalarFunction {
  return (call) => {
    checkCount(call, 1, 2);
    const given = argument(call, 0);
    if (given.type.kind === "void") return given;
    if (!isNumeric(given.type) && !isText(given.type)) {
      throw wrongType(call, "Only numeric or string group data types are allowed for ROUND function.");
    }
    const operand = numeric(call, given);
    const from = operand.type;
    if (from.kind === "decimal") {
      const places = Number(call.args.length > 1 ? constantArgument(call, 1, BIGINT) : 0);
      const scale = Math.max(0, places);
      const carry = places < from.scale ? 1 : 0;
      const type = decimalType(Math.max(1, from.precision - from.scale + carry + scale), scale);
      return mapPair<bigint>(operand, placesOf(call), type, (digits) =>
        fitDecimal(roundDigits(digits, from.scale, places, divide), from.scale, type),
      );
    }
    return mapPair<number | bigint, number>(operand, placesOf(call), from, (value, places) => {
      if (isIntegral(from)) return wrapInteger(roundDigits(BigInt(value), 0, places, divide), from);
      const decimal = parseDecimal(String(value));
      if (!decimal) return value;
      const rounded = Number(`${roundDigits(decimal.digits, decimal.scale, places, divide)}e-${decimal.scale}`);
      return from.kind === "float" ? Math.fround(rounded) : rounded;
    });
  };
}

/** `trunc` of a number. It keeps its type, except that any DECIMAL becomes a DECIMAL(38,18). */
export function truncateNumber(call: Call): Compiled {
  checkCount(call, 1, 2);
  if (!isNumeric(argument(call, 0).type)) throw wrongArguments(call);
  const truncated = round((dividend, divisor) => dividend / divisor)(call);
  return truncated.type.kind === "decimal" ? coerce(truncated, decimalType(38, 18)) : truncated;
}

function abs(call: Call): Compiled {
  if (onlyArgument(call).type.kind === "void") throw wrongArguments(call, "ABS only takes numbers and text, got VOID");
  const operand = numeric(call, argument(call, 0));
  if (isFloating(operand.type)) return mapValue(coerce(operand, DOUBLE), DOUBLE, Math.abs);
  if (operand.type.kind === "decimal") return mapValue(operand, operand.type, absolute);
  const type = operand.type.kind === "bigint" ? BIGINT : INT;
  return mapValue<number | bigint>(operand, type, (value) => wrapInteger(absolute(BigInt(value)), type));
}

function ofDouble(apply: (value: number) => number | null): ScalarFunction {
  return strict([DOUBLE], DOUBLE, apply);
}

function ofSine(apply: (value: number) => number): ScalarFunction {
  return ofDouble((value) => (Math.abs(value) > 1 ? null : apply(value)));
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
  if (text === "") throw runtimeError("java.lang.ArrayIndexOutOfBoundsException: 0");
  let size = 0n;
  for (const character of text.replace(/^-/, "")) {
    const digit = Number.parseInt(character, from);
    if (Number.isNaN(digit) || size >> 64n > 0n) break;
    size = size * BigInt(from) + BigInt(digit);
  }
  const bits = size >> 64n > 0n ? -1n : text.startsWith("-") ? -size : size;
  return (to < 0 ? BigInt.asIntN(64, bits) : BigInt.asUintN(64, bits)).toString(Math.abs(to)).toUpperCase();
}

const power = strict([DOUBLE, DOUBLE], DOUBLE, Math.pow);

export const MATH_FUNCTIONS: FunctionTable = {
  round: round(divideHalfUp),
  bround: round(divideHalfEven),
  abs,
  sign: (call) =>
    strict([DOUBLE], argument(call, 0).type.kind === "decimal" ? INT : DOUBLE, (value: number) =>
      value === 0 ? 0 : value > 0 ? 1 : -1,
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
  asin: ofSine(Math.asin),
  acos: ofSine(Math.acos),
  atan: ofDouble(Math.atan),
  degrees: ofDouble((value) => (value * 180) / Math.PI),
  radians: ofDouble((value) => (value / 180) * Math.PI),
  pi: strict([], DOUBLE, () => Math.PI),
  e: strict([], DOUBLE, () => Math.E),
  factorial: strict([INT], BIGINT, (n: number) => (n >= 0 && n <= 20 ? factorial(n) : null)),
  conv: strict([STRING, INT, INT], STRING, convertBase),
  bin: strict([BIGINT], STRING, (value: bigint) => BigInt.asUintN(64, value).toString(2)),
  rand,
};
