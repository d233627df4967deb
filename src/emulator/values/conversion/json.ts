// Values in the JSON that stands in for ORC, Parquet and Avro. A file does not say which type wrote a
// value, so whatever JSON's numbers cannot tell apart or hold exactly is written as Hive's text for it.

import { entriesOf, fieldOf, memberOf } from "../complex.js";
import { jsonLength, type Spelling } from "../text-size.js";
import { BOOLEAN } from "../type-name.js";
import type { HiveType, Row, Value } from "../types.js";
import { findConverter } from "./cast.js";
import { parseText, type TextParser, toText } from "./text.js";

export const JSON_SPELLING: Spelling = {
  nullLength: 4,
  padsChars: false,
  namesFields: false,
  escapedLength: jsonLength,
};

export function toJson(value: Value, type: HiveType): unknown {
  if (value === null) return null;
  switch (type.kind) {
    case "array":
      return (value as Row).map((element) => toJson(element, type.element));
    case "map":
      return entriesOf(value).map(([key, item]) => [toJson(key, type.key), toJson(item, type.value)]);
    case "struct":
      return type.fields.map((field, i) => toJson(fieldOf(value, i), field.type));
    case "uniontype": {
      const member = memberOf(value, type.members);
      return [member.tag, toJson(member.value, member.type)];
    }
    case "bigint":
      return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    case "float":
    case "double":
    case "decimal":
    case "binary":
      return toText(value, type);
    default:
      return value;
  }
}

/** A value that was written under another type is converted. If it cannot be, the result is NULL. */
export function fromJson(json: unknown, type: HiveType, parse: TextParser = parseText): Value {
  switch (typeof json) {
    case "string":
      return parse(json, type);
    case "number":
      if (type.kind === "int" && (json | 0) === json) return json;
      return type.kind === "boolean" ? json !== 0 : parseText(String(json), type);
    case "boolean":
      return findConverter(BOOLEAN, type)?.(json) ?? null;
    default:
      return Array.isArray(json) ? fromJsonList(json, type, parse) : null;
  }
}

function fromJsonList(list: readonly unknown[], type: HiveType, parse: TextParser): Value {
  const of = (json: unknown, inner: HiveType): Value => fromJson(json, inner, parse);
  switch (type.kind) {
    case "array":
      return list.map((element) => of(element, type.element));
    case "map":
      if (!list.every(Array.isArray)) return null;
      return list.map((entry) => [of(entry[0], type.key), of(entry[1], type.value)]);
    case "struct":
      return type.fields.map((field, i) => of(list[i], field.type));
    case "uniontype": {
      const [tag, value] = list;
      const member = typeof tag === "number" ? type.members[tag] : undefined;
      return member ? [tag as number, of(value, member)] : null;
    }
    default:
      return null;
  }
}
