// Everything that one table has shown a reader, from its creation, through its renames, to its drop.
// It is told what may have changed, and reads only that again.
import type { Cluster } from "../../emulator/cluster.js";
import { sameDescriptors, sameFields } from "../../emulator/metastore/equality.js";
import { isPartitioned, isTransactional } from "../../emulator/metastore/kinds.js";
import type { Parameters, Partition, Table } from "../../emulator/metastore/objects.js";
import type { StoredRecord } from "../../emulator/storage/codec.js";
import { type TxnSnapshot, validWriteIds } from "../../emulator/txn/snapshot.js";
import type { ValidWriteIds } from "../../emulator/txn/valid-write-ids.js";
import { nextWriteId } from "../../emulator/txn/write-ids.js";
import { fingerprintOf, minus, plus } from "../fingerprint.js";
import { describeColumns, type Part, type TablePicture } from "../picture.js";
import { DirectoryHistory } from "./directory-history.js";
import { Excuses } from "./excuses.js";
import type { Locations } from "./locations.js";
import type { TxnHistory } from "./txn-history.js";
import { hidesMore } from "./visibility.js";

const PARAMETERS_THAT_READERS_HEED = /^(skip\.|serialization\.|transactional|storage_handler)|\.delim$/i;

/** A table between two of its changes. */
export interface TableState extends TablePicture {
  readonly history: TableHistory;
  readonly isExcused: boolean;
}

/** What a table's history needs of its cluster's. */
export interface Surroundings {
  readonly cluster: Cluster;
  readonly locations: Locations;
  filesChanged(table: TableHistory): void;
}

export function haveOneName(a: Table, b: Table): boolean {
  return a.tableName === b.tableName && a.dbName === b.dbName;
}

/** Whether the same files give the same rows under two definitions. */
function readAlike(a: Table, b: Table): boolean {
  return (
    a.tableType === b.tableType &&
    sameDescriptors(a.sd, b.sd) &&
    sameFields(a.partitionKeys, b.partitionKeys) &&
    !changesReading(a.parameters, b.parameters) &&
    !changesReading(b.parameters, a.parameters)
  );
}

function changesReading(parameters: Parameters, others: Parameters): boolean {
  for (const key in parameters) {
    if (parameters[key] !== others[key] && PARAMETERS_THAT_READERS_HEED.test(key)) return true;
  }
  return false;
}

export class TableHistory {
  /** The latest definition in the catalog, which the last state may not have caught up with. */
  table: Table;
  isDropped = false;
  state: TableState | undefined;
  /** What a new reader got at the last refresh. */
  writeIds: ValidWriteIds | undefined;
  readonly writers = new Map<number, TxnHistory>();
  readonly excuses = new Excuses();
  /** The event that made it transactional, if it was created plain. Infinite while it is plain. */
  convertedAtId: number | undefined;
  hasChangedColumns = false;
  /** When a TRUNCATE, DROP, rename or new definition, which no snapshot hides, last hit it, by the history's clock. */
  disturbedAt = 0;
  /** How its files were last changed without Hive knowing, as a clause. */
  meddling: string | undefined;
  /** The last statement, other than a load, that wrote to it. */
  lastWrite: string | undefined;

  private areWriteIdsStale = true;
  private readonly directories = new Map<string, DirectoryHistory>();
  private readonly stale = new Set<string>();
  /** Those with files of write ids that a reader does not see, or not yet. */
  private readonly unsettled = new Set<string>();
  private read: { table: Table; columns: string; acidVersion: number } | undefined;
  private partitionsFingerprint = 0;
  private rowsFingerprint = 0;
  private readonly shownRows = new Set<number>();
  private readonly shownFiles = new WeakSet<readonly StoredRecord[]>();
  private readonly shownParts = new Set<number>();
  private unindexed: Part[] = [];

  constructor(
    private readonly surroundings: Surroundings,
    table: Table,
  ) {
    this.table = table;
  }

  /** Whether its rows can change with no change to its files. */
  get isUnsettled(): boolean {
    return this.unsettled.size > 0;
  }

  /** False if all its write ids have ended and are known, so that only a purge can change what they mean. */
  get mayHaveNewWriteIds(): boolean {
    const { writeIds, table, surroundings } = this;
    if (writeIds?.acidVersion !== 2 || writeIds.open.length > 0) return true;
    return nextWriteId(surroundings.cluster, table) !== writeIds.highWatermark + 1;
  }

  writeIdsChanged(): void {
    this.areWriteIdsStale = true;
  }

  /** Tells whether a reader might notice. */
  partitionChanged(name: string, partition: Partition | undefined): boolean {
    const known = this.part(name)?.partition;
    if (known && partition && sameDescriptors(known.sd, partition.sd)) return false;
    this.stale.add(name);
    return true;
  }

  part(name: string): Part | undefined {
    return this.directories.get(name)?.part;
  }

  parts(): Part[] {
    return [...this.directories.values()].flatMap(({ part }) => part ?? []);
  }

  partAt(name: string, at: number): Part | undefined {
    return this.directories.get(name)?.partAt(at);
  }

  /** Whether one of its directories has ever shown exactly these rows. */
  hasShownPart({ fingerprint }: Part): boolean {
    return this.shownParts.has(fingerprint);
  }

