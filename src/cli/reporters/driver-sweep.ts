// The report of `hivesim sweep --driver` for a person.

import { plural } from "../../collections/plural.js";
import { type Cause, causesOf, driverTally } from "../../driver-sweep/causes.js";
import type { SentStatement } from "../../driver-sweep/cycle-watcher.js";
import { describeFault } from "../../driver-sweep/fault.js";
import { type Attempt, describeExit } from "../../driver-sweep/finding.js";
import type { PlayedCase } from "../../driver-sweep/play-case.js";
import type { DriverCase } from "../../driver-sweep/sweep.js";
import { showCell } from "../../scenario/narration/printable.js";
import { tallyByPoint } from "../../sweep/tally.js";
import type { DriverReport } from "../scenario-files/driver-sweep-file.js";
import { replayLine } from "../terminal/command-line.js";
import { indented, printable, printableLines, style } from "../terminal/terminal.js";
import { details, diff } from "./details.js";
import type { DriverEntry, DriverInvocation } from "./driver-sweep-json.js";
import { fileSection } from "./pretty.js";
import { openingLines } from "./sweep.js";

const MAX_STATEMENTS = 12;
const MAX_OUTPUT_LINES = 12;
const MAX_CELL_LENGTH = 300;

const HIVES_FAULTS =
  "Hive's faults: hivesim's own policy fails these cases too, so they do not count against the program.";

export function driverSection(report: DriverReport, entry: DriverEntry, invocation: DriverInvocation): string {
  return fileSection(report, [...openingLines(entry), ...reportLines(report, invocation)]);
}

function reportLines(report: DriverReport, invocation: DriverInvocation): string[] {
  const { cases, run, baseline } = report;
  const lines = [
    ...(run?.failures.length ? ["The scenario fails with hivesim's own policy, so the program was not run.", ""] : []),
    ...details(report, style),
  ];
  if (baseline && "finding" in baseline.verdict) {
    const { cause, kind } = baseline.verdict.finding;
    const heading = kind === "no-start" ? `${cause}: ${invocation.command}` : `${cause}, even without a fault`;
    lines.push("", style.bold(printable(heading)), ...indented(caseLines(baseline, report, invocation)));
  }
  const causes = causesOf(cases);
  for (const cause of causes) {
    if (cause === causes.find(({ isHivesFault }) => isHivesFault)) lines.push("", style.yellow(HIVES_FAULTS));
    lines.push("", ...causeLines(cause, report, invocation));
  }
  if (invocation.isOneCase && causes.length === 0) {
    lines.push(...cases.flatMap((swept) => ["", ...caseLines(swept, report, invocation)]));
  }
  return lines;
}

function causeLines({ finding, cases }: Cause, report: DriverReport, invocation: DriverInvocation): string[] {
  const points = tallyByPoint(cases, driverTally).map(({ point, cases: count }) => `${point} (${count})`);
  return [
    style.bold(printable(finding.cause)),
    ...indented([
      ...(cases.length > 1 ? [`${cases.length} cases, at ${points.join(", ")}. This is the first.`] : []),
      ...caseLines(cases[0], report, invocation),
    ]),
  ];
}

function caseLines(played: PlayedCase | DriverCase, report: DriverReport, invocation: DriverInvocation): string[] {
  const { verdict, story } = played;
  const swept = "hit" in played ? played : undefined;
  const finding = "finding" in verdict ? verdict.finding : undefined;
  const writtenTo = report.written.get(played);
  const lines = [
    ...(swept ? [printable(`The fault: ${describeFault(swept)}, at line ${swept.cycle.line}.`)] : []),
    ...(finding ? printableLines(finding.message) : []),
    ...(finding?.rows ? diff(finding.rows, style) : []),
    ...(swept?.isHivesFault && story?.quirks.length ? [`Quirks that acted: ${story.quirks.join(", ")}.`] : []),
  ];
  const attempts = story?.attempts ?? [];
  if (finding?.kind === "no-start") return [...lines, ...outputLines(attempts.at(-1)?.output ?? "", false)];
  if (invocation.isOneCase) lines.push("", ...attempts.flatMap((attempt) => attemptLines(attempt, true, true)));
  else if (!swept?.isHivesFault) lines.push("", ...shortStory(attempts, swept?.cycle.number ?? 1));
  if (swept) lines.push(style.cyan(printable(`Rerun: ${invocation.rerun(report.file, swept)}`)));
  if (writtenTo) lines.push(replayLine(writtenTo));
  return lines;
}

/** From the cycle of the fault on: each cycle's first two attempts and the last, whose output is shown too. */
function shortStory(attempts: readonly Attempt[], firstCycle: number): string[] {
  const last = attempts.at(-1);
  return attempts.flatMap((attempt) => {
    const isShown = attempt === last || (attempt.cycle >= firstCycle && attempt.number <= 2);
    return isShown ? attemptLines(attempt, false, attempt === last) : [];
  });
}

function attemptLines(attempt: Attempt, isWhole: boolean, showsOutput: boolean): string[] {
  const { cycle, number, exit, statements, output } = attempt;
  const shown = isWhole ? statements : statements.slice(-MAX_STATEMENTS);
  const omitted = attempt.omitted + statements.length - shown.length;
  const width = Math.max(...shown.map(({ cluster }) => cluster.length));
  return [
    `Cycle ${cycle}, attempt ${number} ${describeExit(exit)}${statements.length === 0 ? ", and sent no statement" : ""}.`,
    ...indented([
      ...(omitted > 0 ? [style.dim(`(${plural(omitted, "earlier statement")})`)] : []),
      ...shown.flatMap((statement) => statementLines(statement, width)),
      ...(showsOutput && output.trim() ? outputLines(output, isWhole) : []),
    ]),
  ];
}

function statementLines({ cluster, sql, row, error, wasHit }: SentStatement, width: number): string[] {
  const answer = error
    ? style.red(`✗ ${oneLine(error.message)}`)
    : row && style.dim(`→ ${oneLine(row.map(showCell).join(", "))}`);
  return [
    `${style.dim(cluster.padEnd(width))}  ${oneLine(sql)}${wasHit ? style.yellow("  ← the fault") : ""}`,
    ...(answer ? [`${" ".repeat(width)}  ${answer}`] : []),
  ];
}

function outputLines(output: string, isWhole: boolean): string[] {
  if (!output.trim()) return ["It printed nothing."];
  const lines = printableLines(output);
  const shown = isWhole ? lines : lines.slice(-MAX_OUTPUT_LINES).map(cut);
  return [
    shown.length < lines.length ? "Its output ends:" : "Its output:",
    ...shown.map((line) => style.dim(`| ${line}`)),
  ];
}

function oneLine(text: string): string {
  return cut(printable(text.trim().replace(/\s*\n\s*/g, " ")));
}

function cut(line: string): string {
  return line.length > MAX_CELL_LENGTH ? `${line.slice(0, MAX_CELL_LENGTH)}...` : line;
}
