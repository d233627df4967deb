import type { Departures } from "./departure.js";

export const COMPACTION = {
  "cleaner-misses-reader": {
    symptom:
      "The cleaner waits only for the locks that it first saw, so it can delete files that a query has yet to read.",
    builds: ["hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: false,
    instead:
      "The cleaner waits for the local transactions that were open when the compaction ended. Its `CQ_NEXT_TXN_ID` column is borrowed from Hive 4.",
    rule: "R7",
    evidence: { how: "read", where: "Cleaner.findRelatedLocks." },
  },
  "worker-publishes-after-ddl": {
    symptom: "A compaction publishes its output even after a TRUNCATE, DROP, rename or change of columns.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead: "The worker discards its output, and the request ends as `attempted`.",
    rule: "R7",
    evidence: { how: "read", where: "Worker, and CompactorMR's commitJob." },
  },
  "dynamic-partition-component-late": {
    symptom:
      "A write to dynamic partitions records its components only after its files, so its aborted rows can surface.",
    builds: ["hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: false,
    instead: "A write records its component before its first file.",
    rule: "R9",
    evidence: { how: "read", where: "TxnHandler.enqueueLockWithRetry and addDynamicPartitions." },
  },
  "dynamic-stream-records-no-component": {
    symptom: "A stream into dynamic partitions records no component, so its aborted rows can surface.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead: "A stream records its component before its first file.",
    rule: "R9",
    evidence: { how: "read", where: "TransactionBatch and TxnHandler.enqueueLockWithRetry." },
  },
  "self-insert-records-no-component": {
    symptom: "An INSERT that reads its own table records no component, so its aborted rows can surface.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead: "It records its component before its first file.",
    rule: "R9",
    evidence: {
      how: "read",
      where: "LockRequestBuilder, which keeps only the read's lock, and TxnHandler.enqueueLockWithRetry.",
    },
  },
  "not-enough-history-too-soon": {
    symptom: "A reader gets error 10327 as soon as the only base is too new for it.",
    builds: ["hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: false,
    instead: "The error comes only once the deltas below that base are gone.",
    evidence: { how: "read", where: "AcidUtils.getAcidState." },
  },
} as const satisfies Departures;
