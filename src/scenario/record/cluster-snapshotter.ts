// Describes one cluster at one moment. It is asked at every trace event, so it reads only the tables that have changed.
import type { Cluster } from "../../emulator/cluster/cluster.js";
import { isWithin } from "../../emulator/hdfs/paths.js";
import { isTransactional, kindOf } from "../../emulator/metastore/objects/kinds.js";
import { qualifiedName, type Table } from "../../emulator/metastore/objects/objects.js";
import { LAST_REPL_ID } from "../../emulator/metastore/objects/repl-parameters.js";
import type { ValidWriteIds } from "../../emulator/metastore/objects/valid-write-ids.js";
import { partitionsOrTable } from "../../emulator/metastore/operations/partitions.js";
import { type TxnSnapshot, takeSnapshot, validWriteIds } from "../../emulator/metastore/txn/snapshot.js";
import type { AcidState } from "../../emulator/storage/acid-state.js";
import { type LocatedRow, showRows } from "../../invariants/snapshot/difference.js";
import { fingerprintOf, plus } from "../../invariants/snapshot/fingerprint.js";
import { describeColumns, type PartitionSnapshot, type TableSnapshot } from "../../invariants/snapshot/snapshot.js";
import { START_MS } from "../../sim/simulation.js";
import { describeFolders, stateOf, visibleChildren } from "./folders.js";
import { PartitionCache } from "./partition-cache.js";
import type { ClusterView, DatabaseView, FolderView, TableView, TxnView } from "./recording.js";

const MAX_ROWS = 20;
const MAX_FOLDERS = 20;
const MAX_TXNS = 12;

/** Changes with any row of the backend, and so whenever a reader's write ids may have. */
const TXN_VERSION = "SELECT total_changes()";

/** Table properties that change often, as when a load sets `repl.last.id` after each event, and affect no row. */
const BOOKKEEPING =
  /^(repl\.last\.id|transient_lastDdlTime|numFiles|numRows|totalSize|rawDataSize|COLUMN_STATS_ACCURATE)$/;

interface CachedTable {
  readonly partitionCache: PartitionCache;
  readonly tableSnapshot: TableSnapshot;
  readonly view: TableView;
  readonly writeIds: ValidWriteIds | undefined;
  /** The directories that hold all of the table's files. */
  readonly roots: readonly string[];
  /** Changes with the table's write ids, partitions and files. A new definition removes the entry instead. */
  readonly cacheKey: string;
}

export class ClusterSnapshotter {
  private readonly cachedTables = new Map<string, CachedTable>();
  private readonly listings = new Map<string, readonly Table[]>();
  private databases: readonly DatabaseView[] = [];
  private txnVersion: number | undefined;
  private readonly tableNames = new Map<number, string>();
  private readonly partitionChanges = new Map<string | undefined, number>();

  /** It learns of changes from the catalog, so to take several views it must be made before the cluster has tables. */
  constructor(private readonly cluster: Cluster) {
    cluster.catalog.tables.observers.push((id, table) => {
      this.listings.clear();
      const name = this.tableNames.get(id) ?? "";
      const known = this.cachedTables.get(name)?.tableSnapshot.table;
      if (!table || !known || shapeOf(table) !== shapeOf(known)) this.cachedTables.delete(name);
      if (table) this.tableNames.set(id, qualifiedName(table));
    });
    cluster.catalog.partitions.observers.push((id) => {
      const name = this.tableNames.get(id);
      this.partitionChanges.set(name, (this.partitionChanges.get(name) ?? 0) + 1);
    });
  }

  take(): ClusterView {
    const { cluster } = this;
    const { backend } = cluster;
    this.databases = this.readDatabases();
    return {
      name: cluster.name,
      version: cluster.versionName,
      isRunning: cluster.running,
      oldestEventId: cluster.events.oldestId,
      databases: this.databases,
      txns: this.readTxns(),
      txnCount: backend.value("SELECT count(*) FROM TXNS") ?? 0,
    };
  }

  /** A database's tables by name, as of the last `take`. */
  tablesOf(dbName: string): Map<string, TableSnapshot> {
    const tables = this.databases.find(({ name }) => name === dbName)?.tables ?? [];
    return new Map(
      tables.map(({ name }) => [name, (this.cachedTables.get(`${dbName}.${name}`) as CachedTable).tableSnapshot]),
    );
  }

  private readDatabases(): DatabaseView[] {
    const { catalog, backend } = this.cluster;
    const snapshot = takeSnapshot(this.cluster);
    const txnVersion = backend.value<number>(TXN_VERSION);
    const databases = catalog.databases.names().map((name) => {
      const listing = this.listings.get(name) ?? catalog.tables.list(name);
      this.listings.set(name, listing);
      const tables = listing.map((table) => {
        const cached = this.readTable(table, snapshot, txnVersion !== this.txnVersion);
        this.cachedTables.set(qualifiedName(table), cached);
        return cached.view;
      });
      return { name, status: catalog.databases.get(name)?.parameters[LAST_REPL_ID], tables };
    });
    this.txnVersion = txnVersion;
    return databases.filter(({ name, status, tables }) => name !== "default" || status || tables.length > 0);
  }

