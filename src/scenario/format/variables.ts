// `${NAME}` and `${NAME.field}` in the values of a scenario.
import { replaceEach } from "../../collections/text-builder.js";
import { LIMITS } from "../../emulator/values/limits.js";
import { emptyMap, isDataMap, valueAt } from "./data.js";
import { SCENARIO_LIMITS } from "./limits.js";
import { MAX_PROBLEMS, Mistake, type Path, type Problem, unknown } from "./problem.js";

/** Gives a variable's value, or undefined if it is known only later. Throws a Mistake if there is none. */
export type Lookup = (name: string, field: string | undefined) => string | null | undefined;

/** Stands where a value is known only at run time. */
export const DEFERRED = "\u0000deferred";

const REFERENCE = /\$\$\{|\$\{(?!hiveconf:|hivevar:)([^}\n]*)(\}?)/g;

/** Refuses to give more characters in all than a scenario may have. */
export function metered(lookUp: Lookup): Lookup {
  let size = 0;
  return (name, field) => {
    const value = lookUp(name, field);
    size += value?.length ?? 0;
    if (size <= SCENARIO_LIMITS.totalSize) return value;
    throw new Mistake(
      `With its variables written out, the scenario has more than ${SCENARIO_LIMITS.totalSize} characters.`,
    );
  };
}

export function hasVariables(value: unknown): boolean {
  if (typeof value === "string") return [...value.matchAll(REFERENCE)].some(([match]) => match !== "$${");
  return typeof value === "object" && value !== null && Object.values(value).some(hasVariables);
}

export function escapeVariables(text: string): string {
  return text.replace(/\$\{(?!hiveconf:|hivevar:)/g, () => "$${");
}

/** Copies data with its variables written out. A list of `steps` is left for when each of them runs. */
export function expand(data: unknown, lookup: Lookup, problems: Problem[], path: Path = []): unknown {
  try {
    if (path.length > SCENARIO_LIMITS.nesting)
      throw new Mistake(`This is nested more than ${SCENARIO_LIMITS.nesting} deep.`);
    if (typeof data === "string") {
      if (!data.includes("${")) return data;
      return problems.length < MAX_PROBLEMS ? expandText(data, lookup) : DEFERRED;
    }
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    problems.push({ path, message: error.message });
    return DEFERRED;
  }
  if (Array.isArray(data)) return data.map((item, index) => expand(item, lookup, problems, [...path, index]));
  if (!isDataMap(data)) return data;
  const copy = emptyMap();
  for (const key of Object.keys(data)) {
    const value = data[key];
    if (value === undefined) continue;
    copy[key] = key === "steps" && path.length === 0 ? value : expand(value, lookup, problems, [...path, key]);
  }
  return copy;
}

/** Drops the problems of values that are known only at run time. They are validated again then. */
export function withoutDeferred(problems: readonly Problem[], expanded: unknown): Problem[] {
  return problems.filter((problem) => problem.atKey || valueAt(expanded, problem.path) !== DEFERRED);
}

function expandText(text: string, lookup: Lookup): string | null {
  let isDeferred = false;
  let isNull = false;
  let size = text.length;
  const expanded = replaceEach(text, REFERENCE, ([match, reference, closing]) => {
    if (reference === undefined) return "${";
    if (!closing) throw new Mistake('This "${" is never closed. Write "$${" for the characters themselves.');
    const [name = "", ...fields] = reference.split(".");
    const value = lookup(name, fields.length > 0 ? fields.join(".") : undefined);
    isDeferred ||= value === undefined;
    isNull = value === null && match === text;
    size += value?.length ?? 0;
    if (size > LIMITS.valueSize) throw new Mistake(`This grows to more than ${LIMITS.valueSize} characters.`);
    return value ?? "NULL";
  });
  if (isDeferred) return DEFERRED;
  return isNull ? null : expanded;
}

/** `kind` is that of the background step or stream with this name, if there is one. */
export function unknownVariable(
  name: string,
  field: string | undefined,
  vars: ReadonlyMap<string, string>,
  saved: readonly string[] = [],
  kind?: string,
): Mistake {
  if (kind) return new Mistake(`"${name}" is a ${kind}, and has only \${${name}.txn}. Use "save" to keep a result.`);
  if (vars.has(name)) return new Mistake(`"${name}" is a plain variable, and has no field "${field}".`);
  if (name === "i") return new Mistake('${i} exists only inside a "repeat".');
  return new Mistake(unknown("variable", name, [...vars.keys(), ...saved]));
}
