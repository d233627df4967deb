// Rewrites the `rows` of a scenario to what came out, by editing its text, so that all else stays as it is.
import { Lexer } from "yaml";
import type { Result } from "../../emulator/values/result.js";
import { columnIndex, columnNames, type Row, toPattern } from "../expect/match-rows.js";
import { pairUp } from "../expect/pair-rows.js";
import { type DataMap, isDataMap, valueAt } from "../format/data.js";
import { type ExpectedRow, MODIFIERS } from "../format/modifiers.js";
import { Mistake, type Path } from "../format/problem.js";
import { escapeVariables, hasVariables } from "../format/variables.js";
import { YamlSource } from "../read/yaml-source.js";
import { type CollectionNode, entryOf, isCollection, type YamlNode } from "../read/yaml-tree.js";

interface TextEdit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** A row as it stands in the file. */
type Written = string | null | Row | DataMap;

/**
 * A planned new text. It refers to no node of the old file, so that those can be freed before the new text is
 * parsed.
 */
export interface RewrittenFile {
  readonly text: string;
  /** What reading the text must give. */
  readonly meaning: string;
}

/** The new text. Undefined if reading it back shows any change but the planned ones. */
export function checkedText({ text, meaning }: RewrittenFile): string | undefined {
  return meaningOf(new YamlSource(text).data, text) === meaning ? text : undefined;
}

export class RowsUpdate {
  /** The `rows` that were left alone, and why. */
  readonly refusals: { readonly path: Path; readonly reason: string }[] = [];
  private readonly edits: TextEdit[] = [];
  private readonly intended = new Map<number, readonly unknown[]>();
  private readonly isJson: boolean;
  private readonly newline: string;

  constructor(private readonly source: YamlSource) {
    this.isJson = isJson(source.text);
    this.newline = source.text.includes("\r\n") ? "\r\n" : "\n";
  }

  /** How many `rows` it rewrites. */
  get count(): number {
    return this.intended.size;
  }

  /** Plans to make the step expect this result, if that can be done truthfully. */
  accept(stepPath: Path, result: Result): boolean {
    const path = [...stepPath, "rows"];
    const reason = this.findObstacle(path) ?? this.plan(path, result);
    if (reason) this.refusals.push({ path, reason });
    return reason === undefined;
  }

  rewrite(): RewrittenFile {
    let text = "";
    let copied = 0;
    for (const edit of this.edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
      text += this.source.text.slice(copied, edit.start) + edit.text;
      copied = edit.end;
    }
    text += this.source.text.slice(copied);
    const data = this.source.data as DataMap & { steps: DataMap[] };
    const steps = data.steps.map((step, index) => ({ ...step, rows: this.intended.get(index) ?? step.rows }));
    return { text, meaning: meaningOf({ ...data, steps }, this.source.text) };
  }

  private findObstacle(path: Path): string | undefined {
    if (path.length > 3) return "it is inside a repeat";
    const rows = valueAt(this.source.data, path) as unknown[];
    if (hasVariables(rows)) return "it holds a variable";
    if (rows.some((row) => isDataMap(row) && Object.values(row).some(isDataMap))) return "it holds a comparison";
    // This walk follows no alias, unlike `nodeAt`.
    let node = this.source.root;
    let isShared = false;
    for (const key of path) {
      node = entryOf(node, key).value;
      isShared ||= !isCollection(node) || node.anchor !== undefined;
    }
    return isShared || holdsAnchor(node) ? "it is shared through an anchor" : undefined;
  }

  /** Plans the edits of one `rows`. If that is not possible, gives the reason. */
  private plan(path: Path, result: Result): string | undefined {
    const node = this.source.nodeAt(path) as CollectionNode;
    const data = valueAt(this.source.data, path) as unknown[];
    const old = MODIFIERS.rows.parse(data);
    const columns = columnNames(result);
    let rows: (Written | undefined)[];
    let kept: boolean[];
    try {
      ({ rows, kept } = arrange(old, columns, result));
    } catch (error) {
      if (error instanceof Mistake) return "it names a column that the result does not have";
      throw error;
    }
    const texts = rows.map((row, index) => {
      if (row === undefined) return undefined;
      const [start, end] = this.span(node.items[index]);
      return kept[index] ? this.source.text.slice(start, end) : this.write(row);
    });
    const edits = this.edit(node, entryOf(this.source.nodeAt(path.slice(0, -1)), "rows").key, texts);
    if (edits.some(({ start, end }) => comments(this.source.text.slice(start, end)).length > 0)) {
      return "a comment inside it would be lost";
    }
    for (const edit of edits) this.edits.push(edit);
    const written = rows.map((row, index) => (kept[index] ? data[index] : row));
    this.intended.set(
      Number(path[1]),
      written.filter((row) => row !== undefined),
    );
    return undefined;
  }

