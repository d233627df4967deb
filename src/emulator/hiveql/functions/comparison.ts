// Comparisons and three-valued logic.

import { compareValues, keyOf } from "../../values/comparison/compare.js";
import { parseText } from "../../values/conversion/text.js";
import { placelessError } from "../../values/errors.js";
import { BIGINT, BOOLEAN, DOUBLE, isNumeric, isPrimitive, isText, typeName } from "../../values/type-name.js";
import type { Value } from "../../values/types.js";
import {
  argument,
  argumentAs,
  argumentPair,
  type Call,
  checkCount,
  type FunctionTable,
  onlyArgument,
  type ScalarFunction,
  uncheckedError,
  wrongArguments,
  wrongType,
} from "./call.js";
import { cast } from "./cast.js";
import { comparisonType } from "./common-type.js";
import { type Compiled, coerce, constant, mapPair, mapValue, NO_ROW } from "./compiled.js";

/** A constant takes a column's type where it fits, so `id = '9007199254740993'` does not go through DOUBLE. */
function adaptLiteral(literal: Compiled, { type: other, isConstant }: Compiled): Compiled {
  if (!literal.isConstant || isConstant) return literal;
  if (other.kind === "float" && (isText(literal.type) || isNumeric(literal.type))) return coerce(literal, other);
  const text = isText(literal.type) ? (literal.evaluate(NO_ROW) as string | null) : null;
  if (text === null) return literal;
  if (other.kind === "char") return coerce(literal, { kind: "char", length: Math.max(other.length, text.length) });
  const whole = other.kind === "bigint" && /^-?\d+$/.test(text) ? parseText(text, BIGINT) : null;
  return whole === null ? literal : constant(whole, BIGINT);
}

const UNSAFE_COMPARISON =
  "Unsafe compares between different types are disabled for safety reasons. " +
  "Cast one side, or set hive.strict.checks.type.safety to false.";

/** Hive 4's further pairs. It first gives a constant the type of the column, if that is a number. */
function isLossy(number: Compiled, other: Compiled): boolean {
  if (other.isConstant) return false;
  if (number.type.kind === "decimal") return isText(other.type);
  return number.type.kind === "bigint" && (isText(other.type) || (other.type.kind === "double" && !number.isConstant));
}

/** A BIGINT would meet a STRING as a DOUBLE, and lose digits. */
function checkTypeSafety(call: Call, left: Compiled, right: Compiled): void {
  const { name, environment } = call;
  if (name === "between" || name === "nullif") return;
  const hasLossyPair =
    environment.capabilities.refusesLossyComparisons && (isLossy(left, right) || isLossy(right, left));
  if (hasLossyPair && environment.checksTypeSafety()) throw wrongArguments(call, UNSAFE_COMPARISON);
  const [whole, text] = left.type.kind === "bigint" ? [left, right] : [right, left];
  if (whole.type.kind !== "bigint" || text.type.kind !== "string" || !environment.checksTypeSafety()) return;
  const literal = text.isConstant ? (text.evaluate(NO_ROW) as string | null) : null;
  // Before this check, Hive replaces `column = 'text that is no number'` with NULL, so that is no error.
  if (call.name === "=" && !whole.isConstant && literal !== null && parseText(literal, DOUBLE) === null) return;
  throw wrongArguments(literal === null ? call : { ...call, name: `'${literal}'` }, UNSAFE_COMPARISON);
}

/** The call's two arguments, converted to the type they are compared in. */
export function comparedPair(call: Call): [Compiled, Compiled] {
  const [first, second] = argumentPair(call);
  const complex = call.args.find(({ type }) => !isPrimitive(type));
  if (complex) throw wrongType(call, `An argument is expected to a primitive type, but ${complex.type.kind} is found`);
  const left = adaptLiteral(first, second);
  const right = adaptLiteral(second, first);
  checkTypeSafety(call, left, right);
  const type = comparisonType(left.type, right.type);
  if (!type) throw wrongArguments(call);
  return [cast(call.environment, left, type), cast(call.environment, right, type)];
}

