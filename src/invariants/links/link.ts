// A replica database, the source database that it follows, and how far it has come.
import { isTransactional } from "../../emulator/metastore/objects/kinds.js";
import { lastReplIdOf } from "../../replicator/context/repl-state.js";
import type { ClusterHistory } from "../history/cluster-history.js";
import type { DatabaseHistory } from "../history/database-history.js";
import type { Span } from "../history/history-clock.js";
import type { TableHistory, TableState } from "../history/table-history.js";
import type { TxnHistory } from "../history/txn-history.js";
import type { Dump } from "./dump.js";
import { LoadRules } from "./load-rules.js";

/** The replica's table names that were read again, each with the names of the directories that were. */
export type Changes = ReadonlyMap<string, ReadonlySet<string>>;

/**
 * A dump that copies whole tables does so while the source keeps changing, so those tables mix moments.
 * The overlap lasts until the dump has loaded, and the replica has replayed the events up to the dump's end.
 */
interface Overlap {
  readonly dump: Dump;
  /** The tables under `_bootstrap`. Absent for the bootstrap of the whole database. */
  readonly names?: ReadonlySet<string>;
  readonly hasTransactionalTables: boolean;
  isLoaded: boolean;
}

const NO_CHANGES: Changes = new Map();

export class Link {
  readonly source: ClusterHistory;
  readonly sourceDatabase: DatabaseHistory;
  readonly replicaDatabase: DatabaseHistory;
  readonly rules: LoadRules;
  /** The dumps that loads have begun since the last bootstrap, in the order of their last events. */
  dumps: [Dump, ...Dump[]];
  /** For each of the source's tables, the last dump that sent it whole under `_bootstrap`. */
  readonly tableBootstraps = new Map<TableHistory, Dump>();
  /** The source's event id at the end of the latest dump that a load began. No stamp can rightly be higher. */
  highestEventId = 0;
  /** REPL STATUS, as of the last `takeChanges`. */
  status: number | undefined;
  /** A load of `dump` has begun, and none has finished since. */
  isLoading = false;
  /** When the last finished load of data began, by the source's clock. It copied external data no earlier. */
  mirroredAt = 0;
  /** When the overlap of a transactional table was last under way, by the replica's clock. */
  catchingUpAt = 0;
  /** The spans of the source's clock whose data only metadata-only dumps have covered. */
  readonly metadataOnlySpans: Span[] = [];
  /** The transactions that its loads have opened, until they are seen to have ended. */
  readonly replayedTxns = new Set<TxnHistory>();

  /** When a failover ended the link, by the replica's clock. */
  endedAt: number | undefined;

