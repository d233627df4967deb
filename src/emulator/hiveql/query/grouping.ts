// GROUP BY. A group's row is its keys, its grouping id, and then its aggregates.

import type { Loan } from "../../../sim/budget.js";
import { rowKey } from "../../values/comparison/compare.js";
import { semanticError } from "../../values/errors.js";
import { checkLimit, checkRows } from "../../values/limits.js";
import { SIZES, sizeOf } from "../../values/sizes.js";
import { BIGINT } from "../../values/type-name.js";
import type { Row, Value } from "../../values/types.js";
import { place } from "../ast/positions.js";
import type { CallExpression, Expression, Select } from "../ast/query.js";
import { type Accumulator, type Aggregate, type AggregateFunction, overDistinct } from "../functions/aggregate.js";
import { type Compiled, columnAt, mapValue } from "../functions/compiled.js";
import { aggregateFunctions } from "../functions/registry.js";
import { type ColumnScope, fieldIndexOf, fingerprint, referenceOf } from "./column-scope.js";
import { bindCall, builtinsIn, compile } from "./expression.js";

export interface Grouping {
  /** The scope for expressions over the groups. Compiling one in it registers the aggregates to compute. */
  readonly scope: ColumnScope;
  group(rows: readonly Row[]): Row[];
}

/** Whether a part of the syntax tree aggregates, leaving out its subqueries. */
export function hasAggregate(node: unknown): boolean {
  if (typeof node !== "object" || node === null) return false;
  const expression = node as Expression | { kind: "query" };
  if (expression.kind === "query" || expression.kind === "name") return false;
  if (expression.kind === "call" && !expression.over && aggregateFunctions.has(expression.name)) return true;
  return Object.values(node).some(hasAggregate);
}

export function bindAggregate(
  implementation: AggregateFunction,
  expression: CallExpression,
  scope: ColumnScope,
): Aggregate {
  const call = bindCall(expression, scope);
  return expression.distinct ? overDistinct(implementation(call), call) : implementation(call);
}

export function planGrouping(select: Select, input: ColumnScope): Grouping {
  const keys = select.groupBy.map((expression) => compile(expression, input));
  const keyPrints = select.groupBy.map((expression) => fingerprint(expression, input.fields));
  const groupingId = columnAt(keys.length, BIGINT);
  const aggregates: Aggregate[] = [];
  const slots = new Map<string, Compiled>(keys.map((key, i) => [keyPrints[i] ?? "", columnAt(i, key.type)]));

  const groupingBits = (call: CallExpression): Compiled => {
    const shifts = call.args.map((arg) => {
      const index = keyPrints.indexOf(fingerprint(arg, input.fields));
      if (index < 0)
        throw semanticError(10025, `${place(call.at)}Expression in GROUPING function not present in GROUP BY`);
      return BigInt(keys.length - 1 - index);
    });
    return mapValue<bigint>(groupingId, BIGINT, (id) =>
      shifts.reduce((bits, shift) => bits * 2n + ((id >> shift) & 1n), 0n),
    );
  };

  const substitute = (expression: Expression): Compiled | undefined => {
    const print = fingerprint(expression, input.fields);
    const known = slots.get(print);
    if (known) return known;
    if (expression.kind === "name" && expression.name === "grouping__id") return groupingId;
    if (expression.kind === "call" && !expression.over) {
      if (builtinsIn(input).lacks.has(expression.name)) return undefined;
      if (expression.name === "grouping") return groupingBits(expression);
      const implementation = builtinsIn(input).aggregates.get(expression.name);
      if (!implementation) return undefined;
      const aggregate = bindAggregate(implementation, expression, input);
      const slot = columnAt(keys.length + aggregates.push(aggregate), aggregate.type);
      slots.set(print, slot);
      return slot;
    }
    if (fieldIndexOf(expression, input.fields) === undefined) return undefined;
    const reference = referenceOf(expression);
    throw semanticError(10025, `${place(reference?.at)}Expression not in GROUP BY key '${reference?.name}'`);
  };

  const sets = select.groupingSets ?? [keys.map((_, i) => i)];
  const group = (rows: readonly Row[]): Row[] => {
    checkLimit("joinPairs", sets.length * rows.length, "grouping sets that read more than # rows");
    let count = 0;
    return sets.flatMap((set) => {
      const keysOfSet = keys.map((key, i) => (set.includes(i) ? key : undefined));
      const groups = groupRows(rows, keysOfSet, aggregates, input.planning.environment.loan());
      count += groups.length;
      if (sets.length > 1) checkRows(count, keys.length + aggregates.length, "a GROUP BY");
      return groups;
    });
  };
  return { scope: { ...input, substitute }, group };
}

/** `keys` has gaps for the keys that this grouping set leaves out. */
function groupRows(
  rows: readonly Row[],
  keys: readonly (Compiled | undefined)[],
  aggregates: readonly Aggregate[],
  loan: Loan,
): Row[] {
  const groups = new Map<unknown, { values: Value[]; accumulators: Accumulator[] }>();
  const accumulatorsFor = (values: Value[]): Accumulator[] => {
    const key = rowKey(values);
    let group = groups.get(key);
    if (!group) {
      loan.borrow(sizeOf(values) + SIZES.row + aggregates.length * SIZES.accumulator);
      group = { values, accumulators: aggregates.map((aggregate) => aggregate.start()) };
      groups.set(key, group);
    }
    return group.accumulators;
  };
  // A grand total exists even if there are no rows.
  const total = keys.every((key) => !key) ? accumulatorsFor(keys.map(() => null)) : undefined;
  for (const row of rows) {
    for (const accumulator of total ?? accumulatorsFor(keys.map((key) => (key ? key.evaluate(row) : null)))) {
      accumulator.add(row);
    }
  }
  const id = keys.reduce((bits, key) => bits * 2n + (key ? 0n : 1n), 0n);
  return Array.from(groups.values(), ({ values, accumulators }) => [
    ...values,
    id,
    ...accumulators.map((accumulator) => accumulator.result()),
  ]);
}
