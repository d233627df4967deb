// Actions that shape the script itself, and touch no cluster.
import * as z from "zod";
import { integer, LIST_RULE } from "../format/fields.js";
import { SCENARIO_LIMITS } from "../format/limits.js";
import { fault as faultSpec, MODIFIERS, PLACED } from "../format/modifiers.js";
import { Mistake } from "../format/problem.js";
import type { ScenarioState } from "../state/scenario-state.js";
import { StepFailpoint } from "../state/step-failpoint.js";
import { defineAction } from "./action.js";

export const stepList = z.array(z.unknown(), LIST_RULE);

/**
 * The product of the counts of the repeats under way. It is checked at run time too, as a count may come from a
 * saved row.
 */
const timesOf = new WeakMap<ScenarioState, number>();

export const repeat = defineAction({
  name: "repeat",
  keys: {
    repeat: integer(0, SCENARIO_LIMITS.repeat).describe("Runs the steps this many times, with ${i} from 1."),
    steps: stepList.describe("The steps to repeat."),
  },
  modifiers: [...PLACED, "fault"],
  run(step, { state, runSteps }) {
    const outer = state.iteration;
    const outerTimes = timesOf.get(state) ?? 1;
    if (outerTimes * step.repeat > SCENARIO_LIMITS.steps) {
      throw new Mistake(`With its repeats, the scenario has more than ${SCENARIO_LIMITS.steps} steps.`, ["repeat"]);
    }
    timesOf.set(state, outerTimes * step.repeat);
    for (let iteration = 1; iteration <= step.repeat; iteration++) {
      state.iteration = iteration;
      if (!runSteps(step.steps)) break;
    }
    state.iteration = outer;
    timesOf.set(state, outerTimes);
  },
});

export const fault = defineAction({
  name: "fault",
  keys: { fault: faultSpec.describe("Alone as a step, waits at a point for whichever process gets there.") },
  modifiers: PLACED,
  run(step, { state, world, path }) {
    const host = step.on ?? step.cluster;
    const failpoint = new StepFailpoint(
      world.sim,
      "fault",
      step.fault,
      path,
      (process) => !host || process.host === host,
    );
    state.loneFaults.push(failpoint);
  },
});

// These two actions do nothing, because the runner puts every step's `ask` and `note` into the trace.
export const ask = defineAction({ name: "ask", keys: { ask: MODIFIERS.ask }, modifiers: [], run: () => undefined });
export const note = defineAction({ name: "note", keys: { note: MODIFIERS.note }, modifiers: [], run: () => undefined });
