// As in Hive, UPDATE and DELETE are queries for ROW__ID whose rows become delete deltas.

import type { Operation } from "../../../../sim/operation.js";
import { isMaterializedView, isPartitioned, kindOf } from "../../../metastore/objects/kinds.js";
import { qualifiedName, type Table } from "../../../metastore/objects/objects.js";
import { columnNames } from "../../../metastore/stores/constraints.js";
import type { Lock } from "../../../metastore/txn/locks.js";
import { semanticError } from "../../../values/errors.js";
import { asTask } from "../../../values/failures.js";
import type { HiveType } from "../../../values/types.js";
import { referenceTo, selectOf } from "../../ast/build.js";
import type { Expression, Source, TableName } from "../../ast/query.js";
import type { Assignment } from "../../ast/statement.js";
import type { Compiler, StatementContext, StatementPlan } from "../../compiler.js";
import { compileTruncate } from "../ddl/truncate.js";
import { prepareQuery } from "../prepared-query.js";
import { locksOn, resolveQualified } from "../resolve.js";
import { ROW_ID, rowIdFrom } from "../virtual-columns.js";
import { type Branch, inserted, outputsOf, type PreparedBranch, partitionValuesOf, type RowChange } from "./changes.js";
import { enforceConstraints, withDefaults } from "./enforce-constraints.js";
import { publish } from "./publish.js";
import { assertInsertable, assertPartitionLimits, prepareRows, rowTypes } from "./target.js";

function assertNoView(table: Table): void {
  if (kindOf(table) === "view" || isMaterializedView(table))
    throw semanticError(10402, "You cannot update or delete records in a view");
}

export function resolveAcidTarget(context: StatementContext, name: TableName): Table {
  if (!context.txn) {
    throw semanticError(
      10294,
      "Attempt to do update or delete using transaction manager that does not support these operations.",
    );
  }
  const table = resolveQualified(context, name);
  assertNoView(table);
  if (kindOf(table) === "full-acid") return table;
  const text = `Attempt to do update or delete on table ${qualifiedName(table)} that`;
  if (kindOf(table) === "insert-only") throw semanticError(10414, `${text} is insert-only transactional`);
  const { acidNeedsBuckets } = context.server.capabilities;
  const reason = acidNeedsBuckets ? "does not use an AcidOutputFormat or is not bucketed" : "is not transactional";
  throw semanticError(10297, `${text} ${reason}`);
}

/** The rows of the target, which is `alias` in `from`, that satisfy `where`. */
export interface Matches {
  readonly alias: string;
  readonly from: Source;
  readonly where: Expression | undefined;
}

export function prepareDelete(
  context: StatementContext,
  table: Table,
  { alias, from, where }: Matches,
): PreparedBranch {
  const columns = [ROW_ID, ...table.partitionKeys].map(({ name }) => referenceTo({ table: alias, name }));
  return {
    operation: "d",
    query: prepareQuery(context, selectOf(columns, from, where)),
    changes: (rows) =>
      rows.map(([id, ...keys]) => ({ values: partitionValuesOf(context.conf, table, keys), delete: rowIdFrom(id) })),
  };
}

export function prepareUpdate(
  context: StatementContext,
  table: Table,
  matches: Matches,
  assignments: readonly Assignment[],
): PreparedBranch {
  const names = columnNames(table);
  for (const { column } of assignments) {
    if (!names.includes(column)) {
      throw semanticError(
        10408,
        `Target column ${column} of set clause is not found in table ${qualifiedName(table)}.`,
      );
    }
    if (names.indexOf(column) >= table.sd.cols.length)
      throw semanticError(10292, "Updating values of partition columns is not supported");
    if (table.sd.bucketCols.includes(column)) {
      throw semanticError(10302, `Updating values of bucketing columns is not supported.  Column ${column}.`);
    }
  }
  const assigned = names.map(
    (name) =>
      assignments.findLast(({ column }) => column === name)?.value ?? referenceTo({ table: matches.alias, name }),
  );
  const values = withDefaults(context, table, names, assigned);
  const types: HiveType[] = [ROW_ID.type, ...rowTypes(table)];
  return {
    operation: "u",
    query: prepareRows(
      context,
      table,
      selectOf([referenceTo({ table: matches.alias, name: ROW_ID.name }), ...values], matches.from, matches.where),
      types,
    ),
    changes: (rows) => {
      const updated = rows.map((row) => row.slice(1));
      enforceConstraints(context, table, updated);
      return updated.map((row, index) => ({
        ...inserted(context.conf, table, row),
        delete: rowIdFrom(rows[index]?.[0]),
      }));
    },
  };
}

