// A step that a limit of the run has stopped has neither rows nor an error. A sweep must not read that as a result.
import type { DataMap } from "../scenario/format/data.js";
import { assertWithinLimits, type StepOutcome } from "../scenario/format/outcome.js";
import type { StepRunner } from "../scenario/run/step-runner.js";

/** Throws a LimitError if a limit stops the step. */
export function executeWithinLimits(runner: StepRunner, data: DataMap): StepOutcome {
  const outcome = runner.execute(data);
  assertWithinLimits(outcome);
  return outcome;
}

/** The verdict on a case that a limit has stopped. It was not checked, so its sweep does not pass. */
export interface Stopped {
  readonly status: "stopped";
  /** The limit's message. */
  readonly reason: string;
}
