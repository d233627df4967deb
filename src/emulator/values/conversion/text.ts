// Primitive values as LazySimpleSerDe reads and writes them.

import { decodeBase64, encodeUtf8 } from "../scalars/bytes.js";
import { parseDate, parseTimestamp } from "../scalars/calendar.js";
import { fitDecimal, formatDecimal, parseDecimal } from "../scalars/decimal.js";
import { formatFloating, parseDouble } from "../scalars/floating.js";
import { parseInteger } from "../scalars/integer.js";
import { codePointCount, firstCodePoints, trimTrailingSpaces } from "../scalars/strings.js";
import type { Spelling } from "../text-size.js";
import type { HiveType, Row, Value } from "../types.js";

export type TextParser = (text: string, type: HiveType) => Value;

export interface DecodedLine {
  readonly row: Row;
  /** The fields of a delimited line that lie beyond the columns, as they were written. Absent if all are NULL. */
  readonly rest?: string;
}

/** A text SerDe: how one row is written as a line, and read from one. */
export interface LineCodec {
  /** The characters that stand between the items of the columns' arrays and maps. */
  readonly itemSeparators?: readonly string[];
  readonly spelling: Spelling;
  encode(row: Row, rest?: string): string;
  decode(line: string): DecodedLine;
}

/** Text that is not of the type gives NULL. A CHAR is held without its padding. */
export function parseText(text: string, type: HiveType): Value {
  switch (type.kind) {
    case "string":
      return text;
    case "varchar":
      return firstCodePoints(text, type.length);
    case "char":
      return trimTrailingSpaces(firstCodePoints(text, type.length));
    case "tinyint":
    case "smallint":
    case "int":
    case "bigint":
      return parseInteger(text, type);
    case "double":
      return parseDouble(text);
    case "float": {
      const value = parseDouble(text);
      return value === null ? null : Math.fround(value);
    }
    case "decimal": {
      const decimal = parseDecimal(text);
      return decimal && fitDecimal(decimal.digits, decimal.scale, type);
    }
    case "boolean": {
      const word = text.toLowerCase();
      return word === "true" || word === "false" ? word === "true" : null;
    }
    case "date":
      return parseDate(text);
    case "timestamp":
      return parseTimestamp(text);
    case "binary":
      return decodeBase64(text) ?? encodeUtf8(text);
    default:
      return null;
  }
}

/** Prints a primitive value, which must not be NULL. */
export function toText(value: Value, type: HiveType): string {
  switch (type.kind) {
    case "float":
    case "double":
      return formatFloating(value as number, type.kind);
    case "decimal":
      return formatDecimal(value as bigint, type.scale);
    case "char":
      return value + " ".repeat(Math.max(0, type.length - codePointCount(value as string)));
    case "binary":
      return btoa(value as string);
    default:
      return String(value);
  }
}
