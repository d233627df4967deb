// Executes one run: the operator performs the actions, the faults stop, and the replicas must catch up.

import type { Quirk } from "../../emulator/versions/quirks.js";
import { LimitError } from "../../sim/budget.js";
import type { OperatorAction } from "../cases/actions.js";
import type { FuzzCase } from "../cases/fuzz-case.js";
import type { RunSetup } from "../cases/setup.js";
import { count, type FuzzCoverage } from "../results/coverage.js";
import { type Finding, FindingError, findingOfBug } from "../results/finding.js";
import { Harness, type ScriptStep } from "./harness.js";
import { Operator } from "./operator.js";
import { checkProgress } from "./progress.js";

/** An executed case. `actions` holds only those that applied, and ends at the finding. */
export interface FuzzRun extends FuzzCase {
  /** The scenario steps that the actions became. */
  readonly script: readonly ScriptStep[];
  /** The steps of the script that change nothing. */
  readonly idleSteps: ReadonlySet<ScriptStep>;
  readonly stepCount: number;
  readonly coverage: FuzzCoverage;
  readonly actedQuirks: ReadonlySet<Quirk>;
  readonly dormantQuirks: ReadonlySet<Quirk>;
  readonly finding?: Finding;
}

/** Looks at a run before each action, and must change nothing. `done` counts the actions that have applied so far. */
export type RunObserver = (operator: Operator, done: number) => void;

export function replayRun(setup: RunSetup, actions: readonly OperatorAction[]): FuzzRun {
  return executeRun(setup, () => actions);
}

/** Each action is performed before the next is asked for, so `actionsFor` can choose by the clusters' current state. */
export function executeRun(
  setup: RunSetup,
  actionsFor: (operator: Operator) => Iterable<OperatorAction>,
  observe?: RunObserver,
): FuzzRun {
  const harness = new Harness(setup);
  const actions: OperatorAction[] = [];
  let finding: Finding | undefined;
  try {
    harness.runStart();
    const operator = new Operator(harness);
    operator.begin();
    for (const action of actionsFor(operator)) {
      observe?.(operator, actions.length);
      const before = harness.stepCount;
      actions.push(action);
      if (!operator.perform(action) && harness.stepCount === before) actions.pop();
    }
    checkProgress(operator);
  } catch (error) {
    if (error instanceof LimitError) throw error;
    finding = error instanceof FindingError ? error.finding : findingOfBug(error);
  } finally {
    harness.close();
  }
  const { script, idleSteps, stepCount, coverage, actedQuirks, dormantQuirks } = harness;
  const path = setup.sourceVersion === setup.replicaVersion ? "" : ` to ${setup.replicaVersion}`;
  count(coverage.versions, `${setup.sourceVersion}${path}${coverage.actions.upgrade ? ", upgraded" : ""}`);
  return { setup, actions, script, idleSteps, stepCount, coverage, actedQuirks, dormantQuirks, finding };
}
