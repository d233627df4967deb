// The parts of a full ACID writer that every format shares.

import { groupBy } from "../../../collections/group-by.js";
import type { Budget } from "../../../sim/budget.js";
import type { StorageDescriptor, Table } from "../../metastore/objects/objects.js";
import { INSERT, type StoredRecord } from "../codec.js";
import { baseDirectory, bucketFile, bucketOfProperty, deltaDirectory } from "../layout.js";
import { bucketer, bucketFiles, type NewFile } from "../writer.js";
import type { AcidFormat, Change } from "./acid-format.js";

/** One full ACID directory: a file per bucket that has records, and the format's markers. */
export function acidFiles(
  format: AcidFormat,
  table: Table,
  sd: StorageDescriptor,
  directory: string,
  records: readonly StoredRecord[],
  budget: Budget,
  isDirect = false,
): NewFile[] {
  const bucketOfRecord = ({ acid }: StoredRecord): number => bucketOfProperty(acid?.bucket ?? 0);
  const pathOf = (bucket: number): string => `${directory}/${bucketFile(bucket, isDirect)}`;
  // An empty base needs a file too, or no event could carry it to a replica.
  const files = bucketFiles(table, sd, records, bucketOfRecord, pathOf, budget);
  return [...files, ...format.directoryMarkers(directory)];
}

/** Where a change's new rows go. */
export function directoryOf({ overwrite, statementId }: Change, writeId: number): string {
  return overwrite ? baseDirectory(writeId) : deltaDirectory("delta", writeId, writeId, statementId);
}

export function insertEvents(format: AcidFormat, table: Table, change: Change, writeId: number): StoredRecord[] {
  return [...groupBy(change.inserts, bucketer(table))].flatMap(([number, rows]) => {
    const bucket = format.bucketProperty(number, change.statementId);
    return rows.map((row, rowId) => ({
      row,
      acid: { operation: INSERT, originalTransaction: writeId, bucket, rowId, currentTransaction: writeId },
    }));
  });
}
