// A moment of a run, named by its step. Unlike the moment's index, that still fits after an edit of an earlier step.
import type { Recording } from "../../scenario/record/recording.js";

/** Browsers ignore a page that changes its address many times a second, so the address waits for a pause. */
export const ADDRESS_PAUSE_MS = 300;

export interface Place {
  /** From 1. The start of the run is 0. */
  readonly step: number;
  /** How far into the step's trace. Absent for the step's end. */
  readonly line?: number;
}

export function placeOf({ moments, steps }: Recording, at: number): Place {
  const index = moments[at]?.step ?? -1;
  const step = steps[index];
  return !step || at === step.last ? { step: index + 1 } : { step: index + 1, line: at - step.first };
}

/** The nearest moment, if the run has no such place. */
export function momentAt({ moments, steps }: Recording, { step: number, line }: Place): number {
  const step = steps[number - 1];
  if (!step) return number === 0 ? 0 : moments.length - 1;
  const last = (steps[number]?.first ?? moments.length) - 1;
  return Math.min(step.first + (line ?? last), last);
}

/** As the parameters of an address. */
export function formatPlace({ step, line }: Place): string {
  return line === undefined ? `step=${step}` : `step=${step}&line=${line}`;
}

export function parsePlace(parameters: URLSearchParams): Place | undefined {
  const [step, line] = ["step", "line"].map((key) => /^\d{1,9}$/.exec(parameters.get(key) ?? "")?.[0]);
  return step === undefined ? undefined : { step: Number(step), line: line === undefined ? undefined : Number(line) };
}
