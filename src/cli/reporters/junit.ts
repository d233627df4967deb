// JUnit XML, with a test case per file. It has no times, so that it is the same on every run.

import { summaryLines } from "../../scenario/summary/remarks.js";
import type { RunReport } from "../scenario-files/run-file.js";
import { PLAIN, printable } from "../terminal/terminal.js";
import { details } from "./details.js";
import { narration } from "./narration.js";
import { clustersOf, noticesOf, type Reporter, StatusTally, sectionOf, versionText } from "./reporter.js";

export function junitReporter(): Reporter<string[]> {
  const tally = new StatusTally();
  const cases: string[][] = [];
  return {
    render: (report) => sectionOf(report, testCase(report)),
    add(section) {
      tally.add(section);
      cases.push(section.body);
      return "";
    },
    end() {
      const { failed, invalid, bug, skipped } = tally.counts;
      const totals = attributes({
        name: "hivesim",
        tests: cases.length,
        failures: failed,
        errors: invalid + bug,
        ...(skipped !== undefined && { skipped }),
      });
      const suite = element("testsuite", totals, [...properties(tally.versions), ...cases.flat()]);
      return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", totals, suite).join("\n")}\n`;
    },
  };
}

function testCase(report: RunReport): string[] {
  const { file, name, status, run, problems, skip, trace } = report;
  const children: string[] = [];
  if (skip) {
    children.push(textElement("skipped", attributes({ message: skip.message }), details(report, PLAIN)));
  } else if (status !== "passed") {
    const failure = run?.failures[0];
    const message = (failure ?? problems[0])?.message ?? "A bug in hivesim.";
    const tag = status === "failed" ? "failure" : "error";
    children.push(textElement(tag, attributes({ type: failure?.kind ?? status, message }), details(report, PLAIN)));
  }
  const clusters = clustersOf(report).map((cluster) => `${cluster.name} runs ${versionText(cluster)}`);
  const output = [
    ...clusters,
    ...noticesOf(report),
    ...(run?.summary ? summaryLines(run.summary) : []),
    ...narration(trace ?? [], PLAIN),
  ];
  if (output.length > 0) children.push(textElement("system-out", "", output));
  return element("testcase", attributes({ name, classname: file, file }), children);
}

function properties(entries: readonly [string, string][]): string[] {
  const lines = entries.map(([name, value]) => `<property${attributes({ name, value })}/>`);
  return lines.length > 0 ? element("properties", "", lines) : [];
}

function element(tag: string, attributeText: string, children: readonly string[]): string[] {
  return [`<${tag}${attributeText}>`, ...children.map((child) => `  ${child}`), `</${tag}>`];
}

function textElement(tag: string, attributeText: string, lines: readonly string[]): string {
  return `<${tag}${attributeText}>${lines.map(escapeXml).join("\n")}</${tag}>`;
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeXml(String(value))}"`)
    .join("");
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** XML cannot hold most control characters even as references, so they are written as in the terminal. */
function escapeXml(text: string): string {
  return printable(text).replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}
