// After a user's action, or on another version, steps may turn out otherwise than their author expected. This
// rewrites what they expect until the scenario passes, since a failure would end the run. A step that can no longer
// run gives way to a note. Each change is told in a note, and no step moves to another index.
import { isNode, stringify, type YAMLMap } from "yaml";
import { isDataMap } from "../../scenario/format/data.js";
import { RETURNS_ROWS } from "../../scenario/format/modifiers.js";
import type { Failure, StepOutcome } from "../../scenario/format/outcome.js";
import { stepPathOf } from "../../scenario/format/problem.js";
import { escapeVariables } from "../../scenario/format/variables.js";
import { readScenario, type Scenario } from "../../scenario/read/read-scenario.js";
import { StepRunner } from "../../scenario/run/step-runner.js";
import { EXPECTATIONS } from "../../scenario/write/outcome-to-keys.js";
import { AMENDED, REMOVED } from "./amendments.js";
import { EditRefused, NARRATION, ScenarioDocument, type StepData } from "./scenario-document.js";

const MAX_ROUNDS = 200;
const MAX_QUOTED_LENGTH = 160;
const IN_REPEAT = "A scenario cannot expect just one round of a repeat to fail, so write its steps out first.\n";

export interface Reconciled {
  readonly text: string;
  readonly scenario: Scenario;
}

/** `actionTop` is the index of the step of the user's action, or -1. Only steps after that one may be removed. */
export function reconcile(original: string, actionTop: number): Reconciled {
  let text = original;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const draft = new ScenarioDocument(text);
    const { scenario, problems, source } = readScenario(text);
    const remove = (top: number, message: string, hint = ""): void => {
      if (top <= actionTop) throw new EditRefused(hint + message);
      replaceByNote(draft, top, message);
    };
    if (scenario) {
      const failed = firstFailure(scenario);
      if (!failed) return { text, scenario };
      const { failure, outcome } = failed;
      const top = Number(failure.path[1] ?? -1);
      const isOwnError = top === actionTop && failure.kind === "error";
      const isMistyped = isOwnError && outcome?.error?.kind === "syntax";
      const hint = outcome?.action === "repeat" ? IN_REPEAT : "";
      if (isMistyped || !relax(draft, failure, outcome, isOwnError)) remove(top, failure.message, hint);
    } else {
      const { line = 0, column = 0, message = "" } = problems[0] ?? {};
      const top = draft.steps.findLastIndex((_, index) => {
        const start = source.locate(["steps", index]);
        return (start.line - line || start.column - column) <= 0;
      });
      remove(top, message);
    }
    text = draft.toString();
  }
  throw new EditRefused("Too many steps would turn out otherwise. Remove some in the editor first.");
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

/**
 * Edits the scenario so that it accepts the failure. Returns false if no edit would do that. The error of the user's
 * own step needs no note, and neither does a violation, which the story shows in red.
 */
function relax(
  draft: ScenarioDocument,
  failure: Failure,
  outcome: StepOutcome | undefined,
  isOwnError: boolean,
): boolean {
  const { kind, path, violation, message } = failure;
  if (violation) return ignore(draft, [violation.invariant]);
  const depth = stepPathOf(path)?.length ?? 0;
  const owner = draft.mapAt(path.slice(0, depth));
  const key = String(path[depth]);
  if (!owner || kind === "mistake" || kind === "limit") return false;
  if (kind !== "error") {
    const names = key === "breaks" ? draft.words(owner, key) : undefined;
    if (owner.items.length === 1 || !owner.delete(key)) return false;
    amend(draft, depth > 0 ? owner : append(draft, {}), `The key "${key}" was dropped. ${brief(message)}`);
    return !names || ignore(draft, names);
  }
  if (key === "as") {
    append(draft, { continue: String(owner.get("as")), error: "true" });
    return true;
  }
  const errorKind = outcome?.error?.kind ?? "";
  // Inside a repeat, `error` would expect every round to fail.
  if (depth > 2 || !["hive", "crash", "syntax"].includes(errorKind)) return false;
  for (const rowKey of [...RETURNS_ROWS, ...(owner.has("continue") ? ["hold"] : [])]) owner.delete(rowKey);
  // `error: true` accepts no syntax error.
  draft.set(owner, "error", errorKind === "syntax" ? String(outcome?.error?.code) : "true");
  if (!isOwnError) amend(draft, owner, "This step now fails, and is expected to.");
  return true;
}

function append(draft: ScenarioDocument, data: StepData): YAMLMap {
  const step = draft.create(data);
  draft.steps.push(step);
  return step;
}

function amend(draft: ScenarioDocument, step: YAMLMap, sentence: string): void {
  const note = [step.get("note"), AMENDED + escapeVariables(sentence)].filter(Boolean).join("\n");
  draft.set(step, "note", note);
}

/** The step's own note and question stay. Its text becomes a comment, so that the user can bring it back. */
function replaceByNote(draft: ScenarioDocument, top: number, reason: string): void {
  const [old, data] = [draft.steps[top], draft.dataAt(["steps", top])];
  const texts = Object.entries(isDataMap(data) ? data : {}).filter(([, value]) => typeof value === "string");
  const doing = texts
    .filter(([key]) => !NARRATION.includes(key) && !EXPECTATIONS.includes(key))
    .map(([key, value]) => `${key}: ${value}`);
  // A variable in the narration may be the very thing that is missing.
  const narration = texts
    .filter(([key]) => NARRATION.includes(key))
    .map(([key, text]) => [key, escapeVariables(`${text}`)]);
  // The sentences after the first are advice to an author, such as another variable's name.
  const [cause = ""] = brief(reason).split(/(?<=\.) /);
  const variable = /^Unknown variable "(.*)"\.$/.exec(cause)?.[1];
  const why = variable === undefined ? cause : `No earlier step has saved the variable "${variable}".`;
  const note = draft.create(Object.fromEntries(narration));
  amend(draft, note, `${REMOVED} (${brief(doing.join(", "))}). ${why}`);
  const listing = stringify([data], { schema: "failsafe", lineWidth: 0 }).trimEnd().replace(/^/gm, " ");
  note.commentBefore = [isNode(old) && old.commentBefore, listing].filter(Boolean).join("\n");
  draft.steps[top] = note;
}

function brief(text: string): string {
  const line = text.trim().replace(/\s+/g, " ");
  return line.length > MAX_QUOTED_LENGTH ? `${line.slice(0, MAX_QUOTED_LENGTH)}...` : line;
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
