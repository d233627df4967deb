// Users' text on a terminal stays text: it moves no cursor, sets no colour and reorders nothing.

import { Chalk, supportsColor } from "chalk";
import stringWidth from "string-width";
import { abridge } from "../../collections/abridge.js";
import { replaceEach } from "../../collections/text-builder.js";
import { printable, printableInFull, printableLines } from "../../scenario/narration/printable.js";

export { printable, printableInFull, printableLines };

export const style = new Chalk({ level: process.env.NO_COLOR || !supportsColor ? 0 : supportsColor.level });

/** For text that goes to a file or into an error. */
export const PLAIN = new Chalk({ level: 0 });

const CHARACTERS_PER_WRITE = 2 ** 20;

/** The lines of a large table need not fit in the heap together. */
export function print(lines: Iterable<string>, stream: NodeJS.WritableStream = process.stdout): void {
  let text = "";
  for (const line of lines) {
    text += `${line}\n`;
    if (text.length < CHARACTERS_PER_WRITE) continue;
    stream.write(text);
    text = "";
  }
  if (text !== "") stream.write(text);
}

const MAX_PROSE_WIDTH = 100;

/** Prose as printable lines that fit the terminal, with `margin` columns to spare. */
export function wrap(text: string, margin = 0): string[] {
  const width = Math.min(process.stdout.columns || MAX_PROSE_WIDTH, MAX_PROSE_WIDTH) - margin - 1;
  return printableLines(text).flatMap((paragraph) => {
    const [first = "", ...words] = paragraph.split(" ");
    const lines: string[] = [];
    let line = first;
    for (const word of words) {
      if (stringWidth(`${line} ${word}`) <= width) line += ` ${word}`;
      else {
        lines.push(line);
        line = word;
      }
    }
    return [...lines, line];
  });
}

/** As `wrap`, with `lead` before the first line. The other lines stand under its text. */
export function wrapAfter(lead: string, text: string): string[] {
  const margin = widthOf(lead);
  return wrap(text, margin).map((line, index) => (index === 0 ? lead : " ".repeat(margin)) + line);
}

/** Empty lines stay empty. */
export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

/** The fields of the JSON reports that hold words for a person. Rows and scenarios are data, and stay whole. */
const PROSE_FIELDS = new Set(["message", "name", "effect", "reason"]);

function abridgeProse(key: string, value: unknown): unknown {
  return typeof value === "string" && PROSE_FIELDS.has(key) ? abridge(value) : value;
}

/** A whole JSON report. JSON lets some characters through that a terminal would obey. */
export function printableJson(report: object): string {
  return `${replaceEach(JSON.stringify(report, abridgeProse, 2), /[^\n -~]+/g, ([run]) => printableInFull(run))}\n`;
}

const MAX_PADDING = 80;

/** In terminal cells, of which a CJK character takes two. */
export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

/** Lines in which the cells of each column start at the same place. */
export function alignColumns(rows: readonly (readonly string[])[], separator = "  "): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, widthOf(cell));
  }
  return rows.map((row) =>
    row
      .map((cell, index) => cell + " ".repeat(Math.max(0, Math.min(widths[index] ?? 0, MAX_PADDING) - widthOf(cell))))
      .join(separator)
      .trimEnd(),
  );
}

const CLEAR_LINE = "\r\x1b[K";

/** Rewrites one line of standard error, on a terminal only. An empty text clears it. */
export function showProgress(text: string): void {
  const { isTTY, columns } = process.stderr;
  if (!isTTY) return;
  // A line that wraps cannot be cleared.
  const room = (columns || 80) - 1;
  let line = printable(text).slice(0, room);
  while (widthOf(line) > room) line = line.slice(0, -1);
  process.stderr.write(CLEAR_LINE + line);
}
