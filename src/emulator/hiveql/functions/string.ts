// Text functions. Lengths and positions count code points, except in substr.

import { countOf } from "../../../collections/count-of.js";
import { sum } from "../../../collections/sum.js";
import { replaceEach, TextBuilder } from "../../../collections/text-builder.js";
import { checkLength, checkLimit } from "../../values/limits.js";
import { encodeUtf8 } from "../../values/scalars/bytes.js";
import {
  codePointCount,
  firstCodePoints,
  trimLeadingSpaces,
  trimTrailingSpaces,
  unitsAt,
} from "../../values/scalars/strings.js";
import { BIGINT, BINARY, DOUBLE, INT, isText, STRING, typeName } from "../../values/type-name.js";
import { type HiveType, MAX_LENGTHS, type Row, type Value } from "../../values/types.js";
import {
  argument,
  argumentAs,
  type Call,
  checkCount,
  type FunctionTable,
  runtimeError,
  type ScalarFunction,
  strict,
  wrongType,
} from "./call.js";
import { arrayOf } from "./collection.js";
import { equal } from "./comparison.js";
import { type Compiled, coerce, evaluateAll } from "./compiled.js";

function repeat(text: string, times: number): string {
  checkLength(text.length * times);
  return text.repeat(Math.max(0, times));
}

function join(...parts: string[]): string {
  checkLength(sum(parts, (part) => part.length));
  return parts.join("");
}

/** The empty text is found before each UTF-16 unit, and at the end. */
function replace(text: string, old: string, replacement: string): string {
  const result = new TextBuilder();
  let end = 0;
  for (let at = text.indexOf(old); at >= 0; at = at < text.length ? text.indexOf(old, Math.max(end, at + 1)) : -1) {
    result.add(text.slice(end, at) + replacement);
    checkLength(result.length);
    end = at + old.length;
  }
  result.add(text.slice(end));
  return result.text();
}

function reverse(text: string): string {
  const result = new TextBuilder();
  for (let end = text.length; end > 0; ) {
    const start = end - unitsAt(text, end - 2);
    result.add(text.slice(start, end));
    end = start;
  }
  return result.text();
}

function findInSet(item: string, list: string): number {
  const index = item.includes(",") ? -1 : `,${list},`.indexOf(`,${item},`);
  return index < 0 ? 0 : countOf(",", list.slice(0, index)) + 1;
}

/** Hive's substr counts UTF-16 units, and half a character becomes a question mark. */
function substring(text: string, position: number, length = Infinity): string {
  if (length <= 0 || Math.abs(position) > text.length) return "";
  const start = position > 0 ? position - 1 : position < 0 ? text.length + position : 0;
  return text.slice(start, start + length).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "?");
}

function pad(attach: (text: string, padding: string) => string): ScalarFunction {
  return strict([STRING, INT, STRING], STRING, (text: string, length: number, filler: string) => {
    if (filler === "") return null;
    if (length < 0)
      throw runtimeError(`java.lang.StringIndexOutOfBoundsException: String index out of range: ${length}`);
    const missing = length - codePointCount(text);
    if (missing <= 0) return firstCodePoints(text, length);
    return attach(text, firstCodePoints(repeat(filler, Math.ceil(missing / codePointCount(filler))), missing));
  });
}

function locate(part: string, text: string, from = 1): number {
  if (from < 1 || from > codePointCount(text) + 1) return 0;
  if (part === "") return 1;
  const index = text.indexOf(part, firstCodePoints(text, from - 1).length);
  return index < 0 ? 0 : codePointCount(text.slice(0, index)) + 1;
}

/** With a start that is NULL, `locate` gives 0. */
function locateFrom(call: Call): Compiled {
  const args = call.args.map((arg, i): Compiled => {
    if (i < 2) return arg;
    const { evaluate } = coerce(arg, INT);
    return { type: INT, evaluate: (row) => evaluate(row) ?? 0 };
  });
  return strict([STRING, STRING, INT], INT, locate, 2)({ ...call, args });
}

