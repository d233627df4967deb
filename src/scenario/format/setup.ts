// What a scenario says before its first step.
import type { ClusterSpec } from "../../emulator/cluster/cluster.js";
import type { InvariantName } from "../../invariants/verdicts/invariant-names.js";

/** Which violations of invariants a scenario expects or allows. */
export interface Tolerance {
  /** The invariants that must be violated somewhere in the run. */
  readonly breaks?: readonly InvariantName[];
  readonly ignores?: readonly InvariantName[] | "all";
  /** The invariants in the `breaks` of some step. `ignores: all` does not cover them before that step. */
  readonly stepBreaks?: readonly InvariantName[];
}

export interface RunnerSetup extends Tolerance {
  readonly clusters: readonly ClusterSpec[];
  readonly vars?: ReadonlyMap<string, string>;
}
