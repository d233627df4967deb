import { type Operation, sleep } from "../../sim/operation.js";
import { duration } from "../format/fields.js";
import { INTERRUPTIBLE } from "../format/modifiers.js";
import { defineAction } from "./action.js";

export const advance = defineAction({
  name: "advance",
  keys: { advance: duration.describe("Moves the clock, such as 90s or 1h30m. Whatever falls due runs.") },
  modifiers: INTERRUPTIBLE,
  run(step, context) {
    if (step.as === undefined) context.world.sim.advance(step.advance);
    else context.perform(wait(step.advance), { host: undefined, movesClock: true });
  },
});

function* wait(durationMs: number): Operation<undefined> {
  yield sleep(durationMs, "the clock");
}
