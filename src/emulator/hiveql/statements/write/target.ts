// The checks, locks and column types that every writing statement needs for its target table.

import type { Operation } from "../../../../sim/operation.js";
import { isHidden } from "../../../hdfs/paths.js";
import { isMaterializedView, isNonNative, isTransactional, kindOf } from "../../../metastore/objects/kinds.js";
import { qualifiedName, type Table } from "../../../metastore/objects/objects.js";
import { newPartition } from "../../../metastore/operations/partitions.js";
import type { Lock } from "../../../metastore/txn/locks.js";
import { columnsOf } from "../../../storage/schema.js";
import { findConverter } from "../../../values/conversion/cast.js";
import { executionError, HiveError, semanticError, UnsupportedError } from "../../../values/errors.js";
import { typeName } from "../../../values/type-name.js";
import type { HiveType, Row } from "../../../values/types.js";
import type { Query, TableName } from "../../ast/query.js";
import type { StatementContext, StatementPlan } from "../../compiler.js";
import type { TargetTypes } from "../../query/plan.js";
import { type PreparedQuery, prepareQuery } from "../prepared-query.js";
import { locksOn, resolveTable } from "../resolve.js";

/** One INSERT clause, compiled. */
export interface PreparedInsert extends Pick<StatementPlan, "locks" | "writeIdsFor"> {
  readonly query: PreparedQuery;
  /** The table, partition or directory that it writes. Absent if its partitions are dynamic. */
  readonly output: string | undefined;
  /** The directory of its table, or of the partition that it names. */
  readonly location?: string;
  readonly overwrite: boolean;
  /** IF NOT EXISTS found the partition. */
  readonly isSkipped?: boolean;
  /**
   * Checks the query's rows, and gives the step that puts them in place. `followsAnother` is false for the statement's
   * first transactional clause.
   */
  moveOf(rows: readonly Row[], followsAnother: boolean): () => Operation;
}

export function assertNative(table: Table): void {
  if (isNonNative(table)) throw new UnsupportedError(`the rows of ${table.parameters.storage_handler}`);
}

export function resolveTarget(context: StatementContext, name: TableName): Table {
  const table = resolveTable(context, name);
  if (kindOf(table) === "view" || isMaterializedView(table))
    throw semanticError(10090, "A view cannot be used as target table for LOAD or INSERT");
  assertNative(table);
  return table;
}

/** What settings and the property `immutable` forbid. `values` are those of the one partition that is named. */
export function assertInsertable(
  { server, conf }: StatementContext,
  table: Table,
  overwrite: boolean,
  values: readonly string[] | undefined,
): void {
  const { tableName } = table;
  if (kindOf(table) === "external" && !conf.flag("hive.insert.into.external.tables"))
    throw semanticError(10071, `Inserting into a external table is not allowed ${tableName}`);
  if (isTransactional(table) && !conf.flag("hive.enforce.bucketing"))
    throw semanticError(29999, `hive.enforce.bucketing must be true for an Acid write to '${qualifiedName(table)}'`);
  if (overwrite || table.parameters.immutable?.toLowerCase() !== "true") return;
  // With dynamic partitions Hive looks at the table's directory, so any partition's directory is in the way.
  const { location } = (
    values?.length ? (server.catalog.partitions.get(table, values) ?? newPartition(server, table, values)) : table
  ).sd;
  if (server.hdfs.listIfExists(location).some(({ name }) => !isHidden(name)))
    throw semanticError(10256, `Inserting into a non-empty immutable table is not allowed ${tableName}`);
}

/** The lock that an INSERT or a LOAD DATA takes. */
export function insertLocks(
  { conf }: StatementContext,
  table: Table,
  overwrite: boolean,
  values?: readonly string[],
): Lock[] {
  let type: Lock["type"] = overwrite || conf.flag("hive.txn.strict.locking.mode") ? "EXCLUSIVE" : "SHARED_READ";
  if (isTransactional(table) && !overwrite) type = "SHARED_READ";
  if (isTransactional(table) && overwrite && !conf.flag("hive.txn.xlock.iow")) type = "SHARED_WRITE";
  return locksOn(table, type, values);
}

export function assertDynamicPartitioning({ conf }: StatementContext, hasStaticKey: boolean): void {
  if (!conf.flag("hive.exec.dynamic.partition")) {
    throw semanticError(
      10095,
      "Dynamic partition is disabled. Either enable it by setting hive.exec.dynamic.partition=true or specify partition column values",
    );
  }
  if (!hasStaticKey && conf.text("hive.exec.dynamic.partition.mode").toLowerCase() === "strict") {
    throw semanticError(
      10096,
      "Dynamic partition strict mode requires at least one static partition column. To turn this off set hive.exec.dynamic.partition.mode=nonstrict",
    );
  }
}

/** Hive checks the first limit in each writing task, of which hivesim has one, and the second before it moves files. */
export function assertPartitionLimits({ conf }: StatementContext, count: number): void {
  const perNode = conf.number("hive.exec.max.dynamic.partitions.pernode");
  // A task compares before it adds a partition, so it allows one more than the limit.
  if (count > perNode + 1) {
    const text = `[Error 20004]: Fatal error occurred when node tried to create too many dynamic partitions. Maximum was set to ${perNode} partitions per node by hive.exec.max.dynamic.partitions.pernode`;
    throw executionError("query", 20004, text, 2);
  }
  const total = conf.number("hive.exec.max.dynamic.partitions");
  if (count > total) {
    const text = `Number of dynamic partitions created is ${count}, which is more than ${total}. To solve this try to set hive.exec.max.dynamic.partitions to at least ${count}.`;
    throw executionError("move", 1, text);
  }
}

/** The types of all the table's columns, partition keys last. */
export function rowTypes(table: Table): HiveType[] {
  return columnsOf([...table.sd.cols, ...table.partitionKeys]).map((column) => column.type);
}

export function columnMismatch(table: Table, reason: string): Error {
  const text = "Cannot insert into target table because column number/types are different";
  return semanticError(10044, `${text} '${table.tableName}': ${reason}`);
}

/** A query whose columns are converted to `types`, which are the table's. */
export function prepareRows(context: StatementContext, table: Table, query: Query, types: TargetTypes): PreparedQuery {
  let prepared: PreparedQuery;
  try {
    prepared = prepareQuery(context, query, types);
  } catch (error) {
    if (!(error instanceof HiveError)) throw error;
    // If the query compiles by itself, the fault is in the conversion to one of the target's columns.
    for (const [index, { type }] of prepareQuery(context, query).columns.entries()) {
      const wanted = types[index] ?? type;
      if (findConverter(type, wanted)) continue;
      throw columnMismatch(table, `Cannot convert column ${index} from ${typeName(type)} to ${typeName(wanted)}.`);
    }
    throw error;
  }
  const { length } = prepared.columns;
  if (length === types.length) return prepared;
  throw columnMismatch(table, `Table insclause-0 has ${types.length} columns, but query has ${length} columns.`);
}
