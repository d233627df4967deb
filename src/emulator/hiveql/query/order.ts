// ORDER BY and LIMIT over a finished result.

import { semanticError } from "../../values/errors.js";
import type { Expression, Query, SortKey } from "../ast/query.js";
import { type Compiled, columnAt } from "../functions/compiled.js";
import { type ColumnScope, findField } from "./column-scope.js";
import { compile } from "./expression.js";
import { type Field, type Planning, type Relation, withoutPruning } from "./relation.js";
import { missingPosition, positionAlias } from "./select-shorthands.js";
import { ordering, sortRows } from "./sort.js";

/** The result column that a sort key names by position or by name. */
export function selectedColumn(expression: Expression, fields: readonly Field[]): number | undefined {
  if (expression.kind === "name") {
    const isRepeated = fields.filter((field) => field.name === expression.name).length > 1;
    return isRepeated ? undefined : findField(fields, expression);
  }
  const position = positionAlias(expression);
  if (position === undefined) return undefined;
  if (position >= 1 && position <= fields.length) return position - 1;
  throw semanticError(10221, `Invalid position alias in Order By\n${missingPosition(position, fields.length)}`);
}

/** `positionOf` finds an expression in the SELECT list, or gives -1. */
export function orderResult(
  relation: Relation,
  orderBy: readonly SortKey[],
  planning: Planning,
  positionOf?: (expression: Expression) => number,
): Relation {
  if (orderBy.length === 0) return relation;
  const { fields } = relation;
  const column = (index = -1): Compiled | undefined => {
    const field = fields[index];
    return field && columnAt(index, field.type);
  };
  const scope: ColumnScope = { planning, fields, substitute: (expression) => column(positionOf?.(expression)) };
  const orderings = orderBy.map((key) =>
    ordering(
      key,
      column(selectedColumn(key.expression, fields)) ?? compile(key.expression, scope),
      planning.environment,
    ),
  );
  return { fields, rows: () => sortRows(relation.rows(), orderings) };
}

export function limitResult(relation: Relation, { limit, offset = 0 }: Query): Relation {
  if (limit === undefined && offset === 0) return relation;
  return {
    // An outer condition must not prune partitions here: that would change which rows the LIMIT keeps.
    fields: withoutPruning(relation.fields),
    rows: () => relation.rows().slice(offset, offset + (limit ?? Infinity)),
  };
}