  /** `texts` has an entry per old row, undefined to remove it, and then the new rows. */
  private edit(node: CollectionNode, key: YamlNode | undefined, texts: readonly (string | undefined)[]): TextEdit[] {
    const { text } = this.source;
    const remaining = texts.filter((row) => row !== undefined);
    const [start, end] = this.span(node);
    const lineStart = (offset: number): number => text.lastIndexOf("\n", offset - 1) + 1;
    const lineEnd = (offset: number): number => offset + text.slice(offset).search(/\r?\n|$/);
    const last = this.span(node.items.at(-1));
    const edits: TextEdit[] = [];
    if (node.isFlow && (remaining.length !== node.items.length || remaining.length !== texts.length)) {
      const opening = text.slice(start + 1, this.span(node.items[0])[0]);
      const isSpread = remaining.length > 0 && node.items.length > 0 && /^\s*\n\s*$/.test(opening);
      const closing = /\s*$/.exec(text.slice(start, end - 1))?.[0];
      const inside = isSpread ? opening + remaining.join(`,${opening}`) + closing : remaining.join(", ");
      return [{ start, end, text: `[${inside}]` }];
    }
    for (const [index, item] of node.items.entries()) {
      const [from, to] = this.span(item);
      const row = texts[index];
      if (row !== undefined) {
        if (row !== text.slice(from, to)) edits.push({ start: from, end: to, text: row });
        continue;
      }
      // The row goes with its line, unless a comment needs that line.
      const dash = text.lastIndexOf("-", from - 1);
      const rest = text.slice(to, lineEnd(to));
      if (rest.includes("#")) edits.push({ start: dash, end: to + rest.indexOf("#"), text: "" });
      else edits.push({ start: lineStart(dash) - this.newline.length, end: lineEnd(to), text: "" });
    }
    const indent = " ".repeat(start - lineStart(start));
    const added = texts.slice(node.items.length).map((row) => `${this.newline}${indent}- ${row}`);
    if (added.length > 0) edits.push({ start: lineEnd(last[1]), end: lineEnd(last[1]), text: added.join("") });
    if (remaining.length === 0) {
      const colon = text.indexOf(":", key?.end) + 1;
      edits.push({ start: colon, end: colon, text: " []" });
    }
    return edits;
  }

  /** A block node's own range takes in the line break and comment after it. */
  private span(node: YamlNode | undefined): [number, number] {
    const { start = 0, end = 0 } = node ?? {};
    const inner = isCollection(node) && !node.isFlow ? node.items.at(-1) : undefined;
    return [start, inner ? this.span(inner)[1] : start + this.source.text.slice(start, end).trimEnd().length];
  }

  private write(row: Written): string {
    if (row === null) return "null";
    if (Array.isArray(row)) return `[${row.map((cell) => this.write(cell)).join(", ")}]`;
    if (typeof row !== "string") {
      const entries = Object.entries(row).map(([key, cell]) => `${this.write(key)}: ${this.write(cell as Written)}`);
      return `{ ${entries.join(", ")} }`;
    }
    const isPlain = this.isJson
      ? /^-?\d+(\.\d+)?$/.test(row) && String(Number(row)) === row
      : /^-?[\w/]([\w./=+ -]*[\w./=])?$/.test(row) && !/^null$/i.test(row);
    if (isPlain) return row;
    const toEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return JSON.stringify(row).replace(/[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g, toEscape);
  }
}

/** Rows that still match keep their place. The others take the places that fell free, and then go last. */
function arrange(
  old: readonly ExpectedRow[],
  columns: readonly string[],
  result: Result,
): { rows: (Written | undefined)[]; kept: boolean[] } {
  const fits = (row: ExpectedRow): boolean => row instanceof Map || [row].flat().length === columns.length;
  const patterns = old.every(fits) ? old.map((row) => toPattern(row, columns, [])) : [];
  const pairs = pairUp(patterns, result.rows, result.ordered);
  const paired = new Set(pairs);
  const unpaired = result.rows.filter((_, index) => !paired.has(index)).reverse();
  const kept = old.map((_, index) => pairs[index] !== undefined);
  const shape = (row: Row | undefined, model: ExpectedRow | undefined): Written | undefined => {
    const cells = row?.map((cell) => cell && escapeVariables(cell));
    if (!cells) return undefined;
    if (!(model instanceof Map)) return cells.length === 1 && !Array.isArray(model) ? cells[0] : cells;
    return Object.fromEntries([...model.keys()].map((name) => [name, cells[columnIndex(columns, name)]]));
  };
  const rows = old.map((model, index) => (kept[index] ? null : shape(unpaired.pop(), model)));
  return { rows: [...rows, ...unpaired.reverse().map((row) => shape(row, old.at(-1)))], kept };
}

function holdsAnchor(node: YamlNode | undefined): boolean {
  return node?.anchor !== undefined || (isCollection(node) && [...node.keys, ...node.items].some(holdsAnchor));
}

function comments(text: string): string[] {
  const found: string[] = [];
  for (const token of new Lexer().lex(text)) if (token.startsWith("#")) found.push(token.trimEnd());
  return found;
}

/**
 * The data and the comments of a file, as one text to compare. `1` and "1" give the same, as they do for the
 * validator.
 */
function meaningOf(data: unknown, text: string): string {
  return JSON.stringify([data, comments(text)], (_, value) =>
    ["number", "boolean"].includes(typeof value) ? String(value) : value,
  );
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
