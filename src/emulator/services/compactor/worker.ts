// Hive's Worker. It takes no transaction, write id or lock, so anything can happen to its table
// meanwhile: it checks before it publishes that the output still belongs there.
import type { Operation } from "../../../sim/operation.js";
import type { Process } from "../../../sim/process.js";
import { kindOf } from "../../metastore/objects/kinds.js";
import { qualifiedName } from "../../metastore/objects/objects.js";
import type { ValidWriteIds } from "../../metastore/objects/valid-write-ids.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import {
  type CompactionRequest,
  complete,
  findRequest,
  initiatedRequestIds,
  markCompacted,
  markWorking,
  revoke,
  workingRequests,
} from "../../metastore/txn/compaction-queue.js";
import { abortedComponents, forgetCleanedWrites } from "../../metastore/txn/compaction-records.js";
import type { Daemon } from "../../runtime/daemon.js";
import { maintain } from "../../runtime/maintenance.js";
import { point } from "../../runtime/points.js";
import { acidFormatOf } from "../../storage/acid/acid-formats.js";
import { type AcidState, acidState } from "../../storage/acid-state.js";
import type { NewFile } from "../../storage/writer.js";
import { isEmulatedFailure } from "../../values/failures.js";
import { forgottenTooSoon, removeDirectories } from "./cleaner.js";
import { fullBatches, isTrivialInsertOnly, majorJob, minorJob } from "./jobs.js";
import { currentWriteIds, isHalfLoaded, type ResolvedTarget, resolve, settledWriteIds } from "./targets.js";

const POLL_MS = 5000;

/** The output does not belong where the worker was to put it. */
class Discarded extends Error {}

/** One worker's try at one request. */
class Attempt {
  private readonly stagingPrefix: string;
  private readonly stagingName: string;

  constructor(
    private readonly metastore: Metastore,
    private readonly request: CompactionRequest,
    private readonly workerId: string,
  ) {
    this.stagingPrefix = `_tmp_${request.id}_`;
    this.stagingName = this.stagingPrefix + metastore.sim.current.id;
  }

  *run(): Operation {
    const { metastore, request } = this;
    const target = resolve(metastore, request);
    try {
      if (!target) throw new Discarded("it has no transactional files to work on");
      if ((target.partition ?? target.table).sd.sortCols.length > 0) return this.skipSorted();
      const effect = `compacted ${qualifiedName(target.table)} before a load had finished with it`;
      if (isHalfLoaded(metastore, target) && !metastore.departs("compacts-half-loaded-table", effect))
        throw new Discarded("a load has not finished with it");
      markCompacted(metastore, request.id, yield* this.compact(target));
    } catch (error) {
      if (!(error instanceof Discarded) && !isEmulatedFailure(error)) throw error;
      // A rename has taken the staged files along.
      const moved = findRequest(metastore, request.id);
      for (const place of [target, moved && resolve(metastore, moved)]) {
        if (place) metastore.inspector.delete(`${place.location}/${this.stagingName}`);
      }
      if (moved?.workerId !== this.workerId) return;
      complete(metastore, request.id, error instanceof Discarded ? "attempted" : "failed", error.message);
    }
  }

  /** Hive cannot compact a sorted table, and marks the request as cleaned. */
  private skipSorted(): void {
    const { metastore, request } = this;
    const forgotten = forgottenTooSoon(metastore, request, abortedComponents(metastore, request));
    forgetCleanedWrites(metastore, request, Number.MAX_SAFE_INTEGER, forgotten);
    complete(metastore, request.id, "succeeded");
  }

