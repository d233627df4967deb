// HDP's worker. It takes no transaction, write id or lock.
import type { Operation } from "../../../sim/operation.js";
import { kindOf } from "../../metastore/objects/kinds.js";
import { qualifiedName } from "../../metastore/objects/objects.js";
import type { ValidWriteIds } from "../../metastore/objects/valid-write-ids.js";
import { complete, markCompacted } from "../../metastore/txn/compaction-queue.js";
import { abortedComponents, forgetCleanedWrites } from "../../metastore/txn/compaction-records.js";
import { acidState } from "../../storage/acid-state.js";
import { currentWriteIds, isSorted, type ResolvedTarget, settledWriteIds } from "../../storage/compaction/targets.js";
import { Attempt } from "./attempt.js";
import { forgottenTooSoon, removeDirectories } from "./cleaner.js";
import { isTrivialInsertOnly } from "./jobs.js";

export class HdpAttempt extends Attempt {
  protected *compact(target: ResolvedTarget): Operation {
    if (isSorted(target)) return this.skipSorted();
    this.prepare(target);
    markCompacted(this.metastore, this.request.id, yield* this.merge(target));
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
    const passed = current.aborted.between(highestOf(settled) + 1, highestOf(current)).lowest;
    const quirk = "cleaner-forgets-aborted-writes";
    const effect = `took the aborted write id ${passed} of ${qualifiedName(table)} for compacted, though its delta stays`;
    const isOn = passed === undefined ? metastore.has(quirk) : metastore.departs(quirk, effect);
    return highestOf(isOn ? current : settled);
  }

  /** Gives the highest write id for the cleaner. */
  private *merge(target: ResolvedTarget): Operation<number> {
    const { metastore } = this;
    const { hdfs } = metastore;
    const { location } = target;
    const writeIds = settledWriteIds(metastore, target);
    const state = acidState(hdfs, location, writeIds);
    const highestWriteId = this.highestWriteId(target, writeIds);
    if (kindOf(target.table) === "insert-only") {
      // The request still succeeds, and so the cleaner still runs.
      if (!metastore.conf.flag("hive.compactor.compact.insert.only")) return highestWriteId;
      // An aborted base is left to the cleaner.
      const abortedDeltas = state.aborted.filter((name) => name.startsWith("delta_"));
      removeDirectories(metastore, target, abortedDeltas);
      if (isTrivialInsertOnly(target, state)) return highestWriteId;
    }
    yield* this.runJobs(target, writeIds, state);
    return highestWriteId;
  }
}
