// Executes one run: the operator performs the actions, the faults stop, and the replicas must catch up.
import type { Action } from "../cases/actions.js";
import type { FuzzCase } from "../cases/fuzz-case.js";
import type { Setup } from "../cases/setup.js";
import { type Coverage, count } from "../results/coverage.js";
import { type Finding, Found, findingOfBug } from "../results/finding.js";
import { Operator } from "./operator.js";
import { checkProgress } from "./progress.js";
import { Stage, type Step } from "./stage.js";

/** An executed case. `actions` holds only those that applied, and ends at the finding. */
export interface Run extends FuzzCase {
  /** The scenario steps that the actions became. */
  readonly script: readonly Step[];
  /** The steps of the script that change nothing. */
  readonly idleSteps: ReadonlySet<Step>;
  readonly stepCount: number;
  readonly coverage: Coverage;
  readonly finding?: Finding;
}

/** Looks at a run before each action, and must change nothing. `done` counts the actions that have applied so far. */
export type RunObserver = (operator: Operator, done: number) => void;

export function replayRun(setup: Setup, actions: readonly Action[]): Run {
  return executeRun(setup, () => actions);
}

/** Each action is performed before the next is asked for, so `actionsFor` can choose by the clusters' current state. */
export function executeRun(
  setup: Setup,
  actionsFor: (operator: Operator) => Iterable<Action>,
  observe?: RunObserver,
): Run {
  const stage = new Stage(setup);
  const actions: Action[] = [];
  let finding: Finding | undefined;
  try {
    const operator = new Operator(stage);
    operator.begin();
    for (const action of actionsFor(operator)) {
      observe?.(operator, actions.length);
      const before = stage.stepCount;
      actions.push(action);
      if (!operator.perform(action) && stage.stepCount === before) actions.pop();
    }
    checkProgress(operator);
  } catch (error) {
    finding = error instanceof Found ? error.finding : findingOfBug(error);
  } finally {
    stage.close();
  }
  const { script, idleSteps, stepCount, coverage } = stage;
  const path = setup.sourceVersion === setup.replicaVersion ? "" : ` to ${setup.replicaVersion}`;
  count(coverage.versions, `${setup.sourceVersion}${path}${coverage.steps.upgrade ? ", upgraded" : ""}`);
  return { setup, actions, script, idleSteps, stepCount, coverage, finding };
}
