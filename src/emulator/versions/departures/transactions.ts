import type { Departures } from "./departure.js";

export const TRANSACTIONS = {
  "HIVE-27797": {
    symptom: "A timeout or write conflict logs no ABORT_TXN, so the transaction stays open on the replica.",
    builds: ["hdp-3.1.5"],
    isQuirk: true,
    instead: "A timeout or write conflict logs ABORT_TXN.",
    remedy: "On the source, run ABORT TRANSACTIONS with the dead transaction's id. That logs the missing event.",
    evidence: { how: "read", where: "TxnHandler.performTimeOuts and commitTxn." },
  },
  "HIVE-24909": {
    symptom: "An incremental dump includes its own OPEN_TXN, which stays open on the replica until the next load.",
    builds: ["hdp-3.1.5"],
    isQuirk: true,
    instead: "An incremental dump ends before its own OPEN_TXN.",
    remedy: "To leave none open, read the source's latest event id first, and give it to the dump as TO.",
    evidence: { how: "read", where: "ReplDumpWork.overrideLastEventToDump." },
  },
  "write-id-out-of-sequence": {
    symptom:
      "A replayed allocation that is out of sequence rewinds the table's write id counter, and forgets its other open and aborted ids.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead:
      "Replay never lowers a counter or forgets a mapped id. An id that was open in a bootstrap's snapshot is reserved (`T2W_TXNID` -1) until its allocation is replayed.",
    rule: "R1",
    evidence: { how: "read", where: "TxnHandler.allocateTableWriteIds." },
  },
  "rows-hidden-above-aborted-write": {
    symptom: "After a bootstrap, the replica hides committed rows whose write ids lie above an aborted one.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead: "A reader's high-water mark comes from the table's counter.",
    rule: "R1",
    evidence: { how: "read", where: "TxnHandler.getValidWriteIdsForTable and replTableWriteIdState." },
  },
  "retried-ctas-loses-write-id": {
    symptom: "A retried CREATE_TABLE event drops the table, and with it the write id of the CTAS that made it.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead: "The table keeps its transaction's write id.",
    rule: "R2",
    evidence: { how: "read", where: "ImportSemanticAnalyzer.createReplImportTasks and TxnHandler.cleanupRecords." },
  },
  "dropped-replica-keeps-txns": {
    symptom: "Replayed transactions stay open after their replica database is dropped.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead: "The drop aborts them.",
    rule: "R5",
    evidence: { how: "read", where: "TxnHandler.cleanupRecords." },
  },
  "dump-aborts-replayed-txns": {
    symptom: "A bootstrap dump on a replica aborts the replayed transactions that outlast its wait.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead: "The dump fails, and can be retried.",
    rule: "R5",
    evidence: { how: "read", where: "ReplDumpTask.getValidTxnListForReplDump." },
  },
} as const satisfies Departures;
