// Everything that one table has shown a reader, from its creation, through its renames, to its drop.
// It is told what may have changed, and reads only that again.

import type { Cluster } from "../../emulator/cluster/cluster.js";
import { sameDescriptors } from "../../emulator/metastore/objects/equality.js";
import { isPartitioned, isTransactional } from "../../emulator/metastore/objects/kinds.js";
import type { Constraint, Partition, Table } from "../../emulator/metastore/objects/objects.js";
import type { ValidWriteIds } from "../../emulator/metastore/objects/valid-write-ids.js";
import { type TxnSnapshot, validWriteIds } from "../../emulator/metastore/txn/snapshot.js";
import { nextWriteId } from "../../emulator/metastore/txn/write-ids.js";
import { acidFormatOf } from "../../emulator/storage/acid/acid-formats.js";
import { SIZES } from "../../emulator/values/sizes.js";
import type { AcidFormatName } from "../../emulator/versions/profile.js";
import { lastReplIdOf } from "../../replicator/context/repl-state.js";
import { describeColumns, haveSameDefinition, readAlike } from "../snapshot/definition.js";
import type { FullTableSnapshot, PartitionSnapshot } from "../snapshot/snapshot.js";
import { DefinitionHistory, haveSameName } from "./definition-history.js";
import { DirectoryHistory } from "./directory-history.js";
import { DirectoryTotals } from "./directory-totals.js";
import type { FileChange, Locations } from "./locations.js";
import { ShownRows } from "./shown-rows.js";
import type { TxnOutcome } from "./txn-outcome.js";
import { type UnloggedWrite, UnloggedWrites } from "./unlogged-writes.js";
import { UnsettledDirectories } from "./unsettled-directories.js";
import { hidesMore } from "./visibility.js";

/** A table between two of its changes. */
export interface TableState extends FullTableSnapshot {
  readonly history: TableHistory;
  /** When it got this name, this definition and these constraints, by the history's clock. */
  readonly definedAt: number;
  /** The sum of its directories' `rowSum`. */
  readonly rowSum: number;
  readonly unlogged: readonly UnloggedWrite[];
}

/** What a table's history needs of its cluster's history. */
export interface HistoryContext {
  readonly cluster: Cluster;
  readonly locations: Locations;
  filesChanged(table: TableHistory): void;
  touched(table: TableHistory, change: FileChange): void;
}

export class TableHistory {
  /** The latest definition in the catalog, which the last state may not have caught up with. */
  table: Table;
  isDropped = false;
  state: TableState | undefined;
  /** The write ids that a new reader could see at the last refresh. */
  writeIds: ValidWriteIds | undefined;
  readonly writers = new Map<number, TxnOutcome>();
  readonly unlogged = new UnloggedWrites();
  /**
   * While the table was not transactional, a write had its files in place and then failed, or was overtaken by another
   * statement. Statistics may have missed its rows, or counted them twice.
   */
  hasMiscountedPlainWrite = false;
  readonly definitions = new DefinitionHistory();
  readonly shown: ShownRows;
  /** The highest write id that the table's counter has ever passed. */
  highestWriteId = 0;
  /** The highest `repl.last.id` that any of its partitions has ever had. */
  highestPartitionStamp = 0;
  /** The tick of the table's last TRUNCATE, DROP, rename or new definition. A reader's snapshot hides none of those. */
  disturbedAt = 0;
  /** How the table's files were last changed without Hive knowing, as a clause for a message. */
  outOfBandChange: string | undefined;
  /** The last statement, other than a load, that wrote to it. */
  lastWrite: string | undefined;

  private areWriteIdsStale = true;
  private areConstraintsStale = true;
  private unwatchRoot: (() => void) | undefined;
  private readonly directories = new Map<string, DirectoryHistory>();
  private readonly stale = new Set<string>();
  private readonly unsettled = new UnsettledDirectories();
  /** What the last refresh read the directories by. */
  private read: { table: Table; acidFormat: AcidFormatName } | undefined;
  private readonly totals = new DirectoryTotals();

  constructor(
    private readonly context: HistoryContext,
    table: Table,
  ) {
    this.table = table;
    this.shown = new ShownRows(context.cluster.sim.budget);
  }

  /** Whether its rows can change with no change to its files, as when an open transaction commits. */
  get isUnsettled(): boolean {
    return this.unsettled.names.size > 0;
  }

  get unsettledDirectories(): Iterable<string> {
    return this.unsettled.names;
  }

  /** False if all its write ids have ended and are known, so that only a purge can change what they mean. */
  get mayHaveNewWriteIds(): boolean {
    const { writeIds, table, context } = this;
    if (!writeIds || !acidFormatOf(writeIds).namedByWriteId || writeIds.open.size > 0) return true;
    return nextWriteId(context.cluster, table) !== writeIds.highWatermark + 1;
  }

  writeIdsChanged(): void {
    this.areWriteIdsStale = true;
  }

  rereadAll(): void {
    this.writeIdsChanged();
    this.constraintsChanged();
    this.markAllStale();
  }

  constraintsChanged(): void {
    this.areConstraintsStale = true;
  }

  /** Tells whether the change could alter what a query of the partition returns. */
  partitionChanged(name: string, partition: Partition | undefined): boolean {
    this.highestPartitionStamp = Math.max(this.highestPartitionStamp, lastReplIdOf(partition) ?? 0);
    const known = this.part(name)?.partition;
    if (known && partition && sameDescriptors(known.sd, partition.sd)) return false;
    this.stale.add(name);
    return true;
  }

  part(name: string): PartitionSnapshot | undefined {
    return this.directories.get(name)?.part;
  }

  parts(): PartitionSnapshot[] {
    return [...this.directories.values()].flatMap(({ part }) => part ?? []);
  }

