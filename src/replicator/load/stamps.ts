// After an event's work, separate metastore calls stamp its partitions, its table and the database. Stamps never go down.
import type { Cluster } from "../../emulator/cluster.js";
import { setTableParameters } from "../../emulator/metastore/alter-table.js";
import { setDatabaseParameters } from "../../emulator/metastore/databases.js";
import type { TableRef } from "../../emulator/metastore/objects.js";
import { setPartitionParameters } from "../../emulator/metastore/partitions.js";
import { point } from "../../emulator/points.js";
import type { Operation } from "../../sim/operation.js";
import { isOlderThan, LAST_REPL_ID } from "../parameters.js";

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

function stampsOf(cluster: Cluster, { table: ref, partitions = [] }: Stamped, eventId: number): Stamp[] {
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

export function* stampTable(cluster: Cluster, stamped: Stamped, eventId: number): Operation {
  for (const stamp of stampsOf(cluster, stamped, eventId)) {
    if (!stamp.isDue()) continue;
    yield point("load.stamp", { table: stamped.table.tableName, detail: `${stamp.what}, with ${eventId}` });
    if (stamp.isDue()) stamp.write();
  }
}

/** All in one step, for work that would be done twice if it were repeated. */
export function stampTableAtOnce(cluster: Cluster, stamped: Stamped, eventId: number): void {
  for (const stamp of stampsOf(cluster, stamped, eventId)) if (stamp.isDue()) stamp.write();
}

/** `cleared` are parameters that go in the same call. */
export function* stampDatabase(
  cluster: Cluster,
  name: string,
  eventId: number,
  cleared: readonly string[] = [],
): Operation {
  const changes = (): Record<string, string | undefined> | undefined => {
    const database = cluster.catalog.databases.get(name);
    if (!database) return undefined;
    const entries: [string, string | undefined][] = cleared
      .filter((key) => key in database.parameters)
      .map((key) => [key, undefined]);
    if (isOlderThan(database, eventId)) entries.push([LAST_REPL_ID, String(eventId)]);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
  if (!changes()) return;
  yield point("load.stamp", { detail: `the database, with ${eventId}` });
  const due = changes();
  if (due) setDatabaseParameters(cluster, name, due);
  if (due?.[LAST_REPL_ID]) cluster.sim.emit({ type: "stamped", database: name, eventId }, cluster.name);
}
