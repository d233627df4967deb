// Quotes, comments and escapes: what the lexer, the script splitter and the file reader must agree on.
import { replaceEach } from "../../../collections/text-builder.js";
import { LIMITS } from "../../values/limits.js";

/** The offset just past the string or backquoted name that opens at `start`, or -1 if it never closes. */
export function endOfQuoted(text: string, start: number): number {
  const quote = text[start];
  for (let offset = start + 1; offset < text.length; offset++) {
    const character = text[offset];
    if (character === "\\" && quote !== "`") offset++;
    else if (character !== quote) continue;
    else if (quote === "`" && text[offset + 1] === "`") offset++;
    else return offset + 1;
  }
  return -1;
}

/** The offset just past the comment or hint that opens at `start`, or -1 if there is none or it never closes. */
export function endOfComment(text: string, start: number): number {
  if (text.startsWith("--", start)) {
    let end = start;
    while (end < text.length && text[end] !== "\n" && text[end] !== "\r") end++;
    return end;
  }
  if (!text.startsWith("/*", start)) return -1;
  let depth = 1;
  let firstEnd = -1;
  for (let offset = start + 2; offset < text.length; offset++) {
    if (text.startsWith("*/", offset)) {
      if (--depth === 0) return offset + 2;
      if (firstEnd < 0) firstEnd = offset + 2;
      offset++;
    } else if (text.startsWith("/*", offset)) {
      // The depth is limited, because each unclosed `/*` makes the scan read the rest of the text again.
      if (++depth > LIMITS.nesting) break;
      offset++;
    }
  }
  // Comments nest, but an inner opener without a partner is just text.
  return firstEnd;
}

/** The offset of the first character from `start` on that is neither white space nor comment. */
export function skipBlank(text: string, start: number): number {
  let offset = start;
  while (offset < text.length) {
    const end = /\s/.test(text.charAt(offset)) ? offset + 1 : endOfComment(text, offset);
    if (end < 0) break;
    offset = end;
  }
  return offset;
}

// `\%` and `\_` keep their backslash, for LIKE.
const ESCAPES = new Map(
  Object.entries({ 0: "\0", b: "\b", n: "\n", r: "\r", t: "\t", Z: "\x1a", "%": "\\%", _: "\\_" }),
);

/** The value of one quoted string, by the rules of Hive's unescapeSQLString. */
export function unescapeString(literal: string): string {
  const body = literal.slice(1, -1);
  return replaceEach(body, /\\(u[0-9a-fA-F]{4}|[01][0-7]{2}|.)/gs, ([, code = ""]) => {
    if (code.length === 1) return ESCAPES.get(code) ?? code;
    return String.fromCharCode(code.length === 3 ? Number.parseInt(code, 8) : Number.parseInt(code.slice(1), 16));
  });
}

export function unquoteName(name: string): string {
  return name.startsWith("`") ? name.slice(1, -1).replaceAll("``", "`") : name;
}
