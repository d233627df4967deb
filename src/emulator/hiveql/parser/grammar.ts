// The base class of the grammar. Each of these files extends the class of the one before it: terms, types, operators,
// expressions, sources, queries, tables, ddl, show, writes, scheduled-queries and statements.
//
// It is recursive descent. Most choices in HiveQL hang on a phrase such as "IF NOT EXISTS", often of
// words that are also valid names, so the methods here decide by spelling.

import { memoized } from "../../../collections/memo.js";
import { HiveSyntaxError, UnsupportedError } from "../../values/errors.js";
import { checkLimit, LIMITS } from "../../values/limits.js";
import type { ReplProtocolName } from "../../versions/profile.js";
import type { Position } from "../ast/query.js";
import { isReserved, type Token, type TokenType, tokenize } from "./tokens.js";

export type Rule<T> = () => T;

/** How one server, with its settings, reads the words of a statement. */
export interface Dialect {
  readonly tokenize: (text: string) => readonly Token[];
  /** Reserved words that may stand as names all the same. */
  readonly freedWords?: ReadonlySet<string>;
  /** Whether it takes the clauses that are new in Hive 4. */
  readonly hasHive4Clauses?: boolean;
  /** The protocol whose REPL statements it takes. Without one, it takes those of every protocol. */
  readonly replProtocol?: ReplProtocolName;
  /** Asked for each table's name that has a dot inside its backquotes. */
  readonly refusesDottedName?: (name: string) => boolean;
}

export const PLAIN: Dialect = { tokenize };

const END_OF_TEXT: Token = { type: "end", image: "", spelling: "", startOffset: 0, startLine: 1, startColumn: 1 };

const wordsOf = memoized((phrase): readonly string[] => phrase.split(" "));

function quoted(token: Token): string {
  if (token.type === "end") return "'<EOF>'";
  return `'${token.image.length > 40 ? `${token.image.slice(0, 40)}...` : token.image}'`;
}

export abstract class Grammar {
  protected text = "";
  protected dialect: Dialect = PLAIN;
  /** The tokens that were read as names, and that Hive 3 reserves. */
  private reservedNames: Token[] = [];
  private tokens: readonly Token[] = [];
  private next = 0;
  private depth = 0;
  private copiedTokens = 0;

  protected begin(text: string, dialect: Dialect): void {
    this.tokens = dialect.tokenize(text);
    this.dialect = dialect;
    this.reservedNames = [];
    this.text = text;
    this.next = 0;
    this.depth = 0;
    this.copiedTokens = 0;
  }

  /** Makes `body` a level of the tree. Every cycle of the grammar must pass through a rule. */
  protected rule<T>(body: () => T): Rule<T> {
    return () => {
      const depth = this.depth;
      this.deepen();
      const result = body();
      this.depth = depth;
      return result;
    };
  }

  /** Counts a level that a loop adds to the tree, until the current rule ends. */
  protected deepen(): void {
    if (++this.depth > LIMITS.syntaxDepth) this.unsupported("statements nested this deeply (see docs/limits.md)");
  }

  /** How many tokens have been read. A token that a shorthand repeats counts once for each copy. */
  protected get size(): number {
    return this.next + this.copiedTokens;
  }

  /** `CASE x WHEN` and `x LIKE ANY` stand for a copy of `x` in each branch, which multiplies when they nest. */
  protected countCopies(size: number, branches: number): void {
    this.copiedTokens += size * (branches - 1);
    checkLimit(
      "values",
      this.copiedTokens,
      "CASE or LIKE operands of more than # tokens, with each branch written out",
    );
  }

  /** A token ahead, or with 0 the last one consumed. */
  protected peek(ahead: number): Token {
    return this.tokens[this.next + ahead - 1] ?? END_OF_TEXT;
  }

  protected spelling(ahead = 1): string {
    return this.peek(ahead).spelling;
  }

  protected sees(type: TokenType, ahead = 1): boolean {
    return this.peek(ahead).type === type;
  }

  protected at(phrase: string): boolean {
    const first = this.spelling();
    if (phrase === first) return true;
    if (phrase[first.length] !== " " || !phrase.startsWith(first)) return false;
    return wordsOf(phrase).every((word, index) => this.spelling(index + 1) === word);
  }

  protected take(type: TokenType): Token {
    if (!this.sees(type)) this.fail();
    this.next++;
    return this.peek(0);
  }

  protected seesFreedWord(): boolean {
    return this.dialect.freedWords?.has(this.spelling()) ?? false;
  }

  protected takeName(): Token {
    const token = this.take(this.seesFreedWord() ? "reserved" : "identifier");
    if (isReserved(token.spelling || token.image.toUpperCase())) this.reservedNames.push(token);
    return token;
  }

