// An interval is not a value here: it is only ever added to a date or taken from one.
import { semanticError } from "../../errors.js";
import { civilMs, DAY_MS, dateAt, epochMs, epochNs, SECOND_NS, timestampAtNs } from "../../values/calendar.js";
import { decimalType } from "../../values/decimal.js";
import { DATE, INT, isTemporal, TIMESTAMP, typeName } from "../../values/type-name.js";
import type { IntervalUnit } from "../ast/query.js";
import { type Compiled, coerce, mapPair } from "./compiled.js";

const UNIT_SECONDS = { day: 86_400n, hour: 3600n, minute: 60n };

export function lastDayOfMonth(year: number, month: number): number {
  return (civilMs(year, month + 1, 1) - civilMs(year, month, 1)) / DAY_MS;
}

export function civilParts(value: string): [year: number, month: number, day: number] {
  return [Number(value.slice(0, 4)), Number(value.slice(5, 7)), Number(value.slice(8, 10))];
}

/** Keeps the time of day, and the day of the month if the new month has it. */
function plusMonths(value: string, months: number): string | null {
  const [year, month, day] = civilParts(value);
  const date = dateAt(civilMs(year, month + months, Math.min(day, lastDayOfMonth(year, month + months))));
  return date && date + value.slice(10);
}

export function plusDays(date: string, days: number): string | null {
  return dateAt(epochMs(date) + days * DAY_MS);
}

/** A DATE stays one only for years and months, as in Hive. */
export function addInterval(operand: Compiled, amount: Compiled, unit: IntervalUnit, sign: 1 | -1): Compiled {
  if (!isTemporal(operand.type) && operand.type.kind !== "void") {
    throw semanticError(
      10014,
      `Wrong arguments: No matching method for + or - with (${typeName(operand.type)}, interval)`,
    );
  }
  if (unit === "year" || unit === "month") {
    const type = operand.type.kind === "date" ? DATE : TIMESTAMP;
    const months = sign * (unit === "year" ? 12 : 1);
    return mapPair<string, number>(coerce(operand, type), coerce(amount, INT), type, (value, n) =>
      plusMonths(value, n * months),
    );
  }
  const count = coerce(amount, unit === "second" ? decimalType(38, 9) : INT);
  const stepNs = BigInt(sign) * (unit === "second" ? 1n : UNIT_SECONDS[unit] * SECOND_NS);
  return mapPair<string, number | bigint>(coerce(operand, TIMESTAMP), count, TIMESTAMP, (value, n) =>
    timestampAtNs(epochNs(value) + BigInt(n) * stepNs),
  );
}
