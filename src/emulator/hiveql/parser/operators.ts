// Operators, from the loosest to the tightest: OR, AND, NOT, equality, comparison, arithmetic, IS, signs.
import { semanticError } from "../../values/errors.js";
import { binary, connect } from "../ast/build.js";
import type { BinaryOperator, Expression, Query } from "../ast/query.js";
import { meanings, type Rule } from "./grammar.js";
import { TypeGrammar } from "./types.js";

const EQUALITIES = meanings({ "=": "=", "<>": "<>", "<=>": "<=>" });
const COMPARISONS = meanings({ "<": "<", "<=": "<=", ">": ">", ">=": ">=" });
const PREDICATES = new Set(["LIKE", "RLIKE", "REGEXP", "IN", "BETWEEN"]);
const SIGNS = meanings({ "-": "-", "+": "+", "~": "~" });
const NOT = meanings({ NOT: "not" });
const TRUTHS = meanings({ NULL: null, TRUE: true, FALSE: false });

export const ADDITIVE = 4;
const ARITHMETIC = meanings<{ operator: BinaryOperator; level: number }>({
  "|": { operator: "|", level: 1 },
  "&": { operator: "&", level: 2 },
  "||": { operator: "||", level: 3 },
  "+": { operator: "+", level: ADDITIVE },
  "-": { operator: "-", level: ADDITIVE },
  "*": { operator: "*", level: 5 },
  "/": { operator: "/", level: 5 },
  "%": { operator: "%", level: 5 },
  DIV: { operator: "div", level: 5 },
  "^": { operator: "^", level: 6 },
});

const SIGN_CLASSES: Readonly<Record<string, string>> = { "-": "GenericUDFOPMinus", "+": "GenericUDFOPPlus" };

function negatedIf(negated: boolean, operand: Expression): Expression {
  return negated ? { kind: "unary", operator: "not", operand } : operand;
}

export abstract class OperatorGrammar extends TypeGrammar {
  protected abstract readonly atom: Rule<Expression>;
  protected abstract readonly query: Rule<Query>;

  protected abstract literal(): Expression;

  protected readonly expression: Rule<Expression> = this.rule(() => {
    // Nearly every cell of a large VALUES is a lone literal, which need not descend through all the operators.
    const isLone = this.spelling(2) === "," || this.spelling(2) === ")";
    if (isLone && (this.sees("number") || this.sees("string"))) return this.literal();
    return this.connected("OR", this.conjunction);
  });

  private readonly conjunction = this.rule(() => this.connected("AND", this.negation));

  private connected(word: "AND" | "OR", term: Rule<Expression>): Expression {
    const terms = [term()];
    while (this.spelling() === word) {
      this.expect(word);
      terms.push(term());
    }
    return connect(word === "AND" ? "and" : "or", terms);
  }

  private readonly negation = (): Expression => this.prefixed(NOT, () => this.equality());

  private prefixed(prefixes: ReadonlyMap<string, "not" | "-" | "+" | "~">, body: () => Expression): Expression {
    const operators: ("not" | "-" | "+" | "~")[] = [];
    while (prefixes.has(this.spelling())) {
      this.deepen();
      operators.push(this.oneOf(prefixes));
    }
    if (operators.length > 1 && (operators[0] as string) in SIGN_CLASSES) {
      // Hive's grammar makes the first sign an operand of the second.
      const problem = `${SIGN_CLASSES[operators[0] as string]} requires two arguments. Put the inner sign in parentheses.`;
      throw semanticError(10014, `Wrong arguments '${operators[0]}': ${problem}`);
    }
    return operators.reduceRight<Expression>((operand, operator) => ({ kind: "unary", operator, operand }), body());
  }

  private equality(): Expression {
    let left = this.comparison();
    while (EQUALITIES.has(this.spelling()) || this.spelling() === "IS") {
      this.deepen();
      const compare = (operator: BinaryOperator): Expression => binary(operator, left, this.comparison());
      left = this.choose(
        { "IS DISTINCT FROM": () => negatedIf(true, compare("<=>")), "IS NOT DISTINCT FROM": () => compare("<=>") },
        () => compare(this.oneOf(EQUALITIES)),
      );
    }
    return left;
  }

  private readonly comparison = this.rule((): Expression => {
    const exists = this.after("EXISTS", () => this.parenthesized(this.query));
    if (exists) return { kind: "exists", query: exists };
    const start = this.size;
    const left = this.arithmetic();
    const leftSize = this.size - start;
    if (COMPARISONS.has(this.spelling())) return binary(this.oneOf(COMPARISONS), left, this.arithmetic());
    if (!PREDICATES.has(this.spelling(this.at("NOT") ? 2 : 1))) return left;
    return negatedIf(this.accept("NOT"), this.predicate(left, leftSize));
  });

  private predicate(operand: Expression, operandSize: number): Expression {
    const like = (pattern: Expression): Expression => binary("like", operand, pattern);
    const likes = (): Expression[] => {
      const patterns = this.tuple(this.expression);
      this.countCopies(operandSize, patterns.length);
      return patterns.map(like);
    };
    const rlike = (): Expression => binary("rlike", operand, this.arithmetic());
    return this.choose<Expression>({
      "LIKE ANY": () => connect("or", likes()),
      "LIKE ALL": () => connect("and", likes()),
      LIKE: () => like(this.arithmetic()),
      RLIKE: rlike,
      REGEXP: rlike,
      BETWEEN: () => {
        const low = this.arithmetic();
        this.expect("AND");
        return { kind: "between", operand, low, high: this.arithmetic() };
      },
      IN: () =>
        this.at("( SELECT")
          ? { kind: "in-query", operand, query: this.parenthesized(this.query) }
          : { kind: "in", operand, list: this.tuple(this.expression) },
    });
  }

  /** Precedence climbing over the operators of `lowest` level and above. */
  protected arithmetic(lowest = 1): Expression {
    let left = this.operand();
    while ((ARITHMETIC.get(this.spelling())?.level ?? 0) >= lowest) {
      this.deepen();
      const { operator, level } = this.oneOf(ARITHMETIC);
      left = binary(operator, left, this.arithmetic(level + 1));
    }
    return left;
  }

  /** In Hive 3.1 IS binds tighter than arithmetic: `a + b IS NULL` is `a + (b IS NULL)`. */
  private readonly operand = this.rule((): Expression => {
    const operand = this.prefixed(SIGNS, () => this.path());
    if (this.at("IS DISTINCT") || this.at("IS NOT DISTINCT") || !this.accept("IS")) return operand;
    return negatedIf(this.accept("NOT"), { kind: "is", operand, value: this.oneOf(TRUTHS) });
  });

  private path(): Expression {
    let of = this.atom();
    while (this.spelling() === "." || this.spelling() === "[") {
      this.deepen();
      of = this.choose<Expression>({
        ".": () => ({ kind: "field", of, name: this.name() }),
        "[": () => {
          const index = this.expression();
          this.expect("]");
          return { kind: "index", of, index };
        },
      });
    }
    return of;
  }
}
