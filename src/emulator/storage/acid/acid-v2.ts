// Hive 3's format. Deletes lie in delete deltas, and an update is a delete and an insert.
import type { Budget } from "../../../sim/budget.js";
import { kindOf } from "../../metastore/objects/kinds.js";
import type { StorageDescriptor, Table } from "../../metastore/objects/objects.js";
import { DELETE } from "../codec.js";
import { deletesIn, type FileRecords, withoutDeleted } from "../file-records.js";
import { ACID_VERSION_FILE, COMPACTED_MARKER, deltaDirectory, encodeBucket } from "../layout.js";
import { RowIdMap } from "../row-id-map.js";
import { type NewFile, plainFiles } from "../writer.js";
import { acidFiles, directoryOf, insertEvents } from "./acid-files.js";
import type { AcidFormat, Change } from "./acid-format.js";

/** The file that says what made a base. */
export function baseMarker(base: string, dataFormat: "compacted" | "truncated"): NewFile {
  return { relativePath: `${base}/${COMPACTED_MARKER}`, text: JSON.stringify({ thisFileVersion: "0", dataFormat }) };
}

/** This format knows no update event, so it takes one that version 1 left for another row. */
function liveRows(events: readonly FileRecords[]): readonly FileRecords[] {
  const deleted = new RowIdMap<true>();
  for (const id of deletesIn(events)) deleted.set(id, true);
  return withoutDeleted(events, deleted);
}

function insertFiles(table: Table, sd: StorageDescriptor, change: Change, writeId: number, budget: Budget): NewFile[] {
  if (!change.overwrite && change.inserts.length === 0) return [];
  const directory = directoryOf(change, writeId);
  if (kindOf(table) === "insert-only") return plainFiles(table, sd, `${directory}/`, change.inserts, budget);
  return acidFiles(
    ACID_V2,
    table,
    sd,
    directory,
    insertEvents(ACID_V2, table, change, writeId),
    budget,
    change.isDirect,
  );
}

function deleteFiles(table: Table, sd: StorageDescriptor, change: Change, writeId: number, budget: Budget): NewFile[] {
  if (change.deletes.length === 0) return [];
  const events = change.deletes.map((id) => ({
    row: [],
    acid: { operation: DELETE, ...id, currentTransaction: writeId },
  }));
  return acidFiles(
    ACID_V2,
    table,
    sd,
    deltaDirectory("delete_delta", writeId, writeId, change.statementId),
    events,
    budget,
    change.isDirect,
  );
}

export const ACID_V2: AcidFormat = {
  namedByWriteId: true,
  splitsUpdates: true,
  rowIdField: "writeid",
  bucketProperty: encodeBucket,

  isCompactedBase: (hdfs, uri) => hdfs.exists(`${uri}/${COMPACTED_MARKER}`),
  // So a reader misses the deletes that version 1 left in a delta.
  readsDeletesIn: (directory) => directory?.kind === "delete_delta",
  liveRows,

  directoryMarkers: (directory) => [{ relativePath: `${directory}/${ACID_VERSION_FILE}`, text: "2" }],
  compactedMarkers: (base) => [baseMarker(base, "compacted")],
  changeFiles: (table, sd, change, writeId, budget) => [
    ...insertFiles(table, sd, change, writeId, budget),
    ...deleteFiles(table, sd, change, writeId, budget),
  ],
  // The compactor opens both writers before it reads an event, so either directory may have no events.
  mergedDeltas: (events) => [
    { kind: "delta", events: events.filter(({ acid }) => acid?.operation !== DELETE) },
    { kind: "delete_delta", events: events.filter(({ acid }) => acid?.operation === DELETE) },
  ],
};
