// The base of the grammar, which grows by one subclass a file: terms, types, operators, expressions,
// sources, queries, table definitions, DDL, SHOW and statements.
//
// Most choices in HiveQL hang on a phrase such as "IF NOT EXISTS", often of words that are also valid names.
// The combinators here decide those by spelling, which keeps chevrotain's lookahead at one token. Chevrotain
// first runs every rule on dummy values to record the grammar, so code that inspects a result goes in ACTION.
import { createTokenInstance, EmbeddedActionsParser, EOF, type IOrAlt, type IToken, type TokenType } from "chevrotain";
import { HiveSyntaxError, UnsupportedError } from "../../errors.js";
import type { Position } from "../ast/query.js";
import { LazyLookahead } from "./lookahead.js";
import { spellingOf, tokenize, tokenTypeOf, VOCABULARY } from "./tokens.js";

export type Rule<T> = () => T;

/** Bounds the depth of the tree, for the parser's stack and for every walk over the tree after it. */
const MAX_DEPTH = 600;

const END_OF_TEXT = createTokenInstance(EOF, "", 0, 0, 1, 1, 1, 1);

const PLACEHOLDER: unknown = Object.freeze({});

const phrases = new Map<string, readonly string[]>();

function wordsOf(phrase: string): readonly string[] {
  let words = phrases.get(phrase);
  if (!words) {
    words = phrase.split(" ");
    phrases.set(phrase, words);
  }
  return words;
}

function quoted(token: IToken): string {
  if (token.tokenType === EOF) return "'<EOF>'";
  return `'${token.image.length > 40 ? `${token.image.slice(0, 40)}...` : token.image}'`;
}

export abstract class Grammar extends EmbeddedActionsParser {
  protected text = "";
  private depth = 0;
  /** Chevrotain wants each use of a construct numbered within its rule. Number 0 is left to `byToken`. */
  private uses = { consume: 0, subrule: 0, option: 0, or: 0, many: 0 };

  /** While recording: whether the construct at hand can start its rule or its alternative. */
  private leading = true;
  private readonly validate: boolean;

  constructor(validate: boolean) {
    // Chevrotain would list every token it expected. A mismatch is reported in Hive's words instead.
    const fail = (): never => this.fail();
    super(VOCABULARY, {
      lookaheadStrategy: new LazyLookahead({ maxLookahead: 1 }),
      skipValidations: !validate,
      errorMessageProvider: {
        buildMismatchTokenMessage: fail,
        buildNoViableAltMessage: fail,
        buildEarlyExitMessage: fail,
        buildNotAllInputParsedMessage: fail,
      },
    });
    this.validate = validate;
  }

  /** One token of lookahead needs only the leading constructs. Recording the rest is slow, and only validation does. */
  private record<T>(construct: () => T, skip?: () => unknown): T {
    const { leading } = this;
    let result = PLACEHOLDER as T;
    if (leading || this.validate) result = construct();
    else skip?.();
    this.leading = leading;
    return result;
  }

  /** Chevrotain's own choice, by the type of the next token. */
  protected byToken<T>(alternatives: IOrAlt<T>[]): T {
    if (!this.RECORDING_PHASE) return this.OR(alternatives);
    const { leading } = this;
    const result = this.OR(alternatives.map(({ ALT }) => ({ ALT: () => this.lead(ALT) })));
    this.leading = leading;
    return result;
  }

  private lead<T>(body: () => T): T {
    this.leading = true;
    return body();
  }

  protected begin(text: string): void {
    const tokens = tokenize(text);
    tokens.push(END_OF_TEXT);
    this.input = tokens;
    this.text = text;
    this.depth = 0;
  }

  protected rule<T>(name: string, body: () => T): Rule<T> {
    const rule = this.RULE(`${name}Rule`, () => {
      if (!this.RECORDING_PHASE) return body();
      this.uses = { consume: 0, subrule: 0, option: 0, or: 0, many: 0 };
      return this.lead(body);
    });
    return () => {
      if (this.RECORDING_PHASE) return this.record(() => this.subrule(++this.uses.subrule, rule));
      const depth = this.depth;
      this.deepen();
      const result = this.SUBRULE(rule);
      this.depth = depth;
      return result;
    };
  }

  /** Counts a level that a loop adds to the tree, until the current rule ends. */
  protected deepen(): void {
    if (++this.depth > MAX_DEPTH) this.unsupported("statements nested this deeply");
  }

  /** A token ahead, or with 0 the last one consumed. There is no input while the grammar is recorded. */
  protected peek(ahead: number): IToken {
    return this.RECORDING_PHASE ? END_OF_TEXT : this.LA(ahead);
  }

  protected spelling(ahead = 1): string {
    return spellingOf(this.peek(ahead));
  }

  protected sees(type: TokenType, ahead = 1): boolean {
    return this.peek(ahead).tokenType === type;
  }

  protected at(phrase: string): boolean {
    const words = wordsOf(phrase);
    for (let index = 0; index < words.length; index++) if (this.spelling(index + 1) !== words[index]) return false;
    return true;
  }

  protected take(type: TokenType): IToken {
    if (!this.RECORDING_PHASE) return this.sees(type) ? this.CONSUME(type) : this.fail();
    this.record(() => this.consume(++this.uses.consume, type));
    this.leading = false;
    return END_OF_TEXT;
  }

