// java.util.regex, at a bounded cost. A pattern is put into JavaScript's syntax, whose engine checks it.

import { UnsupportedError } from "../errors.js";
import { checkLimit } from "../limits.js";
import { unitsAt } from "../scalars/strings.js";
import { Program } from "./program.js";
import { type Match, Search } from "./search.js";

const POSIX_CLASSES = new Map([
  ["Lower", "a-z"],
  ["Upper", "A-Z"],
  ["Alpha", "a-zA-Z"],
  ["Digit", "0-9"],
  ["Alnum", "a-zA-Z0-9"],
  ["XDigit", "0-9a-fA-F"],
  ["Space", " \\t-\\r"],
  ["Blank", " \\t"],
  ["Punct", "!-\\/:-@\\[-`\\{-~"],
  ["ASCII", "\\x00-\\x7f"],
  ["Cntrl", "\\x00-\\x1f\\x7f"],
  ["Print", " -~"],
]);

const LINE_ENDS = "\\n\\r\\x85\\u2028\\u2029";
/** The end of the text, or the place before a line ending that is the last thing in it. */
const END = `(?=(?:\\r\\n|[${LINE_ENDS}])?(?![^]))(?!(?<=\\r)\\n)`;
/** For `\b` in Java 8, which Hive runs on, a word is in any script. For `\w` it is ASCII. */
const WORD = "[\\p{L}\\p{Nd}\\p{Mn}_]";

/** Java's `\s` is ASCII only. JavaScript's also matches Unicode spaces, such as the no-break space. */
const SPACES = new Map([
  ["\\s", " \\t-\\r"],
  ["\\S", "\\x00-\\x08\\x0e-\\x1f!-\\u{10ffff}"],
]);

const ESCAPES = new Map([
  ["\\A", "(?<![^])"],
  ["\\z", "(?![^])"],
  ["\\Z", END],
  ["\\b", `(?:(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD}))`],
  ["\\B", `(?:(?<=${WORD})(?=${WORD})|(?<!${WORD})(?!${WORD}))`],
  ["\\a", "\\x07"],
  ["\\e", "\\x1b"],
]);

const REGEX_TOKEN = /\\Q.*?(?:\\E|$)|\\[pP]\{\w+\}|\\.|\{\d+(?:,\d*)?\}\+?|[*+?]\+|\(\?(?:>|[a-z-]+[:)])|&&|./gsu;

function literal(text: string): string {
  return Array.from(text, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`).join("");
}

function translateEscape(token: string, isInClass: boolean): string | undefined {
  if (token.startsWith("\\Q")) return literal(token.slice(2).replace(/\\E$/, ""));
  const spaces = SPACES.get(token);
  if (spaces) return isInClass ? spaces : `[${spaces}]`;
  const posix = POSIX_CLASSES.get(token.slice(3, -1));
  if (posix && token[1] === "p") return isInClass ? posix : `[${posix}]`;
  if (posix) return isInClass ? undefined : `[^${posix}]`;
  if (/^\\[GhHRvVX0]/.test(token)) return undefined;
  return ESCAPES.get(token) ?? (/^\\[a-zA-Z\d]/.test(token) ? token : literal(token.slice(1)));
}

/**
 * Returns undefined for syntax that only Java has: possessive and atomic matching, most class algebra, flags in the
 * middle.
 */
function translateToken(token: string, isInClass: boolean, flags: string): string | undefined {
  if (token.startsWith("\\")) return translateEscape(token, isInClass);
  if (isInClass) return token === "&&" || token === "[" ? undefined : token;
  if (token.startsWith("(?") || (token.length > 1 && token.endsWith("+"))) return undefined;
  if (token === "." && !flags.includes("s")) return `[^${LINE_ENDS}]`;
  if (token === "$" && !flags.includes("m")) return END;
  return token === "]" || token === "}" ? literal(token) : token;
}

/** `[a-z&&[^x]]`, with one class on each side. Escapes are matched too, so that `\[` starts no class. */
const INTERSECTION = /\\Q.*?(?:\\E|$)|\\.|\[(?!\^)((?:\\.|[^\\[\]&])+)&&(\[(?:\\.|[^\\[\]&])+\])\]/gsu;

function withoutIntersections(pattern: string): string {
  return pattern.replace(INTERSECTION, (whole, first?: string, second?: string) =>
    first === undefined ? whole : `(?:(?=${second})[${first}])`,
  );
}

function translate(pattern: string, flags: string): string {
  let source = "";
  let isInClass = false;
  for (const [token] of withoutIntersections(pattern).matchAll(REGEX_TOKEN)) {
    const translated = translateToken(token, isInClass, flags);
    if (translated === undefined) throw new UnsupportedError(`${token} in a regular expression`);
    source += translated;
    if (token === "[" || token === "]") isInClass = token === "[";
  }
  return source;
}

/** A search throws an UnsupportedError if it takes too many steps. */
export class JavaRegex {
  private constructor(
    private readonly program: Program,
    private readonly ignoresCase: boolean,
  ) {}

  /** Undefined where Java throws a PatternSyntaxException. */
  static compile(pattern: string, ignoresCase = false): JavaRegex | undefined {
    checkLimit("patternSize", pattern.length, "a regular expression of more than # characters");
    const [prefix = "", inline = ""] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
    const flags = [...new Set(`u${inline}${ignoresCase ? "i" : ""}`)].join("");
    const source = translate(pattern.slice(prefix.length), flags);
    try {
      new RegExp(source, flags);
    } catch {
      return undefined;
    }
    return new JavaRegex(new Program(source, flags), flags.includes("i"));
  }

  matchesWhole(text: string): boolean {
    return new Search(this.program, text, this.ignoresCase).matchesWhole();
  }

  find(text: string): Match | undefined {
    return new Search(this.program, text, this.ignoresCase).find(0);
  }

  *findAll(text: string): Generator<Match> {
    const search = new Search(this.program, text, this.ignoresCase);
    for (let match = search.find(0); match; ) {
      yield match;
      const { start, end } = match;
      match = search.find(end > start ? end : end + unitsAt(text, end));
    }
  }
}
