// Joins the reports of all shards into the one that the campaign gives on one machine.
import { sum } from "../../collections/sum.js";
import { joinReasons } from "../../sweep/tally.js";
import { causeEntries, type DriverEntry, type DriverFailureEntry } from "../reporters/driver-sweep-json.js";
import { distinctFindings, type FuzzReport, sumOfCounts } from "../reporters/fuzz-json.js";
import { type FailureEntry, type ScenarioEntry, type SweepReport, sumOf } from "../reporters/sweep-json.js";
import { EXIT_BY_STATUS } from "../terminal/exit-status.js";
import type { FuzzShard, SweepShard } from "./read-report.js";

export function joinFuzz(shards: readonly FuzzShard[]): FuzzReport {
  const { shard: _, ...first } = shards[0] as FuzzShard;
  const exercised = sumOfCounts(shards.map((each) => each.exercised));
  const never = Object.entries(first.never).map(([category, names = []]) => [
    category,
    names.filter((name) => !exercised[category]?.[name]),
  ]);
  return {
    ...first,
    runs: sum(shards, ({ runs }) => runs),
    steps: sum(shards, ({ steps }) => steps),
    findings: distinctFindings(shards.flatMap(({ shard }) => shard.discoveries)),
    exercised,
    never: Object.fromEntries(never),
  };
}

export function joinSweep(shards: readonly SweepShard[]): SweepReport {
  const { shard: _, ...first } = shards[0] as SweepShard;
  const scenarios = first.scenarios.map((_, index) =>
    joinScenario(shards.map((each) => each.scenarios[index] as ScenarioEntry)),
  );
  return { ...first, ...sumOf(scenarios), scenarios };
}

function joinScenario(parts: readonly ScenarioEntry[]): ScenarioEntry | DriverEntry {
  const worst = parts.reduce((a, b) => (EXIT_BY_STATUS[b.status] > EXIT_BY_STATUS[a.status] ? b : a));
  const joined = { ...worst, ...sumOf(parts), ...joinReasons(parts) };
  if (!parts.every(isDriverEntry)) {
    const failures = parts.flatMap((part) => part.failures);
    return { ...joined, failures: joinFailures(failures, ({ point, kind }) => `${kind} ${point}`) };
  }
  const joinList = (list: "failures" | "hiveFaults"): DriverFailureEntry[] =>
    joinFailures(
      parts.flatMap((part) => part[list]),
      ({ cause }) => cause,
    );
  const [failures, hiveFaults] = [joinList("failures"), joinList("hiveFaults")];
  return { ...joined, causes: causeEntries(failures, hiveFaults), failures, hiveFaults };
}

function isDriverEntry(entry: ScenarioEntry): entry is DriverEntry {
  return "hiveFaults" in entry;
}

/** Each shard has written the first case of each group to a file. Only the first of them all keeps its `file`. */
function joinFailures<Entry extends FailureEntry>(
  failures: readonly Entry[],
  groupOf: (entry: Entry) => string,
): Entry[] {
  const groups = new Set<string>();
  return failures
    .toSorted((a, b) => a.case - b.case)
    .map((failure) => {
      const file = groups.has(groupOf(failure)) ? undefined : failure.file;
      groups.add(groupOf(failure));
      return { ...failure, file };
    });
}
