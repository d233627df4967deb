import type { Departures } from "./departure.js";

export const HIVE_4_ACID = {
  "dropped-replica-blocks-aborts": {
    symptom:
      "A replayed transaction cannot be aborted while its replica database is missing. Once it has expired, every pass of the reaper fails on it, so no transaction of the cluster times out.",
    builds: ["hive-4.0"],
    isQuirk: true,
    instead: "The transaction is aborted, and there is no replica to mark.",
    remedy:
      "Abort a replica's replayed transactions before you drop it. Afterwards, create a database of that name, abort them, and drop it again.",
    evidence: {
      how: "run",
      where: "AbortTxnsFunction.markDbAsReplIncompatible, and PerformTimeoutsFunction.",
      replay: { scenario: "dropped-replica-blocks-aborts" },
    },
  },
  "open-base-is-read": {
    symptom:
      "A query takes the base of the table's oldest open write for committed, so it reads no rows during a TRUNCATE that may still fail.",
    builds: ["hive-4.0"],
    isQuirk: true,
    instead: "A query sees an empty base once its transaction has committed.",
    rule: "A2",
    remedy: "Set `hive.acid.truncate.usebase=false`, so that queries wait for a TRUNCATE.",
    evidence: {
      how: "run",
      where: "AcidUtils.isValidBase, which compares with the lowest open write id by `<=`, in 4.2.0 too.",
      replay: { scenario: "open-base-is-read" },
    },
  },
  "aborted-truncate-takes-effect": {
    symptom:
      "A TRUNCATE records no component. If it aborts, its transaction is forgotten within seconds, its empty base counts as committed, and the table is empty after all.",
    builds: ["hive-4.0"],
    isQuirk: true,
    instead: "It records a component before its base, on the source and on the replica.",
    rule: "R9",
    remedy: "Delete the empty base from HDFS before the table is compacted.",
    evidence: {
      how: "run",
      where: "AcidUtils.makeLockComponents, which gives DDL the operation NO_TXN, and InsertTxnComponentsCommand.",
      replay: { scenario: "aborted-truncate-takes-effect" },
    },
  },
  "bootstrap-leaves-out-empty-base": {
    symptom:
      "A bootstrap leaves out the empty base of a TRUNCATE. If that overtook an insert which commits while the dump waits, the replica shows the insert's rows, and the source does not.",
    builds: ["hive-4.0"],
    isQuirk: true,
    instead: "The dump lists the marker of such a base, so the base arrives.",
    remedy: "Overwrite the table on the source with its own rows, and replicate.",
    evidence: {
      how: "run",
      where: "FileOperations.listFilesInDir, which skips hidden files. The base has no other.",
      replay: { scenario: "bootstrap-leaves-out-empty-base" },
    },
  },
  "reallocated-write-id-not-replayed": {
    symptom:
      "An update that has waited for another gets a second write id. The replica passes over that allocation, so it hides the update until the table's next write.",
    builds: ["hive-4.0"],
    isQuirk: true,
    instead: "The replica maps the second write id too.",
    rule: "R1",
    remedy: "Write to the table on the source, and replicate. That moves the counter past the hidden rows.",
    evidence: {
      how: "run",
      where: "Driver.validateTxnList, and AllocateTableWriteIdsFunction, which a load calls without `reallocate`.",
      replay: {
        scenario: "reallocated-write-id-not-replayed",
        tracker: "No report found. HIVE-26472 added the second write id.",
      },
    },
  },
  "compacted-base-unmarked": {
    symptom:
      "Only its `_v` suffix tells that a base was compacted, and a bootstrap strips that. If the base is named for an aborted write id, the replica takes it for an aborted INSERT OVERWRITE, and has no rows.",
    builds: ["hive-4.0"],
    isQuirk: true,
    instead: "Such a base gets the marker `_metadata_acid`, as on HDP.",
    rule: "A7",
    remedy: "Bootstrap again, once the cleaner has run on the source.",
    evidence: {
      how: "run",
      where: "QueryCompactor.getCompactionResultDir, and AcidUtils.isCompactedBase.",
      replay: { scenario: "compacted-base-unmarked", tracker: "No report found. HIVE-21213 strips the suffix." },
    },
  },
  "insert-only-originals-ignored": {
    symptom:
      "A query passes over the files that an insert-only table had before HDP converted it. A major compaction leaves them out too, and the cleaner then deletes them.",
    builds: ["hive-4.0"],
    isQuirk: true,
    instead: "They are read, as on HDP.",
    remedy: "Set `hive.mm.allow.originals=true` for the whole cluster, before the table is next compacted.",
    evidence: {
      how: "run",
      where:
        "HiveInputFormat.processForWriteIdsForMmRead, and MmMajorQueryCompactor. The run copied the original file into the table, in place of an upgrade.",
      replay: { scenario: "insert-only-originals-ignored" },
    },
  },
  "abort-cleaner-misses-reader": {
    symptom:
      "When the cleaner removes a table's aborted writes, it also deletes what a compaction has replaced, without waiting for the queries that still need it.",
    builds: ["hive-4.0"],
    isQuirk: true,
    instead: "While any transaction is open, it deletes only the aborted writes.",
    rule: "A4",
    remedy: "Run the query again.",
    evidence: {
      how: "run",
      where: "AbortedTxnCleaner, and CompactorUtil.getObsoleteDirs.",
      replay: { scenario: "abort-cleaner-misses-reader" },
    },
  },
} as const satisfies Departures;
