import type { Operation } from "../../../../sim/operation.js";
import { isHidden } from "../../../hdfs/paths.js";
import { isNonNative, isPartitioned, isTransactional } from "../../../metastore/objects/kinds.js";
import { type Constraint, qualifiedName, type Table, withLocation } from "../../../metastore/objects/objects.js";
import { addConstraints, constraintProblem } from "../../../metastore/operations/constraints.js";
import { requireDatabase } from "../../../metastore/operations/databases.js";
import { createTable, dropTable } from "../../../metastore/operations/tables.js";
import { defaultTableLocation, isReachable } from "../../../metastore/operations/warehouse.js";
import { columnNames } from "../../../metastore/stores/constraints.js";
import type { Lock } from "../../../metastore/txn/locks.js";
import { txnState } from "../../../metastore/txn/txns.js";
import { nextWriteId } from "../../../metastore/txn/write-ids.js";
import { point } from "../../../runtime/points.js";
import { withFileStatistics } from "../../../storage/file-statistics.js";
import { plainFiles } from "../../../storage/writer.js";
import { HiveException, semanticError, UnsupportedError, uncodedError } from "../../../values/errors.js";
import { asTask, isEmulatedFailure } from "../../../values/failures.js";
import type { Row } from "../../../values/types.js";
import { type Compiler, NOTHING_TO_DO, type StatementContext, type StatementPlan } from "../../compiler.js";
import type { HiveServer } from "../../hive-server.js";
import { type PreparedQuery, prepareQuery } from "../prepared-query.js";
import { findTable, needsWriteId, refOf, resolveDatabase, sharedDatabaseLock } from "../resolve.js";
import { asNew, autogathers, StatsTask } from "../write/gather-statistics.js";
import { insertRows } from "../write/insert.js";
import { constraintsFrom } from "./table-constraints.js";
import { defineTable } from "./table-definition.js";
import { metaException, validateTransactional } from "./table-kind.js";
import { assertSafeName } from "./valid-names.js";

const TEMPORARY_ROOT = "/tmp/hive/hive/_tmp_space.db";

function alreadyExists(table: Table): HiveException {
  return new HiveException(`AlreadyExistsException(message:Table hive.${qualifiedName(table)} already exists)`);
}

function createTemporary({ server: { hdfs }, session }: StatementContext, wanted: Table): Table {
  if (session.temporaryTables.has(qualifiedName(wanted)))
    throw metaException(`Temporary table ${qualifiedName(wanted)} already exists`);
  let number = 1;
  while (hdfs.exists(`${TEMPORARY_ROOT}/${number}`)) number++;
  const table = withLocation(wanted, wanted.sd.location || hdfs.qualify(`${TEMPORARY_ROOT}/${number}`));
  hdfs.mkdirs(table.sd.location);
  session.temporaryTables.set(qualifiedName(table), table);
  return table;
}

/** A bad constraint must leave no table behind, so all are checked first. */
function createWithConstraints(context: StatementContext, wanted: Table, constraints: readonly Constraint[]): Table {
  const { server } = context;
  if (wanted.temporary) return createTemporary(context, wanted);
  const table = validateTransactional(server, wanted);
  for (const constraint of constraints) {
    const others = constraints.filter((other) => other !== constraint);
    const problem = constraintProblem(server, table, others, constraint);
    if (problem) throw new HiveException(problem);
  }
  const created = createTable(server, table);
  if (constraints.length > 0) addConstraints(server, created, constraints);
  return created;
}

/** Where a table that has not been created yet is going to lie. */
function locationOf(server: HiveServer, table: Table): string {
  return table.sd.location || defaultTableLocation(server, requireDatabase(server, table.dbName), table);
}

/** A CTAS replaces any files that a dropped external table left at its location. */
function clearLocation({ hdfs }: HiveServer, location: string): void {
  if (hdfs.listIfExists(location).length === 0) return;
  hdfs.trash(location);
  hdfs.mkdirs(location);
}

/**
 * Drops the table of a failed CTAS, unless the statement has lost its locks or another one has written to the table.
 */
function dropUnfinished({ server, session, txn }: StatementContext, table: Table): void {
  if (table.temporary) session.temporaryTables.delete(qualifiedName(table));
  else {
    if (!txn || txnState(server, txn.id) !== "o" || !server.catalog.tables.get(table)) return;
    if (isTransactional(table) && nextWriteId(server, table) > txn.writeId(table) + 1) return;
    dropTable(server, table, { purge: false });
  }
  if (isReachable(server, table.sd.location)) server.hdfs.trash(table.sd.location);
}

/** The files go first, so that CREATE_TABLE lists them. */
function* createWithFiles(context: StatementContext, table: Table, rows: readonly Row[]): Operation {
  const { server, txn } = context;
  const { hdfs, sim } = server;
  const { dbName, tableName } = table;
  const files = rows.length > 0 ? plainFiles(table, table.sd, "", rows, sim.budget) : [];
  yield point("write.move", { table: tableName });
  txn?.assertOpen();
  if (server.catalog.tables.get(table)) throw alreadyExists(table);
  const location = locationOf(server, table);
  clearLocation(server, location);
  for (const { relativePath, text } of files) {
    const path = `${location}/${relativePath}`;
    hdfs.write(path, text);
    sim.emit({ type: "written", database: dbName, table: tableName, path, txnId: txn?.id });
  }
  const created = createTable(server, table);
  if (!autogathers(context, created)) return;
  new StatsTask(context, created, undefined).afterWrite(
    [{ partition: undefined, tally: { rows, deleted: 0 } }],
    true,
    true,
  );
}

