import { stripVTControlCharacters } from "node:util";
import { campaignOf, limitsOf, refusalOf } from "../cli/fuzz/campaign.js";
import { DEFAULT_STEPS } from "../cli/fuzz/flags.js";
import { prettyFuzzReport } from "../cli/reporters/fuzz.js";
import { fuzzReport } from "../cli/reporters/fuzz-json.js";
import { FuzzPool } from "../cli/threads/fuzz-pool.js";
import { checkCounts } from "./check-counts.js";
import type { FuzzOptions, Report } from "./public-types.js";

/** `hivesim fuzz`, on worker threads. It stops at the first finding, whose scenario is in the text. */
export async function fuzz({
  seed,
  runs,
  steps = DEFAULT_STEPS,
  workers,
  hive,
  quirks = [],
  noQuirks,
}: FuzzOptions = {}): Promise<Report> {
  checkCounts({ seed, runs, steps, workers });
  const flags = { seed, runs, steps, workers, hive, quirk: quirks, quirks: !noQuirks };
  const refusal = refusalOf(flags);
  if (refusal) throw new TypeError(refusal);
  const campaign = campaignOf(flags);
  const pool = new FuzzPool(campaign, limitsOf(flags));
  const startedAtMs = performance.now();
  await pool.run();
  const text = prettyFuzzReport(fuzzReport({ campaign, tally: pool.tally }), performance.now() - startedAtMs);
  return { passed: pool.tally.discoveries.size === 0, text: stripVTControlCharacters(text) };
}
