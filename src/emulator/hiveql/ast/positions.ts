import type { Expression, Position, Query } from "./query.js";

/** The start of Hive's message about a place in the statement. */
export function place(at: Position | undefined): string {
  return at ? `Line ${at.line}:${at.column} ` : "";
}

/** The same text for two trees that differ only in where they stand in their statement. */
export function jsonWithoutPositions(node: Expression | Query): string {
  return JSON.stringify(node, (key, value: unknown) => (key === "at" ? undefined : value));
}
