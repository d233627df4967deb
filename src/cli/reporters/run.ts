// The reporters of `hivesim run`, by name.
import type { FoundFile } from "../disk/find-scenarios.js";
import { type RunFileOptions, runFile } from "../scenario-files/run-file.js";
import { jsonReporter } from "./json.js";
import { junitReporter } from "./junit.js";
import { prettyReporter } from "./pretty.js";
import type { Reporter, Section } from "./reporter.js";

const REPORTERS = { pretty: prettyReporter, json: jsonReporter, junit: junitReporter };

export type ReporterName = keyof typeof REPORTERS;

export interface RunTask {
  readonly file: FoundFile;
  readonly options: RunFileOptions;
  readonly reporter: ReporterName;
}

export function reporterNamed(name: ReporterName): Reporter {
  return REPORTERS[name]();
}

export function renderFile({ file, options, reporter }: RunTask): Section {
  return reporterNamed(reporter).render(runFile(file, options));
}
