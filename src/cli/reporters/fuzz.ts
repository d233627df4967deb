// The report of `hivesim fuzz` for people.
import { sum } from "../../collections/sum.js";
import { RULES } from "../../fuzz/cases/setup.js";
import { causeOf } from "../../fuzz/shrinker/report.js";
import { plural } from "../../scenario/format/problem.js";
import { printable, printableLines, style } from "../terminal/terminal.js";
import { diff } from "./details.js";
import type { FindingEntry, FuzzReport } from "./fuzz-json.js";

const WIDTH = 110;
const LABEL_WIDTH = 10;
/** The others are too long to list, and the JSON report has them. */
const LISTED: readonly string[] = ["versions", "steps", "errors"];

/** A merged report has no `elapsedMs`. */
export function progressLine({ seed, runs, steps, findings, interrupted }: FuzzReport, elapsedMs?: number): string {
  const isShrinking = findings.some(({ kind }) => !kind);
  return [
    `seed ${seed}`,
    plural(runs, "run"),
    plural(steps, "step"),
    ...(elapsedMs ? [`${(elapsedMs / 1000).toFixed(0)} s`, `${Math.round((steps * 1000) / elapsedMs)} steps/s`] : []),
    plural(findings.length, "finding"),
    ...(isShrinking ? ["shrinking"] : interrupted ? ["interrupted"] : []),
  ].join(" · ");
}

export function prettyFuzzReport(report: FuzzReport, elapsedMs?: number): string {
  const findings = report.findings.flatMap(findingLines);
  const mark = findings.length > 0 ? style.red("✗") : style.green("✓");
  return [...findings, ...coverageLines(report), "", `${mark} ${progressLine(report, elapsedMs)}`, ""].join("\n");
}

function findingLines(finding: FindingEntry): string[] {
  const {
    run,
    runs,
    kind,
    rule,
    quirks = [],
    message = "",
    diff: rows,
    steps = 0,
    replays,
    file,
    scenario = "",
  } = finding;
  if (!kind) return [`${style.red("✗")} Run ${run} failed, and there was no time to shrink it.`, ""];
  const facts = [`run ${run}`, runs > 1 && `and ${runs - 1} more`].filter(Boolean).join(" ");
  const lines = [
    ...(kind === "bug" ? ["This is a bug in hivesim."] : []),
    ...printableLines(message),
    ...(rows ? diff(rows, style) : []),
    ...causeOf({ kind, rule, quirks }).map((line) => style.bold(printable(line))),
    ...(replays ? [] : [style.yellow("The scenario does not fail in the same way when it is run from its file.")]),
    ...(file
      ? [style.cyan(printable(`Replay: hivesim run --trace ${file}`))]
      : ["", ...printableLines(scenario).map((line) => style.dim(line)), "", "--out DIR writes this to a file."]),
  ];
  const title = style.bold(printable(rule ? `${kind}, when the operator ${RULES[rule]}` : kind));
  const heading = `${style.red("✗")} ${title} ${style.dim(`${facts}, shrunk to ${plural(steps, "step")}`)}`;
  return [heading, ...lines.map((line) => line && `  ${line}`), ""];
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
      ...wrap(category, items),
      ...(missing?.length ? wrap("  never", missing).map((line) => style.yellow(line)) : []),
    ];
  });
}

function wrap(label: string, items: readonly string[]): string[] {
  const lines = [label.padEnd(LABEL_WIDTH)];
  for (const [index, item] of items.entries()) {
    if ((lines.at(-1)?.length ?? 0) + item.length > WIDTH) lines.push(" ".repeat(LABEL_WIDTH));
    lines[lines.length - 1] += index < items.length - 1 ? `${item}, ` : item;
  }
  return lines.map((line) => printable(line.trimEnd()));
}
