// The row of REPLICATION_METRICS that a scheduled dump or load leaves. Its counts are read from the dump's directory
// and from the replica, as they stand when it ends or when the metrics are flushed.
import type { SessionState } from "../../../emulator/api/hiveql.js";
import type { Metastore } from "../../../emulator/api/metastore.js";
import { isEmulatedFailure, type Result } from "../../../emulator/api/values.js";
import type { Operation } from "../../../sim/operation.js";
import { isNonRecoverable } from "../../context/errors.js";
import { lastReplIdOf } from "../../context/repl-state.js";
import type { DumpKind } from "../../context/trace.js";
import { CONSTRAINTS_DIRECTORY, FUNCTIONS_DIRECTORY } from "../../format/database-export.js";
import { endpointOf } from "./failover/roles.js";
import { LAYOUT } from "./layout.js";
import { DumpDirectory, type DumpSeries } from "./series.js";

/** A scheduled query sets these two for the statement that it runs. */
export const SCHEDULE_NAME = "scheduled.query.schedulename";
export const EXECUTION_ID = "scheduled.query.executionid";

type Status = "SUCCESS" | "FAILED" | "FAILED_ADMIN" | "SKIPPED" | "IN_PROGRESS";

/** What a dump or load has found to do. `metastore` and `dbName` are its own side's. */
interface Work {
  readonly kind: DumpKind;
  readonly metastore: Metastore;
  readonly dbName: string;
  readonly directory: DumpDirectory;
  readonly failsOver: boolean;
}

interface Count {
  readonly name: "TABLES" | "FUNCTIONS" | "EVENTS";
  readonly currentCount: number;
  readonly totalCount: number;
}

/** Hive's ReplicationMetricCollector. It reports nothing for a statement that no schedule runs. */
export class MetricCollector {
  private readonly startMs: number;
  private work: Work | undefined;
  private dumpExecutionId = 0;
  private failoverType: string | null = null;
  /** The `_non_recoverable` that an earlier failure left. */
  private marker: string | undefined;

  constructor(
    private readonly session: SessionState,
    private readonly stage: "REPL_DUMP" | "REPL_LOAD",
    private readonly sourceName: string,
  ) {
    this.startMs = session.server.sim.nowMs;
  }

  /** Runs the statement, and reports how it ended. One that ends without `start` had nothing to do. */
  *measure(statement: Operation<Result>): Operation<Result> {
    if (!this.executionId) return yield* statement;
    try {
      const result = yield* statement;
      this.report(this.work ? "SUCCESS" : "SKIPPED");
      return result;
    } catch (error) {
      const needsAdmin = isNonRecoverable(error);
      if (isEmulatedFailure(error)) this.report(this.marker ? "SKIPPED" : needsAdmin ? "FAILED_ADMIN" : "FAILED");
      throw error;
    }
  }

  /** A statement that meets the marker of an earlier failure counts as skipped. */
  noteLatest(series: DumpSeries): void {
    const latest = this.executionId ? series.latest : undefined;
    if (latest?.has("nonRecoverable")) this.marker = latest.pathOf("nonRecoverable");
  }

  start(work: Work): void {
    if (!this.executionId) return;
    const { kind, metastore, dbName, directory, failsOver } = work;
    // The flush reads the files whatever has happened to the network since.
    this.work = { ...work, directory: new DumpDirectory(metastore.inspector, directory.uri) };
    this.dumpExecutionId = this.stage === "REPL_DUMP" ? this.executionId : executionIdOf(directory);
    const database = metastore.catalog.databases.get(dbName);
    if (kind.endsWith("optimized-bootstrap"))
      this.failoverType = database && endpointOf(database) ? "PLANNED" : "UNPLANNED";
    else if (failsOver) this.failoverType = "PLANNED";
    this.report("IN_PROGRESS");
  }

  private get executionId(): number {
    const { conf } = this.session;
    return (conf.raw(SCHEDULE_NAME) && Number.parseInt(conf.raw(EXECUTION_ID) ?? "", 10)) || 0;
  }

