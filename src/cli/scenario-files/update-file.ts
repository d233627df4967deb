// `run --update`: runs a file, and writes back the rows that came out.
import { plural } from "../../collections/plural.js";
import { type ReadOptions, readScenario } from "../../scenario/read/read-scenario.js";
import { runScenario } from "../../scenario/run/scenario-runner.js";
import { checkedText, type RewrittenFile, RowsUpdate } from "../../scenario/write/update-rows.js";
import { FileError } from "../disk/file-error.js";
import { replaceTextFile } from "../disk/outputs.js";
import type { TextFile } from "../disk/text-encoding.js";
import { type ShowProgress, withProgress } from "../terminal/run-progress.js";

interface UpdateOptions extends ReadOptions {
  readonly onProgress?: ShowProgress;
}

interface UpdatePlan {
  readonly rewrite: RewrittenFile;
  readonly stepCount: number;
  readonly usesOverrides: boolean;
}

/** Gives the text of the file as it then stands, and adds to `notices` what it did and did not do. */
export function updateFile(path: string, original: TextFile, options: UpdateOptions, notices: string[]): string {
  const plan = planUpdate(original.text, options, notices);
  if (!plan) return original.text;
  try {
    if (plan.usesOverrides) throw new FileError("What came out may depend on --var.");
    const text = checkedText(plan.rewrite);
    if (text === undefined) throw new FileError("Its layout cannot be kept, or it would pass a limit.");
    replaceTextFile(path, original, text);
    notices.unshift(`Updated the rows of ${plural(plan.stepCount, "step")}.`);
    return text;
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    notices.push(`Left the file alone. ${error.message}`);
    return original.text;
  }
}

function planUpdate(text: string, options: UpdateOptions, notices: string[]): UpdatePlan | undefined {
  const { scenario, source } = readScenario(text, options);
  if (!scenario) return undefined;
  const rows = new RowsUpdate(source);
  runScenario(scenario, {
    readFile: options.readFile,
    ...withProgress(scenario, options.onProgress),
    acceptRows: (path, result) => rows.accept(path, result),
  });
  for (const { path, reason } of rows.refusals) {
    notices.push(`Left "rows" at line ${source.locate(path, true).line} alone: ${reason}.`);
  }
  if (rows.count === 0) return undefined;
  return { rewrite: rows.rewrite(), stepCount: rows.count, usesOverrides: scenario.overridden.length > 0 };
}
