import type { Expression, Query } from "../ast/query.js";
import type { Statement } from "../ast/statement.js";
import { parseCommand } from "./commands.js";
import { type Dialect, PLAIN } from "./grammar.js";
import { HiveQlParser } from "./statements.js";

const parser = new HiveQlParser();

export function parseStatement(text: string, dialect: Dialect = PLAIN): Statement {
  return parseCommand(text) ?? parser.readStatement(text, dialect);
}

export function parseQuery(text: string): Query {
  return parser.readQuery(text);
}

export function parseExpression(text: string): Expression {
  return parser.readExpression(text);
}
