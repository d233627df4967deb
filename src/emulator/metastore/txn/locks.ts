// HIVE_LOCKS. A request is granted whole, and waits behind any earlier one that conflicts, granted or not.
import { type Operation, sleep } from "../../../sim/operation.js";
import { HiveException } from "../../values/errors.js";
import type { Conf } from "../../versions/conf.js";
import { HIVE_LOCKS, type LockRow } from "../schema/txn-tables.js";
import type { Holder } from "./heartbeats.js";
import type { TxnHandler } from "./txn-handler.js";
import { assertTxnOpen, NO_TXN } from "./txns.js";

export const LOCK_TYPES = { SHARED_READ: "r", SHARED_WRITE: "w", EXCL_WRITE: "x", EXCLUSIVE: "e" } as const;

export interface Lock {
  /** Hive 4 takes EXCL_WRITE in place of SHARED_WRITE. Either keeps out only other such locks and exclusive ones. */
  readonly type: Exclude<keyof typeof LOCK_TYPES, "EXCL_WRITE">;
  readonly dbName: string;
  readonly tableName?: string;
  /** The partition's name. */
  readonly partition?: string;
  /** If given, the request does not wait, and fails with this text. */
  readonly ifBlocked?: string;
}

const FIRST_POLL_MS = 100;
/** The pause between polls doubles up to `hive.lock.sleep.between.retries`, or up to this if that is less. */
const LOWEST_POLL_CAP_MS = 15_000;

/** Hive 4 adds these to a statement's own locks. One of them keeps the executions of a scheduled query apart. */
export function globalLocks(conf: Conf): Lock[] {
  const names = conf
    .text("hive.query.exclusive.lock")
    .split(",")
    .flatMap((name) => name.trim() || []);
  return names.map((name) => ({ type: "EXCLUSIVE", dbName: "__global_locks", tableName: name.toLowerCase() }));
}

/** The earliest row before the request ?1, of another holder than ?2 and ?3, in the database ?4. */
const firstRowWhere = (condition: string): string => `WHERE HL_LOCK_EXT_ID < ?1 AND HL_DB = ?4
  AND NOT (HL_TXNID = ?2 AND HL_AGENT_INFO IS ?3) AND ${condition} ORDER BY HL_LOCK_EXT_ID, HL_LOCK_INT_ID LIMIT 1`;
const FIRST_IN_DATABASE = firstRowWhere("TRUE");
const FIRST_ON_RESOURCE = firstRowWhere(
  "HL_TABLE IS ?5 AND HL_LOCK_TYPE = ?6 AND (?7 IS NULL OR HL_PARTITION IS NULL OR HL_PARTITION = ?7)",
);

/** The types of lock on the same table or partition for which each type waits. */
const CONFLICTING_TYPES = { r: ["e"], w: ["w", "x", "e"], x: ["w", "x", "e"], e: ["r", "w", "x", "e"] } as const;

/** The earliest row of each sort that is in the way. Only an exclusive lock on a database conflicts with those in it. */
function blockersOf({ backend }: TxnHandler, mine: LockRow): LockRow[] {
  const locks = backend.table(HIVE_LOCKS);
  const { tableName, type, partition = null } = mine;
  const request = [mine.id, mine.txnId, mine.agent ?? null, mine.dbName];
  if (tableName === undefined && type === "e") return locks.select(FIRST_IN_DATABASE, ...request);
  const onDatabase = locks.select(FIRST_ON_RESOURCE, ...request, null, "e", null);
  if (tableName === undefined) return onDatabase;
  const onTable = (other: string): LockRow[] =>
    locks.select(FIRST_ON_RESOURCE, ...request, tableName, other, partition);
  return [...onDatabase, ...CONFLICTING_TYPES[type].flatMap(onTable)];
}

/** The earliest row that is in the way of a request, and the request's first row that it blocks. */
function firstConflict(handler: TxnHandler, lockId: number): { blocked: LockRow; other: LockRow } | undefined {
  const locks = handler.backend.table(HIVE_LOCKS);
  if (locks.extreme("min", "id") === lockId) return undefined;
  return locks
    .where({ id: lockId })
    .flatMap((blocked) => blockersOf(handler, blocked).map((other) => ({ blocked, other })))
    .sort((a, b) => a.other.id - b.other.id || a.other.intId - b.other.intId)[0];
}

function txnIdOf(holder: Holder): number {
  return typeof holder === "number" ? holder : NO_TXN;
}

