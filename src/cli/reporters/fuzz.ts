// The report of `hivesim fuzz` for people.

import { plural } from "../../collections/plural.js";
import { sum } from "../../collections/sum.js";
import { RULES } from "../../fuzz/cases/setup.js";
import { causeOf } from "../../fuzz/shrinker/report.js";
import { replayLine } from "../terminal/command-line.js";
import { indented, printable, printableLines, style } from "../terminal/terminal.js";
import { diff } from "./details.js";
import type { FindingEntry, FuzzReport } from "./fuzz-json.js";

const WIDTH = 110;
const LABEL_WIDTH = 10;
/** The categories of coverage that are listed by name. The others are too long, and the JSON report has them. */
const LISTED: readonly string[] = ["versions", "steps", "errors"];
/** Below this, the start of the threads is much of a campaign's time. */
const MIN_RATED_MS = 5000;

/** The line of progress, which also ends the report. A merged report has no `elapsedMs`. */
export function totalsLine({ seed, runs, steps, findings, interrupted }: FuzzReport, elapsedMs = 0): string {
  const isShrinking = findings.some(({ kind }) => !kind);
  // Shrinking takes time and counts no steps, so after a finding a rate would mislead.
  const hasRate = elapsedMs >= MIN_RATED_MS && findings.length === 0;
  return [
    `seed ${seed}`,
    plural(runs, "run"),
    plural(steps, "step"),
    ...(elapsedMs > 0 ? [`${Math.ceil(elapsedMs / 1000)} s`] : []),
    ...(hasRate ? [`${plural(Math.round((steps * 1000) / elapsedMs), "step")}/s`] : []),
    plural(findings.length, "finding"),
    ...(isShrinking ? ["shrinking"] : interrupted ? ["interrupted"] : []),
  ].join(" · ");
}

/** The findings come after all that is long, so that they stay on the screen. */
export function prettyFuzzReport(report: FuzzReport, elapsedMs?: number): string {
  const { findings } = report;
  const mark = findings.length > 0 ? style.red("✗") : style.green("✓");
  const paragraphs = [
    coverageLines(report),
    ...findings.filter(({ file, scenario }) => scenario && !file).map(scenarioLines),
    ...findings.map(findingLines),
    [`${mark} ${totalsLine(report, elapsedMs)}`],
  ];
  return paragraphs.map((lines) => `${lines.join("\n")}\n`).join("\n");
}

function scenarioLines({ run, scenario = "" }: FindingEntry): string[] {
  return [`The scenario of run ${run}:`, ...indented(printableLines(scenario).map((line) => style.dim(line)))];
}

function findingLines(finding: FindingEntry): string[] {
  const { run, runs, kind, rule, quirks = [], message = "", diff: rows, steps = 0, replays, file } = finding;
  if (!kind) return [`${style.red("✗")} Run ${run} failed, and there was no time to shrink it.`];
  const facts = [`run ${run}`, runs > 1 && `and ${runs - 1} more`].filter(Boolean).join(" ");
  const lines = [
    ...(kind === "bug" ? ["This is a bug in hivesim."] : []),
    ...printableLines(message),
    ...(rows ? diff(rows, style) : []),
    ...causeOf({ kind, rule, quirks }).map((line) => style.bold(printable(line))),
    ...(replays ? [] : [style.yellow("The scenario does not fail in the same way when it is run from its file.")]),
    file ? replayLine(file) : "Its scenario is printed above. --out DIR writes it to a file.",
  ];
  const title = style.bold(printable(rule ? `${kind}, when the operator ${RULES[rule]}` : kind));
  return [
    `${style.red("✗")} ${title} ${style.dim(`${facts}, shrunk to ${plural(steps, "step")}`)}`,
    ...indented(lines),
  ];
}

function coverageLines({ exercised, never }: FuzzReport): string[] {
  return Object.entries(exercised).flatMap(([category, counts]) => {
    const entries = Object.entries(counts).sort((a, b) => b[1] - a[1]);
    const total = sum(entries, ([, times]) => times);
    const missing = never[category];
    const all = missing ? ` of ${entries.length + missing.length}` : "";
    const items = LISTED.includes(category)
      ? entries.map(([key, times]) => `${key} ×${times}`)
      : [`${entries.length}${all} kinds`, plural(total, "time")];
    return [
      ...labelledList(category, items),
      ...(missing?.length ? labelledList("  never", missing).map((line) => style.yellow(line)) : []),
    ];
  });
}

function labelledList(label: string, items: readonly string[]): string[] {
  const lines = [label.padEnd(LABEL_WIDTH)];
  for (const [index, item] of items.entries()) {
    if ((lines.at(-1)?.length ?? 0) + item.length > WIDTH) lines.push(" ".repeat(LABEL_WIDTH));
    lines[lines.length - 1] += index < items.length - 1 ? `${item}, ` : item;
  }
  return lines.map((line) => printable(line.trimEnd()));
}