/** Before Hive 4, a table without a LOCATION is taken to be empty, and an external one with a LOCATION never is. */
function withFirstStatistics(context: StatementContext, table: Table): Table {
  const { server } = context;
  const { location } = table.sd;
  if (!autogathers(context, table) || isPartitioned(table) || isNonNative(table)) return table;
  if (server.capabilities.countsEmptyDirectories) {
    const placed = withLocation(table, locationOf(server, table));
    if (table.temporary || !isReachable(server, placed.sd.location)) return table;
    const isEmpty = server.hdfs.listIfExists(placed.sd.location).every(({ name }) => isHidden(name));
    return isEmpty ? asNew(context, table, table) : withLocation(withFileStatistics(server.hdfs, placed), location);
  }
  if (location === "") return asNew(context, table, table);
  if (!isReachable(server, location)) return table;
  if (table.tableType === "MANAGED_TABLE" && server.hdfs.listIfExists(location).length === 0)
    return asNew(context, table, table);
  return server.hdfs.exists(location) ? withFileStatistics(server.hdfs, table) : table;
}

function* createAsSelect(context: StatementContext, table: Table, query: PreparedQuery): Operation {
  const { server, txn } = context;
  const { sd } = table;
  const positions = columnNames(table).map((name) => query.columns.findIndex((column) => column.name === name));
  const selected = yield* asTask("query", query.run());
  txn?.assertOpen();
  const rows = selected.map((row) => positions.map((position) => row[position] ?? null));
  if (!isTransactional(table) && !isPartitioned(table) && !table.temporary) {
    return yield* createWithFiles(context, validateTransactional(server, table), rows);
  }
  const created = createWithConstraints(context, table, []);
  if (!table.temporary && !sd.location) clearLocation(server, created.sd.location);
  const options = isPartitioned(table) ? {} : { target: [], logsFiles: !server.has("HIVE-21598") };
  try {
    yield* insertRows(context, created, rows, { ...options, isNewTable: true });
  } catch (error) {
    if (isEmulatedFailure(error)) dropUnfinished(context, created);
    throw error;
  }
  if (isTransactional(created) && !isPartitioned(created) && rows.length > 0)
    server.departs("HIVE-21598", `logged no write for the rows that CTAS put into ${qualifiedName(created)}`);
}

/** The query's columns go into the table's columns of the same names. */
export function planCreateAsSelect(context: StatementContext, table: Table, query: PreparedQuery): StatementPlan {
  const { server } = context;
  const { dbName, tableName, sd } = table;
  const isChecked = server.capabilities.ctasNeedsEmptyDirectory && isReachable(server, sd.location);
  if (isChecked && server.hdfs.listIfExists(sd.location).some(({ name }) => !isHidden(name))) {
    const text = "CREATE-TABLE-AS-SELECT cannot create table with location to a non-empty directory.";
    throw semanticError(10304, `${text} ${sd.location}`);
  }
  // Nobody may drop or rename the new table before its rows are committed.
  const isExclusive = isTransactional(table) && context.conf.flag("hive.txn.xlock.ctas");
  const ifBlocked = "Failed to initiate a concurrent CTAS operation with the same table name:";
  const tableLock: Lock = isExclusive
    ? { type: "SHARED_WRITE", dbName, tableName, ifBlocked }
    : { type: "SHARED_READ", dbName, tableName };
  const ownLocks = [sharedDatabaseLock(dbName), tableLock];
  return {
    writeIdsFor: needsWriteId(context, table),
    locks: [...query.locks, ...(table.temporary ? [] : ownLocks)],
    run: () => createAsSelect(context, table, query),
  };
}

export const compileCreateTable: Compiler<"create-table"> = (context, statement) => {
  const { server, session } = context;
  const ref = refOf(context, statement.table);
  assertSafeName("table", ref.tableName);
  resolveDatabase(context, ref.dbName);
  if (statement.ifNotExists && findTable(context, statement.table)) return NOTHING_TO_DO;
  if (statement.as) {
    if (statement.temporary ? session.temporaryTables.has(qualifiedName(ref)) : server.catalog.tables.get(ref)) {
      throw uncodedError(10073, `Table already exists: ${qualifiedName(ref)}`);
    }
    const query = prepareQuery(context, statement.as);
    return planCreateAsSelect(context, defineTable(context, statement, query.columns), query);
  }
  const table = defineTable(context, statement);
  if (table.temporary && statement.constraints.length > 0)
    throw new UnsupportedError("constraints on temporary tables");
  const constraints = constraintsFrom(context, table, statement.constraints, []);
  return {
    locks: table.temporary ? [] : [sharedDatabaseLock(ref.dbName)],
    run: () => {
      createWithConstraints(context, withFirstStatistics(context, table), constraints);
    },
  };
};
