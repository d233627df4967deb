// Adds calls of VISIT to each WHERE clause of a valid SQLite statement, one for each source of its FROM clause.
// A call names a column of its source, which makes SQLite put it into that source's loop of a join.
import { UnsupportedError } from "../../values/errors.js";
import { TokenizedSql } from "./sql-tokens.js";

export const VISIT = "hivesim_visit";

const QUERY = /^(?:SELECT|VALUES|WITH)$/i;
const AFTER_FROM = /^(?:WHERE|GROUP|HAVING|WINDOW|ORDER|LIMIT|UNION|INTERSECT|EXCEPT|RETURNING|[);])$/i;
const NO_ALIAS = /^(?:ON|USING|NATURAL|LEFT|RIGHT|FULL|INNER|CROSS|JOIN|INDEXED|NOT|,)$/i;

/** Gives the name of a query's first column, or undefined if SQLite refuses the query. */
type FirstColumn = (query: string) => string | undefined;

/** The tokens from `start` up to `end`. */
interface Span {
  readonly start: number;
  readonly end: number;
}

export function withVisits(sql: string, firstColumn: FirstColumn): string {
  return new VisitRewrite(sql, firstColumn).run();
}

class VisitRewrite extends TokenizedSql {
  constructor(
    sql: string,
    private readonly firstColumn: FirstColumn,
  ) {
    super(sql);
  }

  run(): string {
    this.walk(0, []);
    return this.text();
  }

  /** Goes on to the end of the parenthesis or the query. `outer` are the WITH clauses around it. */
  private walk(start: number, outer: readonly Span[]): void {
    const withs = this.is(start, /^WITH$/i) ? [...outer, this.withClause(start)] : outer;
    let from: number | undefined;
    for (let at = start; ; at = this.after(at)) {
      if (from !== undefined && this.is(at, AFTER_FROM)) {
        this.addCalls({ start: from, end: at }, withs);
        from = undefined;
      }
      if (this.is(at, /^[);]$/)) return;
      if (this.words[at] === "(") this.walk(at + 1, withs);
      if (this.is(at, /^FROM$/i) && !this.is(at - 1, /^DISTINCT$/i)) from = at + 1;
    }
  }

  private withClause(start: number): Span {
    let end = start + 1;
    while (!this.is(end, /^(?:SELECT|VALUES|INSERT|REPLACE|UPDATE|DELETE|;)$/i)) end = this.after(end);
    return { start, end };
  }

  private addCalls(from: Span, withs: readonly Span[]): void {
    const columns = this.sourcesIn(from).map((start) => this.columnOf(start, withs));
    if (columns.length > 1 && columns.includes(undefined)) {
      throw new UnsupportedError("a metastore query that joins a correlated subquery");
    }
    const calls = columns.map((column) => `${VISIT}(${column ?? 0})`).join(" AND ");
    if (this.is(from.end, /^WHERE$/i)) this.pieces[from.end] += ` ${calls} AND `;
    else this.pieces[from.end - 1] += ` WHERE ${calls} `;
  }

  /** Where each table, table function and subquery starts. */
  private sourcesIn({ start, end }: Span): number[] {
    const starts: number[] = [];
    for (let at = start; at < end; at = this.after(at)) {
      if (at > start && !this.is(at - 1, /^(?:JOIN|,)$/i)) continue;
      const isGroup = this.words[at] === "(" && !this.is(at + 1, QUERY);
      const inner = isGroup ? this.sourcesIn({ start: at + 1, end: this.after(at) - 1 }) : [at];
      // After a lone source in parentheses, an alias hides the one inside.
      starts.push(...(inner.length === 1 && this.aliasAt(this.after(at)) ? [at] : inner));
    }
    return starts;
  }

  private columnOf(start: number, withs: readonly Span[]): string | undefined {
    const isSubquery = this.words[start] === "(";
    const end = this.words[start + 1] === "." ? start + 3 : this.after(start);
    const name = this.firstColumn(
      withs.reduceRight(
        (query, clause) => `${this.text(clause.start, clause.end)} SELECT * FROM (${query})`,
        `SELECT * FROM ${this.text(start, end)}`,
      ),
    );
    if (name === undefined) return undefined;
    let alias = this.aliasAt(this.words[end] === "(" ? this.after(end) : end);
    if (alias === undefined) {
      alias = isSubquery ? `${VISIT}_${start}` : this.words[end - 1];
      if (isSubquery) this.pieces[end - 1] += ` ${alias} `;
    }
    return `${alias}."${name.replaceAll('"', '""')}"`;
  }

  private aliasAt(at: number): string | undefined {
    if (this.is(at, NO_ALIAS) || this.is(at, AFTER_FROM)) return undefined;
    return this.words[this.is(at, /^AS$/i) ? at + 1 : at];
  }
}
