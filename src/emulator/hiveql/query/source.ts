// The FROM clause.

import { GENERIC_ERROR, semanticError, UnsupportedError } from "../../values/errors.js";
import { checkRows } from "../../values/limits.js";
import { sizeOfReferences } from "../../values/sizes.js";
import type { Row } from "../../values/types.js";
import type { CallExpression, Source } from "../ast/query.js";
import { scalarFunctions, tableFunctions } from "../functions/registry.js";
import type { RowGenerator } from "../functions/table-generating.js";
import type { ColumnScope } from "./column-scope.js";
import { bindCall, notCallable } from "./expression.js";
import { checkAliases, planJoin } from "./join.js";
import type { TableRelation } from "./plan.js";
import { concatenate, type Field, type PlannedScan, type Planning, type Relation, withoutPruning } from "./relation.js";
import { planSample } from "./sample.js";
import { planView } from "./view.js";

export function planSource(source: Source, planning: Planning): Relation {
  switch (source.kind) {
    case "table": {
      const { table } = source;
      const alias = source.alias ?? table.name;
      const cte = table.database === undefined ? planning.ctes.get(table.name) : undefined;
      if (cte) return derived(source, cte(), alias, planning);
      const relation = planning.environment.resolve(table, source.at);
      if (relation.kind === "view") return derived(source, planView(relation, planning), alias, planning);
      const scan = planScan(relation, alias, planning);
      return source.sample ? planSample(source.sample, scan, relation, planning) : scan;
    }
    case "subquery":
      return derived(source, planning.plan(source.query, planning), source.alias, planning);
    case "join":
      return planJoin(source, planSource(source.left, planning), planSource(source.right, planning), planning);
    case "lateral-view":
      return planLateralView(source, planning);
  }
}

/** The relation of a subquery, a CTE or a view. */
function derived(source: Source, planned: Relation, alias: string, { environment }: Planning): Relation {
  if (source.kind === "table" && source.sample) throw new UnsupportedError("TABLESAMPLE of a view or a CTE");
  const relation = aliased(planned, alias);
  const { sharedRows } = environment;
  if (!sharedRows) return relation;
  return {
    // One query's condition must not prune the partitions that the others need.
    fields: withoutPruning(relation.fields),
    rows: () => {
      const rows = sharedRows.get(source) ?? relation.rows();
      sharedRows.set(source, rows);
      return rows;
    },
  };
}

function aliased({ fields, rows }: Relation, table: string): Relation {
  const names = new Set<string>();
  for (const { name } of fields) {
    if (names.has(name)) throw semanticError(10007, `Ambiguous column reference ${name} in ${table}`);
    names.add(name);
  }
  return {
    fields: fields.map(({ name, type, partitionKey, keyOfScans }) => ({ name, type, table, partitionKey, keyOfScans })),
    rows,
  };
}

function planScan(relation: TableRelation, table: string, planning: Planning): Relation {
  const partitionFilters: PlannedScan["partitionFilters"] = [];
  const scan: PlannedScan = {
    table: relation,
    usesVirtualColumns: false,
    keyConditions: 0,
    partitionFilters,
    keyEqualities: [],
    mayMatch: (partitionValues) => partitionFilters.every((passes) => passes(partitionValues)),
  };
  planning.scans.push(scan);
  const fields: Field[] = relation.columns.map(({ name, type }) => ({ name, type, table }));
  for (const [index, { name, type }] of relation.partitionKeys.entries()) {
    fields.push({ name, type, table, partitionKey: { scan, index, isOuterJoined: false }, keyOfScans: [scan] });
  }
  for (const { name, type } of relation.virtualColumns) fields.push({ name, type, table, virtualOf: scan });
  return { fields, rows: () => planning.execution.rowsOf(scan) };
}

export function planGenerator(call: CallExpression, aliases: readonly string[], scope: ColumnScope): RowGenerator {
  const implementation = tableFunctions.get(call.name);
  if (!implementation) {
    throw scalarFunctions.has(call.name)
      ? semanticError(GENERIC_ERROR, `${call.name} is not a table-generating function`)
      : notCallable(call.name, scope, call.at);
  }
  const { columns, generate } = implementation(bindCall(call, scope));
  if (aliases.length > 0 && aliases.length !== columns.length) {
    const problem =
      "The number of aliases supplied in the AS clause does not match the number of columns output by the UDTF";
    throw semanticError(10083, `${problem} expected ${columns.length} aliases but got ${aliases.length}`);
  }
  return { columns: columns.map(({ name, type }, i) => ({ name: aliases[i] ?? name, type })), generate };
}

/** What a table function makes of all the rows. `width` is that of the rows that it ends up in. */
export function generateAll(
  { environment }: Planning,
  rows: readonly Row[],
  width: number,
  generate: (row: Row) => readonly Row[],
): Row[] {
  let count = 0;
  return rows.flatMap((row) => {
    const generated = generate(row);
    count += generated.length;
    checkRows(count, width, "a table function");
    environment.loan().borrow(generated.length * sizeOfReferences(width));
    return generated;
  });
}

function planLateralView(view: Extract<Source, { kind: "lateral-view" }>, planning: Planning): Relation {
  const source = planSource(view.source, planning);
  const { columns, generate } = planGenerator(view.call, view.columns, { planning, fields: source.fields });
  const added = columns.map((column) => ({ ...column, table: view.alias }));
  checkAliases(source.fields, added);
  const whenEmpty: Row[] = view.outer ? [columns.map(() => null)] : [];
  const fields = source.fields.concat(added);
  return {
    fields,
    rows: () =>
      generateAll(planning, source.rows(), fields.length, (row) => {
        const generated = generate(row);
        checkRows(generated.length, fields.length, "a table function");
        return (generated.length > 0 ? generated : whenEmpty).map((extra) =>
          concatenate(row, source.fields.length, extra),
        );
      }),
  };
}
