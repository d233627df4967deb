// Hive's Initiator: queues compactions, and trims the transaction tables. Hive queues a subject
// that it cannot improve again at every pass. We look again only once something has changed.

import { isTransactional, isTrue, kindOf } from "../../metastore/objects/kinds.js";
import type { Table } from "../../metastore/objects/objects.js";
import type { ValidWriteIds } from "../../metastore/objects/valid-write-ids.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import {
  type CompactionType,
  complete,
  isSubject,
  keysOf,
  pendingRequestId,
  requestCompaction,
  type Subject,
} from "../../metastore/txn/compaction-queue.js";
import { allOpenTxns, nextTxnId } from "../../metastore/txn/txns.js";
import type { Daemon } from "../../runtime/daemon.js";
import { acidState } from "../../storage/acid-state.js";
import { isException } from "../../values/failures.js";
import { type Candidate, Candidates, inOrderOfNames, type Rest } from "./candidates.js";
import { purge } from "./purge.js";
import {
  acidDirectories,
  awaitsFirstIncremental,
  currentWriteIds,
  type Resolved,
  resolve,
  settledWriteIds,
} from "./subject.js";

/** A table can override these two. */
const DELTA_COUNT = "hive.compactor.delta.num.threshold";
const DELTA_SHARE = "hive.compactor.delta.pct.threshold";

const THRESHOLDS = [
  DELTA_COUNT,
  DELTA_SHARE,
  "hive.compactor.abortedtxn.threshold",
  "hive.compactor.initiator.failed.compacts.threshold",
] as const;

/** Texts that differ once the queue, or the record of failures, has changed. */
const QUEUE = `SELECT concat_ws(' ', NCQ_NEXT, (SELECT count(*) || ' ' || total(CQ_STATE = 'r') FROM COMPACTION_QUEUE))
  FROM NEXT_COMPACTION_QUEUE_ID`;
const FAILURES = "SELECT count(*) || ' ' || total(CC_ID) FROM COMPLETED_COMPACTIONS WHERE CC_STATE = 'f'";

function threshold({ conf }: Metastore, table: Table, key: typeof DELTA_COUNT | typeof DELTA_SHARE): number {
  const own = Number.parseFloat(table.parameters[`compactorthreshold.${key}`] ?? "");
  return Number.isNaN(own) ? conf.number(key) : own;
}

function neededType(metastore: Metastore, subject: Resolved): CompactionType | undefined {
  const { hdfs } = metastore;
  const { table, location } = subject;
  const { base, deltas, originals } = acidState(hdfs, location, settledWriteIds(metastore, subject));
  const bytesOf = (names: readonly string[]): number =>
    names.flatMap((name) => hdfs.walk(`${location}/${name}`)).reduce((sum, file) => sum + file.status.length, 0);
  const baseBytes = bytesOf(base ? [base.name] : originals);
  const share = baseBytes > 0 ? bytesOf(deltas.map(({ name }) => name)) / baseBytes : 0;
  if (share > threshold(metastore, table, DELTA_SHARE)) return "major";
  if (deltas.length <= threshold(metastore, table, DELTA_COUNT)) return undefined;
  return baseBytes === 0 || kindOf(table) === "insert-only" ? "major" : "minor";
}

function isExempt(metastore: Metastore, table: Table): boolean {
  return isTrue(table.parameters, "no_auto_compaction") || awaitsFirstIncremental(metastore, table);
}

/** The ids of the subject's latest runs, back to the last that succeeded. */
function recentFailures({ backend }: Metastore, subject: Subject): number[] {
  return backend.column(
    `SELECT CC_ID FROM COMPLETED_COMPACTIONS WHERE ${isSubject("CC")} AND CC_STATE = 'f' AND CC_ID >
       (SELECT coalesce(max(CC_ID), 0) FROM COMPLETED_COMPACTIONS WHERE ${isSubject("CC")} AND CC_STATE = 's')`,
    ...keysOf(subject),
  );
}

/** Tells whether it had anything to do. */
function examine(metastore: Metastore, subject: Candidate, resolved: Resolved, failures: number): boolean {
  const request = (type: CompactionType): number =>
    requestCompaction(metastore, subject.table, subject.partition, type);
  if (failures >= Math.max(1, metastore.conf.number("hive.compactor.initiator.failed.compacts.threshold"))) {
    complete(metastore, request("minor"), "attempted", `its last ${failures} compactions failed`);
    return true;
  }
  try {
    const type = subject.aborts > 0 ? "major" : neededType(metastore, resolved);
    if (!type) return false;
    request(type);
  } catch (error) {
    if (!isException(error)) throw error;
    complete(metastore, request("minor"), "attempted", error.message);
  }
  return true;
}

