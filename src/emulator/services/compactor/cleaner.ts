// Hive's Cleaner: deletes what a compaction has replaced, and then the records of it.

import type { Operation } from "../../../sim/operation.js";
import type { Process } from "../../../sim/process.js";
import { isHidden } from "../../hdfs/paths.js";
import { kindOf } from "../../metastore/objects/kinds.js";
import { qualifiedName } from "../../metastore/objects/objects.js";
import { ValidWriteIds } from "../../metastore/objects/valid-write-ids.js";
import { recycle } from "../../metastore/operations/change-management.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import { type CompactionRequest, complete, findRequest } from "../../metastore/txn/compaction-queue.js";
import { abortedComponents, forgetCleanedWrites } from "../../metastore/txn/compaction-records.js";
import type { Daemon } from "../../runtime/daemon.js";
import { maintain } from "../../runtime/maintenance.js";
import { point } from "../../runtime/points.js";
import { acidFormatOf } from "../../storage/acid/acid-formats.js";
import { acidState } from "../../storage/acid-state.js";
import { acidDirectories, type ResolvedTarget, resolve, settledWriteIds } from "../../storage/compaction/targets.js";
import { parseAcidDirectory } from "../../storage/layout.js";
import { readEvents } from "../../storage/reader.js";
import { isEmulatedFailure } from "../../values/failures.js";
import { AwaitedReaders } from "./readers.js";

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
export function stillOnDisk(metastore: Metastore, target: ResolvedTarget, aborted: readonly number[]): Set<number> {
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
    const files = readEvents(metastore, table, partition, { deltas: [directory], originals: [] }, everyWriteId);
    for (const { acid } of files.flatMap((file) => file.records)) if (acid) held.add(acid.currentTransaction);
  }
  return held;
}

function unwantedDirectories(
  metastore: Metastore,
  { table, location }: ResolvedTarget,
  writeIds: ValidWriteIds,
): readonly string[] {
  const { hdfs } = metastore;
  const { highWatermark, acidFormat, txns } = writeIds;
  // A later compaction's cleaner may have been here first, and have left nothing this old.
  const isOldEnough = (name: string): boolean => (parseAcidDirectory(name)?.minWriteId ?? 0) <= highWatermark;
  if (!hdfs.listIfExists(location).some(({ name }) => !isHidden(name) && isOldEnough(name))) return [];
  const state = acidState(hdfs, location, writeIds);
  if (state.aborted.length === 0) return state.obsolete;
  // Hive's cleaner takes every write id up to the compaction's for committed.
  const { base, obsolete } = acidState(hdfs, location, new ValidWriteIds(highWatermark, [], [], acidFormat, txns));
  const isMisled =
    base &&
    state.aborted.includes(base.name) &&
    metastore.departs(
      "cleaner-trusts-aborted-base",
      `kept the aborted ${base.name} of ${qualifiedName(table)}, and deleted all that is older`,
    );
  if (isMisled) return obsolete;
  // In Hive only the worker deletes an insert-only table's aborted deltas.
  const isSkipped = kindOf(table) === "insert-only" && !metastore.conf.flag("hive.compactor.compact.insert.only");
  return isSkipped && metastore.has("cleaner-forgets-aborted-writes")
    ? state.obsolete
    : [...state.obsolete, ...state.aborted];
}

/** Of the aborted write ids in `held`, which must stay hidden, those whose components Hive removes all the same. */
export function forgottenTooSoon(
  metastore: Metastore,
  request: CompactionRequest,
  held: readonly number[],
): readonly number[] {
  if (held.length === 0) return [];
  const effect = `forgot the aborted write id ${held[0]} of ${qualifiedName(request.table)}, whose files are still there`;
  return metastore.departs("cleaner-forgets-aborted-writes", effect) ? held : [];
}

export function clean(metastore: Metastore, request: CompactionRequest, target: ResolvedTarget): void {
  const writeIds = settledWriteIds(metastore, target, request.highestWriteId);
  removeDirectories(metastore, target, unwantedDirectories(metastore, target, writeIds));

  const aborted = abortedComponents(metastore, request).filter((writeId) => writeId <= request.highestWriteId);
  const onDisk = stillOnDisk(metastore, target, aborted);
  const isGone = (writeId: number): boolean => writeIds.aborted.has(writeId) && !onDisk.has(writeId);
  const held = aborted.filter((writeId) => onDisk.has(writeId));
  forgetCleanedWrites(metastore, request, writeIds.highWatermark, [
    ...aborted.filter(isGone),
    ...forgottenTooSoon(metastore, request, held),
  ]);
}

/** What Hive 4's cleaner does otherwise than Hive 3's. */
export interface CleanerRules {
  readonly clean: typeof clean;
  readonly refuses?: (target: ResolvedTarget) => boolean;
  /** Tells whether a request that has failed will be tried again. */
  readonly postpone?: (metastore: Metastore, id: number, message: string) => boolean;
}

export function* cleanRequest(metastore: Metastore, id: number, rules: CleanerRules = { clean }): Operation {
  try {
    const found = findRequest(metastore, id);
    if (!found) return;
    yield point("compact.clean", { table: found.table.tableName, detail: found.partition });
    const request = findRequest(metastore, id);
    const target = request && resolve(metastore, request);
    if (target && rules.refuses?.(target)) return complete(metastore, id, "refused");
    if (target) maintain(metastore.maintenanceObservers, "cleaner", () => rules.clean(metastore, request, target));
    complete(metastore, id, "succeeded");
  } catch (error) {
    if (!isEmulatedFailure(error)) throw error;
    if (!rules.postpone?.(metastore, id, error.message)) complete(metastore, id, "failed", error.message);
  }
}

/** A cleaner's processes, one for each request that it is cleaning. */
export class Cleanings {
  private readonly processes = new Map<number, Process>();

  constructor(
    private readonly metastore: Metastore,
    private readonly rules?: CleanerRules,
  ) {}

  isUnderWay(id: number): boolean {
    return this.processes.get(id)?.alive ?? false;
  }

  start(ids: readonly number[]): void {
    const { metastore, processes, rules } = this;
    const options = { name: "the cleaner", host: metastore.name, daemon: true };
    for (const [id, process] of processes) if (!process.alive) processes.delete(id);
    for (const id of ids) processes.set(id, metastore.sim.spawn(cleanRequest(metastore, id, rules), options));
  }
}

export function cleaner(metastore: Metastore): Daemon {
  const { conf, sim } = metastore;
  const cleanings = new Cleanings(metastore);
  const readers = new AwaitedReaders(metastore);
  const due = (): number[] => readers.cleanableIds().filter((id) => !cleanings.isUnderWay(id));
  return {
    recurring: true,
    periodMs: () =>
      conf.flag("hive.compactor.initiator.on") && !metastore.capabilities.compactsInTxn
        ? conf.durationMs("hive.compactor.cleaner.run.interval")
        : 0,
    workFromMs: () => (readers.hasUnseenRequests || due().length > 0 ? sim.nowMs : undefined),
    run: () => {
      readers.look();
      cleanings.start(due());
    },
  };
}
