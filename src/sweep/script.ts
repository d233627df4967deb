// The steps of one case: the scenario's own, with a fault before the step that is hit and a retry after it.
import type { DataMap } from "../scenario/format/data.js";
import { RETURNS_ROWS } from "../scenario/format/modifiers.js";
import type { FaultKind } from "../sim/failpoint.js";
import type { Baseline, BaselineStep, Hit } from "./baseline.js";
import { scriptOf, without } from "./flatten.js";

export interface Entry {
  /** A case changes it to fit what the fault has legitimately changed. */
  data: DataMap;
  /** The step of the baseline that it stands for, or retries. */
  readonly original?: BaselineStep;
  readonly role: "before" | "hit" | "retry" | "after";
}

/** Ids, times and attempts differ after a fault, so the scenario's own expectations of rows go. */
const EXPECTATIONS = RETURNS_ROWS.filter((key) => key !== "save");

export function scriptFor({ steps }: Baseline, { point, nth, stepIndex }: Hit, kind: FaultKind): Entry[] {
  const entries = steps.map((original, index): Entry => {
    if (index < stepIndex) return { data: original.data, original, role: "before" };
    return { data: without(original.data, EXPECTATIONS), original, role: index === stepIndex ? "hit" : "after" };
  });
  const fault = { note: "The fault that the sweep adds.", fault: { at: point, nth, kind } };
  return entries.toSpliced(stepIndex, 0, { data: fault, role: "before" });
}

/** What follows the step that was hit, once the fault has made the work fail. `name` is its name in the background. */
export function retryFor({ steps }: Baseline, hit: Hit, name: string): Entry[] {
  const owner = steps[hit.ownerIndex as number] as BaselineStep;
  const original = steps[hit.stepIndex] as BaselineStep;
  const note = "The retry.";
  const work: DataMap = { note, ...without(owner.data, [...EXPECTATIONS, "note", "ask"]) };
  const isBackground = "as" in work;
  if ("sql" in work && (hit.statementIndex > 0 || isBackground)) {
    // The statements before it have run, but a new connection needs their USE and SET.
    const isNeeded = (text: string, index: number): boolean =>
      index >= hit.statementIndex || (isBackground && /^(USE|SET)\b/i.test(text));
    work.sql = scriptOf(owner.statements.filter(isNeeded));
  }
  if (!isBackground) return [{ data: work, original, role: "retry" }];

  const collect: Entry = { data: { continue: name, error: true }, role: "retry" };
  if (owner === original) return [collect, { data: work, original, role: "retry" }];
  const restart: Entry = { data: without(work, ["hold", "fault"]), role: "retry" };
  if (original.data.continue !== owner.data.as) return [collect, restart];
  // It was being continued: to a new hold, or to its end.
  const { hold, fault } = original.data;
  restart.data = { ...restart.data, ...(hold ? { hold } : {}), ...(fault ? { fault } : {}) };
  if (hold) return [collect, restart];
  return [
    restart,
    { data: without(original.data, [...EXPECTATIONS, "note", "ask", "fault"]), original, role: "retry" },
  ];
}
