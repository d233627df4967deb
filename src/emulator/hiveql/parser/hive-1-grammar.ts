// There is one parser, Hive 3's. This file refuses the syntax that it accepts and Hive 1.2 lacks.

import { HiveSyntaxError, semanticError } from "../../values/errors.js";
import { isEmulatedFailure } from "../../values/failures.js";
import type { Conf } from "../../versions/conf.js";
import type { TableChange } from "../ast/ddl.js";
import type { Expression, QueryBody, Source } from "../ast/query.js";
import type { Statement } from "../ast/statement.js";
import type { Dialect } from "./grammar.js";
import { assertPlainSubqueries, withValuesAsText } from "./hive-1-queries.js";
import { asHive1Tokens, SQL_11_WORDS } from "./hive-1-tokens.js";
import { parseStatement } from "./parse.js";

type SyntaxNode = Statement | TableChange | QueryBody | Source | Expression;

function newerSyntaxOf(node: SyntaxNode): string | false {
  switch (node.kind) {
    case "create-table":
      return (node.transactional && "CREATE TRANSACTIONAL TABLE") || (node.constraints.length > 0 && "constraints");
    case "change-column":
      return node.constraints.length > 0 && "constraints";
    case "add-constraint":
    case "drop-constraint":
      return "constraints";
    case "alter-table":
      return node.change.kind === "set-owner" && "ALTER TABLE ... SET OWNER";
    case "alter-database":
      return node.change.kind === "set-location" && "ALTER DATABASE ... SET LOCATION";
    case "create-materialized-view":
    case "show-materialized-views":
    case "rebuild":
    case "set-rewrite":
      return "materialized views";
    case "drop-table":
      return node.type === "MATERIALIZED VIEW" && "materialized views";
    case "update-columns":
      return "ALTER TABLE ... UPDATE COLUMNS";
    case "join":
      return node.using !== undefined && "JOIN ... USING";
    case "binary":
      return node.operator === "||" && "|| operator";
    case "is":
      return node.value !== null && "IS TRUE or IS FALSE";
    case "subquery":
      return !("alias" in node) && "scalar subqueries";
    case "show-columns":
      return node.pattern !== undefined && "pattern in SHOW COLUMNS";
    case "truncate":
      return node.force === true && "TRUNCATE ... FORCE";
    case "merge":
      return node.branches.some((branch) => branch.kind === "insert" && branch.columns) && "column list in MERGE";
    case "compact":
      return node.wait && "COMPACT ... AND WAIT";
    case "msck":
      return node.mode !== "add" && `MSCK ... ${node.mode.toUpperCase()} PARTITIONS`;
    case "start-transaction":
    case "commit":
    case "rollback":
    case "show-views":
    case "show-create-database":
      return node.kind.toUpperCase().replaceAll("-", " ");
    case "set-operation":
      if (node.left.kind === "query" || node.right.kind === "query") return "parentheses around a side of a UNION";
      return node.operator !== "union" && node.operator.toUpperCase();
    case "query":
      if (node.orderBy.some(({ nulls }) => nulls)) return "NULLS FIRST or NULLS LAST";
      return node.offset !== undefined && "offset in LIMIT";
    default:
      return false;
  }
}

function nodesOf(statement: Statement): object[] {
  const nodes: object[] = [statement];
  for (const node of nodes) {
    // Skips users' properties, which have no prototype. Their keys could be mistaken for those of a node.
    for (const inner of Object.values(node)) if (inner instanceof Object) nodes.push(inner);
  }
  return nodes;
}

function findNewerSyntax(nodes: readonly object[]): string | undefined {
  return nodes.map((node) => newerSyntaxOf(node as SyntaxNode)).find(Boolean) || undefined;
}

/** Names the newer syntax if Hive 3 would have taken the text. The parser's own message suggests a typing error. */
function explained(error: HiveSyntaxError, text: string): HiveSyntaxError {
  try {
    const syntax = findNewerSyntax(nodesOf(parseStatement(text))) ?? "such syntax";
    return new HiveSyntaxError(error.line, error.column, `${error.reason}: Hive 1.2 has no ${syntax}`);
  } catch (other) {
    if (!isEmulatedFailure(other)) throw other;
    return error;
  }
}

function parseWithOwnTokens(text: string, dialect: Dialect, conf: Conf): Statement {
  const reservesSql11 = conf.raw("hive.support.sql11.reserved.keywords")?.trim().toLowerCase() !== "false";
  try {
    return parseStatement(text, {
      ...dialect,
      tokenize: (sql: string) => asHive1Tokens(dialect.tokenize(sql), sql),
      freedWords: reservesSql11 ? undefined : SQL_11_WORDS,
    });
  } catch (error) {
    throw error instanceof HiveSyntaxError ? explained(error, text) : error;
  }
}

export function parseHive1(text: string, dialect: Dialect, conf: Conf): Statement {
  const statement = parseWithOwnTokens(text, dialect, conf);
  const nodes = nodesOf(statement);
  const syntax = findNewerSyntax(nodes);
  if (syntax) throw new HiveSyntaxError(1, 0, `cannot recognize input: Hive 1.2 has no ${syntax}`);
  assertPlainSubqueries(nodes);
  if (statement.kind !== "create-table" || !statement.as) return withValuesAsText(statement);
  if (statement.partitionedBy.length + statement.partitionedByNames.length > 0) {
    throw semanticError(10068, "CREATE-TABLE-AS-SELECT does not support partitioning in the target table");
  }
  if (statement.external) throw semanticError(10070, "CREATE-TABLE-AS-SELECT cannot create external table");
  return statement;
}