  protected expect(phrase: string): void {
    for (const word of wordsOf(phrase)) {
      if (this.spelling() !== word) this.fail(`missing ${word} at ${quoted(this.peek(1))}`);
      this.next++;
    }
  }

  /** `phrase?` */
  protected accept(phrase: string): boolean {
    if (!this.at(phrase)) return false;
    this.next += wordsOf(phrase).length;
    return true;
  }

  /** `(phrase body)?` */
  protected after<T>(phrase: string, body: () => T): T | undefined {
    return this.accept(phrase) ? body() : undefined;
  }

  /** `(phrase body)?`, for a clause that is new in Hive 4. */
  protected afterInHive4<T>(phrase: string, body: () => T): T | undefined {
    return this.dialect.hasHive4Clauses ? this.after(phrase, body) : undefined;
  }

  /** The entries of a table for `choose` or `refuse` that are new in Hive 4. */
  protected inHive4<T>(entries: Readonly<Record<string, T>>): Readonly<Record<string, T>> {
    return this.dialect.hasHive4Clauses ? entries : {};
  }

  /** Consumes the first of the phrases that stands next, and continues with its branch. */
  protected choose<T>(branches: Readonly<Record<string, () => T>>, otherwise?: () => T): T {
    for (const phrase in branches) if (this.accept(phrase)) return (branches[phrase] as () => T)();
    return otherwise ? otherwise() : this.fail();
  }

  /** Consumes a word or symbol that is a key of `meanings`, and gives its meaning. */
  protected oneOf<T>(meanings: ReadonlyMap<string, T>): T {
    const meaning = meanings.get(this.spelling());
    if (meaning === undefined) return this.fail();
    this.next++;
    return meaning;
  }

  protected maybeOneOf<T>(meanings: ReadonlyMap<string, T>): T | undefined {
    return meanings.has(this.spelling()) ? this.oneOf(meanings) : undefined;
  }

  /** `item (, item)*` */
  protected list<T>(item: () => T): T[] {
    const items = [item()];
    while (this.accept(",")) items.push(item());
    return items;
  }

  protected parenthesized<T>(body: () => T): T {
    this.expect("(");
    const result = body();
    this.expect(")");
    return result;
  }

  protected tuple<T>(item: () => T): T[] {
    return this.parenthesized(() => this.list(item));
  }

  /** Returns the result of `body` and the text that it consumed, with the backquotes that Hive 3 needs to read it. */
  protected withText<T>(body: () => T): { value: T; text: string } {
    let offset = this.peek(1).startOffset;
    const earlierNames = this.reservedNames.length;
    const value = body();
    let text = "";
    for (const { startOffset, image } of this.reservedNames.slice(earlierNames)) {
      text += `${this.text.slice(offset, startOffset)}\`${image}\``;
      offset = startOffset + image.length;
    }
    const last = this.peek(0);
    return { value, text: text + this.text.slice(offset, last.startOffset + last.image.length) };
  }

  protected position(token: Token = this.peek(1)): Position {
    if (token.type !== "end") return { line: token.startLine, column: token.startColumn - 1 };
    const lines = this.text.trimEnd().split("\n");
    return { line: lines.length, column: lines.at(-1)?.length ?? 0 };
  }

  protected end(): void {
    if (!this.sees("end")) this.fail(`missing EOF at ${quoted(this.peek(1))} near ${quoted(this.peek(0))}`);
    // Frees the tokens: the parser is reused, and a statement may have a million of them.
    this.tokens = [];
  }

  protected fail(reason?: string): never {
    const { line, column } = this.position();
    const near = [1, 2, 3].map((ahead) => quoted(this.peek(ahead))).join(" ");
    throw new HiveSyntaxError(line, column, reason ?? `cannot recognize input near ${near}`);
  }

  protected unsupported(feature: string): never {
    throw new UnsupportedError(feature);
  }

  /** Refuses valid HiveQL that the tree cannot express, by the phrase that opens it. */
  protected refuse(features: Readonly<Record<string, string>>): void {
    for (const phrase in features) if (this.at(phrase)) this.unsupported(features[phrase] ?? phrase);
  }
}

/** A table for `oneOf`. */
export function meanings<const T>(entries: Readonly<Record<string, T>>): ReadonlyMap<string, T> {
  return new Map(Object.entries(entries));
}

/** A table for `oneOf` in which each word means itself, in lower case. */
export function keywords<const T extends string>(...words: readonly T[]): ReadonlyMap<string, T> {
  return new Map(words.map((word) => [word.toUpperCase(), word]));
}
