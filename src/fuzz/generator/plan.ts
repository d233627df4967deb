// The arbitrary of a run: its setup, its own mix of moves (swarm testing), and a list of moves from that mix.
import fc from "fast-check";
import { isOlder } from "../../emulator/versions/profile.js";
import { HARMFUL_QUIRKS, type Quirk } from "../../emulator/versions/quirks.js";
import { DEFAULT_VERSION, VERSIONS, type VersionName } from "../../emulator/versions/versions.js";
import type { Storage } from "../cases/actions.js";
import { acknowledges, type BreakableRule, RULES, type RunSetup, type SetupOptions } from "../cases/setup.js";
import type { Start } from "../cases/start.js";
import type { SwarmConfig } from "./chooser.js";
import { MOVES, type MoveName } from "./moves.js";

/** What all the runs of a campaign share. */
export interface Campaign {
  readonly seed: number;
  /** Every run has at least this many steps before the faults stop. */
  readonly steps: number;
  readonly version?: VersionName;
  readonly quirks: readonly Quirk[];
  /** The harmful quirks that `quirks` does not name are off, on a shipped build too. */
  readonly isMended?: boolean;
  readonly breaksRules: boolean;
  /** The user's scenario, from which every run starts. */
  readonly start?: Start;
}

export interface RunPlan {
  readonly setup: RunSetup;
  readonly swarm: SwarmConfig;
  /** These moves fill the source before anything is replicated, and then come up to two featured ones. */
  readonly opening: readonly MoveName[];
  /** More than the run needs: it leaves the rest out once it has enough steps. */
  readonly moves: readonly MoveName[];
}

const OLD_VERSION = (Object.keys(VERSIONS) as VersionName[]).find((name) =>
  isOlder(VERSIONS[name], VERSIONS[DEFAULT_VERSION]),
);

/** Gives one of the values in `percent` of the runs, and undefined in the others. */
function sometimes<T>(percent: number, ...values: T[]): fc.Arbitrary<T | undefined> {
  return fc.oneof(
    { weight: 100 - percent, arbitrary: fc.constant(undefined) },
    { weight: percent, arbitrary: fc.constantFrom(...values) },
  );
}

