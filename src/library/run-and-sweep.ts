import { stripVTControlCharacters } from "node:util";
import { findScenarioFiles } from "../cli/disk/find-scenarios.js";
import { prettyReporter } from "../cli/reporters/pretty.js";
import { prettySweepReporter } from "../cli/reporters/sweep.js";
import { runFile } from "../cli/scenario-files/run-file.js";
import { sweepFile } from "../cli/scenario-files/sweep-file.js";
import { loadEngine } from "../emulator/cluster/world.js";
import { checkCounts } from "./check-counts.js";
import type { FileOptions, Report, SweepOptions } from "./public-types.js";

function varsOf({ vars = {} }: FileOptions): Map<string, string> {
  return new Map(Object.entries(vars).map(([name, value]) => [name, String(value)]));
}

function reportOf(files: readonly { readonly status: string }[], texts: readonly string[]): Report {
  return { passed: files.every(({ status }) => status === "passed"), text: stripVTControlCharacters(texts.join("")) };
}

/** `hivesim run`, for a scenario file or a folder of them. */
export async function run(path: string, options: FileOptions = {}): Promise<Report> {
  await loadEngine();
  const reporter = prettyReporter();
  const files = findScenarioFiles([path]).map((file) => runFile(file, { vars: varsOf(options) }));
  return reportOf(files, [...files.map((file) => reporter.add(file)), reporter.end()]);
}

/** `hivesim sweep`, for a scenario file or a folder of them. */
export async function sweep(path: string, options: SweepOptions = {}): Promise<Report> {
  await loadEngine();
  const { sample, seed } = options;
  checkCounts({ sample, seed });
  const files = findScenarioFiles([path]).map((file) => ({
    ...sweepFile(file, { vars: varsOf(options), sample, seed }),
    written: new Map(),
  }));
  return reportOf(files, [...files.map((file) => prettySweepReporter.add(file)), prettySweepReporter.end(files)]);
}
