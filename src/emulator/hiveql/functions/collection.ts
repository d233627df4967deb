// Arrays, maps and structs.

import { sum } from "../../../collections/sum.js";
import { compareValues, keyOf } from "../../values/comparison/compare.js";
import { entriesOf, fieldOf, type MapEntry } from "../../values/complex.js";
import { GENERIC_ERROR, semanticError } from "../../values/errors.js";
import { checkLimit } from "../../values/limits.js";
import { BOOLEAN, INT, isPrimitive, isText, STRING, typeName } from "../../values/type-name.js";
import type { HiveType, Row, Value } from "../../values/types.js";
import {
  argument,
  argumentPair,
  type Call,
  checkCount,
  constantArgument,
  type FunctionTable,
  onlyArgument,
  type ScalarFunction,
  uncheckedError,
  wrongCount,
  wrongType,
} from "./call.js";
import { unionType } from "./common-type.js";
import { type Compiled, coerce, evaluateAll, mapPair, mapValue } from "./compiled.js";
import { unify } from "./conditional.js";

export function arrayOf(element: HiveType): HiveType {
  return { kind: "array", element };
}

/** A later entry replaces an earlier one with its key. */
export function mapOf(entries: readonly MapEntry[]): Value {
  return Array.from(new Map(entries.map((entry) => [keyOf(entry[0]), entry])).values());
}

/** Hive makes a collection of nothing but NULL a collection of strings. */
function orString(type: HiveType): HiveType {
  return type.kind === "void" ? STRING : type;
}

function alternate(call: Call): [Compiled[], Compiled[]] {
  if (call.args.length % 2 !== 0) throw wrongCount(call, "an even number of");
  return [call.args.filter((_, i) => i % 2 === 0), call.args.filter((_, i) => i % 2 === 1)];
}

function partsOfType(type: HiveType): number {
  if (type.kind === "array") return 1 + partsOfType(type.element);
  if (type.kind === "map") return 2 + partsOfType(type.value);
  return type.kind === "struct" ? 1 + sum(type.fields, (field) => partsOfType(field.type)) : 1;
}

function partsOfValue(value: Value): number {
  return Array.isArray(value) ? 1 + sum(value as Row, partsOfValue) : 1;
}

export function checkValueCount(count: number): void {
  checkLimit("values", count, "an array or map of more than # values");
}

/** Refuses a value past the size limit. Nested subqueries that each make `array(a, a)` double it at every level. */
function bounded(value: Value): Value {
  checkValueCount(partsOfValue(value));
  return value;
}

function structOf(items: readonly Compiled[], nameOf: (index: number) => string): Compiled {
  const fields = items.map(({ type }, i) => ({ name: nameOf(i), type }));
  const type: HiveType = { kind: "struct", fields };
  // Subqueries that each make `struct(a, a)` double the type at every level.
  checkLimit("typeSize", partsOfType(type), "a type of more than # parts");
  return { type, evaluate: (row) => evaluateAll(items, row) };
}

function elementType(call: Call): HiveType {
  const { type } = argument(call, 0);
  if (type.kind === "array") return type.element;
  throw wrongType(call, `"array" is expected at function ${call.name}, but "${typeName(type)}" is found`);
}

function mapSide(side: 0 | 1): ScalarFunction {
  return (call) => {
    const map = onlyArgument(call);
    if (map.type.kind !== "map") throw wrongType(call, `"map" is expected, but "${typeName(map.type)}" is found`);
    const type = arrayOf(side === 0 ? map.type.key : map.type.value);
    return mapValue(map, type, (value) => entriesOf(value).map((entry) => entry[side]));
  };
}

function widensTo(from: HiveType, to: HiveType): boolean {
  if (isText(to)) return isPrimitive(from);
  return (isText(from) && to.kind === "double") || unionType(from, to)?.kind === to.kind;
}

