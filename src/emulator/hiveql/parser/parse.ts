// Text to syntax tree. Each function throws HiveSyntaxError for what is not HiveQL, UnsupportedError for HiveQL
// that the tree cannot express, and HiveError for the few mistakes that show in the text alone, as decimal(40).
import type { HiveType } from "../../values/types.js";
import type { Expression, Query } from "../ast/query.js";
import type { Statement } from "../ast/statement.js";
import { parseCommand } from "./commands.js";
import { HiveQlParser } from "./statements.js";

const parser = new HiveQlParser();

export function parseStatement(text: string): Statement {
  return parseCommand(text) ?? parser.readStatement(text);
}

export function parseQuery(text: string): Query {
  return parser.readQuery(text);
}

export function parseExpression(text: string): Expression {
  return parser.readExpression(text);
}

/** Reads a type as DDL or the metastore spells it, such as `array<struct<a:int>>`. */
export function parseType(text: string): HiveType {
  return parser.readType(text);
}