/** What one pass knows of a table. */
interface Survey {
  readonly table: Table;
  readonly writeIds: ValidWriteIds;
  /** All ids up to this have ended. */
  readonly settledId: number;
  /** All that a decision rests on, besides the subject's own files and aborts. */
  readonly grounds: string;
}

function survey(metastore: Metastore, table: Table, clusterGrounds: string): Survey {
  const writeIds = currentWriteIds(metastore, table);
  const { highWatermark, minOpen, aborted, acidFormat } = writeIds;
  const thresholds = [threshold(metastore, table, DELTA_COUNT), threshold(metastore, table, DELTA_SHARE)];
  const grounds = `${clusterGrounds} ${thresholds} ${acidFormat} ${aborted} ${table.sd.location}`;
  return { table, writeIds, settledId: Math.min(highWatermark, minOpen - 1), grounds };
}

function restOf(metastore: Metastore, { location }: Resolved, { settledId }: Survey): Rest | undefined {
  const directory = metastore.inspector.stat(location);
  const highestWriteId = acidDirectories(metastore, location).reduce(
    (id, { maxWriteId }) => Math.max(id, maxWriteId),
    0,
  );
  if (!directory || highestWriteId > settledId) return undefined;
  return { directory, version: directory.version, highestWriteId };
}

function isAtRest({ rest, aborts }: Candidate, { settledId }: Survey): boolean {
  return !!rest && aborts === 0 && rest.highestWriteId <= settledId && rest.directory.version === rest.version;
}

export class Initiator implements Daemon {
  readonly recurring = true;
  private readonly candidates: Candidates;
  private lastActivity: string | undefined;

  constructor(private readonly metastore: Metastore) {
    this.candidates = new Candidates(metastore);
  }

  periodMs(): number {
    const { conf } = this.metastore;
    return conf.flag("hive.compactor.initiator.on") ? conf.durationMs("hive.compactor.check.interval") : 0;
  }

  workFromMs(): number | undefined {
    return this.activity() === this.lastActivity ? undefined : this.metastore.sim.nowMs;
  }

  run(): void {
    const { metastore } = this;
    const clusterGrounds = `${this.settings()} ${metastore.backend.value(FAILURES)} ${metastore.catalog.partitions.departures}`;
    const restless: [Candidate, Survey | undefined][] = [];
    for (const ofTable of this.candidates.list()) {
      const table = metastore.catalog.tables.get(ofTable.table);
      const found = table && isTransactional(table) ? survey(metastore, table, clusterGrounds) : undefined;
      const isAsBefore = found !== undefined && found.grounds === ofTable.grounds;
      ofTable.grounds = found?.grounds;
      for (const candidate of ofTable.byPartition.values()) {
        if (!isAsBefore || !isAtRest(candidate, found)) restless.push([candidate, found]);
      }
    }
    for (const [candidate, found] of restless.sort(([a], [b]) => inOrderOfNames(a, b))) this.visit(candidate, found);
    purge(metastore);
    this.lastActivity = this.activity();
  }

  /** Decides on a candidate, unless it was acted on at the last pass and nothing has changed since. */
  private visit(candidate: Candidate, found: Survey | undefined): void {
    const { metastore } = this;
    const before = candidate.rest ? undefined : candidate.grounds;
    candidate.grounds = undefined;
    candidate.rest = undefined;
    if (found && isExempt(metastore, found.table)) return;
    if (!this.candidates.confirm(candidate) || !found) return;
    const resolved = resolve(metastore, candidate);
    if (!resolved || pendingRequestId(metastore, candidate) !== undefined) return;
    const { highWatermark, minOpen } = found.writeIds;
    const failures = recentFailures(metastore, candidate);
    const files = metastore.inspector.stat(resolved.location)?.version;
    const { parameters } = found.table;
    const grounds = [candidate.aborts, files, highWatermark, minOpen, failures, parameters, this.settings()];
    candidate.grounds = JSON.stringify(grounds);
    if (candidate.grounds === before || examine(metastore, candidate, resolved, failures.length)) return;
    candidate.rest = restOf(metastore, resolved, found);
  }

  private settings(): string {
    return THRESHOLDS.map((key) => this.metastore.conf.number(key)).join();
  }

  /** It differs after any transaction has begun or ended, any event, and any request that has come or gone. */
  private activity(): string {
    const { metastore } = this;
    const txns = `${nextTxnId(metastore)} ${allOpenTxns(metastore).length}`;
    return `${txns} ${metastore.events.currentId} ${metastore.backend.value(QUEUE)} ${this.settings()}`;
  }
}
