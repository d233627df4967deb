// Why a file did not pass, in lines for a person: the place, the step, and a diff of rows.

import type { ChalkInstance } from "chalk";
import { abridge } from "../../collections/abridge.js";
import { plural } from "../../collections/plural.js";
import type { RowDifference } from "../../invariants/verdicts/violation.js";
import type { Row } from "../../scenario/expect/match-rows.js";
import { distinguish, showCell } from "../../scenario/narration/printable.js";
import type { YamlSource } from "../../scenario/read/yaml-source.js";
import type { PlacedFailure } from "../../scenario/run/scenario-runner.js";
import type { RunReport } from "../scenario-files/run-file.js";
import { alignColumns, printable, printableLines, widthOf } from "../terminal/terminal.js";

const MAX_PROBLEMS = 20;
const MAX_ROWS = 20;
const MAX_EXCERPT_LINES = 12;
const MAX_LINE_LENGTH = 200;

/** Paragraphs, each followed by an empty line. */
export function details(report: RunReport, style: ChalkInstance): string[] {
  const { file, source, problems, skip, run, bug } = report;
  const heading = (message: string, line?: number, column?: number): string[] => {
    const [first = "", ...rest] = printableLines(message);
    const place = line === undefined ? file : `${file}:${line}:${column}`;
    return [`${style.cyan(printable(place))}: ${style.bold(first)}`, ...rest];
  };
  const paragraphs = skip ? [heading(skip.message, skip.line, skip.column)] : [];
  for (const { message, line, column } of problems.slice(0, MAX_PROBLEMS)) {
    const pointer = source && line && column ? pointAt(source, line, column, style) : [];
    paragraphs.push([...heading(message, line, column), ...pointer]);
  }
  if (problems.length > MAX_PROBLEMS)
    paragraphs.push([`And ${plural(problems.length - MAX_PROBLEMS, "more problem")}.`]);
  for (const failure of run?.failures ?? []) {
    const iteration = failure.iteration === undefined ? "" : ` (with \${i} = ${failure.iteration})`;
    const step = source ? excerpt(source, failure, style) : [];
    paragraphs.push([...heading(failure.message + iteration, failure.line, failure.column), ...step]);
    if (failure.rows) paragraphs.push(diff(failure.rows, style));
  }
  if (bug) paragraphs.push([...heading("This is a bug in hivesim, not in the scenario."), ...printableLines(bug)]);
  return paragraphs.flatMap((paragraph) => [...paragraph, ""]);
}

/** The names of the columns and then the rows, aligned. */
export function table(columns: readonly string[], rows: readonly Row[]): string[] {
  return alignColumns([columns.map(printable), ...rows.map((row) => row.map(showCell))], " | ").map(abridge);
}

function sourceLine(source: YamlSource, line: number, isMarked: boolean, style: ChalkInstance): string {
  const text = source.line(line);
  const [shown] = printableLines(text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}...` : text);
  return `${isMarked ? style.red(">") : " "} ${style.dim(`${String(line).padStart(4)} |`)} ${shown}`.trimEnd();
}

function pointAt(source: YamlSource, line: number, column: number, style: ChalkInstance): string[] {
  const shown = sourceLine(source, line, true, style);
  if (column > MAX_LINE_LENGTH) return [shown];
  const before = printable(
    source
      .line(line)
      .slice(0, column - 1)
      .replaceAll("\t", " "),
  );
  const gutter = style.dim(`${" ".repeat(String(line).padStart(4).length)} |`);
  return [shown, `  ${gutter} ${" ".repeat(widthOf(before))}${style.red("^")}`];
}

/** The step, or of a long one its first line and those around the failure. */
function excerpt(source: YamlSource, { stepPath, line }: PlacedFailure, style: ChalkInstance): string[] {
  const step = stepPath && source.nodeAt(stepPath);
  if (!step) return [sourceLine(source, line, true, style)];
  const first = source.placeAt(step.start).line;
  const last = source.placeAt(source.text.slice(0, step.end).trimEnd().length - 1).line;
  if (line < first || line > last) return [sourceLine(source, line, true, style)];
  const lines: string[] = [];
  const gap = style.dim("   ... |");
  for (let number = first; number <= last; number++) {
    const isShown = last - first < MAX_EXCERPT_LINES || number === first || Math.abs(number - line) <= 3;
    if (isShown) lines.push(sourceLine(source, number, number === line, style));
    else if (lines.at(-1) !== gap) lines.push(gap);
  }
  return lines;
}

export function diff({ columns, missing, unexpected, others = [] }: RowDifference, style: ChalkInstance): string[] {
  const groups = [
    { rows: others, mark: " ", paint: style.dim, label: "" },
    { rows: missing, mark: "-", paint: style.red, label: "- expected, but missing" },
    { rows: unexpected, mark: "+", paint: style.green, label: "+ came out, but not expected" },
  ].filter(({ rows }) => rows.length > 0);
  const shownRows = groups
    .flatMap(({ rows }) => rows.slice(0, MAX_ROWS))
    .map((row) => row.map((cell) => cell && abridge(cell)));
  const [header, ...body] = table(columns, distinguish(shownRows));
  const lines = [`    ${style.bold(header)}`];
  for (const { rows, mark, paint } of groups) {
    lines.push(...body.splice(0, Math.min(rows.length, MAX_ROWS)).map((row) => paint(`  ${mark} ${row}`)));
    if (rows.length > MAX_ROWS) lines.push(paint(`  ${mark} and ${plural(rows.length - MAX_ROWS, "more row")}`));
  }
  const legend = groups.filter(({ label }) => label).map(({ label }) => label);
  return legend.length > 0 ? [...lines, style.dim(`  (${legend.join("; ")})`)] : lines;
}
