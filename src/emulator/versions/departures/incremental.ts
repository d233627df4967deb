import type { Departures } from "./departure.js";

export const INCREMENTAL = {
  "no-continuity-check": {
    symptom: "A load accepts a dump that starts after the replica's last event.",
    builds: ["hdp-3.1", "hdp-3.1.5", "hdp-2.6.5", "hive-4.0"],
    isQuirk: true,
    harmless: "It takes a dump that was skipped.",
    instead: "A load refuses the gap. No rule promises that, so even Hive as documented has this quirk.",
    remedy: "Drop the replica database and bootstrap again. Loading the missed dump later does nothing.",
    evidence: {
      how: "read",
      where:
        "ReplicationSemanticAnalyzer.analyzeReplLoad, which never compares the dump's start with the replica's last event.",
    },
  },
  "expired-events-unnoticed": {
    symptom:
      "A dump whose events have all expired is empty and succeeds, as a gap shows only if a later event exists. On HDP 3 the dump's own transaction logs one, unless transactions are off. An event that expires while the dump holds it goes unnoticed too.",
    builds: ["hdp-3.1.5", "hdp-2.6.5", "hive-4.0"],
    isQuirk: true,
    instead: "An expired range always gives 20016.",
    rule: "R6",
    remedy: "Bootstrap again. To prevent it, dump more often than `hive.metastore.event.db.listener.timetolive`.",
    evidence: {
      how: "run",
      where: "HiveMetaStoreClient.getNextNotification.",
      replay: {
        scenario: "expired-events-unnoticed",
        tracker: "No report found. HIVE-19219 added the check for a gap.",
      },
    },
  },
  "commit-arrives-empty": {
    symptom: "Write log rows expire by the time of the write, so a commit can be replayed without its files.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead: "Write log rows live as long as their commit event.",
    rule: "R6",
    remedy:
      "Bootstrap again. To prevent it, set `hive.metastore.event.db.listener.timetolive` above the longest transaction plus the time between dumps.",
    evidence: {
      how: "run",
      where: "DbNotificationListener's cleaner thread, which calls cleanWriteNotificationEvents.",
      replay: { scenario: "commit-arrives-empty" },
    },
  },
  "events-planned-in-rounds": {
    symptom:
      "A load plans a round of events before it runs any, so an event that it cannot plan holds back the earlier ones too.",
    builds: ["hdp-3.1.5", "hdp-2.6.5", "hive-4.0"],
    isQuirk: true,
    harmless: "The load fails at the same event without it.",
    instead: "Each event is planned just before it runs.",
    rule: "R8",
    remedy: "Load with `hive.repl.approx.max.load.tasks` set to 1, which applies every event before the bad one.",
    evidence: {
      how: "read",
      where: "IncrementalLoadTasksBuilder.build. hivesim counts four tasks to an event, where Hive's count varies.",
    },
  },
  "last-repl-id-of-last-match": {
    symptom:
      "A dump's last_repl_id is the last event that passed its filter, so the next dump needs later events that may have expired.",
    builds: ["hdp-3.1.5", "hdp-2.6.5", "hive-4.0"],
    isQuirk: true,
    instead: "It is the end of the range, unless LIMIT cut the range short.",
    remedy: "Replicate at least twice within the time for which events are kept.",
    evidence: {
      how: "run",
      where: "ReplDumpTask.incrementalDump.",
      replay: {
        scenario: "last-repl-id-of-last-match",
        tracker: "No report found. HIVE-20629 mended it for an empty dump.",
      },
    },
  },
  "moved-table-stays": {
    symptom: "A table that moves to another database stays on the replica under its old name.",
    builds: ["hdp-3.1.5", "hdp-2.6.5", "hive-4.0"],
    isQuirk: true,
    instead: "The replica drops the old name.",
    remedy: "Drop the table on the replica.",
    evidence: {
      how: "run",
      where: "ReplEventFilter, and DatabaseAndTableFilter on 2.6.5, which go by the event's database, the new one.",
      replay: { scenario: "moved-table-stays" },
    },
  },
  "rename-stamped-late": {
    symptom:
      "If a load names no database, its retry can give a renamed table the earlier events of its new name. Such a load ignores the database's stamp, so running a finished one again can drop a table too.",
    builds: ["hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: true,
    instead: "The load stamps a table as it renames it. A load without a name skips the events that the database has.",
    remedy: "Drop the replica database and bootstrap again.",
    evidence: { how: "read", where: "RenameTableHandler, and IncrementalLoadTasksBuilder.addUpdateReplStateTasks." },
  },
  "round-plans-with-old-table": {
    symptom:
      "If a table is dropped and made again as another kind within one round, its files are moved as the old kind's would be.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead:
      "Files are moved as the table's present kind demands. The source does not tell how Hive's tasks end here, so there is no outcome to emulate.",
    rule: "R8",
    evidence: {
      how: "read",
      where: "ImportSemanticAnalyzer.createReplImportTasks, which reads the table when the round is planned.",
    },
  },
  "repeated-commit-deletes-deltas": {
    symptom:
      "A commit that is replayed again deletes each of its deltas before it moves the new copy in, so committed rows vanish in between.",
    builds: ["hdp-3.1.5"],
    isQuirk: true,
    instead: "Replacing a delta is atomic.",
    rule: "R8",
    remedy: "Retry the load until it succeeds before anybody reads the replica.",
    evidence: { how: "read", where: "MoveTask and Hive.moveFile, which deletes the destination and then renames." },
  },
  "replaced-file-not-recycled": {
    symptom:
      "A replayed insert deletes a file of the same name without change management, so the next cluster of a chain cannot load the event that named it.",
    builds: ["hdp-2.6.5", "hdp-3.1.5"],
    isQuirk: true,
    instead: "The replaced file goes to the change management root.",
    remedy: "Bootstrap the next cluster again.",
    evidence: { how: "read", where: "Hive.mvFile, which only deletes the destination." },
  },
  "unfinished-dump-looks-complete": {
    symptom:
      "An incremental dump that dies while it writes _bootstrap or its lists looks complete, and a load accepts it.",
    builds: ["hdp-3.1.5"],
    isQuirk: true,
    harmless: "It takes the load of a directory that no REPL DUMP has returned.",
    instead: "The dump's own `_dumpmetadata` is written last, and a load refuses a dump without it.",
    remedy: "If a failed dump has been loaded, dump again with the same switches.",
    evidence: { how: "read", where: "ReplDumpTask.incrementalDump, which writes that file right after the events." },
  },
  "database-pattern-misread": {
    symptom:
      "With a database pattern such as sal*, an incremental dump leaves out changes of the databases that the bootstrap matched.",
    builds: ["hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: true,
    instead: "Both kinds of dump read the pattern as SHOW DATABASES does.",
    remedy: "Drop the replica database, and bootstrap it again by its name.",
    evidence: {
      how: "read",
      where:
        "ReplScope, and DatabaseAndTableFilter on 2.6.5, read the pattern as a regular expression. CommitTxnHandler and ReplDumpTask.incrementalDump take it for a name.",
    },
  },
  "cascade-logs-no-partitions": {
    symptom: "ALTER TABLE ... CASCADE logs only the table, so the replica's partitions keep their old columns.",
    builds: ["hdp-3.1.5", "hdp-2.6.5", "hive-4.0"],
    isQuirk: true,
    instead: "It logs each partition that it changes.",
    remedy:
      "Alter each partition on the source, if only by setting the file format that it has. That event carries its columns.",
    evidence: {
      how: "run",
      where:
        "The recording `ddl/events-of-alters` of Apache Hive 3.1.3. HiveAlterHandler.alterTable of both builds does the same.",
      replay: { scenario: "cascade-logs-no-partitions" },
    },
  },
  "exchange-keeps-no-copy": {
    symptom:
      "EXCHANGE PARTITION bypasses change management, so the load of an earlier event that names the moved files fails for good.",
    builds: ["hdp-3.1.5", "hdp-2.6.5", "hive-4.0"],
    isQuirk: true,
    instead: "Change management keeps a copy of the moved files.",
    remedy: "Drop the replica database and bootstrap again.",
    evidence: {
      how: "read",
      where: "HiveMetaStore.exchange_partitions, which renames the directory without recycling it.",
    },
  },
  "foreign-key-before-its-key": {
    symptom:
      "A load fails for good at a foreign key whose parent's key it cannot find. It never finds one in the foreign key's own table, so such a table stops a bootstrap too. Nor does ALTER TABLE ... ADD CONSTRAINT.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead:
      "A table's own keys are found, and are logged first. A load passes over a foreign key that has no key to refer to.",
    remedy: "Drop the foreign key on the source. Then drop the replica database and bootstrap again.",
    evidence: {
      how: "run",
      where:
        "ObjectStore.addForeignKeys, which has the table's own keys only during CREATE TABLE, and HiveMetaStore.create_table_core.",
      replay: { scenario: "foreign-key-before-its-key" },
    },
  },
  "load-data-takes-replicated-file": {
    symptom:
      "LOAD DATA INPATH can take a file from a replicated table. The replica keeps its rows, or a load that still needs the file fails for good.",
    builds: ["hdp-3.1", "hdp-3.1.5", "hdp-2.6.5", "hive-4.0"],
    isQuirk: true,
    harmless: "The manual warns against loading from a replicated table's directory.",
    instead: "The statement is refused. No rule promises that, so even Hive as documented has this quirk.",
    remedy:
      "If the replica has kept the rows, overwrite the table that lost the file with its own rows, and replicate.",
    evidence: {
      how: "read",
      where: "Hive.loadTable and loadPartition, which move the file, and log and recycle only for the destination.",
    },
  },
} as const satisfies Departures;
