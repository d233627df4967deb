import type { World } from "../../emulator/cluster/world.js";
import type { InvariantChecker } from "../../invariants/checks/checker.js";
import type { Policy } from "../../replicator/policy/policy.js";

/** The parts of a run that a summary reads. */
export interface ObservedRun {
  readonly world: World;
  readonly invariants: InvariantChecker;
  readonly policies: readonly Policy[];
}
