// The operands of an expression: literals, names, calls, CASE, CAST, intervals and windows.
import { checkLimit } from "../../values/limits.js";
import type { CallExpression, Expression, IntervalUnit, SortKey, Window, WindowFrame } from "../ast/query.js";
import { keywords, meanings, type Rule } from "./grammar.js";
import { OperatorGrammar } from "./operators.js";

export const UNITS = new Map(
  (["year", "month", "day", "hour", "minute", "second"] as const).flatMap((unit): [string, IntervalUnit][] => [
    [unit.toUpperCase(), unit],
    [`${unit.toUpperCase()}S`, unit],
  ]),
);
const FLOOR_UNITS = new Map<string, string>([...UNITS, ["QUARTER", "quarter"], ["WEEK", "week"], ["WEEKS", "week"]]);
const EXTRACTORS = new Map([
  ...FLOOR_UNITS,
  ...meanings({ WEEK: "weekofyear", WEEKS: "weekofyear", DAYOFWEEK: "dayofweek" }),
]);
const RESERVED_FUNCTIONS = keywords(
  ...["if", "array", "map", "bigint", "binary", "boolean", "double", "float", "grouping", "int", "smallint"],
);
const DATE_TYPES = keywords("date", "timestamp");
const CLOCKS = keywords("current_date", "current_timestamp");
const VALUE_WORDS = new Set(["NULL", "TRUE", "FALSE", ...CLOCKS.keys()]);
const FRAME_UNITS = keywords("rows", "range");
const FRAME_SIDES = meanings({ PRECEDING: -1, FOLLOWING: 1 });
export const NULL_ORDERS = keywords("first", "last");
export const DESCENDING = meanings({ ASC: false, DESC: true });

/** A window as written. One that builds on a named window is completed once the WINDOW clause is read. */
export interface WindowUse {
  readonly base?: string;
  readonly window: { -readonly [Key in keyof Window]: Window[Key] };
}

/** The items of `(a, b)`, or else the expression alone. Those parentheses make the only call that has no position. */
export function tupleItems(expression: Expression): readonly Expression[] {
  return expression.kind === "call" && !expression.at ? expression.args : [expression];
}

export abstract class ExpressionGrammar extends OperatorGrammar {
  protected windowUses: WindowUse[] = [];

  protected readonly atom: Rule<Expression> = this.rule(() => {
    if (this.sees("charset") && this.sees("string", 2)) this.unsupported("character set literals");
    if (this.spelling() === "TIMESTAMPLOCALTZ") this.unsupported("TIMESTAMP WITH LOCAL TIME ZONE");
    if (this.sees("number") || this.sees("string")) return this.maybeInterval(this.literal());
    if (this.sees("identifier") || this.seesFreedColumn()) return this.nameOrCall();
    return this.at("(") ? this.group() : this.keywordAtom();
  });

  /** A freed word is still a keyword where it is a value, or opens a call or a literal. */
  private seesFreedColumn(): boolean {
    if (!this.seesFreedWord() || VALUE_WORDS.has(this.spelling())) return false;
    return this.spelling(2) !== "(" && !this.sees("string", 2);
  }

  private nameOrCall(): Expression {
    if (this.spelling(2) === "(" || (this.spelling(2) === "." && this.spelling(4) === "(")) return this.call();
    const at = this.position();
    return { kind: "name", name: this.name(), at };
  }

  private group(): Expression {
    if (this.spelling(2) === "SELECT") return { kind: "subquery", query: this.parenthesized(this.query) };
    const args = this.tuple(this.expression);
    const [only] = args;
    if (!only || args.length > 1) return { kind: "call", name: "struct", args };
    return only.kind === "number" || only.kind === "string" ? this.maybeInterval(only) : only;
  }

  private readonly keywordAtom = this.rule((): Expression => {
    const at = this.position();
    const call = (name: string, ...args: Expression[]): Expression => ({ kind: "call", name, args, at });
    const dateOrCall = (kind: "date" | "timestamp"): Expression =>
      this.at("(") ? { ...this.callArguments(), name: kind, at } : { kind, text: this.string() };
    const clock = (name: string): Expression => {
      this.after("(", () => this.expect(")"));
      return call(name);
    };
    const word = this.spelling();
    if (RESERVED_FUNCTIONS.has(word)) return { name: this.oneOf(RESERVED_FUNCTIONS), ...this.callArguments(), at };
    if (DATE_TYPES.has(word)) return dateOrCall(this.oneOf(DATE_TYPES));
    if (CLOCKS.has(word)) return clock(this.oneOf(CLOCKS));
    return this.choose<Expression>({
      NULL: () => ({ kind: "null" }),
      TRUE: () => ({ kind: "boolean", value: true }),
      FALSE: () => ({ kind: "boolean", value: false }),
      CASE: this.caseBody,
      INTERVAL: () => this.interval(this.at("(") ? this.parenthesized(this.expression) : this.literal()),
      CAST: () =>
        this.parenthesized(() => {
          const operand = this.expression();
          this.expect("AS");
          return { kind: "cast", operand, type: this.primitiveType() };
        }),
      EXTRACT: () =>
        this.parenthesized(() => {
          const name = this.oneOf(EXTRACTORS);
          this.expect("FROM");
          return call(name, this.expression());
        }),
      FLOOR: () =>
        this.parenthesized(() => {
          const operand = this.expression();
          const unit = this.after("TO", () => this.oneOf(FLOOR_UNITS));
          return call(unit ? `floor_${unit}` : "floor", operand);
        }),
    });
  });

