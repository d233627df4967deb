import { basename, dirname, resolve } from "node:path";
import { type SweepOptions, sweepScenario } from "../fuzz/sweep/sweep.js";
import type { ReadFile } from "../scenario/run-state.js";
import { readScenario } from "../scenario/scenario.js";
import { FileError, type FoundFile, readTextFile } from "./files.js";
import type { SweepReport } from "./reporters/sweep.js";

interface SweepFileOptions extends SweepOptions {
  readonly vars?: ReadonlyMap<string, string>;
}

/** Never throws, so that one bad file does not stop the others. */
export function sweepFile({ path: file, problem }: FoundFile, options: SweepFileOptions): Omit<SweepReport, "written"> {
  const blank = { file, name: basename(file), problems: [], steps: [], notices: [], possible: 0, cases: [] };
  try {
    if (problem) throw new FileError(problem);
    const readFile: ReadFile = (path) => readTextFile(resolve(dirname(file), path)).text;
    const reading = readScenario(readTextFile(file).text, { vars: options.vars, readFile });
    const { scenario } = reading;
    if (!scenario) return { ...blank, ...reading, status: "invalid" };
    const swept = sweepScenario(scenario, { ...options, readFile });
    const verdicts = new Set(swept.cases.map(({ verdict }) => verdict.status));
    const hasFailed = verdicts.has("failed") || swept.run.failures.length > 0;
    const status = verdicts.has("bug") ? "bug" : hasFailed ? "failed" : "passed";
    return { ...blank, ...reading, ...swept, name: scenario.name ?? blank.name, status };
  } catch (error) {
    if (error instanceof FileError) return { ...blank, status: "invalid", problems: [{ message: error.message }] };
    return { ...blank, status: "bug", bug: (error instanceof Error && error.stack) || String(error) };
  }
}
