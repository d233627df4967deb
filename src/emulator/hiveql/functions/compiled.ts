import { converter } from "../../values/cast.js";
import { sameType } from "../../values/type-name.js";
import type { HiveType, Row, Value } from "../../values/types.js";

/** An expression whose type is settled. */
export interface Compiled {
  readonly type: HiveType;
  readonly evaluate: (row: Row) => Value;
  readonly isConstant?: boolean;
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

export function coerce(expression: Compiled, type: HiveType): Compiled {
  if (sameType(expression.type, type)) return expression;
  const convert = converter(expression.type, type);
  const { evaluate } = expression;
  return expression.isConstant
    ? constant(convert(evaluate(NO_ROW)), type)
    : { type, evaluate: (row) => convert(evaluate(row)) };
}

/** NULL if the operand is. `T` is how the operand's type holds its values. */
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

/** NULL if either operand is. */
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