  /** Whether it has ever shown this row. The index is built only when someone asks. */
  hasShownRow(fingerprint: number): boolean {
    for (const { records } of this.unindexed.flatMap(({ gained }) => gained)) {
      if (this.shownFiles.has(records)) continue;
      this.shownFiles.add(records);
      for (const { row } of records) this.shownRows.add(fingerprintOf(row));
    }
    this.unindexed = [];
    return this.shownRows.has(fingerprint);
  }

  /** Reads what may have changed, and gives the names of the directories that it read. `state` is new if a reader could tell. */
  refresh(at: number, eventId: number, snapshot: () => TxnSnapshot): string[] {
    const { table } = this;
    if (this.isDropped) {
      for (const directory of this.directories.values()) directory.close();
      this.unsettled.clear();
      this.state = undefined;
      return [];
    }
    const columns = this.takeInDefinition(at);
    if (!isTransactional(table)) this.convertedAtId = Number.POSITIVE_INFINITY;
    else if (this.convertedAtId === Number.POSITIVE_INFINITY) this.convertedAtId = eventId;
    // Most refreshes follow a stamp or a new DDL time, and need no query.
    if (this.stale.size > 0 || this.areWriteIdsStale) {
      const { cluster } = this.surroundings;
      this.takeInWriteIds(isTransactional(table) ? validWriteIds(cluster, table, snapshot()) : undefined);
      this.areWriteIdsStale = false;
    }

    // Clearing a set allocates, even an empty one.
    const names = this.stale.size > 0 ? [...this.stale] : [];
    if (names.length > 0) this.stale.clear();
    for (const name of names) this.readDirectory(name, at);
    const { state, partitionsFingerprint, rowsFingerprint } = this;
    const isSame =
      state?.rowsFingerprint === rowsFingerprint &&
      state.partitionsFingerprint === partitionsFingerprint &&
      state.columns === columns &&
      state.isExcused === this.excuses.any &&
      haveOneName(state.table, table) &&
      state.table.tableType === table.tableType &&
      isTransactional(state.table) === isTransactional(table);
    if (isSame) return names;
    const parts = (): Part[] => [...this.directories.keys()].flatMap((name) => this.partAt(name, at) ?? []);
    const isExcused = this.excuses.any;
    this.state = { history: this, table, columns, partitionsFingerprint, rowsFingerprint, isExcused, parts };
    return names;
  }

  private markAllStale(): void {
    for (const name of this.directories.keys()) this.stale.add(name);
  }

  private takeInDefinition(at: number): string {
    const { table, read } = this;
    const { acidVersion } = this.surroundings.cluster.capabilities;
    if (read?.table === table && read.acidVersion === acidVersion) return read.columns;
    const isAlike = read?.acidVersion === acidVersion && readAlike(read.table, table);
    this.read = { table, columns: isAlike ? read.columns : describeColumns(table), acidVersion };
    if (!isAlike || !haveOneName(read.table, table)) {
      for (const directory of this.directories.values()) directory.forget();
    }
    if (!isAlike) {
      this.disturbedAt = at;
      this.areWriteIdsStale = true;
      this.markAllStale();
      if (!isPartitioned(table)) this.stale.add("");
    }
    if (read && read.columns !== this.read.columns) this.hasChangedColumns = true;
    return this.read.columns;
  }

  private takeInWriteIds(now: ValidWriteIds | undefined): void {
    const before = this.writeIds;
    this.writeIds = now;
    if (!now || !before) return;
    if (hidesMore(now, before)) this.markAllStale();
    else if (this.isUnsettled && String(now) !== String(before))
      for (const name of this.unsettled) this.stale.add(name);
  }

  private readDirectory(name: string, at: number): void {
    const { table, writeIds } = this;
    const { catalog } = this.surroundings.cluster;
    const directory = this.directories.get(name) ?? this.addDirectory(name);
    const before = directory.part;
    const holder = name === "" && !isPartitioned(table) ? table : catalog.partitions.byName(table, name);
    directory.read(at, table, holder, writeIds);
    const { part } = directory;
    if (directory.isUnsettled) this.unsettled.add(name);
    else this.unsettled.delete(name);
    if (before && part?.partition?.sd.location !== before.partition?.sd.location) this.disturbedAt = at;
    if (!part && before) this.excuses.replaced(before.partition?.sd.location ?? table.sd.location);
    if (part?.fingerprint === before?.fingerprint) return;

    this.rowsFingerprint = plus(minus(this.rowsFingerprint, before?.fingerprint ?? 0), part?.fingerprint ?? 0);
    if (!before || !part) {
      this.partitionsFingerprint = (part ? plus : minus)(this.partitionsFingerprint, fingerprintOf(name));
    }
    if (part) {
      this.shownParts.add(part.fingerprint);
      this.unindexed.push(part);
    }
  }

  private addDirectory(name: string): DirectoryHistory {
    const { surroundings } = this;
    const directory = new DirectoryHistory(name, surroundings.cluster, surroundings.locations, () => {
      this.stale.add(name);
      surroundings.filesChanged(this);
    });
    this.directories.set(name, directory);
    return directory;
  }
}
