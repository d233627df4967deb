// From what is typed to a scenario step. It knows actions only by their definitions, so a new one needs nothing here.
//
//   as=etl hold=txn.commit INSERT INTO orders VALUES (1)
//   !policy dr database=sales every=1h
import type * as z from "zod";
import { QUIRKS } from "../../emulator/versions/quirks.js";
import { type DataMap, emptyMap } from "../../scenario/format/data.js";
import { SCENARIO_LIMITS } from "../../scenario/format/limits.js";
import { ALWAYS, MODIFIERS } from "../../scenario/format/modifiers.js";
import { Mistake, unknown } from "../../scenario/format/problem.js";
import { YamlSource } from "../../scenario/read/yaml-source.js";
import type { Action } from "../../scenario/steps/action.js";
import { ACTIONS } from "../../scenario/steps/actions.js";

export const ACTION_NAMES = ACTIONS.map((action) => action.name);

/** The keys that belong to the `hold` or `fault` before them. */
export const POINT_SPEC_KEYS: readonly string[] = ["nth", "table", "kind", "times"];

const OPTION = /^([A-Za-z_][\w.-]*)=/;
const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'/sy;

export function isFailpoint(key: string): boolean {
  return key === "hold" || key === "fault";
}

export function actionNamed(name: string): Action | undefined {
  return ACTIONS.find((action) => action.name === name);
}

export function keysOf(action: Action): ReadonlyMap<string, z.ZodType> {
  return new Map(Object.entries(action.schema.shape));
}

/** `!name rest` as its two parts. Anything else is a statement. */
export function splitCommand(text: string): { name: string; rest: string } {
  const [, name, rest = ""] = /^!\s*([^\s;]*)(.*)$/s.exec(text.trim()) ?? [];
  return name === undefined ? { name: "sql", rest: text.trim() } : { name: name.toLowerCase(), rest: rest.trim() };
}

/** Throws a Mistake if the words make no step. The runner judges the values. */
export function parseInput(text: string, depth = 0): DataMap {
  const { name, rest } = splitCommand(text);
  const action = actionNamed(name);
  if (!action) throw new Mistake(unknown("action", name, ACTION_NAMES));
  if (depth > SCENARIO_LIMITS.nesting) throw new Mistake(`This is nested more than ${SCENARIO_LIMITS.nesting} deep.`);
  const step = emptyMap();
  step[name] = undefined;
  if (ALWAYS.some((key) => key === name)) step[name] = rest || undefined;
  else if (action.takesSql) step[name] = takeOptions(action, step, rest).replace(/\s*;$/, "") || undefined;
  else if (keysOf(action).has("steps")) {
    const [count, after] = takeWord(rest);
    const inner = takeOptions(action, step, after, false);
    if (inner === "") throw new Mistake(`Write it as "!${name} 3 STATEMENT" or "!${name} 3 !COMMAND".`);
    Object.assign(step, { [name]: parseValue(count), steps: [parseInput(inner, depth + 1)] });
  } else takeArguments(action, step, rest.replace(/\s*;$/, ""));
  if (step[name] === undefined) throw new Mistake(`Something must follow. "!help ${name}" shows what.`);
  return step;
}

