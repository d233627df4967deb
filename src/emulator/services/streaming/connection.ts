// Hive's HiveStreamingConnection and TransactionBatch. Hive reads the table once, when it connects.
// We read it under each transaction's lock, so DDL between two transactions is safe.

import { groupBy } from "../../../collections/group-by.js";
import type { Operation } from "../../../sim/operation.js";
import { isPartitioned, kindOf } from "../../metastore/objects/kinds.js";
import { type Partition, qualifiedName, type Table, type TableRef } from "../../metastore/objects/objects.js";
import { partitionName } from "../../metastore/objects/partition-names.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import { addPartitions, newPartition } from "../../metastore/operations/partitions.js";
import { recordComponent } from "../../metastore/txn/components.js";
import { tryLocks } from "../../metastore/txn/locks.js";
import { abortTxn, assertTxnOpen, commitTxn, openTxns, txnState } from "../../metastore/txn/txns.js";
import { allocateWriteIds } from "../../metastore/txn/write-ids.js";
import { point } from "../../runtime/points.js";
import { HiveException } from "../../values/errors.js";
import { Client } from "./client.js";
import { type BatchTxn, RecordWriter } from "./record-writer.js";
import { parseRecord, type StreamRecord, staticValues } from "./records.js";

export interface StreamOptions {
  readonly table: TableRef;
  readonly batchSize: number;
  /** A value per partition key. Without them, each record of a partitioned table names its own. */
  readonly partition?: readonly string[];
}

/** Hive's states of a transaction, and two of the connection itself. */
type StreamState = "inactive" | "open" | "committed" | "aborted" | "closed" | "dead";

interface Batch {
  readonly tableId: number | undefined;
  readonly writer: RecordWriter;
  /** The transactions that have not begun. */
  readonly unused: BatchTxn[];
}

/** One streaming connection. Its methods run one at a time, each in a process on the connection's cluster. */
export class StreamingConnection {
  private readonly client: Client;
  private txnStatus: Exclude<StreamState, "dead"> = "inactive";
  private batch: Batch | undefined;
  private current: BatchTxn | undefined;

  constructor(
    readonly metastore: Metastore,
    readonly options: StreamOptions,
  ) {
    metastore.assertRunning();
    this.fixedValues(this.table());
    this.client = new Client(metastore);
  }

  get state(): StreamState {
    return this.client.alive || this.txnStatus === "closed" ? this.txnStatus : "dead";
  }

  /** The id of its latest transaction. */
  get txnId(): number | undefined {
    return this.current?.txnId;
  }

  /** The client dies, and cleans up nothing. */
  kill(reason: string): void {
    this.client.kill(reason);
  }

  /** Does nothing if a transaction is open. It fails rather than wait for a lock, and can then be tried again. */
  beginTransaction(): void {
    const { metastore } = this;
    this.enter();
    if (this.txnStatus === "open") return;
    if (this.batch?.unused.length === 0) this.closeBatch();
    const table = this.closingOnFailure(() => this.table());
    const values = this.closingOnFailure(() => this.fixedValues(table));
    this.batch ??= this.openBatch(table);
    this.current = this.batch.unused.shift() as BatchTxn;
    const { txnId } = this.current;
    const lock = {
      type: "SHARED_READ",
      ...this.options.table,
      partition: values && partitionName(table, values),
    } as const;
    const obstacle =
      txnState(metastore, txnId) === "o" ? tryLocks(metastore, txnId, [lock]) : `txnid:${txnId} has been aborted`;
    this.txnStatus = obstacle ? "aborted" : "open";
    if (!obstacle) return;
    abortTxn(metastore, txnId, "rollback");
    throw new HiveException(`Unable to acquire lock on ${qualifiedName(table)}: ${obstacle}`);
  }

  /** One record that does not parse fails the call, and leaves the transaction as it was. */
  write(records: readonly StreamRecord[]): void {
    const { metastore } = this;
    const [{ writer }, txn] = this.enterTransaction();
    const table = this.closingOnFailure(() => {
      // An abort has taken the lock away, and may have been forgotten since: new rows would count as committed.
      assertTxnOpen(metastore, txn.txnId);
      writer.assertIntact();
      return this.table();
    });
    const fixed = this.fixedValues(table);
    const parsed = records.map((record) => parseRecord(this.metastore, table, fixed, record));
    this.closingOnFailure(() => {
      for (const [name, group] of groupBy(parsed, ({ values }) => partitionName(table, values))) {
        const partition = isPartitioned(table) ? this.partition(table, group[0]?.values ?? []) : undefined;
        const component = { table, partition: partition && name, operation: "i", writeId: txn.writeId } as const;
        const effect = `recorded no component for a stream's write to ${qualifiedName(table)}`;
        if (!partition || fixed || !metastore.departs("dynamic-stream-records-no-component", effect))
          recordComponent(metastore, txn.txnId, component);
        const rows = group.map(({ row }) => row);
        writer.append(table, partition, txn, rows);
      }
    });
  }

