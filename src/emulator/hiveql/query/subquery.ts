// Subqueries inside expressions. One that is not correlated runs once.

import { converter } from "../../values/conversion/cast.js";
import { GENERIC_ERROR, semanticError } from "../../values/errors.js";
import { BOOLEAN, typeName } from "../../values/type-name.js";
import type { HiveType, Row } from "../../values/types.js";
import type { Query } from "../ast/query.js";
import { runtimeError } from "../functions/call.js";
import { comparisonType } from "../functions/common-type.js";
import { membership } from "../functions/comparison.js";
import { type Compiled, coerce, NO_ROW } from "../functions/compiled.js";
import type { ColumnScope } from "./column-scope.js";
import { type Outer, oncePerRun, type Relation } from "./relation.js";

export type ResolveOuter = Outer["resolve"];

interface Subquery {
  readonly relation: Relation;
  /** Gives what `summarize` makes of the subquery's rows, for a row of the outer query. */
  reader<T>(summarize: (rows: readonly Row[]) => T): (row: Row) => T;
}

function planSubquery(query: Query, { planning, usage }: ColumnScope, resolve: ResolveOuter): Subquery {
  const outer: Outer = { resolve, row: NO_ROW, isUsed: false };
  const relation = planning.plan(query, planning, outer);
  if (usage) usage.hasSubquery = true;
  return {
    relation,
    reader: (summarize) => {
      if (!outer.isUsed) return oncePerRun(planning, () => summarize(relation.rows()));
      return (row) => {
        outer.row = row;
        const loan = planning.environment.loan();
        const { bytes } = loan;
        const summary = summarize(relation.rows());
        // The next row of the outer query gets rows of its own.
        loan.repay(bytes);
        return summary;
      };
    },
  };
}

function onlyType({ fields }: Relation): HiveType {
  if (fields[0] && fields.length === 1) return fields[0].type;
  throw semanticError(GENERIC_ERROR, "Invalid SubQuery expression: SubQuery can contain only 1 item in Select List.");
}

export function compileExists(query: Query, scope: ColumnScope, resolve: ResolveOuter): Compiled {
  return { type: BOOLEAN, evaluate: planSubquery(query, scope, resolve).reader((rows) => rows.length > 0) };
}

export function compileScalarQuery(query: Query, scope: ColumnScope, resolve: ResolveOuter): Compiled {
  const { relation, reader } = planSubquery(query, scope, resolve);
  return {
    type: onlyType(relation),
    evaluate: reader((rows) => {
      if (rows.length > 1) throw runtimeError("Scalar subquery expression returns more than one row.");
      return rows[0]?.[0] ?? null;
    }),
  };
}

export function compileInQuery(operand: Compiled, query: Query, scope: ColumnScope, resolve: ResolveOuter): Compiled {
  const { relation, reader } = planSubquery(query, scope, resolve);
  const itemType = onlyType(relation);
  const type = comparisonType(operand.type, itemType);
  if (!type) {
    throw semanticError(
      10014,
      `Wrong arguments 'in': cannot compare ${typeName(operand.type)} with ${typeName(itemType)}`,
    );
  }
  const convert = converter(itemType, type);
  const members = reader((rows) => membership(rows.map((row) => convert(row[0] ?? null))));
  const { evaluate } = coerce(operand, type);
  return { type: BOOLEAN, evaluate: (row) => members(row)(evaluate(row)) };
}
