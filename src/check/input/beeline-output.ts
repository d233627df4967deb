// Reads what Beeline prints, in any of its output formats. Every line keeps its number, for messages.
import type { ScriptStatement } from "../../emulator/hiveql/parser/split.js";
import { readSqlFile } from "../../scenario/format/sql-file.js";

/**
 * Beeline's formats other than `table`, whose frames `readSqlFile` strips. `sign` matches a line that only this format
 * prints, and `cellOf` takes the format's markup off a line.
 */
const FORMATS: readonly { readonly sign: RegExp; cellOf(line: string): string }[] = [
  // vertical
  { sign: /^createtab_stmt {2}CREATE /m, cellOf: (line) => line.replace(/^createtab_stmt {2}/, "") },
  // csv and tsv, which quote every cell and escape nothing
  { sign: /^'CREATE [A-Z ]+ `.*'\r?$/m, cellOf: (line) => line.replace(/^'(.*)'$/s, "$1") },
  // csv2, tsv2 and dsv with disable.quoting.for.sv=false
  {
    sign: /^"(?: {2}[`']|CREATE [A-Z ]+ `).*"\r?$/m,
    cellOf: (line) => line.replace(/^"(.*)"$/s, (_, cell: string) => cell.replaceAll('""', '"')),
  },
  // Otherwise those three quote a cell that holds the separator with a zero byte.
  { sign: /^\0/m, cellOf: (line) => line.replace(/^\0(.*)\0$/s, "$1") },
];

/** Lines that end a printed definition: a client's last words, a shell's prompt, and the heading of another result. */
const BETWEEN_RESULTS =
  /^(?:[\d,]+ rows? selected|Time taken: |(?:\[[\w.-]+@[^\]]+\]|[\w.-]+@[\w.-]+:\S*|-?bash-[\d.]+)[$#](?: |$)|createdb_stmt$)/;

/** `readSqlFile` ends a statement at a prompt. */
const EMPTY_PROMPT = "beeline>";

/** Stands for an error that the client printed, whose own text may open a quote, as in "doesn't have". */
export const CLIENT_ERROR = "Error: printed by the client";

export function plainLines(text: string): string[] {
  const formats = FORMATS.filter(({ sign }) => sign.test(text));
  return text
    .split(/\r?\n/)
    .map((line) => formats.reduce((row, { cellOf }) => cellOf(row), line))
    .map((line) => (BETWEEN_RESULTS.test(line) ? EMPTY_PROMPT : line))
    .map((line) => (/^(FAILED|Error): /.test(line) ? `${CLIENT_ERROR};` : line));
}

const BORDER = /^\+-[-+]*\+\s*$/;
const HEADER_ROW = /^\| +createtab_stmt +\|/;
const PRINTED_CREATE = /^(?:\| )?CREATE\s(?:[A-Z]+\s)*(?:TABLE|VIEW)\s`/;

/**
 * The statements of a script or of collected output. Each frame is read by itself: where Beeline has cut a long line
 * off inside a quote, that quote must not swallow the definitions after it.
 */
export function statementsOf(lines: readonly string[]): ScriptStatement[] {
  const starts = [0, ...[...lines.keys()].filter((index) => index > 0 && opensFrame(lines, index))];
  return starts.flatMap((start, index) =>
    readSqlFile(`${lines.slice(start, starts[index + 1]).join("\n")}\n`, {})
      .map(({ text, line }) => ({
        text,
        line: start + line,
      }))
      // `readSqlFile` moves views after tables. That is undone here, since `inCreationOrder` orders all files at once.
      .sort((a, b) => a.line - b.line),
  );
}

/** The numbers of the lines at which a printed definition starts, to judge by their looks alone. */
export function definitionLines(lines: readonly string[]): number[] {
  const followsHeader = (index: number): boolean =>
    opensFrame(lines, index - 3) && HEADER_ROW.test(lines[index - 2] ?? "");
  return lines.flatMap((line, index) => (PRINTED_CREATE.test(line) || followsHeader(index) ? [index + 1] : []));
}

function opensFrame(lines: readonly string[], index: number): boolean {
  return BORDER.test(lines[index] ?? "") && !lines[index - 1]?.startsWith("|") && !!lines[index + 1]?.startsWith("|");
}
