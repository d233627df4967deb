// Hash joins. Rows come in the left side's order, then the right side's unmatched rows.

import type { Loan } from "../../../sim/budget.js";
import { semanticError } from "../../values/errors.js";
import { checkLimit, checkRows } from "../../values/limits.js";
import { sizeOfReferences } from "../../values/sizes.js";
import type { Row, Value } from "../../values/types.js";
import { binary, connect, referenceTo } from "../ast/build.js";
import type { Expression, JoinType, Source } from "../ast/query.js";
import { operandsOf } from "../ast/walk.js";
import { evaluateAll, NO_ROW } from "../functions/compiled.js";
import { borrowedKey } from "./borrowing.js";
import { findField } from "./column-scope.js";
import { allHold, compileConditions, indexBy, keyConditions, prunePartitions } from "./condition.js";
import { compile } from "./expression.js";
import { type Condition, concatenate, type Field, type Planning, type Relation, type Tracked } from "./relation.js";

type Join = Extract<Source, { kind: "join" }>;

function outerJoined(field: Field): Field {
  return field.partitionKey ? { ...field, partitionKey: { ...field.partitionKey, isOuterJoined: true } } : field;
}

function keepsLeft(type: JoinType): boolean {
  return type === "left" || type === "full";
}

function keepsRight(type: JoinType): boolean {
  return type === "right" || type === "full";
}

export function checkAliases(left: readonly Field[], right: readonly Field[]): void {
  const aliases = new Set(left.map((field) => field.table));
  const clash = right.find((field) => field.table !== undefined && aliases.has(field.table));
  if (clash) throw semanticError(10008, `Ambiguous table alias '${clash.table}'`);
}

export function planJoin(join: Join, left: Relation, right: Relation, planning: Planning): Relation {
  checkAliases(left.fields, right.fields);
  return join.using
    ? joinUsing(join.type, join.using, left, right, planning)
    : joinOn(join.type, join.on, left, right, planning);
}

function assertEquiJoin(on: Expression, conditions: readonly Condition[], leftWidth: number): void {
  if (operandsOf(on, "and").some((operand) => operand.kind === "binary" && operand.operator === "or")) {
    throw semanticError(10019, "OR not supported in JOIN currently");
  }
  const readsBoth = ({ usage }: Tracked): boolean =>
    new Set(usage.columns.map((column) => column < leftWidth)).size > 1;
  for (const condition of conditions) {
    const { equality } = condition;
    if ((equality ? [equality.left, equality.right] : [condition]).some(readsBoth)) {
      throw semanticError(10017, "Both left and right aliases encountered in JOIN");
    }
  }
}

function joinOn(
  type: JoinType,
  on: Expression | undefined,
  left: Relation,
  right: Relation,
  planning: Planning,
): Relation {
  const width = left.fields.length;
  const both = left.fields.concat(right.fields);
  const conditions = compileConditions(on, { planning, fields: both });
  if (on && !planning.environment.capabilities.nonEquiJoins) assertEquiJoin(on, conditions, width);
  for (const condition of conditions) {
    // An ON condition cannot filter out rows of the side that an outer join preserves.
    const isLeft = condition.usage.columns.every((column) => column < width);
    if (!(isLeft ? keepsLeft(type) : keepsRight(type))) prunePartitions(condition, both);
  }
  const leftFields = keepsRight(type) ? left.fields.map(outerJoined) : left.fields;
  const rightFields = keepsLeft(type) ? right.fields.map(outerJoined) : right.fields;
  const leftFilters: Condition[] = [];
  const isInner = type === "inner" || type === "cross";
  const graph = (isInner && left.innerJoins) || { starts: [0], conditions: [] };
  if (graph !== left.innerJoins) planning.joins.push(graph);
  graph.starts.push(width);
  graph.conditions.push(conditions);
  return {
    innerJoins: isInner ? graph : undefined,
    fields: type === "left-semi" ? leftFields : leftFields.concat(rightFields),
    absorb: (condition) => {
      if (!keepsRight(type) && condition.usage.columns.every((column) => column < width)) {
        if (!left.absorb?.(condition)) leftFilters.push(condition);
      } else if (isInner) conditions.push(condition);
      else return false;
      return true;
    },
    rows: () => {
      const leftRows = left.rows().filter((row) => allHold(leftFilters, row));
      return joinRows(
        type,
        conditions,
        leftRows,
        width,
        right.rows(),
        right.fields.length,
        planning.environment.loan(),
      );
    },
  };
}

