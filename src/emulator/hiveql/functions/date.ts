// Date functions. The session's time zone is always UTC.
import {
  civilMs,
  civilParts,
  DAY_MS,
  dateAt,
  epochMs,
  epochNs,
  lastDayOfMonth,
  nanosOf,
  plusDays,
  SECOND_NS,
  timestampAt,
  timestampAtNs,
} from "../../values/scalars/calendar.js";
import { BIGINT, DATE, DOUBLE, INT, isTemporal, isText, STRING, TIMESTAMP } from "../../values/type-name.js";
import type { Value } from "../../values/types.js";
import { argument, type Call, type FunctionTable, type ScalarFunction, strict, wrongType } from "./call.js";
import { type Compiled, coerce, constant } from "./compiled.js";
import { dayOfYear, formatWithPattern, isLegalPattern, parseWithPattern, WEEKDAYS } from "./date-pattern.js";
import { truncateNumber } from "./math.js";
import { type TimeZone, timeZoneOf } from "./time-zone.js";

const DEFAULT_PATTERN = "yyyy-MM-dd HH:mm:ss";

function millisOf(timestamp: string): number {
  return epochMs(timestamp) + Math.floor(nanosOf(timestamp) / 1e6);
}

/** The day of the week, from 0 for Sunday. */
function weekday(date: string): number {
  return new Date(epochMs(date)).getUTCDay();
}

function mondayMs(date: string): number {
  return epochMs(date) - ((weekday(date) + 6) % 7) * DAY_MS;
}

function isMonthEnd(date: string): boolean {
  const [year, month, day] = civilParts(date);
  return day === lastDayOfMonth(year, month);
}

/** The last day of a month stays the last day. */
function addMonths(timestamp: string, months: number, pattern = "yyyy-MM-dd"): Value {
  const [year, month, day] = civilParts(timestamp);
  const last = lastDayOfMonth(year, month + months);
  const dateMs = civilMs(year, month + months, isMonthEnd(timestamp) ? last : Math.min(day, last));
  return formatWithPattern(dateMs + millisOf(timestamp) - civilMs(year, month, day), pattern);
}

function monthsBetween(a: string, b: string): number {
  const [yearA, monthA, dayA] = civilParts(a);
  const [yearB, monthB, dayB] = civilParts(b);
  const months = (yearA - yearB) * 12 + monthA - monthB;
  if (dayA === dayB || (isMonthEnd(a) && isMonthEnd(b))) return months;
  const restMs = epochMs(a) - civilMs(yearA, monthA, 1) - (epochMs(b) - civilMs(yearB, monthB, 1));
  return Number((months + restMs / (31 * DAY_MS)).toFixed(8));
}

function periodStartMs(value: string, periodMonths: number): number {
  const [year, month] = civilParts(value);
  return civilMs(year, month - ((month - 1) % periodMonths), 1);
}

const TRUNC_MONTHS = new Map(Object.entries({ MONTH: 1, MON: 1, MM: 1, QUARTER: 3, Q: 3, YEAR: 12, YYYY: 12, YY: 12 }));

function trunc(call: Call): Compiled {
  const { type } = argument(call, 0);
  if (!isTemporal(type) && !isText(type) && type.kind !== "void") return truncateNumber(call);
  return strict([DATE, STRING], STRING, (date: string, unit: string) => {
    const months = TRUNC_MONTHS.get(unit);
    return months ? dateAt(periodStartMs(date, months)) : null;
  })(call);
}

function nextDay(date: string, name: string): Value {
  const wanted = WEEKDAYS.findIndex((day) =>
    [day.slice(0, 2), day.slice(0, 3), day].some((form) => form.toLowerCase() === name.toLowerCase()),
  );
  return wanted < 0 ? null : plusDays(date, ((wanted - weekday(date) + 6) % 7) + 1);
}

export function unixSeconds(ms: number | null): Value {
  return ms === null ? null : BigInt(Math.floor(ms / 1000));
}

function unixTimestamp(call: Call): Compiled {
  const { nowMs } = call.environment;
  const [first] = call.args;
  if (!first) return constant(unixSeconds(nowMs), BIGINT);
  if (!isTemporal(first.type) && !isText(first.type)) {
    throw wrongType(call, `The function ${call.name.toUpperCase()} takes only string/date/timestamp types`);
  }
  if (isTemporal(first.type))
    return strict([TIMESTAMP, STRING], BIGINT, (value: string) => unixSeconds(epochMs(value)), 1)(call);
  const parse = (text: string, pattern = DEFAULT_PATTERN): Value => unixSeconds(parseWithPattern(text, pattern, nowMs));
  return strict([STRING, STRING], BIGINT, parse, 1)(call);
}

