// The FROM clause.
import { LIMITS } from "../../values/limits.js";
import type { JoinType, Sample, Source } from "../ast/query.js";
import { ExpressionGrammar } from "./expressions.js";
import { meanings, type Rule } from "./grammar.js";

const OUTER_JOINS = meanings({ LEFT: "left", RIGHT: "right", FULL: "full" });
const JOIN_STARTS = new Set([",", "JOIN", "INNER", "CROSS", ...OUTER_JOINS.keys()]);
const QUERY_STARTS = new Set(["SELECT", "WITH", "FROM", "MAP", "REDUCE"]);

export abstract class SourceGrammar extends ExpressionGrammar {
  protected readonly source: Rule<Source> = this.rule(() => {
    this.refuse({ UNIQUEJOIN: "UNIQUEJOIN" });
    let left = this.at("(") && !this.seesSubquery() ? this.parenthesized(this.source) : this.joinOperand();
    while (JOIN_STARTS.has(this.spelling())) {
      this.deepen();
      left = this.choose<Source>(
        { ",": () => ({ kind: "join", type: "cross", left, right: this.joinOperand() }) },
        () => {
          const type = this.joinType();
          const right = this.joinOperand();
          const on = this.after("ON", this.expression);
          return { kind: "join", type, left, right, on, using: on ? undefined : this.after("USING", this.names) };
        },
      );
    }
    return left;
  });

  /** After two opening parentheses, only the alias at the far end tells a subquery from a join. */
  private seesSubquery(): boolean {
    if (this.spelling(2) !== "(") return QUERY_STARTS.has(this.spelling(2));
    let ahead = 2;
    for (let open = 1; open > 0 && open < LIMITS.syntaxDepth && !this.sees("end", ahead); ahead++) {
      if (this.spelling(ahead) === "(") open++;
      else if (this.spelling(ahead) === ")") open--;
    }
    return this.spelling(ahead) === "AS" || this.seesAlias(ahead);
  }

  private joinType(): JoinType {
    const type = this.choose<JoinType>(
      { INNER: () => "inner", CROSS: () => "cross", "LEFT SEMI": () => "left-semi" },
      () => {
        const side = this.maybeOneOf(OUTER_JOINS);
        if (side) this.accept("OUTER");
        return side ?? "inner";
      },
    );
    this.expect("JOIN");
    return type;
  }

  protected readonly joinOperand = this.rule((): Source => {
    this.refuse({ "TABLE (": "TABLE(VALUES ...)" });
    return this.lateralViews(this.at("(") ? this.subquery() : this.table());
  });

  private table(): Source {
    const at = this.position();
    const table = this.tableName();
    if (this.at("(") && this.sees("string", 2)) this.unsupported("table properties in FROM");
    this.refuse({ "( ON": "partitioned table functions" });
    const sample = this.after("TABLESAMPLE", () => this.parenthesized(() => this.sample()));
    return { kind: "table", table, sample, alias: this.alias(), at };
  }

  private sample(): Sample {
    if (this.accept("BUCKET")) {
      const bucket = this.integer();
      this.expect("OUT OF");
      const outOf = this.integer();
      return { kind: "bucket", bucket, outOf, on: this.after("ON", () => this.list(this.expression)) ?? [] };
    }
    // These pick whole input splits, which hivesim does not have.
    if (this.spelling(2) === "PERCENT" || /^\d+[BKMG]$/.test(this.spelling())) this.unsupported("TABLESAMPLE by size");
    const count = this.integer();
    this.expect("ROWS");
    return { kind: "rows", count };
  }

  private subquery(): Source {
    const query = this.parenthesized(this.query);
    this.accept("AS");
    if (!this.seesAlias()) this.fail();
    return { kind: "subquery", query, alias: this.name() };
  }

  protected lateralViews(base: Source): Source {
    let source = base;
    while (this.at("LATERAL") || this.at(", LATERAL")) {
      this.deepen();
      this.accept(",");
      this.refuse({ "LATERAL TABLE": "LATERAL TABLE" });
      this.expect("LATERAL VIEW");
      const outer = this.accept("OUTER");
      const call = this.call();
      const alias = this.name();
      const columns = this.after("AS", () => this.list(() => this.name())) ?? [];
      source = { kind: "lateral-view", source, outer, call, alias, columns };
    }
    return source;
  }
}