  *commitTransaction(): Operation {
    const { metastore } = this;
    const [{ writer, unused }, txn] = this.enterTransaction();
    try {
      this.assertCommittable(txn);
      writer.assertIntact();
      writer.flush();
      // Only a closed file has a checksum, so only the batch's last commit can tell replicas of any file.
      if (unused.length === 0) {
        writer.close();
        if (metastore.conf.flag("hive.metastore.dml.events")) writer.logFiles(this.table(), txn);
      }
      yield point("txn.commit", { table: this.options.table.tableName, detail: `transaction ${txn.txnId}` });
      this.assertCommittable(txn);
      commitTxn(metastore, txn.txnId);
      this.txnStatus = "committed";
    } catch (error) {
      this.shutDown();
      throw error;
    }
  }

  /** The rows stay in the open file. */
  abortTransaction(): void {
    const [, txn] = this.enterTransaction();
    abortTxn(this.metastore, txn.txnId, "rollback");
    this.txnStatus = "aborted";
  }

  close(): void {
    if (this.txnStatus === "closed") return;
    this.enter();
    this.shutDown();
  }

  private enter(): void {
    const { client, metastore } = this;
    if (this.txnStatus === "closed") throw new HiveException("Streaming connection is closed already.");
    metastore.assertRunning();
    if (!client.alive) throw new HiveException("The streaming client has died.");
    if (client.call?.alive && client.call !== metastore.sim.current) {
      throw new HiveException(`The streaming connection is still in use by ${client.call.name}.`);
    }
    client.call = metastore.sim.current;
  }

  private enterTransaction(): [Batch, BatchTxn] {
    this.enter();
    if (!this.current) throw new HiveException("Transaction batch is null. Missing beginTransaction?");
    if (!this.batch || this.txnStatus !== "open") {
      throw new HiveException("Transaction state is not OPEN. Missing beginTransaction?");
    }
    return [this.batch, this.current];
  }

  private table(): Table {
    const { tables } = this.metastore.catalog;
    const ref = this.options.table;
    const table = tables.get(ref);
    if (!table) throw new HiveException(`Table not found ${qualifiedName(ref)}`, 10001);
    if (kindOf(table) !== "full-acid") throw new HiveException(`${qualifiedName(ref)} is not an Acid table`);
    if (this.batch && this.batch.tableId !== tables.idOf(ref)) {
      throw new HiveException(`${qualifiedName(ref)} is not the table for which the transaction batch was opened`);
    }
    return table;
  }

  private fixedValues(table: Table): string[] | undefined {
    const { partition } = this.options;
    return partition && staticValues(this.metastore, table, partition);
  }

  /** A missing partition is added outside the transaction, so it stays if the transaction aborts. */
  private partition(table: Table, values: readonly string[]): Partition {
    const existing = this.metastore.catalog.partitions.get(table, values);
    if (existing) return existing;
    const partition = newPartition(this.metastore, table, values);
    addPartitions(this.metastore, table, [partition]);
    return partition;
  }

  private openBatch(table: Table): Batch {
    const { metastore, client } = this;
    const txnIds = openTxns(metastore, { count: this.options.batchSize, agent: "streaming" });
    for (const txnId of txnIds) metastore.heartbeats.start(txnId, client);
    const writeIds = allocateWriteIds(metastore, table, txnIds);
    const unused = txnIds.map((txnId, index) => ({ txnId, writeId: writeIds[index] as number }));
    return {
      tableId: metastore.catalog.tables.idOf(table),
      writer: new RecordWriter(metastore, unused, client),
      unused,
    };
  }

  private assertCommittable({ txnId }: BatchTxn): void {
    const state = txnState(this.metastore, txnId);
    if (state === "a") throw new HiveException(`Aborted transaction cannot be committed: txnid:${txnId}`, 10263);
    assertTxnOpen(this.metastore, txnId);
  }

  /** It logs no files, so replicas never hear of the rows that the batch has committed. */
  private closeBatch(): void {
    const unfinished = [
      ...(this.txnStatus === "open" && this.current ? [this.current] : []),
      ...(this.batch?.unused ?? []),
    ];
    for (const { txnId } of unfinished) abortTxn(this.metastore, txnId, "rollback");
    this.batch?.writer.close();
    this.batch = undefined;
  }

  private shutDown(): void {
    this.closeBatch();
    this.txnStatus = "closed";
    this.client.disconnect();
  }

  private closingOnFailure<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      this.shutDown();
      throw error;
    }
  }
}
