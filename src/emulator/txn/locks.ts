// HIVE_LOCKS. A request is granted whole, and waits behind any earlier one that conflicts, granted or not.
import { type Operation, sleep } from "../../sim/operation.js";
import type { Cluster } from "../cluster.js";
import type { Conf } from "../conf.js";
import { HiveException } from "../errors.js";
import type { Holder } from "./heartbeats.js";
import { assertTxnOpen, NO_TXN } from "./txns.js";

export const LOCK_TYPES = { SHARED_READ: "r", SHARED_WRITE: "w", EXCLUSIVE: "e" } as const;

export interface Lock {
  readonly type: keyof typeof LOCK_TYPES;
  readonly dbName: string;
  readonly tableName?: string;
  /** The partition's name. */
  readonly partition?: string;
}

const FIRST_POLL_MS = 100;

// A shared lock on a database never conflicts with a lock on one of its tables.
const FIND_BLOCKER = `
  SELECT mine.HL_LOCK_INT_ID, other.HL_LOCK_EXT_ID, other.HL_LOCK_INT_ID, other.HL_TXNID,
    concat_ws('.', other.HL_DB, other.HL_TABLE, other.HL_PARTITION)
  FROM HIVE_LOCKS other CROSS JOIN HIVE_LOCKS mine
  WHERE other.HL_LOCK_EXT_ID < ?1 AND mine.HL_LOCK_EXT_ID = ?1 AND other.HL_DB = mine.HL_DB
    AND (other.HL_TXNID <> mine.HL_TXNID OR other.HL_AGENT_INFO <> mine.HL_AGENT_INFO)
    AND ('e' IN (other.HL_LOCK_TYPE, mine.HL_LOCK_TYPE) OR other.HL_LOCK_TYPE || mine.HL_LOCK_TYPE = 'ww')
    AND (other.HL_TABLE IS NULL AND other.HL_LOCK_TYPE = 'e' OR mine.HL_TABLE IS NULL AND mine.HL_LOCK_TYPE = 'e'
      OR other.HL_TABLE = mine.HL_TABLE AND coalesce(other.HL_PARTITION = mine.HL_PARTITION, 1))
  LIMIT 1`;

function txnIdOf(holder: Holder): number {
  return typeof holder === "number" ? holder : NO_TXN;
}

function enqueue({ backend, name, sim }: Cluster, holder: Holder, locks: readonly Lock[]): number {
  const lockId = backend.value<number>("SELECT NL_NEXT FROM NEXT_LOCK_ID") as number;
  backend.run("UPDATE NEXT_LOCK_ID SET NL_NEXT = NL_NEXT + 1");
  for (const [index, { type, dbName, tableName, partition }] of locks.entries()) {
    backend.run(
      `INSERT INTO HIVE_LOCKS (HL_LOCK_EXT_ID, HL_LOCK_INT_ID, HL_TXNID, HL_DB, HL_TABLE, HL_PARTITION, HL_LOCK_STATE,
         HL_LOCK_TYPE, HL_HOST, HL_AGENT_INFO, HL_LAST_HEARTBEAT) VALUES (?, ?, ?, ?, ?, ?, 'w', ?, ?, ?, ?)`,
      lockId,
      index + 1,
      txnIdOf(holder),
      dbName,
      tableName,
      partition,
      LOCK_TYPES[type],
      name,
      typeof holder === "string" ? holder : undefined,
      typeof holder === "string" ? sim.nowMs : 0,
    );
  }
  return lockId;
}

/** Grants the request, or tells what it waits for. */
function check({ backend, sim }: Cluster, lockId: number): string | undefined {
  const [blocker] = backend.all<[number, number, number, number, string]>(FIND_BLOCKER, lockId);
  if (!blocker) {
    backend.run(
      `UPDATE HIVE_LOCKS SET HL_LOCK_STATE = 'a', HL_ACQUIRED_AT = ?, HL_BLOCKEDBY_EXT_ID = NULL,
         HL_BLOCKEDBY_INT_ID = NULL WHERE HL_LOCK_EXT_ID = ?`,
      sim.nowMs,
      lockId,
    );
    return undefined;
  }
  const [intId, blockerId, blockerIntId, blockerTxnId, resource] = blocker;
  const sql = `UPDATE HIVE_LOCKS SET HL_BLOCKEDBY_EXT_ID = ?1, HL_BLOCKEDBY_INT_ID = ?2
    WHERE HL_LOCK_EXT_ID = ?3 AND HL_LOCK_INT_ID = ?4 AND HL_BLOCKEDBY_EXT_ID IS NOT ?1`;
  backend.run(sql, blockerId, blockerIntId, lockId, intId);
  return `a lock on ${resource}, behind ${blockerTxnId === NO_TXN ? `lock ${blockerId}` : `transaction ${blockerTxnId}`}`;
}

function withdraw({ backend }: Cluster, lockId: number): void {
  backend.run("DELETE FROM HIVE_LOCKS WHERE HL_LOCK_EXT_ID = ?", lockId);
}

/** Takes the locks now or not at all, and tells what was in the way. */
export function tryLocks(cluster: Cluster, txnId: number, locks: readonly Lock[]): string | undefined {
  const lockId = enqueue(cluster, txnId, locks);
  const obstacle = check(cluster, lockId);
  if (obstacle) withdraw(cluster, lockId);
  return obstacle;
}

/** Polls until the locks are granted, and tells whether it had to wait. They last until the transaction ends. */
export function* acquireLocks(
  cluster: Cluster,
  conf: Conf,
  holder: Holder,
  locks: readonly Lock[],
): Operation<boolean> {
  const txnId = txnIdOf(holder);
  const lockId = enqueue(cluster, holder, locks);
  for (let polls = 0; ; polls++) {
    const obstacle = check(cluster, lockId);
    if (!obstacle) return polls > 0;
    if (polls >= conf.number("hive.lock.numretries")) {
      withdraw(cluster, lockId);
      throw new HiveException(
        `Lock acquisition for LockRequest(txnid:${txnId}) timed out: it waited for ${obstacle}`,
        10307,
      );
    }
    yield sleep(Math.min(FIRST_POLL_MS * 2 ** polls, conf.durationMs("hive.lock.sleep.between.retries")), obstacle);
    if (txnId !== NO_TXN) assertTxnOpen(cluster, txnId);
  }
}

/** Ends the locks of a statement that has no transaction. */
export function releaseLocks({ backend, heartbeats }: Cluster, agent: string): void {
  backend.run("DELETE FROM HIVE_LOCKS WHERE HL_AGENT_INFO = ?", agent);
  heartbeats.stop(agent);
}
