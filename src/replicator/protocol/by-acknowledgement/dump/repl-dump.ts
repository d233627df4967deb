// REPL DUMP: find the previous dump, write the next one, acknowledge it, and delete those before it.

import {
  inTransaction,
  locksOn,
  type ReplDump,
  type SessionState,
  sharedDatabaseLock,
} from "../../../../emulator/api/hiveql.js";
import { requireDatabase } from "../../../../emulator/api/metastore.js";
import type { Lock } from "../../../../emulator/api/txn.js";
import { asTask, type Result } from "../../../../emulator/api/values.js";
import type { Operation } from "../../../../sim/operation.js";
import { type Dump, type DumpOutcome, databasesOf, mayBootstrapTables, tableIdsOf } from "../../../context/dump.js";
import { replError } from "../../../context/errors.js";
import { point } from "../../../context/points.js";
import { FAILOVER_START } from "../../../context/setting-keys.js";
import { requestOf } from "../../../databases/dump-request.js";
import { RenameGuard } from "../../../databases/rename-guard.js";
import { refuseRemoteDump } from "../../remote-metastore.js";
import { NO_DUMP, reportDump } from "../../report.js";
import { checkStatement, confOf, scopeOf } from "../../statement.js";
import { becomeSource, prepareOptimizedBootstrap, writeEventAck } from "../failover/failback-dump.js";
import { callOffFailover } from "../failover/planned.js";
import { LAYOUT } from "../layout.js";
import type { MetricCollector } from "../metrics.js";
import { type DumpDirectory, DumpSeries } from "../series.js";
import { failureOf, OWN_TXN, refuseDatabasePattern } from "../statement.js";
import { writeBootstrap, writeIncremental, writeMetadata } from "./contents.js";
import { type Asked, type Plan, planDump, resumable } from "./plan.js";

/** A dump whose transaction has opened, and whose kind is not yet known. */
interface Attempt extends Asked, Pick<Dump, "txn" | "startId" | "tableIds"> {
  readonly id: string;
  readonly sql: string;
  readonly guard: RenameGuard;
  readonly metrics: MetricCollector;
}

export function checkDump(session: SessionState, statement: ReplDump): Asked {
  const source = session.server;
  const conf = confOf(session, statement);
  refuseRemoteDump(source, conf);
  const scope = scopeOf(source, statement.pattern);
  refuseDatabasePattern(scope.database);
  if (!source.catalog.databases.get(scope.database))
    throw replError(source, "SOURCE_DATABASE_NOT_FOUND", scope.database);
  return { source, conf, scope };
}

function locksOf({ source, scope }: Asked): Lock[] {
  if (!scope.hasPatterns) return [sharedDatabaseLock(scope.database)];
  const tables = source.catalog.tables.list(scope.database).filter((table) => scope.hasTable(table));
  return tables.flatMap((table) => locksOn(table, "SHARED_READ"));
}

function* writeContents(
  dump: Dump,
  { guard, sql }: Attempt,
  { kind, from = 0 }: Plan,
  directory: DumpDirectory,
  previous: DumpDirectory | undefined,
): Operation<DumpOutcome> {
  switch (kind) {
    case "bootstrap":
      return yield* writeBootstrap(dump, directory, guard, sql);
    case "incremental":
      if (!dump.conf.flag(FAILOVER_START)) callOffFailover(dump, previous as DumpDirectory);
      return yield* writeIncremental({ ...dump, from }, directory, "INCREMENTAL", sql);
    case "pre-optimized-bootstrap":
      writeEventAck(dump, directory);
      writeMetadata(dump, "PRE_OPTIMIZED_BOOTSTRAP", undefined, -1);
      return { lastReplId: -1, bootstrapped: [] };
    case "optimized-bootstrap":
      prepareOptimizedBootstrap({ ...dump, from }, directory, previous as DumpDirectory);
      return yield* writeIncremental({ ...dump, from }, directory, "OPTIMIZED_BOOTSTRAP", sql);
  }
}

function* run(attempt: Attempt): Operation<Result> {
  const { source, conf, scope, guard, txn, startId, tableIds, metrics } = attempt;
  const series = new DumpSeries(source.hdfs, conf, scope.database);
  metrics.noteLatest(series);
  series.assertRecoverable(source);
  const previous = series.latestFinished;
  const plan = planDump(attempt, requireDatabase(source, scope.database), previous);
  if (!plan) {
    guard.lift();
    source.sim.emit({ type: "dump-skipped", database: scope.database, dumpDir: (previous as DumpDirectory).uri });
    return NO_DUMP;
  }
  const { kind, from, oldScope, resent } = plan;
  const mayAddTables = oldScope !== undefined || Boolean(resent?.size);
  const request = requestOf({ source, conf, layout: LAYOUT, scope, from, oldScope, resent }, mayAddTables);
  const directory = resumable(series, attempt, plan) ?? series.named(attempt.id);
  const dump: Dump = { ...request, txn, startId, tableIds, directory: directory.hive };
  if (!mayBootstrapTables(dump)) guard.lift();
  source.sim.emit({ type: "dump-started", kind, database: scope.database, dumpDir: directory.uri });
  const failsOver = from !== undefined && conf.flag(FAILOVER_START);
  metrics.start({ kind, metastore: source, dbName: scope.database, directory, failsOver });
  try {
    const outcome = yield* writeContents(dump, attempt, plan, directory, previous);
    guard.lift();
    yield point("dump.finish");
    if (failsOver) directory.write("failoverReady");
    if (kind === "optimized-bootstrap") becomeSource(dump, failsOver);
    directory.write("finishedDump");
    series.deleteOlderThan(directory);
    return reportDump(dump, { kind, dumpDir: directory.uri, ...outcome });
  } catch (error) {
    guard.liftAfterFailure();
    throw directory.noteFailure(failureOf(source, "replDump", error));
  }
}

/** The rename guard and the event id come before the transaction, so the later events have all that its snapshot lacks. */
export function* replDump(session: SessionState, statement: ReplDump, metrics: MetricCollector): Operation<Result> {
  const asked = yield* checkStatement(session, () => checkDump(session, statement), OWN_TXN);
  const { source, conf } = asked;
  const id = source.sim.random.uuid();
  const guard = new RenameGuard(source, id);
  try {
    guard.open(databasesOf(asked));
    const start = {
      id,
      guard,
      metrics,
      sql: session.sql,
      startId: source.events.currentId,
      tableIds: tableIdsOf(asked),
    };
    return yield* inTransaction(
      session,
      function* ({ txn }) {
        const locks = locksOf(asked);
        if (txn && locks.length > 0) yield* txn.lock(conf, locks);
        return yield* asTask("replDump", run({ txn, ...asked, ...start }));
      },
      OWN_TXN,
    );
  } finally {
    guard.lift();
  }
}
