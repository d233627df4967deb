// A run's summary in lines for a person.
import { unreadNotice } from "../format/check-settings.js";
import { describeChecks } from "./checks.js";
import type { EndingEntry } from "./ending-entry.js";
import { describeQuirk, dormantQuirks, shippedBuildHint } from "./quirks.js";
import type { RunSummary } from "./summary.js";

const MAX_PER_KIND = 5;

/** The notices of the file and of its run, each once. */
export function withIgnoredSettings(notices: readonly string[], summary: RunSummary | undefined): string[] {
  return [...new Set([...notices, ...(summary?.ignoredSettings.map(unreadNotice) ?? [])])];
}

/** How the run ended, and the quirks that acted. There are none for a run that ended in step, as documented. */
export function remarksOf({ ending, quirks }: RunSummary): string[] {
  const kinds = new Set(ending.map(({ kind }) => kind));
  return [
    ...[...kinds].flatMap((kind) => capped(ending.filter((entry) => entry.kind === kind))),
    ...quirks.filter(({ acted }) => acted).map(describeQuirk),
  ];
}

/** All of the summary but its settings, for a report that shows one run by itself. */
export function summaryLines(summary: RunSummary): string[] {
  return [describeChecks(summary.checks), ...remarksOf(summary), ...shippedBuildHint(dormantQuirks(summary.quirks))];
}

function capped(entries: readonly EndingEntry[]): string[] {
  const lines = entries.slice(0, MAX_PER_KIND).map(({ message }) => message);
  const more = entries.length - MAX_PER_KIND;
  return more > 0 ? [...lines, `And ${more} more like these, which the JSON report lists.`] : lines;
}