function index(call: Call): Compiled {
  const [collection, key] = argumentPair(call);
  const { type } = collection;
  if (type.kind === "array") {
    if (!widensTo(key.type, INT)) {
      throw semanticError(
        GENERIC_ERROR,
        "Not proper type for index of ARRAY. Currently, only integer type is supported",
      );
    }
    return mapPair<Row, number | bigint>(collection, key, type.element, (list, i) => list[Number(i)] ?? null);
  }
  if (type.kind !== "map") throw semanticError(10033, `[] not valid on non-collection types: ${typeName(type)}`);
  if (!widensTo(key.type, type.key)) {
    throw semanticError(10032, "MAP key type does not match index expression type");
  }
  return mapPair(
    collection,
    coerce(key, type.key),
    type.value,
    (map, wanted) => entriesOf(map).find((entry) => compareValues(entry[0], wanted, type.key) === 0)?.[1] ?? null,
  );
}

/** `struct.name`, or that field of every struct in an array. */
export function selectField(operand: Compiled, name: string): Compiled {
  const struct = operand.type.kind === "array" ? operand.type.element : operand.type;
  if (struct.kind !== "struct") {
    throw semanticError(10042, `. Operator is only supported on struct or list of struct types '${name}'`);
  }
  const position = struct.fields.findIndex((field) => field.name.toLowerCase() === name);
  const type = struct.fields[position]?.type;
  if (!type) throw uncheckedError(`RuntimeException: cannot find field ${name} in ${typeName(struct)}`);
  if (struct === operand.type) return mapValue(operand, type, (value) => fieldOf(value, position));
  return mapValue<Row>(operand, arrayOf(type), (list) => list.map((item) => item && fieldOf(item, position)));
}

export const COLLECTION_FUNCTIONS: FunctionTable = {
  index,
  array: (call) => {
    const { type, items } = unify(call, call.args);
    return { type: arrayOf(orString(type)), evaluate: (row) => bounded(evaluateAll(items, row)) };
  },
  map: (call) => {
    const [keyArgs, valueArgs] = alternate(call);
    const keys = unify(call, keyArgs);
    const values = unify(call, valueArgs);
    if (!isPrimitive(keys.type)) throw wrongType(call, "Primitive Type is expected for a key");
    return {
      type: { kind: "map", key: orString(keys.type), value: orString(values.type) },
      evaluate: (row) =>
        bounded(mapOf(keys.items.map((key, i) => [key.evaluate(row), values.items[i]?.evaluate(row) ?? null]))),
    };
  },
  struct: (call) => structOf(call.args, (i) => `col${i + 1}`),
  named_struct: (call) =>
    structOf(alternate(call)[1], (i) => String(constantArgument(call, 2 * i, STRING)).toLowerCase()),
  size: (call) => {
    const { type, evaluate } = onlyArgument(call);
    if (type.kind !== "map" && type.kind !== "void") elementType(call);
    return { type: INT, evaluate: (row) => (evaluate(row) as Row | null)?.length ?? -1 };
  },
  map_keys: mapSide(0),
  map_values: mapSide(1),
  array_contains: (call) => {
    const [list, wanted] = argumentPair(call);
    const element = elementType(call);
    const type = element.kind === wanted.type.kind ? unionType(element, wanted.type) : undefined;
    if (!type) {
      const given = `but "${typeName(wanted.type)}" is found`;
      throw wrongType(call, `"${typeName(element)}" expected at function ARRAY_CONTAINS, ${given}`);
    }
    const found = mapPair<Row, Value>(coerce(list, arrayOf(type)), coerce(wanted, type), BOOLEAN, (items, value) =>
      items.some((item) => compareValues(item, value, type) === 0),
    );
    return { type: BOOLEAN, evaluate: (row) => found.evaluate(row) ?? false };
  },
  sort_array: (call) => {
    checkCount(call, 1);
    const type = elementType(call);
    return mapValue<Row>(argument(call, 0), arrayOf(type), (list) =>
      list.toSorted((a, b) => compareValues(a, b, type)),
    );
  },
};
