// The lexer. Only reserved words are tokens of their own type. Hive's other keywords are identifiers
// that the grammar tells by their spelling, so each of them is a valid name without being listed.
import { HiveSyntaxError } from "../../values/errors.js";
import { checkLimit } from "../../values/limits.js";
import { HIVE_3_RESERVED } from "../../versions/reserved-words.js";
import { findLookalike } from "./lookalikes.js";
import { endOfComment, endOfQuoted } from "./text.js";

/** In Hive a word that starts with an underscore names a character set, so `_c0` needs backquotes. */
export type TokenType = "identifier" | "reserved" | "symbol" | "string" | "number" | "charset" | "end";

export interface Token {
  readonly type: TokenType;
  readonly image: string;
  /** A word in upper case, or a symbol. Literals and backquoted names have none. */
  readonly spelling: string;
  readonly startOffset: number;
  /** The line and the column both count from 1. */
  readonly startLine: number;
  readonly startColumn: number;
}

const SYNONYMS = new Map(Object.entries({ "==": "=", "!=": "<>", "!": "NOT" }));

const WORD = /[A-Za-z0-9]\w*/y;
const NUMBER = /\d+[LSY]|\d+(?:\.\d*)?(?:E[+-]?\d+)?(?:BD|D)?/iy;
const CHARSET = /_\w+/y;
const SYMBOL = /<=>|<>|<=|>=|==|!=|\|\||[=<>.:,;()[\]/+\-*%&~|^!]/y;

/** Whether Hive 3's grammar needs backquotes around the word. Stored HiveQL is read with that grammar. */
export function isReserved(spelling: string): boolean {
  return HIVE_3_RESERVED.has(spelling);
}

function endOf(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

export function tokenize(text: string, reservedWords: ReadonlySet<string> = HIVE_3_RESERVED): Token[] {
  const tokens: Token[] = [];
  let start = 0;
  let line = 1;
  let lineStart = 0;
  let lineEnd = text.indexOf("\n");

  const add = (type: TokenType, end: number, spelling = ""): number => {
    checkLimit("tokens", tokens.length + 1, "a statement of more than # tokens");
    const image = text.slice(start, end);
    tokens.push({ type, image, spelling, startOffset: start, startLine: line, startColumn: start - lineStart + 1 });
    return end;
  };
  const fail = (reason: string): never => {
    throw new HiveSyntaxError(line, start - lineStart, reason);
  };
  /** Reads what stands at `start`, and gives its end. */
  const scan = (character: string): number => {
    if (character === " " || character === "\n" || character === "\t" || character === "\r") return start + 1;
    if (character === "'" || character === '"' || character === "`") {
      const end = endOfQuoted(text, start);
      if (end < 0) fail(`missing closing ${character} at '<EOF>'`);
      return add(character === "`" ? "identifier" : "string", end);
    }
    const wordEnd = character < "0" ? -1 : endOf(WORD, text, start);
    if (wordEnd >= 0) {
      const numberEnd = character <= "9" ? endOf(NUMBER, text, start) : -1;
      if (numberEnd >= wordEnd) return add("number", numberEnd);
      const word = text.slice(start, wordEnd).toUpperCase();
      return add(reservedWords.has(word) ? "reserved" : "identifier", wordEnd, word);
    }
    const commentEnd = character === "-" || character === "/" ? endOfComment(text, start) : -1;
    if (commentEnd >= 0) return commentEnd;
    const symbolEnd = endOf(SYMBOL, text, start);
    if (symbolEnd >= 0) {
      const symbol = text.slice(start, symbolEnd);
      return add("symbol", symbolEnd, SYNONYMS.get(symbol) ?? symbol);
    }
    const charsetEnd = endOf(CHARSET, text, start);
    if (charsetEnd >= 0) return add("charset", charsetEnd);
    const whole = String.fromCodePoint(text.codePointAt(start) ?? 0);
    return fail(`character '${whole}' not supported here${explainCharacter(whole)}`);
  };

  while (start < text.length) {
    for (; lineEnd >= 0 && lineEnd < start; lineEnd = text.indexOf("\n", lineStart)) {
      line++;
      lineStart = lineEnd + 1;
    }
    start = scan(text.charAt(start));
  }
  return tokens;
}

/** Adds a hint to Hive's message, which does not help when the bad character looks like a valid one. */
function explainCharacter(character: string): string {
  if (/[!-~]/.test(character)) return "";
  return ` (${findLookalike(character) ?? "it can stand only inside quotes or backquotes"})`;
}
