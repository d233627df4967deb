// Runs a step that was posted to the control endpoint. A step that has to wait, as for a lock, does so in wall time
// like a client's statement. In a scenario, the virtual clock would jump ahead instead.

import { type DataMap, isDataMap } from "../scenario/format/data.js";
import type { StepOutcome } from "../scenario/format/outcome.js";
import type { BackgroundStep } from "../scenario/state/background-step.js";
import { MAIN_CONNECTION } from "../scenario/state/connections.js";
import { EXPECTATIONS } from "../scenario/write/outcome-to-keys.js";
import { isUnplaced, withRound } from "../scenario/write/step-data.js";
import { formatDuration } from "../sim/duration.js";
import { isBackgroundWork, type ServedRun } from "./served-run.js";

/** The actions that may have to wait, and can run in the background. */
const WAITING_ACTIONS = ["sql", "replicate"];

/** The last outcome says how the step ended. The list is empty if the step hit a bug in hivesim. */
type Outcomes = readonly StepOutcome[];

export async function runControlStep(step: DataMap, served: ServedRun): Promise<Outcomes> {
  if (WAITING_ACTIONS.some((action) => action in step) && !("as" in step)) return inBackground(step, served);
  if (canBeUnrolled(step)) return roundByRound(step, served);
  const background = served.background(step.continue);
  if (background?.process.alive && (step.wait ?? true) === true) return continued(step, background, served);
  return atOnce(step, served);
}

function atOnce(step: DataMap, served: ServedRun): Outcomes {
  const beforeMs = served.elapsedMs;
  const outcome = served.execute(step);
  if (outcome && outcome.atMs > beforeMs && !containsAction(step, "advance")) {
    const jump = `from ${formatDuration(beforeMs)} to ${formatDuration(outcome.atMs)}`;
    served.warn(`The clock jumped ${jump}, as this "${outcome.action}" step had to wait.`);
  }
  return outcome ? [outcome] : [];
}

export function containsAction(step: unknown, action: string): boolean {
  if (!isDataMap(step)) return false;
  return action in step || (Array.isArray(step.steps) && step.steps.some((inner) => containsAction(inner, action)));
}

function splitExpectations(step: DataMap): { work: DataMap; expectations: DataMap } {
  const part = (isExpectation: boolean): DataMap =>
    Object.fromEntries(Object.entries(step).filter(([key]) => EXPECTATIONS.includes(key) === isExpectation));
  return { work: part(false), expectations: part(true) };
}

async function inBackground(step: DataMap, served: ServedRun): Promise<Outcomes> {
  const { work, expectations } = splitExpectations(step);
  if ("sql" in work) work.connection ??= MAIN_CONNECTION;
  const started = served.start(work, expectations);
  if (!isBackgroundWork(started)) return started ? [started] : [];
  const outcomes = await started.ended;
  return outcomes.at(-1)?.action === "continue" ? outcomes : [];
}

/** Splits a `continue` in two: one releases the background step, and one collects it when it has stopped waiting. */
async function continued(step: DataMap, background: BackgroundStep, served: ServedRun): Promise<Outcomes> {
  const isWaiting = (): boolean => background.state() === "waiting";
  if (background.isBeforeHold) await served.until(() => !(isWaiting() && background.isBeforeHold));
  // A `breaks` is about the whole step, so a step that has one cannot be split.
  if ("breaks" in step && isWaiting()) await served.until(() => !isWaiting());
  if ("breaks" in step || !background.process.alive) return atOnce(step, served);
  const { work, expectations } = splitExpectations(step);
  const released = served.execute({ ...work, wait: false });
  if (!released) return [];
  if (released.failures.some(({ kind }) => kind === "mistake")) return [released];
  if (isWaiting()) await served.until(() => !isWaiting());
  if ("hold" in step && !background.hasMissedHold) return [{ ...released, atMs: served.elapsedMs }];
  const collected = served.execute({ continue: step.continue, ...expectations });
  served.recorder?.join(released, collected);
  return collected ? [released, collected] : [];
}

/**
 * Whether the step is a repeat that may wait, and can run as its separate steps. A `fault` or `breaks` on a repeat is
 * about all its rounds, so no single step could carry it.
 */
function canBeUnrolled(step: DataMap): boolean {
  const mayWait = [...WAITING_ACTIONS, "continue"].some((action) => containsAction(step, action));
  return Number(step.repeat) > 0 && mayWait && !("fault" in step) && !("breaks" in step);
}

async function roundByRound({ repeat, steps, note, on, cluster = on }: DataMap, served: ServedRun): Promise<Outcomes> {
  if (note !== undefined) served.execute({ note });
  let outcomes: Outcomes = [];
  for (let round = 1; round <= Number(repeat); round++) {
    for (const inner of steps as DataMap[]) {
      const step = Object.fromEntries(
        // An inner repeat has an `${i}` of its own.
        Object.entries(inner).map(([key, value]) => [key, key === "steps" ? value : withRound(value, round)]),
      );
      if (cluster !== undefined && isUnplaced(step)) step.on = cluster;
      // A repeat gives no result of its own.
      outcomes = (await runControlStep(step, served)).map((each) => ({ ...each, result: undefined, error: undefined }));
      const hasFailed = outcomes.length === 0 || outcomes.some(({ failures }) => failures.length > 0);
      if (hasFailed || served.isStopped) return outcomes;
    }
  }
  return outcomes;
}
