// A view's expanded text means the same in any database, and after its tables have gained columns.

import { quoteName } from "../../../values/quote-name.js";
import { asQuery } from "../../ast/build.js";
import type { Expression, Position, Query, Select, SelectItem, Source } from "../../ast/query.js";
import { childNodes } from "../../ast/walk.js";
import { parseQuery } from "../../parser/parse.js";
import { tokenize } from "../../parser/tokens.js";
import type { QueryEnvironment, ResultColumn } from "../../query/plan.js";
import { planQuery } from "../../query/planner.js";
import { applyEdits, editsAt, type TextEdit } from "./sql-text.js";

type Star = Extract<SelectItem, { kind: "star" }>;
/** The WITH clauses in sight, outermost first. */
type Ctes = readonly Query["with"][];

interface FromClause {
  readonly from: Source | undefined;
  readonly ctes: Ctes;
}

interface NameContext {
  readonly ctes: Ctes;
  /** The FROM clauses in sight, innermost first. */
  readonly scopes: readonly FromClause[];
  /** The names that mean an item of the select list here, as they may in HAVING and ORDER BY. */
  readonly selected: readonly string[];
}

interface Mentions {
  /** The positions of the table names that have no database. CTEs are not among them. */
  readonly tables: Position[];
  readonly stars: { readonly item: Star; readonly scope: FromClause }[];
  readonly columns: { readonly name: string; readonly at: Position; readonly scopes: readonly FromClause[] }[];
}

function mentionsIn(root: Query): Mentions {
  const mentions: Mentions = { tables: [], stars: [], columns: [] };
  const visitSelect = (select: Select, orderBy: Query["orderBy"], { ctes, scopes }: NameContext): void => {
    const { items, having, ...rest } = select;
    const scope = { from: select.from, ctes };
    const inside = { ctes, scopes: [scope, ...scopes], selected: [] };
    for (const item of items) if (item.kind === "star") mentions.stars.push({ item, scope });
    visit([items, ...childNodes(rest)], inside);
    const selected = items.flatMap((item) => (item.kind === "expression" && item.alias) || []);
    visit([having, orderBy], { ...inside, selected });
  };
  const visit = (child: object, around: NameContext): void => {
    const node = child as Query | Select | Source | Expression;
    const { ctes, scopes, selected } = around;
    if (node.kind === "query") {
      for (const [index, { query }] of node.with.entries()) {
        visit(query, { ctes: [...ctes, node.with.slice(0, index)], scopes: [], selected: [] });
      }
      const inside = { ...around, ctes: [...ctes, node.with] };
      if (node.body.kind === "select") visitSelect(node.body, node.orderBy, inside);
      else {
        visit(node.body, inside);
        visit(node.orderBy, { ...inside, scopes: [] });
      }
    } else if (node.kind === "select") {
      visitSelect(node, [], around);
    } else if (node.kind === "table") {
      const isCte = ctes.flat().some(({ name }) => name === node.table.name);
      if (node.table.database === undefined && !isCte && node.at) mentions.tables.push(node.at);
    } else if (node.kind === "name") {
      if (node.at && !selected.includes(node.name)) mentions.columns.push({ name: node.name, at: node.at, scopes });
    } else {
      for (const each of childNodes(node)) visit(each, around);
    }
  };
  visit(root, { ctes: [], scopes: [], selected: [] });
  return mentions;
}

/** Where each `*` or `table.*` of a select list stands. */
function starSpans(text: string): Omit<TextEdit, "text">[] {
  const tokens = tokenize(text);
  const spellings = tokens.map((token) => token.spelling);
  return tokens.flatMap(({ startOffset }, index) => {
    if (spellings[index] !== "*") return [];
    let first = index;
    while (spellings[first - 1] === ".") first -= 2;
    const before = spellings[first - 1];
    const startsItem =
      before === "," || spellings[first - (before === "DISTINCT" || before === "ALL" ? 2 : 1)] === "SELECT";
    return startsItem ? [{ start: tokens[first]?.startOffset ?? 0, end: startOffset + 1 }] : [];
  });
}

function columnsIn({ from, ctes }: FromClause, star: Star, environment: QueryEnvironment): readonly ResultColumn[] {
  if (!from) return [];
  let query = asQuery({ kind: "select", distinct: false, items: [star], from, groupBy: [] });
  for (const clause of ctes.toReversed()) query = asQuery(query, clause);
  return planQuery(query, environment).columns;
}

function columnText({ table, name }: ResultColumn): string {
  return (table === undefined ? "" : `${quoteName(table)}.`) + quoteName(name);
}

/** Writes `table.column` for each column that a later ADD COLUMN on another table could make ambiguous, or hide. */
function qualifyColumns(text: string, columns: Mentions["columns"], environment: QueryEnvironment): TextEdit[] {
  const known = new Map<FromClause, readonly ResultColumn[]>();
  const columnsOf = (scope: FromClause): readonly ResultColumn[] => {
    if (!known.has(scope)) known.set(scope, columnsIn(scope, { kind: "star" }, environment));
    return known.get(scope) ?? [];
  };
  const positionsByTable = new Map<string, Position[]>();
  for (const { name, at, scopes } of columns) {
    const visible = scopes.map(columnsOf);
    const depth = visible.findIndex((each) => each.some((column) => column.name === name));
    const [{ table } = { table: undefined }, ...others] =
      visible[depth]?.filter((column) => column.name === name) ?? [];
    const isAlias = visible.flat().some((column) => column.table === name);
    const isHidden = visible.slice(0, depth).some((each) => each.some((column) => column.table === table));
    const isAtRisk = depth > 0 || scopes[0]?.from?.kind === "join" || scopes[0]?.from?.kind === "lateral-view";
    if (table === undefined || others.length > 0 || isAlias || isHidden || !isAtRisk) continue;
    positionsByTable.set(table, [...(positionsByTable.get(table) ?? []), at]);
  }
  return [...positionsByTable].flatMap(([table, positions]) =>
    editsAt(text, positions, (name) => `${quoteName(table)}.${name}`),
  );
}

/** Puts the database before each table that the queries of `text` read by a bare name. */
export function qualifyTables(text: string, queries: readonly Query[], dbName: string): TextEdit[] {
  const tables = queries.flatMap((query) => mentionsIn(query).tables);
  const database = quoteName(dbName.toLowerCase());
  return editsAt(text, tables, (name) => `${database}.${name.startsWith("`") ? name : quoteName(name)}`);
}

/** Names each table with its database, and replaces each `*` by its columns. */
export function expandViewText(text: string, environment: QueryEnvironment): string {
  const query = parseQuery(text);
  const { stars, columns } = mentionsIn(query);
  const spans = starSpans(text);
  // The syntax tree has no position for a star. So each star is rewritten with its number as its table, and parsed
  // again.
  const numbered = applyEdits(
    text,
    spans.map((span, index) => ({ ...span, text: ` \`${index}\`.*` })),
  );
  const spanOfStar = mentionsIn(parseQuery(numbered)).stars.map(({ item }) => spans[Number(item.table)] as TextEdit);
  return applyEdits(text, [
    ...qualifyTables(text, [query], environment.currentDatabase),
    ...qualifyColumns(text, columns, environment),
    ...stars.map(({ item, scope }, index) => ({
      ...(spanOfStar[index] as TextEdit),
      text: columnsIn(scope, item, environment).map(columnText).join(", "),
    })),
  ]);
}
