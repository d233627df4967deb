// Describes one directory of a table. The page shows its first rows and its last folders, so a write that only adds
// to it costs no look at the rest.
import { byName, putSorted, removeSorted } from "../../collections/sorted-list.js";
import { sum } from "../../collections/sum.js";
import type { Cluster } from "../../emulator/cluster/cluster.js";
import type { FileStatus, TakeChanges } from "../../emulator/hdfs/namespace.js";
import { isHidden } from "../../emulator/hdfs/paths.js";
import type { FileRecords } from "../../emulator/storage/file-records.js";
import { parseAcidDirectory } from "../../emulator/storage/layout.js";
import type { TableHistory } from "../../invariants/history/table-history.js";
import type { LocatedRow } from "../../invariants/snapshot/difference.js";
import { fingerprintOfFiles, plus } from "../../invariants/snapshot/fingerprint.js";
import type { PartitionSnapshot } from "../../invariants/snapshot/snapshot.js";
import { describeFolders, stateOf } from "./folders.js";
import type { FolderView } from "./recording.js";

export const MAX_ROWS = 20;

interface Child {
  readonly name: string;
  readonly writeId: number;
}

function childNamed(name: string): Child {
  return { name, writeId: parseAcidDirectory(name)?.maxWriteId ?? 0 };
}

/** Plain files come first. */
function byWriteId(a: Child, b: Child): number {
  return a.writeId - b.writeId || byName(a, b);
}

function countRows(files: readonly FileRecords[]): number {
  return sum(files, ({ records }) => records.length);
}

function onlyAddsTo(earlier: PartitionSnapshot | undefined, part: PartitionSnapshot): boolean {
  if (!earlier || part.earlier !== earlier) return false;
  return plus(earlier.rowSum, fingerprintOfFiles(part.gained)) === part.rowSum;
}

export class DirectorySnapshotter {
  part: PartitionSnapshot | undefined;
  rowCount = 0;
  firstRows: readonly LocatedRow[] = [];
  private location = "";
  private status: FileStatus | undefined;
  private takeChanges: TakeChanges | undefined;
  private children: Child[] = [];

  constructor(
    readonly name: string,
    private readonly cluster: Cluster,
    private readonly history: TableHistory,
  ) {}

  get folderCount(): number {
    return this.children.length;
  }

  update(): void {
    const part = this.history.part(this.name);
    if (part !== this.part) this.readRows(part);
    this.part = part;
    this.location = part ? (part.partition ?? this.history.table).sd.location : "";
    this.readChildren();
  }

  lastFolders(count: number): FolderView[] {
    const { cluster, history, location, name, status } = this;
    const { table, writeIds } = history;
    const last = this.children.slice(-count);
    const shown = status?.isDirectory === false ? [status] : last.flatMap((child) => status?.child(child.name) ?? []);
    // Whether a reader takes a delta above the floor depends on no other.
    const standAlone = last.every(({ writeId }) => writeId > (history.directory(name)?.floor ?? 0));
    const state = writeIds && stateOf(cluster, location, writeIds, standAlone ? shown : undefined);
    const folders = describeFolders(cluster, table, location, shown, writeIds, state);
    return name ? folders.map((folder) => ({ ...folder, name: `${name}/${folder.name}` })) : folders;
  }

  private readRows(part: PartitionSnapshot | undefined): void {
    const lastShown = this.firstRows[MAX_ROWS - 1]?.uri;
    if (part && lastShown && onlyAddsTo(this.part, part) && part.gained.every(({ uri }) => uri > lastShown)) {
      this.rowCount += countRows(part.gained);
      return;
    }
    const files = part?.files ?? [];
    const rows: LocatedRow[] = [];
    for (const { uri, records } of files)
      for (const record of records.slice(0, MAX_ROWS - rows.length))
        rows.push({ part: part as PartitionSnapshot, uri, record });
    this.firstRows = rows;
    this.rowCount = countRows(files);
  }

  private readChildren(): void {
    const { inspector } = this.cluster;
    const { location } = this;
    const status = location !== "" && inspector.knows(location) ? inspector.stat(location) : undefined;
    if (status && status === this.status && this.takeChanges) {
      for (const [name, change] of this.takeChanges())
        (change === "gone" ? removeSorted : putSorted)(this.children, childNamed(name), byWriteId);
      return;
    }
    this.status = status;
    this.takeChanges = status?.isDirectory ? status.watchChildren() : undefined;
    const names = status ? inspector.list(location).map(({ name }) => name) : [];
    this.children = names.flatMap((name) => (isHidden(name) ? [] : childNamed(name))).sort(byWriteId);
  }
}
