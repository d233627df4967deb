// Records what one cluster shows its readers as of each event. It tells each table's history what may have changed.

import type { Cluster } from "../../emulator/cluster/cluster.js";
import { baseName, parentOf } from "../../emulator/hdfs/paths.js";
import type { EventMessage, NotificationEvent } from "../../emulator/metastore/events/messages.js";
import { isTransactional } from "../../emulator/metastore/objects/kinds.js";
import type { Table, TableRef } from "../../emulator/metastore/objects/objects.js";
import { type TxnSnapshot, takeSnapshot } from "../../emulator/metastore/txn/snapshot.js";
import type { TraceEvent } from "../../sim/trace.js";
import { objectsOf } from "../snapshot/database-objects.js";
import { type Actor, outOfBandChangeBy } from "./actor.js";
import { DatabaseHistory } from "./database-history.js";
import { haveSameName } from "./definition-history.js";
import { HistoryClock } from "./history-clock.js";
import type { FileChange, Locations } from "./locations.js";
import { type HistoryContext, TableHistory, type TableState } from "./table-history.js";
import { type EventOf, TxnLedger } from "./txn-ledger.js";

/** Hears that a table may be about to differ from its `state`, or that something inside its directories has changed. */
type TouchObserver = (table: TableHistory, change?: FileChange) => void;

interface StateChange {
  readonly before: TableState;
  readonly after: TableState;
}

export class ClusterHistory implements HistoryContext {
  readonly txns: TxnLedger;
  readonly clock = new HistoryClock();
  readonly touchObservers: TouchObserver[] = [];
  /** Whether the run has upgraded the cluster. */
  wasUpgraded = false;
  /** The last hand edit or restore of its metastore, as a sentence. */
  lastRewrite: string | undefined;
  /** The tables with files that a new reader does not see, or not yet. */
  readonly unsettled = new Set<TableHistory>();

  private readonly databases = new Map<string, DatabaseHistory>();
  private readonly tables = new Map<number, TableHistory>();
  private readonly dirty = new Set<TableHistory>();
  /** Those of the dirty tables whose files were changed behind Hive's back. */
  private readonly bypassed = new Set<TableHistory>();
  /** The tables in which each process's statement has made a change that it has to log. */
  private readonly awaitingEvents = new Map<number, Set<TableHistory>>();
  /** The tables with a foreign key, which changes with its parent's name and goes with its parent. */
  private readonly withForeignKeys = new Set<TableHistory>();
  private hasPurged = false;
  private watched?: Map<TableHistory, StateChange>;
  private version: string;

  constructor(
    readonly cluster: Cluster,
    readonly locations: Locations,
    private readonly actor: Actor,
  ) {
    this.version = cluster.versionName;
    this.txns = new TxnLedger(cluster);
    cluster.catalog.tables.observers.push((id, table) => this.tableChanged(id, table));
    cluster.catalog.partitions.observers.push((id, name, partition) => {
      const history = this.tables.get(id) as TableHistory;
      if (!history.partitionChanged(name, partition)) return;
      this.dirty.add(history);
      this.touched(history);
    });
    cluster.txnStore.writeIdObservers.push((ref) => {
      const history = this.table(ref);
      if (history) this.writeIdsChanged(history);
    });
    cluster.events.observers.push((event) => {
      this.logged(event);
      this.refresh(event.id);
    });
  }

  database(name: string): DatabaseHistory {
    const database = this.databases.get(name) ?? new DatabaseHistory(name);
    this.databases.set(name, database);
    return database;
  }

  /** Whether a table has ever been in a database of this name, or an event has named one. */
  hasHad(dbName: string): boolean {
    const database = this.databases.get(dbName);
    return database !== undefined && database.events.length + database.names().length > 0;
  }

  table(ref: TableRef): TableHistory | undefined {
    return this.tables.get(this.cluster.catalog.tables.idOf(ref) ?? -1);
  }

  touched(table: TableHistory, change?: FileChange): void {
    for (const observer of this.touchObservers) observer(table, change);
  }

  filesChanged(table: TableHistory): void {
    this.dirty.add(table);
    this.touched(table);
    const change = outOfBandChangeBy(this.actor, table.table);
    if (change === undefined) return;
    table.outOfBandChange = change;
    this.bypassed.add(table);
  }