/** The words of a line, without their quotes. */
export function parseWords(text: string): string[] {
  return splitWords(text.replace(/\s*;$/, "")).map((word) => (/^["']/.test(word) ? String(parseValue(word)) : word));
}

/** Moves the leading KEY=VALUE words into the step, and gives the text after them. */
function takeOptions(action: Action, step: DataMap, text: string, takesAll = true): string {
  let rest = text;
  for (let key = OPTION.exec(rest)?.[1]; key !== undefined; key = OPTION.exec(rest)?.[1]) {
    if (!takesAll && !keysOf(action).has(key) && !(POINT_SPEC_KEYS.includes(key) && "fault" in step)) break;
    const [word, after] = takeWord(rest);
    setOption(action, step, key, word.slice(key.length + 1));
    rest = after;
  }
  return rest;
}

function takeArguments(action: Action, step: DataMap, text: string): void {
  const { name } = action;
  const values: unknown[] = [];
  const settings = emptyMap();
  for (const word of splitWords(text)) {
    const key = OPTION.exec(word)?.[1];
    if (key === undefined) {
      values.push(parseValue(word));
      step[name] = values.length === 1 ? values[0] : values;
    } else if (key.includes(".") || Object.hasOwn(QUIRKS, key)) settings[key] = parseValue(word.slice(key.length + 1));
    else setOption(action, step, key, word.slice(key.length + 1));
  }
  if (Object.keys(settings).length > 0) {
    if (values.length > 0) throw new Mistake(unknown("key", Object.keys(settings)[0] ?? "", keysOf(action).keys()));
    step[name] = settings;
  }
  if (values.length > 1 && keysOf(action).get(name)?.def.type !== "pipe") tooMany(name);
  if (values.length > 1 && accepts(action, name, values[0])) tooMany(name);
}

function tooMany(name: string): never {
  throw new Mistake(`!${name} takes one value, and then KEY=VALUE. Put quotes around a value with spaces.`);
}

function setOption(action: Action, step: DataMap, key: string, word: string): void {
  if (word === "") throw new Mistake(`"${key}=" needs its value, with no space before it.`);
  const value = parseValue(word);
  const failpoint = Object.keys(step).findLast(isFailpoint);
  if (POINT_SPEC_KEYS.includes(key) && failpoint && (!keysOf(action).has(key) || key in step)) {
    step[failpoint] = {
      ...(typeof step[failpoint] === "object" ? step[failpoint] : { at: step[failpoint] }),
      [key]: value,
    };
  } else if (POINT_SPEC_KEYS.includes(key) && !keysOf(action).has(key)) {
    throw new Mistake(`"${key}" goes after hold=POINT or fault=POINT.`);
  } else if (key in step) throw new Mistake(`"${key}" is given twice.`);
  else if (!keysOf(action).has(key) && !Object.hasOwn(MODIFIERS, key)) {
    throw new Mistake(unknown("key", key, [...keysOf(action).keys()].slice(1)));
  } else step[key] = !accepts(action, key, value) && accepts(action, key, [value]) ? [value] : value;
}

function accepts(action: Action, key: string, value: unknown): boolean {
  return keysOf(action).get(key)?.safeParse(value).success ?? false;
}

function splitWords(text: string): string[] {
  const words: string[] = [];
  for (let rest = text.trim(); rest !== "" && !/^--(\s|$)/.test(rest); ) {
    const [word, after] = takeWord(rest);
    words.push(word);
    rest = after;
  }
  return words;
}

/** A word ends at a space that is outside quotes and brackets. */
function takeWord(text: string): [word: string, rest: string] {
  let depth = 0;
  let end = 0;
  while (end < text.length && (depth > 0 || !/\s/.test(text.charAt(end)))) {
    const character = text.charAt(end);
    // As in YAML, a quote inside a word is just a character.
    if (/["']/.test(character) && /^$|[\s=[{,]/.test(text.charAt(end - 1))) {
      QUOTED.lastIndex = end;
      if (!QUOTED.test(text)) throw new Mistake(`A ${character} is never closed.`);
      end = QUOTED.lastIndex;
      continue;
    }
    if ("[{".includes(character)) depth++;
    else if ("]}".includes(character)) depth--;
    end++;
  }
  if (depth > 0) throw new Mistake("A [ or { is never closed.");
  return [text.slice(0, end), text.slice(end).trimStart()];
}

/** Quotes, lists and maps are YAML. A bare word is itself, whatever YAML would make of `*` or `#`. */
function parseValue(word: string): unknown {
  if (!/^["'[{]|^(null|true|false|\d+)$/.test(word)) return word;
  const { data, problem } = new YamlSource(word);
  if (problem) throw new Mistake(`${word}: ${problem.message}`);
  return data;
}