  private readonly caseBody = this.rule((): Expression => {
    const start = this.size;
    const operand = this.at("WHEN") ? undefined : this.expression();
    const operandSize = this.size - start;
    const branch = (): { when: Expression; result: Expression } => {
      this.expect("WHEN");
      const when = this.expression();
      this.expect("THEN");
      return { when, result: this.expression() };
    };
    const branches = [branch()];
    while (this.at("WHEN")) branches.push(branch());
    this.countCopies(operandSize, branches.length);
    const otherwise = this.after("ELSE", this.expression);
    this.expect("END");
    return { kind: "case", operand, branches, otherwise };
  });

  protected literal(): Expression {
    if (this.sees("number")) return { kind: "number", text: this.take("number").image };
    return { kind: "string", value: this.string() };
  }

  /** The word INTERVAL is optional before a constant: `1 day`. */
  private maybeInterval(amount: Expression): Expression {
    return UNITS.has(this.spelling()) ? this.interval(amount) : amount;
  }

  private interval(amount: Expression): Expression {
    this.refuse({ "YEAR TO": "INTERVAL ... YEAR TO MONTH", "DAY TO": "INTERVAL ... DAY TO SECOND" });
    return { kind: "interval", amount, unit: this.oneOf(UNITS) };
  }

  protected readonly call = this.rule((): CallExpression => {
    const at = this.position();
    const first = this.name();
    const name = this.after(".", () => `${first}.${this.name()}`) ?? first;
    return { name, ...this.callArguments(), at };
  });

  private readonly callArguments = this.rule((): Omit<CallExpression, "name"> => {
    this.expect("(");
    const star = this.accept("*");
    const distinct = !star && !this.accept("ALL") && this.accept("DISTINCT");
    const args = star || this.at(")") ? [] : this.list(this.expression);
    checkLimit("arguments", args.length, "a call with more than # arguments");
    this.expect(")");
    const use = this.after("OVER", this.window);
    if (use?.base !== undefined) this.windowUses.push(use);
    return { kind: "call", args, ...(star && { star }), ...(distinct && { distinct }), over: use?.window };
  });

  protected readonly window = this.rule((): WindowUse => {
    if (!this.at("(")) return { base: this.name(), window: { partitionBy: [], orderBy: [] } };
    return this.parenthesized(() => {
      const base = this.sees("identifier") && this.spelling(2) !== "BY" ? this.name() : undefined;
      const partitionBy =
        this.after("PARTITION BY", this.keys) ??
        this.after("DISTRIBUTE BY", this.keys) ??
        this.after("CLUSTER BY", this.keys);
      const orderBy = this.after("ORDER BY", this.sortKeys) ?? this.after("SORT BY", this.sortKeys);
      const frame = FRAME_UNITS.has(this.spelling()) ? this.frame() : undefined;
      return { base, window: { partitionBy: partitionBy ?? [], orderBy: orderBy ?? [], frame } };
    });
  });

  private readonly frame = this.rule((): WindowFrame => {
    const unit = this.oneOf(FRAME_UNITS);
    const bound = (): number =>
      this.choose(
        { "CURRENT ROW": () => 0, UNBOUNDED: () => Number.POSITIVE_INFINITY * this.oneOf(FRAME_SIDES) },
        () => this.integer() * this.oneOf(FRAME_SIDES) || 0,
      );
    const between = (): WindowFrame => {
      const start = bound();
      this.expect("AND");
      return { unit, start, end: bound() };
    };
    return this.choose({ BETWEEN: between }, () => ({ unit, start: bound(), end: 0 }));
  });

  /** Expressions, with or without parentheses around them all. */
  protected readonly keys = this.rule((): readonly Expression[] => {
    const keys = this.list(this.expression);
    const [only] = keys;
    return only && keys.length === 1 ? tupleItems(only) : keys;
  });

  protected readonly sortKeys = this.rule((): SortKey[] =>
    this.list(() => ({
      expression: this.expression(),
      descending: this.maybeOneOf(DESCENDING) ?? false,
      nulls: this.after("NULLS", () => this.oneOf(NULL_ORDERS)),
    })),
  );
}
