// A shrunk run as a scenario file, tidied for a reader, and proven to fail as the run did.
import type { Failure } from "../scenario/outcome.js";
import { runScenario } from "../scenario/run-scenario.js";
import { readScenario } from "../scenario/scenario.js";
import { writeScenario } from "../scenario/write-scenario.js";
import { type Finding, findingOfBug, findingOfFailure, withoutTask } from "./finding.js";
import { type Step, withKeys } from "./operator/stage.js";
import type { Run } from "./run.js";
import { clustersOf, RULES, type Rule } from "./setup.js";

export interface Report extends Finding {
  /** The warning that the operator ignored. */
  readonly rule?: Rule;
  /** The text of the file. */
  readonly scenario: string;
  readonly stepCount: number;
  /** Whether the file was seen to fail for this reason. */
  readonly replays: boolean;
}

const MAX_NAME_LENGTH = 110;

/** `origin` tells which run it was. */
export function reportOf(run: Run, origin: string): Report {
  const finding = run.finding as Finding;
  const rule = run.setup.options.breaks;
  const [headline = ""] = withoutTask(finding.message).split("\n");
  const about = [finding.kind === "bug" ? headline : finding.message, rule && `The operator ${RULES[rule]}.`, origin];
  const textOf = (steps: readonly Step[]): string =>
    writeScenario({
      name: headline.length > MAX_NAME_LENGTH ? `${headline.slice(0, MAX_NAME_LENGTH)}...` : headline,
      about: about.filter(Boolean).join("\n"),
      clusters: clustersOf(run.setup),
      steps,
    });
  let steps = run.script;
  const fails = (candidate: readonly Step[]): boolean => failsWith(textOf(candidate), candidate.length, finding);
  const replays = fails(steps);
  const attempt = (candidate: readonly Step[]): void => {
    if (replays && fails(candidate)) steps = candidate;
  };
  for (const step of steps.slice(0, -1)) {
    if (run.idleSteps.has(step) || "kill" in step || "rows" in step) attempt(steps.filter((other) => other !== step));
  }
  // A query that has to stay only for its events need not be checked.
  attempt(steps.map((step) => (step === steps.at(-1) ? step : withKeys({}, { ...step, rows: undefined }))));
  for (let index = steps.length - 2; index >= 0; index--) {
    const merged = merge(steps[index] as Step, steps[index + 1] as Step);
    if (merged) attempt(steps.toSpliced(index, 2, merged));
  }
  const last = steps.at(-1);
  if (last && finding.kind !== "progress") attempt(steps.with(-1, { note: "This step goes wrong.", ...last }));
  return { ...finding, rule, scenario: textOf(steps), stepCount: steps.length, replays };
}

/** The second may keep its expectations. A hold or a fault would catch the first's statements too. */
function merge(first: Step, second: Step): Step | undefined {
  const isPlain = Object.keys(first).every((key) => key === "sql" || key === "on");
  const isTrapped = "as" in second || "fault" in second || "error" in second;
  if (!isPlain || isTrapped || !("sql" in first && "sql" in second) || first.on !== second.on) return undefined;
  return { ...second, sql: `${first.sql};\n${String(second.sql).replace(/;?\n?$/, ";\n")}` };
}

function failsWith(text: string, stepCount: number, finding: Finding): boolean {
  const { scenario } = readScenario(text);
  if (!scenario) return false;
  try {
    const run = runScenario(scenario);
    const isSound = run.stepCount === stepCount && run.failures.every(({ kind }) => kind !== "unreached");
    return isSound && run.failures.some((failure) => isSame(failure, finding));
  } catch (error) {
    return findingOfBug(error).signature === finding.signature;
  }
}

/** The model and `progress` speak through the last step's expectations. */
function isSame(failure: Failure, { kind, signature }: Finding): boolean {
  if (failure.kind === "expectation") return kind === "model" || kind === "progress";
  if (kind === "progress") return failure.kind === "error";
  return findingOfFailure(failure).signature === signature;
}
