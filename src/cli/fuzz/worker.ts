// A worker thread of `hivesim fuzz`. It is an entry of the bundle, as dist/fuzz-worker.js.
import { parentPort, workerData } from "node:worker_threads";
import { loadEngine } from "../../emulator/metastore/backend/connection.js";
import { reportOf } from "../../fuzz/report.js";
import { generateRun } from "../../fuzz/run.js";
import { shrink } from "../../fuzz/shrink.js";
import type { Reply, Request, WorkerSetup } from "./messages.js";

const STACK_FRAMES = Error.stackTraceLimit;
const { campaign, interrupted } = workerData as WorkerSetup;

function answer({ type, run }: Request): Reply {
  // Most errors are Hive's own. A bug's stack is wanted only in its report.
  Error.stackTraceLimit = type === "shrink" ? STACK_FRAMES : 0;
  const generated = generateRun(campaign, run);
  if (type === "shrink") {
    const shrunk = shrink(generated, () => Atomics.load(interrupted, 0) === 1);
    return {
      type: "shrunk",
      run,
      report: reportOf(shrunk, `Found by hivesim fuzz in run ${run} of seed ${campaign.seed}.`),
    };
  }
  const { stepCount, coverage, finding, setup } = generated;
  return {
    type: "ran",
    run,
    stepCount,
    coverage,
    signature: finding && `${setup.options.breaks} ${finding.signature}`,
  };
}

await loadEngine();
parentPort?.on("message", (request: Request) => parentPort?.postMessage(answer(request)));
