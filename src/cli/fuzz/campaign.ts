// Turns the flags of `hivesim fuzz` into a campaign and its limits.
import { randomInt } from "node:crypto";
import { availableParallelism } from "node:os";
import { DEPARTURES } from "../../emulator/versions/departures/registry.js";
import { isOlder } from "../../emulator/versions/profile.js";
import { QUIRKS, type Quirk } from "../../emulator/versions/quirks.js";
import { DEFAULT_VERSION, VERSIONS, type VersionName } from "../../emulator/versions/versions.js";
import type { Campaign } from "../../fuzz/generator/plan.js";
import { unknown } from "../../scenario/format/problem.js";
import { WHOLE } from "../../sweep/shard.js";
import type { CampaignFlags } from "./flags.js";

const DEFAULT_RUNS = 1000;

export interface CampaignLimits {
  readonly workers: number;
  /** The runs to make are `first`, `first + stride` and so on, up to `last`. */
  readonly first: number;
  readonly stride: number;
  readonly last: number;
  readonly durationMs?: number;
  /** Go on after a finding. */
  readonly keepsGoing: boolean;
}

export function refusalOf({ hive, quirk = [] }: CampaignFlags): string | undefined {
  if (hive !== undefined && !Object.hasOwn(VERSIONS, hive)) return unknown("version", hive, Object.keys(VERSIONS));
  const stray = quirk.find((name) => !Object.hasOwn(QUIRKS, name));
  return stray === undefined ? undefined : unknown("quirk", stray, Object.keys(QUIRKS));
}

/** The newer build on which the quirk must be tried, because none of the versions that runs draw from has it. */
function buildOf(quirk: Quirk): VersionName | undefined {
  const builds = DEPARTURES[quirk]?.builds ?? [];
  return builds.every((build) => isOlder(VERSIONS[DEFAULT_VERSION], VERSIONS[build])) ? builds[0] : undefined;
}

/** With a file, no quirk implies a version: the file says which versions its clusters have. */
export function campaignOf(options: CampaignFlags, hasFile = false): Campaign {
  const quirks = [...new Set(options.quirk)] as Quirk[];
  const implied = options.hive || hasFile ? undefined : quirks.map(buildOf).find(Boolean);
  return {
    // Shards must agree on their seed.
    seed: options.seed ?? (options.shard ? 1 : randomInt(1, 1e9)),
    steps: options.steps,
    version: implied ?? (options.hive as VersionName | undefined),
    quirks,
    isMended: implied !== undefined || options.quirks === false,
    breaksRules: options.breakRules === true,
  };
}

export function limitsOf({ workers, shard = WHOLE, runs, time, keepGoing, breakRules }: CampaignFlags): CampaignLimits {
  return {
    workers: workers ?? availableParallelism(),
    first: shard.index,
    stride: shard.count,
    last: runs ?? (time === undefined ? DEFAULT_RUNS : Number.POSITIVE_INFINITY),
    durationMs: time,
    keepsGoing: keepGoing === true || breakRules === true,
  };
}