  /** Brings the history up to the present. Call it only between two of the cluster's atomic changes. */
  catchUp(): void {
    if (this.version !== this.cluster.versionName) {
      this.version = this.cluster.versionName;
      this.wasUpgraded = true;
      for (const table of this.tables.values()) this.dirty.add(table);
    }
    // Write id state is installed and purged without an event.
    for (const table of this.unsettled) if (this.hasPurged || table.mayHaveNewWriteIds) this.writeIdsChanged(table);
    this.hasPurged = false;
    this.refresh();
  }

  /** Gives a function that tells how each table has changed since. An event in between also refreshes the history. */
  watchChanges(): () => StateChange[] {
    this.catchUp();
    const watched = new Map<TableHistory, StateChange>();
    this.watched = watched;
    return () => {
      this.catchUp();
      this.watched = undefined;
      return [...watched.values()];
    };
  }

  /** Catches up, and reads a database's constraints and write ids again, since those can change with no event. */
  reread(dbName: string): void {
    for (const table of this.cluster.catalog.tables.list(dbName)) {
      const history = this.table(table) as TableHistory;
      history.constraintsChanged();
      this.writeIdsChanged(history);
    }
    this.catchUp();
  }

  statementEnded(process: number, hasFailed: boolean): void {
    for (const table of this.awaitingEvents.get(process) ?? []) {
      if (hasFailed) {
        table.unlogged.failed(process);
        table.hasMiscountedPlainWrite ||= !isTransactional(table.table);
      } else if (table.unlogged.any) {
        table.unlogged.succeeded(process);
        this.dirty.add(table);
      }
    }
    this.awaitingEvents.delete(process);
  }

  hear(event: TraceEvent): void {
    if (event.type === "txn") this.txnChanged(event);
    else if (event.type === "metastore-changed") this.rewritten(event);
    else if (event.type === "purged") this.hasPurged = true;
    else if (event.type === "write-id") this.allocated(event);
    else if (event.type === "written" || event.type === "truncated") this.filesPlaced(event);
  }

  /** Any row may have changed. The catalog's observers hear of the tables and partitions next. */
  private rewritten({ how, lastEventId }: EventOf<"metastore-changed">): void {
    const { cluster } = this;
    const what = how === "edit" ? "changed by hand after" : "restored from a backup that ends at";
    this.lastRewrite = `The metastore of ${cluster.name} was ${what} event ${lastEventId}.`;
    this.clock.rewind(lastEventId);
    this.txns.rewritten(lastEventId);
    for (const name of new Set([...this.databases.keys(), ...cluster.catalog.databases.names()])) {
      this.database(name).rewritten(lastEventId, objectsOf(cluster, name));
    }
    for (const table of this.tables.values()) {
      table.definitions.rewind(lastEventId);
      table.rereadAll();
      this.dirty.add(table);
    }
  }

  private refresh(eventId: number = this.cluster.events.currentId + 1): void {
    if (this.dirty.size === 0) return;
    const at = this.clock.tick(eventId, this.cluster.sim.nowMs);
    let taken: TxnSnapshot | undefined;
    const snapshot = (): TxnSnapshot => (taken ??= takeSnapshot(this.cluster));
    for (const table of this.dirty) {
      const { state: before, writeIds } = table;
      const directories = table.refresh(at, eventId, snapshot);
      const { state } = table;
      if (table.isUnsettled) this.unsettled.add(table);
      else this.unsettled.delete(table);
      if (state?.constraints.some(({ references }) => references)) this.withForeignKeys.add(table);
      else this.withForeignKeys.delete(table);
      if (before && (!state || !haveSameName(state.table, before.table))) {
        const [database, name] = [this.database(before.table.dbName), before.table.tableName];
        table.disturbedAt = at;
        if (database.now(name) === before) database.record({ eventId, at, name, state: undefined });
        for (const listener of database.listeners) listener(name, []);
      }
      // Most refreshes follow a stamp or new statistics.
      if (!state || (state === before && directories.length === 0 && table.writeIds === writeIds)) continue;
      const [database, name] = [this.database(state.table.dbName), state.table.tableName];
      if (state !== before) database.record({ eventId, at, name, state, isOutOfBand: this.bypassed.has(table) });
      if (before && state !== before)
        this.watched?.set(table, { before: this.watched.get(table)?.before ?? before, after: state });
      // New write ids can change the verdict on a directory that hides files, even if its rows stay the same.
      const hasNewIds = writeIds !== undefined && table.writeIds !== writeIds;
      for (const listener of database.listeners)
        listener(name, hasNewIds ? [...directories, ...table.unsettledDirectories] : directories);
    }
    this.dirty.clear();
    this.bypassed.clear();
  }

