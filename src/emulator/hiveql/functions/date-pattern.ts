// SimpleDateFormat's patterns, in English and UTC.

import { UnsupportedError } from "../../values/errors.js";
import { checkLimit } from "../../values/limits.js";
import { civilMs, DAY_MS } from "../../values/scalars/calendar.js";
import { runtimeError } from "./call.js";

const MONTHS = "January February March April May June July August September October November December".split(" ");
export const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

const PATTERN_TOKEN = /'((?:[^']|'')*)'|([a-zA-Z])\2*|./gs;

type PatternToken = string | { readonly letter: string; readonly width: number };

export function checkPatternSize(pattern: string): void {
  checkLimit("patternSize", pattern.length, "a date pattern of more than # characters");
}

function tokensOf(pattern: string): PatternToken[] {
  checkPatternSize(pattern);
  return Array.from(pattern.matchAll(PATTERN_TOKEN), ([text, quoted, letter]) => {
    if (letter) return { letter, width: text.length };
    return quoted === undefined ? text : quoted.replaceAll("''", "'") || "'";
  });
}

const LETTERS = "GyYMLwWDdFEuaHkKhmsSzZX";

export function isLegalPattern(pattern: string): boolean {
  return tokensOf(pattern).every((token) => typeof token === "string" || LETTERS.includes(token.letter));
}

export function dayOfYear(ms: number): number {
  return Math.floor((ms - civilMs(new Date(ms).getUTCFullYear(), 1, 1)) / DAY_MS) + 1;
}

function formatField(date: Date, letter: string, width: number): string | number {
  const named = (name = ""): string => (width > 3 ? name : name.slice(0, 3));
  // American weeks start on Sunday, and belong to the year that their Saturday is in.
  const saturday = new Date(date.getTime() + (6 - date.getUTCDay()) * DAY_MS);
  switch (letter) {
    case "y":
    case "Y": {
      const year = (letter === "y" ? date : saturday).getUTCFullYear();
      return width === 2 ? year % 100 : year;
    }
    case "M":
    case "L":
      return width > 2 ? named(MONTHS[date.getUTCMonth()]) : date.getUTCMonth() + 1;
    case "w":
      return Math.ceil(dayOfYear(saturday.getTime()) / 7);
    case "W":
      return Math.ceil((date.getUTCDate() + 6 - date.getUTCDay()) / 7);
    case "F":
      return Math.ceil(date.getUTCDate() / 7);
    case "G":
      return "AD";
    case "D":
      return dayOfYear(date.getTime());
    case "d":
      return date.getUTCDate();
    case "E":
      return named(WEEKDAYS[date.getUTCDay()]);
    case "u":
      return date.getUTCDay() || 7;
    case "a":
      return date.getUTCHours() < 12 ? "AM" : "PM";
    case "H":
      return date.getUTCHours();
    case "k":
      return date.getUTCHours() || 24;
    case "K":
      return date.getUTCHours() % 12;
    case "h":
      return date.getUTCHours() % 12 || 12;
    case "m":
      return date.getUTCMinutes();
    case "s":
      return date.getUTCSeconds();
    case "S":
      return date.getUTCMilliseconds();
    case "z":
      return width > 3 ? "Coordinated Universal Time" : "UTC";
    case "Z":
      return "+0000";
    case "X":
      return "Z";
    default:
      throw runtimeError(`java.lang.IllegalArgumentException: Illegal pattern character '${letter}'`);
  }
}

export function formatWithPattern(ms: number, pattern: string): string | null {
  const date = new Date(ms);
  if (Number.isNaN(date.getTime())) return null;
  return tokensOf(pattern)
    .map((token) => {
      if (typeof token === "string") return token;
      const field = formatField(date, token.letter, token.width);
      return typeof field === "string" ? field : String(field).padStart(token.width, "0");
    })
    .join("");
}

function nameIndex(names: readonly string[], word: string): number {
  const index = names.findIndex((name) =>
    [name, name.slice(0, 3)].some((form) => form.toLowerCase() === word.toLowerCase()),
  );
  return index < 0 ? Number.NaN : index;
}

/** Minutes east of UTC, for `Z`, `UTC`, `GMT+2`, `-0500` or `+05:30`. */
export function offsetMinutes(zone: string): number {
  const match = /^(?:Z|UTC|GMT)?(?:([+-])(\d\d?):?(\d\d)?)?$/.exec(zone);
  if (!match) throw new UnsupportedError(`the time zone ${zone}`);
  return (match[1] === "-" ? -1 : 1) * (Number(match[2] ?? 0) * 60 + Number(match[3] ?? 0));
}

/** The length of a field at the start of `text` and its number, which is NaN if it is not there. */
function readField(text: string, letter: string, width: number, abutsNext: boolean, nowYear: number): [number, number] {
  if ("zZX".includes(letter)) {
    const zone = /^[A-Z]*(?:[+-]\d\d:?(?:\d\d)?)?/.exec(text)?.[0];
    return zone ? [zone.length, offsetMinutes(zone)] : [0, Number.NaN];
  }
  if (letter === "E" || letter === "a" || (letter === "M" && width > 2)) {
    const word = /^[a-z]*/i.exec(text)?.[0] ?? "";
    const names = letter === "E" ? WEEKDAYS : letter === "M" ? MONTHS : ["AM", "PM"];
    return [word.length, nameIndex(names, word) + (letter === "M" ? 1 : 0)];
  }
  if (!"yMdHhmsS".includes(letter)) throw new UnsupportedError(`reading the letter ${letter} of a date pattern`);
  const digits = /^ *\d+/.exec(abutsNext ? text.slice(0, width) : text)?.[0];
  if (!digits) return [0, Number.NaN];
  if (letter !== "y" || width > 2 || digits.length !== 2) return [digits.length, Number(digits)];
  // Two digits name a year from 80 years ago to 20 years ahead.
  const earliest = nowYear - 80;
  return [2, earliest + ((Number(digits) - (earliest % 100) + 100) % 100)];
}

/** Lenient, and text after the pattern's end is ignored, as in Java. */
export function parseWithPattern(text: string, pattern: string, nowMs: number): number | null {
  const tokens = tokensOf(pattern);
  const fields = new Map<string, number>();
  let rest = text;
  for (const [i, token] of tokens.entries()) {
    if (typeof token === "string") {
      if (!rest.startsWith(token)) return null;
      rest = rest.slice(token.length);
      continue;
    }
    const abutsNext = typeof tokens[i + 1] === "object";
    const [length, value] = readField(rest, token.letter, token.width, abutsNext, new Date(nowMs).getUTCFullYear());
    if (Number.isNaN(value)) return null;
    fields.set(token.letter, value);
    rest = rest.slice(length);
  }
  const field = (letter: string, fallback = 0): number => fields.get(letter) ?? fallback;
  const hour = field("H", (field("h") === 12 ? 0 : field("h")) + 12 * field("a"));
  const minute = field("m") - field("z") - field("Z") - field("X");
  const ms = civilMs(field("y", 1970), field("M", 1), field("d", 1), hour, minute, field("s")) + field("S");
  return Number.isNaN(ms) ? null : ms;
}
