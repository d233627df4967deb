import type { Departures } from "./departure.js";

export const COMPACTION = {
  "cleaner-misses-reader": {
    symptom:
      "The cleaner waits only for the locks that it first saw, so it can delete files that a query has yet to lock and read.",
    builds: ["hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: true,
    instead:
      "The cleaner waits for the local transactions that were open when the compaction ended. Its `CQ_NEXT_TXN_ID` column is borrowed from Hive 4.",
    rule: "R7",
    remedy: "Run the query again.",
    evidence: { how: "read", where: "Cleaner.findRelatedLocks." },
  },
  "not-enough-history-too-soon": {
    symptom: "A query or a bootstrap dump gets error 10327 as soon as the only base is too new for it.",
    builds: ["hdp-3.1.5", "hdp-2.6.5", "hive-4.0"],
    isQuirk: true,
    instead: "The error comes only once the deltas below that base are gone.",
    remedy: "Run it again.",
    evidence: { how: "read", where: "AcidUtils.getAcidState." },
  },
  "worker-publishes-after-ddl": {
    symptom:
      "A compaction publishes even after a TRUNCATE, DROP, rename or change of columns. If its staged files have gone it publishes an empty base, which hides the rows of the table that now has that directory.",
    builds: ["hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: true,
    instead: "The worker discards its output, and the request ends as `attempted`.",
    rule: "R7",
    remedy: "Delete the empty base before the cleaner runs.",
    evidence: { how: "read", where: "Worker, and CompactorMR's commitJob and commitMmCompaction." },
  },
  "compaction-drops-hidden-values": {
    symptom:
      "After ADD COLUMNS without CASCADE, compacting an old partition of an insert-only table drops what was written to the new columns. So does any compaction of it after REPLACE COLUMNS has removed some. Once the columns are there, a cluster that has not compacted shows the values, and one that has shows NULL.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead: "The compaction keeps the values.",
    rule: "A5",
    remedy: "Overwrite the partition, with the values that the other cluster still has.",
    evidence: {
      how: "read",
      where:
        "CompactorMR.buildMmCompactionQuery, and Hive 4's CompactionQueryBuilder. Both select from the partition, which is read with its own columns.",
    },
  },
  "cleaner-trusts-aborted-base": {
    symptom: "The cleaner takes the base of an aborted INSERT OVERWRITE for committed, and deletes the table's rows.",
    builds: ["hdp-3.1.5"],
    isQuirk: true,
    instead: "The cleaner deletes the aborted base.",
    remedy:
      "Delete an aborted base from HDFS before its table is compacted. Afterwards the rows must be written again.",
    evidence: {
      how: "read",
      where: "Cleaner.clean, whose list of write ids has no exceptions, and AcidUtils.isValidBase.",
    },
  },
  "cleaner-forgets-aborted-writes": {
    symptom:
      "A compaction removes the components of aborted writes that it has not dealt with, so their rows surface: in a stream's open batch, in a sorted table, or with `hive.compactor.compact.insert.only` off.",
    builds: ["hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: true,
    instead: "A component stays for as long as a file holds its rows.",
    rule: "R9",
    remedy: "Delete the rows. To keep a stream safe, close its connection after each abort.",
    evidence: { how: "read", where: "CompactionTxnHandler.markCleaned, and Worker for a sorted table." },
  },
  "compacts-half-loaded-table": {
    symptom:
      "COMPACT works on a table that a bootstrap has half loaded, and its base hides the deltas that arrive later.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead:
      "Until the replica has caught up with that dump, a request for a table or partition without a bootstrap checkpoint ends as `attempted`.",
    remedy: "Drop the replica, and bootstrap it again.",
    evidence: {
      how: "run",
      where: "Worker, which lacks the Initiator's check for a pending first incremental load.",
      replay: { scenario: "compacts-half-loaded-table" },
    },
  },
  "dynamic-partition-component-late": {
    symptom:
      "A write to dynamic partitions records its components only after all its files, so if it stops in between its aborted rows surface.",
    builds: ["hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: true,
    instead: "A write records its component before its first file.",
    rule: "R9",
    remedy: "Delete the aborted write's directories from HDFS.",
    evidence: { how: "read", where: "TxnHandler.enqueueLockWithRetry, and Hive.loadDynamicPartitions." },
  },
  "HIVE-22593": {
    symptom:
      "A write to dynamic partitions of an insert-only table records no component, so they are never compacted by themselves, and aborted rows surface.",
    builds: ["hdp-3.1.5"],
    isQuirk: true,
    instead: "A write records its component before its first file.",
    rule: "R9",
    remedy: "Delete the aborted write's directories from HDFS. Compact the partitions by hand.",
    evidence: { how: "read", where: "MoveTask.handleDynParts, and Hive.loadDynamicPartitions." },
  },
  "self-insert-records-no-component": {
    symptom:
      "An INSERT that reads the table or partition that it writes records no component, so its aborted rows surface.",
    builds: ["hdp-3.1.5", "hdp-2.6.5", "hive-4.0"],
    isQuirk: true,
    instead: "It records its component before its first file.",
    rule: "R9",
    remedy: "Delete the aborted write's directories from HDFS.",
    evidence: {
      how: "run",
      where: "LockRequestBuilder, which keeps only the read's lock, and TxnHandler.enqueueLockWithRetry.",
      replay: { scenario: "self-insert-records-no-component" },
    },
  },
  "compaction-runs-statements": {
    symptom:
      "A major compaction runs ANALYZE if the table has column statistics, and that of an insert-only table runs a query, each in a transaction. On Hive 4 every compaction ends with ANALYZE ... NOSCAN.",
    builds: ["hdp-3.1.5", "hdp-2.6.5", "hive-4.0"],
    isQuirk: false,
    instead:
      "The compactor has no HiveQL session, so it takes no transaction and no write id. Statistics that are stale or wrong stay so until an ANALYZE.",
    rule: "R7",
    evidence: { how: "read", where: "Worker.StatsUpdater, and CompactorMR.runMmCompaction." },
  },
  "initiator-repeats-requests": {
    symptom: "The initiator queues a table that it cannot improve again at every pass.",
    builds: ["hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: false,
    instead:
      "It examines a table again only after a change, so that a year of idle time costs nothing. The history has fewer repeats.",
    evidence: { how: "read", where: "Initiator.run." },
  },
} as const satisfies Departures;
