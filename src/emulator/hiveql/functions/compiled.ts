import { converter } from "../../values/conversion/cast.js";
import { absolute, decimalType, normalizeDecimal } from "../../values/scalars/decimal.js";
import { isIntegral, isText, sameType } from "../../values/type-name.js";
import type { HiveType, Row, Value } from "../../values/types.js";

/** An expression whose type is settled. */
export interface Compiled {
  readonly type: HiveType;
  readonly evaluate: (row: Row) => Value;
  readonly isConstant?: boolean;
  /** Each value that it gives is borrowed from the statement's loan. */
  readonly borrows?: boolean;
}

export const NO_ROW: Row = [];

export function constant(value: Value, type: HiveType): Compiled {
  return { type, evaluate: () => value, isConstant: true };
}

export function columnAt(index: number, type: HiveType): Compiled {
  return { type, evaluate: (row) => row[index] ?? null };
}

export function evaluateAll(expressions: readonly Compiled[], row: Row): Value[] {
  return expressions.map((expression) => expression.evaluate(row));
}

/** An exact constant as a DECIMAL of just its own digits, which is how Hive's operators and casts see it. */
export function ownDigits(expression: Compiled): Compiled {
  const { type, isConstant, evaluate } = expression;
  const value = isConstant && (isIntegral(type) || type.kind === "decimal") ? evaluate(NO_ROW) : null;
  if (value === null) return expression;
  const { digits, scale } = normalizeDecimal(BigInt(value as number), type.kind === "decimal" ? type.scale : 0);
  return constant(digits, decimalType(Math.max(String(absolute(digits)).length, scale), scale));
}

export function coerce(operand: Compiled, type: HiveType, converterOf = converter): Compiled {
  if (sameType(operand.type, type)) return operand;
  const expression = operand.type.kind === "decimal" && isText(type) ? ownDigits(operand) : operand;
  const convert = converterOf(expression.type, type);
  const { evaluate } = expression;
  return expression.isConstant
    ? constant(convert(evaluate(NO_ROW)), type)
    : { type, evaluate: (row) => convert(evaluate(row)) };
}

/**
 * Applies a function to one operand. The result is NULL if the operand is. `T` is how the operand's type holds its
 * values.
 */
export function mapValue<T extends Value>(operand: Compiled, type: HiveType, apply: (value: T) => Value): Compiled {
  const { evaluate } = operand;
  return {
    type,
    evaluate: (row) => {
      const value = evaluate(row);
      return value === null ? null : apply(value as T);
    },
  };
}

/** Applies a function to two operands. The result is NULL if either operand is. */
export function mapPair<A extends Value, B extends Value = A>(
  left: Compiled,
  right: Compiled,
  type: HiveType,
  apply: (a: A, b: B) => Value,
): Compiled {
  return {
    type,
    evaluate: (row) => {
      const a = left.evaluate(row);
      if (a === null) return null;
      const b = right.evaluate(row);
      return b === null ? null : apply(a as A, b as B);
    },
  };
}
