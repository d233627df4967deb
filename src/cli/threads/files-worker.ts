// The tasks of a worker thread of `hivesim run` and `hivesim sweep`. It is bundled as dist/files-worker.js.
import { loadEngine } from "../../host/load-engine.js";
import type { Baseline } from "../../sweep/baseline.js";
import { type CasePlan, judgeCase, type SweptCase } from "../../sweep/judge-case.js";
import type { FoundFile } from "../disk/find-scenarios.js";
import type { Section } from "../reporters/reporter.js";
import { type RunTask, renderFile } from "../reporters/run.js";
import { style } from "../terminal/terminal.js";
import { type PlannedFile, type PlanOptions, planFile } from "./plan-file.js";

/** Only the main thread knows where the text will go. */
type InColour<Task> = Task & { readonly colours: typeof style.level };

await loadEngine();

export function run(task: InColour<RunTask>): Section {
  style.level = task.colours;
  return renderFile(task);
}

export function plan({ file, options, colours }: InColour<{ file: FoundFile; options: PlanOptions }>): PlannedFile {
  style.level = colours;
  return planFile(file, options);
}

export function judge(task: { baseline: Baseline; plan: CasePlan }): SweptCase {
  return judgeCase(task.baseline, task.plan);
}
