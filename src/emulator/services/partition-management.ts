// Hive's PartitionManagementTask: MSCK REPAIR ... SYNC PARTITIONS on a schedule, for tables with `discover.partitions`.

import { isWithin } from "../hdfs/paths.js";
import { DISCOVER_PARTITIONS, isPartitioned, isTransactional } from "../metastore/objects/kinds.js";
import { matching } from "../metastore/objects/name-patterns.js";
import type { Database, Partition, Table } from "../metastore/objects/objects.js";
import {
  BACKGROUND_ENABLED,
  FAILOVER_ENDPOINT,
  LAST_REPL_ID,
  TARGET_OF_REPLICATION,
} from "../metastore/objects/repl-parameters.js";
import type { Metastore } from "../metastore/operations/metastore.js";
import { addPartitions, dropPartition } from "../metastore/operations/partitions.js";
import { tryLocks } from "../metastore/txn/locks.js";
import { abortTxn, commitTxn, openTxns } from "../metastore/txn/txns.js";
import { type Daemon, earliestMs } from "../runtime/daemon.js";
import { expiredPartitions, expiryMs, missingPartitions, unknownPartitions } from "../storage/partition-check.js";
import { isEmulatedFailure } from "../values/failures.js";

const NEVER = Number.POSITIVE_INFINITY;

interface Repair {
  readonly added: readonly Partition[];
  readonly dropped: readonly Partition[];
}

/** What a check of a table found, and the state that it holds for. */
interface Check {
  readonly partitions: readonly Partition[];
  readonly directoryVersion: number;
  /** The partitions' directories that the table's own directory does not hold, so that its version does not cover them. */
  readonly outside: readonly string[];
  readonly workFromMs: number;
}

/** A table of a replica has `repl.last.id`, and keeps it after a failover. The task leaves such a table alone. */
function isDiscovered(table: Table): boolean {
  const { [DISCOVER_PARTITIONS]: discovers, [LAST_REPL_ID]: replId } = table.parameters;
  return discovers?.toLowerCase() === "true" && isPartitioned(table) && !replId?.trim();
}

function isScheduled({ capabilities, conf }: Metastore): boolean {
  return (
    capabilities.partitionDiscovery &&
    conf.flag("metastore.housekeeping.threads.on") &&
    (conf.raw("metastore.task.threads.remote")?.includes("PartitionManagementTask") ?? true)
  );
}

/** Hive 4 goes by the database: a replica, unless it has been failed over to, and either end of a planned failover. */
function isLeftAlone({ parameters }: Database): boolean {
  return !!parameters[FAILOVER_ENDPOINT] || (!!parameters[TARGET_OF_REPLICATION] && !parameters[BACKGROUND_ENABLED]);
}

function candidates({ catalog, conf, capabilities }: Metastore): Table[] {
  const types = conf
    .text("metastore.partition.management.table.types")
    .toUpperCase()
    .split(/\s*,\s*/);
  const tablePattern = conf.text("metastore.partition.management.table.pattern");
  return matching(catalog.databases.names(), conf.text("metastore.partition.management.database.pattern"))
    .filter((dbName) => !capabilities.marksReplicas || !isLeftAlone(catalog.databases.get(dbName) as Database))
    .flatMap((dbName) => catalog.tables.list(dbName).filter(isDiscovered))
    .filter(({ tableType, tableName }) => types.includes(tableType) && matching([tableName], tablePattern).length > 0);
}

/** The task passes over a table that it fails on, such as one whose files are out of reach, until the next pass. */
function unlessFailing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (isEmulatedFailure(error)) return undefined;
    throw error;
  }
}

/** Undefined if there is nothing to do. A table whose own directory is gone keeps its partitions. */
function repairOf(metastore: Metastore, table: Table): Repair | undefined {
  if (!metastore.hdfs.exists(table.sd.location)) return undefined;
  const added = unknownPartitions(metastore, metastore.conf, table, () => {});
  const dropped = [...new Set([...missingPartitions(metastore, table), ...expiredPartitions(metastore, table)])];
  return added.length + dropped.length > 0 ? { added, dropped } : undefined;
}

function apply(metastore: Metastore, table: Table, { added, dropped }: Repair): void {
  if (added.length > 0) addPartitions(metastore, table, added, metastore.conf);
  for (const { values } of dropped) dropPartition(metastore, table, values, false);
}

/** A transactional table is repaired under an exclusive lock, for which the task does not wait. */
function manage(metastore: Metastore, table: Table): void {
  const repair = repairOf(metastore, table);
  if (!repair) return;
  if (!isTransactional(table)) {
    apply(metastore, table, repair);
    return;
  }
  const [txnId] = openTxns(metastore) as [number];
  const obstacle = tryLocks(metastore, txnId, [
    { type: "EXCLUSIVE", dbName: table.dbName, tableName: table.tableName },
  ]);
  if (obstacle) {
    abortTxn(metastore, txnId, "rollback", "partition-discovery");
    return;
  }
  unlessFailing(() => apply(metastore, table, repair));
  commitTxn(metastore, txnId);
}

export function partitionManager(metastore: Metastore): Daemon {
  const { catalog, conf, hdfs, sim } = metastore;
  // A table's directories are listed again only after a change, so that idle time costs nothing.
  const checks = new WeakMap<Table, Check>();
  const workFromMs = (table: Table): number => {
    const directoryVersion = hdfs.stat(table.sd.location)?.version;
    if (directoryVersion === undefined) return NEVER;
    const partitions = catalog.partitions.list(table);
    let check = checks.get(table);
    if (check?.partitions !== partitions || check.directoryVersion !== directoryVersion) {
      const outside = partitions.map(({ sd }) => sd.location).filter((uri) => !isWithin(uri, table.sd.location));
      const firstExpiryMs = partitions.reduce((first, each) => Math.min(first, expiryMs(table, each)), NEVER);
      const inside = partitions.filter(({ sd }) => isWithin(sd.location, table.sd.location));
      const differs =
        inside.some(({ sd }) => !hdfs.exists(sd.location)) ||
        unknownPartitions(metastore, metastore.conf, table, () => {}).length > 0;
      check = { partitions, directoryVersion, outside, workFromMs: differs ? sim.nowMs : firstExpiryMs };
      checks.set(table, check);
    }
    return check.outside.filter((uri) => !hdfs.exists(uri)).length > 0 ? sim.nowMs : check.workFromMs;
  };
  return {
    recurring: true,
    periodMs: () => (isScheduled(metastore) ? conf.durationMs("metastore.partition.management.task.frequency") : 0),
    workFromMs: () => earliestMs(candidates(metastore).map((table) => unlessFailing(() => workFromMs(table)) ?? NEVER)),
    run: () => {
      for (const table of candidates(metastore)) unlessFailing(() => manage(metastore, table));
    },
  };
}
