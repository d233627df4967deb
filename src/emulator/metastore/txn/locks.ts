// HIVE_LOCKS. A request is granted whole, and waits behind any earlier one that conflicts, granted or not.
import { type Operation, sleep } from "../../../sim/operation.js";
import { HiveException } from "../../values/errors.js";
import type { Conf } from "../../versions/conf.js";
import type { LockRow } from "../stores/txns.js";
import type { Holder } from "./heartbeats.js";
import type { TxnHandler } from "./txn-handler.js";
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

function conflicts(mine: LockRow, other: LockRow): boolean {
  if (mine.dbName !== other.dbName || (mine.txnId === other.txnId && mine.agent === other.agent)) return false;
  // A shared lock on a database never conflicts with a lock on one of its tables.
  if (mine.tableName === undefined && mine.type === "e") return true;
  if (other.tableName === undefined && other.type === "e") return true;
  if (mine.tableName === undefined || mine.tableName !== other.tableName) return false;
  if (mine.partition !== undefined && other.partition !== undefined && mine.partition !== other.partition) return false;
  return mine.type === "e" || other.type === "e" || (mine.type === "w" && other.type === "w");
}

function txnIdOf(holder: Holder): number {
  return typeof holder === "number" ? holder : NO_TXN;
}

function enqueue({ txnStore, name, sim }: TxnHandler, holder: Holder, locks: readonly Lock[]): number {
  const id = txnStore.lockIds.take();
  const agent = typeof holder === "string" ? holder : undefined;
  const rows = locks.map(
    ({ type, dbName, tableName, partition }, index): LockRow => ({
      id,
      intId: index + 1,
      txnId: txnIdOf(holder),
      dbName,
      tableName,
      partition,
      state: "w",
      type: LOCK_TYPES[type],
      host: name,
      agent,
      heartbeatMs: agent === undefined ? 0 : sim.nowMs,
      acquiredMs: undefined,
      blockerId: undefined,
      blockerIntId: undefined,
    }),
  );
  txnStore.locks.set(id, rows);
  return id;
}

/** Grants the request, or tells what it waits for. */
function check({ txnStore: { locks }, sim }: TxnHandler, lockId: number): string | undefined {
  const request = locks.get(lockId);
  for (const other of locks.all()) {
    if (other.id >= lockId) break;
    const blocked = request.find((mine) => conflicts(mine, other));
    if (!blocked) continue;
    if (blocked.blockerId !== other.id) {
      const marked = { ...blocked, blockerId: other.id, blockerIntId: other.intId };
      locks.set(lockId, request.with(blocked.intId - 1, marked));
    }
    const resource = [other.dbName, other.tableName, other.partition].filter((name) => name !== undefined).join(".");
    return `a lock on ${resource}, behind ${other.txnId === NO_TXN ? `lock ${other.id}` : `transaction ${other.txnId}`}`;
  }
  locks.update(lockId, { state: "a", acquiredMs: sim.nowMs, blockerId: undefined, blockerIntId: undefined });
  return undefined;
}

/** Takes the locks now or not at all, and tells what was in the way. */
export function tryLocks(handler: TxnHandler, txnId: number, locks: readonly Lock[]): string | undefined {
  const lockId = enqueue(handler, txnId, locks);
  const obstacle = check(handler, lockId);
  if (obstacle) handler.txnStore.locks.delete(lockId);
  return obstacle;
}

/** Polls until the locks are granted, and tells whether it had to wait. They last until the transaction ends. */
export function* acquireLocks(
  handler: TxnHandler,
  conf: Conf,
  holder: Holder,
  locks: readonly Lock[],
): Operation<boolean> {
  const txnId = txnIdOf(holder);
  const lockId = enqueue(handler, holder, locks);
  for (let polls = 0; ; polls++) {
    const obstacle = check(handler, lockId);
    if (!obstacle) return polls > 0;
    if (polls >= conf.number("hive.lock.numretries")) {
      handler.txnStore.locks.delete(lockId);
      throw new HiveException(
        `Lock acquisition for LockRequest(txnid:${txnId}) timed out: it waited for ${obstacle}`,
        10307,
      );
    }
    yield sleep(Math.min(FIRST_POLL_MS * 2 ** polls, conf.durationMs("hive.lock.sleep.between.retries")), obstacle);
    if (txnId !== NO_TXN) assertTxnOpen(handler, txnId);
  }
}

/** Ends the locks of a statement that has no transaction. */
export function releaseLocks({ txnStore, heartbeats }: TxnHandler, agent: string): void {
  for (const lock of txnStore.locks.all()) if (lock.agent === agent) txnStore.locks.delete(lock.id);
  heartbeats.stop(agent);
}
