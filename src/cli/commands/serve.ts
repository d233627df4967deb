import { dirname, extname, relative, resolve } from "node:path";
import type { VersionName } from "../../emulator/versions/versions.js";
import { loadEngine } from "../../host/load-engine.js";
import { SCENARIO_LIMITS } from "../../scenario/format/limits.js";
import { readScenario, type Scenario } from "../../scenario/read/read-scenario.js";
import { findExcess } from "../../scenario/read/yaml-size.js";
import { runScenario } from "../../scenario/run/scenario-runner.js";
import { summaryLines, withIgnoredSettings } from "../../scenario/summary/remarks.js";
import { withPaths, withVars } from "../../scenario/write/step-data.js";
import { writeScenario } from "../../scenario/write/write-scenario.js";
import { listen, type RunningServer } from "../../server/listen.js";
import { ServedRun, type ServedRunOptions } from "../../server/served-run.js";
import type { StepRecorder } from "../../server/step-recorder.js";
import { inputsOf } from "../disk/inputs.js";
import { Output, writeNewFile } from "../disk/outputs.js";
import { details } from "../reporters/details.js";
import { type FileReport, openFile } from "../scenario-files/run-file.js";
import { complain, complainOfFile } from "../terminal/complain.js";
import { EXIT, EXIT_BY_STATUS } from "../terminal/exit-status.js";
import { print, printableLines, style } from "../terminal/terminal.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const ABOUT = "Written by hivesim serve.";

const EXIT_BY_PROBLEM = { warning: EXIT.ok, failure: EXIT.failed, bug: EXIT.bug };

interface ServeOptions {
  readonly host: string;
  readonly port: number;
  readonly allowHost?: readonly string[];
  readonly record?: string;
  readonly var?: ReadonlyMap<string, string>;
  readonly hive?: VersionName;
}

export async function serve(file: string | undefined, options: ServeOptions): Promise<number> {
  const { host, port, record, allowHost: allowedHosts } = options;
  await loadEngine();
  let output: Output | undefined;
  try {
    // The output is checked before serving, so that a long test does not end in a recording that cannot be kept.
    if (record !== undefined)
      output = new Output(record, "recording", inputsOf(file, "the set-up scenario", options.var));
  } catch (error) {
    return complainOfFile(`cannot record to ${record}`, error);
  }

  const given = { vars: options.var, hive: options.hive };
  const { report, opened } = file === undefined ? {} : openFile({ path: file }, given);
  if (report && !opened) return refuseSetUp(report);
  const scenario = opened?.scenario ?? (readScenario("steps: []", given).scenario as Scenario);
  const readFile = opened?.readFile;
  let status: number = EXIT.ok;
  const served = setUp(scenario, {
    records: record !== undefined,
    summarizes: true,
    readFile,
    onProblem(kind, message) {
      status = Math.max(status, EXIT_BY_PROBLEM[kind]);
      say(kind === "bug" ? `This is a bug in hivesim.\n${message}` : message);
    },
  });
  // Runs are deterministic, so a second one fails in the same way, and gives the report that `run` would.
  if (!served)
    return refuseSetUp({ ...(report as FileReport), status: "failed", run: runScenario(scenario, { readFile }) });

  let server: RunningServer;
  try {
    server = await listen(served, { host, port, allowedHosts });
  } catch (error) {
    if (!(error instanceof Error && "code" in error)) throw error;
    return complain(`cannot listen: ${error.message}. Choose another --host or --port; 0 picks free ports.`);
  }
  // The handlers stay, so that a second Ctrl-C does not cut the recording short.
  const stopped = new Promise((stop) => {
    for (const signal of SIGNALS) process.on(signal, stop);
  });
  say(`no password is checked: whoever can reach ${host} can use these clusters. Ctrl-C stops the server.`);
  process.stdout.write(`${JSON.stringify(server.addresses)}\n`);
  await stopped;
  server.close();
  const summary = served.stop();
  if (summary)
    for (const line of [...summaryLines(summary), ...withIgnoredSettings(scenario.notices, summary)]) say(line);
  return output && served.recorder ? Math.max(status, save(served.recorder, scenario, file, output)) : status;
}

/** Undefined if a step failed. The clusters are then garbage, which leaves the whole heap to a second run. */
function setUp(scenario: Scenario, options: ServedRunOptions): ServedRun | undefined {
  const served = new ServedRun(scenario, options);
  return served.setUp(scenario.steps).length === 0 ? served : undefined;
}

function refuseSetUp(report: FileReport): number {
  print(details(report, style), process.stderr);
  say("the set-up failed, so nothing is served.");
  return EXIT_BY_STATUS[report.status];
}

function save(recorder: StepRecorder, scenario: Scenario, file: string | undefined, output: Output): number {
  const record = output.path;
  const move = (path: string): string =>
    relative(dirname(record), resolve(dirname(file ?? ""), withVars(path, scenario.vars)));
  const draft = recorder.toScenario(scenario);
  // A `sql-file` is found from the scenario that names it.
  const text = writeScenario({ ...draft, about: ABOUT, steps: draft.steps.map((step) => withPaths(step, move)) });
  try {
    output.write(text);
  } catch (error) {
    const status = complainOfFile(`cannot record to ${record}`, error);
    rescue(text, record);
    return status;
  }
  if (Buffer.byteLength(text) > SCENARIO_LIMITS.size || findExcess(text))
    say(`${record} is larger than a scenario may be, so it will not replay.`);
  return EXIT.ok;
}

/** A session with real clients cannot be run again, so its recording takes the next free name. */
function rescue(text: string, record: string): void {
  const extension = extname(record);
  try {
    say(
      `the recording is in ${writeNewFile(record.slice(0, record.length - extension.length), extension, text)} instead.`,
    );
  } catch (error) {
    complainOfFile("cannot record beside it either", error);
  }
}

function say(message: string): void {
  process.stderr.write(`hivesim: ${printableLines(message).join("\n")}\n`);
}
