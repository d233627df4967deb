// UNION, INTERSECT and EXCEPT.

import { rowKey } from "../../values/comparison/compare.js";
import { converter } from "../../values/conversion/cast.js";
import { GENERIC_ERROR, semanticError } from "../../values/errors.js";
import { checkRows } from "../../values/limits.js";
import { sameType, typeName } from "../../values/type-name.js";
import type { HiveType, Row } from "../../values/types.js";
import type { QueryBody } from "../ast/query.js";
import { unionType } from "../functions/common-type.js";
import type { Field, Relation } from "./relation.js";

type SetOperation = Extract<QueryBody, { kind: "set-operation" }>;

export function distinctRows(rows: readonly Row[]): Row[] {
  const seen = new Set<unknown>();
  return rows.filter((row) => seen.size < seen.add(rowKey(row)).size);
}

/** `types` has one type for each field. */
export function convertColumns(relation: Relation, types: readonly HiveType[], converterOf = converter): Relation {
  const typeAt = (i: number): HiveType => types[i] as HiveType;
  if (relation.fields.every((field, i) => sameType(field.type, typeAt(i)))) return relation;
  const converters = relation.fields.map((field, i) => converterOf(field.type, typeAt(i)));
  return {
    fields: relation.fields.map(({ name, table }, i) => ({ name, table, type: typeAt(i) })),
    rows: () => relation.rows().map((row) => converters.map((convert, i) => convert(row[i] ?? null))),
  };
}

function commonFields(operator: string, left: readonly Field[], right: readonly Field[]): Field[] {
  const problem = `Schema of both sides of ${operator} should match`;
  if (left.length !== right.length) throw semanticError(GENERIC_ERROR, `${problem}.`);
  return left.map(({ name, type, keyOfScans = [] }, i) => {
    const { type: other, keyOfScans: otherScans = [] } = right[i] as Field;
    const common = unionType(type, other);
    if (common) return { name, type: common, keyOfScans: [...keyOfScans, ...otherScans] };
    const detail = `Column ${name} is of type ${typeName(type)} on first table and type ${typeName(other)} on second table`;
    throw semanticError(GENERIC_ERROR, `${problem}: ${detail}`);
  });
}

function combine({ operator, all }: SetOperation, left: readonly Row[], right: readonly Row[]): Row[] {
  if (operator === "union") {
    checkRows(left.length + right.length, left[0]?.length ?? 0, "a UNION");
    return all ? left.concat(right) : distinctRows(left.concat(right));
  }
  const unmatched = new Map<unknown, number>();
  for (const key of right.map(rowKey)) unmatched.set(key, (unmatched.get(key) ?? 0) + 1);
  return (all ? left : distinctRows(left)).filter((row) => {
    const key = rowKey(row);
    const count = unmatched.get(key) ?? 0;
    if (count > 0) unmatched.set(key, count - 1);
    return count > 0 === (operator === "intersect");
  });
}

export function planSetOperation(operation: SetOperation, left: Relation, right: Relation): Relation {
  const fields = commonFields(operation.operator, left.fields, right.fields);
  const types = fields.map((field) => field.type);
  const first = convertColumns(left, types);
  const second = convertColumns(right, types);
  return { fields, rows: () => combine(operation, first.rows(), second.rows()) };
}
