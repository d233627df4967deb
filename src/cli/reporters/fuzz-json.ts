// The JSON report of `hivesim fuzz`, as docs/fuzzing.md promises it. The report for people is made from it.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { Campaign } from "../../fuzz/generator/plan.js";
import { neverExercised } from "../../fuzz/results/coverage.js";
import type { FindingReport } from "../../fuzz/shrinker/report.js";
import { digestOf } from "../disk/digest.js";
import { type CampaignTally, identityOf } from "../fuzz/tally.js";
import { EXIT } from "../terminal/exit-status.js";

const REPORT_FORMAT = 1;

export interface CampaignOutcome {
  readonly campaign: Campaign;
  /** The scenario from which the runs started, and what the user was told about it. */
  readonly file?: string;
  readonly notices?: readonly string[];
  readonly tally: CampaignTally;
  /** Where each failing run was written, by its number. */
  readonly files?: ReadonlyMap<number, string>;
}

/** A finding that there was no time to shrink has only `run` and `runs`. */
export interface FindingEntry
  extends Partial<Pick<FindingReport, "kind" | "rule" | "quirks" | "message" | "replays" | "scenario">> {
  readonly run: number;
  readonly runs: number;
  readonly diff?: FindingReport["rows"];
  readonly steps?: number;
  readonly file?: string;
}

/** What some runs found, with its identity before shrinking and after. */
export interface DiscoveryEntry {
  readonly identity: string;
  readonly shrunkIdentity: string;
  readonly finding: FindingEntry;
}

/** It holds no wall-clock time, so that the same runs give the same report. */
export interface FuzzReport {
  readonly seed: number;
  readonly runs: number;
  readonly steps: number;
  readonly interrupted: boolean;
  readonly findings: readonly FindingEntry[];
  readonly exercised: Record<string, Record<string, number>>;
  readonly never: Partial<Record<string, readonly string[]>>;
}

export function fuzzReport(outcome: CampaignOutcome): FuzzReport {
  const { campaign, file, notices, tally } = outcome;
  const heading = { format: REPORT_FORMAT, file, notices, seed: campaign.seed };
  const switches = { hive: campaign.version, quirks: campaign.quirks, noQuirks: campaign.isMended || undefined };
  return {
    ...heading,
    ...switches,
    runs: tally.runs,
    steps: tally.steps,
    interrupted: tally.isInterrupted,
    findings: distinctFindings(discoveriesOf(outcome)),
    exercised: sumOfCounts([tally.coverage]),
    never: neverExercised(tally.coverage),
  };
}

export function exitStatusOf({ findings }: FuzzReport): number {
  return Math.max(EXIT.ok, ...findings.map(({ kind }) => (kind === "bug" ? EXIT.bug : EXIT.failed)));
}

export function discoveriesOf({ tally, files }: CampaignOutcome): DiscoveryEntry[] {
  return [...tally.discoveries].map(([identity, { run, runs, report }]) => {
    const { kind, rule, quirks, message, rows: diff, stepCount: steps, replays, scenario } = report ?? {};
    return {
      identity: digestOf([identity]),
      shrunkIdentity: report ? digestOf([identityOf(report)]) : `run ${run}`,
      finding: { run, runs, kind, rule, quirks, message, diff, steps, replays, file: files?.get(run), scenario },
    };
  });
}

/**
 * The earliest run stands for all that found the same. Shrinking can clear a quirk of blame, and so show that a
 * discovery repeats an earlier one.
 */
export function distinctFindings(discoveries: readonly DiscoveryEntry[]): FindingEntry[] {
  const joined = (entries: readonly DiscoveryEntry[], key: "identity" | "shrunkIdentity"): DiscoveryEntry[] =>
    [...groupBy(entries, (entry) => entry[key]).values()].map((alike) => {
      const first = alike[0] as DiscoveryEntry;
      return { ...first, finding: { ...first.finding, runs: sum(alike, ({ finding }) => finding.runs) } };
    });
  const inOrder = discoveries.toSorted((a, b) => a.finding.run - b.finding.run);
  return joined(joined(inOrder, "identity"), "shrunkIdentity").map(({ finding }) => finding);
}

/** Adds up counts by category and name. The names come out sorted. */
export function sumOfCounts(parts: readonly FuzzReport["exercised"][]): FuzzReport["exercised"] {
  const sumOfCategory = (category: string): Record<string, number> => {
    const counts = parts.flatMap((part) => Object.entries(part[category] ?? {})).sort(([a], [b]) => (a < b ? -1 : 1));
    const byName = [...groupBy(counts, ([name]) => name)];
    return Object.fromEntries(byName.map(([name, alike]) => [name, sum(alike, ([, times]) => times)]));
  };
  return Object.fromEntries(Object.keys(parts[0] ?? {}).map((category) => [category, sumOfCategory(category)]));
}
