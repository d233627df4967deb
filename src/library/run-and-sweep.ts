import { stripVTControlCharacters } from "node:util";
import { findScenarioFiles } from "../cli/disk/find-scenarios.js";
import { prettyReporter } from "../cli/reporters/pretty.js";
import { sweepEnding, sweepSection } from "../cli/reporters/sweep.js";
import { type ScenarioEntry, scenarioEntry, sweepReport } from "../cli/reporters/sweep-json.js";
import { runFile } from "../cli/scenario-files/run-file.js";
import { sweepFiles } from "../cli/threads/sweep-files.js";
import { loadEngine } from "../host/load-engine.js";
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
  const files = findScenarioFiles([path]).map((file) => reporter.render(runFile(file, { vars: varsOf(options) })));
  return reportOf(files, [...files.map((file) => reporter.add(file)), reporter.end()]);
}

/** `hivesim sweep`, for a scenario file or a folder of them. */
export async function sweep(path: string, options: SweepOptions = {}): Promise<Report> {
  await loadEngine();
  const { sample, seed } = options;
  checkCounts({ sample, seed });
  const entries: ScenarioEntry[] = [];
  const texts: string[] = [];
  for await (const swept of sweepFiles(findScenarioFiles([path]), { vars: varsOf(options), sample, seed }, 1)) {
    const entry = scenarioEntry(swept.fields, swept.cases);
    entries.push(entry);
    texts.push(sweepSection(entry, swept.details));
  }
  return reportOf(entries, [...texts, sweepEnding(sweepReport(entries))]);
}
