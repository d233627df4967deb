// The tokens of SQLite's dialect, as far as hivesim needs them to split and to guard a user's SQL.

const TOKEN =
  /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|(?:'[^']*')+|(?:"[^"]*")+|(?:`[^`]*`)+|\[[^\]]*\]|[\w$\u0080-\uffff]+|\S/g;

export interface SqlToken {
  readonly word: string;
  /** The index in the text after it. */
  readonly end: number;
}

/** Without the comments. */
export function tokensOf(sql: string): SqlToken[] {
  return [...sql.matchAll(TOKEN)]
    .filter(([word]) => !/^(--|\/\*)/.test(word))
    .map(({ 0: word, index }) => ({ word, end: index + word.length }));
}

export function splitStatements(sql: string): string[] {
  const ends = tokensOf(sql).flatMap(({ word, end }) => (word === ";" ? end : []));
  return [0, ...ends]
    .map((start, index) => sql.slice(start, (ends[index] ?? sql.length + 1) - 1))
    .filter((statement) => tokensOf(statement).length > 0);
}

/** Whether it has a statement that may write, told without a database. */
export function mayWrite(sql: string): boolean {
  const words = tokensOf(sql).map(({ word }) => word);
  return /(?:^| )(?:INSERT|UPDATE|DELETE|REPLACE INTO) /i.test(words.filter((word) => /^\w+$/.test(word)).join(" "));
}

/** A statement's tokens, to which text can be added. */
export class TokenizedSql {
  readonly words: string[] = [];
  /** Each token with the space before it, and with what has been added after it. */
  readonly pieces: string[] = [];
  /** By the index of an opening parenthesis, the index after its partner. */
  private readonly ends = new Map<number, number>();

  constructor(sql: string) {
    const open: number[] = [];
    let copied = 0;
    for (const { word, end } of tokensOf(sql)) {
      if (word === "(") open.push(this.words.length);
      this.words.push(word);
      if (word === ")") this.ends.set(open.pop() ?? -1, this.words.length);
      this.pieces.push(sql.slice(copied, end));
      copied = end;
    }
  }

  /** Past the end, every token is a semicolon. */
  is(at: number, pattern: RegExp): boolean {
    return pattern.test(this.words[at] ?? ";");
  }

  /** The index after a token, or after all of the parenthesis that it opens. */
  after(at: number): number {
    return this.ends.get(at) ?? at + 1;
  }

  text(start = 0, end = this.words.length): string {
    return this.pieces.slice(start, end).join("");
  }
}
