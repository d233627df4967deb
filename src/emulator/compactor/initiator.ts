// Hive's Initiator: queues compactions, and trims the transaction tables. Hive queues a subject
// that it cannot improve again at every pass. We look again only once something has changed.

import type { Cluster } from "../cluster.js";
import type { Daemon } from "../daemon.js";
import { isException } from "../failures.js";
import { isTrue, kindOf } from "../metastore/kinds.js";
import type { Table } from "../metastore/objects.js";
import { markAbortedStale } from "../metastore/statistics/updates.js";
import { acidState } from "../storage/acid-state.js";
import { RESERVED_TXN_ID } from "../txn/write-ids.js";
import {
  type CompactionType,
  complete,
  isSubject,
  keysOf,
  pendingRequestId,
  requestCompaction,
  type Subject,
} from "./queue.js";
import { awaitsFirstIncremental, currentWriteIds, type Resolved, resolve, settledWriteIds } from "./subject.js";

const THRESHOLDS = [
  "hive.compactor.delta.num.threshold",
  "hive.compactor.delta.pct.threshold",
  "hive.compactor.abortedtxn.threshold",
  "hive.compactor.initiator.failed.compacts.threshold",
] as const;

const CANDIDATES = `SELECT db, tbl, part, max(aborts) FROM (
    SELECT DISTINCT CTC_DATABASE db, CTC_TABLE tbl, CTC_PARTITION part, 0 aborts FROM COMPLETED_TXN_COMPONENTS
    UNION ALL
    SELECT TC_DATABASE, TC_TABLE, TC_PARTITION, count(*) FROM TXN_COMPONENTS JOIN TXNS ON TXN_ID = TC_TXNID
    WHERE TXN_STATE = 'a' GROUP BY 1, 2, 3 HAVING count(*) > ?)
  GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`;

/** It differs after any transaction has begun or ended, and any request that has come or gone. */
const ACTIVITY = `SELECT concat_ws(' ', NTXN_NEXT, NCQ_NEXT,
    (SELECT count(*) FROM MIN_HISTORY_LEVEL), (SELECT count(*) || ' ' || total(CQ_STATE = 'r') FROM COMPACTION_QUEUE))
  FROM NEXT_TXN_ID, NEXT_COMPACTION_QUEUE_ID`;

function threshold({ conf }: Cluster, table: Table, key: (typeof THRESHOLDS)[0 | 1]): number {
  const own = Number.parseFloat(table.parameters[`compactorthreshold.${key}`] ?? "");
  return Number.isNaN(own) ? conf.number(key) : own;
}

function neededType(cluster: Cluster, subject: Resolved): CompactionType | undefined {
  const { hdfs } = cluster;
  const { table, location } = subject;
  const { base, deltas, originals } = acidState(hdfs, location, settledWriteIds(cluster, subject));
  const bytesOf = (names: readonly string[]): number =>
    names.flatMap((name) => hdfs.walk(`${location}/${name}`)).reduce((sum, file) => sum + file.status.length, 0);
  const baseBytes = bytesOf(base ? [base.name] : originals);
  const share = baseBytes > 0 ? bytesOf(deltas.map(({ name }) => name)) / baseBytes : 0;
  if (share > threshold(cluster, table, "hive.compactor.delta.pct.threshold")) return "major";
  if (deltas.length <= threshold(cluster, table, "hive.compactor.delta.num.threshold")) return undefined;
  return baseBytes === 0 || kindOf(table) === "insert-only" ? "major" : "minor";
}

function isExempt(cluster: Cluster, table: Table): boolean {
  return isTrue(table.parameters, "no_auto_compaction") || awaitsFirstIncremental(cluster, table);
}

