// Hive 1's format. It has no delete deltas: an update is one event in a delta, and the row keeps its ROW__ID.
import type { Table } from "../../metastore/objects/objects.js";
import { type AcidColumns, DELETE, INSERT, type StoredRecord, UPDATE } from "../codec.js";
import { type FileRecords, filterEvents } from "../file-records.js";
import { RowIdMap } from "../row-id-map.js";
import { acidFiles, directoryOf, insertEvents } from "./acid-files.js";
import type { AcidFormat, Change } from "./acid-format.js";

/** Of the events with one ROW__ID, the latest transaction's is the row, unless it is a delete. */
function liveRows(events: readonly FileRecords[]): readonly FileRecords[] {
  const latest = new RowIdMap<AcidColumns>();
  for (const { records } of events) {
    for (const { acid } of records) {
      if (!acid || acid.operation === INSERT) continue;
      if (acid.currentTransaction >= (latest.get(acid)?.currentTransaction ?? 0)) latest.set(acid, acid);
    }
  }
  if (latest.isEmpty) return events;
  return filterEvents(events, (acid) => acid.operation !== DELETE && (latest.get(acid) ?? acid) === acid);
}

function eventsOf(table: Table, change: Change, txnId: number): StoredRecord[] {
  if (change.deletes.length === 0) return insertEvents(ACID_V1, table, change, txnId);
  return change.deletes.map((id, index) => {
    const row = change.inserts[index];
    return { row: row ?? [], acid: { operation: row ? UPDATE : DELETE, ...id, currentTransaction: txnId } };
  });
}

export const ACID_V1: AcidFormat = {
  namedByWriteId: false,
  splitsUpdates: false,
  rowIdField: "transactionid",
  bucketProperty: (bucket) => bucket,

  // Only the compactor writes a base, so there is no marker.
  isCompactedBase: () => true,
  readsDeletesIn: () => true,
  liveRows,

  directoryMarkers: () => [],
  compactedMarkers: () => [],
  changeFiles(table, sd, change, txnId, budget) {
    const events = eventsOf(table, change, txnId);
    return events.length > 0 ? acidFiles(ACID_V1, table, sd, directoryOf(change, txnId), events, budget) : [];
  },
  mergedDeltas: (events) => [{ kind: "delta", events }],
};
