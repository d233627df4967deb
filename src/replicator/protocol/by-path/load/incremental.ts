// An incremental load: events, then external data, then the tables under `_bootstrap`, then the last stamp.

import { type Database, qualifiedName, type TableRef } from "../../../../emulator/metastore/objects/objects.js";
import {
  BOOTSTRAP_END_ID,
  FIRST_INCREMENTAL_PENDING,
  UNFINISHED_DUMP,
} from "../../../../emulator/metastore/objects/repl-parameters.js";
import { setDatabaseParameters } from "../../../../emulator/metastore/operations/databases.js";
import { dropTable } from "../../../../emulator/metastore/operations/tables.js";
import { point } from "../../../../emulator/runtime/points.js";
import { HiveException } from "../../../../emulator/values/errors.js";
import type { Operation } from "../../../../sim/operation.js";
import { type Load, newerSourceError, targetOf } from "../../../context/load.js";
import { isOlderThan, stampOf } from "../../../context/repl-state.js";
import { copyExternalData } from "../../../copy/external-data.js";
import { eventIdsOf, readEvent, replayEvents } from "../../../events/replay-events.js";
import { BOOTSTRAP_DIRECTORY, type DumpMetadata } from "../../../format/dump-metadata.js";
import type { Scope } from "../../../format/repl-scope.js";
import { stampDatabase } from "../../../tables/last-repl-id.js";
import { loadTable, otherDumpError } from "../../../tables/load-table.js";

const CLEAN_TABLES = "hive.repl.clean.tables.from.bootstrap";

/** The tables under a dump's `_bootstrap`, by their names on the replica. */
function bootstrappedTables(load: Load, dumpDir: string): (TableRef & { readonly directory: string })[] {
  const { hdfs } = load.cluster;
  const root = `${dumpDir}/${BOOTSTRAP_DIRECTORY}`;
  return hdfs.listIfExists(root).flatMap(({ name: dbName }) =>
    hdfs.list(`${root}/${dbName}`).map(({ name: tableName }) => ({
      ...targetOf(load, { dbName, tableName }),
      directory: `${root}/${dbName}/${tableName}`,
    })),
  );
}

/** The named database, or without a name every database that replication has stamped. */
function replicaDatabases({ cluster: { catalog }, dbName }: Load): Database[] {
  const found = (dbName === undefined ? catalog.databases.names() : [dbName]).flatMap(
    (name) => catalog.databases.get(name) ?? [],
  );
  return dbName === undefined ? found.filter((database) => stampOf(database) !== undefined) : found;
}

/** Hive needs the database to exist, unless the dump creates it. It does not ask where the dump starts. */
function checkContinuity(load: Load, from: number, eventIds: readonly number[]): void {
  const { cluster, dbName } = load;
  if (dbName === undefined) return;
  const database = cluster.catalog.databases.get(dbName);
  if (!database) {
    if (eventIds.some((id) => readEvent(load, id).type === "CREATE_DATABASE")) return;
    throw new HiveException(`Database does not exist: ${dbName}. It has not been bootstrapped.`, 10072);
  }
  const status = stampOf(database);
  if (from <= (status ?? 0)) return;
  const state = status === undefined ? "has not been bootstrapped" : `has only reached event ${status}`;
  if (
    cluster.departs("no-continuity-check", `loaded a dump that starts after event ${from}, though ${dbName} ${state}`)
  )
    return;
  throw new HiveException(
    `The dump starts after event ${from}, but database ${dbName} ${state}. A real build would load it, and lose the events between.`,
  );
}

/** Gives the failed dump whose tables are to be dropped first, if the load names one. */
function checkLoad(load: Load, { from }: DumpMetadata, eventIds: readonly number[]): string | undefined {
  const { cluster, conf, dumpDir } = load;
  if (cluster.capabilities.acidVersion === 1) {
    const unknown = eventIds
      .map((id) => readEvent(load, id).type)
      .find((type) => /_TXN$|^ALLOC_|^ADD_.*(KEY|CONSTRAINT)$/.test(type));
    if (unknown) throw newerSourceError(`it holds an EVENT_${unknown}`);
  }
  const failedDump = conf.text(CLEAN_TABLES) ? cluster.hdfs.qualify(conf.text(CLEAN_TABLES)) : undefined;
  if (failedDump !== undefined && bootstrappedTables(load, failedDump).length === 0) {
    throw new HiveException(`Input bootstrap dump directory specified to clean tables from is invalid: ${failedDump}`);
  }
  for (const { parameters } of replicaDatabases(load)) {
    const unfinished = parameters[UNFINISHED_DUMP];
    if (unfinished !== undefined && unfinished !== dumpDir && unfinished !== failedDump)
      throw otherDumpError(load, unfinished);
  }
  checkContinuity(load, from, eventIds);
  return failedDump;
}

