// Turns an action on a table into HiveQL, and into its meaning for the reference model.
import type { TableAction } from "../../cases/actions.js";
import { planCreate, planImport, planMaterialize } from "./plan-create.js";
import { planDdl } from "./plan-ddl.js";
import { planRows } from "./plan-rows.js";
import { type PlannedStatement, type Site, shapeOf, tableAt } from "./planned.js";

/** Gives undefined if the action does not apply to the table. */
export function plan(action: TableAction, site: Site): PlannedStatement | undefined {
  if (action.type === "materialize") return planMaterialize(action, site);
  const target = tableAt(site, action.table);
  if (action.type === "create-table" || action.type === "create-as-select")
    return target ? undefined : planCreate(action, site);
  if (action.type === "import") return target ? undefined : planImport(action.table, action.from, site);
  const rendered = target && (planRows(action, target, site) ?? planDdl(action, target, site));
  return target && rendered && { ...rendered, shape: shapeOf(target.table) };
}
