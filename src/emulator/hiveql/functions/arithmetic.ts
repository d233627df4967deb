// Arithmetic with Hive's result types: integers wrap, DECIMAL overflow and division by zero give NULL,
// except that DIV fails.

import { UnsupportedError } from "../../values/errors.js";
import {
  type DecimalType,
  decimalType,
  divideHalfUp,
  fitDecimal,
  MAX_PRECISION,
  powerOfTen,
  rescale,
} from "../../values/scalars/decimal.js";
import { bitsOf, truncateDouble, wrapInteger } from "../../values/scalars/integer.js";
import { BIGINT, DOUBLE, INT, isFloating, isIntegral, isNumeric, isTemporal, isText } from "../../values/type-name.js";
import type { HiveType, Value } from "../../values/types.js";
import {
  argument,
  argumentAs,
  argumentPair,
  type Call,
  type FunctionTable,
  onlyArgument,
  runtimeError,
  type ScalarFunction,
  wrongArguments,
} from "./call.js";
import { asDecimalType, widerNumeric } from "./common-type.js";
import { type Compiled, coerce, mapPair, mapValue, ownDigits } from "./compiled.js";

interface ArithmeticOperator {
  floating(a: number, b: number): number | null;
  /** The operation on integers, and on decimals' digits once their scales have been made equal. */
  exact(a: bigint, b: bigint): bigint | null;
  decimalType(a: DecimalType, b: DecimalType): DecimalType;
  /** Set if the operands' scales add up, as in multiplication, instead of being made equal first. */
  readonly multiplies?: boolean;
}

const MINIMUM_ADJUSTED_SCALE = 6;

/** If the result needs more than 38 digits, Hive cuts the scale first, but not below 6. */
function adjusted(wholeDigits: number, scale: number): DecimalType {
  if (wholeDigits + scale <= MAX_PRECISION) return decimalType(Math.max(1, wholeDigits + scale), scale);
  return decimalType(MAX_PRECISION, Math.max(MAX_PRECISION - wholeDigits, Math.min(scale, MINIMUM_ADJUSTED_SCALE)));
}

function whole(type: DecimalType): number {
  return type.precision - type.scale;
}

function sumType(a: DecimalType, b: DecimalType): DecimalType {
  return adjusted(Math.max(whole(a), whole(b)) + 1, Math.max(a.scale, b.scale));
}

/** Text and untyped NULL count as DOUBLE. */
export function numeric(call: Call, operand: Compiled): Compiled {
  if (isNumeric(operand.type)) return operand;
  if (isText(operand.type) || operand.type.kind === "void") return coerce(operand, DOUBLE);
  throw wrongArguments(call);
}

/** An untyped NULL takes the other operand's type, unless that is DECIMAL. */
function numericPair(call: Call): [Compiled, Compiled] {
  const [left, right] = argumentPair(call);
  const typed = (operand: Compiled, other: HiveType): Compiled =>
    operand.type.kind === "void" && (isIntegral(other) || isFloating(other))
      ? coerce(operand, other)
      : numeric(call, operand);
  return [typed(left, right.type), typed(right, left.type)];
}

function decimalTypeOf(operand: Compiled): DecimalType {
  return asDecimalType(ownDigits(operand).type);
}

function decimalOperation(operator: ArithmeticOperator, left: Compiled, right: Compiled): Compiled {
  const x = decimalTypeOf(left);
  const y = decimalTypeOf(right);
  const type = operator.decimalType(x, y);
  const scale = operator.multiplies ? x.scale + y.scale : Math.max(x.scale, y.scale);
  return mapPair<bigint>(coerce(left, x), coerce(right, y), type, (a, b) => {
    const digits = operator.multiplies
      ? operator.exact(a, b)
      : operator.exact(rescale(a, x.scale, scale), rescale(b, y.scale, scale));
    return digits === null ? null : fitDecimal(digits, scale, type);
  });
}

function operation(operator: ArithmeticOperator): ScalarFunction {
  return (call) => {
    if (argumentPair(call).every(({ type }) => type.kind === "void")) return argument(call, 0);
    const [left, right] = numericPair(call);
    const type = widerNumeric(left.type, right.type);
    if (type.kind === "decimal") return decimalOperation(operator, left, right);
    if (isIntegral(type)) {
      return mapPair<number | bigint>(left, right, type, (a, b) => {
        const result = operator.exact(BigInt(a), BigInt(b));
        return result === null ? null : wrapInteger(result, type);
      });
    }
    return mapPair<number>(coerce(left, type), coerce(right, type), type, (a, b) => {
      const result = operator.floating(a, b);
      return result !== null && type.kind === "float" ? Math.fround(result) : result;
    });
  };
}

function remainderType(a: DecimalType, b: DecimalType): DecimalType {
  return adjusted(Math.min(whole(a), whole(b)), Math.max(a.scale, b.scale));
}

const subtract = operation({ floating: (a, b) => a - b, exact: (a, b) => a - b, decimalType: sumType });

const remainder = operation({
  floating: (a, b) => (b === 0 ? null : a % b),
  exact: (a, b) => (b === 0n ? null : a % b),
  decimalType: remainderType,
});

