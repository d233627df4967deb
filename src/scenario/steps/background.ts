// Actions on what an earlier step has named.
import { type Result, textResult } from "../../emulator/values/result.js";
import { flag, name } from "../format/fields.js";
import { type Modifiers, RETURNS_ROWS } from "../format/modifiers.js";
import { Mistake } from "../format/problem.js";
import type { BackgroundStep } from "../state/background-step.js";
import { BACKGROUND_STEP, type Bindings } from "../state/bindings.js";
import { defineAction } from "./action.js";

const KILLABLE = [BACKGROUND_STEP, "stream"];
const WITH_STATE = [BACKGROUND_STEP, "stream", "policy"];

export const continueAction = defineAction({
  name: "continue",
  keys: {
    continue: name.describe("Runs a background step on to its end or a new hold, and takes its result."),
    wait: flag.optional().describe("false leaves it in the background as soon as it has to wait, and takes no result."),
  },
  modifiers: ["hold", "fault", ...RETURNS_ROWS, "error"],
  refersTo: [BACKGROUND_STEP],
  resumes: true,
  check: refuseExpectations,
  run(step, { state, path, failures }) {
    const background = state.named(step.continue, [BACKGROUND_STEP]) as BackgroundStep;
    refuseExpectations(step);
    return step.wait === false ? background.release(step, path, failures) : background.resume(step, path, failures);
  },
});

function refuseExpectations(step: Modifiers & { readonly wait?: boolean }): void {
  const key = step.wait === false && [...RETURNS_ROWS, "error" as const].find((each) => step[each] !== undefined);
  if (key) throw new Mistake(`"${key}" goes on the "continue" that runs the step to its end.`, [key]);
}

export const kill = defineAction({
  name: "kill",
  keys: { kill: name.describe("The process of a background step or stream dies, and cleans up nothing.") },
  modifiers: [],
  refersTo: KILLABLE,
  run: (step, { state }) => void state.named(step.kill, KILLABLE).kill?.(),
});

export const status = defineAction({
  name: "status",
  keys: { status: name.describe("Gives the state of a background step, stream or policy.") },
  modifiers: RETURNS_ROWS,
  refersTo: WITH_STATE,
  run: (step, { state }) => statusOf(step.status, state),
});

export function statusOf(thing: string, bindings: Bindings): Result {
  return textResult(["state"], [[bindings.named(thing, WITH_STATE).state?.() ?? null]]);
}
