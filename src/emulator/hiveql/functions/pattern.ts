// LIKE, and Java's regular expressions run on JavaScript's engine.
import { UnsupportedError } from "../../errors.js";
import type { Entry } from "../../values/parts.js";
import { BOOLEAN, INT, STRING } from "../../values/type-name.js";
import type { Value } from "../../values/types.js";
import { type FunctionTable, runtimeError, type ScalarFunction, strict } from "./call.js";
import { arrayOf, mapOf } from "./collection.js";

const ANY_ONE = 0;
const ANY_RUN = 1;

function likeSteps(pattern: string): (string | number)[] {
  return Array.from(
    pattern.matchAll(/\\([_%])|./gsu),
    ([step, escaped]) => escaped ?? (step === "_" ? ANY_ONE : step === "%" ? ANY_RUN : step),
  );
}

/** Backs up only to the latest `%`, so no pattern takes more than quadratic time. */
function matchesLike(text: readonly string[], steps: readonly (string | number)[]): boolean {
  let step = 0;
  let runStep = -1;
  let runEnd = 0;
  for (let i = 0; i < text.length; ) {
    if (steps[step] === ANY_RUN) {
      runStep = step++;
      runEnd = i;
    } else if (steps[step] === ANY_ONE || steps[step] === text[i]) {
      step++;
      i++;
    } else if (runStep < 0) return false;
    else {
      step = runStep + 1;
      i = ++runEnd;
    }
  }
  while (steps[step] === ANY_RUN) step++;
  return step === steps.length;
}

const POSIX_CLASSES = new Map([
  ["Lower", "a-z"],
  ["Upper", "A-Z"],
  ["Alpha", "a-zA-Z"],
  ["Digit", "0-9"],
  ["Alnum", "a-zA-Z0-9"],
  ["XDigit", "0-9a-fA-F"],
  ["Space", " \\t-\\r"],
  ["Blank", " \\t"],
  ["Punct", "!-\\/:-@\\[-`\\{-~"],
  ["ASCII", "\\x00-\\x7f"],
  ["Cntrl", "\\x00-\\x1f\\x7f"],
  ["Print", " -~"],
]);

const ESCAPES = new Map([
  ["\\A", "(?<![^])"],
  ["\\z", "(?![^])"],
  ["\\Z", "(?=\\n?(?![^]))"],
  ["\\a", "\\x07"],
  ["\\e", "\\x1b"],
]);

const REGEX_TOKEN = /\\Q.*?(?:\\E|$)|\\[pP]\{\w+\}|\\.|\{\d+(?:,\d*)?\}\+?|[*+?]\+|\(\?(?:>|[a-z-]+[:)])|&&|./gsu;