function enqueue(
  { backend, txnStore, name, sim, capabilities }: TxnHandler,
  holder: Holder,
  locks: readonly Lock[],
): number {
  const id = txnStore.lockIds.take();
  const agent = typeof holder === "string" ? holder : undefined;
  for (const [index, { type, dbName, tableName, partition }] of locks.entries()) {
    backend.table(HIVE_LOCKS).insert({
      id,
      intId: index + 1,
      txnId: txnIdOf(holder),
      dbName,
      tableName,
      partition,
      state: "w",
      type: LOCK_TYPES[type === "SHARED_WRITE" && capabilities.exclusiveWriteLocks ? "EXCL_WRITE" : type],
      host: name,
      agent,
      heartbeatMs: agent === undefined ? 0 : sim.nowMs,
    });
  }
  return id;
}

/** Grants the request, or tells what it waits for. */
function check(handler: TxnHandler, lockId: number): string | undefined {
  const { backend, sim } = handler;
  const locks = backend.table(HIVE_LOCKS);
  const conflict = firstConflict(handler, lockId);
  if (conflict) {
    const { blocked, other } = conflict;
    if (blocked.blockerId !== other.id) {
      locks.update({ id: lockId, intId: blocked.intId }, { blockerId: other.id, blockerIntId: other.intId });
    }
    const resource = [other.dbName, other.tableName, other.partition].filter((name) => name !== undefined).join(".");
    return `a lock on ${resource}, behind ${other.txnId === NO_TXN ? `lock ${other.id}` : `transaction ${other.txnId}`}`;
  }
  locks.update({ id: lockId }, { state: "a", acquiredMs: sim.nowMs, blockerId: undefined, blockerIntId: undefined });
  return undefined;
}

/** Takes the locks now or not at all, and tells what was in the way. */
export function tryLocks(handler: TxnHandler, txnId: number, locks: readonly Lock[]): string | undefined {
  const lockId = enqueue(handler, txnId, locks);
  const obstacle = check(handler, lockId);
  if (obstacle) handler.backend.table(HIVE_LOCKS).delete({ id: lockId });
  return obstacle;
}

/** Why Hive 4 does not let a blocked request wait. Without `hive.txn.xlock.iow`, a reader expects never to. */
function refusalOf(handler: TxnHandler, conf: Conf, lockId: number, locks: readonly Lock[]): string | undefined {
  if (!handler.capabilities.exclusiveWriteLocks) return undefined;
  const isRead = handler.backend
    .table(HIVE_LOCKS)
    .where({ id: lockId })
    .some(({ blockerId, type }) => blockerId && type === "r");
  const ofRead =
    isRead && !conf.flag("hive.txn.xlock.iow")
      ? "Unable to acquire read lock due to an existing exclusive lock:"
      : undefined;
  return locks.find(({ ifBlocked }) => ifBlocked)?.ifBlocked ?? ofRead;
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
  const capMs = Math.max(LOWEST_POLL_CAP_MS, conf.durationMs("hive.lock.sleep.between.retries"));
  for (let polls = 0; ; polls++) {
    const obstacle = check(handler, lockId);
    if (!obstacle) return polls > 0;
    const refusal = refusalOf(handler, conf, lockId, locks);
    if (refusal) {
      handler.backend.table(HIVE_LOCKS).delete({ id: lockId });
      throw new HiveException(
        `Locks on the underlying objects cannot be acquired, retry after some time. ${refusal} ${obstacle}`,
        10104,
      );
    }
    if (polls >= conf.number("hive.lock.numretries")) {
      handler.backend.table(HIVE_LOCKS).delete({ id: lockId });
      throw new HiveException(
        `Lock acquisition for LockRequest(txnid:${txnId}) timed out: it waited for ${obstacle}`,
        10307,
      );
    }
    yield sleep(Math.min(FIRST_POLL_MS * 2 ** polls, capMs), obstacle);
    if (txnId !== NO_TXN) assertTxnOpen(handler, txnId);
    if (!handler.backend.table(HIVE_LOCKS).has({ id: lockId })) {
      throw new HiveException(`No record of lock lockid:${lockId} could be found, may have timed out`, 10270);
    }
  }
}

/** Ends the locks of a statement that has no transaction. */
export function releaseLocks({ backend, heartbeats }: TxnHandler, agent: string): void {
  backend.table(HIVE_LOCKS).delete({ txnId: NO_TXN, agent });
  heartbeats.stop(agent);
}

/** The database of each lock that the transaction holds or waits for. */
export function lockedDatabases({ backend }: TxnHandler, txnId: number): string[] {
  return backend
    .table(HIVE_LOCKS)
    .where({ txnId })
    .map(({ dbName }) => dbName);
}
