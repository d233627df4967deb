// From the names in a statement to the metastore's databases and tables, and the locks that guard them.

import { isTransactional } from "../../metastore/objects/kinds.js";
import { type Database, qualifiedName, type Table, type TableRef } from "../../metastore/objects/objects.js";
import { partitionName } from "../../metastore/objects/partition-names.js";
import { asToldToClients } from "../../metastore/operations/warehouse.js";
import type { Lock } from "../../metastore/txn/locks.js";
import type { Transaction } from "../../metastore/txn/transaction.js";
import { HiveException, semanticError } from "../../values/errors.js";
import { place } from "../ast/positions.js";
import type { Position, TableName } from "../ast/query.js";
import type { StatementContext } from "../compiler.js";
import { assertNotSystem, findSystemTable, systemDatabase } from "./system/system-databases.js";

export function resolveDatabase({ server, session }: StatementContext, name = session.database): Database {
  assertNotSystem(server, name);
  const database = server.catalog.databases.get(name);
  if (!database) throw semanticError(10072, `Database does not exist: ${name}`);
  return asToldToClients(server, database);
}

/** The name of a database whose tables can be listed and read, which `sys` and `information_schema` are too. */
export function readableDatabase(context: StatementContext, name = context.session.database): string {
  return systemDatabase(context.server, name) ? name : resolveDatabase(context, name).name;
}

export function refOf({ session }: StatementContext, name: TableName): TableRef {
  return { dbName: name.database ?? session.database, tableName: name.name };
}

export function nameOf({ dbName, tableName }: TableRef): TableName {
  return { database: dbName, name: tableName };
}

/** Whether a DROP passes over an object that does not exist. */
export function mayBeMissing({ conf }: StatementContext, ifExists: boolean): boolean {
  return ifExists || conf.flag("hive.exec.drop.ignorenonexistent");
}

export function findTable(context: StatementContext, name: TableName): Table | undefined {
  const ref = refOf(context, name);
  return (
    context.session.temporaryTables.get(qualifiedName(ref)) ??
    context.server.catalog.tables.get(ref) ??
    findSystemTable(context.server, ref)
  );
}

function asTyped({ database, name, typed }: TableName): string {
  return typed ?? (database === undefined ? name : `${database}.${name}`);
}

/** Hive's error repeats the name as it was typed. Clients such as PyHive match that text to see if a table exists. */
export function resolveTable(context: StatementContext, name: TableName, at?: Position): Table {
  const table = findTable(context, name);
  if (table) return table;
  const text = at ? `${place(at)}Table not found '${name.name}'` : `Table not found ${asTyped(name)}`;
  throw semanticError(10001, text, "42S02");
}

/** For the statements, such as ALTER TABLE, whose error puts the current database before a bare name. */
export function resolveQualified(context: StatementContext, name: TableName): Table {
  if (name.database !== undefined) return resolveTable(context, name);
  const { database } = context.session;
  return resolveTable(context, { database, name: name.name, typed: `${database}.${asTyped(name)}` });
}

/** The transaction in which a transactional table is used; undefined for any other table. */
export function txnFor({ txn }: StatementContext, table: Table): Transaction | undefined {
  if (!isTransactional(table)) return undefined;
  if (txn) return txn;
  const text = `This command is not allowed on an ACID table ${qualifiedName(table)} with a non-ACID transaction manager.`;
  throw semanticError(10265, text);
}

/**
 * Fails if the table was taken from under the statement. Call it after every pause, because locks are not enough:
 * an abort releases them, an external table has none, and REPL LOAD ignores them.
 */
export function assertUndisturbed({ server, txn }: StatementContext, table: Table): void {
  txn?.assertOpen();
  if (table.temporary || server.catalog.tables.isCurrent(table)) return;
  throw new HiveException(`Table not found ${qualifiedName(table)}: it was dropped or renamed meanwhile`, 10001);
}

/** The value for a plan's `writeIdsFor`: the table if it is transactional, and otherwise nothing. */
export function needsWriteId(context: StatementContext, table: Table): Table[] {
  return txnFor(context, table) ? [table] : [];
}

/** A lock on a table, or on one of its partitions. External and temporary tables take none. */
export function locksOn(table: Table, type: Lock["type"], values?: readonly string[]): Lock[] {
  if (table.temporary || table.tableType === "EXTERNAL_TABLE") return [];
  return [
    { type, dbName: table.dbName, tableName: table.tableName, partition: values && partitionName(table, values) },
  ];
}

/** This lock keeps the database from being dropped while something is created in it. */
export function sharedDatabaseLock(dbName: string): Lock {
  return { type: "SHARED_READ", dbName };
}
