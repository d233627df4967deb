// Steps as plain data, for the faces that build a scenario out of what a user does.
import { type DataMap, isDataMap } from "../format/data.js";
import { parseStep } from "../read/parse-step.js";
import type { Action } from "../steps/action.js";

/** Gives the action that the runner would choose, whatever else is wrong with the step. */
export function actionOf(step: DataMap): Action | undefined {
  return parseStep(step, [], [])?.action;
}

/** Copies a step with other paths for the files that it reads. */
export function withPaths(step: DataMap, change: (path: string) => string): DataMap {
  const action = actionOf(step);
  if (action?.takesFile) return { ...step, [action.name]: change(String(step[action.name])) };
  if (!Array.isArray(step.steps)) return step;
  return { ...step, steps: step.steps.map((inner) => (isDataMap(inner) ? withPaths(inner, change) : inner)) };
}

/** Writes out the scenario's `vars` in a path. Only then can the caller tell whether the path is relative. */
export function withVars(path: string, vars: ReadonlyMap<string, string> | undefined): string {
  return path.replace(/\$\$\{|\$\{([^}]*)\}/g, (whole, name = "") => vars?.get(name) ?? whole);
}

/** Whether a step needs an `on` to run on another cluster than the first, and has none. */
export function isUnplaced(step: DataMap): boolean {
  const action = actionOf(step);
  if (!action || !Object.hasOwn(action.schema.shape, "on") || "on" in step || "cluster" in step) return false;
  // A lone fault waits on every cluster, and a stream stays on the one that it connected to.
  return action.name !== "fault" && (action.name !== "stream" || "table" in step);
}

/** A value of a repeat's step with `${i}` written out, and every other variable as it was. */
export function inRound(text: string, round: number): string {
  return text.replace(/\$\$\{|\$\{i\}/g, (found) => (found === "$${" ? found : String(round)));
}

/** Applies `inRound` to every text in a value. */
export function withRound(value: unknown, round: number): unknown {
  if (typeof value === "string") return inRound(value, round);
  if (Array.isArray(value)) return value.map((item) => withRound(item, round));
  if (!isDataMap(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withRound(inner, round)]));
}
