import { checkLimit } from "../../values/limits.js";
import type { Expression, Query, QueryBody, Select, SelectItem, Source } from "../ast/query.js";
import { tupleItems, type WindowUse } from "./expressions.js";
import { keywords, meanings, type Rule } from "./grammar.js";
import { expandGrouping, indexGroupingSets, resolveWindows } from "./shorthands.js";
import { SourceGrammar } from "./sources.js";

const SET_OPERATORS = meanings({ UNION: "union", INTERSECT: "intersect", EXCEPT: "except", MINUS: "except" });
const QUANTIFIERS = keywords("all", "distinct");
const GROUPING_FORMS = keywords("rollup", "cube");
const TRANSFORMS = { "SELECT TRANSFORM": "TRANSFORM", MAP: "TRANSFORM (MAP)", REDUCE: "TRANSFORM (REDUCE)" };
export const BARE_SELECT = "a SELECT without INSERT in a multi-insert";

type GroupByClause = Pick<Select, "groupBy" | "groupingSets">;
type Filters = GroupByClause & Pick<Select, "where" | "having"> & { windows: ReadonlyMap<string, WindowUse> };

export abstract class QueryGrammar extends SourceGrammar {
  protected readonly query: Rule<Query> = this.rule(() => {
    const ctes = this.ctes();
    const query = this.choose({ FROM: () => this.selectFrom(this.source()) }, this.selectStatement);
    return { ...query, with: ctes };
  });

  protected ctes(): Query["with"] {
    const cte = (): Query["with"][number] => {
      const name = this.name();
      this.expect("AS");
      return { name, query: this.parenthesized(this.query) };
    };
    return this.after("WITH", () => this.list(cte)) ?? [];
  }

  /** Hive gives UNION, INTERSECT and EXCEPT one precedence, from left to right. */
  protected readonly selectStatement: Rule<Query> = this.rule(() => {
    let body = this.selectAtom();
    while (SET_OPERATORS.has(this.spelling())) {
      this.deepen();
      const operator = this.oneOf(SET_OPERATORS);
      const all = this.maybeOneOf(QUANTIFIERS) === "all";
      body = { kind: "set-operation", operator, all, left: body, right: this.selectAtom() };
    }
    return { kind: "query", with: [], body, ...this.ordering() };
  });

  private readonly selectAtom = this.rule((): QueryBody => {
    this.refuse(TRANSFORMS);
    if (this.at("(")) return this.parenthesized(this.selectStatement);
    return this.at("SELECT") ? this.select(() => this.after("FROM", this.source)) : this.fail();
  });

  /** The rest of a statement that began with FROM. */
  protected selectFrom(source: Source): Query {
    this.refuse(TRANSFORMS);
    const body = this.select(() => this.lateralViews(source));
    const ordering = this.ordering();
    this.refuse({ SELECT: BARE_SELECT });
    if (SET_OPERATORS.has(this.spelling())) this.unsupported("set operations on FROM-first queries");
    return { kind: "query", with: [], body, ...ordering };
  }

  private select(source: () => Source | undefined): Select {
    const outerUses = this.windowUses.length;
    this.expect("SELECT");
    const distinct = this.maybeOneOf(QUANTIFIERS) === "distinct";
    const items = this.list(this.selectItem);
    checkLimit("columns", items.length, "a SELECT of more than # columns");
    const from = source();
    const { windows, ...filters } = this.filters();
    resolveWindows(this.windowUses.splice(outerUses), windows);
    return { kind: "select", distinct, items, from, ...filters };
  }

  private readonly selectItem = this.rule((): SelectItem => {
    const starAfter = (ahead: number): boolean => this.spelling(ahead) === "." && this.spelling(ahead + 1) === "*";
    const tableStar = (): SelectItem => {
      let table = "";
      while (!this.at("*")) {
        table = this.name();
        this.expect(".");
      }
      this.expect("*");
      return table ? { kind: "star", table } : { kind: "star" };
    };
    if (this.at("*") || starAfter(2) || (this.spelling(2) === "." && starAfter(4))) return tableStar();
    const expression = this.expression();
    if (this.at("AS (")) return { kind: "expression", expression, aliases: this.after("AS", this.names) };
    return { kind: "expression", expression, alias: this.alias() };
  });

  private readonly filters = this.rule((): Filters => {
    const where = this.after("WHERE", this.expression);
    const grouping = this.after("GROUP BY", this.grouping) ?? { groupBy: [] };
    const having = this.after("HAVING", this.expression);
    const definition = (): [string, WindowUse] => {
      const name = this.name();
      this.expect("AS");
      return [name, this.window()];
    };
    return { where, ...grouping, having, windows: new Map(this.after("WINDOW", () => this.list(definition))) };
  });

  private readonly grouping = this.rule((): GroupByClause => {
    const expanded = (form: "rollup" | "cube", groupBy: Expression[]): GroupByClause => ({
      groupBy,
      groupingSets: expandGrouping(form, groupBy.length),
    });
    return this.choose<GroupByClause>(
      {
        ROLLUP: () => expanded("rollup", this.tuple(this.expression)),
        CUBE: () => expanded("cube", this.tuple(this.expression)),
        "( )": () => ({ groupBy: [] }),
      },
      () => {
        const groupBy = this.list(this.expression);
        const form = this.after("WITH", () => this.oneOf(GROUPING_FORMS));
        if (form) return expanded(form, groupBy);
        const sets = this.after("GROUPING SETS", () => this.tuple(() => this.groupingSet()));
        return { groupBy, groupingSets: sets && indexGroupingSets(groupBy, sets) };
      },
    );
  });

  private groupingSet(): readonly Expression[] {
    return this.accept("( )") ? [] : tupleItems(this.expression());
  }

  private readonly ordering = this.rule((): Pick<Query, "orderBy" | "sortsPerReducer" | "limit" | "offset"> => {
    const ordered = this.after("ORDER BY", this.sortKeys);
    const clustered = this.after("CLUSTER BY", this.keys)?.map((expression) => ({ expression, descending: false }));
    // With one reducer, DISTRIBUTE BY changes nothing.
    this.after("DISTRIBUTE BY", this.keys);
    const sorted = this.after("SORT BY", () => (this.at("(") ? this.parenthesized(this.sortKeys) : this.sortKeys()));
    const range = this.after("LIMIT", () => {
      const first = this.integer();
      const second = this.after(",", () => this.integer());
      if (second !== undefined) return { offset: first, limit: second };
      return { limit: first, offset: this.after("OFFSET", () => this.integer()) };
    });
    const perReducer = ordered ? undefined : (clustered ?? sorted);
    return { orderBy: ordered ?? perReducer ?? [], ...(perReducer && { sortsPerReducer: true }), ...range };
  });
}
