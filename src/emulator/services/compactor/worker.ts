// Hive's Worker: the threads that take requests from the queue.
import type { Operation } from "../../../sim/operation.js";
import type { Process } from "../../../sim/process.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import {
  findRequest,
  initiatedRequestIds,
  markWorking,
  revoke,
  workingRequests,
} from "../../metastore/txn/compaction-queue.js";
import { type Daemon, earliestMs } from "../../runtime/daemon.js";
import { HdpAttempt } from "./hdp-attempt.js";
import { TxnAttempt } from "./txn-attempt.js";

const RECOVERY_PERIOD_MS = 5000;

/** Runs one request that is initiated. */
export function* work(metastore: Metastore, id: number): Operation {
  const request = findRequest(metastore, id);
  if (request?.state !== "i") return;
  const workerId = `${metastore.name}-${metastore.sim.current.id}`;
  markWorking(metastore, id, workerId);
  const Attempt = metastore.capabilities.compactsInTxn ? TxnAttempt : HdpAttempt;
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
    periodMs: () => conf.durationMs("hive.compactor.worker.sleep.time"),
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
    periodMs: () => (conf.flag("hive.compactor.initiator.on") ? RECOVERY_PERIOD_MS : 0),
    workFromMs: () => earliestMs(working().map(({ dueMs }) => dueMs)),
    run: () => {
      for (const { id, restarted, dueMs } of working()) {
        if (dueMs <= sim.nowMs)
          revoke(metastore, id, restarted ? "its worker's host restarted" : "its worker timed out");
      }
    },
  };
}
