// What Hive 1.2's analyzer makes of VALUES and of subqueries, which its grammar alone does not settle.
import { HiveSyntaxError, semanticError } from "../../values/errors.js";
import type { Expression } from "../ast/query.js";
import type { Statement } from "../ast/statement.js";
import { operandsOf } from "../ast/walk.js";

function tokenOf(cell: Expression): string {
  if ("text" in cell) return cell.kind === "number" ? cell.text : `'${cell.text}'`;
  if (cell.kind === "unary") return cell.operator;
  return cell.kind === "name" ? "TOK_TABLE_OR_COL" : "TOK_FUNCTION";
}

function textOf(cell: Expression): string {
  if (cell.kind === "string") return cell.value;
  // Any other text would be cast to TRUE.
  if (cell.kind === "boolean") return cell.value ? "TRUE" : "";
  if (cell.kind === "number" && !/[LSYD]$/i.test(cell.text)) return cell.text;
  if (cell.kind === "unary" && cell.operator === "-") return `-${textOf(cell.operand)}`;
  if (cell.kind === "binary")
    throw new HiveSyntaxError(1, 0, `mismatched input '${cell.operator}' expecting ) in VALUES`);
  const problem = `Expression of type ${tokenOf(cell)} not supported in insert/values`;
  throw semanticError(10293, `Unable to create temp file for insert values ${problem}`);
}

/** The rows of VALUES pass through a table of strings, so each cell must be a literal, and is cast from its text. */
export function withValuesAsText(statement: Statement): Statement {
  if (statement.kind !== "insert" || statement.query.body.kind !== "values") return statement;
  const rows = statement.query.body.rows.map((row) =>
    row.map((cell): Expression => (cell.kind === "null" ? cell : { kind: "string", value: textOf(cell) })),
  );
  return { ...statement, query: { ...statement.query, body: { kind: "values", rows } } };
}

function isSubqueryPredicate({ kind }: { readonly kind?: string }): boolean {
  return kind === "in-query" || kind === "exists";
}

/** The operands of a chain of ANDs, each without its NOT. */
function conjunctsOf(condition: Expression): Expression[] {
  return operandsOf(condition, "and").map((each) =>
    each.kind === "unary" && each.operator === "not" ? each.operand : each,
  );
}

/** Hive 1.2 takes one IN or EXISTS subquery in a WHERE or HAVING, and none elsewhere. `nodes` are a statement's. */
export function assertPlainSubqueries(nodes: readonly object[]): void {
  const refusal = (rule: string): Error => semanticError(10249, `Unsupported SubQuery Expression: ${rule}`);
  const misplaced = new Set(nodes.filter(isSubqueryPredicate));
  if (misplaced.size === 0) return;
  for (const { where, having } of nodes as readonly { where?: Expression; having?: Expression }[]) {
    for (const condition of [where, having]) {
      const subqueries = condition ? conjunctsOf(condition).filter(isSubqueryPredicate) : [];
      if (subqueries.length > 1) throw refusal("Only 1 SubQuery expression is supported.");
      for (const subquery of subqueries) misplaced.delete(subquery);
    }
  }
  if (misplaced.size > 0) {
    throw refusal("Only SubQuery expressions that are top level conjuncts are allowed, as Where Clause predicates");
  }
}
