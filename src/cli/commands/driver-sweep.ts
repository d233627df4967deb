// `hivesim sweep --driver`.

import { availableParallelism, constants } from "node:os";
import { join, parse } from "node:path";
import type { Play } from "../../driver-sweep/blame.js";
import { causesOf } from "../../driver-sweep/causes.js";
import { caseId } from "../../driver-sweep/fault.js";
import type { PlayedCase } from "../../driver-sweep/play-case.js";
import { type DriverCase, replayFile } from "../../driver-sweep/sweep.js";
import { loadEngine } from "../../host/load-engine.js";
import { shardOfFile } from "../../sweep/shard.js";
import { digestOf } from "../disk/digest.js";
import { findScenarioFiles } from "../disk/find-scenarios.js";
import { checkFolder, makeFolder, writeNewFile } from "../disk/outputs.js";
import { packagePath } from "../disk/package.js";
import { ScratchFolder } from "../disk/scratch-folder.js";
import { driverSection } from "../reporters/driver-sweep.js";
import { type DriverEntry, type DriverInvocation, driverEntry, driverReport } from "../reporters/driver-sweep-json.js";
import { sweepEnding } from "../reporters/sweep.js";
import { type DriverReport, sweepFileWithDriver } from "../scenario-files/driver-sweep-file.js";
import { commandLine } from "../terminal/command-line.js";
import { complain, complainOfFile } from "../terminal/complain.js";
import { EXIT, EXIT_BY_STATUS } from "../terminal/exit-status.js";
import { printableJson, showProgress } from "../terminal/terminal.js";
import type * as Worker from "../threads/driver-worker.js";
import { ThreadPool } from "../threads/thread-pool.js";
import { labelOf, type SweepFlags } from "./sweep.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const DEFAULT_TIMEOUT_SECONDS = 60;
const MAX_TIMEOUT_SECONDS = 86_400;

interface DriverFlags extends SweepFlags {
  readonly driver?: string;
  readonly case?: string;
  readonly timeout?: number;
}

export async function sweep(paths: readonly string[], flags: DriverFlags): Promise<number> {
  const refusal = refusalOf(flags);
  if (refusal) return complain(refusal);
  try {
    if (flags.out !== undefined) checkFolder(flags.out);
  } catch (error) {
    return complainOfFile(`cannot write to ${flags.out}`, error);
  }
  await loadEngine();
  let folder: ScratchFolder;
  try {
    folder = new ScratchFolder();
  } catch (error) {
    return complain(`cannot make a folder for the program's state: ${(error as Error).message}`);
  }

  const size = flags.case === undefined ? (flags.workers ?? availableParallelism()) : 1;
  const pool = new ThreadPool<typeof Worker>(packagePath("dist/driver-worker.js"), size);
  let interruptedStatus: number | undefined;
  // The programs are in process groups of their own, so a terminal's Ctrl-C reaches only hivesim.
  const interrupt = (signal: NodeJS.Signals): void => {
    interruptedStatus ??= 128 + constants.signals[signal];
    pool.interrupt();
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    const status = await sweepFiles(paths, flags, pool, folder.path);
    return interruptedStatus ?? status;
  } finally {
    // A thread that is ended would leave its program running.
    await pool.drain();
    await pool.close();
    folder.remove();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}

function refusalOf({ driver, case: only, sample, shard, faults, timeout = 0 }: DriverFlags): string | undefined {
  if (driver === undefined) return "--case and --timeout need --driver.";
  if (!driver.trim()) return "--driver is empty. Give the command that runs one cycle of your program.";
  if (only !== undefined && sample !== undefined) return "--case runs one case, so it cannot go with --sample.";
  if (only !== undefined && shard) return "--case runs one case, so it cannot go with --shard.";
  if (faults !== undefined && faults > 1) return "--driver gives each case one fault, so it cannot go with --faults.";
  return timeout > MAX_TIMEOUT_SECONDS ? `--timeout is at most ${MAX_TIMEOUT_SECONDS} seconds.` : undefined;
}

async function sweepFiles(
  paths: readonly string[],
  flags: DriverFlags,
  pool: ThreadPool<typeof Worker>,
  folder: string,
): Promise<number> {
  const { var: vars, hive, sample, seed, out, case: only, timeout = DEFAULT_TIMEOUT_SECONDS } = flags;
  const invocation = invocationOf(flags);
  const program = { command: invocation.command, timeoutMs: timeout * 1000 };
  const play: Play = (task) => pool.run("play", { task, folder });
  const options = { vars, hive, sample, seed, only, program, play, workers: pool.size };
  const entries: DriverEntry[] = [];
  const digests: string[] = [];
  let status: number = EXIT.ok;
  for (const [index, file] of findScenarioFiles(paths).entries()) {
    if (pool.isInterrupted) break;
    showProgress(`without a fault: ${file.path}`);
    const onProgress = (done: number, total: number): void => showProgress(`${done}/${total} ${file.path}`);
    const swept = await sweepFileWithDriver(file, { ...options, shard: shardOfFile(index, flags.shard), onProgress });
    showProgress("");
    const written = new Map<PlayedCase, string>();
    // A sweep that was cut short has not passed.
    const report: DriverReport = { ...swept, written, status: pool.isInterrupted ? "failed" : swept.status };
    try {
      if (out !== undefined) writeCases(report, out, invocation.isOneCase, written);
    } catch (error) {
      status = Math.max(status, complainOfFile(`cannot write to ${out}`, error));
    }
    const entry = driverEntry(report, invocation);
    entries.push(entry);
    digests.push(report.digest);
    if (flags.reporter === "pretty") process.stdout.write(driverSection(report, entry, invocation));
    status = Math.max(status, EXIT_BY_STATUS[report.status]);
  }
  const shard = labelOf(flags, digests, { "--driver": digestOf([invocation.command]), "--timeout": timeout });
  const whole = { ...driverReport(invocation.command, pool.isInterrupted, entries), shard };
  const ending = invocation.isOneCase ? { ...whole, points: [] } : whole;
  process.stdout.write(flags.reporter === "json" ? printableJson(whole) : sweepEnding(ending));
  return status;
}

function invocationOf({ driver = "", case: only, hive, timeout, var: vars }: DriverFlags): DriverInvocation {
  const options = [
    ...["--driver", driver],
    ...(hive === undefined ? [] : ["--hive", hive]),
    ...(timeout === undefined ? [] : ["--timeout", String(timeout)]),
    ...[...(vars ?? [])].flatMap(([name, value]) => ["--var", `${name}=${value}`]),
  ];
  return {
    command: driver,
    isOneCase: only !== undefined,
    rerun: (file, swept) => commandLine(["hivesim", "sweep", file, ...options, "--case", caseId(swept)]),
  };
}

/** Writes the first case of each cause, or the one case that was asked for. It replaces no file. */
function writeCases(report: DriverReport, folder: string, isOneCase: boolean, written: Map<PlayedCase, string>): void {
  const { file, scenario, baseline, cases, status } = report;
  if (!scenario || (status === "invalid" && cases.length === 0)) return;
  const chosen: (PlayedCase | DriverCase)[] = isOneCase ? [...cases] : causesOf(cases).map((cause) => cause.cases[0]);
  if (baseline?.story) chosen.push(baseline);
  for (const played of chosen) {
    const name = "hit" in played ? `case-${caseId(played).replaceAll(":", "-")}` : "no-fault";
    makeFolder(folder);
    written.set(
      played,
      writeNewFile(join(folder, `${parse(file).name}-${name}`), ".yaml", replayFile(scenario, played)),
    );
  }
}
