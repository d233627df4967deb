// A step as one would type it into the shell, so that a lesson also teaches the shell.
import { escapeSemicolons, splitStatements } from "../../../emulator/hiveql/parser/split.js";
import { type DataMap, isDataMap } from "../../../scenario/format/data.js";
import { ALWAYS, PLACED, RETURNS_ROWS } from "../../../scenario/format/modifiers.js";
import { actionOf } from "../../../scenario/write/step-data.js";
import { isFailpoint } from "../syntax.js";

const UNSPOKEN: readonly string[] = [...ALWAYS, ...PLACED, ...RETURNS_ROWS, "error", "steps"];

/** One text per statement or command, without expectations. `argument` stands in for the action's value. */
export function spellStep(step: DataMap, argument?: unknown): string[] {
  const action = actionOf(step);
  if (!action) return [];
  const value = argument ?? step[action.name];
  const options = Object.entries(step)
    .filter(([key]) => key !== action.name && !UNSPOKEN.includes(key))
    .flatMap(([key, given]) => (isFailpoint(key) ? `${key}=${spellFailpoint(given)}` : `${key}=${spellValue(given)}`));
  if (action.name === "sql") {
    const statements = splitStatements(String(value)).map(({ text }) => `${escapeSemicolons(text)};`);
    return statements.map((text, index) => [...(index === 0 ? options : []), text].join(" "));
  }
  const command = `!${action.name}`;
  if (action.takesSql || ALWAYS.some((key) => key === action.name)) {
    return [[command, ...options, String(value).trim()].join(" ")];
  }
  const inner = Array.isArray(step.steps) ? step.steps.filter(isDataMap).flatMap((each) => spellStep(each)) : [];
  return [
    [command, isFailpoint(action.name) ? spellFailpoint(value) : spellWords(value), ...options, ...inner].join(" "),
  ];
}

function spellFailpoint(failpoint: unknown): string {
  if (!isDataMap(failpoint)) return String(failpoint);
  const { at, ...rest } = failpoint;
  return `${at} ${spellWords(rest)}`.trim();
}

function spellWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(spellValue).join(" ");
  if (!isDataMap(value)) return spellValue(value);
  return Object.entries(value)
    .map(([key, inner]) => `${key}=${spellValue(inner)}`)
    .join(" ");
}

function spellValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(spellValue).join(", ")}]`;
  if (!isDataMap(value)) return /^[\w./:*-]+$/.test(String(value)) ? String(value) : JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, inner]) => `${key}: ${spellValue(inner)}`);
  return `{${pairs.join(", ")}}`;
}
