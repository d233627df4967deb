// Describes one cluster at one moment. It is asked at every trace event, so it reads only the tables that have changed.
import { byName, putSorted, removeSorted } from "../../collections/sorted-list.js";
import { LAST_REPL_ID } from "../../emulator/metastore/objects/repl-parameters.js";
import type { TxnRow } from "../../emulator/metastore/schema/txn-tables.js";
import type { ClusterHistory } from "../../invariants/history/cluster-history.js";
import type { TableHistory } from "../../invariants/history/table-history.js";
import { START_MS } from "../../sim/simulation.js";
import type { ClusterView, DatabaseView, TableView, TxnView } from "./recording.js";
import { TableSnapshotter } from "./table-snapshotter.js";

const MAX_TXNS = 12;

const TXN_DETAILS = `SELECT (SELECT RTM_SRC_TXN_ID FROM REPL_TXN_MAP WHERE RTM_TARGET_TXN_ID = ?1),
  (SELECT group_concat(DISTINCT TC_TABLE) FROM TXN_COMPONENTS WHERE TC_TXNID = ?1)`;

interface Listing {
  /** By name. A change replaces the list, since earlier views hold it. */
  tables: readonly TableView[];
  /** The directories that have changed since the last view, by their table's name. */
  readonly changes: Map<string, Set<string>>;
  /** The names of the tables that the last view read again. */
  lastChanged: readonly string[];
}

export class ClusterSnapshotter {
  private readonly listings = new Map<string, Listing>();
  private readonly tables = new WeakMap<TableHistory, TableSnapshotter>();

  constructor(readonly history: ClusterHistory) {}

  /** The history must have caught up. */
  take(): ClusterView {
    const { cluster } = this.history;
    const { catalog, txnStore } = cluster;
    const { open, aborted } = txnStore.txns.uncommitted;
    const names = catalog.databases.names();
    for (const name of names) if (!this.listings.has(name)) this.listen(name);
    for (const [name, listing] of this.listings) this.update(name, listing);
    const databases = names.map((name): DatabaseView => {
      const { tables } = this.listings.get(name) as Listing;
      return { name, status: catalog.databases.get(name)?.parameters[LAST_REPL_ID], tables };
    });
    return {
      name: cluster.name,
      version: cluster.versionName,
      oldestEventId: cluster.events.oldestId,
      databases: databases.filter(({ name, status, tables }) => name !== "default" || status || tables.length > 0),
      txns: this.readTxns([open, aborted]),
      txnCount: open.size + aborted.size,
    };
  }

  /** The names of the tables that may have changed between the last two views. */
  changedIn(dbName: string): readonly string[] {
    return this.listings.get(dbName)?.lastChanged ?? [];
  }

  private listen(dbName: string): void {
    const database = this.history.database(dbName);
    const changes = new Map(database.names().map((name) => [name, new Set<string>()]));
    this.listings.set(dbName, { tables: [], changes, lastChanged: [] });
    database.listeners.add((name, directories) => {
      const changed = changes.get(name) ?? new Set();
      changes.set(name, changed);
      for (const directory of directories) changed.add(directory);
    });
  }

  private update(dbName: string, listing: Listing): void {
    const { history } = this;
    listing.lastChanged = [...listing.changes.keys()];
    if (listing.changes.size === 0) return;
    const tables = [...listing.tables];
    for (const [name, directories] of listing.changes) {
      const state = history.database(dbName).now(name);
      if (!state) removeSorted(tables, { name }, byName);
      else {
        const snapshotter = this.tables.get(state.history) ?? new TableSnapshotter(history.cluster, state.history);
        this.tables.set(state.history, snapshotter);
        putSorted(tables, snapshotter.take(state, directories), byName);
      }
    }
    listing.tables = tables;
    listing.changes.clear();
  }

  private readTxns(lists: readonly Iterable<number>[]): TxnView[] {
    const { backend, heartbeats, txnStore } = this.history.cluster;
    const txns: TxnView[] = [];
    for (const ids of lists) {
      for (const id of ids) {
        if (txns.length === MAX_TXNS) return txns;
        const { state, startedMs } = txnStore.txns.get(id) as TxnRow;
        const [sourceTxnId, writes] = backend.all<[number | null, string | null]>(TXN_DETAILS, id)[0] ?? [];
        txns.push({
          id,
          state: state === "o" ? "open" : "aborted",
          startedMs: startedMs - START_MS,
          isBeating: heartbeats.isBeating(id),
          sourceTxnId: sourceTxnId ?? undefined,
          writes: writes ?? "",
        });
      }
    }
    return txns;
  }
}
