// Long text in a heap that is in proportion to it. V8 takes 32 bytes or more for each `+=`, and for each match of a
// global `replace`, until the text is done.

const PARTS_PER_JOIN = 4096;

export class TextBuilder {
  length = 0;
  private joined = "";
  private parts: string[] = [];

  add(part: string): void {
    this.length += part.length;
    if (this.parts.push(part) < PARTS_PER_JOIN) return;
    this.joined = this.text();
    this.parts = [];
  }

  text(): string {
    return this.joined + this.parts.join("");
  }
}

/** As `replace`, for a text that may have millions of matches. `pattern` is global, and matches no empty text. */
export function replaceEach(text: string, pattern: RegExp, replacement: (match: RegExpExecArray) => string): string {
  pattern.lastIndex = 0;
  let match = pattern.exec(text);
  if (!match) return text;
  const result = new TextBuilder();
  let end = 0;
  for (; match; match = pattern.exec(text)) {
    if (match.index > end) result.add(text.slice(end, match.index));
    end = pattern.lastIndex;
    // The replacement may use the same pattern, or throw.
    pattern.lastIndex = 0;
    result.add(replacement(match));
    pattern.lastIndex = end;
  }
  result.add(text.slice(end));
  return result.text();
}

/** A pattern for `replaceEach` that matches any one of these UTF-16 units. */
export function anyOf(units: readonly string[]): RegExp {
  return new RegExp(`[${units.join("").replace(/[\\\]^-]/g, "\\$&")}]`, "g");
}
