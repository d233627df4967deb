// Writes what a bootstrap or an incremental dump holds, and its `_dumpmetadata`.
import {
  isReplicationSource,
  requireDatabase,
  SOURCE_OF_REPLICATION,
  setDatabaseParameters,
} from "../../../../emulator/api/metastore.js";
import type { Operation } from "../../../../sim/operation.js";
import type { Dump, DumpOutcome } from "../../../context/dump.js";
import { FAILOVER_START } from "../../../context/setting-keys.js";
import { dumpBootstrap } from "../../../databases/dump-bootstrap.js";
import { IncrementalTables } from "../../../databases/dump-incremental.js";
import { assertCaughtUp } from "../../../databases/dump-request.js";
import type { RenameGuard } from "../../../databases/rename-guard.js";
import { dumpEvents } from "../../../events/dump-events.js";
import { BOOTSTRAP_DIRECTORY, writeDumpMetadata } from "../../../format/dump-metadata.js";
import { startFailover } from "../failover/planned.js";
import { FILE_LIST_EXTERNAL } from "../file-list-external.js";
import { EXECUTION_ID, SCHEDULE_NAME } from "../metrics.js";
import type { DumpDirectory } from "../series.js";
import { EventJournal } from "./event-journal.js";
import { awaitOlderTxns } from "./open-txns.js";

export function writeMetadata(dump: Dump, type: string, from: number | undefined, to: number): void {
  const { source, conf, layout, directory, scope, oldScope } = dump;
  const metadata = { type, from, to, scope, isScopeNew: oldScope !== undefined, executionId: conf.raw(EXECUTION_ID) };
  writeDumpMetadata(source, layout.metadataFields, directory, metadata);
}

/** A dump names its schedule, or else its own text, among the database's policies. That turns change management on. */
function markAsSource({ source, conf, scope, metadataOnly }: Dump, sql: string): void {
  const database = requireDatabase(source, scope.database);
  const schedule = conf.raw(SCHEDULE_NAME);
  const listed = isReplicationSource(database) ? database.parameters[SOURCE_OF_REPLICATION] : undefined;
  if (metadataOnly || listed?.includes(schedule ?? "")) return;
  const policies = listed === undefined ? (schedule ?? `default_${sql}`) : `${listed}, ${schedule}`;
  setDatabaseParameters(source, database.name, { [SOURCE_OF_REPLICATION]: policies });
}

/** The snapshot of an earlier attempt may have been compacted away since, so its tables are dumped again. */
function deleteEarlierAttempt({ hdfs, hive }: DumpDirectory, names: readonly string[]): void {
  for (const name of [...names, FILE_LIST_EXTERNAL]) hdfs.delete(`${hive}/${name}`);
}

export function* writeBootstrap(
  dump: Dump,
  directory: DumpDirectory,
  guard: RenameGuard,
  sql: string,
): Operation<DumpOutcome> {
  const { source, scope, startId } = dump;
  function* prepare(): Operation {
    yield* awaitOlderTxns(dump);
    deleteEarlierAttempt(directory, ["metadata", "data"]);
    source.hdfs.mkdirs(directory.hive);
    assertCaughtUp(requireDatabase(source, scope.database));
    markAsSource(dump, sql);
  }
  try {
    return yield* dumpBootstrap(dump, guard, prepare());
  } finally {
    if (source.hdfs.exists(directory.hive)) writeMetadata(dump, "BOOTSTRAP", startId, source.events.currentId);
  }
}

/** An optimised bootstrap is an incremental dump of another `type`. */
export function* writeIncremental(
  dump: Dump & { readonly from: number },
  directory: DumpDirectory,
  type: string,
  sql: string,
): Operation<DumpOutcome> {
  const { source, conf, from } = dump;
  markAsSource(dump, sql);
  // Tables are dumped as of the dump's start, so the events must end there.
  const latestId = dump.takesSnapshot ? dump.startId : source.events.currentId;
  const to = conf.flag(FAILOVER_START) ? startFailover(dump, directory) : latestId;
  const tables = new IncrementalTables(dump, to);
  const journal = new EventJournal(dump, directory, tables.filter);
  let lastReplId = to;
  try {
    lastReplId = (yield* dumpEvents(dump, tables.filter, journal, from, to)) ?? to;
  } finally {
    writeMetadata(dump, type, from, lastReplId);
  }
  deleteEarlierAttempt(directory, [BOOTSTRAP_DIRECTORY]);
  yield* tables.write(awaitOlderTxns(dump));
  return { lastReplId, bootstrapped: tables.bootstrapped };
}
