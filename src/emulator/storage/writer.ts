// Turns rows into the files that Hive's writers would leave. It touches no file system.
import { groupBy } from "../../collections/group-by.js";
import { kindOf } from "../metastore/objects/kinds.js";
import type { StorageDescriptor, Table } from "../metastore/objects/objects.js";
import { bucketOf } from "../values/comparison/bucket.js";
import type { Row } from "../values/types.js";
import { codecOf, DELETE, INSERT, type RowId, type Schema, type StoredRecord, UPDATE } from "./codec.js";
import {
  ACID_VERSION_FILE,
  baseDirectory,
  bucketFile,
  bucketOfProperty,
  bucketProperty,
  deltaDirectory,
  taskFile,
} from "./layout.js";
import { typeOf } from "./schema.js";

export interface NewFile {
  /** Below the table's or partition's directory. */
  readonly relativePath: string;
  readonly text: string;
}

/** What one statement, or one branch of a MERGE, does to one table or partition. */
export interface Change {
  readonly inserts: readonly Row[];
  /** In an UPDATE, the rows that `inserts` replace, in the same order. */
  readonly deletes: readonly RowId[];
  readonly statementId: number;
}

/** Tells each row's bucket. An unbucketed table has one writer, so one bucket. */
export function bucketer(table: Schema): (row: Row) => number {
  const { cols, bucketCols, numBuckets } = table.sd;
  if (numBuckets <= 0) return () => 0;
  const positions = bucketCols.map((name) => cols.findIndex((column) => column.name === name));
  const types = positions.flatMap((position) => cols.slice(position, position + 1).map(typeOf));
  const version = table.parameters.bucketing_version === "2" ? 2 : 1;
  return (row) =>
    bucketOf(
      positions.map((position) => row[position] ?? null),
      types,
      numBuckets,
      version,
    );
}

/** One full ACID directory: a file per bucket that has records, and from version 2 on the version file. */
export function acidFiles(
  table: Table,
  sd: StorageDescriptor,
  directory: string,
  records: readonly StoredRecord[],
  acidVersion: 1 | 2,
): NewFile[] {
  const codec = codecOf(table, sd);
  const buckets = groupBy(records, ({ acid }) => bucketOfProperty(acid?.bucket ?? 0));
  // An empty base needs a file too, or no event could carry it to a replica.
  if (buckets.size === 0) buckets.set(0, []);
  const files = [...buckets]
    .sort(([a], [b]) => a - b)
    .map(([bucket, inBucket]) => ({
      relativePath: `${directory}/${bucketFile(bucket)}`,
      text: codec.header + codec.encode(inBucket),
    }));
  return acidVersion === 1 ? files : [...files, { relativePath: `${directory}/${ACID_VERSION_FILE}`, text: "2" }];
}

/** Files without ACID columns, one per bucket that has rows. `prefix` is empty or ends in a slash. */
export function plainFiles(table: Schema, sd: StorageDescriptor, prefix: string, rows: readonly Row[]): NewFile[] {
  const codec = codecOf(table, sd);
  const buckets = groupBy(rows, bucketer(table));
  if (buckets.size === 0) buckets.set(0, []);
  return [...buckets]
    .sort(([a], [b]) => a - b)
    .map(([bucket, inBucket]) => ({
      relativePath: prefix + taskFile(bucket),
      text: codec.header + codec.encode(inBucket.map((row) => ({ row }))),
    }));
}

function insertRecords(
  table: Table,
  { inserts, statementId }: Change,
  writeId: number,
  acidVersion: 1 | 2,
): StoredRecord[] {
  return [...groupBy(inserts, bucketer(table))].flatMap(([number, rows]) => {
    const bucket = bucketProperty(number, statementId, acidVersion);
    return rows.map((row, rowId) => ({
      row,
      acid: { operation: INSERT, originalTransaction: writeId, bucket, rowId, currentTransaction: writeId },
    }));
  });
}

/** ACID version 1 has no delete deltas. An update is one event, and the row keeps its ROW__ID. */
function version1Records(table: Table, change: Change, txnId: number): StoredRecord[] {
  if (change.deletes.length === 0) return insertRecords(table, change, txnId, 1);
  return change.deletes.map((id, index) => {
    const row = change.inserts[index];
    return { row: row ?? [], acid: { operation: row ? UPDATE : DELETE, ...id, currentTransaction: txnId } };
  });
}

/** The files for a change. `writeId` is absent for a table that is not transactional. */
export function filesOf(
  table: Table,
  sd: StorageDescriptor,
  change: Change,
  writeId: number | undefined,
  overwrite: boolean,
  acidVersion: 1 | 2,
): NewFile[] {
  const { inserts, deletes, statementId } = change;
  if (writeId === undefined) return inserts.length > 0 ? plainFiles(table, sd, "", inserts) : [];
  const directory = overwrite ? baseDirectory(writeId) : deltaDirectory("delta", writeId, writeId, statementId);
  if (acidVersion === 1) {
    const records = version1Records(table, change, writeId);
    return records.length > 0 ? acidFiles(table, sd, directory, records, 1) : [];
  }
  const writesRows = overwrite || inserts.length > 0;
  if (kindOf(table) === "insert-only") return writesRows ? plainFiles(table, sd, `${directory}/`, inserts) : [];

  const files = writesRows ? acidFiles(table, sd, directory, insertRecords(table, change, writeId, 2), 2) : [];
  if (deletes.length === 0) return files;
  const tombstones = deletes.map((id) => ({
    row: [],
    acid: { operation: DELETE, ...id, currentTransaction: writeId },
  }));
  return [
    ...files,
    ...acidFiles(table, sd, deltaDirectory("delete_delta", writeId, writeId, statementId), tombstones, 2),
  ];
}
