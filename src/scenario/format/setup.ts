// What a scenario says before its first step.
import type { ClusterSpec } from "../../emulator/cluster/cluster.js";
import type { InvariantName } from "../../invariants/verdicts/invariant-names.js";

/** Which violations of invariants a scenario expects or allows. */
export interface Tolerance {
  /** Must be violated somewhere in the run. */
  readonly breaks?: readonly InvariantName[];
  readonly ignores?: readonly InvariantName[] | "all";
  /** Named in the `breaks` of some step, so `ignores: all` does not cover them before it. */
  readonly stepBreaks?: readonly InvariantName[];
}

export interface RunnerSetup extends Tolerance {
  readonly clusters: readonly ClusterSpec[];
  readonly vars?: ReadonlyMap<string, string>;
}
