// The operands of an expression: literals, names, calls, CASE, CAST, intervals and windows.
import type { IOrAlt } from "chevrotain";
import type { CallExpression, Expression, IntervalUnit, SortKey, Window, WindowFrame } from "../ast/query.js";
import { keywords, meanings, type Rule } from "./grammar.js";
import { OperatorGrammar } from "./operators.js";
import { CharSetName, Identifier, NumberLiteral, StringLiteral } from "./tokens.js";

const UNITS = new Map(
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
const FRAME_UNITS = keywords("rows", "range");
const FRAME_SIDES = meanings({ PRECEDING: -1, FOLLOWING: 1 });
const NULL_ORDERS = keywords("first", "last");
export const DESCENDING = meanings({ ASC: false, DESC: true });

/** A window as written. One that builds on a named window is completed once the WINDOW clause is read. */
export interface WindowUse {
  readonly base?: string;
  readonly window: { -readonly [Key in keyof Window]: Window[Key] };
}

export abstract class ExpressionGrammar extends OperatorGrammar {
  protected windowUses: WindowUse[] = [];

  private readonly atoms: IOrAlt<Expression>[] = [
    { ALT: () => this.maybeInterval({ kind: "number", text: this.take(NumberLiteral).image }) },
    { ALT: () => this.maybeInterval({ kind: "string", value: this.string() }) },
    { ALT: () => this.nameOrCall() },
    { ALT: () => this.group() },
    { ALT: () => this.keywordAtom() },
  ];

  protected readonly atom: Rule<Expression> = this.rule("atom", () => {
    if (this.sees(CharSetName) && this.sees(StringLiteral, 2)) this.unsupported("character set literals");
    if (this.spelling() === "TIMESTAMPLOCALTZ") this.unsupported("TIMESTAMP WITH LOCAL TIME ZONE");
    return this.byToken(this.atoms);
  });

  private nameOrCall(): Expression {
    return this.either<Expression>(
      () => this.spelling(2) === "(" || (this.spelling(2) === "." && this.spelling(4) === "("),
      this.call,
      () => {
        const at = this.position();
        return { kind: "name", name: this.name(), at };
      },
    );
  }

  private group(): Expression {
    return this.either<Expression>(
      () => this.spelling(2) === "SELECT",
      () => ({ kind: "subquery", query: this.parenthesized(this.query) }),
      () => {
        const args = this.tuple(this.expression);
        const [only] = args;
        if (!only || args.length > 1) return { kind: "call", name: "struct", args };
        return this.maybeInterval(only, only.kind === "number" || only.kind === "string");
      },
    );
  }

  private readonly keywordAtom = this.rule("keywordAtom", (): Expression => {
    const at = this.position();
    const call = (name: string, ...args: Expression[]): Expression => ({ kind: "call", name, args, at });
    const dateOrCall = (kind: "date" | "timestamp"): Expression =>
      this.either<Expression>(
        () => this.at("("),
        () => ({ ...this.callArguments(), name: kind, at }),
        () => ({ kind, text: this.string() }),
      );
    const clock = (name: string): Expression => {
      this.after("(", () => this.expect(")"));
      return call(name);
    };
    return this.byToken([
      { ALT: () => ({ name: this.oneOf(RESERVED_FUNCTIONS), ...this.callArguments(), at }) },
      { ALT: () => dateOrCall(this.oneOf(DATE_TYPES)) },
      { ALT: () => clock(this.oneOf(CLOCKS)) },
      {
        ALT: () =>
          this.choose<Expression>({
            NULL: () => ({ kind: "null" }),
            TRUE: () => ({ kind: "boolean", value: true }),
            FALSE: () => ({ kind: "boolean", value: false }),
            CASE: this.caseBody,
            INTERVAL: () => this.interval(this.intervalAmount()),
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
          }),
      },
    ]);
  });

  private readonly caseBody = this.rule("caseBody", (): Expression => {
    const operand = this.when(() => !this.at("WHEN"), this.expression);
    const branch = (): { when: Expression; result: Expression } => {
      this.expect("WHEN");
      const when = this.expression();
      this.expect("THEN");
      return { when, result: this.expression() };
    };
    const branches = [branch()];
    this.repeat(
      () => this.at("WHEN"),
      () => branches.push(branch()),
    );
    const otherwise = this.after("ELSE", this.expression);
    this.expect("END");
    return { kind: "case", operand, branches, otherwise };
  });

  private readonly intervalAmount = this.rule(
    "intervalAmount",
    (): Expression =>
      this.byToken<Expression>([
        { ALT: () => ({ kind: "number", text: this.take(NumberLiteral).image }) },
        { ALT: () => ({ kind: "string", value: this.string() }) },
        { ALT: () => this.parenthesized(this.expression) },
      ]),
  );

  /** The word INTERVAL is optional before a constant: `1 day`. */
  private maybeInterval(amount: Expression, constant = true): Expression {
    const interval = this.when(
      () => constant && UNITS.has(this.spelling()),
      () => this.interval(amount),
    );
    return interval ?? amount;
  }

  private interval(amount: Expression): Expression {
    this.refuse({ "YEAR TO": "INTERVAL ... YEAR TO MONTH", "DAY TO": "INTERVAL ... DAY TO SECOND" });
    return { kind: "interval", amount, unit: this.oneOf(UNITS) };
  }

  protected readonly call = this.rule("call", (): CallExpression => {
    const at = this.position();
    const first = this.name();
    const name = this.after(".", () => `${first}.${this.name()}`) ?? first;
    return { name, ...this.callArguments(), at };
  });

  private readonly callArguments = this.rule("callArguments", (): Omit<CallExpression, "name"> => {
    this.expect("(");
    const star = this.accept("*");
    const distinct = !star && !this.accept("ALL") && this.accept("DISTINCT");
    const args = this.when(
      () => !star && !this.at(")"),
      () => this.list(this.expression),
    );
    this.expect(")");
    const use = this.after("OVER", this.window);
    if (use?.base !== undefined) this.windowUses.push(use);
    return { kind: "call", args: args ?? [], ...(star && { star }), ...(distinct && { distinct }), over: use?.window };
  });

  protected readonly window = this.rule("window", (): WindowUse => {
    return this.byToken<WindowUse>([
      { ALT: () => ({ base: this.name(), window: { partitionBy: [], orderBy: [] } }) },
      {
        ALT: () =>
          this.parenthesized(() => {
            const base = this.when(
              () => this.sees(Identifier) && this.spelling(2) !== "BY",
              () => this.name(),
            );
            const partitionBy =
              this.after("PARTITION BY", this.keys) ??
              this.after("DISTRIBUTE BY", this.keys) ??
              this.after("CLUSTER BY", this.keys);
            const orderBy = this.after("ORDER BY", this.sortKeys) ?? this.after("SORT BY", this.sortKeys);
            const frame = this.when(() => FRAME_UNITS.has(this.spelling()), this.frame);
            return { base, window: { partitionBy: partitionBy ?? [], orderBy: orderBy ?? [], frame } };
          }),
      },
    ]);
  });

  private readonly frame = this.rule("frame", (): WindowFrame => {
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
  protected readonly keys = this.rule("keys", (): readonly Expression[] => {
    const keys = this.list(this.expression);
    const [only] = keys;
    // Only a struct made by bare parentheses has no position.
    return keys.length === 1 && only?.kind === "call" && !only.at ? only.args : keys;
  });

  protected readonly sortKeys = this.rule("sortKeys", (): SortKey[] =>
    this.list(() => ({
      expression: this.expression(),
      descending: this.maybeOneOf(DESCENDING) ?? false,
      nulls: this.after("NULLS", () => this.oneOf(NULL_ORDERS)),
    })),
  );
}
