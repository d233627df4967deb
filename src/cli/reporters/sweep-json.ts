// The JSON report of `hivesim sweep`, as docs/sweep.md promises it. The report for people is made from it.
import type { RowDifference } from "../../invariants/verdicts/violation.js";
import type { PlacedFault, SweptCase } from "../../sweep/judge-case.js";
import { describeCase } from "../../sweep/sweep.js";
import {
  addTallies,
  addTalliesByPoint,
  type CaseTally,
  type Reasons,
  reasonsOf,
  tally,
  tallyByPoint,
} from "../../sweep/tally.js";
import type { FileReport } from "../scenario-files/run-file.js";
import { clustersOf, type ReportedCluster } from "./reporter.js";

export const REPORT_FORMAT = 1;

/** What the report of any sweep says of a file, besides its cases. */
export interface FileFields {
  readonly file: string;
  readonly name: string;
  readonly status: FileReport["status"];
  readonly clusters: readonly ReportedCluster[];
  readonly problems: readonly { readonly message: string; readonly line?: number }[];
  readonly possible: number;
}

export interface Tallies {
  /** Only a sweep with `--driver` counts `hiveFaults`. */
  readonly summary: CaseTally & { readonly hiveFaults?: number };
  readonly points: readonly (Tallies["summary"] & { readonly point: string })[];
}

export interface FailureEntry {
  readonly case: number;
  readonly point: string;
  readonly kind: string;
  readonly description: string;
  readonly message: string;
  readonly diff?: RowDifference;
  readonly file?: string;
}

export interface ScenarioEntry extends FileFields, Tallies, Reasons {
  readonly failures: readonly FailureEntry[];
}

export interface SweepReport extends Tallies {
  readonly format: typeof REPORT_FORMAT;
  readonly scenarios: readonly ScenarioEntry[];
}

export function fileFields(report: FileReport, possible: number): FileFields {
  const { file, name, status, problems, run, bug } = report;
  const obstacles = [...problems, ...(run?.failures ?? []), ...(bug ? [{ message: bug, line: undefined }] : [])];
  const placed = obstacles.map(({ message, line }) => ({ message, line }));
  return { file, name, status, clusters: clustersOf(report), problems: placed, possible };
}

/** `written` tells where failing cases were written. */
export function scenarioEntry(
  fields: FileFields,
  cases: readonly SweptCase[],
  written?: ReadonlyMap<SweptCase, string>,
): ScenarioEntry {
  const worst = (["bug", "stopped", "failed"] as const).find((status) =>
    cases.some(({ verdict }) => verdict.status === status),
  );
  return {
    ...fields,
    status: worst === "stopped" ? "invalid" : (worst ?? fields.status),
    summary: tally(cases),
    points: tallyByPoint(cases, tally),
    ...reasonsOf(cases),
    failures: cases.flatMap((swept) => failureEntry(swept, written?.get(swept)) ?? []),
  };
}

function failureEntry(swept: SweptCase, file: string | undefined): FailureEntry | undefined {
  const { number, later, verdict } = swept;
  if (!("steps" in verdict)) return undefined;
  const faultFields = ({ hit: { point, nth }, kind, line, iteration }: PlacedFault) => ({
    point,
    nth,
    kind,
    line,
    iteration,
  });
  const { message, rows } =
    verdict.status === "bug"
      ? { message: `This is a bug in hivesim.\n${verdict.stack}`, rows: undefined }
      : verdict.failure;
  const faults = { ...faultFields(swept), later: later.length > 0 ? later.map(faultFields) : undefined };
  return { case: number, ...faults, description: describeCase(swept), message, diff: rows, file };
}

export function sumOf(parts: readonly Tallies[]): Tallies {
  return {
    summary: addTallies(parts.map(({ summary }) => summary)),
    points: addTalliesByPoint(parts.flatMap(({ points }) => points)),
  };
}

export function sweepReport(scenarios: readonly ScenarioEntry[]): SweepReport {
  return { format: REPORT_FORMAT, ...sumOf(scenarios), scenarios };
}