  private report(status: Status): void {
    const { server, conf } = this.session;
    const { executionId, dumpExecutionId } = this;
    const read = () => ({
      executionId,
      policy: conf.raw(SCHEDULE_NAME) as string,
      dumpExecutionId,
      metadata: JSON.stringify(this.metadata(status)),
      progress: JSON.stringify(this.progress(status)),
    });
    const final = status === "IN_PROGRESS" ? undefined : read();
    server.schedules.pendingMetrics.set(executionId, { server: server.lifetime, read: () => final ?? read() });
  }

  private metadata(status: Status): object {
    const { work, stage, failoverType } = this;
    const isDump = stage === "REPL_DUMP";
    const skippedType = status === "SKIPPED" && isDump && !this.marker ? "INCREMENTAL" : null;
    const hasRange = status === "SUCCESS" && work?.kind !== "pre-optimized-bootstrap";
    const range = hasRange ? work?.directory.readMetadata() : undefined;
    const lastReplId = (work?.kind === "bootstrap" ? range?.from : range?.to) ?? 0;
    return {
      dbName: work?.dbName ?? (status === "SKIPPED" ? this.sourceName : null),
      replicationType: work?.kind.toUpperCase().replaceAll("-", "_") ?? skippedType,
      replicatedDBSizeInKB: 0,
      stagingDir: work?.directory.hive ?? null,
      lastReplId,
      failoverMetadataLoc: work?.failsOver ? work.directory.pathOf("failoverMetadata") : null,
      failoverEventId: work?.failsOver ? lastReplId : 0,
      failoverEndPoint: failoverType && (isDump ? "SOURCE" : "TARGET"),
      failoverType,
    };
  }

  private progress(status: Status): object {
    const { work } = this;
    const ofFailover: Partial<Record<Status, string>> = {
      IN_PROGRESS: "FAILOVER_IN_PROGRESS",
      SUCCESS: "FAILOVER_READY",
    };
    const ownMarker = status === "FAILED_ADMIN" ? work?.directory.pathOf("nonRecoverable") : undefined;
    const stage = {
      name: this.stage,
      status,
      startTime: this.startMs,
      endTime: status === "IN_PROGRESS" ? 0 : this.session.server.sim.nowMs,
      metrics: work ? countsOf(work, this.stage === "REPL_DUMP" || status === "SUCCESS") : [],
      errorLogPath: this.marker ?? ownMarker ?? null,
      replSnapshotCount: { numCreated: 0, numDeleted: 0 },
      replStats: null,
    };
    return { status: (work?.failsOver && ofFailover[status]) || status, stages: [stage] };
  }
}

function executionIdOf(directory: DumpDirectory): number {
  return Number(directory.read("metadata").split("\t")[LAYOUT.metadataFields.indexOf("executionId")]) || 0;
}

/** With `isAllDone` all that the dump holds counts as done, and otherwise what has reached the replica. */
function countsOf(
  { kind, metastore: { catalog }, dbName, directory: { hdfs, hive } }: Work,
  isAllDone: boolean,
): Count[] {
  const namesIn = (directory: string): string[] =>
    hdfs.listIfExists(directory).flatMap(({ name, isDirectory }) => (isDirectory ? name : []));
  const count = (name: Count["name"], items: readonly string[], hasArrived: (item: string) => unknown): Count => ({
    name,
    currentCount: isAllDone ? items.length : items.filter(hasArrived).length,
    totalCount: items.length,
  });
  if (kind !== "bootstrap") {
    const batches = hdfs.exists(hive) ? LAYOUT.eventBatches(hdfs, hive) : [];
    const ids = batches.flatMap(namesIn).filter((name) => /^\d+$/.test(name));
    const status = lastReplIdOf(catalog.databases.get(dbName)) ?? 0;
    return [count("EVENTS", ids, (id) => Number(id) <= status)];
  }
  const root = LAYOUT.databasesDirectory(hive);
  const databases = namesIn(root).map((name) => `${root}/${name}`);
  const functions = databases.flatMap((database) => namesIn(`${database}/${FUNCTIONS_DIRECTORY}`));
  const tables = databases
    .flatMap(namesIn)
    .filter((name) => name !== FUNCTIONS_DIRECTORY && name !== CONSTRAINTS_DIRECTORY);
  return [
    count("FUNCTIONS", functions, (name) => catalog.functions.get(dbName, name)),
    count("TABLES", tables, (tableName) => catalog.tables.get({ dbName, tableName })),
  ];
}