function comparison(holds: (order: number) => boolean): ScalarFunction {
  return (call) => {
    const [left, right] = comparedPair(call);
    return mapPair(left, right, BOOLEAN, (a, b) => holds(compareValues(a, b, left.type)));
  };
}

export const equal = comparison((order) => order === 0);
const atMost = comparison((order) => order <= 0);

/** Hive does not type-check the operands of AND, OR and NOT. It then fails on any but a BOOLEAN, even a bare NULL. */
function logical(operand: Compiled): Compiled {
  if (operand.type.kind === "boolean") return operand;
  throw uncheckedError(`ClassCastException: ${typeName(operand.type)} cannot be cast to boolean`);
}

/** AND is settled by a false operand, and OR by a true one. */
function connective(settledBy: boolean): ScalarFunction {
  return (call) => {
    checkCount(call, 2, Infinity);
    const operands = call.args.map(logical);
    return {
      type: BOOLEAN,
      evaluate: (row) => {
        let result: Value = !settledBy;
        for (const operand of operands) {
          const value = operand.evaluate(row);
          if (value === settledBy) return settledBy;
          if (value === null) result = null;
        }
        return result;
      },
    };
  };
}

/** SQL's IN over values of one type: NULL when there is no match but there might be one. */
export function membership(values: readonly Value[]): (value: Value) => Value {
  const keys = new Set(values.map(keyOf));
  const otherwise = keys.has(null) ? null : false;
  return (value) => (value === null && keys.size > 0 ? null : keys.has(keyOf(value)) || otherwise);
}

function inList(call: Call): Compiled {
  checkCount(call, 2, Infinity);
  const operand = argument(call, 0);
  const list = call.args.slice(1).map((item) => adaptLiteral(item, operand));
  let type = operand.type;
  for (const item of list) {
    const common = comparisonType(type, item.type);
    if (!common) {
      const types = `${typeName(operand.type)} IN (${typeName(item.type)})`;
      throw placelessError(`Wrong arguments: The arguments for IN should be the same type! Types are: {${types}}`);
    }
    type = common;
  }
  const { evaluate } = coerce(operand, type);
  const items = list.map((item) => coerce(item, type));
  if (items.every((item) => item.isConstant)) {
    const contains = membership(items.map((item) => item.evaluate(NO_ROW)));
    return { type: BOOLEAN, evaluate: (row) => contains(evaluate(row)) };
  }
  return { type: BOOLEAN, evaluate: (row) => membership(items.map((item) => item.evaluate(row)))(evaluate(row)) };
}

function test(expected: null | boolean, outcome: boolean): ScalarFunction {
  return (call) => {
    checkCount(call, 1);
    const { evaluate } = expected === null ? argument(call, 0) : argumentAs(call, 0, BOOLEAN);
    return { type: BOOLEAN, evaluate: (row) => (evaluate(row) === expected) === outcome };
  };
}

export const COMPARISON_FUNCTIONS: FunctionTable = {
  "=": equal,
  "<>": comparison((order) => order !== 0),
  "<": comparison((order) => order < 0),
  "<=": atMost,
  ">": comparison((order) => order > 0),
  ">=": comparison((order) => order >= 0),
  "<=>": (call) => {
    const [left, right] = comparedPair(call);
    return {
      type: BOOLEAN,
      evaluate: (row) => compareValues(left.evaluate(row), right.evaluate(row), left.type) === 0,
    };
  },
  between: (call) => {
    checkCount(call, 3);
    const above = atMost({ ...call, args: [argument(call, 1), argument(call, 0)] });
    const below = atMost({ ...call, args: [argument(call, 0), argument(call, 2)] });
    // Unlike AND, an unknown lower bound makes the outcome unknown whatever the upper one is.
    return { type: BOOLEAN, evaluate: (row) => above.evaluate(row) && below.evaluate(row) };
  },
  in: inList,
  and: connective(false),
  or: connective(true),
  not: (call) => mapValue(logical(onlyArgument(call)), BOOLEAN, (value) => !value),
  isnull: test(null, true),
  isnotnull: test(null, false),
  istrue: test(true, true),
  isnottrue: test(true, false),
  isfalse: test(false, true),
  isnotfalse: test(false, false),
};
