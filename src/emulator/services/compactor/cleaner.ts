// Hive's Cleaner: deletes what a compaction has replaced, and then the records of it.

import type { Operation } from "../../../sim/operation.js";
import type { Process } from "../../../sim/process.js";
import { isHidden } from "../../hdfs/paths.js";
import { ValidWriteIds } from "../../metastore/objects/valid-write-ids.js";
import { recycle } from "../../metastore/operations/change-management.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import {
  type CompactionRequest,
  cleanableRequestIds,
  complete,
  findRequest,
} from "../../metastore/txn/compaction-queue.js";
import { forgetCleanedWrites } from "../../metastore/txn/compaction-records.js";
import type { Daemon } from "../../runtime/daemon.js";
import { point } from "../../runtime/points.js";
import { acidFormatOf } from "../../storage/acid/acid-formats.js";
import { acidState } from "../../storage/acid-state.js";
import { parseAcidDirectory } from "../../storage/layout.js";
import { readEvents } from "../../storage/reader.js";
import { isEmulatedFailure } from "../../values/failures.js";
import { acidDirectories, type ResolvedTarget, resolve, settledWriteIds } from "./targets.js";

function isBeingWritten({ hdfs }: Metastore, uri: string): boolean {
  return hdfs.walk(uri).some((file) => file.status.underConstruction);
}

/** Deletes through CM, as a replica may still need the files. What a stream has open stays. */
export function removeDirectories(
  metastore: Metastore,
  { table, location }: ResolvedTarget,
  unwanted: readonly string[],
): void {
  const names = unwanted.filter((name) => !isBeingWritten(metastore, `${location}/${name}`));
  if (names.length === 0) return;
  for (const name of names) {
    recycle(metastore, table, `${location}/${name}`, "move");
    metastore.hdfs.delete(`${location}/${name}`);
  }
  metastore.sim.emit({ type: "cleaned", database: table.dbName, table: table.tableName, path: location, names });
}

/** Those of the aborted write ids that some file still holds. They would count as committed once forgotten. */
function stillOnDisk(metastore: Metastore, target: ResolvedTarget, aborted: readonly number[]): Set<number> {
  const { hdfs, profile } = metastore;
  const { table, partition, location } = target;
  const everyWriteId = new ValidWriteIds(Number.MAX_SAFE_INTEGER, [], [], profile.acidFormat);
  const held = new Set<number>();
  for (const directory of acidDirectories(metastore, location)) {
    const uri = `${location}/${directory.name}`;
    const covered = aborted.filter((id) => directory.minWriteId <= id && id <= directory.maxWriteId);
    if (covered.length === 0 || (directory.kind === "base" && acidFormatOf(profile).isCompactedBase(hdfs, uri)))
      continue;
    if (directory.minWriteId === directory.maxWriteId || isBeingWritten(metastore, uri)) {
      for (const id of covered) held.add(id);
      continue;
    }
    // By name, a stream's delta and a minor compaction's look the same. Only the first has aborted rows.
    const files = readEvents(hdfs, table, partition, { deltas: [directory], originals: [] }, everyWriteId);
    for (const { acid } of files.flatMap((file) => file.records)) if (acid) held.add(acid.currentTransaction);
  }
  return held;
}

function clean(metastore: Metastore, request: CompactionRequest, target: ResolvedTarget): void {
  const { hdfs } = metastore;
  const writeIds = settledWriteIds(metastore, target, request.highestWriteId);
  const { highWatermark, aborted } = writeIds;
  // A later compaction's cleaner may have been here first, and have left nothing this old.
  const isOldEnough = (name: string): boolean => (parseAcidDirectory(name)?.minWriteId ?? 0) <= highWatermark;
  if (hdfs.listIfExists(target.location).some(({ name }) => !isHidden(name) && isOldEnough(name))) {
    const state = acidState(hdfs, target.location, writeIds);
    removeDirectories(metastore, target, [...state.obsolete, ...state.aborted]);
  }

  const held = stillOnDisk(metastore, target, aborted);
  forgetCleanedWrites(
    metastore,
    request,
    highWatermark,
    aborted.filter((writeId) => !held.has(writeId)),
  );
}

export function* cleanRequest(metastore: Metastore, id: number): Operation {
  try {
    const found = findRequest(metastore, id);
    if (!found) return;
    yield point("compact.clean", { table: found.table.tableName, detail: found.partition });
    const request = findRequest(metastore, id);
    const target = request && resolve(metastore, request);
    if (target) clean(metastore, request, target);
    complete(metastore, id, "succeeded");
  } catch (error) {
    if (!isEmulatedFailure(error)) throw error;
    complete(metastore, id, "failed", error.message);
  }
}

export function cleaner(metastore: Metastore): Daemon {
  const { conf, sim, name } = metastore;
  const cleaning = new Map<number, Process>();
  const due = (): number[] => cleanableRequestIds(metastore).filter((id) => !cleaning.get(id)?.alive);
  return {
    recurring: true,
    periodMs: () =>
      conf.flag("hive.compactor.initiator.on") ? conf.durationMs("hive.compactor.cleaner.run.interval") : 0,
    workFromMs: () => (due().length > 0 ? sim.nowMs : undefined),
    run: () => {
      for (const [id, process] of cleaning) if (!process.alive) cleaning.delete(id);
      for (const id of due()) {
        cleaning.set(id, sim.spawn(cleanRequest(metastore, id), { name: "the cleaner", host: name, daemon: true }));
      }
    },
  };
}