  private readTable(table: Table, snapshot: TxnSnapshot, haveTxnsChanged: boolean): CachedTable {
    const { cluster } = this;
    const name = qualifiedName(table);
    const last = this.cachedTables.get(name);
    let writeIds = last?.writeIds;
    if (!last?.cacheKey.startsWith(`${cluster.versionName} `) || haveTxnsChanged)
      writeIds = isTransactional(table) ? validWriteIds(cluster, table, snapshot) : undefined;
    const cacheKeyOf = (roots: readonly string[]): string =>
      `${cluster.versionName} ${writeIds} ${this.partitionChanges.get(name)} ${roots.map((root) => cluster.inspector.stat(root)?.version)}`;
    if (last && last.cacheKey === cacheKeyOf(last.roots)) return last;

    const partitionCache = last?.partitionCache ?? new PartitionCache(cluster, table);
    const states = new Map<PartitionSnapshot, AcidState | undefined>();
    for (const partition of partitionsOrTable(cluster, table)) {
      const state = writeIds && stateOf(cluster, (partition ?? table).sd.location, writeIds);
      states.set(partitionCache.read(partition, writeIds, state), state);
    }
    const parts = [...states.keys()];
    const { location } = table.sd;
    const elsewhere = parts.map((part) => locationOf(table, part)).filter((found) => !isWithin(found, location));
    const roots = [location, ...elsewhere].filter((root) => root !== "" && cluster.inspector.knows(root));
    const tableSnapshot = {
      table,
      columns: describeColumns(table),
      partitionsFingerprint: parts.reduce((sum, part) => plus(sum, fingerprintOf(part.name)), 0),
      rowsFingerprint: parts.reduce((sum, part) => plus(sum, part.fingerprint), 0),
      parts: (): PartitionSnapshot[] => parts,
    };
    return {
      partitionCache,
      tableSnapshot,
      view: { ...this.describe(table, states, writeIds), fingerprint: tableSnapshot.rowsFingerprint },
      writeIds,
      roots,
      cacheKey: cacheKeyOf(roots),
    };
  }

  private describe(
    table: Table,
    states: ReadonlyMap<PartitionSnapshot, AcidState | undefined>,
    writeIds: ValidWriteIds | undefined,
  ): Omit<TableView, "fingerprint"> {
    const parts = [...states.keys()];
    const sightings: LocatedRow[] = [];
    let rowCount = 0;
    for (const part of parts) {
      for (const { uri, records } of part.files) {
        if (rowCount < MAX_ROWS)
          sightings.push(...records.slice(0, MAX_ROWS - rowCount).map((record) => ({ part, uri, record })));
        rowCount += records.length;
      }
    }
    // Only the last folders are shown, since a table's newest partitions and deltas are listed last.
    const folders: FolderView[] = [];
    let folderCount = 0;
    for (const part of parts.toReversed()) {
      const location = locationOf(table, part);
      const children = visibleChildren(this.cluster, location);
      folderCount += children.length;
      if (folders.length >= MAX_FOLDERS) continue;
      const shown = describeFolders(
        this.cluster,
        table,
        location,
        children.slice(folders.length - MAX_FOLDERS),
        writeIds,
        states.get(part),
      );
      folders.unshift(
        ...shown.map((folder) => (part.name ? { ...folder, name: `${part.name}/${folder.name}` } : folder)),
      );
    }
    const { columns, missing: rows } = showRows(table, sightings, []);
    const error = parts.find((part) => part.error)?.error;
    return { name: table.tableName, kind: kindOf(table), columns, rows, rowCount, error, folders, folderCount };
  }

  private readTxns(): TxnView[] {
    const { backend, heartbeats } = this.cluster;
    const sql = `SELECT TXN_ID, TXN_STATE, TXN_STARTED,
        (SELECT RTM_SRC_TXN_ID FROM REPL_TXN_MAP WHERE RTM_TARGET_TXN_ID = TXN_ID),
        (SELECT group_concat(DISTINCT TC_TABLE) FROM TXN_COMPONENTS WHERE TC_TXNID = TXN_ID)
      FROM (SELECT * FROM TXNS ORDER BY TXN_STATE DESC, TXN_ID LIMIT ${MAX_TXNS}) ORDER BY TXN_STATE DESC, TXN_ID`;
    return backend
      .all<[number, string, number, number | null, string | null]>(sql)
      .map(([id, state, startedMs, sourceTxnId, writes]) => ({
        id,
        state: state === "o" ? "open" : "aborted",
        startedMs: startedMs - START_MS,
        isBeating: heartbeats.isBeating(id),
        sourceTxnId: sourceTxnId ?? undefined,
        writes: writes ?? "",
      }));
  }
}

function shapeOf(table: Table): string {
  return JSON.stringify({
    ...table,
    parameters: Object.entries(table.parameters).filter(([key]) => !BOOKKEEPING.test(key)),
  });
}

function locationOf(table: Table, { partition }: PartitionSnapshot): string {
  return (partition ?? table).sd.location;
}
