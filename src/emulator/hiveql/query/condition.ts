// WHERE and ON: split at AND, so that each part can prune partitions or key a hash table.

import { groupBy } from "../../../collections/group-by.js";
import { compareValues, rowKey } from "../../values/comparison/compare.js";
import { GENERIC_ERROR, semanticError } from "../../values/errors.js";
import { checkLimit } from "../../values/limits.js";
import { BOOLEAN, typeName } from "../../values/type-name.js";
import type { Row, Value } from "../../values/types.js";
import type { Expression } from "../ast/query.js";
import { operandsOf } from "../ast/walk.js";
import { comparedPair } from "../functions/comparison.js";
import { type Compiled, NO_ROW } from "../functions/compiled.js";
import { borrowedKey, borrowing } from "./borrowing.js";
import type { ColumnScope } from "./column-scope.js";
import { compile } from "./expression.js";
import {
  type Condition,
  type Field,
  noUsage,
  oncePerRun,
  type Planning,
  type Relation,
  type Tracked,
  type Usage,
} from "./relation.js";
import { countKeyCondition } from "./strict-checks.js";

function track(expression: Expression, scope: ColumnScope): Tracked {
  const usage = noUsage();
  const { type, evaluate, isConstant, borrows } = compile(expression, { ...scope, usage });
  return { type, evaluate, isConstant, borrows, usage };
}

export function checkBoolean<T extends Compiled>(condition: T): T {
  if (condition.type.kind === "boolean" || condition.type.kind === "void") return condition;
  throw semanticError(GENERIC_ERROR, `Filter expression with non-boolean return type: ${typeName(condition.type)}`);
}

function isName(expression: Expression): boolean {
  return expression.kind === "name" || (expression.kind === "field" && isName(expression.of));
}

function compileCondition(expression: Expression, scope: ColumnScope): Condition {
  if (expression.kind !== "binary" || (expression.operator !== "=" && expression.operator !== "<=>")) {
    return checkBoolean(track(expression, scope));
  }
  const a = track(expression.left, scope);
  const b = track(expression.right, scope);
  const [left, right] = comparedPair({
    name: expression.operator,
    args: [a, b],
    environment: scope.planning.environment,
  });
  const matchesNull = expression.operator === "<=>";
  // Only "true or not" matters here, so an unknown outcome may be false.
  const isEqual = (row: Row): boolean => {
    const value = left.evaluate(row);
    return (matchesNull || value !== null) && compareValues(value, right.evaluate(row), left.type) === 0;
  };
  const [column, constant] = b.isConstant ? [left, right] : [right, left];
  const isLookup = b.isConstant ? isName(expression.left) : a.isConstant && isName(expression.right);
  return {
    type: BOOLEAN,
    evaluate: borrowing({ type: BOOLEAN, evaluate: isEqual }, [a, b], scope.planning.environment).evaluate,
    usage: {
      columns: a.usage.columns.concat(b.usage.columns),
      isCorrelated: a.usage.isCorrelated || b.usage.isCorrelated,
      isVolatile: a.usage.isVolatile || b.usage.isVolatile,
      hasSubquery: a.usage.hasSubquery || b.usage.hasSubquery,
    },
    equality: { left: { ...left, usage: a.usage }, right: { ...right, usage: b.usage }, matchesNull },
    lookup: isLookup ? { column, constant } : undefined,
  };
}

export function compileConditions(expression: Expression | undefined, scope: ColumnScope): Condition[] {
  return expression ? operandsOf(expression, "and").map((operand) => compileCondition(operand, scope)) : [];
}

export function allHold(conditions: readonly Compiled[], row: Row): boolean {
  for (const condition of conditions) if (condition.evaluate(row) !== true) return false;
  return true;
}

