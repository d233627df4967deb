// An incremental load: the events, external data, the tables under `_bootstrap`, and then the final `repl.last.id`.

import {
  BOOTSTRAP_END_ID,
  CHECKPOINT,
  type Database,
  dropTable,
  FIRST_INCREMENTAL_PENDING,
  qualifiedName,
  remembersBootstrapEnd,
  setDatabaseParameters,
  type TableRef,
  UNFINISHED_DUMP,
} from "../../emulator/api/metastore.js";
import type { Operation } from "../../sim/operation.js";
import { type Load, targetRefOf } from "../context/load.js";
import { point } from "../context/points.js";
import { lastReplIdOf, shouldReplay } from "../context/repl-state.js";
import { copyExternalData } from "../copy/external-data.js";
import { listEvents, replayEvents } from "../events/replay-events.js";
import { type DumpMetadata, peekEndId } from "../format/dump-metadata.js";
import type { ReplScope } from "../format/repl-scope.js";
import { advanceDatabase } from "../tables/last-repl-id.js";
import { loadTable } from "../tables/load-table.js";
import { bootstrappedTables, checkLoad, targetDatabases } from "./check-incremental.js";

function tablesOutside({ target, dbName }: Load, scope: ReplScope): TableRef[] {
  return target.catalog.tables.list(dbName ?? scope.database).filter(({ tableName }) => !scope.hasTableName(tableName));
}

export function* dropTables(load: Load, refs: readonly TableRef[]): Operation {
  const { target } = load;
  for (const ref of refs.map((each) => targetRefOf(load, each))) {
    if (!target.catalog.tables.get(ref)) continue;
    yield point("load.drop-table", { table: ref.tableName });
    if (target.catalog.tables.get(ref)) dropTable(target, ref, { purge: true });
  }
}

/** Whether REPL STATUS stays behind after a dump without events. */
function keepsStatus({ target }: Load, database: Database, lastId: number): boolean {
  const effect = `left REPL STATUS of ${database.name} at ${lastReplIdOf(database) ?? "NULL"} after an empty dump up to event ${lastId}`;
  return shouldReplay(database, lastId) && target.departs("HIVE-20629", effect);
}

/** Whether the load ends the wait for the events that were logged during the bootstrap dump. */
function isCaughtUp({ target }: Load, { name, parameters }: Database, lastId: number): boolean {
  // A replica that does not remember the bootstrap's end needs it only for the trace, so the inspector reads it.
  const bootstrap = FIRST_INCREMENTAL_PENDING in parameters ? parameters[CHECKPOINT] : undefined;
  const endId = remembersBootstrapEnd(target)
    ? Number(parameters[BOOTSTRAP_END_ID] ?? 0)
    : bootstrap
      ? peekEndId(target.inspector, bootstrap)
      : 0;
  if (lastId >= endId) return true;
  const effect = `cleared the pending flag of ${name} at event ${lastId}, though its bootstrap ended at ${endId}`;
  return bootstrap !== undefined && target.departs("pending-flag-cleared-early", effect);
}

/**
 * Advances REPL STATUS to the dump's end. FIRST_INCREMENTAL_PENDING stays until the target has replayed every event
 * that was logged during its bootstrap dump.
 */
function* finish(load: Load, lastId: number, isEmpty: boolean): Operation {
  for (const database of targetDatabases(load)) {
    const caughtUp = isCaughtUp(load, database, lastId);
    const cleared = [UNFINISHED_DUMP, ...(caughtUp ? [FIRST_INCREMENTAL_PENDING, BOOTSTRAP_END_ID] : [])];
    // A load without a name cannot tell which of these databases the dump covers, so only its events advance them.
    const advances = load.dbName !== undefined && !(isEmpty && keepsStatus(load, database, lastId));
    yield* advanceDatabase(load.target, database.name, advances ? lastId : (lastReplIdOf(database) ?? 0), cleared);
  }
}

export function* loadIncremental(load: Load, metadata: DumpMetadata, started?: () => void): Operation {
  const { target, dumpDir } = load;
  const { to } = metadata;
  const newScope = metadata.isScopeNew ? metadata.scope : undefined;
  const events = listEvents(load);
  const failedDump = checkLoad(load, metadata.from, events);
  const statusFirst = target.has("status-before-bootstrap");
  const databases = targetDatabases(load);
  const dumped = bootstrappedTables(load, dumpDir);
  // Once a later dump has loaded, this dump must not put its tables back over the newer ones.
  const isNew =
    databases.length === 0 ||
    databases.some((database) => shouldReplay(database, to + 1)) ||
    ((dumped.length > 0 || newScope !== undefined) &&
      target.departs("status-before-bootstrap", `applied the tables of a dump up to event ${to} over a later dump's`));
  const tables = isNew ? dumped : [];
  started?.();

  if (failedDump !== undefined) yield* dropTables(load, bootstrappedTables(load, failedDump));
  // REPL STATUS stays short of the dump's end until the tables under `_bootstrap` have loaded.
  const holdsStatus = tables.length > 0 && !statusFirst;
  for (const { name, parameters } of holdsStatus ? targetDatabases(load) : []) {
    if (parameters[UNFINISHED_DUMP] !== dumpDir) setDatabaseParameters(target, name, { [UNFINISHED_DUMP]: dumpDir });
  }
  if (newScope && isNew) yield* dropTables(load, tablesOutside(load, newScope));

  const dataFirst = target.has("external-data-first");
  if (dataFirst) yield* copyExternalData(load, dumpDir);
  yield* replayEvents(load, events, holdsStatus ? to - 1 : to);
  if (!dataFirst) yield* copyExternalData(load, dumpDir);
  if (statusFirst) yield* finish(load, to, events.length === 0);
  for (const table of tables) {
    const effect = `advanced REPL STATUS to ${to}, though ${qualifiedName(targetRefOf(load, table))} under _bootstrap did not load`;
    yield* target.departsIfInterrupted("status-before-bootstrap", effect, loadTable(load, table));
  }
  if (!statusFirst) yield* finish(load, to, events.length === 0);
}
