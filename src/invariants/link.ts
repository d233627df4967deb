// A replica database, the source database that it follows, and how far it has come.
import { isTransactional } from "../emulator/metastore/kinds.js";
import type { Dump } from "./dump.js";
import type { ClusterHistory } from "./history/cluster-history.js";
import type { DatabaseHistory } from "./history/database-history.js";
import { countWhile } from "./history/search.js";
import type { TableHistory } from "./history/table-history.js";
import type { TxnHistory } from "./history/txn-history.js";

/** The replica's table names that were read again, each with the names of the directories that were. */
export type Changes = ReadonlyMap<string, ReadonlySet<string>>;

const NO_CHANGES: Changes = new Map();
const NOT_YET = Number.POSITIVE_INFINITY;

export class Link {
  readonly source: ClusterHistory;
  readonly sourceDatabase: DatabaseHistory;
  readonly replicaDatabase: DatabaseHistory;
  /** The furthest that a load has begun. Its patterns are the link's. */
  dump: Dump;
  /** REPL STATUS, as of the last `takeChanges`. */
  status: number | undefined;
  /** A metadata-only dump was loaded, so the replica has no rows to compare. */
  lacksData = false;
  /** A load has begun and none has finished since. */
  isLoading = false;
  /** When a bootstrap's overlap was last under way, by the clock of the replica's history. */
  catchingUpAt = 0;
  /** The transactions that its loads have opened, until they are seen to have ended. */
  readonly replayedTxns = new Set<TxnHistory>();

  /** `repl.last.id` as last read. Most looks find it unchanged. */
  private stamp: { readonly text?: string; readonly id?: number } = {};
  private bootstrapEndId = 0;
  /** The last event that a load went past without having to stamp it. */
  private unstampedId = 0;
  /** From which status each table that came through `_bootstrap` counts, by its name and by its identity. */
  private readonly joins = new Map<string | TableHistory, number>();
  /** The statuses, not reached yet, at which tables begin to count. */
  private awaited: number[] = [];
  private isAllChanged = true;
  private changes = new Map<string, Set<string>>();
  private readonly listener = (name: string, directories: readonly string[]): void => {
    const changed = this.changes.get(name) ?? new Set();
    this.changes.set(name, changed);
    for (const directory of directories) changed.add(directory);
  };

  constructor(
    dump: Dump,
    sourceName: string,
    readonly replica: ClusterHistory,
    readonly name: string,
  ) {
    this.dump = dump;
    this.source = dump.source;
    this.sourceDatabase = dump.source.database(sourceName);
    this.replicaDatabase = replica.database(name);
    this.replicaDatabase.listeners.add(this.listener);
  }

  /** Whether every bootstrap's overlap has been replayed. */
  get isCaughtUp(): boolean {
    return this.status !== undefined && this.awaited.length === 0;
  }

  /** The last event that the replica claims to have, once that is past its bootstrap's overlap. */
  get position(): number | undefined {
    if (this.status === undefined || this.status < this.bootstrapEndId) return undefined;
    return Math.max(this.status, this.unstampedId);
  }

  /** The event that a load may be in the middle of, or `position` if there is none. */
  nextAfter(position: number): number {
    const { eventIds } = this.dump;
    return eventIds[countWhile(eventIds, (id) => id <= position)] ?? position;
  }

  readStatus(): number | undefined {
    const text = this.replica.cluster.catalog.databases.get(this.name)?.parameters["repl.last.id"];
    if (text !== this.stamp.text) this.stamp = { text, id: /^\d+$/.test(text ?? "") ? Number(text) : undefined };
    return this.stamp.id;
  }

  /** Whether the replica's table of this name has to follow this table of the source by now. */
  hasJoined(name: string, table: TableHistory): boolean {
    const joinId = this.joins.get(table);
    if (Math.max(joinId ?? 0, this.joins.get(name) ?? 0) > (this.status ?? 0)) return false;
    // A dump with `_bootstrap` skips the events of tables that it would have bootstrapped, had they lasted.
    if (table.isDropped && this.awaited.length > 0) return false;
    // One that became transactional later is a converted copy on the replica, until `_bootstrap` replaces it.
    return joinId !== undefined || (table.convertedAtId ?? 0) <= this.bootstrapEndId;
  }

  loadStarted(dump: Dump): void {
    const { kind, endId, lastReplId, metadataOnly, include, exclude } = dump.summary;
    this.isLoading = true;
    const isNews = kind === "bootstrap" || lastReplId > Math.max(this.readStatus() ?? 0, this.unstampedId);
    if (!isNews && lastReplId < this.dump.summary.lastReplId) return;
    if (include !== this.dump.summary.include || exclude !== this.dump.summary.exclude) this.isAllChanged = true;
    this.dump = dump;
    this.lacksData ||= metadataOnly;
    if (kind === "bootstrap") {
      this.bootstrapEndId = endId;
      this.awaited = [endId];
    }
    for (const { dbName, tableName, history } of dump.bootstrapped) {
      if (dbName !== this.sourceDatabase.name) continue;
      // Even a plain table is ahead of the transactional one whose name it took during the dump.
      this.joins.set(tableName, NOT_YET);
      if (history && !isTransactional(history.table)) continue;
      if (history) this.joins.set(history, NOT_YET);
      if (!this.awaited.includes(NOT_YET)) this.awaited.push(NOT_YET);
    }
  }

  wentPast(eventId: number): void {
    this.unstampedId = Math.max(this.unstampedId, eventId);
  }

  loadFinished(dump: Dump): void {
    if (dump !== this.dump) return;
    this.isLoading = false;
    const { endId } = dump.summary;
    for (const [key, joinId] of this.joins) if (joinId === NOT_YET) this.joins.set(key, endId);
    this.awaited = this.awaited.map((id) => (id === NOT_YET ? endId : id));
  }

  /** What has to be looked at again since the last call. The replica's history must have caught up. */
  takeChanges(): Changes {
    if (!this.isCaughtUp) this.catchingUpAt = this.replica.clock;
    const status = this.readStatus();
    this.status = status;
    if (status !== undefined && this.awaited.some((id) => id <= status)) {
      this.awaited = this.awaited.filter((id) => id > status);
      this.isAllChanged = true;
    }
    for (const name of this.isAllChanged ? this.replicaDatabase.names() : []) {
      const parts = this.replicaDatabase.now(name)?.history.parts() ?? [];
      this.listener(
        name,
        parts.map((part) => part.name),
      );
    }
    this.isAllChanged = false;
    const { changes } = this;
    if (changes.size === 0) return NO_CHANGES;
    this.changes = new Map();
    return changes;
  }

  end(): void {
    this.replicaDatabase.listeners.delete(this.listener);
  }
}
