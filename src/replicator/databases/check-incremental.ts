// What an incremental load finds out before it changes anything, and the loads that it refuses.

import { type Database, UNFINISHED_DUMP } from "../../emulator/api/metastore.js";
import { HiveException } from "../../emulator/api/values.js";
import { newerSourceError, otherDumpError } from "../context/errors.js";
import { type DumpedTable, dumpedTablesBelow } from "../context/layout.js";
import type { Load } from "../context/load.js";
import { lastReplIdOf } from "../context/repl-state.js";
import { CLEAN_TABLES } from "../context/setting-keys.js";
import { type ListedEvent, readEvent } from "../events/replay-events.js";
import { BOOTSTRAP_DIRECTORY } from "../format/dump-metadata.js";

/** The tables under a dump's `_bootstrap`. */
export function bootstrappedTables({ target, layout }: Load, dumpDir: string): DumpedTable[] {
  return dumpedTablesBelow(target.hdfs, layout, `${dumpDir}/${BOOTSTRAP_DIRECTORY}`);
}

/** The database that the load names, or else every database that has a `repl.last.id`. */
export function targetDatabases({ target: { catalog }, dbName }: Load): Database[] {
  const find = (name: string): Database | [] => catalog.databases.get(name) ?? [];
  if (dbName !== undefined) return [dbName].flatMap(find);
  return catalog.databases
    .names()
    .flatMap(find)
    .filter((database) => lastReplIdOf(database) !== undefined);
}

/** HDP 2.6.5 has no replayers for the events of transactions and constraints. */
function checkEventTypes(load: Load, events: readonly ListedEvent[]): void {
  const { txnEvents, constraints } = load.target.capabilities;
  if (txnEvents && constraints) return;
  const isUnknown = (type: string): boolean =>
    (!txnEvents && /_TXN$|^ALLOC_/.test(type)) || (!constraints && /^ADD_.*(KEY|CONSTRAINT)$/.test(type));
  const unknown = events.map((event) => readEvent(load, event).type).find(isUnknown);
  if (unknown) throw newerSourceError(`it holds an EVENT_${unknown}`);
}

/**
 * The database must exist, unless the dump creates it. We also refuse a dump that starts after REPL STATUS, which Hive
 * does not check.
 */
function checkContinuity(load: Load, from: number, events: readonly ListedEvent[]): void {
  const { target, dbName } = load;
  if (dbName === undefined) return;
  const database = target.catalog.databases.get(dbName);
  if (!database) {
    if (events.some((event) => readEvent(load, event).type === "CREATE_DATABASE")) return;
    throw new HiveException(`Database does not exist: ${dbName}. It has not been bootstrapped.`, 10072);
  }
  const status = lastReplIdOf(database);
  if (from <= (status ?? 0)) return;
  const state = status === undefined ? "has not been bootstrapped" : `has only reached event ${status}`;
  if (target.departs("no-continuity-check", `loaded a dump that starts after event ${from}, though ${dbName} ${state}`))
    return;
  throw new HiveException(
    `The dump starts after event ${from}, but database ${dbName} ${state}. A real build would load it, and lose the events between.`,
  );
}

/** Refuses a load that must not run. Gives the failed dump whose tables are to be dropped first, if the load has one. */
export function checkLoad(load: Load, from: number, events: readonly ListedEvent[]): string | undefined {
  const { target, conf, dumpDir } = load;
  checkEventTypes(load, events);
  const failedDump = conf.text(CLEAN_TABLES) ? target.hdfs.qualify(conf.text(CLEAN_TABLES)) : undefined;
  if (failedDump !== undefined && bootstrappedTables(load, failedDump).length === 0) {
    throw new HiveException(`Input bootstrap dump directory specified to clean tables from is invalid: ${failedDump}`);
  }
  for (const { parameters } of target.has("status-before-bootstrap") ? [] : targetDatabases(load)) {
    const unfinished = parameters[UNFINISHED_DUMP];
    if (unfinished !== undefined && unfinished !== dumpDir && unfinished !== failedDump)
      throw otherDumpError(load, unfinished);
  }
  checkContinuity(load, from, events);
  return failedDump;
}
