// The readers for which the cleaner waits before it deletes what a compaction has replaced.

import { qualifiedName } from "../../metastore/objects/objects.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import {
  type CompactionRequest,
  cleanableRequestIds,
  findRequest,
  readyRequestIds,
} from "../../metastore/txn/compaction-queue.js";
import { nextTxnId, REPL_CREATED } from "../../metastore/txn/txns.js";

/** What the cleaner found at its first pass after a compaction. */
interface Sighting {
  readonly request: CompactionRequest;
  readonly lockIds: ReadonlySet<number>;
  readonly nextTxnId: number;
}

export class AwaitedReaders {
  /** By request. Hive too keeps them only in memory. */
  private sightings = new Map<number, Sighting>();

  constructor(private readonly metastore: Metastore) {}

  get hasUnseenRequests(): boolean {
    return readyRequestIds(this.metastore).some((id) => !this.sightings.has(id));
  }

  /** Begins a pass of the cleaner. */
  look(): void {
    const { metastore } = this;
    this.sightings = new Map(readyRequestIds(metastore).map((id) => [id, this.sightings.get(id) ?? this.sight(id)]));
    for (const { request, nextTxnId } of this.unlocked()) {
      const missed = metastore.txnStore.txns
        .all()
        .find(({ id, state, type }) => id < nextTxnId && state === "o" && type !== REPL_CREATED);
      if (!missed) continue;
      const effect = `cleaned ${qualifiedName(request.table)} while transaction ${missed.id} was open`;
      metastore.departs("cleaner-misses-reader", effect);
    }
  }

  /** The requests that the cleaner need not wait with. */
  cleanableIds(): number[] {
    if (!this.metastore.has("cleaner-misses-reader")) return cleanableRequestIds(this.metastore);
    const unlocked = new Set(this.unlocked().map(({ request }) => request.id));
    return readyRequestIds(this.metastore).filter((id) => unlocked.has(id));
  }

  private unlocked(): Sighting[] {
    const isHeld = ({ lockIds }: Sighting): boolean =>
      this.metastore.txnStore.allLocks().some(({ id }) => lockIds.has(id));
    return [...this.sightings.values()].filter((sighting) => !isHeld(sighting));
  }

  /** A query here locks only the table, where Hive's also locks each partition that it reads. */
  private sight(id: number): Sighting {
    const { metastore } = this;
    const request = findRequest(metastore, id) as CompactionRequest;
    const related = metastore.txnStore
      .allLocks()
      .filter(({ dbName, tableName }) => dbName === request.table.dbName && tableName === request.table.tableName)
      .filter(({ partition }) => partition === undefined || partition === request.partition);
    return { request, lockIds: new Set(related.map((lock) => lock.id)), nextTxnId: nextTxnId(metastore) };
  }
}
