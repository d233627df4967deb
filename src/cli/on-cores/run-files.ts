// `hivesim run` on several files. They run side by side, and are reported in their order.
import type { FoundFile } from "../disk/find-scenarios.js";
import { packagePath } from "../disk/package.js";
import type { Section } from "../reporters/reporter.js";
import { type ReporterName, renderFile } from "../reporters/run.js";
import type { RunFileOptions } from "../scenario-files/run-file.js";
import { progressLine } from "../terminal/run-progress.js";
import { showProgress, style } from "../terminal/terminal.js";
import { inOrder } from "../threads/in-order.js";
import { TaskQueue } from "../threads/task-queue.js";
import type * as Worker from "../workers/files.js";

export async function* runFiles(
  files: readonly FoundFile[],
  options: RunFileOptions,
  reporter: ReporterName,
  workers?: number,
): AsyncGenerator<Section> {
  const queue = new TaskQueue<typeof Worker>(packagePath("dist/files-worker.js"), workers);
  const runHere = (file: FoundFile, update: boolean | undefined): Section => {
    const progress = progressLine();
    // Only a long run tells of its progress.
    const onProgress = (line: string): void => {
      queue.spread();
      progress.show?.(line);
    };
    const section = renderFile({ file, options: { ...options, update, onProgress }, reporter });
    progress.clear();
    return section;
  };
  // `--update` changes no file that passes. The others run again in their turn, so that files are written in the order
  // of the report, and Ctrl-C leaves none changed that lies further on.
  const runAhead = async (file: FoundFile): Promise<[FoundFile, Section?]> => {
    if (options.update && file.isStream) return [file];
    const task = { file, options: { ...options, update: false }, reporter, colours: style.level };
    const section = await queue.run("run", task, () => runHere(file, false));
    return options.update && section.status !== "passed" ? [file] : [file, section];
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
