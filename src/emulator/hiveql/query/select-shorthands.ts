// What settings let a SELECT write in place of its columns: their positions, or a regular expression.
import { GENERIC_ERROR, semanticError, UnsupportedError } from "../../values/errors.js";
import { JavaRegex } from "../../values/regex/java-regex.js";
import { referenceTo } from "../ast/build.js";
import type { Expression, Select, SelectItem } from "../ast/query.js";
import { type ColumnScope, referenceOf, starFields } from "./column-scope.js";
import type { Field } from "./relation.js";

/** The number, if the expression is one that can be a position in the SELECT list. */
export function positionAlias(expression: Expression): number | undefined {
  return expression.kind === "number" && /^\d+$/.test(expression.text) ? Number(expression.text) : undefined;
}

export function missingPosition(position: number, count: number): string {
  return `Position alias: ${position} does not exist\nThe Select List is indexed from 1 to ${count}`;
}

function groupKey(key: Expression, items: readonly SelectItem[]): Expression {
  const position = positionAlias(key);
  if (position === undefined) return key;
  const item = items[position - 1];
  if (!item)
    throw semanticError(10220, `Invalid position alias in Group By\n${missingPosition(position, items.length)}`);
  if (item.kind === "star") throw new UnsupportedError("GROUP BY the position of a *");
  return item.expression;
}

/** `(a|b)?+.+` is how people write "all but a and b". JavaRegex has no possessive quantifier. */
const ALL_BUT = /^\(([\w|]+)\)\?\+\.\+$/;

function nameMatcher(pattern: string): (name: string) => boolean {
  const excluded = ALL_BUT.exec(pattern)?.[1]?.split("|");
  // The first alternative that starts a name is never given back, so `(id|id2)?+.+` keeps id2.
  if (excluded) return (name) => excluded.find((each) => name.startsWith(each)) !== name;
  const regex = JavaRegex.compile(pattern, true);
  if (!regex) throw semanticError(10002, `Invalid column reference '${pattern}'`);
  return (name) => regex.matchesWhole(name);
}

function matchingItems(item: SelectItem, scope: ColumnScope): SelectItem[] {
  const reference = item.kind === "expression" ? referenceOf(item.expression) : undefined;
  if (item.kind === "star" || !reference || /^[\p{L}\p{Nd}_]*$/u.test(reference.name)) return [item];
  if (item.alias !== undefined) throw semanticError(GENERIC_ERROR, "A regular expression cannot have an alias");
  const matches = nameMatcher(reference.name);
  const fields = starFields(scope, reference.table)
    .map((index) => scope.fields[index] as Field)
    .filter(({ name }) => matches(name));
  if (fields.length === 0) throw semanticError(10002, `Invalid column reference '${reference.name}'`);
  return fields.map((field) => ({ kind: "expression", expression: referenceTo(field) }));
}

export function expandShorthands(select: Select, scope: ColumnScope): Select {
  const { groupsByPosition, selectsByRegex } = scope.planning.environment;
  const { items, groupBy, groupingSets } = select;
  return {
    ...select,
    items: selectsByRegex ? items.flatMap((item) => matchingItems(item, scope)) : items,
    // Hive takes no positions in ROLLUP, CUBE and GROUPING SETS.
    groupBy: groupsByPosition && !groupingSets ? groupBy.map((key) => groupKey(key, items)) : groupBy,
  };
}
