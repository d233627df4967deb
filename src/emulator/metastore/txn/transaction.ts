import type { Operation } from "../../../sim/operation.js";
import type { Owner } from "../../runtime/runtime.js";
import type { Conf } from "../../versions/conf.js";
import { DB_TXN_MANAGER } from "../../versions/settings.js";
import type { TableRef } from "../objects/objects.js";
import { stateIn, type ValidWriteIds } from "../objects/valid-write-ids.js";
import { hasOverlappingUpdate } from "./components.js";
import { acquireLocks, globalLocks, type Lock, releaseLocks } from "./locks.js";
import { type TxnSnapshot, takeSnapshot, traceHiddenWriteIds, validWriteIds } from "./snapshot.js";
import type { TxnHandler } from "./txn-handler.js";
import { abortTxn, assertTxnOpen, commitTxn, NO_TXN, openTxns, type TxnOptions } from "./txns.js";
import { allocateWriteIds, isOfTable } from "./write-ids.js";

export function hasTxnManager(conf: Conf): boolean {
  return conf.text("hive.txn.manager") === DB_TXN_MANAGER && conf.flag("hive.support.concurrency");
}

/** A client's side of one statement or open transaction, as Hive's DbTxnManager keeps it. */
export class Transaction {
  /** Under ACID version 1 it is NO_TXN until `open`, which only a statement that writes ACID rows calls. */
  id = NO_TXN;
  snapshot!: TxnSnapshot;
  private statementIds = 0;
  /** Names the locks that it holds without a transaction. */
  private agent: string | undefined;

  /** It is kept alive for as long as its owner lives. */
  constructor(
    private readonly handler: TxnHandler,
    private readonly owner: Owner,
    private readonly options: TxnOptions = {},
  ) {
    if (handler.capabilities.txnPerStatement) this.open();
    else this.refreshSnapshot();
  }

  get isOpened(): boolean {
    return this.id !== NO_TXN;
  }

  open(): void {
    if (this.isOpened) return;
    [this.id] = openTxns(this.handler, this.options) as [number];
    this.handler.heartbeats.start(this.id, this.owner);
    this.refreshSnapshot();
  }

  /** Takes in what lower transactions have committed since. Higher ones stay out of sight. */
  refreshSnapshot(): void {
    this.snapshot = takeSnapshot(this.handler, this.isOpened ? this.id : undefined);
  }

  /** Tells whether it had to wait. */
  lock(conf: Conf, wanted: readonly Lock[]): Operation<boolean> {
    const { handler } = this;
    const locks = [...wanted, ...globalLocks(conf)];
    if (this.isOpened) return acquireLocks(handler, conf, this.id, locks);
    this.agent ??= `hive_${handler.sim.current.id}`;
    handler.heartbeats.start(this.agent, this.owner);
    return acquireLocks(handler, conf, this.agent, locks);
  }

  validWriteIds(table: TableRef): ValidWriteIds {
    // A hand edit of the counter has the same effect as a bootstrap, and shows only here.
    if (this.handler.has("rows-hidden-above-aborted-write")) traceHiddenWriteIds(this.handler, table);
    return validWriteIds(this.handler, table, this.snapshot);
  }

  /** Allocated at the first call. */
  writeId(table: TableRef): number {
    this.open();
    return allocateWriteIds(this.handler, table, [this.id])[0] as number;
  }

  /** Hive 4 compiles a statement again if it has waited for another's update, and gives it new write ids. */
  renewWriteIds(tables: readonly TableRef[], locks: readonly Lock[]): void {
    const { handler, id } = this;
    const isOvertaken = (lock: Lock): boolean =>
      lock.type !== "SHARED_READ" &&
      tables.some((table) => isOfTable(table, lock) && hasOverlappingUpdate(handler, id, table, lock.partition));
    if (!handler.capabilities.exclusiveWriteLocks || !locks.some(isOvertaken)) return;
    for (const { dbName, tableName } of tables) handler.txnStore.writeIds.delete({ txnId: id, dbName, tableName });
  }

  nextStatementId(): number {
    return this.statementIds++;
  }

  /** An abort takes the locks away, so a statement asks this before every change that they guard. */
  assertOpen(): void {
    if (this.isOpened) assertTxnOpen(this.handler, this.id);
  }

  commit(): void {
    if (this.agent) releaseLocks(this.handler, this.agent);
    if (!this.isOpened) return;
    const { snapshot } = this;
    const hasSeen = (txnId: number): boolean =>
      this.handler.capabilities.exclusiveWriteLocks && txnId <= snapshot.highWatermark && !stateIn(snapshot, txnId);
    commitTxn(this.handler, this.id, { hasSeen, ...this.options });
  }

  rollback(): void {
    if (this.agent) releaseLocks(this.handler, this.agent);
    const { isOfReplication, type } = this.options;
    const reason = isOfReplication ? "dump-or-load" : type === "COMPACTION" ? "compaction" : "rollback";
    if (this.isOpened) abortTxn(this.handler, this.id, "rollback", reason);
  }
}
