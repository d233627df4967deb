// The report of `hivesim check` as one page, which has no script and loads nothing.

import { printableLines } from "../../scenario/narration/printable.js";
import type { OutageFinding } from "../rehearsal/outage.js";
import type { StatementFinding } from "../rehearsal/script-changes.js";
import type { CheckReport } from "./check.js";
import { CHECK_PAGE_STYLE } from "./page-style.js";
import { type Standing, VERDICTS } from "./verdicts.js";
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
} from "./wording.js";

/** A longer list of tables starts folded. */
const MAX_OPEN_TABLES = 25;

class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | null | false | readonly Part[];

/** Escapes every part that is not markup itself, so users' text stays text. */
function html(pieces: TemplateStringsArray, ...parts: Part[]): Markup {
  const sourceOf = (part: Part): string => {
    if (part instanceof Markup) return part.source;
    if (Array.isArray(part)) return part.map(sourceOf).join("");
    if (part === null || part === false) return "";
    return printableLines(String(part))
      .join("\n")
      .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
  };
  return new Markup(String.raw({ raw: pieces }, ...parts.map(sourceOf)));
}

/** `maker` names the program in the footer. */
export function checkPage(report: CheckReport, maker: string): string {
  const { tables, totals, outage, script, unread, assumptions, notices } = report;
  const warning = bootstrapWarning(report);
  const standings = Object.keys(STANDINGS) as Standing[];
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${titleOf(report)} - hivesim</title>
<link rel="icon" href="data:,">
<style>${new Markup(CHECK_PAGE_STYLE)}</style>
<header>
<p class="soft">${titleOf(report)}</p>
<h1>${headline(report)}</h1>
<div class="bar" aria-hidden="true">${standings.map((standing) => totals[standing] > 0 && html`<i class="${standing}" style="flex:${totals[standing]}"></i>`)}</div>
<ul class="totals">${standings.map(
    (standing) =>
      html`<li class="${standing}"><b>${totals[standing]}</b> <strong>${STANDINGS[standing].label}</strong> <span>${STANDINGS[standing].meaning}</span></li>`,
  )}</ul>
</header>
<main>
${warning ? html`<section class="lost"><h2>${warning.title}</h2><article>${warning.remarks.map((remark) => html`<p>${remark}</p>`)}</article></section>` : null}
${byVerdict(tables).map(({ verdict, count, causes }) => {
  const { standing, title } = VERDICTS[verdict];
  return html`<section class="${standing}"><h2>${title} <span>${count}</span></h2>${causes.map(causeCard)}</section>\n`;
})}
${outage && outageSection(outage)}
${script && scriptSection(script.file, script.statements)}
${listSection(unreadTitle(report), unread)}
${listSection("What was assumed", assumptions)}
${listSection("Notices", notices)}
</main>
<footer class="soft">Rehearsed by ${maker} on emulated clusters, with a few sample rows in each table. No real cluster was touched.</footer>
</html>
`.source;
}

function headline(report: CheckReport): string {
  const { totals, tables, outage } = report;
  const warning = bootstrapWarning(report);
  const { lost, held } = totals;
  if (lost > 0) return `${lost} of ${tables.length} ${lost === 1 ? "loses" : "lose"} data or protection`;
  if (warning) return warning.title;
  if (outage?.survives === false) return outageTitle(outage);
  if (report.unread.length > 0) return unreadTitle(report);
  return `No loss was found, and ${held} of ${tables.length} ${held === 1 ? "is" : "are"} shown to be safe`;
}

function grid(headings: readonly string[], rows: readonly (readonly string[])[]): Markup {
  return html`<table><thead><tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr></thead><tbody>
${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`)}</tbody></table>`;
}

/** Leaves out the terms that have no text. */
function terms(entries: Readonly<Record<string, string | null>>): Markup | false {
  const given = Object.entries(entries).filter(([, text]) => text !== null);
  return given.length > 0 && html`<dl>${given.map(([term, text]) => html`<dt>${term}</dt><dd>${text}</dd>`)}</dl>`;
}

function causeCard({ tables, problem, departure, symptom, remedy }: Cause): Markup {
  const list = grid(
    ["Table or view", "Kind", "Replicated"],
    tables.map((each) => [each.table, kindChange(each), replicationChange(each)]),
  );
  return html`<article>${problem && html`<h3>${problem}</h3>`}
${terms({ Cause: departure && `${departure}. ${symptom}`, Remedy: remedy })}
${tables.length > MAX_OPEN_TABLES ? html`<details><summary>${tables.length} tables and views</summary>${list}</details>` : list}</article>`;
}

function outageSection(outage: OutageFinding): Markup {
  return html`<section class="${outage.survives ? "held" : "lost"}"><h2>${outageTitle(outage)}</h2><article>
${outageRemarks(outage).map((remark) => html`<p>${remark}</p>`)}
${grid(["Setting", "Now", "Least that survives"], retentionRows(outage))}</article></section>`;
}

function scriptSection(file: string, statements: readonly StatementFinding[]): Markup {
  const card = ({ line, statement, verdict, before, after, departure }: StatementFinding): Markup =>
    html`<article class="${verdict}"><p class="soft">Line ${line}</p><pre>${statement}</pre>
${terms(before === after ? { Outcome: before } : { Before: before, After: after, Cause: departure })}</article>`;
  const groups = scriptGroups(statements).filter(({ verdict }) => verdict !== "same");
  return html`<section><h2>The script ${file}</h2><p class="soft">Statements: ${scriptTotals(statements)}.</p>
${groups.map(
  (group) =>
    html`<details ${group.verdict === "changes" && "open"}><summary>${group.title} (${group.statements.length})</summary>${group.statements.map(card)}</details>`,
)}</section>`;
}

function listSection(title: string, items: readonly string[]): Markup | false {
  return (
    items.length > 0 &&
    html`<section><h2>${title}</h2><ul>${items.map((item) => html`<li>${item}</li>`)}</ul></section>`
  );
}