  directory(name: string): DirectoryHistory | undefined {
    return this.directories.get(name);
  }

  /**
   * Reads what may have changed, and gives the names of the directories that it read. It replaces `state` only for a
   * change that a replica has to follow.
   */
  refresh(at: number, eventId: number, snapshot: () => TxnSnapshot): string[] {
    const { table, state } = this;
    if (this.isDropped) {
      for (const directory of this.directories.values()) directory.close();
      this.unwatchRoot?.();
      this.unsettled.names.clear();
      this.state = undefined;
      return [];
    }
    const isRedefined = this.takeInDefinition(at, eventId);
    const constraints = this.readConstraints(isRedefined);
    // Most refreshes follow a stamp or a new DDL time, and need no query.
    if (this.stale.size > 0 || this.areWriteIdsStale) {
      const { cluster } = this.context;
      this.takeInWriteIds(isTransactional(table) ? validWriteIds(cluster, table, snapshot()) : undefined);
      this.areWriteIdsStale = false;
    }
    const names = [...this.stale];
    this.stale.clear();
    for (const name of names) this.readDirectory(name, at);

    const { sums: totals } = this.totals;
    const { writes: unlogged } = this.unlogged;
    const isSameDefinition = state !== undefined && !isRedefined && constraints === state.constraints;
    const isSame =
      isSameDefinition &&
      state.unlogged === unlogged &&
      state.rowsFingerprint === totals.rowsFingerprint &&
      state.partitionsFingerprint === totals.partitionsFingerprint &&
      state.layoutFingerprint === totals.layoutFingerprint;
    if (isSame) return names;
    this.state = {
      history: this,
      table,
      definedAt: isSameDefinition ? state.definedAt : at,
      columns: isSameDefinition ? state.columns : describeColumns(table),
      constraints,
      unlogged,
      ...totals,
      parts: () => [...this.directories.values()].flatMap((directory) => directory.partAt(at) ?? []),
    };
    return names;
  }

  private markAllStale(): void {
    for (const name of this.directories.keys()) this.stale.add(name);
  }

  /** Tells whether its name or its replicated definition has changed. */
  private takeInDefinition(at: number, eventId: number): boolean {
    const { table, read } = this;
    const { cluster, locations } = this.context;
    const { acidFormat } = cluster.profile;
    if (read?.table === table && read.acidFormat === acidFormat) return false;
    this.read = { table, acidFormat };
    const isAlike = read?.acidFormat === acidFormat && readAlike(read.table, table);
    const isRenamed = !read || !haveSameName(read.table, table);
    if (!isAlike || isRenamed) {
      for (const directory of this.directories.values()) directory.forget();
      this.definitions.changed(read?.table, table, eventId);
    }
    if (!isAlike) {
      this.disturbedAt = at;
      this.areWriteIdsStale = true;
      this.markAllStale();
      if (!isPartitioned(table)) this.stale.add("");
      this.unwatchRoot?.();
      // Directories that no partition names yet are the table's files too.
      if (isPartitioned(table) && table.sd.location) {
        this.unwatchRoot = locations.watch(table.sd.location, (child, change) => {
          if (child !== undefined) this.context.touched(this, change);
        });
      }
    }
    return isRenamed || !haveSameDefinition(read.table, table);
  }

  /** Gives the array of the last state if the constraints have not changed, so that `===` tells. */
  private readConstraints(isRedefined: boolean): readonly Constraint[] {
    const known = this.state?.constraints;
    if (known && !this.areConstraintsStale && !(isRedefined && known.length > 0)) return known;
    this.areConstraintsStale = false;
    const constraints = this.context.cluster.catalog.constraints.list(this.table);
    for (const { name } of constraints) this.definitions.constraintNames.add(name);
    return known && JSON.stringify(known) === JSON.stringify(constraints) ? known : constraints;
  }

  private takeInWriteIds(now: ValidWriteIds | undefined): void {
    const before = this.writeIds;
    if (now && acidFormatOf(now).namedByWriteId)
      this.highestWriteId = Math.max(this.highestWriteId, nextWriteId(this.context.cluster, this.table) - 1);
    // A compaction in a transaction shows or hides directories with no change to the write ids.
    const mayMeetCompaction = now?.txns !== undefined && this.stale.size + this.unsettled.names.size > 0;
    if (now && before?.acidFormat === now.acidFormat && now.agreesWith(before) && !mayMeetCompaction) return;
    this.writeIds = now;
    if (!now || !before) return;
    if (hidesMore(now, before)) this.markAllStale();
    else for (const name of this.unsettled.affectedBy(before, now)) this.stale.add(name);
  }

  private readDirectory(name: string, at: number): void {
    const { table, writeIds } = this;
    const { catalog } = this.context.cluster;
    const directory = this.directories.get(name) ?? this.addDirectory(name);
    const before = directory.part;
    const holder = name === "" && !isPartitioned(table) ? table : catalog.partitions.byName(table, name);
    directory.read(at, table, holder, writeIds);
    const { part } = directory;
    this.unsettled.update(name, directory);
    if (before && part?.partition?.sd.location !== before.partition?.sd.location) this.disturbedAt = at;
    if (!part && before) this.unlogged.replaced(before.partition?.sd.location ?? table.sd.location);
    this.totals.replace(table, name, before, part);
    if (part && part.fingerprint !== before?.fingerprint) this.shown.add(part);
  }

  private addDirectory(name: string): DirectoryHistory {
    const { context } = this;
    context.cluster.sim.budget.hold(SIZES.directory);
    const directory = new DirectoryHistory(name, context.cluster, context.locations, {
      stale: () => {
        this.stale.add(name);
        context.filesChanged(this);
      },
      written: (change) => context.touched(this, change),
    });
    this.directories.set(name, directory);
    return directory;
  }
}
