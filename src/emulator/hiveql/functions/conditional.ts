import { compareValues } from "../../values/comparison/compare.js";
import { placelessError } from "../../values/errors.js";
import { BOOLEAN, typeName, VOID } from "../../values/type-name.js";
import type { HiveType, Value } from "../../values/types.js";
import {
  argumentAs,
  argumentPair,
  type Call,
  checkCount,
  type FunctionTable,
  runtimeError,
  type ScalarFunction,
  wrongType,
} from "./call.js";
import { comparisonType, resultType, unionType } from "./common-type.js";
import { equal } from "./comparison.js";
import { type Compiled, coerce, constant, evaluateAll } from "./compiled.js";

/** Converts expressions to the one type that they all fit. */
export function unify(
  call: Call,
  expressions: readonly Compiled[],
  rule = resultType,
): { type: HiveType; items: Compiled[] } {
  let type = VOID;
  for (const expression of expressions) {
    const common = rule(type, expression.type);
    if (!common) {
      const found = `"${typeName(type)}" is expected but "${typeName(expression.type)}" is found`;
      throw wrongType(call, `The expressions should all have the same type: ${found}`);
    }
    type = common;
  }
  return { type, items: expressions.map((expression) => coerce(expression, type)) };
}

/** CASE has conditions and results in turn, then an optional ELSE. */
const isCondition = (call: Call, index: number): boolean => index % 2 === 0 && index < call.args.length - 1;

function when(call: Call): Compiled {
  checkCount(call, 2, Infinity);
  const conditions = call.args.flatMap((_, i) => (isCondition(call, i) ? [argumentAs(call, i, BOOLEAN)] : []));
  const { type, items } = unify(
    call,
    call.args.filter((_, i) => !isCondition(call, i)),
  );
  return {
    type,
    evaluate: (row) => {
      const chosen = conditions.findIndex((condition) => condition.evaluate(row) === true);
      return items[chosen < 0 ? conditions.length : chosen]?.evaluate(row) ?? null;
    },
  };
}

function coalesce(call: Call): Compiled {
  checkCount(call, 1, Infinity);
  const { type, items } = unify(call, call.args);
  return {
    type,
    evaluate: (row) => {
      for (const item of items) {
        const value = item.evaluate(row);
        if (value !== null) return value;
      }
      return null;
    },
  };
}

function extreme(sign: 1 | -1): ScalarFunction {
  return (call) => {
    checkCount(call, 2, Infinity);
    const { type, items } = unify(call, call.args, (a, b) => {
      const common = comparisonType(a, b);
      return common?.kind === "decimal" ? resultType(a, b) : common;
    });
    const better = (a: Value, b: Value): Value => (sign * compareValues(a, b, type) >= 0 ? a : b);
    return {
      type,
      evaluate: (row) => {
        const values = evaluateAll(items, row);
        return values.includes(null) ? null : values.reduce(better);
      },
    };
  };
}

export const CONDITIONAL_FUNCTIONS: FunctionTable = {
  when: (call) => {
    if (call.args.some(({ type }, i) => type.kind === "void" && isCondition(call, i))) {
      throw placelessError('Argument type mismatch: "boolean" is expected after WHEN, but "void" is found');
    }
    return when(call);
  },
  if: (call) => {
    checkCount(call, 3);
    return when(call);
  },
  coalesce,
  nvl: (call) => {
    checkCount(call, 2);
    return coalesce(call);
  },
  nullif: (call) => {
    const [value, other] = argumentPair(call);
    if (!unionType(value.type, other.type)) {
      throw wrongType(call, "The expressions after NULLIF should belong to the same category");
    }
    return when({ ...call, args: [equal(call), constant(null, VOID), value] });
  },
  greatest: extreme(1),
  least: extreme(-1),
  assert_true: (call) => {
    checkCount(call, 1);
    const condition = argumentAs(call, 0, BOOLEAN);
    return {
      type: VOID,
      evaluate: (row) => {
        if (condition.evaluate(row) !== true) throw runtimeError("ASSERT_TRUE(): assertion failed.");
        return null;
      },
    };
  },
};