/** Hands the condition to a scan, if it reads nothing but that scan's partition keys. */
export function prunePartitions({ usage, evaluate, lookup }: Condition, fields: readonly Field[]): void {
  countKeyCondition(usage, fields);
  if (usage.isCorrelated || usage.isVolatile || usage.hasSubquery) return;
  const keys = usage.columns.map((column) => fields[column]?.partitionKey);
  const [first] = keys;
  if (!first || !keys.every((key) => key?.scan === first.scan)) return;
  // Pruning under an outer join makes rows of NULL, which is harmless only if the condition drops them.
  if (first.isOuterJoined && evaluate(NO_ROW) === true) return;
  const rowOf = (partitionValues: readonly Value[]): Row => {
    const row: Value[] = [];
    for (const [i, column] of usage.columns.entries()) row[column] = partitionValues[keys[i]?.index ?? -1] ?? null;
    return row;
  };
  first.scan.partitionFilters.push((partitionValues) => evaluate(rowOf(partitionValues)) === true);
  if (!lookup) return;
  const { column, constant } = lookup;
  const types = [first.scan.table.partitionKeys[first.index], fields[usage.columns[0] ?? -1], column];
  first.scan.keyEqualities.push({
    signature: `${first.index} ${types.map((typed) => typed && typeName(typed.type))}`,
    keyOf: (partitionValues) => column.evaluate(rowOf(partitionValues)),
    wanted: constant.evaluate(NO_ROW),
  });
}

export interface KeyedConditions {
  /** Undefined when a NULL means that nothing can match. */
  buildKey(row: Row): unknown;
  probeKey(row: Row): unknown;
  readonly rest: readonly Condition[];
}

/** Picks out the equalities between a build side and a probe side. */
export function keyConditions(
  conditions: readonly Condition[],
  isBuild: (usage: Usage) => boolean,
  isProbe: (usage: Usage) => boolean,
): KeyedConditions {
  const pairs: { build: Compiled; probe: Compiled; matchesNull: boolean }[] = [];
  const rest = conditions.filter(({ equality, usage }) => {
    if (!equality || usage.isVolatile) return true;
    const { left, right, matchesNull } = equality;
    if (isBuild(left.usage) && isProbe(right.usage)) pairs.push({ build: left, probe: right, matchesNull });
    else if (isBuild(right.usage) && isProbe(left.usage)) pairs.push({ build: right, probe: left, matchesNull });
    else return true;
    return false;
  });
  const key = (side: "build" | "probe", row: Row): unknown => {
    const values = pairs.map((pair) => pair[side].evaluate(row));
    return pairs.some((pair, i) => values[i] === null && !pair.matchesNull) ? undefined : rowKey(values);
  };
  return { buildKey: (row) => key("build", row), probeKey: (row) => key("probe", row), rest };
}

/** An undefined key stands for NULL, which equals nothing. */
export function indexBy<T>(items: readonly T[], keyOf: (item: T) => unknown): Map<unknown, T[]> {
  const index = groupBy(items, keyOf);
  index.delete(undefined);
  return index;
}

/** Rows that pass a WHERE clause. A correlated subquery asks many times, and its equalities become an index. */
export function filter(source: Relation, conditions: readonly Condition[], planning: Planning): () => readonly Row[] {
  for (const condition of conditions) prunePartitions(condition, source.fields);
  const local = conditions.filter(
    (condition) => !condition.usage.isCorrelated && (condition.usage.isVolatile || !source.absorb?.(condition)),
  );
  const candidates = oncePerRun(planning, () =>
    local.length === 0 ? source.rows() : source.rows().filter((row) => allHold(local, row)),
  );
  const correlated = conditions.filter((condition) => condition.usage.isCorrelated);
  if (correlated.length === 0) return candidates;
  const { buildKey, probeKey, rest } = keyConditions(
    correlated,
    (usage) => !usage.isCorrelated,
    (usage) => usage.columns.length === 0,
  );
  const index = oncePerRun(planning, () =>
    indexBy(candidates(), (row) => borrowedKey(planning.environment.loan(), buildKey(row))),
  );
  return () => {
    const rows = index().get(probeKey(NO_ROW)) ?? [];
    planning.counts.subqueryPairs += rows.length;
    checkLimit("joinPairs", planning.counts.subqueryPairs, "a subquery that compares more than # pairs of rows");
    return rest.length === 0 ? rows : rows.filter((row) => allHold(rest, row));
  };
}
