import { entriesOf, fieldOf, memberOf } from "../complex.js";
import { decodeUtf8 } from "../scalars/bytes.js";
import { formatDecimal, normalizeDecimal } from "../scalars/decimal.js";
import { jsonLength, type Spelling, sizeOfText } from "../text-size.js";
import { isPrimitive, isTemporal, isText } from "../type-name.js";
import type { HiveType, Row, Value } from "../types.js";
import { toText } from "./text.js";

const SPELLING: Spelling = { nullLength: 4, padsChars: true, namesFields: true, escapedLength: jsonLength };

/** The heap that `formatValue` takes. The text of other primitives is the value itself, or about as large. */
export function sizeOfFormatted(value: Value, type: HiveType): number {
  return type.kind === "char" || !isPrimitive(type) ? sizeOfText(value, type, SPELLING) : 0;
}

/** A column as Beeline prints it. */
export function formatValue(value: Value, type: HiveType): string | null {
  if (value === null) return null;
  if (type.kind === "binary") return decodeUtf8(value as string);
  // The JDBC driver hands Beeline a java.sql.Timestamp, which always prints a fraction.
  if (type.kind === "timestamp") return (value as string).includes(".") ? (value as string) : `${value}.0`;
  return isPrimitive(type) ? toText(value, type) : formatNested(value, type);
}

/** The same, but a DECIMAL has no trailing zeros. */
export function formatUnpadded(value: Value, type: HiveType): string | null {
  return value !== null && type.kind === "decimal" ? formatNested(value, type) : formatValue(value, type);
}

/** SerDeUtils.buildJSONString. It is not quite JSON: a map's keys keep their own type. */
function formatNested(value: Value, type: HiveType): string {
  if (value === null) return "null";
  switch (type.kind) {
    case "array":
      return `[${(value as Row).map((element) => formatNested(element, type.element)).join(",")}]`;
    case "map":
      return `{${entriesOf(value)
        .map(([key, item]) => `${formatNested(key, type.key)}:${formatNested(item, type.value)}`)
        .join(",")}}`;
    case "struct":
      return `{${type.fields.map((field, i) => `"${field.name}":${formatNested(fieldOf(value, i), field.type)}`).join(",")}}`;
    case "uniontype": {
      const member = memberOf(value, type.members);
      return `{${member.tag}:${formatNested(member.value, member.type)}}`;
    }
    case "binary":
      return decodeUtf8(value as string);
    case "decimal": {
      const { digits, scale } = normalizeDecimal(value as bigint, type.scale);
      return formatDecimal(digits, scale);
    }
    default:
      return isText(type) || isTemporal(type) ? JSON.stringify(toText(value, type)) : toText(value, type);
  }
}
