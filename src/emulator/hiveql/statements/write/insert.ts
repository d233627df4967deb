// INSERT into a table or a directory, and multi-insert, which is several of them on one FROM clause.
import type { Operation } from "../../../../sim/operation.js";
import { isPartitioned, isTransactional, kindOf } from "../../../metastore/objects/kinds.js";
import { qualifiedName, type Table } from "../../../metastore/objects/objects.js";
import { partitionName } from "../../../metastore/objects/partition-names.js";
import { semanticError } from "../../../values/errors.js";
import { asTask } from "../../../values/failures.js";
import type { Row } from "../../../values/types.js";
import type { Query } from "../../ast/query.js";
import type { Insert, StatementOf } from "../../ast/statement.js";
import type { Compiler, StatementContext, StatementPlan } from "../../compiler.js";
import { specText, specValues } from "../partition-specs.js";
import type { PreparedQuery } from "../prepared-query.js";
import { needsWriteId, txnFor } from "../resolve.js";
import { inserted, outputsOf, type RowChange } from "./changes.js";
import { enforceConstraints, withDefaults } from "./enforce-constraints.js";
import { prepareInsert, targetNames } from "./insert-columns.js";
import { prepareDirectoryInsert } from "./insert-directory.js";
import { type PublishOptions, publish } from "./publish.js";
import {
  assertDynamicPartitioning,
  assertInsertable,
  assertPartitionLimits,
  insertLocks,
  type PreparedInsert,
  resolveTarget,
} from "./target.js";

/** `target` is the one partition named, or empty for an unpartitioned table. Without it, the partitions are dynamic. */
type InsertOptions = PublishOptions & { readonly target?: readonly string[] };

/** The values of the leading partition keys that the statement fixes. The rest come from the query. */
export function staticValues(
  context: StatementContext,
  table: Table,
  { partition, ifNotExists }: Partial<StatementOf<"insert">>,
): string[] {
  if (!partition && !isPartitioned(table)) return [];
  const values = specValues(context, table, partition ?? []);
  if (partition && partition.length !== values.length) {
    if (partition.every(({ value }) => value !== undefined))
      throw semanticError(10006, `Partition not found ''${partition.at(-1)?.value}''`);
    throw semanticError(
      10125,
      `Partition columns in partition specification are not the same as that defined in the table schema. The names and orders have to be exactly the same.`,
    );
  }
  const count = values.includes(undefined) ? values.indexOf(undefined) : values.length;
  if (values.slice(count).some((value) => value !== undefined)) {
    throw semanticError(10094, "Dynamic partition cannot be the parent of a static partition");
  }
  if (ifNotExists && count < values.length) {
    const specified = specText(partition?.filter(({ value }) => value !== undefined) ?? []);
    throw semanticError(
      10127,
      `Dynamic partitions do not support IF NOT EXISTS. Specified partitions with value : ${specified}`,
    );
  }
  if (count < values.length) assertDynamicPartitioning(context, count > 0);
  return values.slice(0, count) as string[];
}

/** Sorts the rows into partitions now, and gives the move of their files for later. */
function planMove(
  context: StatementContext,
  table: Table,
  rows: readonly RowChange[],
  options: InsertOptions,
): () => Operation {
  const { target, overwrite } = options;
  const operation = overwrite ? "u" : "i";
  const statementId = txnFor(context, table)?.nextStatementId() ?? 0;
  const layout = context.conf.flag("hive.enforce.bucketing")
    ? table
    : { ...table, sd: { ...table.sd, numBuckets: -1 } };
  const outputs = outputsOf(layout, [{ operation, statementId, rows }], target, overwrite);
  if (!target) assertPartitionLimits(context, outputs.length);
  return () => asTask("move", publish(context, table, outputs, options));
}

/** Writes rows of all the table's columns, partition keys last. */
export function insertRows(
  context: StatementContext,
  table: Table,
  rows: readonly Row[],
  options: InsertOptions,
): Operation {
  enforceConstraints(context, table, rows);
  return planMove(
    context,
    table,
    rows.map((row) => inserted(context.conf, table, row)),
    options,
  )();
}

function withDefaultValues(context: StatementContext, table: Table, names: readonly string[], query: Query): Query {
  if (query.body.kind !== "values") return query;
  const rows = query.body.rows.map((row) => withDefaults(context, table, names, row));
  return { ...query, body: { kind: "values", rows } };
}

/** Whether the query reads this partition, or this unpartitioned table. */
function reads(query: PreparedQuery, table: Table, values: readonly string[]): boolean {
  if (!isPartitioned(table))
    return query.locks.some(({ dbName, tableName }) => dbName === table.dbName && tableName === table.tableName);
  return query.partitionsRead(table).some((read) => partitionName(table, read.values) === partitionName(table, values));
}

