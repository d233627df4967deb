// Validates one step, whose variables have been written out, against the table of actions.
import { suggest } from "../../collections/suggest.js";
import { type DataMap, isDataMap } from "../format/data.js";
import { validate } from "../format/fields.js";
import { MODIFIERS, type Modifier, type Modifiers, RETURNS_ROWS } from "../format/modifiers.js";
import { either, MAX_PROBLEMS, type Path, type Problem, unknown } from "../format/problem.js";
import type { Action } from "../steps/action.js";
import { ACTIONS } from "../steps/actions.js";

export interface ParsedStep {
  readonly action: Action;
  /** Absent if the step has problems. */
  readonly step?: Modifiers & DataMap;
}

const ACTIONS_BY_NAME = new Map(ACTIONS.map((action) => [action.name, action]));

export function parseStep(data: unknown, clusters: readonly string[], problems: Problem[]): ParsedStep | undefined {
  if (!isDataMap(data)) {
    problems.push({ path: [], message: 'A step is a map with one action, such as "sql: SHOW DATABASES".' });
    return undefined;
  }
  const problemsBefore = problems.length;
  const keys = Object.keys(data);
  const action = findAction(keys, problems);
  if (!action) return undefined;
  const isKnown = (key: string): boolean => Object.hasOwn(action.schema.shape, key);
  for (const key of keys.filter((key) => !isKnown(key)).slice(0, MAX_PROBLEMS)) {
    problems.push({ path: [key], message: explainStrayKey(key, action), atKey: true });
  }
  const known = keys.filter(isKnown);
  checkCombinations(known, action, problems);
  const step = validate(action.schema, Object.fromEntries(known.map((key) => [key, data[key]])), problems);
  for (const key of ["on", "cluster", ...(action.clusterKeys ?? [])].filter(isKnown)) {
    checkClusters(data[key], [key], clusters, problems);
  }
  return { action, step: problems.length === problemsBefore ? step : undefined };
}

function isModifier(key: string): key is Modifier {
  return Object.hasOwn(MODIFIERS, key);
}

function findAction(keys: readonly string[], problems: Problem[]): Action | undefined {
  const [first, second] = keys.filter((key) => ACTIONS_BY_NAME.has(key) && !isModifier(key));
  if (second !== undefined) {
    const message = `A step has one action, and this has "${first}" and "${second}". Is a "-" missing?`;
    problems.push({ path: [second], message, atKey: true });
    return undefined;
  }
  if (first !== undefined) return ACTIONS_BY_NAME.get(first);

  const names = [...ACTIONS_BY_NAME.keys()];
  const strays = keys.filter((key) => !isModifier(key));
  const stray = strays.find((key) => suggest(key, names)) ?? strays[0];
  // `fault`, `ask` and `note` are actions only when they stand alone.
  const lone = ACTIONS.find((action) => keys.includes(action.name));
  if (lone && stray === undefined) return lone;
  const help = ` The actions are ${names.join(", ")}.`;
  if (stray === undefined) problems.push({ path: [], message: `This step has no action.${help}` });
  else {
    const candidates = [...names, ...Object.keys(MODIFIERS)];
    const message = `${unknown("key", stray, candidates)}${suggest(stray, candidates) ? "" : help}`;
    problems.push({ path: [stray], message, atKey: true });
  }
  return undefined;
}

function explainStrayKey(key: string, action: Action): string {
  if (key === "true") return 'Unknown key "true". A YAML 1.1 tool has rewritten "on": write "cluster" instead.';
  const owners = ACTIONS.filter((other) => Object.hasOwn(other.schema.shape, key)).map((other) => other.name);
  if (owners.length === 0) return unknown("key", key, Object.keys(action.schema.shape));
  return `"${key}" does not suit ${action.name}. It goes with ${either(owners)}.`;
}

function checkCombinations(given: readonly string[], action: Action, problems: Problem[]): void {
  const refuse = (keys: readonly Modifier[], reason: string): void => {
    for (const key of keys)
      if (given.includes(key)) problems.push({ path: [key], message: `"${key}" ${reason}`, atKey: true });
  };
  const expectations = [...RETURNS_ROWS, "error" as const];
  if (given.includes("on")) refuse(["cluster"], 'means the same as "on". Give one of them.');
  if (given.includes("as")) refuse(expectations, 'goes on the "continue" of a background step.');
  else if (!action.resumes) refuse(["hold"], 'needs "as: NAME", so that a later step can continue this one.');
  else if (given.includes("hold")) refuse(expectations, 'goes on the "continue" that runs the step to its end.');
  if (given.includes("error")) refuse(RETURNS_ROWS, 'cannot go with "error": a step that fails has no rows.');
}

function checkClusters(value: unknown, path: Path, clusters: readonly string[], problems: Problem[]): void {
  if (Array.isArray(value)) {
    for (const [index, item] of value.slice(0, MAX_PROBLEMS).entries())
      checkClusters(item, [...path, index], clusters, problems);
  } else if (typeof value === "string" && !clusters.includes(value)) {
    problems.push({ path, message: unknown("cluster", value, clusters) });
  }
}
