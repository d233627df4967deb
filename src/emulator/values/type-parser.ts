// Reads a column's type as the metastore stores it, such as `array<struct<a:int>>`. It is Hive's TypeInfoUtils,
// and the inverse of `typeName`. The HiveQL grammar reads the types in statements, which also allow quoted
// field names and comments.
import { GENERIC_ERROR, HiveError } from "./errors.js";
import { checkLimit } from "./limits.js";
import { MAX_PRECISION } from "./scalars/decimal.js";
import { isPrimitive } from "./type-name.js";
import { type Column, type HiveType, MAX_LENGTHS, SIMPLE_KINDS } from "./types.js";

const SYNONYMS = new Map([
  ["integer", "int"],
  ["double precision", "double"],
  ["dec", "decimal"],
  ["numeric", "decimal"],
]);

/** Throws Hive's error if a number is out of range. */
export function declaredDecimal(precision = 10, scale = 0): HiveType {
  const refuse = (text: string): never => {
    throw new HiveError(GENERIC_ERROR, `FAILED: IllegalArgumentException ${text}`);
  };
  if (precision < 1 || precision > MAX_PRECISION) refuse("Decimal precision out of allowed range [1,38]");
  if (scale > MAX_PRECISION) refuse("Decimal scale out of allowed range [0,38]");
  if (scale > precision) refuse("Decimal scale must be less than or equal to precision");
  return { kind: "decimal", precision, scale };
}

/** Throws Hive's error if the length is out of range. */
export function declaredCharacters(kind: "char" | "varchar", length: number): HiveType {
  const longest = MAX_LENGTHS[kind];
  if (length >= 1 && length <= longest) return { kind, length };
  const text = `${kind === "char" ? "Char" : "Varchar"} length ${length} out of allowed range [1, ${longest}]`;
  throw new HiveError(GENERIC_ERROR, `FAILED: RuntimeException ${text}`);
}

export function parseType(text: string): HiveType {
  const parser = new TypeParser(text);
  const type = parser.type(1);
  parser.expectEnd();
  return type;
}

class TypeParser {
  /** The punctuation marks, and the text between them. */
  private readonly tokens: readonly string[];
  private position = 0;

  constructor(private readonly text: string) {
    this.tokens = text
      .toLowerCase()
      .split(/([<>(),:])/)
      .map((token) => token.trim())
      .filter((token) => token !== "");
  }

  type(depth: number): HiveType {
    checkLimit("syntaxDepth", depth, "a type that is nested more than # deep");
    const inner = (): HiveType => this.type(depth + 1);
    const word = this.take(/^[a-z ]+$/, "a type");
    const kind = SYNONYMS.get(word) ?? word;
    switch (kind) {
      case "decimal":
        return this.decimal();
      case "char":
      case "varchar":
        return declaredCharacters(
          kind,
          this.between("(", ")", () => this.integer()),
        );
      case "array":
        return { kind, element: this.between("<", ">", inner) };
      case "map":
        return this.between("<", ">", () => {
          const key = inner();
          if (!isPrimitive(key)) this.fail("a map's key must be of a primitive type");
          this.expect(",");
          return { kind, key, value: inner() };
        });
      case "struct":
        return { kind, fields: this.list(() => this.field(inner)) };
      case "uniontype":
        return { kind, members: this.list(inner) };
      default:
        return { kind: SIMPLE_KINDS.find((simple) => simple === kind) ?? this.fail(`'${word}' is not a type`) };
    }
  }

  expectEnd(): void {
    if (this.position < this.tokens.length) this.failExpecting("the end");
  }

  private decimal(): HiveType {
    if (!this.accept("(")) return declaredDecimal();
    const precision = this.integer();
    const scale = this.accept(",") ? this.integer() : 0;
    this.expect(")");
    return declaredDecimal(precision, scale);
  }

  private field(type: () => HiveType): Column {
    const name = this.take(/^\w+$/, "a field name");
    this.expect(":");
    return { name, type: type() };
  }

  /** One or more items between angle brackets. */
  private list<T>(item: () => T): T[] {
    return this.between("<", ">", () => {
      const items = [item()];
      while (this.accept(",")) items.push(item());
      return items;
    });
  }

  private between<T>(open: string, close: string, body: () => T): T {
    this.expect(open);
    const result = body();
    this.expect(close);
    return result;
  }

  private integer(): number {
    return Number(this.take(/^\d+$/, "a number"));
  }

  private take(pattern: RegExp, expected: string): string {
    const token = this.tokens[this.position] ?? "";
    if (!pattern.test(token)) this.failExpecting(expected);
    this.position++;
    return token;
  }

  private accept(mark: string): boolean {
    const isNext = this.tokens[this.position] === mark;
    if (isNext) this.position++;
    return isNext;
  }

  private expect(mark: string): void {
    if (!this.accept(mark)) this.failExpecting(`'${mark}'`);
  }

  private failExpecting(expected: string): never {
    const found = this.tokens[this.position];
    this.fail(`expected ${expected} but found ${found === undefined ? "the end" : `'${found}'`}`);
  }

  private fail(reason: string): never {
    throw new HiveError(GENERIC_ERROR, `FAILED: IllegalArgumentException Invalid type '${this.text}': ${reason}`);
  }
}
