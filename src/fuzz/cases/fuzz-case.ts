import type { Action } from "./actions.js";
import type { Setup } from "./setup.js";

/** All that is needed to repeat a run, with no chance left in it. This is what the shrinker makes smaller. */
export interface FuzzCase {
  readonly setup: Setup;
  readonly actions: readonly Action[];
}
