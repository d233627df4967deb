// The rehearsal itself: create, write, replicate and compare, then upgrade both sides and do it again.

import { splitUri } from "../../emulator/hdfs/paths.js";
import { qualifiedName, type Table } from "../../emulator/metastore/objects/objects.js";
import { UnsupportedError } from "../../emulator/values/errors.js";
import type { Quirk } from "../../emulator/versions/quirks.js";
import type { VersionName } from "../../emulator/versions/versions.js";
import type { DumpScope } from "../../invariants/links/dump-scope.js";
import { type StepError, toStepError } from "../../scenario/format/outcome.js";
import { inCreationOrder } from "../input/creation-order.js";
import type { Warehouse } from "../input/warehouse.js";
import { type Comparison, compareTables, shrunkForQueries, sizesOn } from "./comparison.js";
import { type Doubt, doubtsAbout } from "./doubts.js";
import { install, installStandIn, type Refusal, tablesOn } from "./install.js";
import { Policies, REPLICA, SOURCE } from "./policies.js";
import type { Rehearsal } from "./rehearsal.js";
import { installWithRows, seedTables, type Write, writeAgain } from "./sample-data.js";
import { upgrade } from "./upgrade-path.js";
import { queryViews, type ViewResults, withViewRows } from "./views.js";

/** The cluster on which the tables that were set aside go through the upgrade, with no replica. */
export const ASIDE = "aside";

/** What was seen. Each map is by `db.name`. */
export interface Observations {
  readonly before: ReadonlyMap<string, Comparison>;
  /** Absent without an upgrade. */
  readonly after?: ReadonlyMap<string, Comparison>;
  /** The objects that could not be created. One that is in `before` too has a stand-in. */
  readonly refused: ReadonlyMap<string, Refusal>;
  /** The other statements that failed. */
  readonly skipped: readonly Refusal[];
  readonly setAside: ReadonlyMap<string, StepError>;
  readonly departures: ReadonlyMap<string, Quirk>;
  /** Why the source's upgrade could not convert or move a table. */
  readonly failedUpgrades: ReadonlyMap<string, string>;
  /** The tables of which a reader on the source gets fewer rows right after the upgrade. */
  readonly shrunk: ReadonlySet<string>;
  /** By the new version, the error of the policies while only the replica had it. */
  readonly standstills: ReadonlyMap<VersionName, StepError>;
  /** By database, the error after which only a new bootstrap went on. */
  readonly newBootstraps: ReadonlyMap<string, StepError>;
  /** By table, the quirk by which it failed a policy before such a bootstrap, and no longer does. */
  readonly formerBlockers: ReadonlyMap<string, Quirk>;
  readonly includesExternalTables: boolean;
  /** Whether the source's last version could. */
  readonly canIncludeExternalTables: boolean;
}

/** One side of the upgrade, as far as the source and the replica show it. */
interface Side {
  readonly tables: ReadonlyMap<string, Comparison>;
  readonly views: ViewResults;
  readonly scopes: ReadonlyMap<string, DumpScope | undefined>;
  readonly runErrors: ReadonlyMap<string, StepError>;
}

export function rehearseReplication(
  rehearsal: Rehearsal,
  warehouse: Warehouse,
  path: readonly VersionName[],
  externalTables: boolean,
): Observations {
  const source = rehearsal.cluster(SOURCE);
  const { refused, skipped } = createWarehouse(rehearsal, warehouse);
  const doubts = doubtsAbout(tablesOn(source), skipped);
  const policies = new Policies(rehearsal, [...new Set(tablesOn(source).map(({ dbName }) => dbName))]);
  for (const table of tablesOn(source)) {
    const { location } = table.sd;
    if (location === "" || source.hdfs.knows(location)) continue;
    policies.putAside(table, toStepError(new UnsupportedError(`the file system ${splitUri(location)[0]}`)));
  }

  rehearsal.note("Every table gets some rows.");
  // Statistics change no row, and their events would be most of what there is to replay.
  rehearsal.run({ sql: "SET hive.stats.autogather=false; SET hive.stats.column.autogather=false", on: SOURCE });
  const seeded = seedTables(rehearsal, SOURCE, warehouse.owners);
  // The later samples are written by multi-inserts, and no table is to blame for what Hive loses of those.
  rehearsal.run({ quirks: { "multi-insert-logs-no-files": false }, on: SOURCE });
  if (externalTables) policies.includeExternalTables();
  const before = writeAndCompare(rehearsal, policies, seeded, 2);

  const failedUpgrades = new Map<string, string>();
  const shrunk = new Set<string>();
  const standstills = new Map<VersionName, StepError>();
  const replicateAll = (): void => {
    for (const database of rehearsal.each("replicating", policies.databases)) policies.replicate(database);
  };
  for (const to of path) {
    rehearsal.note(`The replica goes to ${to} first, and the source follows once the replica has caught up.`);
    const wasRunning = policies.failures.size === 0;
    policies.noteDepartures(upgrade(rehearsal, REPLICA, to).events);
    replicateAll();
    const [standstill] = policies.failures.values();
    if (standstill && wasRunning) standstills.set(to, standstill);
    const sizes = sizesOn(source, policies.databases);
    const { events } = upgrade(rehearsal, SOURCE, to);
    policies.noteDepartures(events);
    policies.sourceWasUpgraded();
    for (const event of events) {
      if (event.type === "migration-failed") failedUpgrades.set(`${event.database}.${event.table}`, event.reason);
    }
    for (const [name, size] of sizesOn(source, policies.databases)) if (size < (sizes.get(name) ?? 0)) shrunk.add(name);
    if (to === path.at(-1)) for (const name of shrunkForQueries(rehearsal, policies, sizes)) shrunk.add(name);
    if (externalTables) policies.includeExternalTables();
    if (to !== path.at(-1)) replicateAll();
  }
  const after = path.length > 0 ? writeAndCompare(rehearsal, policies, seeded, 3) : undefined;

  const { setAside, departures, includesExternalTables } = policies;
  const [asideBefore, asideAfter] = upgradeAside(rehearsal, warehouse, new Set(setAside.keys()), path);
  const completed = (side: Side, aside: readonly Table[]): Map<string, Comparison> => {
    const uncompared = aside.map((table) => [qualifiedName(table), byDefinition(table, side, setAside)] as const);
    const all = [...uncompared, ...side.tables].map(
      ([name, each]) => [name, withDoubt(each, doubts.get(name))] as const,
    );
    return withViewRows(new Map(all), side.views, refused);
  };
  return {
    before: completed(before, asideBefore),
    after: after && completed(after, asideAfter),
    refused,
    skipped,
    setAside,
    departures,
    failedUpgrades,
    shrunk,
    standstills,
    newBootstraps: policies.newBootstraps,
    formerBlockers: new Map([...policies.formerBlockers].filter(([name]) => !policies.blockers.has(name))),
    includesExternalTables,
    canIncludeExternalTables: source.capabilities.externalTableReplication,
  };
}

