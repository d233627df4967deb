// One run: generated move by move, or played again from its actions.
import type { Action } from "./actions.js";
import { type Coverage, count } from "./coverage.js";
import { type Finding, Found, findingOfBug } from "./finding.js";
import { Chooser } from "./generator/chooser.js";
import { Dice } from "./generator/dice.js";
import { MOVES } from "./generator/moves.js";
import { type Campaign, drawPlan, type Move } from "./generator/plan.js";
import { Operator } from "./operator/operator.js";
import { checkProgress } from "./operator/progress.js";
import { Stage, type Step } from "./operator/stage.js";
import type { Setup } from "./setup.js";

export interface Run {
  readonly setup: Setup;
  /** Those that made sense, up to the finding. */
  readonly actions: readonly Action[];
  readonly script: readonly Step[];
  readonly idleSteps: ReadonlySet<Step>;
  readonly stepCount: number;
  readonly coverage: Coverage;
  readonly finding?: Finding;
}

type Perform = (action: Action) => void;

/** Looks at a run before each action, and changes nothing. `done` counts the actions that have made sense so far. */
type Watch = (operator: Operator, done: number) => void;

export function generateRun(campaign: Campaign, run: number, watch?: Watch): Run {
  const { setup, temper, opening, moves } = drawPlan(campaign, run);
  return conduct(setup, watch, (operator, perform) => {
    const chooser = new Chooser(operator, temper);
    const make = ({ name, roll }: Move): void => {
      chooser.dice = new Dice(roll);
      const chosen = MOVES[name].choose(chooser);
      for (const action of "type" in chosen ? [chosen] : chosen) perform(action);
    };
    for (const move of opening) make(move);
    for (const move of moves) {
      if (operator.stage.stepCount >= campaign.steps) return;
      make(move);
    }
  });
}

export function replayRun(setup: Setup, actions: readonly Action[]): Run {
  return conduct(setup, undefined, (_, perform) => {
    for (const action of actions) perform(action);
  });
}

function conduct(setup: Setup, watch: Watch | undefined, act: (operator: Operator, perform: Perform) => void): Run {
  const stage = new Stage(setup);
  const actions: Action[] = [];
  let finding: Finding | undefined;
  try {
    const operator = new Operator(stage);
    operator.begin();
    act(operator, (action) => {
      watch?.(operator, actions.length);
      const before = stage.stepCount;
      actions.push(action);
      if (!operator.perform(action) && stage.stepCount === before) actions.pop();
    });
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
