// Takes pictures of one cluster, and reads again only what has changed since the last.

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
import { PartMemory } from "./part-memory.js";
import type { ClusterView, DatabaseView, FolderView, TableView, TxnView } from "./recording.js";

const MAX_ROWS = 20;
const MAX_FOLDERS = 20;
const MAX_TXNS = 12;

/** Changes whenever a reader's write ids may have. The backend keeps an answer until a table that it names is written. */
const TXN_VERSION = `SELECT total_changes()
  WHERE NOT EXISTS (SELECT 1 FROM TXNS, NEXT_TXN_ID, TXN_TO_WRITE_ID, NEXT_WRITE_ID WHERE 0)`;

/** A load stamps a table after every event, and none of these changes how it is read. */
const BOOKKEEPING =
  /^(repl\.last\.id|transient_lastDdlTime|numFiles|numRows|totalSize|rawDataSize|COLUMN_STATS_ACCURATE)$/;

interface TableShot {
  readonly memory: PartMemory;
  readonly picture: TableSnapshot;
  readonly view: TableView;
  readonly writeIds: ValidWriteIds | undefined;
  /** The directories that hold all its files. */
  readonly roots: readonly string[];
  /** Changes with anything but the table's own object that a reader's rows depend on. */
  readonly stamp: string;
}

export class ClusterCamera {
  private readonly shots = new Map<string, TableShot>();
  private readonly listings = new Map<string, readonly Table[]>();
  private databases: readonly DatabaseView[] = [];
  private txnVersion: number | undefined;
  private readonly tableNames = new Map<number, string>();
  private readonly partitionChanges = new Map<string | undefined, number>();

  /** Unless it takes only one picture, the cluster must be new. */
  constructor(private readonly cluster: Cluster) {
    cluster.catalog.tables.observers.push((id, table) => {
      this.listings.clear();
      const name = this.tableNames.get(id) ?? "";
      const known = this.shots.get(name)?.picture.table;
      if (!table || !known || shapeOf(table) !== shapeOf(known)) this.shots.delete(name);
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
    return new Map(tables.map(({ name }) => [name, (this.shots.get(`${dbName}.${name}`) as TableShot).picture]));
  }

  private readDatabases(): DatabaseView[] {
    const { catalog, backend } = this.cluster;
    const snapshot = takeSnapshot(this.cluster);
    const txnVersion = backend.value<number>(TXN_VERSION);
    const databases = catalog.databases.names().map((name) => {
      const listing = this.listings.get(name) ?? catalog.tables.list(name);
      this.listings.set(name, listing);
      const tables = listing.map((table) => {
        const shot = this.shoot(table, snapshot, txnVersion !== this.txnVersion);
        this.shots.set(qualifiedName(table), shot);
        return shot.view;
      });
      return { name, status: catalog.databases.get(name)?.parameters[LAST_REPL_ID], tables };
    });
    this.txnVersion = txnVersion;
    return databases.filter(({ name, status, tables }) => name !== "default" || status || tables.length > 0);
  }

  private shoot(table: Table, snapshot: TxnSnapshot, haveTxnsChanged: boolean): TableShot {
    const { cluster } = this;
    const name = qualifiedName(table);
    const last = this.shots.get(name);
    let writeIds = last?.writeIds;
    if (!last?.stamp.startsWith(`${cluster.versionName} `) || haveTxnsChanged)
      writeIds = isTransactional(table) ? validWriteIds(cluster, table, snapshot) : undefined;
    const stampOf = (roots: readonly string[]): string =>
      `${cluster.versionName} ${writeIds} ${this.partitionChanges.get(name)} ${roots.map((root) => cluster.inspector.stat(root)?.version)}`;
    if (last && last.stamp === stampOf(last.roots)) return last;

    const memory = last?.memory ?? new PartMemory(cluster, table);
    const states = new Map<PartitionSnapshot, AcidState | undefined>();
    for (const partition of partitionsOrTable(cluster, table)) {
      const state = writeIds && stateOf(cluster, (partition ?? table).sd.location, writeIds);
      states.set(memory.read(partition, writeIds, state), state);
    }
    const parts = [...states.keys()];
    const { location } = table.sd;
    const elsewhere = parts.map((part) => locationOf(table, part)).filter((found) => !isWithin(found, location));
    const roots = [location, ...elsewhere].filter((root) => root !== "" && cluster.inspector.knows(root));
    const picture = {
      table,
      columns: describeColumns(table),
      partitionsFingerprint: parts.reduce((sum, part) => plus(sum, fingerprintOf(part.name)), 0),
      rowsFingerprint: parts.reduce((sum, part) => plus(sum, part.fingerprint), 0),
      parts: (): PartitionSnapshot[] => parts,
    };
    return { memory, picture, view: this.describe(table, states, writeIds), writeIds, roots, stamp: stampOf(roots) };
  }

  private describe(
    table: Table,
    states: ReadonlyMap<PartitionSnapshot, AcidState | undefined>,
    writeIds: ValidWriteIds | undefined,
  ): TableView {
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
    // What happens to a table happens at the end of its listing.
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