export function quotientType(x: DecimalType, y: DecimalType): DecimalType {
  return adjusted(whole(x) + y.scale, Math.max(MINIMUM_ADJUSTED_SCALE, x.scale + y.precision + 1));
}

function divide(call: Call): Compiled {
  const [left, right] = numericPair(call);
  if (widerNumeric(left.type, right.type).kind !== "decimal") {
    return mapPair<number>(coerce(left, DOUBLE), coerce(right, DOUBLE), DOUBLE, (a, b) => (b === 0 ? null : a / b));
  }
  const x = decimalTypeOf(left);
  const y = decimalTypeOf(right);
  const type = quotientType(x, y);
  return mapPair<bigint>(coerce(left, x), coerce(right, y), type, (a, b) => {
    if (b === 0n) return null;
    return fitDecimal(divideHalfUp(a * powerOfTen(type.scale + y.scale), b * powerOfTen(x.scale)), type.scale, type);
  });
}

function divideWhole(call: Call): Compiled {
  const [left, right] = numericPair(call);
  if (!isIntegral(left.type) || !isIntegral(right.type)) throw wrongArguments(call);
  return mapPair<bigint>(coerce(left, BIGINT), coerce(right, BIGINT), BIGINT, (a, b) => {
    if (b === 0n) throw runtimeError("java.lang.ArithmeticException: / by zero");
    return wrapInteger(a / b, BIGINT);
  });
}

function negate(call: Call): Compiled {
  if (onlyArgument(call).type.kind === "void") return argument(call, 0);
  const operand = numeric(call, argument(call, 0));
  const { type } = operand;
  return mapValue<number | bigint>(operand, type, (value) =>
    isIntegral(type) ? wrapInteger(-BigInt(value), type) : -value,
  );
}

function integerType(call: Call, { type }: Compiled): HiveType {
  if (!isIntegral(type) && type.kind !== "void") throw wrongArguments(call);
  return type.kind === "void" ? INT : type;
}

function bitwise(apply: (a: bigint, b: bigint) => bigint): ScalarFunction {
  return (call) => {
    const [left, right] = argumentPair(call);
    const type = widerNumeric(integerType(call, left), integerType(call, right));
    return mapPair<number | bigint>(left, right, type, (a, b) => wrapInteger(apply(BigInt(a), BigInt(b)), type));
  };
}

function shift(apply: (value: bigint, distance: bigint, bits: number) => bigint): ScalarFunction {
  return (call) => {
    const [operand] = argumentPair(call);
    const type = widerNumeric(integerType(call, operand), INT);
    const bits = bitsOf(type);
    return mapPair<number | bigint, number>(operand, argumentAs(call, 1, INT), type, (value, distance) =>
      wrapInteger(apply(BigInt(value), BigInt(distance & (bits - 1)), bits), type),
    );
  };
}

function toWhole(direction: 1n | -1n): ScalarFunction {
  return (call) => {
    const operand = numeric(call, onlyArgument(call));
    const from = operand.type;
    if (from.kind !== "decimal") {
      // Even a BIGINT goes through DOUBLE, and may lose digits.
      const round = direction > 0n ? Math.ceil : Math.floor;
      return mapValue<number>(coerce(operand, DOUBLE), BIGINT, (value): Value => truncateDouble(round(value), BIGINT));
    }
    const unit = powerOfTen(from.scale);
    return mapValue<bigint>(
      operand,
      decimalType(whole(from) + 1, 0),
      (digits) => digits / unit + ((digits % unit) * direction > 0n ? direction : 0n),
    );
  };
}

const add = operation({ floating: (a, b) => a + b, exact: (a, b) => a + b, decimalType: sumType });

export const ARITHMETIC_FUNCTIONS: FunctionTable = {
  "+": add,
  "-": (call) => {
    if (call.args.every((arg) => isTemporal(arg.type))) {
      throw new UnsupportedError("interval values, such as one date minus another (use datediff)");
    }
    return subtract(call);
  },
  "*": operation({
    floating: (a, b) => a * b,
    exact: (a, b) => a * b,
    decimalType: (a, b) => adjusted(whole(a) + whole(b) + 1, a.scale + b.scale),
    multiplies: true,
  }),
  "/": divide,
  "%": remainder,
  mod: remainder,
  pmod: operation({
    floating: (a, b) => (b === 0 ? null : ((a % b) + b) % b),
    exact: (a, b) => (b === 0n ? null : ((a % b) + b) % b),
    decimalType: (a, b) => widerNumeric(a, b) as DecimalType,
  }),
  div: divideWhole,
  negative: negate,
  positive: (call) => numeric(call, onlyArgument(call)),
  floor: toWhole(-1n),
  ceil: toWhole(1n),
  ceiling: toWhole(1n),
  "&": bitwise((a, b) => a & b),
  "|": bitwise((a, b) => a | b),
  "^": bitwise((a, b) => a ^ b),
  "~": (call) => {
    const operand = onlyArgument(call);
    return mapValue<number | bigint>(operand, integerType(call, operand), (value) => ~value);
  },
  shiftleft: shift((value, distance) => value << distance),
  shiftright: shift((value, distance) => value >> distance),
  shiftrightunsigned: shift((value, distance, bits) => BigInt.asUintN(bits, value) >> distance),
};
