// Hive 4's AbortedTxnCleaner. It deletes the aborted writes of a table or partition that has many, or an old one, and
// needs no compaction for that.
import type { Operation } from "../../../sim/operation.js";
import type { Process } from "../../../sim/process.js";
import { isHidden } from "../../hdfs/paths.js";
import { isPartitioned, isTransactional } from "../../metastore/objects/kinds.js";
import { qualifiedName, type Table, withLocation } from "../../metastore/objects/objects.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import type { CompactionTarget } from "../../metastore/txn/compaction-queue.js";
import { abortedComponents, abortedSince, forgetCleanedWrites } from "../../metastore/txn/compaction-records.js";
import { forgetAbortedCompactions } from "../../metastore/txn/compaction-txns.js";
import { allOpenTxns, nextTxnId, openTxnIds } from "../../metastore/txn/txns.js";
import { type Daemon, earliestMs } from "../../runtime/daemon.js";
import { maintain } from "../../runtime/maintenance.js";
import { point } from "../../runtime/points.js";
import { acidState } from "../../storage/acid-state.js";
import { acidDirectories, currentWriteIds, type ResolvedTarget, resolve } from "../../storage/compaction/targets.js";
import { isEmulatedFailure } from "../../values/failures.js";
import { removeDirectories, stillOnDisk } from "./cleaner.js";

export function cleanerPeriodMs({ conf }: Metastore): number {
  return conf.flag("hive.compactor.cleaner.on") ? conf.durationMs("hive.compactor.cleaner.run.interval") : 0;
}

export function removeAbortedCompactions(metastore: Metastore, target: CompactionTarget, place: ResolvedTarget): void {
  const writeIds = currentWriteIds(metastore, place.table);
  const aborted = acidDirectories(metastore, place.location).filter(
    ({ visibilityTxnId }) => writeIds.stateOfCompaction(visibilityTxnId) === "aborted",
  );
  removeDirectories(
    metastore,
    place,
    aborted.map(({ name }) => name),
  );
  forgetAbortedCompactions(metastore, target);
}

/** Wherever a write to dynamic partitions may have put files, also for partitions that it did not get to add. */
function partitionDirectories({ hdfs, catalog }: Metastore, table: Table): ResolvedTarget[] {
  const subdirectories = (uri: string): string[] =>
    hdfs.listIfExists(uri).flatMap(({ name, isDirectory }) => (isDirectory && !isHidden(name) ? `${uri}/${name}` : []));
  const found = table.partitionKeys.reduce((uris) => uris.flatMap(subdirectories), [table.sd.location]);
  const places = new Map<string, ResolvedTarget>(
    found.map((location) => [location, { table: withLocation(table, location), partition: undefined, location }]),
  );
  for (const partition of catalog.partitions.list(table)) {
    const { location } = partition.sd;
    places.set(location, { table, partition, location });
  }
  return [...places.values()];
}

/** Hive deletes the obsolete directories too, whoever may still read them. */
function removeObsolete(metastore: Metastore, place: ResolvedTarget): void {
  const { obsolete } = acidState(metastore.hdfs, place.location, currentWriteIds(metastore, place.table));
  const [reader] = allOpenTxns(metastore);
  const effect = `deleted ${obsolete[0]} of ${qualifiedName(place.table)} while transaction ${reader?.id} was open`;
  if (obsolete.length > 0 && (!reader || metastore.departs("abort-cleaner-misses-reader", effect)))
    removeDirectories(metastore, place, obsolete);
}

function cleanAborted(metastore: Metastore, target: CompactionTarget): void {
  const table = metastore.catalog.tables.get(target.table);
  if (!table || !isTransactional(table)) return;
  const resolved = resolve(metastore, target);
  // The components of a partition that was never added stay, and keep its files hidden.
  if (!resolved && (target.partition !== undefined || !isPartitioned(table))) return;
  const places = resolved ? [resolved] : partitionDirectories(metastore, table);
  const writeIds = currentWriteIds(metastore, table);
  for (const place of places)
    removeDirectories(metastore, place, acidState(metastore.hdfs, place.location, writeIds).aborted);
  if (resolved) removeObsolete(metastore, resolved);
  const aborted = abortedComponents(metastore, target);
  const held = new Set(places.flatMap((place) => [...stillOnDisk(metastore, place, aborted)]));
  forgetCleanedWrites(
    metastore,
    target,
    0,
    aborted.filter((writeId) => !held.has(writeId)),
  );
  forgetAbortedCompactions(metastore, target);
}

/** A target that fails is left for a later pass. */
function* cleanAll(metastore: Metastore, targets: readonly CompactionTarget[]): Operation {
  for (const target of targets) {
    try {
      yield point("compact.clean", { table: target.table.tableName, detail: target.partition });
      maintain(metastore.maintenanceObservers, "cleaner", () => cleanAborted(metastore, target));
    } catch (error) {
      if (!isEmulatedFailure(error)) throw error;
    }
  }
}

export function abortCleaner(metastore: Metastore): Daemon {
  const { conf, sim, name } = metastore;
  const dueTimes = (): { target: CompactionTarget; dueMs: number }[] =>
    abortedSince(metastore).map(({ target, count, sinceMs }) => {
      const isTooMany = count > conf.number("hive.compactor.abortedtxn.threshold");
      return {
        target,
        dueMs: isTooMany ? 0 : sinceMs + conf.durationMs("hive.compactor.aborted.txn.time.threshold") + 1,
      };
    });
  /** What a pass could not clean is tried again only once a transaction has begun or ended. */
  const activity = (): string => `${nextTxnId(metastore)} ${openTxnIds(metastore).size} ${metastore.startedAtMs}`;
  let last: { activity: string; atMs: number; process: Process } | undefined;
  return {
    recurring: true,
    periodMs: () => cleanerPeriodMs(metastore),
    workFromMs: () => {
      if (last?.process.alive) return undefined;
      const triedUpToMs = last?.activity === activity() ? last.atMs : -1;
      return earliestMs(dueTimes().flatMap(({ dueMs }) => (dueMs > triedUpToMs ? dueMs : [])));
    },
    run: () => {
      const targets = dueTimes().flatMap(({ target, dueMs }) => (dueMs <= sim.nowMs ? [target] : []));
      const process = sim.spawn(cleanAll(metastore, targets), { name: "the cleaner", host: name, daemon: true });
      last = { activity: activity(), atMs: sim.nowMs, process };
    },
  };
}
