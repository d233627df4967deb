import { loadEngine } from "../../emulator/metastore/backend/connection.js";
import type { VersionName } from "../../emulator/versions/versions.js";
import { type FoundFile, findScenarioFiles } from "../disk/find-scenarios.js";
import { inputsOf } from "../disk/inputs.js";
import { Output } from "../disk/outputs.js";
import { jsonReporter } from "../reporters/json.js";
import { junitReporter } from "../reporters/junit.js";
import { prettyReporter } from "../reporters/pretty.js";
import type { LiveFlags } from "../scenario-files/live-file.js";
import type { RunReport } from "../scenario-files/run-file.js";
import { type FileReport, type RunFileOptions, runFile } from "../scenario-files/run-file.js";
import { complain, complainOfFile, warn } from "../terminal/complain.js";
import { EXIT, EXIT_BY_STATUS } from "../terminal/exit-status.js";
import { progressLine } from "../terminal/run-progress.js";

const REPORTERS = { pretty: prettyReporter, json: jsonReporter, junit: junitReporter };

interface RunFlags extends LiveFlags {
  readonly reporter: keyof typeof REPORTERS;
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
  let timeline: Output | undefined;
  try {
    if (options.html !== undefined)
      timeline = new Output(options.html, "timeline", inputsOf(files[0]?.path, "the scenario", options.var));
  } catch (error) {
    return complainOfFile(`${options.html} was not written`, error);
  }
  await loadEngine();
  return runAll(files, options, runFile, { timeline });
}

function findMisuse({ live, hive, html, update, keep, timeout }: RunFlags, fileCount: number): string | undefined {
  if (!live && (keep || timeout)) return `${keep ? "--keep" : "--timeout"} needs --live.`;
  if (live && html !== undefined) return "--html draws what only the emulator sees, so it cannot go with --live.";
  if (live && hive) return "--hive chooses what the emulator runs, so it cannot go with --live.";
  if (live && update) return "--update runs each file twice, so it cannot go with --live.";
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
    const status = await runAll(files, options, runOne, { signal: interruption.signal });
    return interruption.signal.aborted ? Math.max(status, EXIT.failed) : status;
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt).off("SIGHUP", hangUp);
  }
}

async function runAll(
  files: readonly FoundFile[],
  options: RunFlags,
  runOne: (file: FoundFile, options: RunFileOptions) => RunReport | Promise<RunReport>,
  { signal, timeline }: { readonly signal?: AbortSignal; readonly timeline?: Output },
): Promise<number> {
  const reporter = REPORTERS[options.reporter]();
  const unusedVars = new Set(options.var?.keys());
  let status: number = EXIT.ok;
  for (const file of files) {
    if (signal?.aborted) break;
    const progress = progressLine();
    const report = await runOne(file, {
      vars: options.var,
      hive: options.hive,
      update: options.update,
      keepsTrace: options.trace,
      keepsSteps: options.reporter === "json",
      onProgress: progress.show,
    });
    progress.clear();
    process.stdout.write(reporter.add(report));
    status = Math.max(status, EXIT_BY_STATUS[report.status]);
    if (timeline) {
      status = Math.max(
        status,
        await (await import("../reporters/html.js")).writeTimeline(timeline, report as FileReport),
      );
    }
    for (const name of report.scenario?.overridden ?? [...unusedVars]) unusedVars.delete(name);
  }
  process.stdout.write(reporter.end());
  for (const name of unusedVars) warn(`no scenario uses --var ${name}`);
  return status;
}