  /** Hive's highest write id may lie in the middle of a stream's delta, and so pass an aborted write that stays there. */
  private highestWriteId({ table }: ResolvedTarget, settled: ValidWriteIds): number {
    const { metastore } = this;
    const highestOf = ({ highWatermark, minOpen }: ValidWriteIds): number => Math.min(highWatermark, minOpen - 1);
    const current = currentWriteIds(metastore, table);
    const passed = current.aborted.find((id) => id > highestOf(settled) && id <= highestOf(current));
    const quirk = "cleaner-forgets-aborted-writes";
    const effect = `took the aborted write id ${passed} of ${qualifiedName(table)} for compacted, though its delta stays`;
    const isOn = passed === undefined ? metastore.has(quirk) : metastore.departs(quirk, effect);
    return highestOf(isOn ? current : settled);
  }

  /** Gives the highest write id for the cleaner. */
  private *compact(target: ResolvedTarget): Operation<number> {
    const { metastore } = this;
    const { hdfs } = metastore;
    const { location } = target;
    for (const { name } of hdfs.listIfExists(location)) {
      if (name.startsWith(this.stagingPrefix)) hdfs.delete(`${location}/${name}`);
    }
    const writeIds = settledWriteIds(metastore, target);
    let state = acidState(hdfs, location, writeIds);
    const highestWriteId = this.highestWriteId(target, writeIds);
    if (kindOf(target.table) === "insert-only") {
      // The request still succeeds, and so the cleaner still runs.
      if (!metastore.conf.flag("hive.compactor.compact.insert.only")) return highestWriteId;
      // An aborted base is left to the cleaner.
      const abortedDeltas = state.aborted.filter((name) => name.startsWith("delta_"));
      removeDirectories(metastore, target, abortedDeltas);
      if (isTrivialInsertOnly(target, state)) return highestWriteId;
    }

    const batchSize = Math.max(2, metastore.conf.number("hive.compactor.max.num.delta"));
    if (state.deltas.length > batchSize) {
      for (const batch of fullBatches(state.deltas, batchSize)) {
        yield* this.publish(target, writeIds, minorJob(metastore, target, batch, writeIds));
      }
      state = acidState(hdfs, location, writeIds);
    }
    const files =
      this.request.type === "major"
        ? majorJob(metastore, target, state, writeIds)
        : minorJob(metastore, target, state.deltas, writeIds);
    yield* this.publish(target, writeIds, files);
    return highestWriteId;
  }

  private *publish(target: ResolvedTarget, writeIds: ValidWriteIds, files: readonly NewFile[]): Operation {
    if (files.length === 0) return;
    const { metastore } = this;
    const { hdfs } = metastore;
    const { table, location } = target;
    const staging = `${location}/${this.stagingName}`;
    for (const file of files) hdfs.write(`${staging}/${file.relativePath}`, file.text);
    const names = hdfs.list(staging).map(({ name }) => name);
    const before = this.dependencies(this.request, writeIds);

    yield point("compact.write", { table: table.tableName, detail: names.join(" and ") });
    // A DROP removes the request.
    const request = findRequest(metastore, this.request.id);
    if (request && request.workerId !== this.workerId) throw new Discarded("the request is no longer this worker's");
    const after = request ? this.dependencies(request, writeIds) : [];
    if (before.length !== after.length || before.some((part, index) => part !== after[index])) {
      const effect = `published ${names.join(" and ")} in ${location}, though ${qualifiedName(table)} had changed meanwhile`;
      if (!metastore.departs("worker-publishes-after-ddl", effect))
        throw new Discarded("its table or partition was truncated, replaced, renamed or altered meanwhile");
    }
    if (names.some((name) => hdfs.exists(`${location}/${name}`))) throw new Discarded("its output exists already");
    maintain(metastore.maintenanceObservers, "worker", () => this.commitJob(target, names));
  }

  private commitJob({ table, location }: ResolvedTarget, names: readonly string[]): void {
    const { hdfs, sim, profile } = this.metastore;
    const staging = `${location}/${this.stagingName}`;
    // If the staged files have gone with the table's, Hive assumes that there were no rows.
    const isLost = !hdfs.exists(staging);
    for (const name of names) {
      const path = `${location}/${name}`;
      if (isLost) {
        hdfs.mkdirs(path);
        // For an insert-only table Hive puts the marker outside the base.
        const isMarked = name.startsWith("base_") && kindOf(table) === "full-acid";
        for (const { relativePath, text } of isMarked ? acidFormatOf(profile).compactedMarkers(name) : [])
          hdfs.write(`${location}/${relativePath}`, text);
      } else hdfs.rename(`${staging}/${name}`, path);
      sim.emit({ type: "compacted", database: table.dbName, table: table.tableName, path });
    }
    hdfs.delete(staging);
  }

