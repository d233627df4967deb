// The report of `hivesim check`, for people.

import type { OutageFinding } from "../../check/rehearsal/outage.js";
import type { StatementFinding } from "../../check/rehearsal/script-changes.js";
import type { CheckReport } from "../../check/report/check.js";
import type { TableFinding } from "../../check/report/tables.js";
import { type Standing, VERDICTS } from "../../check/report/verdicts.js";
import {
  bootstrapWarning,
  byVerdict,
  type Cause,
  kindChange,
  outageRemarks,
  outageTitle,
  replicationChange,
  retentionRows,
  STANDINGS,
  scriptGroups,
  scriptTotals,
  titleOf,
  unreadTitle,
} from "../../check/report/wording.js";
import { quote } from "../../invariants/verdicts/wording.js";
import { alignColumns, printable, style, wrapAfter } from "../terminal/terminal.js";

const LOOKS: Readonly<Record<Standing, { mark: string; paint(text: string): string }>> = {
  lost: { mark: "✗", paint: style.red },
  unprotected: { mark: "!", paint: style.yellow },
  "not-checked": { mark: "?", paint: style.cyan },
  held: { mark: "✓", paint: style.green },
};

export function prettyCheckReport(report: CheckReport): string {
  const { tables, outage, script, unread, assumptions, notices } = report;
  const warning = bootstrapWarning(report);
  const sections = [
    [style.bold(titleOf(report))],
    warning ? [heading("lost", warning.title), ...warning.remarks.flatMap((remark) => wrapAfter("    ", remark))] : [],
    ...tableSections(tables),
    outage ? outageSection(outage) : [],
    script ? scriptSection(script.file, script.statements) : [],
    listSection(unreadTitle(report), unread),
    listSection("Assumed", assumptions),
    listSection("Notices", notices),
    [totalsLine(report)],
  ];
  return `${sections.flatMap((lines) => (lines.length > 0 ? [lines.join("\n")] : [])).join("\n\n")}\n`;
}

function heading(standing: Standing, text: string): string {
  const { mark, paint } = LOOKS[standing];
  return style.bold(paint(`${mark} ${printable(text)}`));
}

function tableSections(tables: readonly TableFinding[]): string[][] {
  const cells = tables.map((each) => [
    printable(each.table),
    kindChange(each),
    `replicated: ${replicationChange(each)}`,
  ]);
  const aligned = alignColumns(cells);
  const lines = new Map(tables.map((each, index) => [each, `  ${aligned[index]}`]));
  const causeLines = ({ tables: alike, problem, departure, symptom, remedy }: Cause): string[] => [
    ...alike.map((each) => lines.get(each) ?? ""),
    ...(problem ? wrapAfter("    ", problem) : []),
    ...(departure ? wrapAfter(style.dim("    Cause:  "), `${departure}. ${symptom}`) : []),
    ...(remedy ? wrapAfter(style.dim("    Remedy: "), remedy) : []),
  ];
  return byVerdict(tables).map(({ verdict, count, causes }) => {
    const { standing, title } = VERDICTS[verdict];
    return [heading(standing, `${title} (${count})`), causes.map((cause) => causeLines(cause).join("\n")).join("\n\n")];
  });
}

function outageSection(outage: OutageFinding): string[] {
  const rows = retentionRows(outage).map(([setting, current, least]) => [setting, `is ${current}`, `least: ${least}`]);
  return [
    heading(outage.survives ? "held" : "lost", outageTitle(outage)),
    ...alignColumns(rows).map((line) => `  ${line}`),
    ...outageRemarks(outage).flatMap((remark) => wrapAfter("    ", remark)),
  ];
}

function scriptSection(file: string, statements: readonly StatementFinding[]): string[] {
  const groups = scriptGroups(statements);
  const statementLines = ({ line, statement, before, after, departure }: StatementFinding): string[] => [
    `    ${style.dim(`line ${line}:`)} ${printable(quote(statement).slice(1, -1))}`,
    ...(before === after
      ? wrapAfter("      ", before)
      : [...wrapAfter(style.dim("      Before: "), before), ...wrapAfter(style.dim("      After:  "), after)]),
    ...(departure ? wrapAfter(style.dim("      Cause:  "), departure) : []),
  ];
  return [
    style.bold(`Statements of ${printable(file)}: ${scriptTotals(statements)}`),
    ...groups
      .filter(({ verdict }) => verdict !== "same")
      .flatMap((group) => [`  ${style.underline(group.title)}`, ...group.statements.flatMap(statementLines)]),
  ];
}

function listSection(title: string, items: readonly string[]): string[] {
  return items.length > 0
    ? [style.bold(title), ...items.flatMap((item) => wrapAfter(style.dim("  - "), printable(item)))]
    : [];
}

function totalsLine({ totals, unread }: CheckReport): string {
  const counts = (Object.keys(STANDINGS) as Standing[]).map((standing) => {
    const text = `${totals[standing]} ${STANDINGS[standing].label}`;
    return totals[standing] > 0 ? style.bold(LOOKS[standing].paint(text)) : text;
  });
  return [...counts, ...(unread.length > 0 ? [style.bold(style.red(`${unread.length} not read`))] : [])].join(", ");
}
