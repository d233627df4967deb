// DATE and TIMESTAMP, in UTC on the proleptic Gregorian calendar. A TIMESTAMP outside the years 0000-9999 is NULL.

export const DAY_MS = 86_400_000;
export const SECOND_NS = 1_000_000_000n;

const FIRST_MS = Date.parse("0000-01-01T00:00:00Z");
const LAST_MS = Date.parse("9999-12-31T23:59:59.999Z");
const CYCLE_YEARS = 400;
const CYCLE_MS = 146_097 * DAY_MS;

/** Lenient, as Hive 3.1 is: 30 February is a day in March. `month` counts from 1. */
export function civilMs(year: number, month: number, day: number, hour = 0, minute = 0, second = 0): number {
  // Date.UTC reads the years 0-99 as 1900-1999, so go one calendar cycle up and back.
  return Date.UTC(year + CYCLE_YEARS, month - 1, day, hour, minute, second) - CYCLE_MS;
}

function isoText(ms: number): string | null {
  return ms >= FIRST_MS && ms <= LAST_MS ? new Date(ms).toISOString() : null;
}

/** Hive signs a year after 9999, and prints one before Christ without its era. Such a date is held as printed. */
export function dateAt(ms: number): string | null {
  const date = new Date(ms);
  const year = date.getUTCFullYear();
  if (Number.isNaN(year)) return null;
  if (year < 1) return dateAt(civilMs(1 - year, date.getUTCMonth() + 1, date.getUTCDate()));
  return year > 9999 ? `+${year}${date.toISOString().slice(7, 13)}` : date.toISOString().slice(0, 10);
}

/** Whether a DATE is after the year 9999. */
function isDistant(date: string): boolean {
  return date[0] === "+";
}

function timestampText(wholeSecondsMs: number, fraction: string): string | null {
  const iso = isoText(wholeSecondsMs);
  if (iso === null) return null;
  const digits = fraction.replace(/0+$/, "");
  return `${iso.slice(0, 10)} ${iso.slice(11, 19)}${digits === "" ? "" : `.${digits}`}`;
}

export function timestampAtNs(ns: bigint): string | null {
  const fraction = ((ns % SECOND_NS) + SECOND_NS) % SECOND_NS;
  return timestampText(Number((ns - fraction) / SECOND_NS) * 1000, String(fraction).padStart(9, "0"));
}

export function timestampAt(ms: number): string | null {
  return Number.isFinite(ms) ? timestampAtNs(BigInt(Math.floor(ms)) * 1_000_000n) : null;
}

/** Milliseconds since 1970 for a DATE or TIMESTAMP value. The fraction of its second is dropped. */
export function epochMs(value: string): number {
  if (isDistant(value)) return civilMs(...civilParts(value));
  return Date.parse(value.length === 10 ? value : `${value.slice(0, 10)}T${value.slice(11, 19)}Z`);
}

export function nanosOf(value: string): number {
  return Number(value.slice(20).padEnd(9, "0"));
}

export function epochNs(value: string): bigint {
  return BigInt(epochMs(value)) * 1_000_000n + BigInt(nanosOf(value));
}

export function lastDayOfMonth(year: number, month: number): number {
  return (civilMs(year, month + 1, 1) - civilMs(year, month, 1)) / DAY_MS;
}

export function civilParts(value: string): [year: number, month: number, day: number] {
  const end = value.indexOf("-");
  return [Number(value.slice(0, end)), Number(value.slice(end + 1, end + 3)), Number(value.slice(end + 4, end + 6))];
}

/** Keeps the time of day, and the day of the month if the new month has it. */
export function plusMonths(value: string, months: number): string | null {
  const [year, month, day] = civilParts(value);
  const date = dateAt(civilMs(year, month + months, Math.min(day, lastDayOfMonth(year, month + months))));
  return value.includes(" ") ? withTime(date, value.slice(11)) : date;
}

function withTime(date: string | null, time: string): string | null {
  return date === null || isDistant(date) ? null : `${date} ${time}`;
}

export function plusDays(date: string, days: number): string | null {
  return dateAt(epochMs(date) + days * DAY_MS);
}

const DATE_TEXT = /^\+?(\d{1,10})-(\d\d?)-(\d\d?)(?:[ T]|$)/;
const TIMESTAMP_TEXT = /^(\d{1,10})-(\d\d?)-(\d\d?) (\d\d?):(\d\d?):(\d\d?)(?:\.(\d{1,9})\d*)?$/;
const ISO_TEXT = /^(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d)(?::(\d\d)(?:\.(\d{1,9})\d*)?)?$/;
const ZONED_TEXT = /^(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(?:\.\d+)?) ?(?:(?:UTC|GMT)?[+-]\d\d?:\d\d|[A-Z][\w/]*)$/;

export function parseDate(text: string): string | null {
  const match = DATE_TEXT.exec(text.trim());
  return match && dateAt(civilMs(Number(match[1]), Number(match[2]), Number(match[3])));
}

/** Reads text that has a date and a time, and nothing else. */
export function parseFullTimestamp(text: string): string | null {
  const match = TIMESTAMP_TEXT.exec(text.trim()) ?? ISO_TEXT.exec(text.trim());
  if (!match) return null;
  const part = (group: number): number => Number(match[group] ?? 0);
  return timestampText(civilMs(part(1), part(2), part(3), part(4), part(5), part(6)), match[7] ?? "");
}

/** A time zone is dropped, not applied. A time that cannot be read counts as midnight. */
export function parseTimestamp(text: string): string | null {
  const timestamp = parseFullTimestamp(text) ?? parseFullTimestamp(ZONED_TEXT.exec(text.trim())?.[1] ?? "");
  return timestamp ?? withTime(parseDate(text), "00:00:00");
}
