// One line of a text table, as OpenCSVSerde writes and reads it. Its dialect is not RFC 4180: a backslash
// escapes, a stray quote stays in its field, and no field spans two lines.
import type { LineCodec } from "./text.js";

interface Dialect {
  readonly separator: string;
  readonly quote: string;
  readonly escaper: string;
}

function splitLine(line: string, { separator, quote, escaper }: Dialect): string[] {
  const fields: string[] = [];
  let [field, isQuoted, isInField] = ["", false, false];
  for (let i = 0; i < line.length; i++) {
    const [character, next] = [line.charAt(i), line.charAt(i + 1)];
    const isEscapable = next === quote || (character === escaper && next === escaper);
    if ((character === escaper || character === quote) && isEscapable && (isQuoted || isInField)) {
      field += line.charAt(++i);
    } else if (character === escaper) continue;
    else if (character === quote) {
      const isStray = i > 2 && line[i - 1] !== separator && next !== "" && next !== separator;
      if (isStray) field = /^\s+$/.test(field) ? "" : field + quote;
      isQuoted = !isQuoted;
      isInField = !isInField;
    } else if (character === separator && !isQuoted) {
      fields.push(field);
      [field, isInField] = ["", false];
    } else {
      field += character;
      isInField = true;
    }
  }
  // A field whose quote is never closed is lost.
  return isQuoted || line === "" ? fields : [...fields, field];
}

/** Every column is a STRING. NULL is written as nothing, and read back as the empty string. */
export function csvCodec(width: number, properties: Readonly<Record<string, string>>): LineCodec {
  const separator = properties.separatorChar?.[0] ?? ",";
  const quote = properties.quoteChar?.[0] ?? '"';
  const escaper = properties.escapeChar?.[0] ?? '"';
  const dialect = { separator, quote, escaper: escaper === '"' ? "\\" : escaper };
  const escaped = (character: string): string =>
    character === quote || character === escaper ? escaper + character : character;
  return {
    encode: (row) =>
      row
        .map((value) => (value === null ? "" : quote + Array.from(String(value), escaped).join("") + quote))
        .join(separator),
    decode: (line) => {
      const fields = splitLine(line, dialect);
      return { row: Array.from({ length: width }, (_, i) => fields[i] ?? null) };
    },
  };
}
