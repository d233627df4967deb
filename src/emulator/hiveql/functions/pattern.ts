// LIKE, and the functions that take a regular expression.

import { replaceEach, TextBuilder } from "../../../collections/text-builder.js";
import type { MapEntry } from "../../values/complex.js";
import { checkLength, checkLimit } from "../../values/limits.js";
import { JavaRegex } from "../../values/regex/java-regex.js";
import type { Match } from "../../values/regex/search.js";
import { unitsAt } from "../../values/scalars/strings.js";
import { BOOLEAN, INT, STRING } from "../../values/type-name.js";
import type { HiveType, Value } from "../../values/types.js";
import { type FunctionTable, runtimeError, type ScalarFunction, strict } from "./call.js";
import { arrayOf, checkValueCount, mapOf } from "./collection.js";

const ANY_ONE = -1;
const ANY_RUN = -2;

const LINE_BREAKS = new Set("\n\r\u0085\u2028\u2029");

interface LikePattern {
  /** Code points and wildcards. */
  readonly steps: readonly number[];
  /** Hive makes a regular expression of any pattern but `a`, `a%`, `%a` and `%a%`. Its dots match no line break. */
  readonly isRegex: boolean;
}

function likePattern(pattern: string): LikePattern {
  checkLimit("patternSize", pattern.length, "a LIKE pattern of more than # characters");
  const steps = Array.from(pattern.matchAll(/\\([_%])|./gsu), ([step, escaped]) =>
    step === "_" ? ANY_ONE : step === "%" ? ANY_RUN : ((escaped ?? step).codePointAt(0) as number),
  );
  return { steps, isRegex: steps.includes(ANY_ONE) || steps.slice(1, -1).includes(ANY_RUN) };
}

/** Backs up only to the latest `%`, so no pattern takes more than quadratic time. */
function matchesLike(text: string, { steps, isRegex }: LikePattern): boolean {
  const isWild = (index: number): boolean => !isRegex || !LINE_BREAKS.has(text[index] as string);
  let step = 0;
  let runStep = -1;
  let runEnd = 0;
  let retried = 0;
  for (let i = 0; i < text.length; ) {
    if (steps[step] === ANY_RUN) {
      runStep = step++;
      runEnd = i;
    } else if ((steps[step] === ANY_ONE && isWild(i)) || steps[step] === text.codePointAt(i)) {
      step++;
      i += unitsAt(text, i);
    } else if (runStep < 0 || !isWild(runEnd)) return false;
    else {
      retried += i - runEnd;
      checkLimit("matchSteps", retried, "a LIKE pattern that takes more than # steps on one value");
      step = runStep + 1;
      runEnd += unitsAt(text, runEnd);
      i = runEnd;
    }
  }
  while (steps[step] === ANY_RUN) step++;
  return step === steps.length;
}

function javaRegex(pattern: string): JavaRegex {
  const regex = JavaRegex.compile(pattern);
  if (!regex) throw runtimeError(`java.util.regex.PatternSyntaxException: ${pattern}`);
  return regex;
}

/** Compiles a call's pattern once instead of once a row, and again only when the pattern changes. */
function remembering<T>(
  prepare: (pattern: string) => T,
  define: (prepared: (pattern: string) => T) => ScalarFunction,
): ScalarFunction {
  return (call) => {
    let last: { pattern: string; prepared: T } | undefined;
    return define((pattern) => {
      if (last?.pattern !== pattern) last = { pattern, prepared: prepare(pattern) };
      return last.prepared;
    })(call);
  };
}

function group({ groups }: Match, index: number): string | undefined {
  if (index < 0 || index >= groups.length) throw runtimeError(`java.lang.IndexOutOfBoundsException: No group ${index}`);
  return groups[index];
}

function replaceAll(text: string, regex: JavaRegex, replacement: string): string {
  const result = new TextBuilder();
  let length = text.length;
  let end = 0;
  for (const match of regex.findAll(text)) {
    length += replacement.length - (match.end - match.start);
    const filled = replaceEach(replacement, /\\(.)|\$(\d)/gs, ([reference, escaped, index]) => {
      const part = escaped ?? group(match, Number(index)) ?? "";
      length += part.length - reference.length;
      checkLength(length);
      return part;
    });
    checkLength(length);
    result.add(text.slice(end, match.start) + filled);
    end = match.end;
  }
  result.add(text.slice(end));
  return result.text();
}