  private overlaps: Overlap[] = [];
  private loadStartedAt = 0;
  /** The last event that a load went past without having to stamp it. */
  private unstampedId = 0;
  /** The last event that a load has begun to replay. */
  private replayingId = 0;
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
    this.dumps = [dump];
    this.source = dump.source;
    this.sourceDatabase = dump.source.database(sourceName);
    this.replicaDatabase = replica.database(name);
    this.rules = new LoadRules(dump.source, replica, name);
    this.replicaDatabase.listeners.add(this.listener);
  }

  /** Of the dumps that loads have begun, the one that reaches furthest. Its scope is the link's. */
  get dump(): Dump {
    return this.dumps.at(-1) as Dump;
  }

  /** The bootstrap of the whole database, unless the link began with an incremental load. */
  get bootstrap(): Dump | undefined {
    const [first] = this.dumps;
    return first.scope.isBootstrap ? first : undefined;
  }

  /** The replica was the source until a failover, and still has rows of its own that the load is about to discard. */
  get isFailingBack(): boolean {
    return this.isLoading && this.dump.scope.failback !== undefined;
  }

  /** Whether no transactional table is in a bootstrap's overlap. */
  get isCaughtUp(): boolean {
    return this.status !== undefined && !this.overlaps.some((overlap) => overlap.hasTransactionalTables);
  }

  /** The last event that the replica claims to have. */
  get position(): number | undefined {
    return this.status === undefined ? undefined : Math.max(this.status, this.unstampedId);
  }

  /** The event that a load may have applied and not stamped yet, or `position` if there is none. */
  nextAfter(position: number): number {
    return Math.max(position, this.replayingId);
  }

  readStatus(): number | undefined {
    return lastReplIdOf(this.replica.cluster.catalog.databases.get(this.name));
  }

  /** The latest dump in whose overlap the replica's table of this name still is. `original` is the source's table. */
  overlapOf(name: string, original?: Pick<TableState, "table" | "history">): Dump | undefined {
    return this.overlaps.findLast(
      ({ dump, names }) => !names || names.has(name) || (original && dump.bootstraps(original.table, original.history)),
    )?.dump;
  }

  isInOverlapOf(dump: Dump | undefined): boolean {
    return this.overlaps.some((overlap) => overlap.dump === dump);
  }

  /** The earliest event as of which a table of the replica may still show the source. */
  get oldestShownId(): number {
    const starts = this.overlaps.map(({ dump }) => (dump.scope.isBootstrap ? dump.start.eventId : dump.fromId));
    return Math.min(this.position ?? this.bootstrap?.start.eventId ?? 0, ...starts);
  }

  /** The source's tables that the replica's table of this name may be a copy of, oldest first. */
  originalsOf(name: string): TableHistory[] {
    const current = this.sourceDatabase.namedBetween(name, this.oldestShownId, this.highestEventId);
    // A table that should have gone is for `converges` to report. Its rows were committed all the same.
    return current.length > 0 ? current : this.sourceDatabase.namedBetween(name, 0, Number.POSITIVE_INFINITY);
  }

  loadStarted(dump: Dump): void {
    const { scope } = dump;
    this.highestEventId = Math.max(this.highestEventId, dump.end.eventId);
    if (this.isSuperseded(dump)) return;
    this.openLoad();
    this.follow(dump);
    if (scope.isMetadataOnly) this.addMetadataOnlySpan(dump);
    if (scope.isBootstrap) this.overlapDatabase(dump);
    else if (scope.mayBootstrapTables) this.overlapTables(dump);
  }

  /** A load has begun to replay the event. */
  replays(eventId: number): void {
    this.replayingId = Math.max(this.replayingId, eventId);
  }

  /** A load is done with the event, and has no stamp to write for it. */
  wentPast(eventId: number): void {
    this.unstampedId = Math.max(this.unstampedId, eventId);
  }

  loadFinished(dump: Dump): void {
    if (dump !== this.dump) return;
    this.closeLoad();
    if (!dump.scope.lacksExternalData) this.mirroredAt = this.loadStartedAt;
    // An earlier dump that failed and was given up counts as loaded too, since this dump has replaced its tables.
    for (const overlap of this.overlaps) overlap.isLoaded = true;
  }

  /** What has to be looked at again since the last call. The replica's history must have caught up. */
  takeChanges(): Changes {
    if (!this.isCaughtUp) this.catchingUpAt = this.replica.clock.now;
    const before = this.status;
    this.status = this.readStatus();
    if (this.replica.lastRewrite && (this.status ?? -1) < (before ?? -1)) this.rewind();
    const isOver = ({ dump, isLoaded }: Overlap): boolean => isLoaded && dump.end.eventId <= (this.position ?? -1);
    const ended = this.overlaps.filter(isOver);
    if (ended.length > 0) this.overlaps = this.overlaps.filter((overlap) => !isOver(overlap));
    const isAll = this.isAllChanged || ended.some(({ names }) => !names);
    for (const name of isAll ? this.replicaDatabase.names() : ended.flatMap(({ names = [] }) => [...names])) {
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
    this.closeLoad();
    this.endedAt = this.replica.clock.now;
    this.replicaDatabase.listeners.delete(this.listener);
  }

  /** A Hive 4 failover leaves the replica as it is, so one more load from the old source calls the failover off. */
  resume(): void {
    this.endedAt = undefined;
    this.isAllChanged = true;
    this.replicaDatabase.listeners.add(this.listener);
  }

  /** A restore or a hand edit has taken the replica back, so loads will replay events that they had replayed before. */
  private rewind(): void {
    this.replayingId = 0;
    this.unstampedId = 0;
    // If the replica is still past the bootstrap's end, this overlap ends at once.
    const { bootstrap: dump } = this;
    if (dump && !this.isInOverlapOf(dump))
      this.overlaps.unshift({ dump, hasTransactionalTables: true, isLoaded: true });
  }

  /** Whether the replica has all that the dump holds, and a load of a later dump has begun. */
  private isSuperseded({ scope, due }: Dump): boolean {
    const hasNewEvents = scope.isBootstrap || due.eventId > Math.max(this.readStatus() ?? 0, this.unstampedId);
    return !hasNewEvents && due.eventId < this.dump.due.eventId;
  }

  private follow(dump: Dump): void {
    const [before, now] = [this.dump.scope.statement.pattern, dump.scope.statement.pattern];
    if (before.include !== now.include || before.exclude !== now.exclude) this.isAllChanged = true;
    if (dump.scope.isBootstrap) this.dumps = [dump];
    else if (dump !== this.dump) this.dumps.push(dump);
  }

  private overlapDatabase(dump: Dump): void {
    this.overlaps = [{ dump, hasTransactionalTables: true, isLoaded: false }];
    // A fail-back may send any table under `_bootstrap`.
    for (const name of dump.scope.failback ? this.sourceDatabase.names() : []) {
      for (const history of this.sourceDatabase.namedBetween(name, dump.start.eventId, dump.end.eventId))
        this.tableBootstraps.set(history, dump);
    }
  }

  private overlapTables(dump: Dump): void {
    const tables = dump.bootstrapped.filter(({ table }) => table.dbName === this.sourceDatabase.name);
    const names = new Set(tables.map(({ table }) => table.tableName));
    for (const { history } of tables) this.tableBootstraps.set(history, dump);
    // A dump looks each table up by name when its turn comes, so it may send one that took the name meanwhile.
    for (const name of names) {
      for (const history of this.sourceDatabase.namedBetween(name, dump.start.eventId, dump.end.eventId))
        if (!isTransactional(history.table)) this.tableBootstraps.set(history, dump);
    }
    const hasTransactionalTables = tables.some(({ table }) => isTransactional(table));
    this.overlaps.push({ dump, names, hasTransactionalTables, isLoaded: false });
  }

  private openLoad(): void {
    if (!this.isLoading)
      this.replicaDatabase.loads.push({ from: this.replica.clock.now, to: Number.POSITIVE_INFINITY });
    this.isLoading = true;
    this.loadStartedAt = this.source.clock.now;
  }

  private closeLoad(): void {
    const { loads } = this.replicaDatabase;
    if (this.isLoading) loads.push({ from: (loads.pop() as Span).from, to: this.replica.clock.now });
    this.isLoading = false;
  }

  private addMetadataOnlySpan(dump: Dump): void {
    const spans = this.metadataOnlySpans;
    let from = dump.scope.isBootstrap ? 0 : this.source.clock.asOfEvent(dump.fromId);
    let to = dump.bootstrapped.length > 0 || dump.scope.isBootstrap ? dump.end.at : dump.due.at;
    const last = spans.at(-1);
    if (last && last.to >= from) {
      [from, to] = [Math.min(from, last.from), Math.max(to, last.to)];
      spans.pop();
    }
    spans.push({ from, to });
  }
}
