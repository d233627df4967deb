// Hive's CAST.

import { entriesOf, fieldOf } from "../complex.js";
import { placelessError } from "../errors.js";
import { decodeUtf8, encodeUtf8 } from "../scalars/bytes.js";
import { epochMs, epochNs, parseTimestamp, SECOND_NS, timestampAt, timestampAtNs } from "../scalars/calendar.js";
import { type DecimalType, fitDecimal, formatDecimal, parseDecimal, powerOfTen, rescale } from "../scalars/decimal.js";
import { fitInteger, parseInteger, truncateDouble, wrapInteger } from "../scalars/integer.js";
import { BIGINT, DOUBLE, isFloating, isIntegral, isPrimitive, isText, sameType, typeName } from "../type-name.js";
import type { HiveType, Row, Value } from "../types.js";
import { parseText, toText } from "./text.js";

export type Convert = (value: Value) => Value;

const FALSE_WORDS = new Set(["false", "off", "no", "0", ""]);

const unchanged: Convert = (value) => value;

/** Lets NULL pass a conversion that is written for the other values. */
export function nullSafe(convert: Convert): Convert {
  return (value) => (value === null ? null : convert(value));
}

/** Throws Hive's error if there is no such conversion. */
export function converter(from: HiveType, to: HiveType): Convert {
  const convert = findConverter(from, to);
  if (convert) return convert;
  throw placelessError(`Wrong arguments: Cannot convert ${typeName(from)} to ${typeName(to)}`);
}

export function findConverter(from: HiveType, to: HiveType): Convert | undefined {
  if (from.kind === "void" || sameType(from, to)) return unchanged;
  const convert = isPrimitive(from) ? primitiveConverter(from, to) : complexConverter(from, to);
  return convert && nullSafe(convert);
}

function complexConverter(from: HiveType, to: HiveType): Convert | undefined {
  if (from.kind === "array" && to.kind === "array") {
    const element = findConverter(from.element, to.element);
    return element && ((value) => (value as Row).map(element));
  }
  if (from.kind === "map" && to.kind === "map") {
    const key = findConverter(from.key, to.key);
    const item = findConverter(from.value, to.value);
    return key && item && ((value) => entriesOf(value).map((entry) => [key(entry[0]), item(entry[1])]));
  }
  if (from.kind !== "struct" || to.kind !== "struct" || from.fields.length !== to.fields.length) return undefined;
  const fields = from.fields.map((field, i) => findConverter(field.type, to.fields[i]?.type ?? field.type));
  if (!fields.every((field) => field !== undefined)) return undefined;
  return (value) => fields.map((field, i) => field(fieldOf(value, i)));
}

function primitiveConverter(from: HiveType, to: HiveType): Convert | undefined {
  if (isText(to)) {
    const write = stringConverter(from);
    return (value) => parseText(write(value), to);
  }
  if (to.kind === "binary") return isText(from) ? (value) => encodeUtf8(toText(value, from)) : undefined;
  if (from.kind === "binary") return undefined;
  if (isIntegral(to)) return integerConverter(from, to);
  switch (to.kind) {
    case "boolean":
      return booleanConverter(from);
    case "double":
      return doubleConverter(from);
    case "float": {
      const toDouble = doubleConverter(from);
      return (value) => {
        const double = toDouble(value);
        return double === null ? null : Math.fround(double as number);
      };
    }
    case "decimal":
      return decimalConverter(from, to);
    case "timestamp":
      return timestampConverter(from);
    case "date":
      return isText(from) || from.kind === "timestamp" ? (value) => parseText(value as string, to) : undefined;
    default:
      return undefined;
  }
}

function stringConverter(from: HiveType): (value: Value) => string {
  if (from.kind === "boolean") return (value) => (value ? "TRUE" : "FALSE");
  if (from.kind === "binary") return (value) => decodeUtf8(value as string);
  return isText(from) ? String : (value) => toText(value, from);
}

function booleanConverter(from: HiveType): Convert {
  if (isText(from)) return (value) => !FALSE_WORDS.has((value as string).toLowerCase());
  if (from.kind === "date") return () => null;
  if (from.kind === "timestamp") return (value) => epochNs(value as string) !== 0n;
  return (value) => Number(value) !== 0;
}

function integerConverter(from: HiveType, to: HiveType): Convert {
  if (isText(from)) return (value) => parseInteger((value as string).trim(), to);
  if (isFloating(from)) return (value) => truncateDouble(value as number, to);
  if (from.kind === "decimal") return (value) => fitInteger((value as bigint) / powerOfTen(from.scale), to);
  if (from.kind === "timestamp") return (value) => fitInteger(BigInt(epochMs(value as string) / 1000), to);
  if (from.kind === "date") return () => null;
  return (value) => wrapInteger(BigInt(value as number), to);
}

function doubleConverter(from: HiveType): Convert {
  if (isText(from)) return (value) => parseText(value as string, DOUBLE);
  if (from.kind === "decimal") return (value) => Number(`${value}e-${from.scale}`);
  if (from.kind === "timestamp") return (value) => Number(formatDecimal(epochNs(value as string), 9));
  return from.kind === "date" ? () => null : Number;
}

function decimalConverter(from: HiveType, to: DecimalType): Convert | undefined {
  if (isText(from)) return (value) => parseText((value as string).trim(), to);
  if (isFloating(from)) return (value) => parseText(toText(value, from), to);
  if (from.kind === "decimal") return (value) => fitDecimal(value as bigint, from.scale, to);
  if (from.kind === "timestamp") return (value) => fitDecimal(epochNs(value as string), 9, to);
  return from.kind === "date" ? undefined : (value) => fitDecimal(BigInt(value as number), 0, to);
}

/** Whole numbers count milliseconds and the others seconds, as with hive.int.timestamp.conversion.in.seconds=false. */
function timestampConverter(from: HiveType): Convert {
  if (isText(from) || from.kind === "date") return (value) => parseTimestamp(value as string);
  if (from.kind === "decimal") return (value) => timestampAtNs(rescale(value as bigint, from.scale, 9));
  if (!isFloating(from)) return (value) => timestampAt(Number(value));
  return (value) => doubleToTimestamp(value as number);
}

/** Hive widens a FLOAT first, cuts the fraction after nine digits, and lets its long and its int overflow. */
function doubleToTimestamp(value: number): Value {
  const exact = parseDecimal(toText(value, DOUBLE));
  if (!exact) return null;
  const seconds = truncateDouble(value, BIGINT) as bigint;
  const totalNs = (exact.digits * SECOND_NS) / powerOfTen(exact.scale);
  const nanos = BigInt.asIntN(32, totalNs - seconds * SECOND_NS);
  return nanos < SECOND_NS ? timestampAtNs(BigInt.asIntN(64, seconds * 1000n) * 1_000_000n + nanos) : null;
}