/** A MoveTask that moves nothing lists the delta for the write log, and may look under the first clause's statement id. */
function missesOwnDelta({ server, conf }: StatementContext, table: Table, namesPartition: boolean): boolean {
  const isDirect = isTransactional(table) && conf.flag("hive.acid.direct.insert.enabled");
  const isInPlace = isDirect || kindOf(table) === "insert-only";
  const findsId = server.capabilities.findsStatementIds && !namesPartition;
  const effect = `logged no files for the rows that a multi-insert wrote to ${qualifiedName(table)}`;
  return (
    isInPlace &&
    !findsId &&
    conf.flag("hive.metastore.dml.events") &&
    server.departs("multi-insert-logs-no-files", effect)
  );
}

function prepareTableInsert(context: StatementContext, statement: StatementOf<"insert">): PreparedInsert {
  const { overwrite } = statement;
  const table = resolveTarget(context, statement.table);
  const fixed = staticValues(context, table, statement);
  const target = fixed.length === table.partitionKeys.length ? fixed : undefined;
  assertInsertable(context, table, overwrite, target);
  const partition = isPartitioned(table) ? target : undefined;
  const columns = { fixed, listed: statement.columns };
  const source = withDefaultValues(context, table, targetNames(table, columns), statement.query);
  const { query, changes } = prepareInsert(context, table, columns, source);
  return {
    query,
    output: target && qualifiedName(table) + (partition ? `@${partitionName(table, partition)}` : ""),
    location: table.sd.location + (partition ? `/${partitionName(table, partition)}` : ""),
    overwrite,
    writeIdsFor: needsWriteId(context, table),
    locks: insertLocks(context, table, overwrite, partition),
    isSkipped: statement.ifNotExists && !!partition && !!context.server.catalog.partitions.get(table, partition),
    moveOf: (rows, followsAnother) =>
      planMove(context, table, changes(rows), {
        target,
        overwrite,
        logsFiles: !(followsAnother && !overwrite && rows.length > 0 && missesOwnDelta(context, table, !!partition)),
        readsTarget: !overwrite && target && reads(query, table, target),
      }),
  };
}

/** As in Hive, every query has run before the first file moves, so one INSERT never reads what another wrote. */
function* runInserts(inserts: readonly PreparedInsert[], numbered: readonly PreparedInsert[]): Operation {
  if (inserts.some(({ isSkipped }) => isSkipped)) return;
  const rows = new Map<PreparedInsert, readonly Row[]>();
  for (const insert of inserts) rows.set(insert, yield* insert.query.run());
  const first = numbered.find(({ writeIdsFor }) => writeIdsFor?.length);
  const moves = new Map(numbered.map((insert) => [insert, insert.moveOf(rows.get(insert) ?? [], insert !== first)]));
  for (const insert of inserts) yield* moves.get(insert)?.() ?? [];
}

/** Hive gives out write ids and statement ids in the order of the directories, and with direct inserts as written. */
function inIdOrder({ conf }: StatementContext, inserts: readonly PreparedInsert[]): readonly PreparedInsert[] {
  if (conf.flag("hive.acid.direct.insert.enabled")) return inserts;
  return inserts.toSorted(({ location: a = "" }, { location: b = "" }) => Number(a > b) - Number(a < b));
}

function planInserts(context: StatementContext, statements: readonly Insert[]): StatementPlan {
  const inserts = statements.map((statement) =>
    statement.kind === "insert" ? prepareTableInsert(context, statement) : prepareDirectoryInsert(context, statement),
  );
  const seen = new Set<string>();
  for (const { output, overwrite } of inserts) {
    if (output === undefined) continue;
    // Hive lets one clause overwrite what another inserts into.
    const key = `${overwrite} ${output}`;
    if (seen.has(key)) throw semanticError(10087, `The same output cannot be present multiple times:  ${output}`);
    seen.add(key);
  }
  const numbered = inIdOrder(context, inserts);
  return {
    task: "query",
    writeIdsFor: numbered.flatMap(({ writeIdsFor = [] }) => writeIdsFor),
    locks: inserts.flatMap(({ query, locks = [] }) => [...query.locks, ...locks]),
    run: () => runInserts(inserts, numbered),
  };
}

export const compileInsert: Compiler<Insert["kind"]> = (context, statement) => planInserts(context, [statement]);

export const compileMultiInsert: Compiler<"multi-insert"> = (context, { inserts }) =>
  planInserts({ ...context, sharedRows: new Map() }, inserts);