function tablesOutside({ cluster, dbName }: Load, scope: Scope): TableRef[] {
  return cluster.catalog.tables
    .list(dbName ?? scope.database)
    .filter(({ tableName }) => !scope.hasTableName(tableName));
}

function* dropTables({ cluster }: Load, refs: readonly TableRef[]): Operation {
  for (const ref of refs) {
    if (!cluster.catalog.tables.get(ref)) continue;
    yield point("load.drop-table", { table: ref.tableName });
    if (cluster.catalog.tables.get(ref)) dropTable(cluster, ref, { purge: true });
  }
}

function keepsStatus({ cluster }: Load, database: Database, lastId: number): boolean {
  const effect = `left REPL STATUS of ${database.name} at ${stampOf(database) ?? "NULL"} after an empty dump up to event ${lastId}`;
  return isOlderThan(database, lastId) && cluster.departs("HIVE-20629", effect);
}

/** The pending flag stays until the replica has replayed all that overlapped its bootstrap. */
function* finish(load: Load, lastId: number, isEmpty: boolean): Operation {
  for (const database of replicaDatabases(load)) {
    const caughtUp = lastId >= Number(database.parameters[BOOTSTRAP_END_ID] ?? 0);
    const cleared = [UNFINISHED_DUMP, ...(caughtUp ? [FIRST_INCREMENTAL_PENDING, BOOTSTRAP_END_ID] : [])];
    // A load without a name cannot tell which of these databases the dump was of, so only its events stamp them.
    const advances = load.dbName !== undefined && !(isEmpty && keepsStatus(load, database, lastId));
    yield* stampDatabase(load.cluster, database.name, advances ? lastId : (stampOf(database) ?? 0), cleared);
  }
}

export function* loadIncremental(load: Load, metadata: DumpMetadata, started: () => void): Operation {
  const { cluster, dumpDir } = load;
  const { to, newScope } = metadata;
  const eventIds = eventIdsOf(load);
  const failedDump = checkLoad(load, metadata, eventIds);
  const statusFirst = cluster.has("status-before-bootstrap");
  const targets = replicaDatabases(load);
  const dumped = bootstrappedTables(load, dumpDir);
  // Once a later dump has loaded, this one must not put its tables back over newer ones.
  const isNew =
    targets.length === 0 ||
    targets.some((database) => isOlderThan(database, to + 1)) ||
    ((dumped.length > 0 || newScope !== undefined) &&
      cluster.departs("status-before-bootstrap", `applied the tables of a dump up to event ${to} over a later dump's`));
  const tables = isNew ? dumped : [];
  started();

  if (failedDump !== undefined) yield* dropTables(load, bootstrappedTables(load, failedDump));
  const holdsStatus = tables.length > 0 && !statusFirst;
  for (const { name, parameters } of holdsStatus ? replicaDatabases(load) : []) {
    if (parameters[UNFINISHED_DUMP] !== dumpDir) setDatabaseParameters(cluster, name, { [UNFINISHED_DUMP]: dumpDir });
  }
  if (newScope && isNew) yield* dropTables(load, tablesOutside(load, newScope));

  const dataFirst = cluster.has("external-data-first");
  if (dataFirst) yield* copyExternalData(load, dumpDir);
  yield* replayEvents(load, eventIds, holdsStatus ? to - 1 : to);
  if (!dataFirst) yield* copyExternalData(load, dumpDir);
  if (statusFirst) yield* finish(load, to, eventIds.length === 0);
  for (const table of tables) {
    const effect = `advanced REPL STATUS to ${to}, though ${qualifiedName(table)} under _bootstrap did not load`;
    yield* cluster.departsIfInterrupted("status-before-bootstrap", effect, loadTable(load, table.directory));
  }
  if (!statusFirst) yield* finish(load, to, eventIds.length === 0);
}
