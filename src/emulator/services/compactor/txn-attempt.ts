// Hive 4's worker. It runs in a transaction with a read lock. Its output is named for that transaction, and no reader
// sees it before the commit.
import type { Operation } from "../../../sim/operation.js";
import { kindOf } from "../../metastore/objects/kinds.js";
import { qualifiedName } from "../../metastore/objects/objects.js";
import type { ValidWriteIds } from "../../metastore/objects/valid-write-ids.js";
import type { CompactionType } from "../../metastore/schema/compaction-tables.js";
import { complete, markCompacted } from "../../metastore/txn/compaction-queue.js";
import { commitCompaction, recordCompactionTxn } from "../../metastore/txn/compaction-txns.js";
import { tryLocks } from "../../metastore/txn/locks.js";
import { validWriteIds } from "../../metastore/txn/snapshot.js";
import { Transaction } from "../../metastore/txn/transaction.js";
import { maintain } from "../../runtime/maintenance.js";
import { point } from "../../runtime/points.js";
import { baseMarker } from "../../storage/acid/acid-v2.js";
import { type AcidState, acidState } from "../../storage/acid-state.js";
import { acidDirectories, isSorted, type ResolvedTarget, settledWriteIds } from "../../storage/compaction/targets.js";
import { asQueried } from "../../storage/insert-only-originals.js";
import { HiveException } from "../../values/errors.js";
import { Attempt, Discarded } from "./attempt.js";
import { removeDirectories } from "./cleaner.js";
import { insertOnlyJob } from "./jobs.js";
import { updateStatistics } from "./statistics.js";

/** A delta and a delete delta are as few as a minor compaction could make them. */
function isEnoughToCompact(type: CompactionType, { base, deltas, originals }: AcidState): boolean {
  if (type === "major") return originals.length > 0 || deltas.length + (base ? 1 : 0) > 1;
  return deltas.length > 2 || (deltas.length === 2 && deltas[0]?.kind === deltas[1]?.kind);
}

export class TxnAttempt extends Attempt {
  protected *compact(target: ResolvedTarget): Operation {
    const { metastore, request } = this;
    if (isSorted(target))
      throw new Discarded(
        `Attempt to compact sorted table ${qualifiedName(target.table)}, which is not yet supported!`,
      );
    this.prepare(target);
    const txn = this.openTxn();
    const writeIds = settledWriteIds(
      metastore,
      target,
      undefined,
      validWriteIds(metastore, target.table, txn.snapshot),
    );
    recordCompactionTxn(metastore, request, txn.id, writeIds.highWatermark);
    const state = acidState(metastore.hdfs, target.location, writeIds);
    const isEnough = isEnoughToCompact(request.type, state);
    if (!isEnough && state.obsolete.length + state.aborted.length === 0) {
      complete(
        metastore,
        request.id,
        "refused",
        "None of the compaction thresholds met, compaction request is refused!",
      );
      return commitCompaction(metastore, txn);
    }
    if (isEnough) yield* this.merge(target, writeIds, state);

    yield point("compact.commit", { table: target.table.tableName, detail: `transaction ${txn.id}` });
    if (!this.assertOwnRequest()) throw new Discarded("its table or partition was dropped meanwhile");
    markCompacted(metastore, request.id, writeIds.highWatermark);
    maintain(metastore.maintenanceObservers, "worker", () => commitCompaction(metastore, txn));
    if (isEnough) updateStatistics(metastore, request);
  }

  /** The worker does not wait for its lock. */
  private openTxn(): Transaction {
    const { metastore } = this;
    const { table, partition } = this.request;
    this.txn = new Transaction(metastore, metastore.sim.current, { type: "COMPACTION" });
    if (tryLocks(metastore, this.txn.id, [{ type: "SHARED_READ", ...table, partition }]) === undefined) return this.txn;
    const name = partition === undefined ? qualifiedName(table) : `${qualifiedName(table)}.${partition}`;
    throw new HiveException(`Unable to acquire lock(s) on {${name}}, status {WAITING}, reason {null}`);
  }

  private *merge(target: ResolvedTarget, writeIds: ValidWriteIds, state: AcidState): Operation {
    const { metastore, request } = this;
    if (kindOf(target.table) === "full-acid") yield* this.runJobs(target, writeIds, state);
    else if (metastore.conf.flag("hive.compactor.compact.insert.only")) {
      removeDirectories(metastore, target, state.aborted);
      const read = request.type === "major" ? asQueried(metastore, metastore.conf, target.table, state) : state;
      yield* this.publish(target, writeIds, insertOnlyJob(metastore, target, request.type, read, writeIds));
    } else {
      throw new HiveException(
        "Insert only compaction is disabled. Set hive.compactor.compact.insert.only=true to enable it.",
      );
    }
    this.markBaseOfAbortedId(target, writeIds);
  }

  /** Without its suffix, such a base would pass for that of an aborted INSERT OVERWRITE. */
  private markBaseOfAbortedId({ location }: ResolvedTarget, writeIds: ValidWriteIds): void {
    const { metastore } = this;
    const base = acidDirectories(metastore, location).find(
      ({ kind, visibilityTxnId }) => kind === "base" && visibilityTxnId === this.txn?.id,
    );
    if (!base || writeIds.isValid(base.maxWriteId)) return;
    const effect = `named ${location}/${base.name} for an aborted write id, and did not mark it as compacted`;
    if (metastore.departs("compacted-base-unmarked", effect)) return;
    const { relativePath, text } = baseMarker(base.name, "compacted");
    metastore.hdfs.write(`${location}/${relativePath}`, text);
  }
}
