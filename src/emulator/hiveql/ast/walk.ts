// Takes syntax trees apart.
import type { Expression } from "./query.js";

/** The nodes and lists directly below a node of a syntax tree. */
export function childNodes(node: object): object[] {
  return Object.values(node).filter((value) => typeof value === "object" && value !== null);
}

/** The operands of a chain of ANDs or ORs. A loop, as generated conditions can be thousands long. */
export function operandsOf(expression: Expression, operator: "and" | "or"): Expression[] {
  const operands: Expression[] = [];
  const pending = [expression];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.kind === "binary" && next.operator === operator) pending.push(next.right, next.left);
    else operands.push(next);
  }
  return operands;
}
