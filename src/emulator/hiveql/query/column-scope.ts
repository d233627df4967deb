// The names that an expression can see.
import { GENERIC_ERROR, type HiveError, semanticError } from "../../values/errors.js";
import { jsonWithoutPositions, place } from "../ast/positions.js";
import type { Expression, Position } from "../ast/query.js";
import { type Compiled, columnAt } from "../functions/compiled.js";
import type { Field, Outer, Planning, Usage } from "./relation.js";

export interface ColumnScope {
  readonly planning: Planning;
  readonly fields: readonly Field[];
  readonly outer?: Outer;
  /** Filled in while an expression is compiled. */
  readonly usage?: Usage;
  /** Tried on every expression first. It replaces a group key, aggregate, window or alias by its computed column. */
  readonly substitute?: (expression: Expression, scope: ColumnScope) => Compiled | undefined;
}

export interface Reference {
  readonly table?: string;
  readonly name: string;
  readonly at?: Position;
}

/** `a` or `t.a`, though the second may turn out to be a struct's field. */
export function referenceOf(expression: Expression): Reference | undefined {
  if (expression.kind === "name") return expression;
  if (expression.kind !== "field" || expression.of.kind !== "name") return undefined;
  return { table: expression.of.name, name: expression.name, at: expression.of.at };
}

export function findField(fields: readonly Field[], { table, name }: Reference): number | undefined {
  let found: number | undefined;
  for (let i = 0; i < fields.length; i++) {
    const field = fields[i] as Field;
    if (field.name !== name || (table === undefined ? field.needsTable : field.table !== table)) continue;
    if (found !== undefined) {
      throw field.table === fields[found]?.table
        ? semanticError(10007, `Ambiguous column reference ${name}`)
        : semanticError(GENERIC_ERROR, `Column ${name} Found in more than One Tables/Subqueries`);
    }
    found = i;
  }
  return found;
}

/** The position of the field that the expression names, if it is a plain column. */
export function fieldIndexOf(expression: Expression, fields: readonly Field[]): number | undefined {
  const reference = referenceOf(expression);
  return reference && findField(fields, reference);
}

function readField(scope: ColumnScope, index: number): Compiled {
  const field = scope.fields[index] as Field;
  if (field.virtualOf) field.virtualOf.usesVirtualColumns = true;
  scope.usage?.columns.push(index);
  return columnAt(index, field.type);
}

export function hasTable(scope: ColumnScope, table: string | undefined): boolean {
  return table !== undefined && scope.fields.some((field) => field.table === table);
}

export function resolveColumn(scope: ColumnScope, reference: Reference): Compiled | undefined {
  const index = findField(scope.fields, reference);
  if (index !== undefined) return readField(scope, index);
  const { outer } = scope;
  const column = hasTable(scope, reference.table) ? undefined : outer?.resolve(reference.table, reference.name);
  if (!outer || !column) return undefined;
  outer.isUsed = true;
  if (scope.usage) scope.usage.isCorrelated = true;
  return { type: column.type, evaluate: () => column.evaluate(outer.row) };
}

export function unknownColumn(scope: ColumnScope, { table, name, at }: Reference): HiveError {
  if (table !== undefined) return semanticError(10002, `${place(at)}Invalid column reference '${name}'`);
  const names = scope.fields.filter((field) => !field.virtualOf).map((field) => field.name);
  const hint = `(possible column names are: ${names.join(", ")})`;
  return semanticError(10004, `${place(at)}Invalid table alias or column reference '${name}': ${hint}`);
}

/** The same text for two expressions that differ only in how they name their columns. */
export function fingerprint(expression: Expression, fields: readonly Field[]): string {
  return JSON.stringify(expression, (key, node) => {
    if (key === "at") return undefined;
    if (key === "query") return jsonWithoutPositions(node);
    const index = node?.kind ? fieldIndexOf(node, fields) : undefined;
    return index === undefined ? node : { column: index };
  });
}

/** The positions of the fields that `*` or `table.*` stands for. */
export function starFields(scope: ColumnScope, table?: string): number[] {
  if (table !== undefined && !hasTable(scope, table)) throw semanticError(10009, `Invalid table alias '${table}'`);
  return scope.fields.flatMap((field, i) =>
    !field.virtualOf && (table === undefined ? !field.needsTable : field.table === table) ? [i] : [],
  );
}
