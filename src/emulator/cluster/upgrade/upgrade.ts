// The in-place upgrade. It runs on a stopped cluster, and only its compactions can be interrupted.

import type { Operation } from "../../../sim/operation.js";
import { kindOf, type TableKind } from "../../metastore/objects/kinds.js";
import { qualifiedName, type Table } from "../../metastore/objects/objects.js";
import { requireTable } from "../../metastore/operations/tables.js";
import { defaultDatabaseLocation } from "../../metastore/operations/warehouse.js";
import { HiveException } from "../../values/errors.js";
import { isOlder } from "../../versions/profile.js";
import { VERSIONS, type VersionName } from "../../versions/versions.js";
import type { Cluster } from "../cluster.js";
import { compactForUpgrade, seedWriteIds } from "./acid-tables.js";
import { migrateDatabase } from "./managed-tables.js";

export interface UpgradedTable {
  readonly name: string;
  readonly before: TableKind;
  readonly after: TableKind;
  /** Empty for a view. */
  readonly location: string;
}

export function assertUpgradable(cluster: Cluster, to: VersionName): void {
  if (!isOlder(VERSIONS[to], cluster.profile)) return;
  const reason = "which can read neither its metastore nor its ACID files";
  throw new HiveException(`Cannot downgrade ${cluster.name} from ${cluster.versionName} to ${to}, ${reason}.`);
}

export function* upgradeCluster(cluster: Cluster, to: VersionName, compactFirst: boolean): Operation<UpgradedTable[]> {
  const { catalog, versionName: from } = cluster;
  const migrates = isOlder(cluster.profile, VERSIONS[to]);
  const oldDefaults = new Map(catalog.databases.names().map((name) => [name, defaultDatabaseLocation(cluster, name)]));
  const tables: Table[] = [...oldDefaults.keys()].flatMap((name) => catalog.tables.list(name));
  const acidTables = migrates ? tables.filter((table) => kindOf(table) === "full-acid") : [];
  if (migrates && compactFirst) yield* compactForUpgrade(cluster, acidTables);

  cluster.versionName = to;
  cluster.conf.parent = cluster.profile.defaults;
  for (const table of acidTables) seedWriteIds(cluster, table);
  cluster.sim.emit({ type: "upgraded", from, to }, cluster.name);
  if (migrates) for (const [name, oldDefault] of oldDefaults) migrateDatabase(cluster, name, oldDefault);
  return tables.map((before) => {
    const after = requireTable(cluster, before);
    return { name: qualifiedName(after), before: kindOf(before), after: kindOf(after), location: after.sd.location };
  });
}
