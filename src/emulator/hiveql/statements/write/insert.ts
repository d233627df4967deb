import type { Operation } from "../../../../sim/operation.js";
import { isPartitioned } from "../../../metastore/objects/kinds.js";
import type { Table } from "../../../metastore/objects/objects.js";
import { partitionName } from "../../../metastore/objects/partition-names.js";
import { columnNames } from "../../../metastore/stores/constraints.js";
import { partitionRow } from "../../../storage/schema.js";
import { GENERIC_ERROR, semanticError } from "../../../values/errors.js";
import { asTask } from "../../../values/failures.js";
import type { HiveType, Row } from "../../../values/types.js";
import type { StatementOf } from "../../ast/statement.js";
import type { Compiler, StatementContext } from "../../compiler.js";
import type { PreparedQuery } from "../prepared-query.js";
import { needsWriteId, specValues } from "../resolve.js";
import { inserted, outputsOf } from "./changes.js";
import { defaultRow, enforceConstraints } from "./enforce-constraints.js";
import { type PublishOptions, publish } from "./publish.js";
import {
  assertDynamicPartitioning,
  assertInsertable,
  insertLocks,
  prepareRows,
  resolveTarget,
  rowTypes,
} from "./target.js";

/** The values of the leading partition keys that the statement fixes. The rest come from the query. */
function staticValues(context: StatementContext, table: Table, { partition }: StatementOf<"insert">): string[] {
  if (!partition && !isPartitioned(table)) return [];
  const values = specValues(table, partition ?? []);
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
  if (count < values.length) assertDynamicPartitioning(context, count > 0);
  return values.slice(0, count) as string[];
}

function unknownTargetColumn(table: Table, name: string): Error {
  return semanticError(
    GENERIC_ERROR,
    `'${name}' in insert schema specification is not found among regular columns of ${table.dbName}.${table.tableName} nor dynamic partition columns.`,
  );
}

/** For each column of the query, its position in a row of all the table's columns. */
function positionsOf(table: Table, staticCount: number, listed: readonly string[] | undefined): number[] {
  const names = columnNames(table);
  const fixed = table.partitionKeys.slice(0, staticCount).map((key) => key.name);
  const open = names.filter((name) => !fixed.includes(name));
  for (const [index, name] of (listed ?? []).entries()) {
    if (!open.includes(name)) throw unknownTargetColumn(table, name);
    if (listed?.indexOf(name) !== index)
      throw semanticError(
        GENERIC_ERROR,
        `Duplicate column name detected in ${table.tableName} table schema specification`,
      );
  }
  return (listed ?? open).map((name) => names.indexOf(name));
}

/**
 * Writes rows of all the table's columns, partition keys last. `target` is the one partition named, or empty for an
 * unpartitioned table.
 */
export function* insertRows(
  context: StatementContext,
  table: Table,
  rows: readonly Row[],
  options: PublishOptions & { readonly target?: readonly string[] },
): Operation {
  enforceConstraints(context, table, rows);
  const branch = {
    operation: options.overwrite ? ("u" as const) : ("i" as const),
    statementId: context.txn?.nextStatementId() ?? 0,
    rows: rows.map((row) => inserted(context.conf, table, row)),
  };
  const layout = context.conf.flag("hive.enforce.bucketing")
    ? table
    : { ...table, sd: { ...table.sd, numBuckets: -1 } };
  yield* asTask(
    "move",
    publish(context, table, outputsOf(layout, [branch], options.target, options.overwrite), options),
  );
}

/** Whether the query reads this partition, or this unpartitioned table. */
function reads(query: PreparedQuery, table: Table, values: readonly string[]): boolean {
  if (!isPartitioned(table))
    return query.locks.some(({ dbName, tableName }) => dbName === table.dbName && tableName === table.tableName);
  return query.partitionsRead(table).some((read) => partitionName(table, read.values) === partitionName(table, values));
}

export const compileInsert: Compiler<"insert"> = (context, statement) => {
  const { overwrite } = statement;
  const table = resolveTarget(context, statement.table);
  const fixed = staticValues(context, table, statement);
  const target = fixed.length === table.partitionKeys.length ? fixed : undefined;
  assertInsertable(context, table, overwrite, target);
  const positions = positionsOf(table, fixed.length, statement.columns);
  const types = rowTypes(table);
  const query = prepareRows(
    context,
    table,
    statement.query,
    positions.map((position) => types[position] as HiveType),
  );

  const widen = (rows: Row[]): Row[] => {
    if (!statement.columns && fixed.length === 0) return rows;
    const template = statement.columns ? [...defaultRow(context, table)] : types.map(() => null);
    template.splice(table.sd.cols.length, fixed.length, ...partitionRow(table, fixed).slice(0, fixed.length));
    return rows.map((row) => {
      const wide = [...template];
      for (const [index, position] of positions.entries()) wide[position] = row[index] ?? null;
      return wide;
    });
  };
  return {
    task: "query",
    writeIdsFor: needsWriteId(context, table),
    locks: [...query.locks, ...insertLocks(context, table, overwrite, isPartitioned(table) ? target : undefined)],
    *run() {
      if (statement.ifNotExists && target && context.server.catalog.partitions.get(table, target)) return;
      const rows = yield* query.run();
      yield* insertRows(context, table, widen(rows), {
        target,
        overwrite,
        readsTarget: !overwrite && target && reads(query, table, target),
      });
    },
  };
};
