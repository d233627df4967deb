// Everything that one table has shown a reader, from its creation, through its renames, to its drop.
// It is told what may have changed, and reads only that again.
import type { Cluster } from "../../emulator/cluster.js";
import { isPartitioned, isTransactional } from "../../emulator/metastore/kinds.js";
import type { Partition, Table } from "../../emulator/metastore/objects.js";
import type { StoredRecord } from "../../emulator/storage/codec.js";
import { parseAcidDirectory } from "../../emulator/storage/layout.js";
import { type TxnSnapshot, validWriteIds } from "../../emulator/txn/snapshot.js";
import type { ValidWriteIds } from "../../emulator/txn/valid-write-ids.js";
import { fingerprintOf, minus, plus } from "../fingerprint.js";
import { describeColumns, type Part, readPart, type TablePicture } from "../picture.js";
import { Excuses } from "./excuses.js";
import { countWhile } from "./search.js";
import type { TxnHistory } from "./txn-history.js";

const PARAMETERS_THAT_READERS_HEED = /^(skip\.|serialization\.|transactional|storage_handler)|\.delim$/i;

/** A table between two of its changes. */
export interface TableState extends TablePicture {
  readonly history: TableHistory;
  readonly isExcused: boolean;
}

/** What a table's history needs of its cluster's. */
export interface Surroundings {
  readonly cluster: Cluster;
  watch(uri: string, listener: () => void): () => void;
  filesChanged(table: TableHistory): void;
}

interface Directory {
  /** What it has shown, and from when by the history's clock. `part` is absent while there is no such partition. */
  readonly versions: { readonly at: number; readonly part: Part | undefined }[];
  /** As last read. Compaction changes its files, but adds no version. */
  part?: Part;
  location?: string;
  unwatch?: () => void;
}

/** Whether the same files give the same rows under two definitions. */
function readAlike(a: Table, b: Table): boolean {
  const isSame = (x: unknown, y: unknown): boolean => x === y || JSON.stringify(x) === JSON.stringify(y);
  const matters = (key: string): boolean =>
    a.parameters[key] !== b.parameters[key] && PARAMETERS_THAT_READERS_HEED.test(key);
  return (
    a.tableType === b.tableType &&
    isSame(a.sd, b.sd) &&
    isSame(a.partitionKeys, b.partitionKeys) &&
    ![a, b].some(({ parameters }) => Object.keys(parameters).some(matters))
  );
}

function hidesMore(now: ValidWriteIds, before: ValidWriteIds): boolean {
  return now.highWatermark < before.highWatermark || [...now.open, ...now.aborted].some((id) => before.isValid(id));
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
  private readonly directories = new Map<string, Directory>();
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

  writeIdsChanged(): void {
    this.areWriteIdsStale = true;
  }

  partitionChanged(name: string): void {
    this.stale.add(name);
  }

  part(name: string): Part | undefined {
    return this.directories.get(name)?.part;
  }

  parts(): Part[] {
    return [...this.directories.values()].flatMap(({ part }) => part ?? []);
  }

  partAt(name: string, at: number): Part | undefined {
    const versions = this.directories.get(name)?.versions ?? [];
    return versions[countWhile(versions, (version) => version.at <= at) - 1]?.part;
  }

  /** Whether one of its directories has ever shown exactly these rows. */
  hasShownPart({ fingerprint }: Part): boolean {
    return this.shownParts.has(fingerprint);
  }

  /** Whether it has ever shown this row. The index is built only when someone asks. */
  hasShownRow(fingerprint: number): boolean {
    for (const { records } of this.unindexed.flatMap(({ files }) => files)) {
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
      for (const { unwatch } of this.directories.values()) unwatch?.();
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

    const names = [...this.stale];
    this.stale.clear();
    for (const name of names) this.readDirectory(name, at);
    const { state, partitionsFingerprint, rowsFingerprint } = this;
    const isSame =
      state?.rowsFingerprint === rowsFingerprint &&
      state.partitionsFingerprint === partitionsFingerprint &&
      state.columns === columns &&
      state.isExcused === this.excuses.any &&
      state.table.tableName === table.tableName &&
      state.table.dbName === table.dbName &&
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
    const { cluster } = this.surroundings;
    const directory = this.directories.get(name) ?? { versions: [] };
    this.directories.set(name, directory);
    const partition: Partition | undefined = name === "" ? undefined : cluster.catalog.partitions.byName(table, name);
    const location = (name === "" && !isPartitioned(table) ? table : partition)?.sd.location;
    if (location !== directory.location) this.watch(directory, name, location);

    const before = directory.part;
    const part = location === undefined ? undefined : readPart(cluster, table, partition, writeIds);
    directory.part = part;
    if (location && writeIds && this.hidesFiles(location, writeIds)) this.unsettled.add(name);
    else this.unsettled.delete(name);
    if (before && part?.partition?.sd.location !== before.partition?.sd.location) this.disturbedAt = at;
    if (!part && before) this.excuses.replaced(before.partition?.sd.location ?? table.sd.location);
    if (part?.fingerprint === before?.fingerprint) return;

    directory.versions.push({ at, part });
    this.rowsFingerprint = plus(minus(this.rowsFingerprint, before?.fingerprint ?? 0), part?.fingerprint ?? 0);
    if (!before || !part) {
      this.partitionsFingerprint = (part ? plus : minus)(this.partitionsFingerprint, fingerprintOf(name));
    }
    if (part) {
      this.shownParts.add(part.fingerprint);
      this.unindexed.push(part);
    }
  }

  private watch(directory: Directory, name: string, location: string | undefined): void {
    directory.unwatch?.();
    directory.location = location;
    const listener = (): void => {
      this.stale.add(name);
      this.surroundings.filesChanged(this);
    };
    directory.unwatch = location ? this.surroundings.watch(location, listener) : undefined;
  }

  private hidesFiles(location: string, { highWatermark, open, aborted }: ValidWriteIds): boolean {
    const { inspector } = this.surroundings.cluster;
    if (!inspector.knows(location)) return false;
    return inspector.listIfExists(location).some(({ name }) => {
      const found = parseAcidDirectory(name);
      if (!found) return false;
      const isInside = (id: number): boolean => id <= found.maxWriteId && id >= found.minWriteId;
      // An open id below a base keeps readers from it, or from what the base is to replace.
      const isBelowBase = found.kind === "base" && (open[0] ?? Number.POSITIVE_INFINITY) <= found.maxWriteId;
      return found.maxWriteId > highWatermark || isBelowBase || open.some(isInside) || aborted.some(isInside);
    });
  }
}
