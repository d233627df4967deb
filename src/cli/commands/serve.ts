import * as fs from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { LIMITS } from "../../emulator/limits.js";
import { loadEngine } from "../../emulator/metastore/connection.js";
import type { VersionName } from "../../emulator/versions/versions.js";
import type { ReadFile } from "../../scenario/run-state.js";
import { readScenario, type Scenario } from "../../scenario/scenario.js";
import { withPaths, withVars } from "../../scenario/step-data.js";
import { writeScenario } from "../../scenario/write-scenario.js";
import type { Recording } from "../../server/recording.js";
import { ServedRun } from "../../server/served-run.js";
import { listen, type RunningServer } from "../../server/server.js";
import { complain } from "../complain.js";
import { EXIT } from "../exit.js";
import { FileError, readerBeside, readTextFile, writeWholeFile } from "../files.js";
import { details } from "../reporters/details.js";
import { runFile } from "../run-file.js";
import { printableLines, style } from "../terminal.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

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
  const obstacle = record === undefined ? undefined : whyUnwritable(record, file);
  if (obstacle) return complain(`cannot record to ${record}: ${obstacle}`);

  const readFile = readerBeside(file ?? "");
  const scenario = read(file, options, readFile);
  if (!scenario) return explain(file as string, options);
  let status: number = EXIT.ok;
  const served = new ServedRun(scenario, {
    records: record !== undefined,
    readFile,
    onProblem(kind, message) {
      status = Math.max(status, EXIT_BY_PROBLEM[kind]);
      say(kind === "bug" ? `This is a bug in hivesim.\n${message}` : message);
    },
  });
  if (served.setUp(scenario.steps).length > 0) return explain(file as string, options);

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
  served.stop();
  return record === undefined || !served.recording
    ? status
    : Math.max(status, save(served.recording, scenario, file, record));
}

function read(file: string | undefined, options: ServeOptions, readFile: ReadFile): Scenario | undefined {
  try {
    const text = file === undefined ? "steps: []" : readTextFile(file).text;
    return readScenario(text, { vars: options.var, hive: options.hive, readFile }).scenario;
  } catch (error) {
    if (error instanceof FileError) return undefined;
    throw error;
  }
}

/** Reports a set-up that went wrong as `run` would. Every run of a file goes the same way. */
function explain(file: string, options: ServeOptions): number {
  const report = runFile({ path: file }, { vars: options.var, hive: options.hive });
  process.stderr.write(`${details(report, style).join("\n")}\n`);
  say("the set-up failed, so nothing is served.");
  return report.status === "invalid" ? EXIT.invalid : EXIT.failed;
}

/** Asked first, so that a long test does not end in a recording that cannot be kept. */
function whyUnwritable(record: string, file: string | undefined): string | undefined {
  try {
    const stats = fs.statSync(record, { throwIfNoEntry: false });
    if (stats?.isDirectory()) return "it is a folder.";
    const isSetUp =
      stats && file !== undefined && fs.existsSync(file) && fs.realpathSync(file) === fs.realpathSync(record);
    if (isSetUp) return "it is the set-up scenario.";
    fs.accessSync(stats ? record : dirname(record), fs.constants.W_OK);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

function save(recording: Recording, scenario: Scenario, file: string | undefined, record: string): number {
  const move = (path: string): string =>
    relative(dirname(record), resolve(dirname(file ?? ""), withVars(path, scenario.vars)));
  const draft = recording.toScenario(scenario);
  // A `sql-file` is found from the scenario that names it.
  const text = writeScenario({ ...draft, steps: draft.steps.map((step) => withPaths(step, move)) });
  try {
    writeWholeFile(record, text);
  } catch (error) {
    return complain(`cannot record to ${record}: ${(error as Error).message}`);
  }
  if (Buffer.byteLength(text) > LIMITS.size) say(`${record} is larger than a scenario may be, so it will not replay.`);
  return EXIT.ok;
}

function say(message: string): void {
  process.stderr.write(`hivesim: ${printableLines(message).join("\n")}\n`);
}
