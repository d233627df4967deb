// What the runs of a campaign have done and found so far.
import type { FuzzCoverage } from "../../fuzz/results/coverage.js";
import type { FindingReport } from "../../fuzz/shrinker/report.js";

/** What some runs found, before shrinking shows whether it repeats another discovery. */
export interface Discovery {
  /** The number of the first run that found it. */
  readonly run: number;
  /** How many runs found it. */
  runs: number;
  /** Absent while it is being shrunk. */
  report?: FindingReport;
}

export interface CampaignTally {
  runs: number;
  steps: number;
  isInterrupted: boolean;
  readonly coverage: FuzzCoverage;
  /** By the identity of their runs before shrinking, in the order of those runs. */
  readonly discoveries: Map<string, Discovery>;
}

/** Two findings are the same if their symptom and their cause are. */
export function identityOf({ signature, rule, quirks }: Pick<FindingReport, "signature" | "rule" | "quirks">): string {
  return JSON.stringify([signature, rule, quirks]);
}
