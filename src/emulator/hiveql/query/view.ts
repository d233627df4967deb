// A view, planned from its expanded text.
import { GENERIC_ERROR, HiveError, semanticError, uncodedError } from "../../values/errors.js";
import { checkLimit } from "../../values/limits.js";
import type { Column } from "../../values/types.js";
import type { ViewRelation } from "./plan.js";
import type { Field, Planning, Relation } from "./relation.js";

/** Hive adds the view to an error's text, and then no longer knows the error's code. */
function planDefinition(view: ViewRelation, planning: Planning): Relation {
  try {
    return planning.plan(view.query, planning);
  } catch (error) {
    if (!(error instanceof HiveError) || error.returnCode === GENERIC_ERROR) throw error;
    const text = /^FAILED: SemanticException \[Error \d+\]: (.*)/s.exec(error.message)?.[1];
    throw text === undefined ? error : uncodedError(error.code, `${text} in definition of VIEW ${view.name}`);
  }
}

export function planView(view: ViewRelation, planning: Planning): Relation {
  const name = `${view.database}.${view.name}`;
  if (planning.openViews.includes(name)) {
    const cycle = [...planning.openViews, name].join(" -> ");
    throw semanticError(GENERIC_ERROR, `Recursive view ${name} detected (cycle: ${cycle}).`);
  }
  checkLimit("viewDepth", planning.openViews.length + 1, "views nested more than # deep");
  const relation = planDefinition(view, { ...planning, ctes: new Map(), openViews: [...planning.openViews, name] });
  if (relation.fields.length === view.columns.length) {
    return { fields: renamed(relation.fields, view.columns), rows: relation.rows };
  }
  // Hive expands a view's `*` when it is created, so columns added to a table since then stay out.
  const picks = view.columns.map((column, i) => {
    const byName = relation.fields.findIndex((field) => field.name === column.name);
    const index = byName >= 0 || relation.fields.length < view.columns.length ? byName : i;
    const field = relation.fields[index];
    if (!field)
      throw semanticError(10002, `Invalid column reference '${column.name}' in definition of VIEW ${view.name}`);
    return { index, field: { ...field, name: column.name } };
  });
  return {
    fields: picks.map((pick) => pick.field),
    rows: () => relation.rows().map((row) => picks.map((pick) => row[pick.index] ?? null)),
  };
}

function renamed(fields: readonly Field[], names: readonly Pick<Column, "name">[]): Field[] {
  return fields.map((field, i) => ({ ...field, name: names[i]?.name ?? field.name }));
}
