// The backend names a constraint's columns by position, and keeps a CHECK as text. Both must follow a column change.

import { type Constraint, qualifiedName, type Table, type TableRef } from "../../../metastore/objects/objects.js";
import { addConstraints, constraintProblem, dropConstraint } from "../../../metastore/operations/constraints.js";
import { requireTable } from "../../../metastore/operations/tables.js";
import { columnNames } from "../../../metastore/stores/constraints.js";
import { quoteName } from "../../../values/quote-name.js";
import type { StatementContext } from "../../compiler.js";
import { unquoteName } from "../../parser/text.js";
import { withColumnNames } from "./sql-text.js";
import { checkExpression } from "./table-constraints.js";

interface Rename {
  readonly from: string;
  readonly to: string;
}

function renamedIn(text: string, { from, to }: Rename): string {
  return withColumnNames(text, (typed) => (unquoteName(typed).toLowerCase() === from ? quoteName(to) : typed));
}

/** The table's own constraints and the foreign keys that refer to it. Keys come before what refers to them. */
function constraintsAround({ server: { catalog } }: StatementContext, table: Table): Constraint[] {
  const name = qualifiedName(table);
  const incoming = catalog.databases
    .names()
    .flatMap((dbName) => catalog.tables.list(dbName))
    .filter((other) => qualifiedName(other) !== name)
    .flatMap((other) => catalog.constraints.list(other))
    .filter(({ references }) => references && qualifiedName(references) === name);
  return [...catalog.constraints.list(table), ...incoming].sort(
    (a, b) => Number(!!a.references) - Number(!!b.references),
  );
}

/** Throws if a CHECK or DEFAULT cannot follow. Otherwise returns a function to call once `after` is stored. */
export function followColumns(context: StatementContext, before: Table, after: Table, rename?: Rename): () => void {
  const { server } = context;
  const { constraints } = server.catalog;
  const [oldNames, newNames] = [columnNames(before), columnNames(after)];
  const renamed = (name: string): string => (name === rename?.from ? rename.to : name);
  const isHere = (ref: TableRef): boolean => qualifiedName(ref) === qualifiedName(before);
  const follow = <T extends TableRef & Pick<Constraint, "columns">>(end: T): T =>
    isHere(end) ? { ...end, columns: end.columns.map(renamed) } : end;

  const changes = (before.temporary ? [] : constraintsAround(context, before)).map((old) => {
    const { references, expression } = old;
    const used = [old, references].flatMap((end) => (end && isHere(end) ? end.columns : []));
    const constraint = {
      ...follow(old),
      references: references && follow(references),
      expression: expression !== undefined && rename ? renamedIn(expression, rename) : expression,
    };
    const survives = used.every((name) => newNames.includes(renamed(name)));
    if (survives) checkExpression(context, after, constraint);
    const hasMoved = used.some((name) => oldNames.indexOf(name) !== newNames.indexOf(renamed(name)));
    return { constraint, survives, hasMoved };
  });
  return () => {
    for (const { constraint, survives, hasMoved } of changes) {
      const owner = requireTable(server, constraint);
      // A replica keeps positions too, so it is told of a move as a drop and an add.
      const isLogged = hasMoved && constraint.expression === undefined;
      if (isLogged) dropConstraint(server, owner, constraint.name);
      else constraints.delete(owner, constraint.name);
      if (!survives) continue;
      const isValid = isLogged && !constraintProblem(server, owner, constraints.list(owner), constraint);
      if (isValid) addConstraints(server, owner, [constraint]);
      else constraints.insert(owner, constraint);
    }
  };
}