function joinRows(
  type: JoinType,
  conditions: readonly Condition[],
  leftRows: readonly Row[],
  width: number,
  rightRows: readonly Row[],
  rightWidth: number,
  loan: Loan,
): Row[] {
  const rowBytes = sizeOfReferences(width + rightWidth);
  // For the index of the right side, and for the rows that an outer join pads with NULL.
  loan.borrow((rightRows.length + (keepsLeft(type) ? leftRows.length : 0)) * rowBytes);
  const { buildKey, probeKey, rest } = keyConditions(
    conditions,
    ({ columns }) => columns.every((column) => column >= width),
    ({ columns }) => columns.every((column) => column < width),
  );
  const entries = rightRows.map((row) => ({ row, isMatched: false }));
  const index = indexBy(entries, ({ row }) => borrowedKey(loan, buildKey(concatenate(NO_ROW, width, row))));
  const nulls = new Array<Value>(rightWidth).fill(null);
  const result: Row[] = [];
  let pairs = 0;
  for (const leftRow of leftRows) {
    let isMatched = false;
    for (const entry of index.get(probeKey(leftRow)) ?? []) {
      checkLimit("joinPairs", ++pairs, "a join that compares more than # pairs of rows");
      const row = concatenate(leftRow, width, entry.row);
      if (!allHold(rest, row)) continue;
      isMatched = entry.isMatched = true;
      result.push(type === "left-semi" ? leftRow : row);
      if (type === "left-semi") break;
      checkRows(result.length, width + rightWidth, "a join");
      loan.borrow(rowBytes);
    }
    if (!isMatched && keepsLeft(type)) result.push(concatenate(leftRow, width, nulls));
  }
  if (keepsRight(type)) {
    for (const entry of entries) if (!entry.isMatched) result.push(concatenate(NO_ROW, width, entry.row));
  }
  return result;
}

/** The shared columns come first and only once. They are the left side's, even where an outer join leaves that NULL. */
function joinUsing(
  type: JoinType,
  names: readonly string[],
  left: Relation,
  right: Relation,
  planning: Planning,
): Relation {
  const column = (side: Relation, name: string): Field => {
    const field = side.fields[findField(side.fields, { name }) ?? -1];
    if (!field) throw semanticError(10002, `Invalid column reference '${name}'`);
    return field;
  };
  const pairs = names.map((name) => ({ left: column(left, name), right: column(right, name) }));
  const hide = (side: Relation): Relation => ({
    ...side,
    fields: side.fields.map((field) =>
      field.table && names.includes(field.name) ? { ...field, needsTable: true } : field,
    ),
  });
  const equalities = pairs.map((pair) => binary("=", referenceTo(pair.left), referenceTo(pair.right)));
  const on = connect("and", equalities);
  if (type === "left-semi") return joinOn(type, on, left, hide(right), planning);
  const joined = joinOn(type, on, hide(left), hide(right), planning);
  const scope = { planning, fields: joined.fields };
  const shared = pairs.map((pair) => compile(referenceTo(pair.left), scope));
  // An earlier USING's shared column has no table to be named by, so it loses its name.
  const rest = joined.fields.map((field) =>
    !field.table && names.includes(field.name) ? { ...field, needsTable: true } : field,
  );
  return {
    fields: [
      ...pairs.map(({ left: { name, type, table, shownTable = table, keyOfScans } }) => ({
        name,
        type,
        shownTable,
        keyOfScans,
      })),
      ...rest,
    ],
    rows: () => joined.rows().map((row) => concatenate(evaluateAll(shared, row), shared.length, row)),
  };
}
