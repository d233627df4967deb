import type { Cluster } from "../cluster.js";
import type { Conf } from "../conf.js";
import type { TableRef } from "../metastore/objects.js";
import { DB_TXN_MANAGER } from "../versions/settings.js";
import type { Owner } from "./heartbeats.js";
import { type TxnSnapshot, takeSnapshot, validWriteIds } from "./snapshot.js";
import { abortTxn, assertTxnOpen, commitTxn, openTxns } from "./txns.js";
import type { ValidWriteIds } from "./valid-write-ids.js";
import { allocateWriteIds } from "./write-ids.js";

export function hasTxnManager(conf: Conf): boolean {
  return conf.text("hive.txn.manager") === DB_TXN_MANAGER && conf.flag("hive.support.concurrency");
}

/** A client's side of one open transaction, as Hive's DbTxnManager keeps it. */
export class Transaction {
  readonly id: number;
  snapshot: TxnSnapshot;
  private statementIds = 0;

  /** Opens it. It is kept alive for as long as its owner lives. */
  constructor(
    private readonly cluster: Cluster,
    owner: Owner,
  ) {
    [this.id] = openTxns(cluster) as [number];
    cluster.heartbeats.start(this.id, owner);
    this.snapshot = takeSnapshot(cluster, this.id);
  }

  /** Takes in what lower transactions have committed since. Higher ones stay out of sight. */
  refreshSnapshot(): void {
    this.snapshot = takeSnapshot(this.cluster, this.id);
  }

  validWriteIds(table: TableRef): ValidWriteIds {
    return validWriteIds(this.cluster, table, this.snapshot);
  }

  /** Allocated at the first call. */
  writeId(table: TableRef): number {
    return allocateWriteIds(this.cluster, table, [this.id])[0] as number;
  }

  nextStatementId(): number {
    return this.statementIds++;
  }

  /** An abort takes the locks away, so a statement asks this before every change that they guard. */
  assertOpen(): void {
    assertTxnOpen(this.cluster, this.id);
  }

  commit(): void {
    commitTxn(this.cluster, this.id);
  }

  rollback(): void {
    abortTxn(this.cluster, this.id, "rollback");
  }
}
