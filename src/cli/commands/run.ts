import type { VersionName } from "../../emulator/versions/versions.js";
import { loadEngine } from "../../host/load-engine.js";
import { type FoundFile, findScenarioFiles } from "../disk/find-scenarios.js";
import { inputsOf } from "../disk/inputs.js";
import { Output } from "../disk/outputs.js";
import type { Section } from "../reporters/reporter.js";
import { type ReporterName, reporterNamed } from "../reporters/run.js";
import type { LiveFlags } from "../scenario-files/live-file.js";
import { type RunFile, type RunFileOptions, runFile } from "../scenario-files/run-file.js";
import { complain, complainOfFile, warn } from "../terminal/complain.js";
import { EXIT, EXIT_BY_STATUS } from "../terminal/exit-status.js";
import { progressLine } from "../terminal/run-progress.js";

interface RunFlags extends LiveFlags {
  readonly reporter: ReporterName;
  readonly workers?: number;
  readonly trace?: boolean;
  readonly update?: boolean;
  readonly html?: string;
  readonly var?: ReadonlyMap<string, string>;
  readonly hive?: VersionName;
}

export async function run(paths: readonly string[], options: RunFlags): Promise<number> {
  const files = findScenarioFiles(paths);
  const misuse = findMisuse(options, files.length);
  if (misuse) return complain(misuse);
  if (options.live) return runLive(files, options);
  let page: Output | undefined;
  try {
    if (options.html !== undefined)
      page = new Output(options.html, "timeline", inputsOf(files[0]?.path, "the scenario", options.var));
  } catch (error) {
    return complainOfFile(`${options.html} was not written`, error);
  }
  await loadEngine();
  if (files.length > 1 && options.workers !== 1) {
    const { runFiles } = await import("../threads/run-files.js");
    return print(runFiles(files, fileOptionsOf(options), options.reporter, options.workers), options);
  }
  const timeline = page && new (await import("../reporters/html.js")).Timeline(page);
  return print(runInTurn(files, options, timeline?.runFile ?? runFile), options, timeline?.write);
}

function findMisuse(
  { live, hive, html, update, keep, timeout, workers }: RunFlags,
  fileCount: number,
): string | undefined {
  if (!live && (keep || timeout)) return `${keep ? "--keep" : "--timeout"} needs --live.`;
  if (live && html !== undefined) return "--html draws what only the emulator sees, so it cannot go with --live.";
  if (live && hive) return "--hive chooses what the emulator runs, so it cannot go with --live.";
  if (live && update) return "--update runs each file twice, so it cannot go with --live.";
  if (live && workers) return "--live runs one file at a time, so it cannot go with --workers.";
  return html !== undefined && fileCount !== 1 ? `--html draws one scenario, and there are ${fileCount}.` : undefined;
}

/** The first Ctrl-C ends the run in good order, and a second one at once. */
async function runLive(files: readonly FoundFile[], options: RunFlags): Promise<number> {
  const interruption = new AbortController();
  const runOne = (await import("../scenario-files/live-file.js")).liveFileRunner(options, interruption.signal);
  if (typeof runOne === "string") return complain(runOne);
  const interrupt = (): void => {
    warn("stopping, and cleaning up. Interrupt again to leave at once.");
    interruption.abort();
  };
  // A terminal that closes may hang up twice, and nobody is left to tell.
  const hangUp = (): void => interruption.abort();
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt).on("SIGHUP", hangUp);
  try {
    const status = await print(runInTurn(files, options, runOne, interruption.signal), options);
    return interruption.signal.aborted ? Math.max(status, EXIT.failed) : status;
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt).off("SIGHUP", hangUp);
  }
}

function fileOptionsOf({ var: vars, hive, update, trace, reporter }: RunFlags): RunFileOptions {
  return { vars, hive, update, keepsTrace: trace, keepsSteps: reporter === "json" };
}

async function* runInTurn(
  files: readonly FoundFile[],
  options: RunFlags,
  runOne: RunFile,
  signal?: AbortSignal,
): AsyncGenerator<Section> {
  for (const file of files) {
    if (signal?.aborted) return;
    const progress = progressLine();
    const report = await runOne(file, { ...fileOptionsOf(options), onProgress: progress.show });
    progress.clear();
    yield reporterNamed(options.reporter).render(report);
  }
}

/** Prints the report, and gives the highest exit status of the files and of `afterFile`. */
async function print(
  sections: AsyncIterable<Section>,
  options: RunFlags,
  afterFile?: () => Promise<number>,
): Promise<number> {
  const reporter = reporterNamed(options.reporter);
  const unusedVars = new Set(options.var?.keys());
  let status: number = EXIT.ok;
  for await (const section of sections) {
    process.stdout.write(reporter.add(section));
    status = Math.max(status, EXIT_BY_STATUS[section.status], (await afterFile?.()) ?? EXIT.ok);
    for (const name of section.overridden ?? [...unusedVars]) unusedVars.delete(name);
  }
  process.stdout.write(reporter.end());
  for (const name of unusedVars) warn(`no scenario uses --var ${name}`);
  return status;
}