  protected expect(phrase: string): void {
    for (const word of wordsOf(phrase)) {
      if (!this.RECORDING_PHASE && this.spelling() !== word) this.fail(`missing ${word} at ${quoted(this.peek(1))}`);
      this.take(tokenTypeOf(word));
    }
  }

  /** `body?`, entered if `gate` holds. */
  protected when<T>(gate: () => boolean, body: () => T): T | undefined {
    if (!this.RECORDING_PHASE) return gate() ? body() : undefined;
    this.record(() => this.option(++this.uses.option, body), body);
    return undefined;
  }

  /** `body*`, repeated while `gate` holds. */
  protected repeat(gate: () => boolean, body: () => void): void {
    if (this.RECORDING_PHASE) this.record(() => this.many(++this.uses.many, body), body);
    else while (gate()) body();
  }

  /** `(phrase body)?` */
  protected after<T>(phrase: string, body: () => T): T | undefined {
    if (!this.RECORDING_PHASE && !this.at(phrase)) return undefined;
    return this.when(
      () => true,
      () => {
        this.expect(phrase);
        return body();
      },
    );
  }

  /** `phrase?` */
  protected accept(phrase: string): boolean {
    return this.after(phrase, () => true) ?? false;
  }

  /** `first | second`, the first if `gate` holds. */
  protected either<T>(gate: () => boolean, first: () => T, second: () => T): T {
    if (this.RECORDING_PHASE) return this.recordAlternatives([first, second]);
    return gate() ? first() : second();
  }

  /** Consumes the first of the phrases that stands next, and continues with its branch. */
  protected choose<T>(branches: Readonly<Record<string, () => T>>, otherwise?: () => T): T {
    if (this.RECORDING_PHASE) {
      const bodies = Object.entries(branches).map(([phrase, body]) => (): T => {
        this.expect(phrase);
        return body();
      });
      return this.recordAlternatives(otherwise ? [...bodies, otherwise] : bodies);
    }
    const next = this.spelling();
    for (const phrase in branches) {
      const body = phrase.startsWith(next) && this.at(phrase) ? branches[phrase] : undefined;
      if (!body) continue;
      this.expect(phrase);
      return body();
    }
    return otherwise ? otherwise() : this.fail();
  }

  /** Consumes a word or symbol that is a key of `meanings`, and gives its meaning. */
  protected oneOf<T>(meanings: ReadonlyMap<string, T>): T {
    if (this.RECORDING_PHASE) {
      const types = new Set([...meanings.keys()].map(tokenTypeOf));
      return this.recordAlternatives([...types].map((type) => () => this.take(type)));
    }
    const meaning = meanings.get(this.spelling());
    if (meaning === undefined) return this.fail();
    this.take(this.peek(1).tokenType);
    return meaning;
  }

  protected maybeOneOf<T>(meanings: ReadonlyMap<string, T>): T | undefined {
    return this.when(
      () => meanings.has(this.spelling()),
      () => this.oneOf(meanings),
    );
  }

  private recordAlternatives<T>(bodies: readonly (() => unknown)[]): T {
    const alternatives = bodies.map((body) => ({ ALT: () => this.lead(body), IGNORE_AMBIGUITIES: true }));
    return this.record(
      () => this.or(++this.uses.or, { DEF: alternatives, IGNORE_AMBIGUITIES: true }),
      () => bodies.map((body) => body()),
    );
  }

  /** `item (, item)*` */
  protected list<T>(item: () => T): T[] {
    const items = [item()];
    this.repeat(
      () => this.spelling() === ",",
      () => {
        this.expect(",");
        items.push(item());
      },
    );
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

  /** Gives the text that `body` consumes beside its result. */
  protected withText<T>(body: () => T): { value: T; text: string } {
    const offset = this.peek(1).startOffset;
    const value = body();
    const last = this.peek(0);
    return { value, text: this.text.slice(offset, last.startOffset + last.image.length) };
  }

  protected position(token: IToken = this.peek(1)): Position {
    if (token.tokenType !== EOF) return { line: token.startLine ?? 1, column: (token.startColumn ?? 1) - 1 };
    const lines = this.text.trimEnd().split("\n");
    return { line: lines.length, column: lines.at(-1)?.length ?? 0 };
  }

  protected end(): void {
    if (this.sees(EOF)) return;
    this.fail(`missing EOF at ${quoted(this.peek(1))} near ${quoted(this.peek(0))}`);
  }

  protected fail(reason?: string): never {
    const { line, column } = this.position();
    const near = [1, 2, 3].map((ahead) => quoted(this.peek(ahead))).join(" ");
    throw new HiveSyntaxError(line, column, reason ?? `cannot recognize input near ${near}`);
  }

  protected unsupported(feature: string): never {
    return this.ACTION(() => {
      throw new UnsupportedError(feature);
    });
  }

  /** Refuses valid HiveQL that the tree cannot express, by the phrase that opens it. */
  protected refuse(features: Readonly<Record<string, string>>): void {
    if (this.RECORDING_PHASE) return;
    const next = this.spelling();
    for (const phrase in features) {
      if (phrase.startsWith(next) && this.at(phrase)) this.unsupported(features[phrase] ?? phrase);
    }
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
