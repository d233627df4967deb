// `hivesim check`: what replication, and an upgrade, do to a warehouse. It reads no disk, so a browser can run it.
import type { ClusterSpec } from "../../emulator/cluster/cluster.js";
import { VERSIONS, type VersionName } from "../../emulator/versions/versions.js";
import type { ScenarioDraft } from "../../scenario/write/write-scenario.js";
import { createsTableOrView } from "../input/definitions.js";
import { InputError, placeOf } from "../input/input-file.js";
import { type InputFiles, readWarehouse, type Warehouse } from "../input/warehouse.js";
import { sentence } from "../rehearsal/error-text.js";
import { type OutageFinding, outageClusters, rehearseOutage } from "../rehearsal/outage.js";
import { REPLICA, SOURCE } from "../rehearsal/policies.js";
import { type OnProgress, Rehearsal } from "../rehearsal/rehearsal.js";
import { ASIDE, type Observations, rehearseReplication } from "../rehearsal/replication.js";
import { rehearseScript, SCRIPT_CLUSTERS, type StatementFinding } from "../rehearsal/script-changes.js";
import { upgradePath } from "../rehearsal/upgrade-path.js";
import { assumptionsOf, firstFew, noticesOf, unreadOf, vanishedOf } from "./remarks.js";
import { type TableFinding, tableFindings } from "./tables.js";
import type { Standing } from "./verdicts.js";

export interface CheckOptions {
  readonly from: VersionName;
  readonly to?: VersionName;
  readonly externalTables?: boolean;
  readonly outageMs?: number;
  readonly onProgress?: OnProgress;
}

export interface CheckReport {
  readonly from: VersionName;
  readonly to: VersionName | null;
  /** The versions between the two, through which the upgrade went. */
  readonly via: readonly VersionName[];
  /** There is no loss, and nothing is `unread`. */
  readonly passed: boolean;
  /** A table loses data or protection, by itself, with its database or in the outage. */
  readonly hasLoss: boolean;
  readonly totals: Readonly<Record<Standing, number>>;
  readonly tables: readonly TableFinding[];
  /** The databases whose policies stop at the upgrade, until their replicas are dropped. The verdicts suppose that. */
  readonly newBootstraps: readonly { readonly database: string; readonly problem: string }[];
  readonly outage: OutageFinding | null;
  readonly script: { readonly file: string; readonly statements: readonly StatementFinding[] } | null;
  /** Each place where a definition is, or should be, and was not read. */
  readonly unread: readonly string[];
  readonly assumptions: readonly string[];
  readonly notices: readonly string[];
  /** The keys of the site file that the emulator does not read. */
  readonly ignoredSettings: readonly string[];
}

const ABOUT =
  "Written by hivesim check. Each step expects what came of it, losses included, so the file passes as it is.";

/** Gives the report, and the scenario that was run. Throws an InputError. `loadEngine` must have finished. */
export function checkWarehouse(
  files: InputFiles,
  options: CheckOptions,
): { report: CheckReport; scenario: ScenarioDraft } {
  const { from, to, externalTables = false, outageMs, onProgress } = options;
  const path = upgradePath(from, to);
  if (files.script && !to) throw new InputError("--script compares the two sides of an upgrade, so it needs --to.");
  const profiles = [from, ...path].map((version) => VERSIONS[version]);
  if (externalTables && !profiles.some(({ capabilities }) => capabilities.externalTableReplication)) {
    throw new InputError(`${from} cannot replicate external tables. Leave out --external-tables, or add --to.`);
  }
  const warehouse = readWarehouse(files, profiles);
  const { conf } = warehouse.site;
  const clusters: ClusterSpec[] = [SOURCE, REPLICA, ASIDE, ...SCRIPT_CLUSTERS].map((name) => ({
    name,
    version: from,
    conf,
  }));
  const rehearsal = new Rehearsal([...clusters, ...outageClusters(to ?? from, conf)], onProgress);
  try {
    // The clusters share a clock. The outage comes first, so that its hours pass before the others have tables to tend.
    const outage = outageMs === undefined ? null : rehearseOutage(rehearsal, outageMs);
    const seen = rehearseReplication(rehearsal, warehouse, path, externalTables);
    assertAnyCreated(warehouse, seen, from);
    const statements = warehouse.script && rehearseScript(rehearsal, warehouse, warehouse.script, path);
    const tables = tableFindings(warehouse, seen);
    const totals = { lost: 0, unprotected: 0, "not-checked": 0, held: 0 };
    for (const { standing } of tables) totals[standing]++;
    const hasLoss = totals.lost > 0 || seen.newBootstraps.size > 0 || outage?.survives === false;
    const unread = unreadOf(warehouse, seen);
    const report = {
      from,
      to: to ?? null,
      via: path.slice(0, -1),
      passed: !hasLoss && unread.length === 0,
      hasLoss,
      totals,
      tables,
      newBootstraps: [...seen.newBootstraps].map(([database, error]) => ({ database, problem: sentence(error) })),
      outage,
      script: files.script && statements ? { file: files.script.name, statements } : null,
      unread,
      assumptions: assumptionsOf(warehouse, seen),
      notices: noticesOf(warehouse, seen),
      ignoredSettings: warehouse.site.ignored,
    };
    return { report, scenario: rehearsal.draft(`A warehouse on ${[from, ...path].join(", then ")}`, ABOUT) };
  } finally {
    rehearsal.close();
  }
}

/** If Hive refuses every definition, the files are damaged or come from another version. */
function assertAnyCreated(warehouse: Warehouse, seen: Observations, from: VersionName): void {
  const { before, refused, skipped } = seen;
  const isAnyReal = [...before.keys()].some((name) => !refused.has(name));
  if (isAnyReal || [...refused.values()].some(({ error }) => error.kind === "unsupported")) return;
  const first = [...refused.values(), ...skipped].find(({ definition }) => createsTableOrView(definition));
  if (!first) throw new InputError(`the DDL drops all that it creates: ${firstFew(vanishedOf(warehouse, seen))}.`);
  throw new InputError(`${from} takes none of the definitions. ${placeOf(first.definition)}: ${sentence(first.error)}`);
}