function createWarehouse(rehearsal: Rehearsal, { definitions }: Warehouse): Pick<Observations, "refused" | "skipped"> {
  const { catalog } = rehearsal.cluster(SOURCE);
  const refused = new Map<string, Refusal>();
  const skipped: Refusal[] = [];
  rehearsal.note("The warehouse is created on the source.");
  for (const refusal of install(rehearsal, SOURCE, inCreationOrder(definitions))) {
    const { subject, creates } = refusal.definition;
    if (!subject || !creates || catalog.tables.get(subject)) skipped.push(refusal);
    else refused.set(qualifiedName(subject), refusal);
  }
  for (const { definition } of refused.values()) installStandIn(rehearsal, SOURCE, definition);
  return { refused, skipped };
}

/**
 * Replicates each database, writes to it, and replicates it again. A dump holds the transactions of all databases, so
 * taking them one by one keeps each incremental dump short.
 */
function writeAndCompare(rehearsal: Rehearsal, policies: Policies, seeded: ReadonlySet<string>, round: number): Side {
  const source = rehearsal.cluster(SOURCE);
  const [sizes, writes] = [new Map<string, number>(), new Map<string, Write>()];
  for (const database of rehearsal.each("replicating", policies.databases)) {
    rehearsal.note(`${database} is replicated, written again, and replicated once more.`);
    policies.replicate(database);
    for (const [name, size] of sizesOn(source, [database])) sizes.set(name, size);
    const tables = source.catalog.tables.list(database);
    for (const [name, write] of writeAgain(rehearsal, SOURCE, tables, seeded, round)) writes.set(name, write);
    policies.replicate(database);
  }
  rehearsal.note("Each table and view is compared with its copy.");
  const tables = compareTables(rehearsal, policies, { writes, sizes });
  return {
    tables,
    views: queryViews(rehearsal, tables),
    scopes: new Map(policies.databases.map((database) => [database, policies.scopeOf(database)])),
    runErrors: new Map(policies.failures),
  };
}

/** Gives the named tables as they are before the upgrade, and after it. */
function upgradeAside(
  rehearsal: Rehearsal,
  warehouse: Warehouse,
  names: ReadonlySet<string>,
  path: readonly VersionName[],
): [Table[], Table[]] {
  if (names.size === 0) return [[], []];
  rehearsal.note("The tables that were set aside get a cluster of their own.");
  const named = (): Table[] => tablesOn(rehearsal.cluster(ASIDE)).filter((table) => names.has(qualifiedName(table)));
  installWithRows(rehearsal, ASIDE, warehouse, names);
  const before = named();
  for (const to of path) upgrade(rehearsal, ASIDE, to);
  return [before, named()];
}

function withDoubt(comparison: Comparison, doubt: Doubt | undefined): Comparison {
  if (!doubt?.hasRowsElsewhere) return { ...comparison, doubt };
  return { ...comparison, doubt, replicated: false, compared: "definition" };
}

/** All that can be said of a table that was set aside is whether the dumps of its database would have covered it. */
function byDefinition(table: Table, { scopes, runErrors }: Side, setAside: Observations["setAside"]): Comparison {
  const error = setAside.get(qualifiedName(table));
  const isCovered = scopes.get(table.dbName)?.covers(table) ?? true;
  const runError = runErrors.get(table.dbName);
  const replicated = isCovered && !runError && error?.kind === "unsupported";
  return { table, replicated, compared: "nothing", isCovered, copySize: 0, error, runError };
}
