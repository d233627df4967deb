// `hivesim run` on several files. They run side by side, and are reported in their order.
import { LimitError } from "../../sim/budget.js";
import type { FoundFile } from "../disk/find-scenarios.js";
import { packagePath } from "../disk/package.js";
import type { Section } from "../reporters/reporter.js";
import { type ReporterName, renderFile } from "../reporters/run.js";
import type { RunFileOptions } from "../scenario-files/run-file.js";
import { progressLine } from "../terminal/run-progress.js";
import { showProgress, style } from "../terminal/terminal.js";
import type * as Worker from "./files-worker.js";
import { inOrder } from "./in-order.js";
import { TaskQueue } from "./task-queue.js";

export async function* runFiles(
  files: readonly FoundFile[],
  options: RunFileOptions,
  reporter: ReporterName,
  workers?: number,
): AsyncGenerator<Section> {
  const queue = new TaskQueue<typeof Worker>(packagePath("dist/files-worker.js"), workers);
  const runHere = (file: FoundFile, update: boolean | undefined): Section => {
    const progress = progressLine();
    // Progress comes only from a run that has taken long, so the files that wait for it are then worth threads.
    const onProgress = (line: string): void => {
      queue.spread();
      progress.show?.(line);
    };
    const section = renderFile({ file, options: { ...options, update, onProgress }, reporter });
    progress.clear();
    return section;
  };
  // Gives no section for a file that this thread must run in its turn. `--update` does so with each file that fails, so
  // that files are written in the order of the report, and Ctrl-C leaves none changed that lies further on.
  const runAhead = async (file: FoundFile): Promise<[FoundFile, Section?]> => {
    if (options.update && file.isStream) return [file];
    const task = { file, options: { ...options, update: false }, reporter, colours: style.level };
    try {
      const section = await queue.run("run", task, () => runHere(file, false));
      return options.update && section.status !== "passed" ? [file] : [file, section];
    } catch (error) {
      // The file has used up its thread's heap. It is reported as invalid, and the other files still run.
      if (error instanceof LimitError) return [{ ...file, problem: error.message }];
      throw error;
    }
  };
  try {
    let done = 0;
    for await (const [file, section] of inOrder(files, runAhead)) {
      if (queue.hasThreads) showProgress("");
      yield section ?? runHere(file, options.update);
      const next = files[++done];
      if (next && queue.hasThreads) showProgress(`${done}/${files.length} ${next.path}`);
    }
  } finally {
    await queue.close();
  }
}
