// The JSON report of `hivesim sweep --driver`, as docs/test-your-script.md promises it.
import { driverTally, groupByCause } from "../../driver-sweep/causes.js";
import { caseId, describeFault } from "../../driver-sweep/fault.js";
import type { Finding } from "../../driver-sweep/finding.js";
import type { PlayedCase } from "../../driver-sweep/play-case.js";
import type { DriverCase } from "../../driver-sweep/sweep.js";
import { reasonsOf, tallyByPoint } from "../../sweep/tally.js";
import type { DriverReport } from "../scenario-files/driver-sweep-file.js";
import {
  type FailureEntry,
  fileFields,
  REPORT_FORMAT,
  type ScenarioEntry,
  type SweepReport,
  sumOf,
} from "./sweep-json.js";

/** What a report needs to know of the command that it answers. */
export interface DriverInvocation {
  readonly command: string;
  /** Only one case was asked for, so the report tells all of it. */
  readonly isOneCase: boolean;
  /** The command line that reruns a case. */
  rerun(file: string, swept: DriverCase): string;
}

export interface DriverFailureEntry extends FailureEntry {
  readonly id: string;
  readonly cause: string;
}

export interface DriverEntry extends ScenarioEntry {
  readonly withoutFault?: { readonly message: string };
  readonly causes: readonly object[];
  readonly failures: readonly DriverFailureEntry[];
  readonly hiveFaults: readonly DriverFailureEntry[];
}

export function driverReport(driver: string, interrupted: boolean, scenarios: readonly DriverEntry[]): SweepReport {
  const heading = { format: REPORT_FORMAT, driver, interrupted } as const;
  return { ...heading, ...sumOf(scenarios), scenarios };
}

export function driverEntry(report: DriverReport, invocation: DriverInvocation): DriverEntry {
  const { baseline, cases, written, possible } = report;
  const outcomeOf = (played: PlayedCase, { cause, message }: Finding) => {
    const { quirks, attempts } = played.story ?? {};
    return { cause, message, quirks, attempts, file: written.get(played) };
  };
  const toFailure = (swept: DriverCase): DriverFailureEntry[] => {
    const { number, hit, kind, cycle, verdict } = swept;
    if (!("finding" in verdict)) return [];
    const place = { case: number, id: caseId(swept), ...hit, kind, line: cycle.line, iteration: cycle.iteration };
    const words = { description: describeFault(swept), rerun: invocation.rerun(report.file, swept) };
    return [{ ...place, ...words, ...outcomeOf(swept, verdict.finding) }];
  };
  const failures = cases.filter(({ isHivesFault }) => !isHivesFault).flatMap(toFailure);
  const hiveFaults = cases.filter(({ isHivesFault }) => isHivesFault).flatMap(toFailure);
  return {
    ...fileFields(report, possible),
    summary: driverTally(cases),
    points: tallyByPoint(cases, driverTally),
    withoutFault: baseline && "finding" in baseline.verdict ? outcomeOf(baseline, baseline.verdict.finding) : undefined,
    ...reasonsOf(cases),
    causes: causeEntries(failures, hiveFaults),
    failures,
    hiveFaults,
  };
}

/** The program's causes and then Hive's, each with the commonest first. */
export function causeEntries(failures: DriverEntry["failures"], hiveFaults: DriverEntry["hiveFaults"]): object[] {
  const entriesOf = (cases: readonly DriverFailureEntry[], hiveFault: boolean): object[] =>
    groupByCause(cases, ({ cause }) => cause).map((alike) => ({
      cause: alike[0].cause,
      hiveFault,
      cases: alike.map(({ id }) => id),
    }));
  return [...entriesOf(failures, false), ...entriesOf(hiveFaults, true)];
}
