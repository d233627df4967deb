// Writing and rewriting HiveQL text, for the definitions that the metastore keeps as text.
import type { Expression, Position } from "../../ast/query.js";
import { childNodes } from "../../ast/walk.js";
import { parseExpression } from "../../parser/parse.js";
import { tokenize } from "../../parser/tokens.js";

export interface TextEdit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = "";
  let offset = 0;
  for (const edit of edits.toSorted((first, second) => first.start - second.start)) {
    result += text.slice(offset, edit.start) + edit.text;
    offset = edit.end;
  }
  return result + text.slice(offset);
}

/** Replaces the token at each of the positions. */
export function editsAt(text: string, positions: readonly Position[], replace: (token: string) => string): TextEdit[] {
  const wanted = new Set(positions.map(({ line, column }) => `${line}:${column + 1}`));
  return tokenize(text)
    .filter(({ startLine, startColumn }) => wanted.has(`${startLine}:${startColumn}`))
    .map(({ startOffset, image }) => ({ start: startOffset, end: startOffset + image.length, text: replace(image) }));
}

function columnPositions(node: object): Position[] {
  const expression = node as Expression;
  if (expression.kind === "name") return expression.at ? [expression.at] : [];
  return childNodes(node).flatMap(columnPositions);
}

/** Rewrites the name of each column in an expression's text. `replace` gets the name as it was typed. */
export function withColumnNames(text: string, replace: (typed: string) => string): string {
  return applyEdits(text, editsAt(text, columnPositions(parseExpression(text)), replace));
}
