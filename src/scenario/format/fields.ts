// The kinds of value that scenarios are made of. Each takes the text that a `${...}` leaves, too.
import * as z from "zod";
import { settingProblem } from "../../emulator/versions/conf.js";
import { meantSetting } from "../../emulator/versions/setting-names.js";
import { isCheckedByFormat } from "../../emulator/versions/settings.js";
import { parseDuration } from "../../sim/duration.js";
import { isDataMap, valueAt } from "./data.js";
import { SCENARIO_LIMITS } from "./limits.js";
import { MAX_PROBLEMS, type Path, type Problem, unknown } from "./problem.js";

const NAME_PATTERN = /^[A-Za-z_][\w-]*$/;
const NAME_RULE = 'A name has letters, digits, "_" and "-", and starts with a letter or "_".';

export const text = z.union([z.string(), z.number(), z.boolean()], "Expected text.").transform(String);

export const filledText = text.refine((value) => value.trim() !== "", "This is empty.");

/** Text, or SQL NULL. */
export const cell = z.union([text, z.null()], "Expected a single value.");

export const name = z.string(NAME_RULE).regex(NAME_PATTERN, NAME_RULE);

export const flag = z.preprocess(
  (value) => (typeof value === "string" && /^(true|false)$/i.test(value) ? value.toLowerCase() === "true" : value),
  z.boolean("Expected true or false."),
);

const DURATION_RULE = "Expected a duration such as 500ms, 90s, 10m, 1h30m, 2d or 1y.";

/** In milliseconds. */
export const duration = z
  .string(DURATION_RULE)
  .max(100, { error: DURATION_RULE, abort: true })
  .regex(/^(\d+(\.\d+)?(ms|[smhdy]) *)+$/, DURATION_RULE)
  .transform((value) => parseDuration(value) ?? 0)
  .refine((durationMs) => durationMs <= SCENARIO_LIMITS.durationMs, "A duration is at most 100 years.");

export function integer(min: number, max: number = Number.MAX_SAFE_INTEGER): z.ZodType<number> {
  const rule = `Expected a whole number from ${min}${max < Number.MAX_SAFE_INTEGER ? ` to ${max}` : " up"}.`;
  return z.preprocess(
    (value) => (typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value),
    z.int(rule).min(min, rule).max(max, rule),
  );
}

export function oneOf<const T extends string>(what: string, names: readonly T[]): z.ZodType<T> {
  return z.enum(names, {
    error: ({ input }) =>
      typeof input === "object" ? `Expected the name of a ${what}.` : unknown(what, String(input), names),
  });
}

/** One of the keys of a table such as POINTS. */
export function keyOf<T extends object>(what: string, table: T): z.ZodType<keyof T & string> {
  return oneOf(what, Object.keys(table) as (keyof T & string)[]);
}

export const LIST_RULE = "Expected a list.";

export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  const isRight = (value: unknown): boolean => item.safeParse(value).success;
  return z.preprocess(
    (input) => (Array.isArray(input) ? upToFirstProblems(input, isRight) : input),
    z.array(item, LIST_RULE),
  );
}

/** A map whose keys the user chooses. It becomes a Map, as zod's records drop `__proto__`. */
export function mapOf<T, K extends string = string>(
  value: z.ZodType<T>,
  key = z.string() as z.ZodType<string> as z.ZodType<K>,
): z.ZodType<Map<K, T>> {
  const isRight = (entry: [string, unknown]): boolean =>
    key.safeParse(entry[0]).success && value.safeParse(entry[1]).success;
  return z.preprocess(
    (input) => (isDataMap(input) ? new Map(upToFirstProblems(Object.entries(input), isRight)) : input),
    z.map(key, value, "Expected a map of keys and values."),
  );
}

/** zod collects every problem, and those of a million wrong items would fill the heap. */
function upToFirstProblems<T>(items: T[], isRight: (item: T) => boolean): T[] {
  const firstWrong = items.length > MAX_PROBLEMS ? items.findIndex((item) => !isRight(item)) : -1;
  return firstWrong < 0 ? items : items.slice(0, firstWrong + MAX_PROBLEMS);
}

const AT_KEY = { atKey: true };

/** Hive settings. */
export const settings = mapOf(text).superRefine((map, context) => {
  for (const [key, value] of map) {
    const problem = isCheckedByFormat(key) && settingProblem(key, value);
    if (problem) context.addIssue({ code: "custom", path: [key], message: `${problem}.` });
    const meant = meantSetting(key);
    if (meant && isCheckedByFormat(meant))
      context.addIssue({ code: "custom", path: [key], message: unknown("setting", key, [meant]), params: AT_KEY });
  }
});

/** A map with these keys and no others. */
export function record<S extends z.ZodRawShape>(shape: S): z.ZodObject<S, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? unknown("key", issue.keys[0] ?? "", Object.keys(shape))
        : "Expected a map of keys and values.",
  });
}

/** Gives the validated value, or adds to `problems` why there is none. */
export function validate<T>(schema: z.ZodType<T>, data: unknown, problems: Problem[]): T | undefined {
  const parsed = schema.safeParse(data);
  if (!parsed.success)
    problems.push(...parsed.error.issues.slice(0, MAX_PROBLEMS).flatMap((issue) => toProblems(issue, [], data)));
  return parsed.data;
}

function toProblems(issue: z.core.$ZodIssue, parent: Path, data: unknown): Problem[] {
  const path = [...parent, ...(issue.path as Path)];
  const value = valueAt(data, path);
  if (value === undefined) return [{ path, message: `"${path.at(-1)}" is missing.` }];
  if (issue.code === "unrecognized_keys") {
    return [{ path: [...path, issue.keys[0] ?? ""], message: issue.message, atKey: true }];
  }
  if (issue.code === "custom" && issue.params?.atKey) return [{ path, message: issue.message, atKey: true }];
  // Of a union's alternatives, the one with the value's shape gives the most exact message.
  const meant = issue.code === "invalid_union" ? issue.errors.findLast(hasRightShape) : undefined;
  if (meant) return meant.slice(0, MAX_PROBLEMS).flatMap((inner) => toProblems(inner, path, data));
  // Only text has a format, so a wrong format beside an empty value is the fault of the key.
  const isEmpty = value === null && issue.code !== "invalid_format";
  return [{ path, message: isEmpty ? `This has no value. ${issue.message}` : issue.message }];
}

function hasRightShape(issues: readonly z.core.$ZodIssue[]): boolean {
  return issues.every((issue) => {
    if (issue.path.length > 0) return true;
    return issue.code === "invalid_union" ? issue.errors.some(hasRightShape) : issue.code !== "invalid_type";
  });
}
