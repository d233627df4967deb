// Runs a warehouse's DDL on one cluster. A statement that fails stops nothing.
import type { Cluster } from "../../emulator/cluster/cluster.js";
import { parseAs } from "../../emulator/hiveql/parser/grammars.js";
import { qualifiedName, type Table, type TableRef } from "../../emulator/metastore/objects/objects.js";
import { isEmulatedFailure } from "../../emulator/values/failures.js";
import { quoteName } from "../../emulator/values/quote-name.js";
import type { StepError } from "../../scenario/format/outcome.js";
import type { Definition } from "../input/definitions.js";
import { placeOf } from "../input/input-file.js";
import { avroSchemaOf } from "./avro-schema.js";
import type { Rehearsal } from "./rehearsal.js";

export interface Refusal {
  readonly definition: Definition;
  readonly error: StepError;
}

/** The user's SET statements hold on this connection, and so not for the check's own statements. */
const CONNECTION = "ddl";

export function sqlName({ dbName, tableName }: TableRef): string {
  return `${quoteName(dbName)}.${quoteName(tableName)}`;
}

export function tablesOn({ catalog }: Cluster): Table[] {
  return catalog.databases.names().flatMap((name) => catalog.tables.list(name));
}

/** `definitions` are in creation order. Gives those that failed. */
export function install(rehearsal: Rehearsal, on: string, definitions: readonly Definition[]): Refusal[] {
  const cluster = rehearsal.cluster(on);
  const refusals: Refusal[] = [];
  const run = (sql: string): StepError | undefined => rehearsal.attempt({ sql, on, connection: CONNECTION }).error;
  const creations = new Map<string, Definition>();
  let current = "default";
  for (const definition of rehearsal.each("creating", definitions)) {
    const { text, database, subject, creates } = definition;
    if (subject && creates) {
      const isTaken = cluster.catalog.tables.get(subject) && !/^create\s+or\s+replace\s/i.test(text);
      const first = isTaken ? creations.get(qualifiedName(subject)) : undefined;
      if (first) {
        refusals.push(...refuseRedefinition(first, definition));
        continue;
      }
      creations.set(qualifiedName(subject), definition);
    }
    for (const name of [database, subject?.dbName ?? database]) {
      if (!cluster.catalog.databases.get(name)) run(`CREATE DATABASE ${quoteName(name)}`);
    }
    if (database !== current && !run(`USE ${quoteName(database)}`)) current = database;
    if (text.includes("avro.schema.url")) supplyAvroSchema(rehearsal, cluster, text);
    const error = run(text);
    if (error) refusals.push({ definition, error });
  }
  supplyJars(rehearsal, cluster);
  return refusals;
}

/** Two definitions of one object leave open which of them is in force, even if the second has IF NOT EXISTS. */
function refuseRedefinition(first: Definition, second: Definition): Refusal[] {
  const gistOf = ({ text }: Definition): string => text.replace(/\bif\s+not\s+exists\b|[\s`]/gi, "").toLowerCase();
  if (gistOf(first) === gistOf(second)) return [];
  return [{ definition: second, error: { kind: "hive", message: `It is defined otherwise at ${placeOf(first)}` } }];
}

/** Writes a stand-in for each function's jars, without which a dump fails. Drops a function whose jar is not on HDFS. */
function supplyJars(rehearsal: Rehearsal, { name: on, catalog, hdfs }: Cluster): void {
  const functions = catalog.databases.names().flatMap((name) => catalog.functions.list(name));
  for (const { dbName, functionName, resourceUris } of functions) {
    const isSupplied = resourceUris.every(
      ({ uri }) => hdfs.knows(uri) && !rehearsal.attempt({ put: uri, on, text: "A stand-in." }).error,
    );
    if (!isSupplied) rehearsal.attempt({ sql: `DROP FUNCTION ${sqlName({ dbName, tableName: functionName })}`, on });
  }
}

function supplyAvroSchema(rehearsal: Rehearsal, { name: on, profile, conf, hdfs }: Cluster, text: string): void {
  try {
    const statement = parseAs(profile, conf, text);
    if (statement.kind !== "create-table" || statement.columns.length === 0) return;
    const url = statement.properties["avro.schema.url"] ?? statement.storage.serdeProperties["avro.schema.url"];
    if (url && hdfs.knows(url) && !hdfs.exists(url))
      rehearsal.attempt({ put: url, on, text: avroSchemaOf(statement.columns) });
  } catch (error) {
    // The statement fails in the same way when it runs.
    if (!isEmulatedFailure(error)) throw error;
  }
}

/**
 * Creates an object of the same name and kind as one that was refused, so that replication shows what it does with
 * that kind. A managed table gets none, as its fate depends on the rest of its definition.
 */
export function installStandIn(rehearsal: Rehearsal, on: string, { subject, creates, text }: Definition): void {
  if (!subject || /^create\s+materialized\s/i.test(text)) return;
  const name = sqlName(subject);
  if (creates === "view") rehearsal.attempt({ sql: `CREATE VIEW ${name} AS SELECT 1 AS stand_in`, on });
  if (creates === "external table" && !/\sSTORED\s+BY\s/i.test(text))
    rehearsal.attempt({ sql: `CREATE EXTERNAL TABLE ${name} (stand_in INT)`, on });
}