  private writeIdsChanged(table: TableHistory): void {
    table.writeIdsChanged();
    this.dirty.add(table);
  }

  private constraintsChanged(table: TableHistory): void {
    table.constraintsChanged();
    this.dirty.add(table);
  }

  private tableChanged(id: number, table: Table | undefined): void {
    const history = this.tables.get(id) ?? new TableHistory(this, table as Table);
    this.dirty.add(history);
    this.touched(history);
    if (!table || !haveSameName(history.table, table) || history.table.sd.cols !== table.sd.cols) {
      for (const child of this.withForeignKeys) this.constraintsChanged(child);
    }
    if (!table) {
      history.isDropped = true;
      this.tables.delete(id);
      return;
    }
    history.table = table;
    if (this.tables.has(id)) return;
    this.tables.set(id, history);
    this.txns.tableCreated(history);
  }

  private txnChanged(event: EventOf<"txn">): void {
    if (event.state === "open") {
      this.refresh();
      this.txns.opened(event, this.clock.now, this.actor.sqlOf(event.process));
    } else {
      for (const table of this.txns.ended(event)) if (!table.isDropped) this.writeIdsChanged(table);
    }
  }

  private allocated(event: EventOf<"write-id">): void {
    const table = this.table({ dbName: event.database, tableName: event.table });
    if (this.txns.allocated(event, table) && table) this.writeIdsChanged(table);
  }

  private filesPlaced(event: EventOf<"written" | "truncated">): void {
    const txn = event.type === "written" ? this.txns.get(event.txnId ?? -1) : undefined;
    if (txn) txn.needsWriteLog = true;
    // CREATE TABLE AS SELECT writes its files before there is a table.
    const table = this.table({ dbName: event.database, tableName: event.table });
    if (!table) return;
    const { process, path } = event;
    const sql = this.actor.sqlOf(process);
    if (sql && !this.actor.isLoading) table.lastWrite = sql;
    if (event.type === "truncated") table.disturbedAt = this.clock.now + 1;
    if (event.type === "written" && isTransactional(table.table)) {
      txn?.tables.add(table);
      if (baseName(path).startsWith("base_")) txn?.overwrites.push({ table, location: parentOf(path) });
    } else if (process !== undefined) {
      table.unlogged.add(path, process);
      this.dirty.add(table);
      this.awaitingEvents.set(process, (this.awaitingEvents.get(process) ?? new Set()).add(table));
    }
  }

  private logged({ id, dbName, message }: NotificationEvent): void {
    const entry = { id, atMs: this.cluster.sim.nowMs };
    this.clock.logged(id, this.actor.statement);
    if (dbName !== undefined) this.database(dbName).logged(entry, message);
    this.constraintsLogged(id, message);
    const txn = "txnid" in message ? this.txns.get(message.txnid) : undefined;
    if (txn) {
      txn.isEndLogged = true;
      const written = new Set([...txn.tables].map(({ table }) => table.dbName));
      for (const name of written) this.database(name).events.push(entry);
    }
    const subject = "tableObj" in message ? message.tableObj : undefined;
    const table = message.type === "ALTER_TABLE" ? this.table(message.tableObjAfter) : subject && this.table(subject);
    if ("isTruncateOp" in message && message.isTruncateOp && message.writeId !== undefined) {
      const truncating = this.txns.get(table?.writers.get(message.writeId)?.id ?? -1);
      if (truncating) truncating.needsWriteLog = false;
    }
    if (table?.unlogged.any) {
      const isOvertaken = table.unlogged.writes.some(({ process }) => process !== this.actor.process);
      table.hasMiscountedPlainWrite ||= isOvertaken && !isTransactional(table.table);
      table.unlogged.hear(message, this.actor.process);
      this.dirty.add(table);
    }
  }

  /** The catalog tells of changes to tables and partitions. Only events tell of constraints. */
  private constraintsLogged(id: number, message: EventMessage): void {
    if (message.type === "DROP_CONSTRAINT") {
      const table = this.table(message) as TableHistory;
      table.definitions.droppedConstraints.set(message.constraintName, this.actor.isLoading ? "load" : "user");
      this.constraintsChanged(table);
    } else if ("constraints" in message) {
      for (const constraint of message.constraints) {
        const table = this.table(constraint) as TableHistory;
        table.definitions.constraintAdded(constraint.name, id);
        this.constraintsChanged(table);
      }
    }
  }
}
