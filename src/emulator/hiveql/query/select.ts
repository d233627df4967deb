// One SELECT, in the order it runs: FROM, WHERE, GROUP BY, HAVING, windows, the list, DISTINCT, ORDER BY.

import { GENERIC_ERROR, HiveError, semanticError } from "../../values/errors.js";
import { checkLimit } from "../../values/limits.js";
import { SIZES, sizeOfReferences } from "../../values/sizes.js";
import type { Row } from "../../values/types.js";
import type { Expression, Select, SortKey } from "../ast/query.js";
import { type Compiled, columnAt, evaluateAll, NO_ROW } from "../functions/compiled.js";
import { tableFunctions } from "../functions/registry.js";
import { expandItems, type NamedItem } from "./column-names.js";
import { type ColumnScope, fieldIndexOf, fingerprint, unknownColumn } from "./column-scope.js";
import { checkBoolean, compileConditions, filter } from "./condition.js";
import { compile } from "./expression.js";
import { hasAggregate, planGrouping } from "./grouping.js";
import { orderResult, selectedColumn } from "./order.js";
import { type Field, kept, type Outer, type Planning, type Relation } from "./relation.js";
import { expandShorthands } from "./select-shorthands.js";
import { distinctRows } from "./set-operation.js";
import { ordering, sortRows } from "./sort.js";
import { generateAll, planGenerator, planSource } from "./source.js";
import { planWindowing } from "./window.js";

const ONE_ROW: Relation = { fields: [], rows: () => [NO_ROW] };

/** HAVING and ORDER BY may use the list's aliases. In HAVING a group key of the same name comes first. */
function withAliases(scope: ColumnScope, aliased: (name: string) => Compiled | undefined): ColumnScope {
  return {
    ...scope,
    substitute: (expression, current) =>
      (expression.kind === "name" ? aliased(expression.name) : undefined) ?? scope.substitute?.(expression, current),
  };
}

function compileHaving(select: Select, having: Expression, items: readonly NamedItem[], scope: ColumnScope): Compiled {
  const isKey = (name: string): boolean =>
    select.groupBy.some((key) => "name" in key && key.kind !== "call" && key.name === name);
  const aliased = (name: string): Compiled | undefined => {
    const item = isKey(name) ? undefined : items.find((candidate) => candidate.name === name);
    return item && compile(item.expression, scope);
  };
  return checkBoolean(compile(having, withAliases(scope, aliased)));
}

/** ORDER BY cannot see a column that the groups have dropped, so Hive calls it unknown. */
function compileSortKey({ expression }: SortKey, scope: ColumnScope, fields: readonly Field[]): Compiled {
  try {
    return compile(expression, scope);
  } catch (error) {
    const isDropped = error instanceof HiveError && error.code === 10025 && expression.kind === "name";
    throw isDropped ? unknownColumn({ ...scope, fields }, expression) : error;
  }
}

/** `SELECT explode(a) FROM t`, where the function must stand alone. */
function planGenerated(select: Select, scope: ColumnScope, rows: () => readonly Row[]): Relation | undefined {
  const [item] = select.items;
  if (item?.kind !== "expression" || item.expression.kind !== "call") return undefined;
  if (!tableFunctions.has(item.expression.name)) return undefined;
  if (select.items.length > 1) {
    throw semanticError(GENERIC_ERROR, "Only a single expression in the SELECT clause is supported with UDTF's.");
  }
  const { columns, generate } = planGenerator(item.expression, item.aliases ?? (item.alias ? [item.alias] : []), scope);
  const generated = (): Row[] => generateAll(scope.planning, rows(), columns.length, generate);
  return { fields: columns, rows: select.distinct ? () => distinctRows(generated()) : generated };
}

export function planSelect(written: Select, orderBy: readonly SortKey[], planning: Planning, outer?: Outer): Relation {
  checkLimit(
    "selects",
    ++planning.counts.selects,
    "a statement of more than # SELECTs, with its views and CTEs written out",
  );
  const source = written.from ? planSource(written.from, planning) : ONE_ROW;
  const input: ColumnScope = { planning, fields: source.fields, outer };
  const select = expandShorthands(written, input);
  const filtered = filter(source, compileConditions(select.where, input), planning);

  const isGrouped = select.groupBy.length > 0 || hasAggregate([select.items, select.having, orderBy]);
  if (select.having && !isGrouped) throw semanticError(GENERIC_ERROR, "HAVING specified without GROUP BY");
  if (select.distinct && select.groupBy.length > 0) {
    throw semanticError(GENERIC_ERROR, "SELECT DISTINCT and GROUP BY can not be in the same query.");
  }
  const items = expandItems(select, input, isGrouped);
  const grouping = isGrouped ? planGrouping(select, input) : undefined;
  const having = select.having && compileHaving(select, select.having, items, grouping?.scope ?? input);
  const windowing = planWindowing(grouping?.scope ?? input);
  const candidates = (): readonly Row[] => {
    const rows = grouping ? grouping.group(filtered()) : filtered();
    if (windowing.isUsed()) {
      const width = source.fields.length + items.length;
      planning.environment.loan().borrow(rows.length * (SIZES.row + sizeOfReferences(width)));
    }
    return windowing.extend(having ? rows.filter((row) => having.evaluate(row) === true) : rows);
  };

  const generated = planGenerated(select, windowing.scope, candidates);
  if (generated) return orderResult(generated, orderBy, planning);
  if (select.items.some((item) => item.kind === "expression" && item.aliases)) {
    throw semanticError(GENERIC_ERROR, "AS clause has an invalid number of aliases");
  }

  const outputs = items.map((item) => compile(item.expression, windowing.scope));
  const inputs = items.map(({ expression }) => source.fields[fieldIndexOf(expression, source.fields) ?? -1]);
  const fields: Field[] = items.map(({ name, table }, i) => {
    const { type, isConstant } = outputs[i] as Compiled;
    return { name, table, type, isConstant, keyOfScans: inputs[i]?.keyOfScans };
  });
  const positionOf = (expression: Expression): number => {
    const print = fingerprint(expression, source.fields);
    return items.findIndex((item) => fingerprint(item.expression, source.fields) === print);
  };
  const sortsResult = select.distinct || (orderBy.length > 0 && !planning.environment.capabilities.sortsByAnyColumn);
  if (sortsResult) {
    const selected = (): Row[] => candidates().map((row) => kept(planning, evaluateAll(outputs, row)));
    const rows = select.distinct ? () => distinctRows(selected()) : selected;
    return orderResult({ fields, rows }, orderBy, planning, positionOf);
  }

  // A sort key that is not in the list is computed as a further column, and dropped after the sort.
  const computed = [...outputs];
  const sortScope = withAliases(
    windowing.scope,
    (name) => outputs[selectedColumn({ kind: "name", name }, fields) ?? -1],
  );
  const orderings = orderBy.map((key) => {
    const index = selectedColumn(key.expression, fields) ?? computed.push(compileSortKey(key, sortScope, fields)) - 1;
    return ordering(key, columnAt(index, (computed[index] as Compiled).type), planning.environment);
  });
  // A condition from outside may prune only if dropping input rows leaves the other output rows as they were.
  const passesRowsThrough = !grouping && !windowing.isUsed();
  return {
    fields: passesRowsThrough
      ? fields.map((field, i) => ({ ...field, partitionKey: inputs[i]?.partitionKey }))
      : fields,
    rows: () => {
      const rows = sortRows(
        candidates().map((row) => kept(planning, evaluateAll(computed, row))),
        orderings,
      );
      return computed.length === outputs.length ? rows : rows.map((row) => row.slice(0, outputs.length));
    },
  };
}
