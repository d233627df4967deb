// What a report says of a run besides its failures: what was checked, how it ended, and which quirks acted.
import type { CheckCount } from "../../invariants/verdicts/verdicts.js";
import { EndingWatcher } from "./ending.js";
import type { EndingEntry } from "./ending-entry.js";
import type { ObservedRun } from "./observed-run.js";
import { QuirkTally, type QuirkUse } from "./quirks.js";

export interface RunSummary {
  readonly checks: readonly CheckCount[];
  /** Empty if every replica is in step and every policy is well. */
  readonly ending: readonly EndingEntry[];
  readonly quirks: readonly QuirkUse[];
  /** The keys that statements set, and that the emulator does not read. */
  readonly ignoredSettings: readonly string[];
}

/**
 * Call before the first step. The returned function compares every replica with its source, which is too slow for
 * a fuzzer.
 */
export function summarize(runner: ObservedRun): () => RunSummary {
  const ending = new EndingWatcher(runner);
  const quirks = new QuirkTally(runner.world);
  const ignoredSettings = new Set<string>();
  runner.world.sim.listeners.push((event) => {
    ending.hear(event);
    if (event.type === "quirk") quirks.add(event);
    else if (event.type === "setting-ignored") ignoredSettings.add(event.key);
  });
  return () => ({
    checks: runner.invariants.counts(),
    ending: ending.entries(),
    quirks: quirks.uses(),
    ignoredSettings: [...ignoredSettings],
  });
}