  /** Everything that the output was computed from, to be compared by identity. A directory that is made again is another one. */
  private dependencies(request: CompactionRequest, writeIds: ValidWriteIds): unknown[] {
    const { metastore } = this;
    const { catalog, hdfs } = metastore;
    const target = resolve(metastore, request);
    if (!target) return [];
    const { table, partition, location } = target;
    const inputs = inputNames(acidState(hdfs, location, writeIds));
    return [
      catalog.tables.idOf(table),
      request.partition && catalog.partitions.idOf(table, request.partition),
      JSON.stringify([table.dbName, table.tableName, kindOf(table), table.sd, partition?.sd]),
      settledWriteIds(metastore, target, writeIds.highWatermark).highWatermark,
      hdfs.stat(location),
      hdfs.stat(`${location}/${this.stagingName}`),
      ...inputs.map((name) => hdfs.stat(`${location}/${name}`)),
    ];
  }
}

function inputNames({ base, deltas, originals }: AcidState): string[] {
  return [...originals, ...[...(base ? [base] : []), ...deltas].map(({ name }) => name)];
}

/** Runs one request that is initiated. */
export function* work(metastore: Metastore, id: number): Operation {
  const request = findRequest(metastore, id);
  if (request?.state !== "i") return;
  const workerId = `${metastore.name}-${metastore.sim.current.id}`;
  markWorking(metastore, id, workerId);
  yield* new Attempt(metastore, request, workerId).run();
}

/** A thread that finishes a request takes the next without a pause. */
function* thread(metastore: Metastore): Operation {
  for (let [id] = initiatedRequestIds(metastore, 1); id !== undefined; [id] = initiatedRequestIds(metastore, 1))
    yield* work(metastore, id);
}

export function worker(metastore: Metastore): Daemon {
  const { conf, sim, name } = metastore;
  let busy: Process[] = [];
  const idleThreads = (): number =>
    Math.floor(conf.number("hive.compactor.worker.threads")) - busy.filter((process) => process.alive).length;
  return {
    periodMs: () => POLL_MS,
    workFromMs: () => (initiatedRequestIds(metastore, Math.min(1, idleThreads())).length > 0 ? sim.nowMs : undefined),
    run: () => {
      busy = busy.filter((process) => process.alive);
      for (const _ of initiatedRequestIds(metastore, idleThreads())) {
        busy.push(sim.spawn(thread(metastore), { name: "a compactor worker", host: name, daemon: true }));
      }
    },
  };
}

/** The initiator's duty to queue a request again once its worker's host has restarted, or the worker has timed out. */
export function workerRecovery(metastore: Metastore): Daemon {
  const { conf, sim } = metastore;
  const working = (): { id: number; restarted: boolean; dueMs: number }[] =>
    workingRequests(metastore).map(({ id, startMs }) => {
      const restarted = startMs <= metastore.startedAtMs;
      return { id, restarted, dueMs: restarted ? 0 : startMs + conf.durationMs("hive.compactor.worker.timeout") + 1 };
    });
  return {
    periodMs: () => (conf.flag("hive.compactor.initiator.on") ? POLL_MS : 0),
    workFromMs: () => working().sort((a, b) => a.dueMs - b.dueMs)[0]?.dueMs,
    run: () => {
      for (const { id, restarted, dueMs } of working()) {
        if (dueMs <= sim.nowMs)
          revoke(metastore, id, restarted ? "its worker's host restarted" : "its worker timed out");
      }
    },
  };
}
