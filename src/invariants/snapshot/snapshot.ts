// What a new reader would see of a database, in a form that compares across clusters and across runs.
// Taking a snapshot opens no transaction, and works on a cluster that is stopped or cut off.
import type { Cluster } from "../../emulator/cluster/cluster.js";
import { isNonNative, isTransactional, kindOf } from "../../emulator/metastore/objects/kinds.js";
import type { Constraint, Partition, Table } from "../../emulator/metastore/objects/objects.js";
import { partitionName } from "../../emulator/metastore/objects/partition-names.js";
import type { ValidWriteIds } from "../../emulator/metastore/objects/valid-write-ids.js";
import { partitionsOrTable } from "../../emulator/metastore/operations/partitions.js";
import { takeSnapshot, validWriteIds } from "../../emulator/metastore/txn/snapshot.js";
import type { FileRecords } from "../../emulator/storage/file-records.js";
import { readRows } from "../../emulator/storage/reader.js";
import { UnsupportedError } from "../../emulator/values/errors.js";
import { isEmulatedFailure } from "../../emulator/values/failures.js";
import { describeColumns, layoutOf } from "./definition.js";
import { fingerprintOf, fingerprintOfFiles, sumOfFingerprints } from "./fingerprint.js";

/** The rows of one directory: a partition's, or an unpartitioned table's, whose name is empty. */
export interface PartitionSnapshot {
  readonly name: string;
  readonly partition: Partition | undefined;
  readonly files: readonly FileRecords[];
  /** The previous snapshot of the directory, if this snapshot was built by adding new deltas to it. */
  readonly earlier?: PartitionSnapshot;
  /** The rows that `earlier` did not have. Without an `earlier`, these are all the rows. */
  readonly gained: readonly FileRecords[];
  /** The sum of the rows' fingerprints. Two sums keep their difference while both sides take the same writes. */
  readonly rowSum: number;
  /** A hash of the rows and the name. It is 0 without rows, so an empty partition adds nothing to its table's hash. */
  readonly fingerprint: number;
  /** The error that a query of the directory gets, if any. */
  readonly error?: string;
}

export interface TableSnapshot {
  readonly table: Table;
  /** The names and types of the columns and of the partition keys. */
  readonly columns: string;
  readonly partitionsFingerprint: number;
  readonly rowsFingerprint: number;
  parts(): readonly PartitionSnapshot[];
}

/** A table with all that replication carries of it. Its `table` is current but for stamps, times and statistics. */
export interface FullTableSnapshot extends TableSnapshot {
  readonly constraints: readonly Constraint[];
  /** A hash of the partitions' formats and locations. */
  readonly layoutFingerprint: number;
}

export function fingerprintOfPartition(name: string, rowSum: number): number {
  return rowSum === 0 ? 0 : fingerprintOf([name, rowSum]);
}

/** The `rowsFingerprint` of a table with these parts. */
export function fingerprintOfParts(parts: readonly PartitionSnapshot[]): number {
  return sumOfFingerprints(parts, ({ fingerprint }) => fingerprint);
}

export function hasFiles({ inspector }: Cluster, table: Table, partition: Partition | undefined): boolean {
  return kindOf(table) !== "view" && !isNonNative(table) && inspector.knows((partition ?? table).sd.location);
}

export function snapshotOfFiles(
  table: Table,
  partition: Partition | undefined,
  files: readonly FileRecords[],
): PartitionSnapshot {
  const name = partition ? partitionName(table, partition.values) : "";
  const rowSum = fingerprintOfFiles(files);
  return { name, partition, files, gained: files, rowSum, fingerprint: fingerprintOfPartition(name, rowSum) };
}

export function snapshotPartition(
  cluster: Cluster,
  table: Table,
  partition: Partition | undefined,
  writeIds: ValidWriteIds | undefined,
): PartitionSnapshot {
  if (!hasFiles(cluster, table, partition)) return snapshotOfFiles(table, partition, []);
  const { inspector, capabilities } = cluster;
  const { location } = (partition ?? table).sd;
  try {
    return snapshotOfFiles(table, partition, readRows({ hdfs: inspector, capabilities }, table, partition, writeIds));
  } catch (error) {
    if (!isEmulatedFailure(error)) throw error;
    const empty = snapshotOfFiles(table, partition, []);
    if (!(error instanceof UnsupportedError)) {
      const rowSum = fingerprintOf([empty.name, null]);
      return { ...empty, rowSum, fingerprint: rowSum, error: error.message };
    }
    // In a format that is not emulated, a file's bytes stand in for its rows.
    const found = inspector.exists(location) ? inspector.walk(location) : [];
    const files = found.map(({ uri }) => ({ uri, records: [{ row: [inspector.read(uri)] }] }));
    return { ...snapshotOfFiles(table, partition, files), files: [], gained: [] };
  }
}

/** Tables and views, by name. Empty if the cluster has no such database. */
export function snapshotDatabase(cluster: Cluster, dbName: string): ReadonlyMap<string, FullTableSnapshot> {
  const snapshot = takeSnapshot(cluster);
  const tables = new Map<string, FullTableSnapshot>();
  for (const table of cluster.catalog.tables.list(dbName)) {
    const writeIds = isTransactional(table) ? validWriteIds(cluster, table, snapshot) : undefined;
    const parts = partitionsOrTable(cluster, table).map((partition) =>
      snapshotPartition(cluster, table, partition, writeIds),
    );
    tables.set(table.tableName, {
      table,
      columns: describeColumns(table),
      partitionsFingerprint: sumOfFingerprints(parts, ({ name }) => fingerprintOf(name)),
      rowsFingerprint: fingerprintOfParts(parts),
      constraints: cluster.catalog.constraints.list(table),
      layoutFingerprint: sumOfFingerprints(parts, (part) => layoutOf(table, part)),
      parts: () => parts,
    });
  }
  return tables;
}
