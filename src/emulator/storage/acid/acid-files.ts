// The parts of a full ACID writer that every format shares.
import { groupBy } from "../../../collections/group-by.js";
import type { StorageDescriptor, Table } from "../../metastore/objects/objects.js";
import { encoderOf, INSERT, type StoredRecord } from "../codec.js";
import { baseDirectory, bucketFile, bucketOfProperty, deltaDirectory } from "../layout.js";
import { bucketer, type NewFile } from "../writer.js";
import type { AcidFormat, Change } from "./acid-format.js";

/** One full ACID directory: a file per bucket that has records, and the format's markers. */
export function acidFiles(
  format: AcidFormat,
  table: Table,
  sd: StorageDescriptor,
  directory: string,
  records: readonly StoredRecord[],
  isDirect = false,
): NewFile[] {
  const encoder = encoderOf(table, sd);
  const buckets = groupBy(records, ({ acid }) => bucketOfProperty(acid?.bucket ?? 0));
  // An empty base needs a file too, or no event could carry it to a replica.
  if (buckets.size === 0) buckets.set(0, []);
  const files = [...buckets]
    .sort(([a], [b]) => a - b)
    .map(([bucket, inBucket]) => ({
      relativePath: `${directory}/${bucketFile(bucket, isDirect)}`,
      text: encoder.header + encoder.encode(inBucket),
    }));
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
