import { HiveException } from "../../emulator/errors.js";
import { qualifiedName } from "../../emulator/metastore/objects.js";
import { point } from "../../emulator/points.js";
import type { Operation } from "../../sim/operation.js";
import { replError } from "../errors.js";
import { BOOTSTRAP_DIRECTORY } from "../format/dump-metadata.js";
import type { Dump, DumpOutcome } from "./context.js";
import { dumpEvent } from "./event.js";
import { EventFilter } from "./event-filter.js";
import { listExternalTables, listTables } from "./listings.js";
import { awaitOlderTxns } from "./open-txns.js";
import { databasesOf, mayBootstrapTables } from "./request.js";
import { dumpTable } from "./table.js";

const EVENT_BATCH = 300;

/**
 * Gives the id that the dump reaches. Hive gives that of the last event that passed the filter, so
 * the next dump needs other databases' events again, which may have expired by then.
 */
function* dumpEvents(dump: Dump, filter: EventFilter, from: number, to: number): Operation<number> {
  const { cluster } = dump;
  const { events } = cluster;
  const missing = (id: number): Error => replError(cluster, "EVENTS_MISSING", `Event ${id} has expired.`);
  let remaining = dump.limit ?? Number.POSITIVE_INFINITY;
  for (let lastId = from; lastId < to; ) {
    const batch = events.read(lastId, to, EVENT_BATCH);
    if (batch.length === 0) throw missing(lastId + 1);
    for (const event of batch) {
      if (event.id !== ++lastId) throw missing(lastId);
      if (!filter.passes(event)) continue;
      yield point("dump.event", { table: event.tableName, detail: `${event.id} ${event.message.type}` });
      // A commit that has expired meanwhile took its write log rows along.
      if (lastId < events.oldestId) throw missing(lastId);
      dumpEvent(dump, filter, event);
      if (--remaining === 0) return lastId;
    }
  }
  return to;
}

export function* dumpIncremental(dump: Dump, from: number): Operation<DumpOutcome> {
  const { cluster, directory } = dump;
  const idWithOwnTxn = dump.takesSnapshot ? dump.startId : cluster.events.currentId;
  const latestId = cluster.has("HIVE-24909") ? idWithOwnTxn : dump.startId;
  // A TO past the log's end would stamp the replica into the future.
  const to = Math.min(dump.to ?? latestId, latestId);
  if (to < from)
    throw new HiveException(`Invalid event ID input received in TO clause: the range is from ${from} to ${to}`);

  const dbNames = databasesOf(dump).map(({ name }) => name);
  const filter = new EventFilter(dump);
  // Those that exist at the dump's last event. A later table arrives with its own events.
  const candidates = mayBootstrapTables(dump) ? dbNames.flatMap((dbName) => cluster.catalog.tables.list(dbName)) : [];
  const lastReplId = yield* dumpEvents(dump, filter, from, to);
  const reachesOwnTxn = Math.min(dump.to ?? idWithOwnTxn, idWithOwnTxn) > dump.startId && lastReplId === to;
  if (dump.txn && dump.includesAcid && reachesOwnTxn)
    cluster.departs(
      "HIVE-24909",
      `dumped the dump's own OPEN_TXN, which leaves transaction ${dump.txn.id} open on the replica`,
    );
  if (dump.takesSnapshot) yield* awaitOlderTxns(dump);

  const bootstrapped = candidates.filter((table) => filter.bootstraps(table));
  for (const table of bootstrapped) {
    yield* dumpTable(dump, table, `${directory}/${BOOTSTRAP_DIRECTORY}/${table.dbName}/${table.tableName}`);
  }
  listExternalTables(dump, directory, dbNames);
  for (const dbName of dbNames) listTables(dump, dbName);
  return { lastReplId, bootstrapped: bootstrapped.map(qualifiedName) };
}
