// The constraints that a write heeds: DEFAULT, NOT NULL and CHECK.

import type { Table } from "../../../metastore/objects/objects.js";
import { columnNames } from "../../../metastore/stores/constraints.js";
import { executionError } from "../../../values/errors.js";
import type { Row } from "../../../values/types.js";
import { selectOf } from "../../ast/build.js";
import type { Expression, Source } from "../../ast/query.js";
import type { StatementContext } from "../../compiler.js";
import { parseExpression } from "../../parser/parse.js";
import { planQuery } from "../../query/planner.js";
import { environmentOf } from "../query-environment.js";
import { nameOf } from "../resolve.js";
import { rowTypes } from "./target.js";

/** Each column's DEFAULT, or NULL. */
function defaultsOf({ server }: StatementContext, table: Table, names: readonly string[]): Expression[] {
  const defaults = server.catalog.constraints.list(table).filter(({ kind, enable }) => kind === "default" && enable);
  return names.map((name) => {
    const text = defaults.find(({ columns }) => columns[0] === name)?.expression;
    return text === undefined ? { kind: "null" } : parseExpression(text);
  });
}

/** What a row of the table holds where an INSERT says nothing. */
export function defaultRow(context: StatementContext, table: Table): Row {
  const expressions = defaultsOf(context, table, columnNames(table));
  return planQuery(selectOf(expressions), environmentOf(context), rowTypes(table)).run(() => [])[0] as Row;
}

function isDefaultKeyword(expression: Expression): boolean {
  return expression.kind === "name" && expression.name === "default";
}

/** Replaces the word DEFAULT among the values for the columns `names`. */
export function withDefaults(
  context: StatementContext,
  table: Table,
  names: readonly string[],
  values: readonly Expression[],
): readonly Expression[] {
  if (!context.server.capabilities.constraints || !values.some(isDefaultKeyword)) return values;
  const defaults = defaultsOf(context, table, names);
  return values.map((value, index) => (isDefaultKeyword(value) ? (defaults[index] ?? { kind: "null" }) : value));
}

/** Enforces NOT NULL and CHECK on rows of all the table's columns. */
export function enforceConstraints(context: StatementContext, table: Table, rows: readonly Row[]): void {
  const violations = context.server.catalog.constraints
    .list(table)
    .flatMap(({ kind, enable, columns, expression }): Expression[] => {
      if (enable && kind === "not-null" && context.conf.flag("hive.constraint.notnull.enforce"))
        return columns.map((name) => ({ kind: "is", operand: { kind: "name", name }, value: null }));
      return enable && kind === "check"
        ? [{ kind: "is", operand: parseExpression(expression ?? ""), value: false }]
        : [];
    });
  if (violations.length === 0) return;
  const from: Source = { kind: "table", table: nameOf(table) };
  const verdicts = planQuery(selectOf(violations, from), environmentOf(context)).run(() => rows);
  if (verdicts.some((verdict) => verdict.includes(true))) {
    throw executionError("query", 2, "DataConstraintViolationError: Either CHECK or NOT NULL constraint violated!");
  }
}
