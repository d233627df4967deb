import type { OperatorAction } from "./actions.js";
import type { RunSetup } from "./setup.js";

/** All that is needed to repeat a run, with no chance left in it. This is what the shrinker makes smaller. */
export interface FuzzCase {
  readonly setup: RunSetup;
  readonly actions: readonly OperatorAction[];
}
