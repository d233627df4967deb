import type { Departures } from "./departure.js";

export const CONFORMANCE = {
  "multi-insert-logs-no-files": {
    symptom:
      "A multi-insert may log no files for an INSERT INTO after its first transactional clause, so those rows never reach the replica. On Hive 4 that is a clause that names a partition, and on HDP one into an insert-only table.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead: "Each clause logs its own delta.",
    rule: "A5",
    remedy:
      "Overwrite the partition or table on the source with its own rows, and replicate. Use separate INSERT statements from then on.",
    evidence: {
      how: "run",
      where:
        "MoveTask.handleStaticParts lists the delta of the statement id that the transaction had when the query was compiled. HDP's MoveTask does so for every target, which was only read.",
      replay: { scenario: "multi-insert-logs-no-files" },
    },
  },
  "column-change-orphans-constraints": {
    symptom:
      "A change to a table's columns leaves its constraints without a column, unless a partition keeps the old ones. A bootstrap load of that table then fails with a NullPointerException.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead: "Constraints follow their columns, and the load succeeds.",
    evidence: {
      how: "run",
      where:
        "ADD COLUMNS on Apache Hive 3.1.3. HDP has the same ObjectStore.copyMSD and removeUnusedColumnDescriptor, which delete the column descriptor that KEY_CONSTRAINTS names.",
    },
  },
  "changed-column-loses-constraints": {
    symptom:
      "CHANGE COLUMN drops that column's constraints without an event, unless a partition keeps the old columns. A new comment is enough.",
    builds: ["hive-4.0"],
    isQuirk: false,
    instead: "Constraints follow their columns.",
    evidence: {
      how: "run",
      where:
        "Apache Hive 4.0.1. ObjectStore.copyMSD carries over only the constraints of unchanged columns, and removeUnusedColumnDescriptor deletes the rest.",
    },
  },
  "column-statistics-cross-partitions": {
    symptom:
      "An INSERT into several partitions may judge one's column statistics by another's flag. If only some were accurate, wrong figures stay marked accurate, and min and max answer from them.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: false,
    instead: "Each partition's statistics are merged if its own flag says that they are accurate.",
    evidence: {
      how: "run",
      where:
        "Apache Hive 4.0.1. updatePartColumnStatsWithMerge, in HDP too, pairs names in a HashMap's order with partitions in the order of their names.",
    },
  },
  "multi-insert-gathers-once": {
    symptom:
      "A multi-insert into several partitions of one table gathers column statistics for only one of its clauses. Those of the others become stale.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: false,
    instead: "Each clause gathers its own, and logs their event.",
    evidence: {
      how: "run",
      where: "Apache Hive 4.0.1. TaskCompiler.compile, in HDP too, keeps one StatsTask for each table's columns.",
    },
  },
  "multi-insert-interleaves-events": {
    symptom:
      "A multi-insert may move the files of a later clause before it gathers an earlier one's statistics, so their events mix. The order depends on the engine's plan.",
    builds: ["hive-4.0"],
    isQuirk: false,
    instead: "Each clause logs all its events before the next begins.",
    evidence: {
      how: "run",
      where:
        "Apache Hive 4.0.1 on local MapReduce, which showed both orders. Executor launches each task once it is ready.",
    },
  },
  "slow-open-strands-replay": {
    symptom:
      "If the replica's metastore takes over a second to open a replayed transaction, it deletes the transaction but keeps its row in REPL_TXN_MAP. The load then fails at its write id with 40000, or at its commit with 10262.",
    builds: ["hive-4.0"],
    isQuirk: false,
    instead: "Opening a transaction takes no time, so `metastore.txn.opentxn.timeout` never passes.",
    evidence: {
      how: "run",
      where:
        "Apache Hive 4.0.1 on a busy machine. TxnHandler.openTxns deletes only from TXNS, and OpenTxnsFunction gives its retry the mapped id.",
    },
  },
  "retried-copy-loses-staging": {
    symptom:
      "Before it retries a copy, a load closes its file systems, which deletes its own staging directory. So one I/O error fails the load with 30045. HDP 3.1.5 does so when the load runs as hive.distcp.privileged.doAs.",
    builds: ["hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: false,
    instead: "The load gets past three errors. Use `times: 4` to rehearse this failure.",
    evidence: {
      how: "run",
      where: "Apache Hive 3.1.3. HDP has the same call of FileSystem.closeAllForUGI in CopyUtils.doCopyRetry.",
    },
  },
  "mapreduce-writes-empty-files": {
    symptom:
      "On MapReduce, a write leaves an empty file for each bucket without rows, and may leave one if it has no rows at all. Later files of that bucket are then named as copies.",
    builds: ["hive-4.0"],
    isQuirk: false,
    instead: "Only a bucket with rows gets a file, as on Tez.",
    evidence: {
      how: "run",
      where: "Apache Hive 4.0.1 on local MapReduce. FileSinkOperator.closeOp and Utilities.removeTempOrDuplicateFiles.",
    },
  },
  "staging-outlives-commit": {
    symptom:
      "A write removes its hidden staging directory only after its commit, so one that is held or dies at the commit leaves it in the table. A direct insert has one too.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: false,
    instead:
      "The directory goes once its files are moved in, and a direct insert makes none. No reader or dump looks into it.",
    evidence: { how: "run", where: "Apache Hive 3.1.3 and 4.0.1. Context.clear, which runs when the Driver closes." },
  },
  "values-lock-a-dummy-table": {
    symptom: "An INSERT of VALUES takes a shared lock on _dummy_table too, which SHOW LOCKS lists.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead: "It locks only its target. No statement can wait for that other lock.",
    evidence: { how: "run", where: "Apache Hive 3.1.3. AcidUtils.makeLockComponents, and its needsLock." },
  },
  "table-text-has-ids": {
    symptom: "DESCRIBE EXTENDED ends the text of a table with its writeId, accessType and id.",
    builds: ["hive-4.0"],
    isQuirk: false,
    instead: "The text lacks those three fields.",
    evidence: { how: "run", where: "Apache Hive 4.0.1, which prints the metastore's Thrift object." },
  },
  "view-text-lacks-properties": {
    symptom: "SHOW CREATE TABLE leaves out a view's comment and properties, so its text does not make the same view.",
    builds: ["hive-4.0"],
    isQuirk: false,
    instead: "It prints them.",
    evidence: { how: "run", where: "Apache Hive 4.0.1." },
  },
} as const satisfies Departures;
