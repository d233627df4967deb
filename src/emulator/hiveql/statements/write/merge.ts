import { mapped, type Operation } from "../../../../sim/operation.js";
import { isPartitioned, kindOf } from "../../../metastore/objects/kinds.js";
import type { Table } from "../../../metastore/objects/objects.js";
import { formatValue } from "../../../values/conversion/format.js";
import { executionError, GENERIC_ERROR, semanticError } from "../../../values/errors.js";
import { binary, referenceTo, selectOf } from "../../ast/build.js";
import type { Expression, Source } from "../../ast/query.js";
import type { MergeBranch, StatementOf } from "../../ast/statement.js";
import type { Compiler, StatementContext } from "../../compiler.js";
import { prepareQuery } from "../prepared-query.js";
import { resolveQualified } from "../resolve.js";
import { FILE_NAME, ROW_ID } from "../virtual-columns.js";
import type { PreparedBranch } from "./changes.js";
import { withDefaults } from "./enforce-constraints.js";
import { prepareInsert, targetNames } from "./insert-columns.js";
import { assertDynamicPartitioning } from "./target.js";
import { type Matches, planBranches, prepareDelete, prepareUpdate, resolveAcidTarget } from "./update-delete.js";

function both(left: Expression | undefined, right: Expression | undefined): Expression | undefined {
  return left && right ? binary("and", left, right) : (left ?? right);
}

function checkBranches(matched: readonly MergeBranch[]): void {
  const count = (kind: string): number => matched.filter((branch) => branch.kind === kind).length;
  if (count("delete") > 1)
    throw semanticError(10405, "MERGE statement can have at most 1 WHEN MATCHED ... DELETE clause");
  if (count("update") > 1)
    throw semanticError(10406, "MERGE statement can have at most 1 WHEN MATCHED ... UPDATE clause");
  if (matched.length === 2 && !matched[0]?.condition) {
    throw semanticError(
      10404,
      'MERGE statement with both UPDATE and DELETE clauses requires "AND <boolean>" on the 1st WHEN MATCHED clause',
    );
  }
}

function prepareUnmatched(
  context: StatementContext,
  table: Table,
  { alias, from, where }: Matches,
  { columns: listed, values }: MergeBranch & { readonly kind: "insert" },
): PreparedBranch {
  if (listed && listed.length !== values.length) {
    const text = `Column schema must have the same length as values (${listed.length} vs ${values.length})`;
    throw semanticError(GENERIC_ERROR, text);
  }
  if (isPartitioned(table)) assertDynamicPartitioning(context, false);
  const columns = { fixed: [], listed };
  const items = withDefaults(context, table, targetNames(table, columns), values);
  // Every stored row has a file, so this is NULL only where the outer join found no row.
  const unmatched: Expression = {
    kind: "is",
    operand: referenceTo({ table: alias, name: FILE_NAME.name }),
    value: null,
  };
  return prepareInsert(context, table, columns, selectOf(items, from, both(unmatched, where)));
}

function cardinalityCheck(context: StatementContext, table: Table, alias: string, from: Source): () => Operation {
  const query = prepareQuery(
    context,
    selectOf(
      [ROW_ID, ...table.partitionKeys].map(({ name }) => referenceTo({ table: alias, name })),
      from,
    ),
  );
  return () =>
    mapped(query.run(), (rows) => {
      const seen = new Set<string>();
      for (const row of rows) {
        const cells = query.columns.map(({ type }, index) => formatValue(row[index] ?? null, type));
        const key = JSON.stringify(cells);
        if (seen.has(key))
          throw executionError("query", 2, `Cardinality Violation in Merge statement: ${cells.join()}`);
        seen.add(key);
      }
    });
}

function targetOf(context: StatementContext, statement: StatementOf<"merge">, onlyInserts: boolean): Table {
  const table = resolveQualified(context, statement.table);
  return onlyInserts && context.txn && kindOf(table) === "insert-only"
    ? table
    : resolveAcidTarget(context, statement.table);
}

export const compileMerge: Compiler<"merge"> = (context, statement) => {
  const matched = statement.branches.filter((branch) => branch.kind !== "insert");
  const table = targetOf(context, statement, matched.length === 0);
  checkBranches(matched);
  const alias = statement.alias ?? statement.table.name;
  const left: Source = { kind: "table", table: statement.table, alias };
  const join = (type: "inner" | "right"): Source => ({
    kind: "join",
    type,
    left,
    right: statement.source,
    on: statement.on,
  });

  const branches = statement.branches.map((branch) => {
    if (branch.kind === "insert")
      return prepareUnmatched(context, table, { alias, from: join("right"), where: branch.condition }, branch);
    // Hive's rewrite is NOT(first), so a row whose first condition is NULL takes neither branch.
    const first = branch === matched[1] ? matched[0]?.condition : undefined;
    const where = both(first && { kind: "unary", operator: "not", operand: first }, branch.condition);
    const matches = { alias, from: join("inner"), where };
    return branch.kind === "delete"
      ? prepareDelete(context, table, matches)
      : prepareUpdate(context, table, matches, branch.assignments);
  });
  const checks = matched.length > 0 && context.conf.flag("hive.merge.cardinality.check");
  return planBranches(
    context,
    table,
    branches,
    checks ? cardinalityCheck(context, table, alias, join("inner")) : undefined,
  );
};
