// From a path to the cases of its sweep. The result is plain data, so that a worker thread can make it.
import type { VersionName } from "../../emulator/versions/versions.js";
import { planSweep, type SweepOptions, type SweepPlan } from "../../sweep/sweep.js";
import { ScenarioDigest } from "../disk/digest.js";
import type { FoundFile } from "../disk/find-scenarios.js";
import { details } from "../reporters/details.js";
import { type FileFields, fileFields } from "../reporters/sweep-json.js";
import { withFile } from "../scenario-files/run-file.js";
import { style } from "../terminal/terminal.js";

export interface PlanOptions extends Omit<SweepOptions, "readFile"> {
  readonly vars?: ReadonlyMap<string, string>;
  readonly hive?: VersionName;
}

export interface PlannedFile extends Pick<SweepPlan, "baseline" | "plans"> {
  readonly fields: FileFields;
  /** The scenario's own name, if it has one. */
  readonly title?: string;
  /** Why the file cannot be swept, in lines for a person. */
  readonly details: readonly string[];
  readonly digest: string;
}

/** Never throws, so that one bad file does not stop the others. */
export function planFile(file: FoundFile, options: PlanOptions): PlannedFile {
  const report = withFile(file, { vars: options.vars, hive: options.hive }, ({ scenario, readFile }) => {
    const digest = new ScenarioDigest(scenario.source.text, readFile);
    const plan = planSweep(scenario, { ...options, readFile: digest.readFile });
    return { ...plan, digest: digest.value, status: plan.run.failures.length > 0 ? "failed" : "passed" } as const;
  });
  const { scenario, baseline, plans = [], possible = 0, digest = "" } = report;
  const fields = fileFields(report, possible);
  return { fields, title: scenario?.name, details: details(report, style), digest, baseline, plans };
}