/** `secondsToAdd` gets the timestamp as if it were in UTC. */
function shiftZone(secondsToAdd: (zone: TimeZone, ms: number) => number): ScalarFunction {
  const shift = strict([TIMESTAMP, STRING], TIMESTAMP, (value: string, id: string) =>
    timestampAtNs(epochNs(value) + BigInt(secondsToAdd(timeZoneOf(id), epochMs(value))) * SECOND_NS),
  );
  return (call) => shift({ ...call, args: call.args.map((arg, i) => (i === 0 ? coerce(arg, TIMESTAMP) : arg)) });
}

function datePart(part: (date: string) => number): ScalarFunction {
  return strict([DATE], INT, part);
}

function timePart(offset: number): ScalarFunction {
  return strict([TIMESTAMP], INT, (value: string) => Number(value.slice(offset, offset + 2)));
}

function floorTo(startMs: (value: string) => number): ScalarFunction {
  return strict([TIMESTAMP], TIMESTAMP, (value: string) => timestampAt(startMs(value)));
}

function floorToMultiple(unitMs: number): ScalarFunction {
  return floorTo((value) => Math.floor(epochMs(value) / unitMs) * unitMs);
}

const dayOfMonth = datePart((date) => civilParts(date)[2]);

export const DATE_FUNCTIONS: FunctionTable = {
  current_date: (call) => strict([], DATE, () => dateAt(call.environment.nowMs))(call),
  current_timestamp: (call) => strict([], TIMESTAMP, () => timestampAt(call.environment.nowMs))(call),
  to_date: strict([DATE], DATE, (date: string) => date),
  year: datePart((date) => civilParts(date)[0]),
  quarter: datePart((date) => Math.ceil(civilParts(date)[1] / 3)),
  month: datePart((date) => civilParts(date)[1]),
  day: dayOfMonth,
  dayofmonth: dayOfMonth,
  dayofweek: datePart((date) => weekday(date) + 1),
  // An ISO week belongs to the year that its Thursday is in.
  weekofyear: datePart((date) => Math.ceil(dayOfYear(mondayMs(date) + 3 * DAY_MS) / 7)),
  hour: timePart(11),
  minute: timePart(14),
  second: timePart(17),
  date_add: strict([DATE, INT], DATE, plusDays),
  date_sub: strict([DATE, INT], DATE, (date: string, days: number) => plusDays(date, -days)),
  datediff: strict([DATE, DATE], INT, (a: string, b: string) => (epochMs(a) - epochMs(b)) / DAY_MS),
  add_months: strict([TIMESTAMP, INT, STRING], STRING, addMonths, 2),
  months_between: strict([TIMESTAMP, TIMESTAMP], DOUBLE, monthsBetween),
  last_day: strict([DATE], STRING, (date: string) => {
    const [year, month] = civilParts(date);
    return dateAt(civilMs(year, month + 1, 0));
  }),
  next_day: strict([DATE, STRING], STRING, nextDay),
  trunc,
  date_format: strict([TIMESTAMP, STRING], STRING, (value: string, pattern: string) =>
    isLegalPattern(pattern) ? formatWithPattern(millisOf(value), pattern) : null,
  ),
  from_unixtime: strict(
    [BIGINT, STRING],
    STRING,
    (seconds: bigint, pattern: string = DEFAULT_PATTERN) => formatWithPattern(Number(seconds) * 1000, pattern),
    1,
  ),
  unix_timestamp: unixTimestamp,
  to_unix_timestamp: unixTimestamp,
  from_utc_timestamp: shiftZone((zone, ms) => zone.offsetAtInstant(ms)),
  to_utc_timestamp: shiftZone((zone, ms) => -zone.offsetAtLocalTime(ms)),
  floor_year: floorTo((value) => periodStartMs(value, 12)),
  floor_quarter: floorTo((value) => periodStartMs(value, 3)),
  floor_month: floorTo((value) => periodStartMs(value, 1)),
  floor_week: floorTo((value) => mondayMs(value.slice(0, 10))),
  floor_day: floorToMultiple(DAY_MS),
  floor_hour: floorToMultiple(3_600_000),
  floor_minute: floorToMultiple(60_000),
  floor_second: floorToMultiple(1000),
};
