// REPL DUMP: set the rename guard, read the event id, and only then open the dump's own transaction.
// In that order, whatever the dump's snapshot misses is in the events after that id.

import { inTransaction, type ReplDump, type SessionState } from "../../../../emulator/api/hiveql.js";
import { qualifiedName } from "../../../../emulator/api/metastore.js";
import type { Transaction } from "../../../../emulator/api/txn.js";
import { asTaskFailure, type Result, textResult } from "../../../../emulator/api/values.js";
import type { Operation } from "../../../../sim/operation.js";
import { type Dump, type DumpRequest, databasesOf, mayBootstrapTables } from "../../../context/dump.js";
import { point } from "../../../context/points.js";
import { ROOT_DIR } from "../../../context/setting-keys.js";
import { writeDumpMetadata } from "../../../format/dump-metadata.js";
import { checkStatement, confOf } from "../../statement.js";
import { dumpBootstrap } from "./bootstrap.js";
import { dumpIncremental, markComplete } from "./incremental.js";
import { RenameGuard } from "./rename-guard.js";
import { checkRequest } from "./request.js";

function tableIdsOf(request: DumpRequest): Map<string, number | undefined> {
  const { tables } = request.source.catalog;
  const all = mayBootstrapTables(request) ? databasesOf(request).flatMap(({ name }) => tables.list(name)) : [];
  return new Map(all.map((table) => [qualifiedName(table), tables.idOf(table)]));
}

function* run(dump: Dump, guard: RenameGuard): Operation<Result> {
  const { source, scope, from, directory: dumpDir } = dump;
  const { sim, events } = source;
  const kind = from === undefined ? "bootstrap" : "incremental";
  sim.emit({ type: "dump-started", kind, database: scope.database, dumpDir });
  source.hdfs.mkdirs(dumpDir);
  const { lastReplId, bootstrapped } = yield* from === undefined
    ? dumpBootstrap(dump, guard)
    : dumpIncremental(dump, from);
  guard.lift();

  yield point("dump.finish");
  const endId = events.currentId;
  if (from === undefined) writeDumpMetadata(source, dumpDir, { type: "BOOTSTRAP", from: lastReplId, to: endId });
  else if (!source.has("unfinished-dump-looks-complete")) markComplete(dump, from, lastReplId);
  sim.emit({
    type: "dump-finished",
    kind,
    database: scope.database,
    dumpDir,
    fromId: from,
    lastReplId,
    endId,
    truncated: lastReplId < dump.startId,
    metadataOnly: dump.metadataOnly,
    include: scope.include,
    exclude: scope.exclude,
    externalTables: dump.includesExternal && source.capabilities.externalTableReplication,
    acidTables: dump.includesAcid,
    bootstrapped,
  });
  return textResult(["dump_dir", "last_repl_id"], [[dumpDir, String(lastReplId)]]);
}

/** After a failure the guard is lifted before the transaction aborts. */
function* runGuarded(start: () => Dump, guard: RenameGuard): Operation<Result> {
  try {
    return yield* run(start(), guard);
  } catch (error) {
    guard.liftAfterFailure();
    throw asTaskFailure(error, "replDump");
  }
}

export function* replDump(session: SessionState, statement: ReplDump): Operation<Result> {
  const source = session.server;
  const request = yield* checkStatement(session, () => checkRequest(source, confOf(session, statement), statement));
  const id = source.sim.random.uuid();
  const guard = new RenameGuard(source, id);
  try {
    if (request.from === undefined || mayBootstrapTables(request)) guard.open(databasesOf(request));
    const startId = source.events.currentId;
    const start = (txn: Transaction | undefined): Dump => ({
      ...request,
      txn,
      directory: source.hdfs.qualify(`${request.conf.text(ROOT_DIR)}/${id}`),
      startId: source.has("HIVE-19927") && request.from === undefined ? source.events.currentId : startId,
      tableIds: tableIdsOf(request),
    });
    return yield* inTransaction(session, ({ txn }) => runGuarded(() => start(txn), guard));
  } finally {
    guard.lift();
  }
}
