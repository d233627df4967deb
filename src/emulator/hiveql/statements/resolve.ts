// From the names in a statement to the metastore's objects, and the locks that guard them.

import { isPartitioned, isTransactional } from "../../metastore/objects/kinds.js";
import {
  type FieldSchema,
  type Partition,
  qualifiedName,
  type Table,
  type TableRef,
} from "../../metastore/objects/objects.js";
import { defaultPartitionName, partitionName } from "../../metastore/objects/partition-names.js";
import type { Lock } from "../../metastore/txn/locks.js";
import type { Transaction } from "../../metastore/txn/transaction.js";
import { partitionValue, typeOf } from "../../storage/schema.js";
import { CALENDARS } from "../../values/conversion/calendars.js";
import { GENERIC_ERROR, HiveException, semanticError, uncodedError } from "../../values/errors.js";
import { STRING } from "../../values/type-name.js";
import type { PartitionSpec } from "../ast/ddl.js";
import type { Position, TableName } from "../ast/query.js";
import type { StatementContext } from "../compiler.js";
import { findSystemTable } from "./system/system-databases.js";

export function refOf({ session }: StatementContext, name: TableName): TableRef {
  return { dbName: name.database ?? session.database, tableName: name.name };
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
  const text = at ? `Line ${at.line}:${at.column} Table not found '${name.name}'` : `Table not found ${asTyped(name)}`;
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

/** A partition value as the metastore keeps it: `01` for an INT key is `1`. */
function normalizeValue({ server, conf }: StatementContext, key: FieldSchema, text: string): string {
  const defaultName = defaultPartitionName(conf);
  if (text === defaultName) return text;
  const value = CALENDARS[server.capabilities.calendar].converter(STRING, typeOf(key))(text);
  if (value !== null) return partitionValue(value, key, defaultName);
  throw semanticError(
    10248,
    `Cannot add partition column ${key.name} of type string as it cannot be converted to type ${key.type}`,
  );
}

/** As Java prints a map: `{day=mon, hour=null}`. */
export function specText(spec: PartitionSpec): string {
  return `{${spec.map(({ name, value }) => `${name}=${value ?? null}`).join(", ")}}`;
}

/** The spec's value for each partition key, in the keys' order; undefined where it gives none. */
export function specValues(context: StatementContext, table: Table, spec: PartitionSpec): (string | undefined)[] {
  if (!isPartitioned(table)) {
    throw semanticError(
      GENERIC_ERROR,
      `${qualifiedName(table)} table is not partitioned but partition spec exists: ${specText(spec)}`,
    );
  }
  for (const [index, { name }] of spec.entries()) {
    if (!table.partitionKeys.some((key) => key.name === name)) {
      throw uncodedError(
        10098,
        `${qualifiedName(table)}: Partition spec ${specText(spec)} contains non-partition columns`,
      );
    }
    if (spec.findIndex((other) => other.name === name) < index) {
      throw semanticError(GENERIC_ERROR, `Partition column ${name} is specified twice`);
    }
  }
  return table.partitionKeys.map((key) => {
    const value = spec.find(({ name }) => name === key.name)?.value;
    return value === undefined ? undefined : normalizeValue(context, key, value);
  });
}

/** The values of a spec that must name one partition. */
export function fullSpecValues(context: StatementContext, table: Table, spec: PartitionSpec): string[] {
  const values = specValues(context, table, spec);
  if (!values.includes(undefined)) return values as string[];
  throw semanticError(
    GENERIC_ERROR,
    `${qualifiedName(table)}: partition spec ${specText(spec)} doesn't contain all (${values.length}) partition columns`,
  );
}

/** The partitions that a full or partial spec matches. */
export function matchingPartitions(context: StatementContext, table: Table, spec: PartitionSpec): Partition[] {
  const wanted = specValues(context, table, spec);
  return context.server.catalog.partitions
    .list(table)
    .filter(({ values }) => wanted.every((value, index) => value === undefined || value === values[index]));
}
