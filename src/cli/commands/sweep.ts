import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";
import { loadEngine } from "../../emulator/metastore/backend.js";
import { caseFile, type SweptCase, sweepScenario } from "../../fuzz/sweep/sweep.js";
import type { ReadFile } from "../../scenario/run-state.js";
import { readScenario } from "../../scenario/scenario.js";
import { EXIT } from "../exit.js";
import { FileError, type FoundFile, findScenarioFiles, readTextFile } from "../files.js";
import { jsonSweepReporter, prettySweepReporter, type SweepReport } from "../reporters/sweep.js";
import { printable } from "../terminal.js";

const REPORTERS = { pretty: prettySweepReporter, json: jsonSweepReporter };

const EXIT_BY_STATUS = { passed: EXIT.ok, failed: EXIT.failed, invalid: EXIT.invalid, bug: EXIT.bug };

const CLEAR_LINE = "\r\x1b[K";

interface SweepOptions {
  readonly reporter: keyof typeof REPORTERS;
  readonly out?: string;
  readonly sample?: number;
  readonly seed?: number;
  readonly var?: ReadonlyMap<string, string>;
}

export async function sweep(paths: readonly string[], options: SweepOptions): Promise<number> {
  await loadEngine();
  const reporter = REPORTERS[options.reporter];
  const reports: SweepReport[] = [];
  let status: number = EXIT.ok;
  for (const file of findScenarioFiles(paths)) {
    const written = new Map<SweptCase, string>();
    const report = { ...sweepFile(file, options), written };
    showProgress("");
    try {
      if (options.out !== undefined) writeCases(report, options.out, written);
    } catch (error) {
      if (!(error instanceof Error && "code" in error)) throw error;
      process.stderr.write(`${printable(`hivesim: cannot write to ${options.out}: ${error.message}`)}\n`);
      status = Math.max(status, EXIT.invalid);
    }
    reports.push(report);
    process.stdout.write(reporter.add(report));
    status = Math.max(status, EXIT_BY_STATUS[report.status]);
  }
  process.stdout.write(reporter.end(reports));
  return status;
}

/** Never throws, so that one bad file does not stop the others. */
function sweepFile({ path: file, problem }: FoundFile, options: SweepOptions): Omit<SweepReport, "written"> {
  const blank = { file, name: basename(file), problems: [], steps: [], notices: [], possible: 0, cases: [] };
  try {
    if (problem) throw new FileError(problem);
    const readFile: ReadFile = (path) => readTextFile(resolve(dirname(file), path)).text;
    const reading = readScenario(readTextFile(file).text, { vars: options.var, readFile });
    const { scenario } = reading;
    if (!scenario) return { ...blank, ...reading, status: "invalid" };
    const onProgress = (done: number, total: number): void => showProgress(`${done}/${total} ${file}`);
    const swept = sweepScenario(scenario, { readFile, sample: options.sample, seed: options.seed, onProgress });
    const verdicts = new Set(swept.cases.map(({ verdict }) => verdict.status));
    const hasFailed = verdicts.has("failed") || swept.run.failures.length > 0;
    const status = verdicts.has("bug") ? "bug" : hasFailed ? "failed" : "passed";
    return { ...blank, ...reading, ...swept, name: scenario.name ?? blank.name, status };
  } catch (error) {
    if (error instanceof FileError) return { ...blank, status: "invalid", problems: [{ message: error.message }] };
    return { ...blank, status: "bug", bug: (error instanceof Error && error.stack) || String(error) };
  }
}

function showProgress(text: string): void {
  const { isTTY, columns } = process.stderr;
  if (isTTY) process.stderr.write(CLEAR_LINE + printable(text).slice(0, (columns || 80) - 1));
}

/** Writes the first failing case of each point and kind. It replaces no file. */
function writeCases({ file, scenario, cases }: SweepReport, folder: string, written: Map<SweptCase, string>): void {
  const stems = new Set<string>();
  for (const swept of cases) {
    const stem = join(folder, `${parse(file).name}-${swept.kind}-at-${swept.hit.point}`);
    const text = scenario && !stems.has(stem) ? caseFile(scenario, swept) : undefined;
    if (text === undefined) continue;
    stems.add(stem);
    mkdirSync(folder, { recursive: true });
    let path = `${stem}.yaml`;
    for (let copy = 2; existsSync(path) && readFileSync(path, "utf8") !== text; copy++) path = `${stem}-${copy}.yaml`;
    writeFileSync(path, text);
    written.set(swept, path);
  }
}