function literal(text: string): string {
  return Array.from(text, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`).join("");
}

function translateEscape(token: string, isInClass: boolean): string | undefined {
  if (token.startsWith("\\Q")) return literal(token.slice(2).replace(/\\E$/, ""));
  const posix = POSIX_CLASSES.get(token.slice(3, -1));
  if (posix && token[1] === "p") return isInClass ? posix : `[${posix}]`;
  if (posix) return isInClass ? undefined : `[^${posix}]`;
  if (/^\\[GhHRvVX0]/.test(token)) return undefined;
  return ESCAPES.get(token) ?? (/^\\[a-zA-Z\d]/.test(token) ? token : literal(token.slice(1)));
}

/** Undefined for what only Java has: possessive and atomic matching, class algebra, flags in the middle. */
function translateToken(token: string, isInClass: boolean): string | undefined {
  if (token.startsWith("\\")) return translateEscape(token, isInClass);
  if (isInClass) return token === "&&" || token === "[" ? undefined : token;
  if (token.startsWith("(?") || (token.length > 1 && token.endsWith("+"))) return undefined;
  return token === "]" || token === "}" ? literal(token) : token;
}

function javaRegex(pattern: string): RegExp {
  const [prefix = "", flags = ""] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  let source = "";
  let isInClass = false;
  for (const [token] of pattern.slice(prefix.length).matchAll(REGEX_TOKEN)) {
    const translated = translateToken(token, isInClass);
    if (translated === undefined) throw new UnsupportedError(`${token} in a regular expression`);
    source += translated;
    if (token === "[" || token === "]") isInClass = token === "[";
  }
  try {
    return new RegExp(source, `gu${[...new Set(flags)].join("")}`);
  } catch {
    throw runtimeError(`java.util.regex.PatternSyntaxException: ${pattern}`);
  }
}

/** Gives each call its own memory of the last pattern, which is nearly always the next one too. */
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

function group(match: RegExpMatchArray, index: number): string | undefined {
  if (index < 0 || index >= match.length) throw runtimeError(`java.lang.IndexOutOfBoundsException: No group ${index}`);
  return match[index];
}

function replaceAll(text: string, regex: RegExp, replacement: string): string {
  let result = "";
  let end = 0;
  for (const match of text.matchAll(regex)) {
    result += text.slice(end, match.index);
    result += replacement.replace(
      /\\(.)|\$(\d)/gs,
      (_, escaped, index) => escaped ?? group(match, Number(index)) ?? "",
    );
    end = match.index + match[0].length;
  }
  return result + text.slice(end);
}

/** String.split with a negative limit: groups are not spliced in, and trailing empty parts stay. */
function split(text: string, regex: RegExp): string[] {
  const parts: string[] = [];
  let end = 0;
  for (const match of text.matchAll(regex)) {
    if (match.index === 0 && match[0] === "") continue;
    parts.push(text.slice(end, match.index));
    end = match.index + match[0].length;
  }
  parts.push(text.slice(end));
  return parts;
}

function stringToMap(text: string, between = ",", within = ":"): Value {
  const pairs = split(text, javaRegex(between));
  while (pairs.length > 1 && pairs.at(-1) === "") pairs.pop();
  const separator = javaRegex(within);
  return mapOf(
    pairs.map((pair): Entry => {
      const [match] = pair.matchAll(separator);
      return match ? [pair.slice(0, match.index), pair.slice(match.index + match[0].length)] : [pair, null];
    }),
  );
}

const URL_TEXT =
  /^(?<PROTOCOL>[a-z]+):(?:\/\/(?<AUTHORITY>(?:(?<USERINFO>[^@/?#]*)@)?(?<HOST>[^:/?#]*)(?::\d*)?))?(?<FILE>(?<PATH>[^?#]*)(?:\?(?<QUERY>[^#]*))?)(?:#(?<REF>.*))?$/i;

function parseUrl(url: string, part: string, key?: string): Value {
  const text = URL_TEXT.exec(url)?.groups?.[part] ?? null;
  if (key === undefined) return text;
  const pair = part === "QUERY" ? text?.split("&").find((item) => item.startsWith(`${key}=`)) : undefined;
  return pair?.slice(key.length + 1) ?? null;
}

const rlike = remembering(javaRegex, (regex) =>
  strict(
    [STRING, STRING],
    BOOLEAN,
    (text: string, pattern: string) => pattern !== "" && text.search(regex(pattern)) >= 0,
  ),
);

export const PATTERN_FUNCTIONS: FunctionTable = {
  like: remembering(likeSteps, (steps) =>
    strict([STRING, STRING], BOOLEAN, (text: string, pattern: string) => matchesLike(Array.from(text), steps(pattern))),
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
      const [match] = text.matchAll(regex(pattern));
      return match ? (group(match, index) ?? null) : "";
    };
    return strict([STRING, STRING, INT], STRING, extract, 2);
  }),
  split: remembering(javaRegex, (regex) =>
    strict([STRING, STRING], arrayOf(STRING), (text: string, pattern: string) => split(text, regex(pattern))),
  ),
  str_to_map: strict([STRING, STRING, STRING], { kind: "map", key: STRING, value: STRING }, stringToMap, 1),
  parse_url: strict([STRING, STRING, STRING], STRING, parseUrl, 2),
};
