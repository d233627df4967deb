// Describes one table, through its renames. It reads again only the directories that it is told of.
import { byName, putSorted, removeSorted } from "../../collections/sorted-list.js";
import type { Cluster } from "../../emulator/cluster/cluster.js";
import { kindOf } from "../../emulator/metastore/objects/kinds.js";
import type { TableHistory, TableState } from "../../invariants/history/table-history.js";
import { type LocatedRow, showRows } from "../../invariants/snapshot/difference.js";
import { DirectorySnapshotter, MAX_ROWS } from "./directory-snapshotter.js";
import type { FolderView, TableView } from "./recording.js";

const MAX_FOLDERS = 20;

export class TableSnapshotter {
  private readonly directories = new Map<string, DirectorySnapshotter>();
  /** Those that exist, and those of them that cannot be read, by name. */
  private readonly sorted: DirectorySnapshotter[] = [];
  private readonly unreadable: DirectorySnapshotter[] = [];
  private rowCount = 0;
  private folderCount = 0;

  constructor(
    private readonly cluster: Cluster,
    private readonly history: TableHistory,
  ) {
    for (const { name } of history.parts()) this.update(name);
  }

  take({ table, rowsFingerprint: fingerprint }: TableState, changed: Iterable<string>): TableView {
    for (const name of changed) this.update(name);
    const { sorted, rowCount, folderCount } = this;
    const firstRows: LocatedRow[] = [];
    for (let at = 0; firstRows.length < Math.min(MAX_ROWS, rowCount); at++)
      firstRows.push(...(sorted[at] as DirectorySnapshotter).firstRows.slice(0, MAX_ROWS - firstRows.length));
    // Only the last folders are shown, since a table's newest partitions and deltas are listed last.
    const folders: FolderView[] = [];
    for (let at = sorted.length - 1; at >= 0 && folders.length < Math.min(MAX_FOLDERS, folderCount); at--)
      folders.unshift(...(sorted[at] as DirectorySnapshotter).lastFolders(MAX_FOLDERS - folders.length));
    const { columns, missing: rows } = showRows(table, firstRows, []);
    const error = this.unreadable[0]?.part?.error;
    return {
      name: table.tableName,
      kind: kindOf(table),
      columns,
      rows,
      rowCount,
      error,
      folders,
      folderCount,
      fingerprint,
    };
  }

  private update(name: string): void {
    const directory = this.directories.get(name) ?? new DirectorySnapshotter(name, this.cluster, this.history);
    this.directories.set(name, directory);
    const { rowCount, folderCount } = directory;
    directory.update();
    this.rowCount += directory.rowCount - rowCount;
    this.folderCount += directory.folderCount - folderCount;
    (directory.part ? putSorted : removeSorted)(this.sorted, directory, byName);
    (directory.part?.error ? putSorted : removeSorted)(this.unreadable, directory, byName);
  }
}
