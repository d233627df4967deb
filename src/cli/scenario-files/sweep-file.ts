import { type SweepOptions, type SweptCase, sweepScenario } from "../../sweep/sweep.js";
import type { FoundFile } from "../disk/find-scenarios.js";
import { type FileReport, type RunFileOptions, withFile } from "./run-file.js";

export interface SweepReport extends FileReport {
  readonly possible: number;
  readonly cases: readonly SweptCase[];
  /** Where failing cases were written. */
  readonly written: ReadonlyMap<SweptCase, string>;
}

type SweepFileOptions = SweepOptions & Pick<RunFileOptions, "vars" | "hive">;

/** Never throws, so that one bad file does not stop the others. */
export function sweepFile(file: FoundFile, options: SweepFileOptions): Omit<SweepReport, "written"> {
  const report = withFile(file, { vars: options.vars, hive: options.hive }, ({ scenario, readFile }) => {
    const swept = sweepScenario(scenario, { ...options, readFile });
    const verdicts = new Set(swept.cases.map(({ verdict }) => verdict.status));
    const hasFailed = verdicts.has("failed") || swept.run.failures.length > 0;
    return { ...swept, status: verdicts.has("bug") ? "bug" : hasFailed ? "failed" : "passed" } as const;
  });
  return { possible: 0, cases: [], ...report };
}
