// One line of a text table, as LazySimpleSerDe writes and reads it.

import { keyOf } from "../comparison/compare.js";
import { type Entry, entriesOf, fieldOf, memberOf } from "../complex.js";
import { UnsupportedError } from "../errors.js";
import { INT, isText } from "../type-name.js";
import type { HiveType, Row, Value } from "../types.js";
import { parseText, toText } from "./text.js";

interface Dialect {
  /** By nesting level. */
  readonly separators: readonly string[];
  readonly escape: string | undefined;
  readonly escapesLineBreaks: boolean;
  readonly nullText: string;
}

export function delimitedCodec(
  types: readonly HiveType[],
  serdeProperties: Readonly<Record<string, string>>,
): { encode(row: Row): string; decode(line: string): Row } {
  const dialect = dialectOf(serdeProperties);
  return {
    encode: (row) => encodeFields(dialect, row, types, 0),
    decode: (line) => decodeFields(dialect, line, types, 0),
  };
}

/** LazyUtils.getByte: a number names a byte, so '9' is a tab. Other text gives its first character. */
function delimiter(text: string | undefined, fallback: string): string {
  if (!text) return fallback;
  const code = /^[+-]?\d+$/.test(text) ? Number(text) : Number.NaN;
  return code >= -128 && code <= 127 ? String.fromCharCode(code & 0xff) : text.charAt(0);
}

function dialectOf(properties: Readonly<Record<string, string>>): Dialect {
  const escapeText = properties["escape.delim"];
  return {
    separators: [
      delimiter(properties["field.delim"] ?? properties["serialization.format"], "\x01"),
      // Hive 2 misspelt the key, and tables made there still carry it.
      delimiter(properties["collection.delim"] ?? properties["colelction.delim"], "\x02"),
      delimiter(properties["mapkey.delim"], "\x03"),
      ..."\x04\x05\x06\x07\x08",
    ],
    escape: escapeText === undefined ? undefined : delimiter(escapeText, "\\"),
    escapesLineBreaks: properties["serialization.escape.crlf"]?.toLowerCase() === "true",
    nullText: properties["serialization.null.format"] ?? "\\N",
  };
}

function separatorAt(dialect: Dialect, level: number): string {
  const separator = dialect.separators[level];
  if (separator === undefined) throw new UnsupportedError("text tables nested more than 8 levels deep");
  return separator;
}

function encodeFields(dialect: Dialect, row: Value, types: readonly HiveType[], level: number): string {
  return types.map((type, i) => encode(dialect, fieldOf(row, i), type, level + 1)).join(separatorAt(dialect, level));
}

function encode(dialect: Dialect, value: Value, type: HiveType, level: number): string {
  if (value === null) return dialect.nullText;
  switch (type.kind) {
    case "array":
      return (value as Row)
        .map((item) => encode(dialect, item, type.element, level + 1))
        .join(separatorAt(dialect, level));
    case "map":
      return entriesOf(value)
        .map((entry) => encodeFields(dialect, entry, [type.key, type.value], level + 1))
        .join(separatorAt(dialect, level));
    case "struct": {
      const types = type.fields.map((field) => field.type);
      return encodeFields(dialect, value, types, level);
    }
    case "uniontype":
      return encodeFields(dialect, value, [INT, memberOf(value, type.members).type], level);
    default:
      return isText(type) ? addEscapes(dialect, toText(value, type)) : toText(value, type);
  }
}

function addEscapes(dialect: Dialect, text: string): string {
  if (dialect.escape === undefined) return text;
  let escaped = "";
  for (const character of text) {
    if (dialect.escapesLineBreaks && character === "\n") escaped += `${dialect.escape}n`;
    else if (dialect.escapesLineBreaks && character === "\r") escaped += `${dialect.escape}r`;
    else if (character === dialect.escape || dialect.separators.includes(character))
      escaped += dialect.escape + character;
    else escaped += character;
  }
  return escaped;
}

function removeEscapes(dialect: Dialect, text: string): string {
  if (dialect.escape === undefined) return text;
  let plain = "";
  for (let i = 0; i < text.length; i++) {
    if (text[i] !== dialect.escape || i === text.length - 1) plain += text[i];
    else {
      const next = text.charAt(++i);
      plain += next === "n" ? "\n" : next === "r" ? "\r" : next;
    }
  }
  return plain;
}

function split(dialect: Dialect, text: string, level: number): string[] {
  const separator = separatorAt(dialect, level);
  if (dialect.escape === undefined) return text.split(separator);
  const parts: string[] = [];
  let start = 0;
  for (let i = 0; i < text.length; i++) {
    if (text[i] === separator) {
      parts.push(text.slice(start, i));
      start = i + 1;
    } else if (text[i] === dialect.escape) i++;
  }
  parts.push(text.slice(start));
  return parts;
}

/** Splits at the first separator only. */
function splitPair(dialect: Dialect, text: string, level: number): [string, string | undefined] {
  const [first = ""] = split(dialect, text, level);
  return [first, first.length < text.length ? text.slice(first.length + 1) : undefined];
}

function decodeFields(dialect: Dialect, text: string, types: readonly HiveType[], level: number): Row {
  const parts = split(dialect, text, level);
  return types.map((type, i) => decode(dialect, parts[i], type, level + 1));
}

function decode(dialect: Dialect, text: string | undefined, type: HiveType, level: number): Value {
  if (text === undefined || text === dialect.nullText) return null;
  switch (type.kind) {
    case "array":
      return text === ""
        ? []
        : split(dialect, text, level).map((item) => decode(dialect, item, type.element, level + 1));
    case "map": {
      const entries = new Map<unknown, Entry>();
      for (const entry of text === "" ? [] : split(dialect, text, level)) {
        const [keyText, valueText] = splitPair(dialect, entry, level + 1);
        const key = decode(dialect, keyText, type.key, level + 2);
        if (key === null || entries.has(keyOf(key))) continue;
        entries.set(keyOf(key), [key, decode(dialect, valueText, type.value, level + 2)]);
      }
      return [...entries.values()];
    }
    case "struct": {
      const types = type.fields.map((field) => field.type);
      return decodeFields(dialect, text, types, level);
    }
    case "uniontype": {
      const [tag, memberText] = splitPair(dialect, text, level);
      const member = /^\d+$/.test(tag) ? type.members[Number(tag)] : undefined;
      return member ? [Number(tag), decode(dialect, memberText, member, level + 1)] : null;
    }
    default:
      return parseText(isText(type) ? removeEscapes(dialect, text) : text, type);
  }
}