function writeLocks(table: Table, { operation, query }: PreparedBranch): Lock[] {
  if (operation === "i") return locksOn(table, "SHARED_READ");
  if (!isPartitioned(table)) return locksOn(table, "SHARED_WRITE");
  return query.partitionsRead(table).flatMap(({ values }) => locksOn(table, "SHARED_WRITE", values));
}

function byOperation(a: Pick<Branch, "operation">, b: Pick<Branch, "operation">): number {
  return a.operation.localeCompare(b.operation, "en");
}

/** Hive 4 rewrites an update as a delete and an insert, each with a statement id of its own. */
function splitUpdate(rows: readonly RowChange[]): Omit<Branch, "statementId">[] {
  return [
    { operation: "d", rows: rows.map(({ insert, ...change }) => change) },
    { operation: "i", rows: rows.map(({ values, insert }) => ({ values, insert })) },
  ];
}

function* runBranches(
  context: StatementContext,
  table: Table,
  prepared: readonly PreparedBranch[],
  check: (() => Operation) | undefined,
): Operation {
  if (check) yield* check();
  const splits = context.conf.flag("hive.split.update");
  const found: Omit<Branch, "statementId">[] = [];
  for (const { operation, query, changes } of splits ? prepared : prepared.toSorted(byOperation)) {
    const branch = { operation, rows: changes(yield* query.run()) };
    found.push(...(splits && operation === "u" ? splitUpdate(branch.rows) : [branch]));
  }
  const branches = found
    .sort(byOperation)
    .map((branch) => ({ ...branch, statementId: context.txn?.nextStatementId() ?? 0 }));
  const outputs = outputsOf(table, branches, isPartitioned(table) ? undefined : []);
  if (isPartitioned(table)) assertPartitionLimits(context, outputs.length);
  const onlyInserts = branches.every(({ operation }) => operation === "i");
  const readsTarget = onlyInserts && !isPartitioned(table);
  const skipsColumns = !onlyInserts && !context.server.capabilities.mergeGathersColumns;
  yield* asTask("move", publish(context, table, outputs, { readsTarget, skipsColumns }));
}

/**
 * Runs every branch's query before it writes anything, each branch under a statement id of its own.
 * Hive numbers them in the order of its names for them: delete, insert, update.
 */
export function planBranches(
  context: StatementContext,
  table: Table,
  prepared: readonly PreparedBranch[],
  check?: () => Operation,
): StatementPlan {
  // Hive rewrites each of these statements as an INSERT INTO.
  assertInsertable(context, table, false, undefined);
  return {
    task: "query",
    writeIdsFor: [table],
    locks: prepared.flatMap((branch) => [...branch.query.locks, ...writeLocks(table, branch)]),
    run: () => runBranches(context, table, prepared, check),
  };
}

function matchesOf(statement: { readonly table: TableName; readonly where?: Expression }): Matches {
  return { alias: statement.table.name, from: { kind: "table", table: statement.table }, where: statement.where };
}

export const compileUpdate: Compiler<"update"> = (context, statement) => {
  const table = resolveAcidTarget(context, statement.table);
  return planBranches(context, table, [prepareUpdate(context, table, matchesOf(statement), statement.assignments)]);
};

export const compileDelete: Compiler<"delete"> = (context, statement) => {
  if (!statement.where && context.conf.flag("hive.optimize.delete.all")) {
    assertNoView(resolveQualified(context, statement.table));
    return compileTruncate(context, { kind: "truncate", table: statement.table });
  }
  const table = resolveAcidTarget(context, statement.table);
  return planBranches(context, table, [prepareDelete(context, table, matchesOf(statement))]);
};
