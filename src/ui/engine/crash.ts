// Writes a crash or a kill into the scenario, with a step for what the dead process left undone.
import { RETURNS_ROWS } from "../../scenario/format/modifiers.js";
import type { Moment, PointPassage, RecordedStep, Recording } from "../../scenario/record/recording.js";
import { crashBreakpoint } from "./breakpoints.js";
import { collectorOf, type Remainder, remainderOf, starterOf } from "./remainder.js";
import {
  EditRefused,
  failpointSpec,
  moveExpectations,
  type Placement,
  type ScenarioDocument,
} from "./scenario-document.js";

export function writeCrash(draft: ScenarioDocument, recording: Recording, at: number): Placement {
  const breakpoint = crashBreakpoint(recording, at);
  if (breakpoint === undefined)
    throw new EditRefused("Nothing is running here. Go point by point into a dump, load or write.");
  const moment = recording.moments[breakpoint] as Moment;
  const { name, nth, isOwn } = moment.point as PointPassage;
  const current = recording.steps[moment.step] as RecordedStep;
  const { top } = current;
  const step = draft.mapAt(["steps", top]);
  const background = step?.has("continue") ? String(step.get("continue")) : current.as;
  const victim = background === undefined ? current : starterOf(recording, background, breakpoint);
  // A policy outlives the crash of its statement, and tries again by itself.
  const remainder = isOwn && victim?.action === "sql" ? remainderOf(draft, recording, victim, breakpoint) : undefined;
  const hasFaulted = recording.moments.slice(current.first, breakpoint).some(({ type }) => type === "fault");
  const isInPlace = isOwn && step?.has("sql") && background === undefined && !hasFaulted;
  if (remainder) {
    const collector = background === undefined ? top : collectorOf(draft, background, top);
    carryOn(draft, remainder, collector, top);
  }
  if (!step || !isInPlace) {
    const fault = draft.create({});
    draft.set(fault, "fault", failpointSpec(name, nth));
    draft.steps.splice(top, 0, fault);
    return { top: top + 1, notice: remainder?.notice };
  }
  // The step's own fault was still to come, so it waits for the remainder.
  if (step.has("fault")) remainder?.step.set("fault", step.get("fault", true));
  for (const key of [...RETURNS_ROWS, "breaks", "fault"]) step.delete(key);
  draft.set(step, "fault", failpointSpec(name, nth));
  draft.set(step, "error", "true");
  return { top, notice: remainder?.notice };
}

/** `top` is the index of the `kill` step. Gives a notice if a step was added. */
export function carryOnAfterKill(
  draft: ScenarioDocument,
  recording: Recording,
  name: string,
  top: number,
  at: number,
): string | undefined {
  const victim = starterOf(recording, name, at);
  const remainder = victim && remainderOf(draft, recording, victim, at);
  if (remainder) carryOn(draft, remainder, collectorOf(draft, name, top), top);
  return remainder?.notice;
}

/** The remainder follows the step that takes the dead process's result, and expects what that step expected. */
function carryOn(draft: ScenarioDocument, { step }: Remainder, collectorTop: number | undefined, top: number): void {
  const collector = collectorTop === undefined ? undefined : draft.mapAt(["steps", collectorTop]);
  if (collector) {
    moveExpectations(collector, step);
    draft.set(collector, "error", "true");
  }
  draft.steps.splice((collectorTop ?? top) + 1, 0, step);
}
