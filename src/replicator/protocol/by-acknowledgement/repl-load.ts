// REPL LOAD: take the newest dump if it is finished and not yet loaded, load it, and write that into the dump.

import { inTransaction, type ReplLoad, type SessionState } from "../../../emulator/api/hiveql.js";
import {
  CHECKPOINT,
  FAILOVER_ENDPOINT,
  INCOMPATIBLE,
  isTrue,
  requireDatabase,
  setDatabaseParameters,
  TARGET_OF_REPLICATION,
} from "../../../emulator/api/metastore.js";
import type { Transaction } from "../../../emulator/api/txn.js";
import { GENERIC_ERROR, NO_RESULT, type Result, semanticError } from "../../../emulator/api/values.js";
import type { Operation } from "../../../sim/operation.js";
import { replError } from "../../context/errors.js";
import type { Load } from "../../context/load.js";
import { point } from "../../context/points.js";
import { lastReplIdOf } from "../../context/repl-state.js";
import { FAILOVER_START, ROOT_DIR } from "../../context/setting-keys.js";
import type { DumpKind } from "../../context/trace.js";
import { copyExternalData } from "../../copy/external-data.js";
import { describeLoad } from "../../databases/explain-load.js";
import { loadBootstrap } from "../../databases/load-bootstrap.js";
import { loadIncremental } from "../../databases/load-incremental.js";
import { destinationOf, whileReachable } from "../remote-metastore.js";
import { checkStatement } from "../statement.js";
import { becomeReplica, loadOptimizedBootstrap } from "./failover/failback-load.js";
import { markEndpoint } from "./failover/planned.js";
import { type Changes, endpointOf, isTarget } from "./failover/roles.js";
import { writeTableDiff } from "./failover/table-diff.js";
import { LAYOUT } from "./layout.js";
import type { MetricCollector } from "./metrics.js";
import { type DumpDirectory, DumpSeries } from "./series.js";
import { failureOf, OWN_TXN, refuseDatabasePattern, runtimeFailure } from "./statement.js";

/** A dump that waits for its load. */
interface Waiting {
  readonly kind: DumpKind;
  readonly load: Load & { readonly dbName: string };
  readonly sourceName: string;
  readonly directory: DumpDirectory;
  /** Both the dump and the load have asked for a planned failover. */
  readonly failsOver: boolean;
}

function kindOf(directory: DumpDirectory): DumpKind {
  if (directory.has("eventAck")) return "pre-optimized-bootstrap";
  if (directory.readMetadata().type === "BOOTSTRAP") return "bootstrap";
  return directory.has("resentTables") ? "optimized-bootstrap" : "incremental";
}

export function findDump(session: SessionState, statement: ReplLoad, metrics?: MetricCollector): Waiting | undefined {
  const [sourceName, dbName] = [statement.origin?.database as string, statement.database];
  if (dbName === undefined) throw semanticError(GENERIC_ERROR, "REPL LOAD Target database name shouldn't be null");
  refuseDatabasePattern(sourceName);
  const destination = destinationOf(session, statement);
  const { target, conf } = destination;
  const series = new DumpSeries(session.server.hdfs, conf, sourceName);
  metrics?.noteLatest(series);
  series.assertRecoverable(target);
  const directory = series.latest;
  if (!directory?.has("finishedDump") || directory.has("finishedLoad")) return undefined;
  const kind = kindOf(directory);
  if (kind !== "bootstrap" && kind !== "incremental") requireDatabase(target, dbName);
  const load = {
    ...destination,
    layout: LAYOUT,
    dumpDir: directory.hive,
    dbName,
    turnsRound: kind === "optimized-bootstrap",
  };
  return { kind, load, sourceName, directory, failsOver: conf.flag(FAILOVER_START) && directory.has("failoverReady") };
}

/** A load without the switch also takes back a failover that the replica had finished. */
function markAsTarget({ load: { target, dbName }, failsOver }: Waiting): void {
  const database = requireDatabase(target, dbName);
  const changes: Changes = isTarget(database) ? {} : { [TARGET_OF_REPLICATION]: "true" };
  if (!failsOver && endpointOf(database)) changes[FAILOVER_ENDPOINT] = "";
  if (Object.keys(changes).length > 0) setDatabaseParameters(target, dbName, changes);
}

