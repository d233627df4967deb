// Runs a step of the control endpoint so that what has to wait does so in wall time, like a client's statement.
import { MAIN_CONNECTION } from "../scenario/connections.js";
import { type DataMap, isDataMap } from "../scenario/data.js";
import { EXPECTATIONS } from "../scenario/expectation-of.js";
import type { StepOutcome } from "../scenario/outcome.js";
import { isUnplaced, withRound } from "../scenario/step-data.js";
import { formatDuration } from "../sim/duration.js";
import { isWork, type ServedRun } from "./served-run.js";

/** These can run in the background. */
const WAITING_ACTIONS = ["sql", "replicate"];

/** The last says how the step ended. There are none after a bug. */
type Outcomes = readonly StepOutcome[];

export async function perform(step: DataMap, served: ServedRun): Promise<Outcomes> {
  if (WAITING_ACTIONS.some((action) => action in step) && !("as" in step)) return inBackground(step, served);
  if (canBeWrittenOut(step)) return roundByRound(step, served);
  if (served.isWaiting(step.continue)) await served.until(() => !served.isWaiting(step.continue));
  const beforeMs = served.elapsedMs;
  const outcome = served.execute(step);
  if (outcome && outcome.atMs > beforeMs && !holdsAction(step, "advance")) {
    const jump = `from ${formatDuration(beforeMs)} to ${formatDuration(outcome.atMs)}`;
    served.warn(`The clock jumped ${jump}, as this "${outcome.action}" step had to wait.`);
  }
  return outcome ? [outcome] : [];
}

export function holdsAction(step: unknown, action: string): boolean {
  if (!isDataMap(step)) return false;
  return action in step || (Array.isArray(step.steps) && step.steps.some((inner) => holdsAction(inner, action)));
}

async function inBackground(step: DataMap, served: ServedRun): Promise<Outcomes> {
  const part = (isExpectation: boolean): DataMap =>
    Object.fromEntries(Object.entries(step).filter(([key]) => EXPECTATIONS.includes(key) === isExpectation));
  const work = part(false);
  if ("sql" in work) work.connection ??= MAIN_CONNECTION;
  const started = served.start(work, part(true));
  if (!isWork(started)) return started ? [started] : [];
  const outcomes = await started.ended;
  return outcomes.at(-1)?.action === "continue" ? outcomes : [];
}

/** A `fault` or `breaks` on a repeat is about all its rounds, so no single step could carry it. */
function canBeWrittenOut(step: DataMap): boolean {
  const mayWait = [...WAITING_ACTIONS, "continue"].some((action) => holdsAction(step, action));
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
      outcomes = (await perform(step, served)).map((each) => ({ ...each, result: undefined, error: undefined }));
      const hasFailed = outcomes.length === 0 || outcomes.some(({ failures }) => failures.length > 0);
      if (hasFailed || served.isStopped) return outcomes;
    }
  }
  return outcomes;
}
