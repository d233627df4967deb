// One line of a text table, as LazySimpleSerDe writes and reads it.

import { anyOf, replaceEach, TextBuilder } from "../../../collections/text-builder.js";
import { keyOf } from "../comparison/compare.js";
import { entriesOf, fieldOf, type MapEntry, memberOf } from "../complex.js";
import { UnsupportedError } from "../errors.js";
import { doubledLength } from "../text-size.js";
import { INT, innerTypesOf, isCollection, isText } from "../type-name.js";
import type { HiveType, Row, Value } from "../types.js";
import { type DecodedLine, type LineCodec, parseText, type TextParser, toText } from "./text.js";

interface TextLayout {
  /** The separator for each level of nesting, outermost first. */
  readonly separators: readonly string[];
  readonly escape: string | undefined;
  readonly addEscapes: (text: string) => string;
  readonly nullText: string;
  /** The last column takes the rest of the line, with any separators in it. */
  readonly lastTakesRest: boolean;
  readonly parse: TextParser;
}

export function delimitedCodec(
  types: readonly HiveType[],
  serdeProperties: Readonly<Record<string, string>>,
  parse: TextParser = parseText,
): LineCodec {
  const layout = { ...dialectOf(serdeProperties), parse };
  return {
    itemSeparators: layout.separators.filter((_, level) => types.some((type) => hasItemsAt(type, level - 1))),
    spelling: {
      nullLength: layout.nullText.length,
      padsChars: true,
      namesFields: false,
      escapedLength: layout.escape === undefined ? ({ length }) => length : doubledLength,
    },
    encode: (row, rest) =>
      encodeFields(layout, row, types, 0) + (rest === undefined ? "" : separatorAt(layout, 0) + rest),
    decode: (line) => decodeLine(layout, line, types),
  };
}

/** Whether an array or a map lies `depth` levels inside the type. A map takes two levels. */
function hasItemsAt(type: HiveType, depth: number): boolean {
  if (depth <= 0) return depth === 0 && isCollection(type);
  return innerTypesOf(type).some((inner) => hasItemsAt(inner, depth - (type.kind === "map" ? 2 : 1)));
}

/** LazyUtils.getByte: a number names a byte, so '9' is a tab. Other text gives its first character. */
function delimiter(text: string | undefined, fallback: string): string {
  if (!text) return fallback;
  const code = /^[+-]?\d+$/.test(text) ? Number(text) : Number.NaN;
  return code >= -128 && code <= 127 ? String.fromCharCode(code & 0xff) : text.charAt(0);
}

function dialectOf(properties: Readonly<Record<string, string>>): Omit<TextLayout, "parse"> {
  const escapeText = properties["escape.delim"];
  const separators = [
    delimiter(properties["field.delim"] ?? properties["serialization.format"], "\x01"),
    // Hive 2 misspelt the key, and tables made there still carry it.
    delimiter(properties["collection.delim"] ?? properties["colelction.delim"], "\x02"),
    delimiter(properties["mapkey.delim"], "\x03"),
    ..."\x04\x05\x06\x07\x08",
  ];
  const escaper = escapeText === undefined ? undefined : delimiter(escapeText, "\\");
  const escapesLineBreaks = properties["serialization.escape.crlf"]?.toLowerCase() === "true";
  return {
    separators,
    escape: escaper,
    addEscapes: escaper === undefined ? String : escapeAdder(escaper, separators, escapesLineBreaks),
    lastTakesRest: properties["serialization.last.column.takes.rest"]?.toLowerCase() === "true",
    nullText: properties["serialization.null.format"] ?? "\\N",
  };
}

function separatorAt(layout: TextLayout, level: number): string {
  const separator = layout.separators[level];
  if (separator === undefined) throw new UnsupportedError("text tables nested more than 8 levels deep");
  return separator;
}

function encodeFields(layout: TextLayout, row: Value, types: readonly HiveType[], level: number): string {
  return types.map((type, i) => encode(layout, fieldOf(row, i), type, level + 1)).join(separatorAt(layout, level));
}