/** Whether an earlier load of this bootstrap failed with nothing left to do but to acknowledge it. */
function lacksOnlyAcknowledgement({ target, dumpDir, dbName }: Waiting["load"]): boolean {
  const database = target.catalog.databases.get(dbName);
  if (lastReplIdOf(database) === undefined || database?.parameters[CHECKPOINT] !== dumpDir) return false;
  const effect = `refused to finish the bootstrap of ${dbName}, which lacks only its _finished_load`;
  return !target.departs("unacknowledged-bootstrap-is-stuck", effect);
}

function* loadContents(waiting: Waiting, txn: Transaction | undefined, started: () => void): Operation {
  const { kind, load, sourceName, directory } = waiting;
  const { target, dbName } = load;
  const database = target.catalog.databases.get(dbName);
  if (database && isTrue(database.parameters, INCOMPATIBLE)) throw replError(target, "INCOMPATIBLE", dbName);
  const startAsTarget = (): void => {
    started();
    markAsTarget(waiting);
  };
  switch (kind) {
    case "bootstrap":
      if (!lacksOnlyAcknowledgement(load)) return yield* loadBootstrap(load, directory.readMetadata(), started);
      started();
      // Every load that succeeds brings external data as it is now.
      return yield* copyExternalData(load, load.dumpDir);
    case "incremental":
      if (!database)
        throw runtimeFailure(
          "replLoad",
          `java.lang.NullPointerException. An incremental dump needs the database ${dbName}.`,
        );
      return yield* loadIncremental(load, directory.readMetadata(), startAsTarget);
    case "pre-optimized-bootstrap":
      started();
      return writeTableDiff(target, txn, dbName, directory);
    case "optimized-bootstrap":
      startAsTarget();
      return yield* loadOptimizedBootstrap(load, sourceName, directory, directory.readMetadata());
  }
}

function* loadAndAcknowledge(waiting: Waiting, txn: Transaction | undefined): Operation {
  const { kind, load, directory, failsOver } = waiting;
  const { target, dbName } = load;
  const facts = { kind, database: dbName, dumpDir: directory.uri };
  yield* loadContents(waiting, txn, () => target.sim.emit({ type: "load-started", ...facts }, target.name));
  yield point("load.acknowledge");
  directory.write("loadMetadata", String(target.events.currentId));
  if (failsOver) markEndpoint(target, dbName, "TARGET");
  if (kind === "optimized-bootstrap") becomeReplica(target, dbName, failsOver);
  directory.write("finishedLoad");
  target.sim.emit({ type: "load-finished", ...facts }, target.name);
  if (failsOver) target.sim.emit({ type: "failed-over", database: dbName }, target.name);
}

export function* replLoad(session: SessionState, statement: ReplLoad, metrics: MetricCollector): Operation<Result> {
  const { server } = session;
  const waiting = yield* checkStatement(session, () => findDump(session, statement, metrics), OWN_TXN);
  return yield* inTransaction(
    session,
    function* ({ txn }) {
      if (!waiting) {
        const rootDir = server.hdfs.qualify(destinationOf(session, statement).conf.text(ROOT_DIR));
        server.sim.emit({ type: "load-skipped", database: statement.database as string, rootDir }, server.name);
        return NO_RESULT;
      }
      const { target, dbName } = waiting.load;
      try {
        metrics.start({ ...waiting, metastore: target, dbName });
        yield* whileReachable(server, target, loadAndAcknowledge(waiting, target === server ? txn : undefined));
        return NO_RESULT;
      } catch (error) {
        throw waiting.directory.noteFailure(failureOf(target, "replLoad", error));
      }
    },
    OWN_TXN,
  );
}

export function explainLoad(session: SessionState, statement: ReplLoad): string[] {
  const waiting = findDump(session, statement);
  if (!waiting) return ["No dump waits for a load"];
  if (waiting.kind === "pre-optimized-bootstrap") return ["List of the tables that changed after the failover"];
  return describeLoad(waiting.load, waiting.directory.readMetadata());
}
