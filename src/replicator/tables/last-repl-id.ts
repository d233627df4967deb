// After an event's work, separate metastore calls write its id to `repl.last.id`: of its partitions, of its table, and
// of the database. Hive 4 makes only the last. A load can die between any two. The id never goes down.

import {
  type Database,
  LAST_REPL_ID,
  type Metastore,
  setDatabaseParameters,
  setPartitionParameters,
  setTableParameters,
  type TableRef,
} from "../../emulator/api/metastore.js";
import type { Operation } from "../../sim/operation.js";
import { point } from "../context/points.js";
import { removalOf, shouldReplay } from "../context/repl-state.js";

/** A table on the target, and the values of the partitions that an event concerns. */
export interface ReplayedObjects {
  readonly table: TableRef;
  readonly partitions?: readonly (readonly string[])[];
}

interface Update {
  readonly what: string;
  isDue(): boolean;
  write(): void;
}

function updatesOf(target: Metastore, { table: ref, partitions = [] }: ReplayedObjects, eventId: number): Update[] {
  if (!target.capabilities.stampsTables) return [];
  const { catalog } = target;
  const change = { [LAST_REPL_ID]: String(eventId) };
  const update = (values?: readonly string[]): Update => ({
    what: values ? `the partition ${values.join("/")}` : "the table",
    isDue: () => {
      const table = catalog.tables.get(ref);
      const object = table && values ? catalog.partitions.get(table, values) : table;
      return object !== undefined && shouldReplay(object, eventId);
    },
    write: () =>
      values ? setPartitionParameters(target, ref, values, change) : setTableParameters(target, ref, change),
  });
  return [...partitions.map(update), update()];
}

export function* advanceTable(target: Metastore, objects: ReplayedObjects, eventId: number): Operation {
  for (const update of updatesOf(target, objects, eventId)) {
    if (!update.isDue()) continue;
    yield point("load.stamp", { table: objects.table.tableName, detail: `${update.what}, with ${eventId}` });
    if (update.isDue()) update.write();
  }
}

/** As `advanceTable`, but with no point at which the load could die. It is for work that is not safe to repeat. */
export function advanceTableAtOnce(target: Metastore, objects: ReplayedObjects, eventId: number): void {
  for (const update of updatesOf(target, objects, eventId)) if (update.isDue()) update.write();
}

/** The parameters in `cleared` are removed in the same metastore call. */
export function* advanceDatabase(
  target: Metastore,
  name: string,
  eventId: number,
  cleared: readonly string[] = [],
): Operation {
  const find = (): Database | undefined => target.catalog.databases.get(name);
  const isDue = (database: Database | undefined): database is Database =>
    database !== undefined && (shouldReplay(database, eventId) || cleared.some((key) => key in database.parameters));
  if (!isDue(find())) return;
  yield point("load.stamp", { detail: `the database, with ${eventId}` });
  const database = find();
  if (!isDue(database)) return;
  const advances = shouldReplay(database, eventId);
  const stamp = advances ? { [LAST_REPL_ID]: String(eventId) } : {};
  setDatabaseParameters(target, name, { ...stamp, ...removalOf(cleared) });
  if (advances) target.sim.emit({ type: "stamped", database: name, eventId }, target.name);
}
