// Hive 4's cleaner of what compactions have replaced. abort-cleaner.ts has its other task, the aborted writes.
import { isTrue } from "../../metastore/objects/kinds.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import { postponeCleaning, requestsSeenByAll } from "../../metastore/txn/compaction-txns.js";
import { type Daemon, earliestMs } from "../../runtime/daemon.js";
import { cleanerPeriodMs, removeAbortedCompactions } from "./abort-cleaner.js";
import { type CleanerRules, Cleanings, clean } from "./cleaner.js";

const RULES: CleanerRules = {
  clean(metastore, request, target) {
    removeAbortedCompactions(metastore, request, target);
    clean(metastore, request, target);
  },
  refuses: ({ table, partition }) => [table, partition].some((each) => each && isTrue(each.parameters, "no_cleanup")),
  postpone: postponeCleaning,
};

/**
 * The cleaner waits for every transaction that was open beside the compaction's, replayed ones too, and for those that
 * saw one of them open.
 */
export function compactionCleaner(metastore: Metastore): Daemon {
  const { conf, sim } = metastore;
  const cleanings = new Cleanings(metastore, RULES);
  const waiting = (): { id: number; dueMs: number }[] => {
    const isDelayed = conf.flag("hive.compactor.delayed.cleanup.enabled");
    const delayMs = isDelayed ? conf.durationMs("hive.compactor.cleaner.retention.time.seconds") : 0;
    return requestsSeenByAll(metastore, delayMs).filter(({ id }) => !cleanings.isUnderWay(id));
  };
  return {
    recurring: true,
    periodMs: () => cleanerPeriodMs(metastore),
    workFromMs: () => earliestMs(waiting().map(({ dueMs }) => dueMs)),
    run: () => cleanings.start(waiting().flatMap(({ id, dueMs }) => (dueMs <= sim.nowMs ? id : []))),
  };
}
