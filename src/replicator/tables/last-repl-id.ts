// After an event's work, separate metastore calls stamp its partitions, its table and the database. Stamps never go down.

import type { Database, TableRef } from "../../emulator/metastore/objects/objects.js";
import { LAST_REPL_ID } from "../../emulator/metastore/objects/repl-parameters.js";
import { setTableParameters } from "../../emulator/metastore/operations/alter-table.js";
import { setDatabaseParameters } from "../../emulator/metastore/operations/databases.js";
import type { Metastore } from "../../emulator/metastore/operations/metastore.js";
import { setPartitionParameters } from "../../emulator/metastore/operations/partitions.js";
import { point } from "../../emulator/runtime/points.js";
import type { Operation } from "../../sim/operation.js";
import { isOlderThan } from "../context/repl-state.js";

/** A table on the replica, and the values of some of its partitions. */
export interface Stamped {
  readonly table: TableRef;
  readonly partitions?: readonly (readonly string[])[];
}

interface Stamp {
  readonly what: string;
  isDue(): boolean;
  write(): void;
}

function stampsOf(cluster: Metastore, { table: ref, partitions = [] }: Stamped, eventId: number): Stamp[] {
  const { catalog } = cluster;
  const change = { [LAST_REPL_ID]: String(eventId) };
  const stamp = (values?: readonly string[]): Stamp => ({
    what: values ? `the partition ${values.join("/")}` : "the table",
    isDue: () => {
      const table = catalog.tables.get(ref);
      const object = table && values ? catalog.partitions.get(table, values) : table;
      return object !== undefined && isOlderThan(object, eventId);
    },
    write: () =>
      values ? setPartitionParameters(cluster, ref, values, change) : setTableParameters(cluster, ref, change),
  });
  return [...partitions.map(stamp), stamp()];
}

export function* stampTable(cluster: Metastore, stamped: Stamped, eventId: number): Operation {
  for (const stamp of stampsOf(cluster, stamped, eventId)) {
    if (!stamp.isDue()) continue;
    yield point("load.stamp", { table: stamped.table.tableName, detail: `${stamp.what}, with ${eventId}` });
    if (stamp.isDue()) stamp.write();
  }
}

/** All in one step, for work that would be done twice if it were repeated. */
export function stampTableAtOnce(cluster: Metastore, stamped: Stamped, eventId: number): void {
  for (const stamp of stampsOf(cluster, stamped, eventId)) if (stamp.isDue()) stamp.write();
}

/** `cleared` are parameters that go in the same call. */
export function* stampDatabase(
  cluster: Metastore,
  name: string,
  eventId: number,
  cleared: readonly string[] = [],
): Operation {
  const find = (): Database | undefined => cluster.catalog.databases.get(name);
  const isDue = (database: Database | undefined): database is Database =>
    database !== undefined && (isOlderThan(database, eventId) || cleared.some((key) => key in database.parameters));
  if (!isDue(find())) return;
  yield point("load.stamp", { detail: `the database, with ${eventId}` });
  const database = find();
  if (!isDue(database)) return;
  const advances = isOlderThan(database, eventId);
  const changes: Record<string, string | undefined> = {};
  for (const key of cleared) changes[key] = undefined;
  if (advances) changes[LAST_REPL_ID] = String(eventId);
  setDatabaseParameters(cluster, name, changes);
  if (advances) cluster.sim.emit({ type: "stamped", database: name, eventId }, cluster.name);
}
