// The casts whose results differ in Hive 1.2.
import { epochMs, parseTimestamp } from "../scalars/calendar.js";
import { powerOfTen } from "../scalars/decimal.js";
import { wrapInteger } from "../scalars/integer.js";
import { isIntegral, isText } from "../type-name.js";
import type { HiveType, Value } from "../types.js";
import { type Convert, converter, nullSafe } from "./cast.js";
import { parseText } from "./text.js";

/** What java.sql.Date and java.sql.Timestamp take. A day past the month's end still rolls over. */
const DAY = String.raw`\d{4}-(?:0?[1-9]|1[0-2])-(?:0?[1-9]|[12]\d|3[01])`;
const DATE_TEXT = new RegExp(`^${DAY}$`);
const TIMESTAMP_TEXT = new RegExp(String.raw`^${DAY}(?: \d\d?:\d\d?:\d\d?(?:\.\d+)?)?$`);

function fromText(to: HiveType): ((text: string) => Value) | undefined {
  if (to.kind === "boolean") return (text) => text !== "";
  if (to.kind === "date") return (text) => (DATE_TEXT.test(text.trim()) ? parseText(text, to) : null);
  if (to.kind === "timestamp") return (text) => (TIMESTAMP_TEXT.test(text.trim()) ? parseTimestamp(text) : null);
  return undefined;
}

function olderConverter(from: HiveType, to: HiveType): Convert | undefined {
  if (isText(from)) return fromText(to) as Convert | undefined;
  if (!isIntegral(to)) return undefined;
  // A whole part that does not fit wraps, where Hive 3 gives NULL.
  if (from.kind === "decimal") return (value) => wrapInteger((value as bigint) / powerOfTen(from.scale), to);
  if (from.kind === "timestamp") return (value) => wrapInteger(BigInt(epochMs(value as string) / 1000), to);
  return undefined;
}

export function hive1Converter(from: HiveType, to: HiveType): Convert {
  const convert = olderConverter(from, to);
  return convert ? nullSafe(convert) : converter(from, to);
}
