// Hive 4's StatsUpdater, which follows a compaction with an ANALYZE ... NOSCAN in a transaction of its own.
import { alterTable } from "../../metastore/operations/alter-table.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import { alterPartition } from "../../metastore/operations/partitions.js";
import type { CompactionTarget } from "../../metastore/txn/compaction-queue.js";
import { Transaction } from "../../metastore/txn/transaction.js";
import { resolve } from "../../storage/compaction/targets.js";
import { withFileStatistics } from "../../storage/file-statistics.js";

/** It counts the files again, and takes no write id. */
export function updateStatistics(metastore: Metastore, compacted: CompactionTarget): void {
  const target = resolve(metastore, compacted);
  if (!target || !metastore.conf.flag("hive.compactor.gather.stats")) return;
  const { table, partition } = target;
  const txn = new Transaction(metastore, metastore.sim.current);
  const counted = withFileStatistics(metastore.hdfs, partition ?? table, txn.validWriteIds(table));
  if ("values" in counted) alterPartition(metastore, table, counted);
  else alterTable(metastore, counted);
  txn.commit();
}