/** As in Hive, occurrences may overlap, and counting from the right drops only one character of the delimiter. */
function substringIndex(text: string, delimiter: string, count: number): string {
  if (delimiter === "" || count === 0) return "";
  let index = count > 0 ? -1 : text.length;
  for (let found = 0; found < Math.abs(count); found++) {
    if (count < 0 && index === 0) return text;
    index = count > 0 ? text.indexOf(delimiter, index + 1) : text.lastIndexOf(delimiter, index - 1);
    if (index < 0) return text;
  }
  return count > 0 ? text.slice(0, index) : text.slice(index + 1);
}

function translate(text: string, from: string, to: string): string {
  const targets = to[Symbol.iterator]();
  const table = new Map<string, string>();
  for (const source of from) {
    const target = targets.next().value ?? "";
    if (!table.has(source)) table.set(source, target);
  }
  const result = new TextBuilder();
  for (const character of text) result.add(table.get(character) ?? character);
  return result.text();
}

function levenshtein(a: string, b: string): number {
  // The table has a column for each character of `b`.
  if (b.length > a.length) return levenshtein(b, a);
  checkLimit("matchSteps", (a.length + 1) * (b.length + 1), "an edit distance that takes more than # steps");
  let costs = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const previous = costs;
    let left = i;
    costs = previous.map((above, j) => {
      left = Math.min(left + 1, above + 1, (previous[j - 1] ?? Infinity) + Number(a[i] !== b[j - 1]));
      return left;
    });
  }
  return costs[b.length] ?? 0;
}

/** The Soundex digit of each letter, from A to Z. */
const SOUNDEX_CODES = "01230120022455012623010202";

/** A letter outside A to Z gives NULL. H and W do not part two letters of one code, as a vowel does. */
function soundex(text: string): Value {
  const letters = replaceEach(text, /\P{L}/gu, () => "").toUpperCase();
  let result = "";
  let last: string | undefined;
  for (const letter of letters) {
    if (result.length === 4) break;
    const code = SOUNDEX_CODES[letter.charCodeAt(0) - 65];
    if (code === undefined) return null;
    if (result === "") result = letter;
    else if (letter === "H" || letter === "W") continue;
    else if (code !== "0" && code !== last) result += code;
    last = code;
  }
  return result === "" ? "" : result.padEnd(4, "0");
}

/** BINARY goes through as bytes. So does a bare NULL, for which Hive picks that overload. */
function textOrBinary(define: (type: typeof STRING) => ScalarFunction): ScalarFunction {
  return (call) => {
    const kind = call.args[0]?.type.kind;
    return define(kind === "binary" || kind === "void" ? BINARY : STRING)(call);
  };
}

/** CHAR and VARCHAR keep their type. */
function changeCase(change: (text: string) => string): ScalarFunction {
  return (call) => {
    const { type } = argument(call, 0);
    return strict([STRING], isText(type) ? type : STRING, change)(call);
  };
}

/** CHARs make a CHAR and VARCHARs a VARCHAR, while one can be that long. */
function concatType(types: readonly HiveType[]): HiveType {
  if (types.length === 0) return STRING;
  if (types.every(({ kind }) => kind === "binary")) return BINARY;
  const kind = types.every((type) => type.kind === "char") ? "char" : "varchar";
  const length = sum(types, (type) => ("length" in type ? type.length : Infinity));
  return length <= MAX_LENGTHS[kind] ? { kind, length } : STRING;
}

function concat(call: Call): Compiled {
  const type = concatType(call.args.map((arg) => arg.type));
  const parameters = call.args.map(() => (type.kind === "binary" ? BINARY : STRING));
  return strict(parameters, type, join)(call);
}