const OPTIONS: fc.Arbitrary<SetupOptions> = fc.record({
  third: sometimes(15, "chain" as const, "chain" as const, "fan-out" as const),
  manual: sometimes(45, true),
  asksStatus: sometimes(50, true),
  unnamedLoads: sometimes(20, true),
  databasePattern: sometimes(35, true),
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

const SWARM: fc.Arbitrary<SwarmConfig> = fc.record({
  holds: fc.constantFrom(0.1, 0.25, 0.4),
  replicationHolds: fc.constantFrom(0.15, 0.5, 0.8),
  faults: fc.constantFrom(0, 0.1, 0.3),
  partitioned: fc.constantFrom(0, 0.4, 0.8),
  tableCount: fc.constantFrom(1, 2, 3, 4),
  hasAwkwardNames: sometimes(8, true).map(Boolean),
  storages: fc.array(fc.constantFrom<Storage>("full-acid", "full-acid", "insert-only", "managed", ...STORAGES), {
    minLength: 1,
    maxLength: 4,
  }),
});

function namesIn({ version, start }: Campaign): MoveName[] {
  const isHive4 = !start && version !== undefined && acknowledges(VERSIONS[version]);
  return (Object.keys(MOVES) as MoveName[]).filter((name) => isHive4 || !MOVES[name].needsHive4);
}

/** What each move's usual weight is multiplied by in one run. Zero leaves the move out. */
function factorsOf({ length }: readonly MoveName[]): fc.Arbitrary<number[]> {
  return fc.array(fc.constantFrom(0, 0, 0, 1, 1, 1, 2, 5), { minLength: length, maxLength: length });
}

const OPENING = fc.array(
  fc.constantFrom<MoveName>("create-table", "insert", "insert", "create-table", "add-constraint", "function"),
  { minLength: 1, maxLength: 7 },
);

function featuredOf(names: readonly MoveName[]): fc.Arbitrary<MoveName[]> {
  const move = fc.oneof(...names.map((name) => ({ weight: MOVES[name].featured ?? 0, arbitrary: fc.constant(name) })));
  return fc.constantFrom(0, 1, 2, 2).chain((length) => fc.array(move, { minLength: length, maxLength: length }));
}

/** A move that does not apply, such as `repair` with nothing broken, makes no step. Some mixes have many. */
const MOVES_PER_STEP = 20;
const SPARE_MOVES = 200;

type Versions = Pick<RunSetup, "sourceVersion" | "replicaVersion"> & { readonly upgrades?: boolean };

function versionsOf({ version }: Campaign, featured: readonly MoveName[]): fc.Arbitrary<Versions> {
  const both = (name: VersionName): Versions => ({ sourceVersion: name, replicaVersion: name });
  const suited = featured.map((name) => MOVES[name].versions).find(Boolean);
  if (version || !OLD_VERSION || suited === "newest") return fc.constant(both(version ?? DEFAULT_VERSION));
  return fc.oneof(
    { weight: suited ? 0 : 6, arbitrary: fc.constant(both(DEFAULT_VERSION)) },
    { weight: suited ? 0 : 1, arbitrary: fc.constant(both(OLD_VERSION)) },
    { weight: 1, arbitrary: fc.constant({ ...both(OLD_VERSION), upgrades: true }) },
    {
      weight: 2,
      arbitrary: fc.constant({ sourceVersion: OLD_VERSION, replicaVersion: DEFAULT_VERSION, upgrades: true }),
    },
  );
}

function movesOf(
  names: readonly MoveName[],
  steps: number,
  factors: readonly number[],
  breaks: BreakableRule | undefined,
): fc.Arbitrary<MoveName[]> {
  const weighted = names.map((name, index) => {
    const { weight, isEssential, serves } = MOVES[name];
    const least = breaks && serves === breaks ? 5 : Number(isEssential ?? false);
    return { weight: weight * Math.max(factors[index] ?? 0, least), arbitrary: fc.constant(name) };
  });
  const length = steps * MOVES_PER_STEP + SPARE_MOVES;
  return fc.array(fc.oneof(...weighted), { minLength: length, maxLength: length });
}

/**
 * Harmless as shipped, but they give findings. `converges` reports the first. The second keeps a transaction open on a
 * replica, which blocks every bootstrap from there once `dump-aborts-replayed-txns` is off.
 */
const REPORTED_QUIRKS: readonly Quirk[] = ["view-partitions-not-bootstrapped", "HIVE-24909"];

/** A build's known harms would bury all other findings, so they are off unless the campaign names that build. */
export function disabledIn({ version, quirks, isMended }: Campaign, isOwn = true): Quirk[] {
  const byDefault = isOwn && (!version || VERSIONS[version].asDocumented) ? HARMFUL_QUIRKS : [];
  return (isMended ? [...HARMFUL_QUIRKS, ...REPORTED_QUIRKS] : byDefault).filter((quirk) => !quirks.includes(quirk));
}

/** Hive 4's statements have no FROM, LIMIT or unnamed load, and it has no chain and no plain managed table. */
function optionsOn(version: VersionName, options: SetupOptions): SetupOptions {
  if (!acknowledges(VERSIONS[version])) return options;
  const { asksStatus, unnamedLoads, databasePattern, maxEvents, moveOptimization, plainTables, ...kept } = options;
  return { ...kept, third: options.third && "fan-out" };
}

function ownSetups(campaign: Campaign, featured: readonly MoveName[]): fc.Arbitrary<RunSetup> {
  const switches = { quirks: campaign.quirks, disabled: disabledIn(campaign) };
  const suited: SetupOptions = Object.assign({}, ...featured.map((name) => MOVES[name].suits));
  return fc.tuple(versionsOf(campaign, featured), OPTIONS).map(([{ upgrades, ...versions }, drawn]) => {
    const options = optionsOn(versions.sourceVersion, { ...drawn, ...suited });
    // An upgrade bootstraps tables into the middle of a chain, which would call for a new bootstrap downstream.
    const third = upgrades && options.third ? "fan-out" : options.third;
    const databasePattern = options.manual && options.unnamedLoads && options.databasePattern;
    return { ...versions, ...switches, options: { ...options, third, databasePattern, upgrades } };
  });
}

/** The user's clusters keep their quirks, unless the campaign mends them. */
function setupsFrom(start: Start, campaign: Campaign): fc.Arbitrary<RunSetup> {
  const switches = { quirks: campaign.quirks, disabled: disabledIn(campaign, false) };
  const versionOf = (cluster: string): VersionName => start.versions.get(cluster)?.at(-1) ?? DEFAULT_VERSION;
  return fc.constantFrom(...start.homes).map((home) => {
    const [sourceVersion, replicaVersion] = [versionOf(home.cluster), versionOf(home.replica)];
    return { sourceVersion, replicaVersion, ...switches, options: {}, start, home };
  });
}

export function runPlans(campaign: Campaign): fc.Arbitrary<RunPlan> {
  const { start, steps, breaksRules } = campaign;
  const names = namesIn(campaign);
  // The operator leaves the keys of the user's policies as they are.
  const rules = (Object.keys(RULES) as BreakableRule[]).filter((rule) => !start || rule !== "switch-left-on");
  return fc
    .tuple(fc.constantFrom(...(breaksRules ? rules : [undefined])), SWARM, OPENING, featuredOf(names), factorsOf(names))
    .chain(([breaks, drawnSwarm, filling, featured, factors]) => {
      const setups = start ? setupsFrom(start, campaign) : ownSetups(campaign, featured);
      const swarm: SwarmConfig =
        breaks === "switch-left-on" ? { ...drawnSwarm, storages: ["external", "purged-external"] } : drawnSwarm;
      const opening = [...filling.filter((name) => !start || name === "insert"), ...featured];
      return fc.tuple(setups, movesOf(names, steps, factors, breaks)).map(([setup, moves]) => ({
        setup: { ...setup, options: { ...setup.options, breaks } },
        swarm,
        opening,
        moves,
      }));
    });
}