/** The ids of the subject's latest runs, back to the last that succeeded. */
function recentFailures({ backend }: Cluster, subject: Subject): number[] {
  return backend.column(
    `SELECT CC_ID FROM COMPLETED_COMPACTIONS WHERE ${isSubject("CC")} AND CC_STATE = 'f' AND CC_ID >
       (SELECT coalesce(max(CC_ID), 0) FROM COMPLETED_COMPACTIONS WHERE ${isSubject("CC")} AND CC_STATE = 's')`,
    ...keysOf(subject),
  );
}

function examine(cluster: Cluster, subject: Subject, resolved: Resolved, aborts: number, failures: number): void {
  const request = (type: CompactionType): number => requestCompaction(cluster, subject.table, subject.partition, type);
  if (failures >= Math.max(1, cluster.conf.number("hive.compactor.initiator.failed.compacts.threshold"))) {
    complete(cluster, request("minor"), "attempted", `its last ${failures} compactions failed`);
    return;
  }
  try {
    const type = aborts > 0 ? "major" : neededType(cluster, resolved);
    if (type) request(type);
  } catch (error) {
    if (!isException(error)) throw error;
    complete(cluster, request("minor"), "attempted", error.message);
  }
}

/** Hive's cleanEmptyAbortedTxns and cleanTxnToWriteIdTable. */
function purge(cluster: Cluster): void {
  const { backend, sim, name } = cluster;
  markAbortedStale(cluster);
  const txnIds = backend.column<number>(
    `DELETE FROM TXNS WHERE TXN_STATE = 'a' AND NOT EXISTS (SELECT 1 FROM TXN_COMPONENTS WHERE TC_TXNID = TXN_ID)
     RETURNING TXN_ID`,
  );
  if (txnIds.length > 0) sim.emit({ type: "purged", txnIds }, name);
  backend.run(
    `DELETE FROM TXN_TO_WRITE_ID WHERE T2W_TXNID <> ? AND T2W_TXNID < (SELECT min(id) FROM (
       SELECT NTXN_NEXT id FROM NEXT_TXN_ID
       UNION ALL SELECT min(MHL_MIN_OPEN_TXNID) FROM MIN_HISTORY_LEVEL
       UNION ALL SELECT min(TXN_ID) FROM TXNS))`,
    RESERVED_TXN_ID,
  );
}

export function initiator(cluster: Cluster): Daemon {
  const { backend, conf, inspector, sim } = cluster;
  const settings = (): string => THRESHOLDS.map((key) => conf.number(key)).join();
  const activity = (): string => `${backend.value(ACTIVITY)} ${cluster.events.currentId} ${settings()}`;
  let lastActivity: string | undefined;
  /** For each candidate of the last pass, all that the decision on it rested on. */
  let examined = new Set<string>();

  const run = (): void => {
    const before = examined;
    examined = new Set();
    const abortThreshold = conf.number("hive.compactor.abortedtxn.threshold");
    for (const row of backend.all<[string, string, string | null, number]>(CANDIDATES, abortThreshold)) {
      const [dbName, tableName, partition, aborts] = row;
      const subject = { table: { dbName, tableName }, partition: partition ?? undefined };
      const resolved = resolve(cluster, subject);
      if (!resolved || isExempt(cluster, resolved.table) || pendingRequestId(cluster, subject) !== undefined) continue;
      const { table, location } = resolved;
      const { highWatermark, minOpen } = currentWriteIds(cluster, table);
      const failures = recentFailures(cluster, subject);
      const files = inspector.stat(location)?.version;
      const grounds = JSON.stringify([row, files, highWatermark, minOpen, failures, table.parameters, settings()]);
      examined.add(grounds);
      if (!before.has(grounds)) examine(cluster, subject, resolved, aborts, failures.length);
    }
    purge(cluster);
    lastActivity = activity();
  };
  return {
    recurring: true,
    periodMs: () => (conf.flag("hive.compactor.initiator.on") ? conf.durationMs("hive.compactor.check.interval") : 0),
    workFromMs: () => (activity() === lastActivity ? undefined : sim.nowMs),
    run,
  };
}
