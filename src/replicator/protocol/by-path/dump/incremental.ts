// An incremental dump: the events after FROM, then the tables under `_bootstrap`, then the lists.
import { qualifiedName } from "../../../../emulator/api/metastore.js";
import { HiveException } from "../../../../emulator/api/values.js";
import type { Operation } from "../../../../sim/operation.js";
import { type Dump, type DumpOutcome, databasesOf, mayBootstrapTables } from "../../../context/dump.js";
import { dumpEvents } from "../../../events/dump-events.js";
import { EventFilter } from "../../../events/event-filter.js";
import { BOOTSTRAP_DIRECTORY } from "../../../format/dump-metadata.js";
import { dumpTable } from "../../../tables/dump-table.js";
import { listExternalTables, listTables } from "../../../tables/listings.js";
import { awaitOlderTxns } from "./open-txns.js";

export function* dumpIncremental(dump: Dump, from: number): Operation<DumpOutcome> {
  const { source, directory } = dump;
  // With HIVE-24909 the dump reads the latest id after its own transaction has opened, and so dumps that OPEN_TXN.
  const idWithOwnTxn = dump.takesSnapshot ? dump.startId : source.events.currentId;
  const latestId = source.has("HIVE-24909") ? idWithOwnTxn : dump.startId;
  const askedTo = dump.to ?? latestId;
  if (askedTo < from)
    throw new HiveException(`Invalid event ID input received in TO clause: the range is from ${from} to ${askedTo}`);
  const to = Math.min(askedTo, latestId);
  const logsOwnTxn = dump.txn !== undefined && dump.includesAcid && from < idWithOwnTxn && idWithOwnTxn > dump.startId;

  const dbNames = databasesOf(dump).map(({ name }) => name);
  const filter = new EventFilter(dump);
  // Only tables that exist at the dump's last event can be bootstrapped. A later table arrives with its own events.
  const candidates = mayBootstrapTables(dump) ? dbNames.flatMap((dbName) => source.catalog.tables.list(dbName)) : [];
  const reached = yield* dumpEvents(dump, filter, from, to);
  // As in Hive, a range in which no event passes the filter ends at TO, even past the log's end.
  const lastReplId = reached ?? (logsOwnTxn ? to : askedTo);
  const reachesOwnTxn = logsOwnTxn && (dump.to ?? idWithOwnTxn) > dump.startId && lastReplId === to;
  if (dump.txn && reachesOwnTxn)
    source.departs(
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
