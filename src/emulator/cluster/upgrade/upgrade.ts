// The in-place upgrade. It runs on a stopped cluster, and only its compactions can be interrupted.

import type { Operation } from "../../../sim/operation.js";
import { kindOf, type TableKind } from "../../metastore/objects/kinds.js";
import { qualifiedName } from "../../metastore/objects/objects.js";
import { installSchema } from "../../metastore/operations/install-schema.js";
import { requireTable } from "../../metastore/operations/tables.js";
import { defaultDatabaseLocation } from "../../metastore/operations/warehouse.js";
import { maintain } from "../../runtime/maintenance.js";
import { HiveException, UnsupportedError } from "../../values/errors.js";
import { isOlder } from "../../versions/profile.js";
import { assertEmulatedSettings } from "../../versions/refused-settings.js";
import { VERSIONS, type VersionName } from "../../versions/versions.js";
import type { Cluster } from "../cluster.js";
import { HDP_2_TO_3 } from "./hdp-2-to-3.js";
import { HDP_3_TO_HIVE_4 } from "./hdp-3-to-hive-4.js";
import type { OldWarehouse, UpgradeSteps } from "./upgrade-steps.js";

export interface UpgradedTable {
  readonly name: string;
  readonly before: TableKind;
  readonly after: TableKind;
  /** Empty for a view. */
  readonly location: string;
}

const UPGRADES: readonly UpgradeSteps[] = [HDP_2_TO_3, HDP_3_TO_HIVE_4];

/** Within one release there are no steps, as only the quirks change. Throws if there is no way to `to`. */
function stepsTo({ name, profile, versionName }: Cluster, to: VersionName): UpgradeSteps | undefined {
  const target = VERSIONS[to];
  if (target.release === profile.release) return undefined;
  if (isOlder(target, profile)) {
    const reason = "which can read neither its metastore nor its ACID files";
    throw new HiveException(`Cannot downgrade ${name} from ${versionName} to ${to}, ${reason}.`);
  }
  const steps = UPGRADES.find(({ from }) => from === profile.release);
  if (steps?.to === target.release) return steps;
  const between = Object.entries(VERSIONS).flatMap(([version, { release }]) => (release === steps?.to ? version : []));
  const advice = steps ? `. Upgrade ${name} to ${between.join(" or ")} first, which converts its tables` : "";
  throw new UnsupportedError(`an upgrade straight from ${versionName} to ${to}${advice}`);
}

export function assertUpgradable(cluster: Cluster, to: VersionName): void {
  stepsTo(cluster, to);
  // A setting that the old version ignores may take effect in the new one.
  assertEmulatedSettings(VERSIONS[to], cluster.conf.own());
}

/** Every hive-site.xml states the installed warehouse directory, and the upgrade sets the new version's in its place. */
function forgetInstalledWarehouse({ conf, hdfs, profile }: Cluster): void {
  const key = "hive.metastore.warehouse.dir";
  if (hdfs.qualify(conf.text(key)) === hdfs.qualify(profile.defaults.text(key))) conf.reset(key);
}

export function* upgradeCluster(cluster: Cluster, to: VersionName, compactFirst: boolean): Operation<UpgradedTable[]> {
  const { catalog, versionName: from } = cluster;
  const steps = stepsTo(cluster, to);
  const names = catalog.databases.names();
  const old: OldWarehouse = {
    tables: names.flatMap((name) => catalog.tables.list(name)),
    defaultLocations: new Map(names.map((name) => [name, defaultDatabaseLocation(cluster, name)])),
  };
  if (steps?.compact && compactFirst) yield* steps.compact(cluster, old, to);

  if (steps) forgetInstalledWarehouse(cluster);
  const install = (): void => {
    cluster.versionName = to;
    cluster.conf.parent = cluster.profile.defaults;
    if (steps) installSchema(cluster);
    steps?.upgradeSchema(cluster, old);
  };
  maintain(cluster.maintenanceObservers, "upgrade", install, steps?.compact !== undefined && !compactFirst);
  cluster.sim.emit({ type: "upgraded", from, to }, cluster.name);
  steps?.migrateTables?.(cluster, old);
  return old.tables.map((before) => {
    const after = requireTable(cluster, before);
    return { name: qualifiedName(after), before: kindOf(before), after: kindOf(after), location: after.sd.location };
  });
}
