// One line of a text table, as OpenCSVSerde writes and reads it. Its dialect is not RFC 4180: a backslash
// escapes, a stray quote stays in its field, and no field spans two lines.

import { anyOf, replaceEach, TextBuilder } from "../../../collections/text-builder.js";
import { doubledLength } from "../text-size.js";
import type { LineCodec } from "./text.js";

interface Dialect {
  readonly separator: string;
  readonly quote: string;
  readonly escaper: string;
}

/** Gives at most `width` fields. */
function splitLine(line: string, { separator, quote, escaper }: Dialect, width: number): string[] {
  const fields: string[] = [];
  let [field, isBlank, isQuoted, isInField] = [new TextBuilder(), true, false, false];
  const add = (character: string): void => {
    field.add(character);
    isBlank &&= character.trim() === "";
  };
  for (let i = 0; i < line.length; i++) {
    const [character, next] = [line.charAt(i), line.charAt(i + 1)];
    const isEscapable = next === quote || (character === escaper && next === escaper);
    if ((character === escaper || character === quote) && isEscapable && (isQuoted || isInField)) {
      add(line.charAt(++i));
    } else if (character === escaper) continue;
    else if (character === quote) {
      const isStray = i > 2 && line[i - 1] !== separator && next !== "" && next !== separator;
      if (isStray && isBlank && field.length > 0) field = new TextBuilder();
      else if (isStray) add(quote);
      isQuoted = !isQuoted;
      isInField = !isInField;
    } else if (character === separator && !isQuoted) {
      if (fields.push(field.text()) === width) return fields;
      [field, isBlank, isInField] = [new TextBuilder(), true, false];
    } else {
      add(character);
      isInField = true;
    }
  }
  // A field whose quote is never closed is lost.
  return isQuoted || line === "" ? fields : [...fields, field.text()];
}

/** Every column is a STRING. NULL is written as nothing, and read back as the empty string. */
export function csvCodec(width: number, properties: Readonly<Record<string, string>>): LineCodec {
  const separator = properties.separatorChar?.[0] ?? ",";
  const quote = properties.quoteChar?.[0] ?? '"';
  const escaper = properties.escapeChar?.[0] ?? '"';
  const dialect = { separator, quote, escaper: escaper === '"' ? "\\" : escaper };
  const special = anyOf([quote, escaper]);
  const quoted = (text: string): string => quote + replaceEach(text, special, ([unit]) => escaper + unit) + quote;
  return {
    spelling: { nullLength: 0, padsChars: false, namesFields: false, escapedLength: doubledLength },
    encode: (row) => row.map((value) => (value === null ? "" : quoted(String(value)))).join(separator),
    decode: (line) => {
      const fields = splitLine(line, dialect, width);
      return { row: Array.from({ length: width }, (_, i) => fields[i] ?? null) };
    },
  };
}
