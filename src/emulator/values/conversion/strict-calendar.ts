// How Hive 4 reads a date or a time from text, in casts and in files. What the calendar lacks is no value.
import { UnsupportedError } from "../errors.js";
import { lastDayOfMonth, parseDate, parseFullTimestamp, parseTimestamp } from "../scalars/calendar.js";
import { isTemporal, isText } from "../type-name.js";
import type { HiveType, Value } from "../types.js";
import { type Convert, converter, nullSafe } from "./cast.js";
import { parseText } from "./text.js";

const MOMENT = /^\s*\+?(\d+)-(\d+)-(\d+)(?:[ T](\d+):(\d+)(?::(\d+))?)?/;
/** Hive reads a date from the start of the text, and ignores what follows unless that is a digit. */
const LEADING_DATE = /^\d{1,4}-\d\d?-\d\d?(?!\d)/;
/** The SerDe does not try to read a date from a shorter field. */
const MIN_FIELD_LENGTH = 8;

/** The part of a date and a time that is past its range, if any. */
function overflowOf(text: string): "day" | "time" | undefined {
  const parts = MOMENT.exec(text);
  if (!parts) return undefined;
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] = parts
    .slice(1)
    .map((part) => Number(part ?? 0));
  if (month < 1 || month > 12 || day < 1 || day > lastDayOfMonth(year, month)) return "day";
  if (year === 0) throw new UnsupportedError("the year 0 on Hive 4");
  return hour > 23 || minute > 59 || second > 59 ? "time" : undefined;
}

/** The text, or NULL if it names a day that the calendar lacks. Hive 3 rolls such a day over into the next month. */
export function unlessRolledOver(text: string): string | null {
  const overflow = overflowOf(text);
  if (overflow === "time") throw new UnsupportedError("a time of day past its range, on Hive 4");
  return overflow ? null : text;
}

function strictDate(text: string): string | null {
  const [date] = LEADING_DATE.exec(text.trim()) ?? [];
  return date === undefined || overflowOf(date) ? null : parseDate(date);
}

/** A time that cannot be read counts as midnight. */
function castToTimestamp(text: string): string | null {
  const date = strictDate(text);
  return date && ((overflowOf(text) ? null : parseTimestamp(text)) ?? parseTimestamp(date));
}

/** A field of a text file. Unlike a cast, the SerDe takes no timestamp without a time, with a zone, or with too many digits. */
export function parseStrictField(text: string, type: HiveType): Value {
  if (!isTemporal(type)) return parseText(text, type);
  if (text.length < MIN_FIELD_LENGTH) return null;
  if (type.kind === "date") return strictDate(text);
  return overflowOf(text) || /\.\d{10}/.test(text) ? null : parseFullTimestamp(text);
}

/** A value of a binary file, which is text that needs a cast only if its column was a string when it was written. */
export function parseStrictValue(text: string, type: HiveType): Value {
  return isTemporal(type) && overflowOf(text) ? null : parseText(text, type);
}

export function strictConverter(from: HiveType, to: HiveType): Convert {
  if (!isText(from) || !isTemporal(to)) return converter(from, to);
  const convert = to.kind === "date" ? strictDate : castToTimestamp;
  return nullSafe((value) => convert(value as string));
}
