// Builds syntax trees, for the parser and for the statements that Hive rewrites as queries.
import type { BinaryOperator, Expression, Query, QueryBody, Source } from "./query.js";

/** The column `name`, or `table.name`. */
export function referenceTo({ table, name }: { readonly table?: string; readonly name: string }): Expression {
  return table === undefined ? { kind: "name", name } : { kind: "field", of: { kind: "name", name: table }, name };
}

export function binary(operator: BinaryOperator, left: Expression, right: Expression): Expression {
  return { kind: "binary", operator, left, right };
}

/**
 * Joins one or more terms by AND or OR. Generated predicates have thousands of terms, so a long run becomes a shallow
 * tree.
 */
export function connect(operator: "and" | "or", terms: readonly Expression[]): Expression {
  if (terms.length <= 16) return terms.reduce((left, right) => binary(operator, left, right));
  const half = terms.length >> 1;
  return binary(operator, connect(operator, terms.slice(0, half)), connect(operator, terms.slice(half)));
}

export function asQuery(body: QueryBody, ctes: Query["with"] = []): Query {
  return { kind: "query", with: ctes, body, orderBy: [] };
}

export function selectOf(expressions: readonly Expression[], from?: Source, where?: Expression): Query {
  const items = expressions.map((expression) => ({ kind: "expression" as const, expression }));
  return asQuery({ kind: "select", distinct: false, items, from, where, groupBy: [] });
}
