// The JSON report, as docs/reports.md promises it. Every field is spelt out here, so that no change
// to an internal type can reach it.
import { abridge } from "../../collections/abridge.js";
import { columnNames } from "../../scenario/expect/match-rows.js";
import type { StepOutcome } from "../../scenario/format/outcome.js";
import { isNoise, narrate } from "../../scenario/narration/narrate.js";
import type { PlacedFailure } from "../../scenario/run/scenario-runner.js";
import type { RunSummary } from "../../scenario/summary/summary.js";
import type { TraceEvent } from "../../sim/trace.js";
import type { RunReport } from "../scenario-files/run-file.js";
import { printableJson } from "../terminal/terminal.js";
import { clustersOf, noticesOf, type Reporter, StatusTally, sectionOf } from "./reporter.js";

const REPORT_FORMAT = 1;

export function jsonReporter(): Reporter<object> {
  const tally = new StatusTally();
  const scenarios: object[] = [];
  return {
    render: (report) => sectionOf(report, toScenario(report)),
    add(section) {
      tally.add(section);
      scenarios.push(section.body);
      return "";
    },
    end() {
      const versions = Object.fromEntries(tally.versions);
      return printableJson({ format: REPORT_FORMAT, summary: tally.counts, versions, scenarios });
    },
  };
}

function toScenario(report: RunReport): object {
  const { file, name, status, scenario, run, problems, skip, bug, steps, trace } = report;
  return {
    file,
    name,
    status,
    skip: skip && { message: skip.message, line: skip.line, column: skip.column },
    covers: scenario?.covers ?? [],
    clusters: clustersOf(report),
    virtualMs: run?.virtualMs ?? 0,
    failures: [
      ...problems.map(({ message, line, column }) => ({ kind: "invalid", message, line, column })),
      ...(run?.failures.map(toFailure) ?? []),
      ...(bug ? [{ kind: "bug", message: bug }] : []),
    ],
    notices: noticesOf(report),
    ...toSummary(run?.summary),
    steps: steps.filter(({ action }) => action !== "repeat").map((step) => toStep(step, report)),
    trace: trace?.flatMap(toTraceEntries),
  };
}

function toSummary({ checks = [], ending = [], quirks = [] }: Partial<RunSummary> = {}): object {
  return {
    checks: checks.map(({ invariant, held, violated, skipped }) => ({ invariant, held, violated, skipped })),
    ending: ending.map(({ kind, message, cluster, database, table, policy, error, losses, rows }) => ({
      kind,
      message,
      cluster,
      database,
      table,
      policy,
      error: error && { code: error.code, message: error.message },
      losses: losses?.map(({ name, predicate, isCovered }) => ({ name, text: predicate, covered: isCovered })),
      rows: rows && { columns: rows.columns, missing: rows.missing, unexpected: rows.unexpected },
    })),
    quirks: quirks.map(({ quirk, cluster, acted, count, effect }) => ({ quirk, cluster, acted, count, effect })),
  };
}

function toFailure({ kind, message, line, column, iteration, violation, rows }: PlacedFailure): object {
  const diff = rows && { columns: rows.columns, missing: rows.missing, unexpected: rows.unexpected };
  return { kind, message, line, column, iteration, invariant: violation?.invariant, diff };
}

function toStep(step: StepOutcome, { source }: RunReport): object {
  const { path, iteration, action, cluster, atMs, result, error, failures } = step;
  const hasRows = result !== undefined && result.columns.length > 0;
  return {
    line: source?.locate(path).line,
    iteration,
    action,
    cluster,
    status: failures.length === 0 ? "passed" : "failed",
    atMs,
    columns: hasRows ? columnNames(result) : undefined,
    rows: hasRows ? result.rows : undefined,
    error: error && { code: error.code, sqlState: error.sqlState, message: error.message },
  };
}

function toTraceEntries(event: TraceEvent): object[] {
  const { atMs, cluster } = event;
  const entries: object[] = [];
  if (event.type === "step" && event.note) entries.push({ atMs, type: "note", text: abridge(event.note) });
  if (event.type === "step" && event.ask) entries.push({ atMs, type: "ask", text: abridge(event.ask) });
  if (!isNoise(event)) entries.push({ atMs, cluster, type: event.type, text: narrate(event) });
  return entries;
}
