// COMPACTION_QUEUE and COMPLETED_COMPACTIONS. A request is initiated, then working, then ready for
// cleaning, and ends in the history as succeeded, failed or attempted.

import type { Parameters, TableRef } from "../objects/objects.js";
import type { TxnHandler } from "./txn-handler.js";

export type CompactionType = "major" | "minor";
export type CompactionOutcome = "succeeded" | "failed" | "attempted";

/** An unpartitioned table, or one partition by its name. */
export interface Subject {
  readonly table: TableRef;
  readonly partition: string | undefined;
}

export interface Request extends Subject {
  readonly id: number;
  readonly type: CompactionType;
  readonly state: "i" | "w" | "r";
  readonly workerId: string | undefined;
  readonly highestWriteId: number;
}

const SHARED_COLUMNS = "DATABASE TABLE PARTITION TYPE TBLPROPERTIES WORKER_ID START RUN_AS HIGHEST_WRITE_ID".split(" ");
const MOVE_TO_HISTORY = `INSERT INTO COMPLETED_COMPACTIONS (CC_ID, CC_STATE, CC_END, CC_META_INFO,
  ${SHARED_COLUMNS.map((name) => `CC_${name}`)})
  SELECT CQ_ID, ?2, ?3, ?4, ${SHARED_COLUMNS.map((name) => `CQ_${name}`)} FROM COMPACTION_QUEUE WHERE CQ_ID = ?1`;

/** Picks a subject's rows in the table with this column prefix. It takes `keysOf` as parameters 1 to 3. */
export function isSubject(prefix: "CQ" | "CC" | "TC" | "CTC"): string {
  return `${prefix}_DATABASE = ?1 AND ${prefix}_TABLE = ?2 AND ${prefix}_PARTITION IS ?3`;
}

export function keysOf({ table, partition }: Subject): [string, string, string | undefined] {
  return [table.dbName, table.tableName, partition];
}

/** The subject's request that is initiated or working. */
export function pendingRequestId({ backend }: TxnHandler, subject: Subject): number | undefined {
  const sql = `SELECT CQ_ID FROM COMPACTION_QUEUE WHERE ${isSubject("CQ")} AND CQ_STATE <> 'r'`;
  return backend.value(sql, ...keysOf(subject));
}

/** Queues a compaction and gives its id, or that of the one which is already initiated or working. */
export function requestCompaction(
  handler: TxnHandler,
  table: TableRef,
  partition: string | undefined,
  type: CompactionType,
  properties: Parameters = {},
): number {
  const { backend } = handler;
  const subject = { table, partition };
  const pending = pendingRequestId(handler, subject);
  if (pending !== undefined) return pending;
  const id = backend.value<number>("SELECT NCQ_NEXT FROM NEXT_COMPACTION_QUEUE_ID") as number;
  backend.run("UPDATE NEXT_COMPACTION_QUEUE_ID SET NCQ_NEXT = NCQ_NEXT + 1");
  backend.run(
    `INSERT INTO COMPACTION_QUEUE (CQ_DATABASE, CQ_TABLE, CQ_PARTITION, CQ_ID, CQ_STATE, CQ_TYPE, CQ_TBLPROPERTIES)
     VALUES (?, ?, ?, ?, 'i', ?, ?)`,
    ...keysOf(subject),
    id,
    type === "major" ? "a" : "i",
    Object.keys(properties).length > 0 ? JSON.stringify(properties) : undefined,
  );
  announce(handler, id, "initiated");
  return id;
}

/** Read it afresh after every wait: a rename moves a request, and a drop removes it. */
export function findRequest({ backend }: TxnHandler, id: number): Request | undefined {
  const [row] = backend.all<[string, string, string | null, string, Request["state"], string | null, number | null]>(
    `SELECT CQ_DATABASE, CQ_TABLE, CQ_PARTITION, CQ_TYPE, CQ_STATE, CQ_WORKER_ID, CQ_HIGHEST_WRITE_ID
     FROM COMPACTION_QUEUE WHERE CQ_ID = ?`,
    id,
  );
  if (!row) return undefined;
  const [dbName, tableName, partition, type, state, workerId, highestWriteId] = row;
  return {
    id,
    table: { dbName, tableName },
    partition: partition ?? undefined,
    type: type === "a" ? "major" : "minor",
    state,
    workerId: workerId ?? undefined,
    highestWriteId: highestWriteId ?? 0,
  };
}

export function markWorking(handler: TxnHandler, id: number, workerId: string): void {
  handler.backend.run(
    "UPDATE COMPACTION_QUEUE SET CQ_STATE = 'w', CQ_WORKER_ID = ?, CQ_START = ?, CQ_RUN_AS = 'hive' WHERE CQ_ID = ?",
    workerId,
    handler.sim.nowMs,
    id,
  );
  announce(handler, id, "working");
}

/** Takes a request away from its worker. */
export function revoke(handler: TxnHandler, id: number, reason: string): void {
  const sql = "UPDATE COMPACTION_QUEUE SET CQ_STATE = 'i', CQ_WORKER_ID = NULL, CQ_START = NULL WHERE CQ_ID = ?";
  handler.backend.run(sql, id);
  announce(handler, id, "initiated", reason);
}

export function markCompacted(handler: TxnHandler, id: number, highestWriteId: number): void {
  handler.backend.run(
    `UPDATE COMPACTION_QUEUE SET CQ_STATE = 'r', CQ_WORKER_ID = NULL, CQ_HIGHEST_WRITE_ID = ?,
       CQ_NEXT_TXN_ID = (SELECT NTXN_NEXT FROM NEXT_TXN_ID) WHERE CQ_ID = ?`,
    highestWriteId,
    id,
  );
  announce(handler, id, "ready for cleaning");
}

/** Moves a request to the history, of which each subject keeps the last few per outcome. */
export function complete(handler: TxnHandler, id: number, outcome: CompactionOutcome, reason?: string): void {
  const { backend, conf, sim } = handler;
  const request = findRequest(handler, id);
  if (!request) return;
  announce(handler, id, outcome, reason);
  backend.run(MOVE_TO_HISTORY, id, outcome[0], sim.nowMs, reason);
  backend.run("DELETE FROM COMPACTION_QUEUE WHERE CQ_ID = ?", id);
  // The initiator counts failures in the history, so that many stay whatever the retention.
  const needed = outcome === "failed" ? conf.number("hive.compactor.initiator.failed.compacts.threshold") : 0;
  backend.run(
    `DELETE FROM COMPLETED_COMPACTIONS WHERE CC_ID IN (SELECT CC_ID FROM COMPLETED_COMPACTIONS
       WHERE ${isSubject("CC")} AND CC_STATE = ?4 ORDER BY CC_ID DESC LIMIT -1 OFFSET ?5)`,
    ...keysOf(request),
    outcome[0],
    Math.floor(Math.max(needed, conf.number(`hive.compactor.history.retention.${outcome}`))),
  );
}

function announce(
  handler: TxnHandler,
  id: number,
  state: "initiated" | "working" | "ready for cleaning" | CompactionOutcome,
  reason?: string,
): void {
  if (handler.sim.listeners.length === 0) return;
  const { table, partition, type } = findRequest(handler, id) as Request;
  const subject = { database: table.dbName, table: table.tableName, partition };
  handler.sim.emit({ type: "compaction", id, ...subject, kind: type, state, reason }, handler.name);
}
