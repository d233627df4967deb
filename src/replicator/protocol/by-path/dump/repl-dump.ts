// REPL DUMP: set the rename guard, read the event id, and only then open the dump's own transaction.
// In that order, whatever the dump's snapshot misses is in the events after that id.

import { inTransaction, type ReplDump, type SessionState } from "../../../../emulator/api/hiveql.js";
import type { Transaction } from "../../../../emulator/api/txn.js";
import { asTaskFailure, type Result } from "../../../../emulator/api/values.js";
import type { Operation } from "../../../../sim/operation.js";
import { type Dump, databasesOf, mayBootstrapTables, tableIdsOf } from "../../../context/dump.js";
import { point } from "../../../context/points.js";
import { ROOT_DIR } from "../../../context/setting-keys.js";
import { dumpBootstrap } from "../../../databases/dump-bootstrap.js";
import { RenameGuard } from "../../../databases/rename-guard.js";
import { writeDumpMetadata } from "../../../format/dump-metadata.js";
import { reportDump } from "../../report.js";
import { checkStatement, confOf } from "../../statement.js";
import { dumpIncremental, markComplete } from "./incremental.js";
import { awaitOlderTxns } from "./open-txns.js";
import { checkRequest } from "./request.js";

function* run(dump: Dump, guard: RenameGuard): Operation<Result> {
  const { source, scope, from, directory: dumpDir } = dump;
  const { sim, events } = source;
  const kind = from === undefined ? "bootstrap" : "incremental";
  sim.emit({ type: "dump-started", kind, database: scope.database, dumpDir });
  source.hdfs.mkdirs(dumpDir);
  const outcome = yield* from === undefined
    ? dumpBootstrap(dump, guard, awaitOlderTxns(dump))
    : dumpIncremental(dump, from);
  guard.lift();

  const { lastReplId } = outcome;
  yield point("dump.finish");
  const endId = events.currentId;
  if (from === undefined)
    writeDumpMetadata(source, dump.layout.metadataFields, dumpDir, { type: "BOOTSTRAP", from: lastReplId, to: endId });
  else if (!source.has("unfinished-dump-looks-complete")) markComplete(dump, from, lastReplId);
  return reportDump(dump, { kind, dumpDir, ...outcome });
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
      tableIds: mayBootstrapTables(request) ? tableIdsOf(request) : new Map(),
    });
    return yield* inTransaction(session, ({ txn }) => runGuarded(() => start(txn), guard));
  } finally {
    guard.lift();
  }
}
