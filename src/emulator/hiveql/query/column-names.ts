// The items of a SELECT list, with the names that Hive gives their columns.

import { sum } from "../../../collections/sum.js";
import { GENERIC_ERROR, semanticError } from "../../values/errors.js";
import { checkLimit } from "../../values/limits.js";
import { referenceTo } from "../ast/build.js";
import type { Expression, Query, QueryBody, Select } from "../ast/query.js";
import { type ColumnScope, hasTable, referenceOf, starFields } from "./column-scope.js";
import type { Field } from "./relation.js";

export interface NamedItem {
  readonly expression: Expression;
  readonly name: string;
  readonly table?: string;
}

/** Counts the window functions in a part of the tree, leaving out those in subqueries. */
function countWindows(node: unknown): number {
  if (typeof node !== "object" || node === null || (node as { kind?: string }).kind === "query") return 0;
  if ((node as { over?: unknown }).over) return 1;
  return sum(Object.values(node), countWindows);
}

/**
 * How many subqueries Hive's parser wraps around set operations: one for each UNION DISTINCT, and one or two at the
 * end.
 */
function countWrappers(node: unknown): number {
  if (typeof node !== "object" || node === null) return 0;
  const isDistinctUnion = (body: QueryBody): boolean =>
    body.kind === "set-operation" && body.operator === "union" && !body.all;
  const part = node as QueryBody;
  const own =
    part.kind === "query" && part.body.kind === "set-operation"
      ? Number(!isDistinctUnion(part.body)) + Number(part.orderBy.length > 0 || part.limit !== undefined)
      : Number(isDistinctUnion(part));
  return own + sum(Object.values(node), countWrappers);
}

/** The alias that Hive makes up for a statement that is a set operation, and shows before its columns. */
export function setOperationAlias(query: Query): string | undefined {
  return query.body.kind === "set-operation" ? `_u${countWrappers(query)}` : undefined;
}

/** The column that an expression only casts. */
function castColumn(expression: Expression): string | undefined {
  return expression.kind === "cast" ? castColumn(expression.operand) : referenceOf(expression)?.name;
}

export function expandItems(select: Select, scope: ColumnScope, isGrouped: boolean): NamedItem[] {
  const items: NamedItem[] = [];
  // After a join or a GROUP BY, Hive no longer knows a column's name.
  const knowsNames = !isGrouped && (select.from?.kind === "table" || select.from?.kind === "subquery");
  let windows = 0;
  const unaliased = (expression: Expression): Partial<NamedItem> => {
    if (expression.kind === "name" || expression.kind === "field") {
      const table = referenceOf(expression)?.table;
      return { name: expression.name, table: hasTable(scope, table) ? table : undefined };
    }
    if (expression.kind === "call" && expression.over && !isGrouped) {
      return { name: `${expression.name}_window_${windows}` };
    }
    const name = knowsNames ? castColumn(expression) : undefined;
    return name && !name.startsWith("_c") && !items.some((item) => item.name === name && !item.table) ? { name } : {};
  };
  for (const [position, item] of select.items.entries()) {
    if (item.kind === "expression") {
      const { expression, alias } = item;
      items.push({ expression, name: alias ?? `_c${position}`, ...(alias === undefined && unaliased(expression)) });
      windows += countWindows(expression);
      continue;
    }
    if (!select.from) throw semanticError(GENERIC_ERROR, "Invalid column reference '*': there is no FROM clause");
    for (const index of starFields(scope, item.table)) {
      const field = scope.fields[index] as Field;
      items.push({ expression: referenceTo(field), name: field.name, table: field.table ?? field.shownTable });
    }
    checkLimit("columns", items.length, "a SELECT of more than # columns");
  }
  return items;
}
