// An incremental dump: the events after FROM, then the tables under `_bootstrap`, then the lists.
import type { NotificationEvent } from "../../../../emulator/api/metastore.js";
import { HiveException } from "../../../../emulator/api/values.js";
import type { Operation } from "../../../../sim/operation.js";
import type { Dump, DumpOutcome } from "../../../context/dump.js";
import { IncrementalTables } from "../../../databases/dump-incremental.js";
import { dumpEvents } from "../../../events/dump-events.js";
import { writeEvent } from "../../../events/write-event.js";
import { writeDumpMetadata } from "../../../format/dump-metadata.js";
import { awaitOlderTxns } from "./open-txns.js";

/** A load accepts any directory that has this `_dumpmetadata`. */
export function markComplete({ source, layout, directory, scope, oldScope }: Dump, from: number, to: number): void {
  const metadata = { type: "INCREMENTAL", from, to, scope: oldScope && scope };
  writeDumpMetadata(source, layout.metadataFields, directory, metadata);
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

  const tables = new IncrementalTables(dump, to);
  const write = (event: NotificationEvent): void => void writeEvent(dump, tables.filter, event, directory);
  const reached = yield* dumpEvents(dump, tables.filter, { write }, from, to);
  // As in Hive, a range in which no event passes the filter ends at TO, even past the log's end.
  const lastReplId = reached ?? (logsOwnTxn ? to : askedTo);
  const reachesOwnTxn = logsOwnTxn && (dump.to ?? idWithOwnTxn) > dump.startId && lastReplId === to;
  if (dump.txn && reachesOwnTxn)
    source.departs(
      "HIVE-24909",
      `dumped the OPEN_TXN of its own transaction ${dump.txn.id}, whose replay stays open on the replica`,
    );

  if (source.has("unfinished-dump-looks-complete")) markComplete(dump, from, lastReplId);
  const effect = `left a dump that looks complete in ${directory}, without all its tables and lists`;
  yield* source.departsIfInterrupted("unfinished-dump-looks-complete", effect, tables.write(awaitOlderTxns(dump)));
  return { lastReplId, bootstrapped: tables.bootstrapped };
}
