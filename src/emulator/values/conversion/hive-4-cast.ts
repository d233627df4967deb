// The casts whose results differ in Hive 4, and its reading of dates in files. Its calendar is strict.
import { UnsupportedError } from "../errors.js";
import { lastDayOfMonth, parseDate, parseFullTimestamp, parseTimestamp } from "../scalars/calendar.js";
import { isFloating, isIntegral, isNumeric, isTemporal, isText } from "../type-name.js";
import type { HiveType, Value } from "../types.js";
import { converter, placelessError } from "./cast.js";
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
export function parseStrictText(text: string, type: HiveType): Value {
  if (!isTemporal(type)) return parseText(text, type);
  if (text.length < MIN_FIELD_LENGTH) return null;
  if (type.kind === "date") return strictDate(text);
  return overflowOf(text) || /\.\d{10}/.test(text) ? null : parseFullTimestamp(text);
}

/** A value of a binary file, which is text that needs a cast only if its column was a string when it was written. */
export function parseStrictValue(text: string, type: HiveType): Value {
  return isTemporal(type) && overflowOf(text) ? null : parseText(text, type);
}

export function hive4Converter(from: HiveType, to: HiveType): (value: Value) => Value {
  if (!isText(from) || !isTemporal(to)) return converter(from, to);
  const convert = to.kind === "date" ? strictDate : castToTimestamp;
  return (value) => (value === null ? null : convert(value as string));
}

/** What `hive.strict.timestamp.conversion` forbids. */
export function assertNoTimestampAsNumber(from: HiveType, to: HiveType): void {
  const prohibit = (cast: string): never => {
    throw placelessError(`Wrong arguments: Casting ${cast} is prohibited (hive.strict.timestamp.conversion)`);
  };
  if (isNumeric(from) && to.kind === "timestamp") prohibit("NUMERIC types to TIMESTAMP");
  if (isTemporal(from) && (isIntegral(to) || isFloating(to) || to.kind === "boolean"))
    prohibit("DATE/TIMESTAMP types to NUMERIC");
}