/** String.split with a negative limit: groups are not spliced in, and trailing empty parts stay. */
function split(text: string, regex: JavaRegex): string[] {
  const parts: string[] = [];
  let end = 0;
  for (const match of regex.findAll(text)) {
    if (match.end === 0) continue;
    checkLimit("rows", parts.push(text.slice(end, match.start)) + 1, "splitting a string into more than # parts");
    end = match.end;
  }
  parts.push(text.slice(end));
  return parts;
}

const STRING_MAP: HiveType = { kind: "map", key: STRING, value: STRING };

function stringToMap(text: string, between: JavaRegex, within: JavaRegex): Value {
  const pairs = split(text, between);
  while (pairs.length > 1 && pairs.at(-1) === "") pairs.pop();
  checkValueCount(2 * pairs.length);
  return mapOf(
    pairs.map((pair): MapEntry => {
      const match = within.find(pair);
      return match ? [pair.slice(0, match.start), pair.slice(match.end)] : [pair, null];
    }),
  );
}

/** The protocols are those that java.net.URL has a handler for. */
const URL_TEXT =
  /^(?<PROTOCOL>https?|ftp|file|jar|mailto):(?:\/\/(?<AUTHORITY>(?:(?<USERINFO>[^@/?#]*)@)?(?<HOST>[^:/?#]*)(?::\d*)?))?(?<FILE>(?<PATH>[^?#]*)(?:\?(?<QUERY>[^#]*))?)(?:#(?<REF>.*))?$/is;

function parseUrl(url: string, part: string, key?: string): Value {
  const text = URL_TEXT.exec(url)?.groups?.[part] ?? null;
  if (key === undefined) return part === "PROTOCOL" ? (text?.toLowerCase() ?? null) : text;
  if (part !== "QUERY" || text === null || key.includes("&")) return null;
  const start = `&${text}`.indexOf(`&${key}=`);
  return start < 0 ? null : (text.slice(start + key.length + 1).split("&", 1)[0] as string);
}

const rlike = remembering(javaRegex, (regex) =>
  strict(
    [STRING, STRING],
    BOOLEAN,
    (text: string, pattern: string) => pattern !== "" && regex(pattern).find(text) !== undefined,
  ),
);

export const PATTERN_FUNCTIONS: FunctionTable = {
  like: remembering(likePattern, (parsed) =>
    strict([STRING, STRING], BOOLEAN, (text: string, pattern: string) => matchesLike(text, parsed(pattern))),
  ),
  rlike,
  regexp: rlike,
  regexp_replace: remembering(javaRegex, (regex) =>
    strict([STRING, STRING, STRING], STRING, (text: string, pattern: string, replacement: string) =>
      replaceAll(text, regex(pattern), replacement),
    ),
  ),
  regexp_extract: remembering(javaRegex, (regex) => {
    const extract = (text: string, pattern: string, index = 1): Value => {
      const match = regex(pattern).find(text);
      return match ? (group(match, index) ?? null) : "";
    };
    return strict([STRING, STRING, INT], STRING, extract, 2);
  }),
  split: remembering(javaRegex, (regex) =>
    strict([STRING, STRING], arrayOf(STRING), (text: string, pattern: string) => split(text, regex(pattern))),
  ),
  str_to_map: remembering(javaRegex, (outer) =>
    remembering(javaRegex, (inner) => {
      const toMap = (text: string, between = ",", within = ":"): Value =>
        stringToMap(text, outer(between), inner(within));
      return (call) => {
        const { type, evaluate } = strict([STRING, STRING, STRING], STRING_MAP, toMap, 1)(call);
        return { type, evaluate: (row) => evaluate(row) ?? [] };
      };
    }),
  ),
  parse_url: strict([STRING, STRING, STRING], STRING, parseUrl, 2),
};
