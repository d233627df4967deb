// An incremental dump: the events after FROM, then the tables under `_bootstrap`, then the lists.
import { qualifiedName, type TableRef } from "../../../../emulator/api/metastore.js";
import { HiveException } from "../../../../emulator/api/values.js";
import type { Operation } from "../../../../sim/operation.js";
import { type Dump, type DumpOutcome, databasesOf, mayBootstrapTables } from "../../../context/dump.js";
import { dumpEvents } from "../../../events/dump-events.js";
import { EventFilter } from "../../../events/event-filter.js";
import { BOOTSTRAP_DIRECTORY, writeDumpMetadata } from "../../../format/dump-metadata.js";
import { dumpTable } from "../../../tables/dump-table.js";
import { listExternalTables, listTables } from "../../../tables/listings.js";
import { awaitOlderTxns } from "./open-txns.js";

/** A load accepts any directory that has this `_dumpmetadata`. */
export function markComplete({ source, directory, scope, oldScope }: Dump, from: number, to: number): void {
  writeDumpMetadata(source, directory, { type: "INCREMENTAL", from, to, newScope: oldScope && scope });
}

/** What follows the events: the tables under `_bootstrap`, and the lists. */
function* dumpTables(dump: Dump, dbNames: readonly string[], bootstrapped: readonly TableRef[]): Operation {
  if (dump.takesSnapshot) yield* awaitOlderTxns(dump);
  for (const table of bootstrapped) {
    yield* dumpTable(dump, table, `${dump.directory}/${BOOTSTRAP_DIRECTORY}/${table.dbName}/${table.tableName}`);
  }
  listExternalTables(dump, dump.directory, dbNames);
  for (const dbName of dbNames) listTables(dump, dbName);
}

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

  const filter = new EventFilter(dump);
  const listsTables = dump.includesExternal || mayBootstrapTables(dump);
  const dbNames = databasesOf(dump)
    .map(({ name }) => name)
    .filter((name) => !listsTables || filter.findsByName(name, "tables"));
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

  const bootstrapped = candidates.filter((table) => filter.bootstraps(table));
  if (source.has("unfinished-dump-looks-complete")) markComplete(dump, from, lastReplId);
  const effect = `left a dump that looks complete in ${directory}, without all its tables and lists`;
  yield* source.departsIfInterrupted("unfinished-dump-looks-complete", effect, dumpTables(dump, dbNames, bootstrapped));
  return { lastReplId, bootstrapped: bootstrapped.map(qualifiedName) };
}
