// From a statement's constraint clauses to the metastore's constraints.

import type { Constraint, ConstraintKind, Table } from "../../../metastore/objects/objects.js";
import { columnNames } from "../../../metastore/stores/constraints.js";
import { columnsOf } from "../../../storage/schema.js";
import { ddlError, HiveError, semanticError } from "../../../values/errors.js";
import { quoteName } from "../../../values/quote-name.js";
import { typeName } from "../../../values/type-name.js";
import { selectOf } from "../../ast/build.js";
import type { ConstraintDefinition } from "../../ast/ddl.js";
import type { Expression } from "../../ast/query.js";
import { childNodes } from "../../ast/walk.js";
import type { StatementContext } from "../../compiler.js";
import { aggregateFunctions } from "../../functions/registry.js";
import { parseExpression } from "../../parser/parse.js";
import { unquoteName } from "../../parser/text.js";
import type { QueryPlan, TableRelation } from "../../query/plan.js";
import { planQuery } from "../../query/planner.js";
import { environmentOf } from "../query-environment.js";
import { refOf } from "../resolve.js";
import { rowTypes } from "../write/target.js";
import { withColumnNames } from "./sql-text.js";

const NAME_PREFIXES: Record<ConstraintKind, string> = {
  "primary-key": "pk",
  "foreign-key": "fk",
  unique: "uk",
  "not-null": "nn",
  default: "dc",
  check: "ck",
};

const MAX_TEXT_LENGTH = 255;

const ENFORCEABLE: readonly ConstraintKind[] = ["not-null", "default", "check"];

function invalidConstraint(text: string): Error {
  return semanticError(10326, `Invalid Constraint syntax ${text}`);
}

/** Hive converts nothing here: a BIGINT's default is `1L`, and NULL needs a CAST. */
function assertDefaultFits(context: StatementContext, table: Table, { columns, expression = "" }: Constraint): void {
  const [value] = planQuery(selectOf([parseExpression(expression)]), environmentOf(context)).columns;
  const found = value && typeName(value.type);
  const wanted = table.sd.cols.find(({ name }) => name === columns[0])?.type;
  if (found === wanted) return;
  throw invalidConstraint(
    `Invalid type: ${found} for default value: ${expression}. Please make sure that the type is compatible with column type: ${wanted}`,
  );
}

function readsOtherRows(node: object): boolean {
  const expression = node as Expression;
  if (expression.kind === "call" && (expression.over || aggregateFunctions.has(expression.name))) return true;
  return !("query" in node) && childNodes(node).some(readsOtherRows);
}

function planCheck(context: StatementContext, table: Table, expression: string): QueryPlan {
  const relation: TableRelation = {
    kind: "table",
    database: table.dbName,
    name: table.tableName,
    columns: columnsOf(table.sd.cols),
    partitionKeys: columnsOf(table.partitionKeys),
    virtualColumns: [],
  };
  // Without an alias a CHECK cannot name its table, which may be renamed.
  const from = { kind: "table", table: { name: table.tableName }, alias: "" } as const;
  const parsed = parseExpression(expression);
  if (readsOtherRows(parsed))
    throw invalidConstraint(
      `Invalid CHECK constraint expression: ${expression}. It has an aggregate or window function`,
    );
  const query = selectOf([parsed], from);
  try {
    // Other connections must enforce it too, and they lack this one's macros.
    return planQuery(query, { ...environmentOf(context), macros: undefined, resolve: () => relation });
  } catch (error) {
    if (!(error instanceof HiveError)) throw error;
    throw invalidConstraint(
      `Invalid CHECK constraint expression: ${expression}. ${error.message.replace(/^FAILED: \w+ /, "")}`,
    );
  }
}

/** Throws unless a DEFAULT or CHECK expression makes sense in the table, which need not exist yet. */
export function checkExpression(
  context: StatementContext,
  table: Table,
  { kind, columns, expression }: Constraint,
): void {
  if (expression === undefined) return;
  if (kind === "default") {
    const types = rowTypes(table).filter((_, index) => columnNames(table)[index] === columns[0]);
    planQuery(selectOf([parseExpression(expression)]), environmentOf(context), types);
    return;
  }
  const plan = planCheck(context, table, expression);
  if (plan.scans.length > 1) throw invalidConstraint("Subqueries are not allowed in Check Constraints");
  if (plan.columns[0]?.type.kind !== "boolean") {
    throw invalidConstraint(`Only boolean type is supported for CHECK constraint: ${expression}`);
  }
}

function assertAllowed(table: Table, { kind, columns, enable, validate }: Constraint): void {
  if (enable && !ENFORCEABLE.includes(kind)) {
    throw invalidConstraint("ENABLE/ENFORCED feature not supported yet. Please use DISABLE/NOT ENFORCED instead.");
  }
  if (validate) throw invalidConstraint("VALIDATE feature not supported yet. Please use NOVALIDATE instead.");
  if (!enable && kind !== "default" && kind !== "check") return;
  if (table.tableType === "EXTERNAL_TABLE" && !table.parameters.TRANSLATED_TO_EXTERNAL) {
    throw invalidConstraint("Constraints are disallowed with External tables. Only RELY is allowed.");
  }
  if (table.partitionKeys.some(({ name }) => columns.includes(name))) {
    throw invalidConstraint("NOT NULL,DEFAULT and CHECK Constraints are not allowed with partition columns.");
  }
}

function assertFitsBackend({ name = "", expression = "" }: ConstraintDefinition): void {
  const limit = `exceeded maximum allowed length: ${MAX_TEXT_LENGTH}`;
  if (name.length > MAX_TEXT_LENGTH) throw invalidConstraint(`Constraint name: ${name} ${limit}`);
  if (expression.length > MAX_TEXT_LENGTH) throw invalidConstraint(`Constraint value: ${expression} ${limit}`);
}

/** A constraint's name is unique in the whole metastore. */
function assertFreeName({ server }: StatementContext, { name }: ConstraintDefinition): void {
  if (name !== undefined && server.catalog.constraints.hasName(name))
    throw ddlError(`InvalidObjectException(message:Constraint name already exists: ${name})`);
}

function checkText({ server }: StatementContext, typed: string): string {
  return server.capabilities.quotesEveryName ? withColumnNames(typed, (name) => quoteName(unquoteName(name))) : typed;
}

/** Hive puts the time in a generated name. Here it is the table's name and the first number that is free. */
export function constraintsFrom(
  context: StatementContext,
  table: Table,
  definitions: readonly ConstraintDefinition[],
  existing: readonly Constraint[],
): Constraint[] {
  for (const definition of definitions) {
    assertFitsBackend(definition);
    assertFreeName(context, definition);
  }
  const taken = new Set([...existing, ...definitions].map(({ name }) => name));
  const freeName = (kind: ConstraintKind): string => {
    for (let number = 1; ; number++) {
      const name = `${NAME_PREFIXES[kind]}_${table.tableName}_${number}`;
      if (taken.has(name)) continue;
      taken.add(name);
      return name;
    }
  };
  return definitions.map(({ kind, name, columns, references, expression, enable = true, validate = false, rely }) => {
    const constraint: Constraint = {
      dbName: table.dbName,
      tableName: table.tableName,
      kind,
      name: name ?? freeName(kind),
      columns,
      references: references && { ...refOf(context, references.table), columns: references.columns },
      expression: kind === "check" && expression !== undefined ? checkText(context, expression) : expression,
      enable,
      validate,
      rely: rely ?? enable,
    };
    assertAllowed(table, constraint);
    if (kind === "default") assertDefaultFits(context, table, constraint);
    else checkExpression(context, table, constraint);
    return constraint;
  });
}
