// Draws a run: its configuration, its own mix of moves (swarm testing), and an endless list of such moves.

import fc from "fast-check";
import { isOlder } from "../../emulator/versions/profile.js";
import type { Quirk } from "../../emulator/versions/quirks.js";
import { DEFAULT_VERSION, VERSIONS, type VersionName } from "../../emulator/versions/versions.js";
import type { Storage } from "../actions.js";
import { type Options, RULES, type Rule, type Setup } from "../setup.js";
import type { Temper } from "./chooser.js";
import { MOVES, type MoveName } from "./moves.js";

/** What all the runs of a campaign share. */
export interface Campaign {
  readonly seed: number;
  /** Every run has at least this many before the faults stop. */
  readonly steps: number;
  readonly version?: VersionName;
  readonly quirks: readonly Quirk[];
  readonly breaksRules: boolean;
}

export interface Move {
  readonly name: MoveName;
  readonly roll: number;
}

export interface Plan {
  readonly setup: Setup;
  readonly temper: Temper;
  /** They fill the source before anything is replicated. */
  readonly opening: readonly Move[];
  readonly moves: Iterable<Move>;
}

const OLD_VERSION = (Object.keys(VERSIONS) as VersionName[]).find((name) =>
  isOlder(VERSIONS[name], VERSIONS[DEFAULT_VERSION]),
);

/** One of the values in so many runs out of 100, and nothing in the others. */
function sometimes<T>(percent: number, ...values: T[]): fc.Arbitrary<T | undefined> {
  return fc.oneof(
    { weight: 100 - percent, arbitrary: fc.constant(undefined) },
    { weight: percent, arbitrary: fc.constantFrom(...values) },
  );
}

const OPTIONS: fc.Arbitrary<Options> = fc.record({
  third: sometimes(10, "chain" as const, "fan-out" as const),
  manual: sometimes(45, true),
  asksStatus: sometimes(50, true),
  unnamedLoads: sometimes(8, true),
  into: sometimes(20, "copy"),
  scheduled: sometimes(20, true),
  retries: sometimes(60, 0, 0, 1),
  maxEvents: sometimes(25, 1, 3, 7, 20),
  moveOptimization: sometimes(20, true),
  externalBaseDir: sometimes(40, "/mirror"),
  retentionMs: sometimes(40, 1_800_000, 10_800_000),
  eagerCompaction: sometimes(40, true),
  ungathered: sometimes(40, "columns" as const, "all" as const, "all" as const),
  shortLockWait: sometimes(85, true),
  shortDumpWait: sometimes(75, true),
  plainTables: sometimes(25, "source" as const, "everywhere" as const),
});

const STORAGES: readonly Storage[] = ["full-acid", "insert-only", "managed", "external", "purged-external"];

const TEMPER: fc.Arbitrary<Temper> = fc.record({
  holds: fc.constantFrom(0.1, 0.25, 0.4),
  replicationHolds: fc.constantFrom(0.15, 0.5, 0.8),
  faults: fc.constantFrom(0, 0.1, 0.3),
  partitioned: fc.constantFrom(0, 0.4, 0.8),
  tableCount: fc.constantFrom(1, 2, 3, 4),
  storages: fc.array(fc.constantFrom<Storage>("full-acid", "full-acid", "managed", ...STORAGES), {
    minLength: 1,
    maxLength: 4,
  }),
});

const NAMES = Object.keys(MOVES) as MoveName[];
const ROLL = fc.integer();
const FACTORS = fc.array(fc.constantFrom(0, 0, 0, 1, 1, 1, 2, 5), { minLength: NAMES.length, maxLength: NAMES.length });
const OPENING = fc.array(
  fc.record({
    name: fc.constantFrom<MoveName>("create-table", "insert", "insert", "create-table", "add-constraint", "function"),
    roll: ROLL,
  }),
  { minLength: 1, maxLength: 7 },
);

type Versions = Pick<Setup, "sourceVersion" | "replicaVersion"> & { readonly upgrades?: boolean };

function versionsOf({ version }: Campaign): fc.Arbitrary<Versions> {
  const both = (name: VersionName): Versions => ({ sourceVersion: name, replicaVersion: name });
  if (version || !OLD_VERSION) return fc.constant(both(version ?? DEFAULT_VERSION));
  return fc.oneof(
    { weight: 6, arbitrary: fc.constant(both(DEFAULT_VERSION)) },
    { weight: 1, arbitrary: fc.constant(both(OLD_VERSION)) },
    { weight: 1, arbitrary: fc.constant({ ...both(OLD_VERSION), upgrades: true }) },
    {
      weight: 2,
      arbitrary: fc.constant({ sourceVersion: OLD_VERSION, replicaVersion: DEFAULT_VERSION, upgrades: true }),
    },
  );
}

function movesOf(factors: readonly number[], breaks: Rule | undefined): fc.Arbitrary<Iterable<Move>> {
  const lots: MoveName[] = [];
  for (const [index, name] of NAMES.entries()) {
    const { weight, isEssential, serves } = MOVES[name];
    const least = breaks && serves === breaks ? 5 : Number(isEssential ?? false);
    for (let left = weight * Math.max(factors[index] ?? 0, least); left > 0; left--) lots.push(name);
  }
  const moves = ROLL.map((roll) => ({ name: lots[Math.abs(roll) % lots.length] as MoveName, roll }));
  return fc.infiniteStream(moves, { noHistory: true });
}

/** It depends on nothing but the campaign and the run's number. */
export function drawPlan(campaign: Campaign, run: number): Plan {
  const rules = campaign.breaksRules ? (Object.keys(RULES) as Rule[]) : [undefined];
  const plans = fc
    .tuple(versionsOf(campaign), OPTIONS, fc.constantFrom(...rules), TEMPER, OPENING, FACTORS)
    .chain(([{ upgrades, ...versions }, drawn, breaks, temper, opening, factors]) => {
      // An upgrade bootstraps tables into the middle of a chain, which would call for a new bootstrap downstream.
      const third = upgrades && drawn.third ? "fan-out" : drawn.third;
      const setup = { ...versions, quirks: campaign.quirks, options: { ...drawn, third, upgrades, breaks } };
      const storages: readonly Storage[] =
        breaks === "switch-left-on" ? ["external", "purged-external"] : temper.storages;
      return movesOf(factors, breaks).map((moves) => ({ setup, temper: { ...temper, storages }, opening, moves }));
    });
  return fc.sample(plans, { seed: seedOf(campaign.seed, run), numRuns: 1, unbiased: true })[0] as Plan;
}

/** Neighbouring seeds must not share their runs. */
function seedOf(seed: number, run: number): number {
  const mix = (value: number): number => {
    const mixed = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
    return Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  };
  return mix(mix(seed) + run);
}
