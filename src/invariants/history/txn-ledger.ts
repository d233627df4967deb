// What becomes of one cluster's transactions, and which write ids they take.

import type { Cluster } from "../../emulator/cluster/cluster.js";
import { qualifiedName } from "../../emulator/metastore/objects/objects.js";
import { nextTxnId, txnState } from "../../emulator/metastore/txn/txns.js";
import { writeIdOf } from "../../emulator/metastore/txn/write-ids.js";
import { hasLoggedWrites } from "../../emulator/metastore/txn/write-log.js";
import type { TraceEvent } from "../../sim/trace.js";
import type { TableHistory } from "./table-history.js";
import type { TxnHistory } from "./txn-history.js";

export type EventOf<T extends TraceEvent["type"]> = Extract<TraceEvent, { type: T }>;

function addWriter(table: TableHistory, writeId: number, txn: TxnHistory): void {
  table.writers.set(writeId, txn);
  txn.tables.add(table);
}

export class TxnLedger {
  private readonly txns = new Map<number, TxnHistory>();
  /** CREATE TABLE AS SELECT gets its write id before there is a table. */
  private readonly earlyWriters = new Map<string, Map<number, TxnHistory>>();

  constructor(private readonly cluster: Cluster) {}

  get(id: number): TxnHistory | undefined {
    return this.txns.get(id);
  }

  opened({ txnId: id, state, sourceTxnId }: EventOf<"txn">, openedAt: number, sql: string | undefined): void {
    this.txns.set(id, {
      id,
      openedAt,
      sourceTxnId,
      sql,
      state,
      tables: new Set(),
      needsWriteLog: false,
      overwrites: [],
    });
  }

  /** Gives the tables that it wrote to. */
  ended({ txnId, state, cause }: EventOf<"txn">): Iterable<TableHistory> {
    const txn = this.txns.get(txnId);
    if (!txn) return [];
    txn.state = state;
    txn.cause = cause;
    txn.endedAfterId = this.cluster.events.currentId;
    if (state === "committed" && txn.tables.size > 0) {
      txn.hasUnloggedFiles = txn.needsWriteLog && !hasLoggedWrites(this.cluster, txnId);
      for (const { table, location } of txn.overwrites) table.unlogged.replaced(location);
    }
    return txn.tables;
  }

  /** `history` is absent if the table is yet to be made. Tells whether the transaction is known. */
  allocated({ txnId, database, table, writeId }: EventOf<"write-id">, history: TableHistory | undefined): boolean {
    const txn = this.txns.get(txnId);
    if (!txn) return false;
    const name = qualifiedName({ dbName: database, tableName: table });
    if (history) addWriter(history, writeId, txn);
    else this.earlyWriters.set(name, (this.earlyWriters.get(name) ?? new Map()).set(writeId, txn));
    return true;
  }

  /** After a hand edit or a restore, which may have ended transactions, opened them again, or taken their ids back. */
  rewritten(lastEventId: number): void {
    for (const txn of this.txns.values()) {
      const stored = txnState(this.cluster, txn.id);
      const isTakenBack = txn.id >= nextTxnId(this.cluster);
      if (isTakenBack) this.txns.delete(txn.id);
      if (stored === "o") {
        txn.state = "open";
        txn.cause = txn.endedAfterId = txn.isEndLogged = undefined;
      } else if (txn.state === "open" || (txn.endedAfterId ?? 0) + Number(txn.isEndLogged ?? false) > lastEventId) {
        // An id that TXNS lacks passes for committed, if it has been given out.
        txn.state = stored === "a" || isTakenBack ? "aborted" : "committed";
        txn.cause = txn.state === "aborted" ? "operator" : undefined;
        txn.endedAfterId = lastEventId;
        txn.isEndLogged = false;
      }
    }
  }

  tableCreated(history: TableHistory): void {
    const name = qualifiedName(history.table);
    for (const [writeId, txn] of this.earlyWriters.get(name) ?? []) {
      // A drop of the database frees the write id of an aborted transaction, and a bootstrap may then bring that id.
      const isFreed = txn.state === "aborted" && writeIdOf(this.cluster, history.table, txn.id) !== writeId;
      if (!isFreed) addWriter(history, writeId, txn);
    }
    this.earlyWriters.delete(name);
  }
}
