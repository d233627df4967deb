// There is one parser, Hive 3's. This file refuses the syntax that it accepts and Hive 1.2 lacks.
import { HiveSyntaxError, semanticError } from "../../values/errors.js";
import type { TableChange } from "../ast/ddl.js";
import type { Expression, QueryBody, Source } from "../ast/query.js";
import type { Statement } from "../ast/statement.js";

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
    case "join":
      return node.using !== undefined && "JOIN ... USING";
    case "binary":
      return node.operator === "||" && "|| operator";
    case "is":
      return node.value !== null && "IS TRUE or IS FALSE";
    case "subquery":
      return !("alias" in node) && "scalar subqueries";
    case "compact":
      return node.wait && "COMPACT ... AND WAIT";
    case "msck":
      return node.mode !== "add" && `MSCK ... ${node.mode.toUpperCase()} PARTITIONS`;
    case "start-transaction":
    case "commit":
    case "rollback":
    case "show-views":
      return node.kind.toUpperCase().replace("-", " ");
    case "set-operation":
      return node.operator !== "union" && node.operator.toUpperCase();
    case "query":
      if (node.orderBy.some(({ nulls }) => nulls)) return "NULLS FIRST or NULLS LAST";
      return node.offset !== undefined && "offset in LIMIT";
    default:
      return false;
  }
}

export function assertHive1Grammar(statement: Statement): void {
  const pending: unknown[] = [statement];
  for (const value of pending) {
    // Skips users' properties, which have no prototype. Their keys could be mistaken for those of a node.
    if (!(value instanceof Object)) continue;
    const syntax = newerSyntaxOf(value as SyntaxNode);
    if (syntax) throw new HiveSyntaxError(1, 0, `cannot recognize input: Hive 1.2 has no ${syntax}`);
    for (const inner of Object.values(value)) pending.push(inner);
  }
  if (statement.kind !== "create-table" || !statement.as) return;
  if (statement.partitionedBy.length + statement.partitionedByNames.length > 0) {
    throw semanticError(10068, "CREATE-TABLE-AS-SELECT does not support partitioning in the target table");
  }
  if (statement.external) throw semanticError(10070, "CREATE-TABLE-AS-SELECT cannot create external table");
}
