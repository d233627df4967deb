// Turns rows into the files that Hive's writers would leave. It touches no file system.

import { groupBy } from "../../collections/group-by.js";
import type { Budget } from "../../sim/budget.js";
import type { StorageDescriptor } from "../metastore/objects/objects.js";
import { bucketOf } from "../values/comparison/bucket.js";
import type { Row } from "../values/types.js";
import { encoderOf, type Schema, type StoredRecord } from "./codec.js";
import { taskFile } from "./layout.js";
import { typeOf } from "./schema.js";

export interface NewFile {
  /** Below the table's or partition's directory. */
  readonly relativePath: string;
  readonly text: string;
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

/** A file for each bucket that has records, in the order of the buckets. Without any record, bucket 0 gets an empty one. */
export function bucketFiles(
  table: Schema,
  sd: StorageDescriptor,
  records: readonly StoredRecord[],
  bucketOfRecord: (record: StoredRecord) => number,
  pathOf: (bucket: number) => string,
  budget: Budget,
): NewFile[] {
  const encoder = encoderOf(table, sd);
  budget.assertRoomFor(encoder.sizeOfEncoded(records));
  const buckets = groupBy(records, bucketOfRecord);
  if (buckets.size === 0) buckets.set(0, []);
  return [...buckets]
    .sort(([a], [b]) => a - b)
    .map(([bucket, inBucket]) => ({ relativePath: pathOf(bucket), text: encoder.header + encoder.encode(inBucket) }));
}

/** Files without ACID columns. `prefix` is empty or ends in a slash. */
export function plainFiles(
  table: Schema,
  sd: StorageDescriptor,
  prefix: string,
  rows: readonly Row[],
  budget: Budget,
): NewFile[] {
  const records = rows.map((row) => ({ row }));
  return plainFilesOfRecords(table, sd, prefix, records, budget);
}

export function plainFilesOfRecords(
  table: Schema,
  sd: StorageDescriptor,
  prefix: string,
  records: readonly StoredRecord[],
  budget: Budget,
): NewFile[] {
  const bucketOfRow = bucketer(table);
  return bucketFiles(
    table,
    sd,
    records,
    ({ row }) => bucketOfRow(row),
    (bucket) => prefix + taskFile(bucket),
    budget,
  );
}
