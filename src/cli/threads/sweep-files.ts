// Sweeps files. Their runs without a fault and their cases go side by side, and the results come in order.
import { LimitError } from "../../sim/budget.js";
import { judgeCase, type SweptCase } from "../../sweep/judge-case.js";
import { shardOfFile } from "../../sweep/shard.js";
import type { FoundFile } from "../disk/find-scenarios.js";
import { packagePath } from "../disk/package.js";
import { style } from "../terminal/terminal.js";
import type * as Worker from "./files-worker.js";
import { inOrder } from "./in-order.js";
import { type PlannedFile, type PlanOptions, planFile } from "./plan-file.js";
import { TaskQueue } from "./task-queue.js";

export interface SweptFile extends PlannedFile {
  readonly cases: readonly SweptCase[];
}

/** Enough that no thread waits for a file's last case, and few enough that their plans take little memory. */
const FILES_PER_THREAD = 3;

export async function* sweepFiles(
  files: readonly FoundFile[],
  options: PlanOptions,
  workers?: number,
  onProgress?: (path: string, done: number, total: number) => void,
): AsyncGenerator<SweptFile> {
  const queue = new TaskQueue<typeof Worker>(packagePath("dist/files-worker.js"), workers);
  const sweepFile = async (file: FoundFile, index: number): Promise<SweptFile> => {
    const task = { file, options: { ...options, shard: shardOfFile(index, options.shard) }, colours: style.level };
    const planned = await queue.run("plan", task, () => planFile(file, task.options));
    const { baseline, plans } = planned;
    if (!baseline) return { ...planned, cases: [] };
    let done = 0;
    const cases = plans.map(async (plan) => {
      const swept = await queue.run("judge", { baseline, plan }, () => judgeCase(baseline, plan));
      onProgress?.(file.path, ++done, plans.length);
      return swept;
    });
    return { ...planned, cases: await Promise.all(cases) };
  };
  // A file that uses up a thread's heap is reported as invalid, and the other files are still swept.
  const sweepOrRefuse = (file: FoundFile, index: number): Promise<SweptFile> =>
    sweepFile(file, index).catch((error) => {
      if (!(error instanceof LimitError)) throw error;
      return { ...planFile({ ...file, problem: error.message }, options), cases: [] };
    });
  try {
    yield* inOrder(files, sweepOrRefuse, queue.size === 1 ? 1 : queue.size * FILES_PER_THREAD);
  } finally {
    await queue.close();
  }
}
