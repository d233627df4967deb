// Whether some reports are all the shards of one campaign, each once and complete. Nothing less is merged.
import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { shardOfFile, sizeOfShare } from "../../sweep/shard.js";
import type { ShardLabel } from "../reporters/shard.js";
import { type FuzzShard, isFuzzShard, type ShardReport, type SweepShard } from "./read-report.js";

export interface SavedShard {
  readonly path: string;
  readonly report: ShardReport;
}

const MAX_NAMED = 20;

/** Gives a sentence for each thing that is wrong. */
export function checkShards(saved: readonly SavedShard[]): string[] {
  // An interrupted sweep has not read all its scenarios, and so cannot tell which campaign it belongs to.
  const ended = saved.filter(({ report }) => !report.interrupted);
  const campaigns = [...groupBy(ended, ({ report }) => JSON.stringify(settingsOf(report.shard))).values()];
  const [own = [], ...others] = campaigns.sort((a, b) => b.length - a.length);
  const interrupted = saved.filter(({ report }) => report.interrupted);
  const problems = interrupted.map(({ path, report }) => `${path}: Shard ${nameOf(report.shard)} was interrupted.`);
  const [model] = own;
  if (!model) return problems;
  problems.push(...others.flat().map((other) => describeForeign(other, model)));

  const { count } = model.report.shard;
  const byIndex = groupBy(own, ({ report }) => report.shard.index);
  for (const [index, copies] of byIndex) {
    if (copies.length > 1)
      problems.push(
        `Shard ${nameOf({ index, count })} is there more than once: ${copies.map(({ path }) => path).join(", ")}.`,
      );
  }
  for (const { path, report } of own) {
    const isWhole = isFuzzShard(report) ? isWholeFuzz(report) : isWholeSweep(report, model.report as SweepShard);
    if (!isWhole) problems.push(`${path}: Its counts are not those of a whole shard ${nameOf(report.shard)}.`);
  }
  const named = new Set([...byIndex.keys(), ...interrupted.map(({ report }) => report.shard.index)]);
  const missing = Array.from({ length: count }, (_, at) => at + 1).filter((index) => !named.has(index));
  return [...problems, ...describeMissing(missing, count)];
}

function settingsOf({ campaign, count }: ShardLabel): ShardLabel["campaign"] {
  return { ...campaign, shards: count };
}

function nameOf({ index, count }: Pick<ShardLabel, "index" | "count">): string {
  return index === count && count > 1 ? `${index}/${count} (or 0/${count})` : `${index}/${count}`;
}

function describeForeign(foreign: SavedShard, model: SavedShard): string {
  const [theirs, ours] = [settingsOf(foreign.report.shard), settingsOf(model.report.shard)];
  const keys = theirs.command === ours.command ? Object.keys({ ...ours, ...theirs }) : ["command"];
  const differences = keys
    .filter((key) => theirs[key] !== ours[key])
    .map((key) => `${key} ${theirs[key] ?? "unset"}, not ${ours[key] ?? "unset"}`);
  return `${foreign.path}: It is from another campaign than ${model.path}. It has ${differences.join("; ")}.`;
}

function describeMissing(indexes: readonly number[], count: number): string[] {
  const named = indexes.slice(0, MAX_NAMED).map((index) => `Shard ${nameOf({ index, count })} is missing.`);
  return indexes.length > MAX_NAMED ? [...named, `So are ${indexes.length - MAX_NAMED} more.`] : named;
}

/** Only the clock or a finding can end a shard before its last run. */
function isWholeFuzz({ shard, runs, findings }: FuzzShard): boolean {
  const { "--runs": all, "--time": time, "--keep-going": keepsGoing } = shard.campaign;
  const mayEndEarly = time !== undefined || (findings.length > 0 && !keepsGoing);
  const failingRuns = sum(shard.discoveries, ({ finding }) => finding.runs);
  return (
    failingRuns === sum(findings, (finding) => finding.runs) &&
    (mayEndEarly || runs === sizeOfShare(Number(all), shard))
  );
}

function isWholeSweep({ shard, scenarios }: SweepShard, model: SweepShard): boolean {
  const sample = Number(shard.campaign["--sample"] ?? Number.POSITIVE_INFINITY);
  const isWhole = scenarios.map(({ status, possible, summary, failures }, index) => {
    // A program may reach other points on one machine than on the next. Its shards then do not add up.
    if (possible !== model.scenarios[index]?.possible) return false;
    const size = sizeOfShare(Math.min(possible, sample), shardOfFile(index, shard));
    const mayPass = summary.failed + summary.stopped === 0;
    return summary.cases === size && summary.failed === failures.length && (status !== "passed" || mayPass);
  });
  return scenarios.length === model.scenarios.length && isWhole.every(Boolean);
}
