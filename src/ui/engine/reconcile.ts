// After a user's action, later steps may turn out otherwise than their author expected. This rewrites what they
// expect, never what they do, until the scenario passes: a failure would end the run, here and on the command line.
import { RETURNS_ROWS } from "../../scenario/format/modifiers.js";
import type { Failure, StepOutcome } from "../../scenario/format/outcome.js";
import { readScenario, type Scenario } from "../../scenario/read/read-scenario.js";
import { StepRunner } from "../../scenario/run/step-runner.js";
import { EditRefused, ScenarioDocument } from "./scenario-document.js";

const MAX_ROUNDS = 200;
const IN_REPEAT = "A scenario cannot expect just one round of a repeat to fail, so write its steps out first.\n";

export interface Reconciled {
  readonly text: string;
  readonly scenario: Scenario;
  /** Whether a step after the user's action had to be changed or removed. */
  readonly hasAlteredLater: boolean;
}

/** `actionTop` is the index of the step of the user's action. Only steps after that one may be removed. */
export function reconcile(original: string, actionTop: number): Reconciled {
  let text = original;
  let hasAlteredLater = false;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const draft = new ScenarioDocument(text);
    const { scenario, problems, source } = readScenario(text);
    const remove = (top: number, message: string): void => {
      if (top <= actionTop) throw new EditRefused(message);
      draft.steps.splice(top, 1);
      hasAlteredLater = true;
    };
    if (scenario) {
      const failed = firstFailure(scenario);
      if (!failed) return { text, scenario, hasAlteredLater };
      const { failure, outcome } = failed;
      const top = Number(failure.path[1] ?? -1);
      const isTyped = top === actionTop && ["syntax", "unsupported", "deadlock"].includes(outcome?.error?.kind ?? "");
      const hint = outcome?.action === "repeat" ? IN_REPEAT : "";
      if (isTyped || !relax(draft, failure, outcome)) remove(top, hint + failure.message);
      else if (top > actionTop && failure.kind !== "invariant") hasAlteredLater = true;
    } else {
      const { line = 0, message = "" } = problems[0] ?? {};
      remove(
        draft.steps.findLastIndex((_, top) => source.locate(["steps", top]).line <= line),
        message,
      );
    }
    text = draft.toString();
  }
  throw new EditRefused("Too many later steps depend on this. Remove them in the editor first.");
}

function firstFailure(scenario: Scenario): { failure: Failure; outcome?: StepOutcome } | undefined {
  const runner = new StepRunner(scenario);
  try {
    for (const step of scenario.steps) {
      const outcome = runner.execute(step);
      const [failure] = outcome.failures;
      if (failure) return { failure, outcome };
    }
    const [failure] = runner.finish();
    return failure && { failure };
  } finally {
    runner.close();
  }
}

/** Edits the scenario so that it accepts the failure. Returns false if no edit would do that. */
function relax(draft: ScenarioDocument, failure: Failure, outcome: StepOutcome | undefined): boolean {
  const { kind, path, violation } = failure;
  if (violation) return ignore(draft, [violation.invariant]);
  const stepsAt = path.findLastIndex((key, index) => key === "steps" && typeof path[index + 1] === "number");
  const depth = stepsAt < 0 ? 0 : stepsAt + 2;
  const owner = draft.mapAt(path.slice(0, depth));
  const key = String(path[depth]);
  if (!owner || kind === "mistake") return false;
  if (key === "breaks") {
    const names = draft.words(owner, key);
    return owner.delete(key) && ignore(draft, names);
  }
  if (kind !== "error") return owner.items.length > 1 && owner.delete(key);
  if (key === "as") {
    draft.steps.push(draft.create({ continue: String(owner.get("as")), error: "true" }));
    return true;
  }
  // Inside a repeat, `error` would expect every round to fail.
  if (depth > 2 || !["hive", "crash"].includes(outcome?.error?.kind ?? "")) return false;
  for (const rowKey of [...RETURNS_ROWS, ...(owner.has("continue") ? ["hold"] : [])]) owner.delete(rowKey);
  draft.set(owner, "error", "true");
  return true;
}

function ignore(draft: ScenarioDocument, names: readonly string[]): boolean {
  const root = draft.mapAt([]);
  if (!root) return false;
  const ignored = draft.words(root, "ignores");
  if (!ignored.includes("all")) {
    draft.set(root, "ignores", [...new Set([...ignored, ...names])]);
    return true;
  }
  // `ignores: all` does not cover an invariant that a step names in `breaks`, so that `breaks` is removed.
  for (const top of draft.steps.keys()) {
    const step = draft.mapAt(["steps", top]);
    if (step && draft.words(step, "breaks").some((name) => names.includes(name))) step.delete("breaks");
  }
  return true;
}
