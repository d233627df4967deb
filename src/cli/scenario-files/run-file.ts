// From a path to all that the reporters need to know about that file.

import { basename } from "node:path";
import { stackOf } from "../../emulator/values/errors.js";
import type { VersionName } from "../../emulator/versions/versions.js";
import type { StepOutcome } from "../../scenario/format/outcome.js";
import type { PlacedProblem } from "../../scenario/format/problem.js";
import { readScenario, type Scenario } from "../../scenario/read/read-scenario.js";
import type { YamlSource } from "../../scenario/read/yaml-source.js";
import { type RunListeners, runScenario, type ScenarioRun } from "../../scenario/run/scenario-runner.js";
import type { ReadFile } from "../../scenario/state/bindings.js";
import { LimitError } from "../../sim/budget.js";
import type { TraceEvent } from "../../sim/trace.js";
import { FileError } from "../disk/file-error.js";
import type { FoundFile } from "../disk/find-scenarios.js";
import { readerBeside, readTextFile } from "../disk/read-text.js";
import { type ShowProgress, withProgress } from "../terminal/run-progress.js";
import { updateFile } from "./update-file.js";

export interface RunFileOptions {
  readonly vars?: ReadonlyMap<string, string>;
  readonly hive?: VersionName;
  readonly update?: boolean;
  readonly keepsTrace?: boolean;
  readonly keepsSteps?: boolean;
  readonly onProgress?: ShowProgress;
}

export interface FileReport {
  readonly file: string;
  readonly name: string;
  readonly status: "passed" | "failed" | "invalid" | "bug";
  readonly source?: YamlSource;
  readonly scenario?: Scenario;
  /** Why the file is invalid. A problem with the file as a whole has no place. */
  readonly problems: readonly (Partial<PlacedProblem> & { readonly message: string })[];
  readonly run?: ScenarioRun;
  readonly steps: readonly StepOutcome[];
  readonly trace?: readonly TraceEvent[];
  /** The stack of an error inside hivesim. */
  readonly bug?: string;
  /** What `--update` did and did not do. */
  readonly notices: readonly string[];
}

/** A file's report, from the emulator or from live servers. */
export interface RunReport extends Omit<FileReport, "status"> {
  readonly status: FileReport["status"] | "skipped";
  /** Why only the emulator can run the file. */
  readonly skip?: PlacedProblem;
  /** Only in a live run: the version of each server that answered, by cluster. */
  readonly servers?: ReadonlyMap<string, string>;
}

/** A scenario that is ready to run. */
interface OpenedScenario {
  readonly scenario: Scenario;
  readonly readFile: ReadFile;
  /** Gather the steps and the trace that the report is to have. */
  readonly listeners: RunListeners;
}

export type RunFile = (file: FoundFile, options: RunFileOptions) => RunReport | Promise<RunReport>;

/** What running a scenario adds to its report. */
type RunFields = Partial<FileReport> & Pick<FileReport, "status">;

/** Never throws, so that one bad file does not stop the others. `loadEngine` must have finished. */
export function runFile(file: FoundFile, options: RunFileOptions = {}, play = runScenario): FileReport {
  return withFile(file, options, ({ scenario, readFile, listeners }) => {
    const run = play(scenario, {
      readFile,
      summarizes: true,
      ...withProgress(scenario, options.onProgress, listeners),
    });
    return { run, status: run.failures.length === 0 ? "passed" : "failed" };
  });
}

/** Opens the file and adds to its report what `work` gives. Never throws: an error goes into the report too. */
export function withFile<T extends RunFields>(
  file: FoundFile,
  options: RunFileOptions,
  work: (opened: OpenedScenario) => T,
): FileReport & Partial<T> {
  const { report, opened } = openFile(file, options);
  try {
    return { ...report, ...(opened && work(opened)) } as FileReport & Partial<T>;
  } catch (error) {
    return { ...report, ...fieldsOfError(error) } as FileReport & Partial<T>;
  }
}

/** Never throws. Without `opened`, the report is complete. */
export function openFile(
  { path: file, problem }: FoundFile,
  options: RunFileOptions,
): { report: FileReport; opened?: OpenedScenario } {
  const steps: StepOutcome[] = [];
  const trace: TraceEvent[] | undefined = options.keepsTrace ? [] : undefined;
  const notices: string[] = [];
  const blank: FileReport = { file, name: basename(file), status: "invalid", problems: [], steps, trace, notices };
  try {
    if (problem) throw new FileError(problem);
    const readFile = readerBeside(file);
    const original = readTextFile(file);
    const text = options.update ? updateFile(file, original, { ...options, readFile }, notices) : original.text;
    const reading = readScenario(text, { vars: options.vars, hive: options.hive, readFile });
    const { scenario } = reading;
    const listeners: RunListeners = {
      keepsTrace: options.keepsTrace,
      keepsSteps: options.keepsSteps,
      onTrace: trace && ((event) => trace.push(event)),
      onStep: options.keepsSteps ? (outcome) => steps.push(outcome) : undefined,
    };
    const report = { ...blank, ...reading, name: scenario?.name ?? blank.name };
    return { report, opened: scenario && { scenario, readFile, listeners } };
  } catch (error) {
    return { report: { ...blank, ...fieldsOfError(error) } };
  }
}

/** An error about the file or its size makes it invalid. Any other error is a bug. */
export function fieldsOfError(error: unknown): RunFields {
  // A limit within a scenario's own step is that step's failure, and is not thrown.
  if (error instanceof FileError || error instanceof LimitError)
    return { status: "invalid", problems: [{ message: error.message }] };
  return { status: "bug", bug: stackOf(error) };
}
