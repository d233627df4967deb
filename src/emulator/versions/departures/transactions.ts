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
    harmless: "The transaction writes nothing, and the next load ends it.",
    instead: "An incremental dump ends before its own OPEN_TXN.",
    remedy: "To leave none open, read the source's latest event id first, and give it to the dump as TO.",
    evidence: { how: "read", where: "ReplDumpWork.overrideLastEventToDump." },
  },
  "write-id-out-of-sequence": {
    symptom:
      "A replayed allocation that is out of sequence, as after a bootstrap that overlapped writes, rewinds the table's write id counter and forgets its other open and aborted ids. Committed rows above the counter are hidden. A bootstrap counts open write ids as committed.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead:
      "Replay never lowers a counter or forgets a mapped id. An id that was open in a bootstrap's snapshot is reserved (`T2W_TXNID` -1) until its allocation is replayed.",
    rule: "R1",
    remedy:
      "Write to the table on the source, and replicate. That moves the counter past the hidden rows. Do not compact a replica before its first incremental load.",
    evidence: {
      how: "run",
      where: "TxnHandler.allocateTableWriteIds.",
      replay: { scenario: "write-id-out-of-sequence" },
    },
  },
  "rows-hidden-above-aborted-write": {
    symptom:
      "Readers see no write id above the highest that TXN_TO_WRITE_ID still has. After a bootstrap or an upgrade that is an aborted one, so the committed rows above it are hidden. A source hides them too, once the initiator has purged an older transaction with a higher write id.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead: "A reader's high-water mark comes from the table's counter.",
    rule: "R1",
    remedy:
      "Write to the table on the source, and replicate. On a replica the rows also show once its initiator has purged the aborted transaction.",
    evidence: {
      how: "run",
      where:
        "The recording bootstrap-layout, on Apache Hive 3.1.3. HDP has the same TxnHandler.getValidWriteIdsForTable and replTableWriteIdState.",
      replay: { scenario: "aborted-write-before-a-bootstrap" },
    },
  },
  "retried-ctas-loses-write-id": {
    symptom:
      "A CREATE_TABLE event that is retried, or that meets the table's bootstrapped copy, drops the table with its write ids. The rows of the CTAS that made it stay hidden. On a shipped build, that takes a load whose session is in the replica database.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead: "The table keeps its transaction's write id.",
    rule: "R2",
    remedy: "Write to the table on the source, and replicate. That moves the counter past the hidden rows.",
    evidence: {
      how: "run",
      where: "ImportSemanticAnalyzer.createReplImportTasks and TxnHandler.cleanupRecords.",
      replay: { scenario: "retried-ctas-loses-write-id" },
    },
  },
  "create-event-drops-namesake": {
    symptom:
      "A CREATE_TABLE event that meets its table, as in the retry of a load, drops the table of that name in the session's database instead. The replica's own table is only altered.",
    builds: ["hive-4.0"],
    isQuirk: true,
    instead:
      "The event replaces the replica's table, and touches no other. HDP's source has the same slip, but the HDP versions here do what that code intends.",
    remedy: "Run each load in a database without tables.",
    evidence: {
      how: "run",
      where: "ImportSemanticAnalyzer.dropTableTask, which leaves out the database, in Apache Hive 4.2.0 too.",
      replay: { scenario: "create-event-drops-namesake", tracker: "No report found. HIVE-19130 added the drop." },
    },
  },
  "dropped-replica-keeps-txns": {
    symptom: "Replayed transactions stay open after their replica database is dropped.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead: "The drop aborts them.",
    rule: "R5",
    remedy:
      "Just before the drop, run ABORT TRANSACTIONS on the replica with each RTM_TARGET_TXN_ID of the database in REPL_TXN_MAP that is still open. On HDP that works after the drop too. On Hive 4 it then fails, by `dropped-replica-blocks-aborts`.",
    evidence: {
      how: "run",
      where: "TxnHandler.cleanupRecords.",
      replay: { scenario: "dropped-replica-blocks-aborts", tracker: "Reported as HIVE-28772." },
    },
  },
  "dump-aborts-replayed-txns": {
    symptom:
      "A bootstrap dump on a replica aborts the replayed transactions that outlast its wait. Every later load fails at their commit.",
    builds: ["hdp-3.1.5"],
    isQuirk: true,
    instead: "The dump fails, and can be retried.",
    rule: "R5",
    remedy:
      "Drop the replica database and bootstrap it again. To prevent it, let a load end the replayed transactions while the dump waits.",
    evidence: { how: "read", where: "ReplDumpTask.getValidTxnListForReplDump." },
  },
  "bootstrap-abort-not-logged": {
    symptom:
      "A bootstrap load opens and aborts a transaction for each aborted write id, and logs no ABORT_TXN. It stays open on every cluster that replicates from the loading one.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead: "The abort is logged.",
    remedy: "On the loading cluster, run ABORT TRANSACTIONS with that transaction's id. That logs the missing event.",
    evidence: {
      how: "run",
      where: "TxnHandler.replTableWriteIdState.",
      replay: { scenario: "bootstrap-abort-not-logged" },
    },
  },
  "write-log-error-swallowed": {
    symptom:
      "A SQL error while a write's files are logged is swallowed. The statement succeeds, and its commit is replayed without the files.",
    builds: ["hdp-3.1.5"],
    isQuirk: true,
    instead: "The statement fails.",
    rule: "R6",
    remedy: "Bootstrap again. Only a warning in the metastore's log tells of the error.",
    evidence: { how: "read", where: "DbNotificationListener.addWriteNotificationLog." },
  },
  "refused-drop-database-hides-rows": {
    symptom:
      "A DROP DATABASE that is refused still deletes the database's transaction records. On HDP 3 its transactional tables read as empty, and write ids start again at 1. On HDP 2.6.5 the rows of aborted writes show after the initiator's next pass.",
    builds: ["hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: true,
    instead: "A refused drop deletes no record.",
    remedy:
      "On HDP 3, before anything writes, insert each table's row into NEXT_WRITE_ID again, with the id after the highest in its directories. The rows of aborted writes then show too, unless their deltas are deleted.",
    evidence: {
      how: "read",
      where:
        "HiveMetaStore.drop_database_core, which calls its listeners in a finally block, and AcidEventListener.onDropDatabase.",
    },
  },
  "txn-batch-uncapped": {
    symptom: "A stream gets as many transactions at once as it asks for, whatever `hive.txn.max.open.batch` says.",
    builds: ["hdp-3.1.5"],
    isQuirk: true,
    harmless: "It takes a batch size above 1.",
    instead: "A batch has at most that many.",
    remedy: "Set the batch size in the streaming client.",
    evidence: { how: "read", where: "TxnHandler.openTxns, which caps a copy of the count and passes the request on." },
  },
} as const satisfies Departures;