function concatWithSeparator(call: Call): Compiled {
  checkCount(call, 2, Infinity);
  const [separator, ...parts] = call.args.map(({ type }, i) => {
    const text = type.kind === "array" && i > 0 ? type.element : type;
    if (isText(text) || text.kind === "void") return argumentAs(call, i, text === type ? STRING : arrayOf(STRING));
    const expected = `Argument ${i + 1} of function CONCAT_WS must be "string or array<string>"`;
    throw wrongType(call, `${expected}, but "${typeName(type)}" was found.`);
  });
  return {
    type: STRING,
    evaluate: (row) => {
      const glue = separator?.evaluate(row) as string | null;
      if (glue === null) return null;
      const result = new TextBuilder();
      let count = 0;
      // A NULL argument is skipped, but a NULL inside an array is spelt out.
      for (const part of evaluateAll(parts, row)) {
        for (const item of typeof part === "string" ? [part] : ((part ?? []) as Row)) {
          result.add((count++ === 0 ? "" : glue) + item);
          checkLength(result.length);
        }
      }
      return result.text();
    },
  };
}

function elt(call: Call): Compiled {
  checkCount(call, 2, Infinity);
  const args = call.args.map((_, i) => argumentAs(call, i, i === 0 ? BIGINT : STRING));
  return {
    type: STRING,
    evaluate: (row): Value => {
      const position = Number(args[0]?.evaluate(row));
      return position < 1 ? null : (args[position]?.evaluate(row) ?? null);
    },
  };
}

/** Only a value of the very same type matches. */
function field(call: Call): Compiled {
  checkCount(call, 2, Infinity);
  const wanted = argument(call, 0);
  const matches = call.args
    .slice(1)
    .map((other) => (other.type.kind === wanted.type.kind ? equal({ ...call, args: [wanted, other] }) : undefined));
  return { type: INT, evaluate: (row) => matches.findIndex((match) => match?.evaluate(row) === true) + 1 };
}

const characterLength = strict([STRING], INT, codePointCount);
const substr = textOrBinary((type) => strict([type, INT, INT], type, substring, 2));
const upper = changeCase((text) => text.toUpperCase());
const lower = changeCase((text) => text.toLowerCase());

export const STRING_FUNCTIONS: FunctionTable = {
  concat,
  concat_ws: concatWithSeparator,
  length: textOrBinary((type) => strict([type], INT, codePointCount)),
  char_length: characterLength,
  character_length: characterLength,
  octet_length: textOrBinary((type) =>
    strict([type], INT, (text: string) => (type === BINARY ? text : encodeUtf8(text)).length),
  ),
  substr,
  substring: substr,
  substring_index: strict([STRING, STRING, INT], STRING, substringIndex),
  upper,
  ucase: upper,
  lower,
  lcase: lower,
  initcap: strict([STRING], STRING, (text: string) =>
    replaceEach(text.toLowerCase(), /(?<!\S)\S/gu, ([first]) => first.toUpperCase()),
  ),
  trim: strict([STRING], STRING, (text: string) => trimLeadingSpaces(trimTrailingSpaces(text))),
  ltrim: strict([STRING], STRING, trimLeadingSpaces),
  rtrim: strict([STRING], STRING, trimTrailingSpaces),
  lpad: pad((text, padding) => padding + text),
  rpad: pad((text, padding) => text + padding),
  repeat: strict([STRING, INT], STRING, repeat),
  space: strict([INT], STRING, (count: number) => repeat(" ", count)),
  reverse: strict([STRING], STRING, reverse),
  replace: strict([STRING, STRING, STRING], STRING, replace),
  translate: strict([STRING, STRING, STRING], STRING, translate),
  instr: strict([STRING, STRING], INT, (text: string, part: string) => locate(part, text)),
  locate: locateFrom,
  find_in_set: strict([STRING, STRING], INT, findInSet),
  ascii: strict([STRING], INT, (text: string) => (encodeUtf8(text).charCodeAt(0) << 24) >> 24),
  chr: strict([DOUBLE], STRING, (code: number) => (code < 0 ? "" : String.fromCharCode(code % 256))),
  levenshtein: strict([STRING, STRING], INT, levenshtein),
  soundex: strict([STRING], STRING, soundex),
  elt,
  field,
};
