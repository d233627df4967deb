import stringWidth from "string-width";
import { sum } from "../../../collections/sum.js";
import type { Result } from "../../../emulator/values/result.js";
import { columnNames } from "../../../scenario/expect/match-rows.js";
import { printable, printableInFull, style } from "../../terminal/terminal.js";

/** One huge value must not pad every other row to its size. */
const MAX_COLUMN_WIDTH = 200;
const MIN_COLUMN_WIDTH = 12;

/** Beeline's box. Cells are folded to keep it within `maxWidth`, as far as that leaves them readable. */
export function* resultTable(result: Result, maxWidth: number = process.stdout.columns || Infinity): Generator<string> {
  const heading = columnNames(result).map(printable);
  const { rows } = result;
  const show = (cell?: string | null): string => printableInFull(cell ?? "NULL");
  const natural = heading.map((name, index) =>
    rows.reduce((width, row) => Math.max(width, stringWidth(show(row[index]))), stringWidth(name)),
  );
  const tableWidth = (cap: number): number => 1 + sum(natural, (width) => Math.min(width, cap) + 3);
  let cap = MAX_COLUMN_WIDTH;
  while (cap > MIN_COLUMN_WIDTH && tableWidth(cap) > maxWidth) cap--;
  const widths = natural.map((width) => Math.min(width, cap));
  const rule = style.dim(`+${widths.map((width) => "-".repeat(width + 2)).join("+")}+`);
  const bar = style.dim("|");
  const lines = (cells: readonly string[], paint: (cell: string) => string = String): string[] => {
    const pieces = cells.map((cell) => (maxWidth === Infinity ? [cell] : fold(cell, cap)));
    return Array.from({ length: Math.max(...pieces.map(({ length }) => length)) }, (_, line) => {
      const shown = widths.map((width, index) => {
        const piece = pieces[index]?.[line] ?? "";
        return ` ${paint(piece)}${" ".repeat(Math.max(0, width - stringWidth(piece)))} ${bar}`;
      });
      return bar + shown.join("");
    });
  };
  yield* [rule, ...lines(heading, style.bold), rule];
  for (const row of rows) yield* lines(row.map(show));
  yield rule;
}

function fold(cell: string, width: number): string[] {
  if (stringWidth(cell) <= width) return [cell];
  const pieces: string[] = [];
  let [start, end, used] = [0, 0, 0];
  for (const character of cell) {
    const needed = stringWidth(character);
    if (used + needed > width) {
      pieces.push(cell.slice(start, end));
      [start, used] = [end, 0];
    }
    end += character.length;
    used += needed;
  }
  return [...pieces, cell.slice(start)];
}