function encode(layout: TextLayout, value: Value, type: HiveType, level: number): string {
  if (value === null) return layout.nullText;
  switch (type.kind) {
    case "array":
      return (value as Row)
        .map((item) => encode(layout, item, type.element, level + 1))
        .join(separatorAt(layout, level));
    case "map":
      return entriesOf(value)
        .map((entry) => encodeFields(layout, entry, [type.key, type.value], level + 1))
        .join(separatorAt(layout, level));
    case "struct": {
      const types = type.fields.map((field) => field.type);
      return encodeFields(layout, value, types, level);
    }
    case "uniontype":
      return encodeFields(layout, value, [INT, memberOf(value, type.members).type], level);
    default:
      return isText(type) ? layout.addEscapes(toText(value, type)) : toText(value, type);
  }
}

function escapeAdder(
  escaper: string,
  separators: readonly string[],
  escapesLineBreaks: boolean,
): TextLayout["addEscapes"] {
  const letters: Record<string, string> = escapesLineBreaks ? { "\n": "n", "\r": "r" } : {};
  const special = anyOf([escaper, ...separators, ...Object.keys(letters)]);
  return (text) => replaceEach(text, special, ([unit]) => escaper + (letters[unit] ?? unit));
}

function removeEscapes({ escape: escaper }: TextLayout, text: string): string {
  if (escaper === undefined) return text;
  const plain = new TextBuilder();
  let end = 0;
  for (let at = text.indexOf(escaper); at >= 0 && at < text.length - 1; at = text.indexOf(escaper, end)) {
    const next = text.charAt(at + 1);
    plain.add(text.slice(end, at) + (next === "n" ? "\n" : next === "r" ? "\r" : next));
    end = at + 2;
  }
  plain.add(text.slice(end));
  return plain.text();
}

/** Gives at most `limit` parts, the last with all that is left. */
function split(layout: TextLayout, text: string, level: number, limit = Number.POSITIVE_INFINITY): string[] {
  const separator = separatorAt(layout, level);
  const parts: string[] = [];
  let start = 0;
  for (let i = 0; i < text.length && parts.length < limit - 1; i++) {
    if (text[i] === separator) {
      parts.push(text.slice(start, i));
      start = i + 1;
    } else if (text[i] === layout.escape) i++;
  }
  parts.push(text.slice(start));
  return parts;
}

function decodeLine(layout: TextLayout, line: string, types: readonly HiveType[]): DecodedLine {
  const parts = split(layout, line, 0, layout.lastTakesRest ? types.length : types.length + 1);
  const [row, rest] = [decodeFields(layout, parts, types, 0), parts[types.length]];
  return rest === undefined || areAllNull(layout, rest) ? { row } : { row, rest };
}

function areAllNull(layout: TextLayout, fields: string): boolean {
  const separator = separatorAt(layout, 0);
  const [all, one] = [fields + separator, layout.nullText + separator];
  return all === one.repeat(all.length / one.length);
}

function decodeFields(layout: TextLayout, parts: readonly string[], types: readonly HiveType[], level: number): Row {
  return types.map((type, i) => decode(layout, parts[i], type, level + 1));
}

function decode(layout: TextLayout, text: string | undefined, type: HiveType, level: number): Value {
  if (text === undefined || text === layout.nullText) return null;
  switch (type.kind) {
    case "array":
      return text === "" ? [] : split(layout, text, level).map((item) => decode(layout, item, type.element, level + 1));
    case "map": {
      const entries = new Map<unknown, MapEntry>();
      for (const entry of text === "" ? [] : split(layout, text, level)) {
        const [keyText, valueText] = split(layout, entry, level + 1, 2);
        const key = decode(layout, keyText, type.key, level + 2);
        if (key === null || entries.has(keyOf(key))) continue;
        entries.set(keyOf(key), [key, decode(layout, valueText, type.value, level + 2)]);
      }
      return [...entries.values()];
    }
    case "struct": {
      const types = type.fields.map((field) => field.type);
      return decodeFields(layout, split(layout, text, level, types.length + 1), types, level);
    }
    case "uniontype": {
      const [tag = "", memberText] = split(layout, text, level, 2);
      const member = /^\d+$/.test(tag) ? type.members[Number(tag)] : undefined;
      return member ? [Number(tag), decode(layout, memberText, member, level + 1)] : null;
    }
    default:
      return layout.parse(isText(type) ? removeEscapes(layout, text) : text, type);
  }
}
