import type { Departures } from "./departure.js";

export const HIVE_4_REPLICATION = {
  "lost-deltas": {
    symptom:
      "If a table, a partition or a commit has several deltas, a load ignores that their copies failed. It succeeds, and the rows never arrive.",
    builds: ["hive-4.0"],
    isQuirk: true,
    instead: "The load fails, as it does with one delta, and its retry copies the files.",
    remedy: "Overwrite the table on the source with its own rows, and replicate. Only a comparison finds the loss.",
    evidence: {
      how: "run",
      where:
        "CopyUtils.copyAndVerify, which drops the results of its parallel copies, in 4.2.0 too. A bootstrap was run, and a commit's files take the same path.",
      replay: { scenario: "lost-deltas", tracker: "No report found. HIVE-24328 made the copies parallel." },
    },
  },
  "unacknowledged-bootstrap-is-stuck": {
    symptom:
      "If a bootstrap load dies between its stamp and _finished_load, every retry is refused as already done, and the source makes no further dump.",
    builds: ["hive-4.0"],
    isQuirk: true,
    instead: "The retry sees that the replica has this very dump, copies its external data again, and acknowledges it.",
    remedy: "Create the empty file `hive/_finished_load` in the dump's directory.",
    evidence: {
      how: "run",
      where: "LoadDatabase.getLoadDbType, and ReplLoadTask.createReplLoadCompleteAckTask.",
      replay: { scenario: "unacknowledged-bootstrap-is-stuck" },
    },
  },
  "resumed-dump-forgets-renames": {
    symptom:
      "A dump that resumes trusts the events of its first attempt. A table that one of them renamed into scope is never sent, and a change of settings since does not reach them.",
    builds: ["hive-4.0"],
    isQuirk: true,
    instead: "A dump that resumes writes those events again.",
    remedy: "Leave the table out of the patterns for one cycle. The cycle that takes it in again bootstraps it.",
    evidence: {
      how: "run",
      where: "ReplDumpTask.incrementalDump, which skips those events, and keeps tablesForBootstrap only in memory.",
      replay: { scenario: "resumed-dump-forgets-renames" },
    },
  },
  "failback-misses-changes": {
    symptom:
      "The way back after a failover replaces only the tables that the old source's later events name. It misses a renamed table's old name, a commit that began earlier, functions and constraints.",
    builds: ["hive-4.0"],
    isQuirk: true,
    instead: "Those tables are replaced too, and the old source gets the new source's functions and constraints.",
    remedy:
      "Compare the two sides after the way back. Leave each table that differs out of the patterns for one cycle, and the next cycle bootstraps it.",
    evidence: {
      how: "run",
      where:
        "OptimisedBootstrapUtils.prepareTableDiffFile, and ReplDumpTask.incrementalDump, which dumps only tables. The late commit and the rename were run, and the rest was read.",
      replay: { scenario: "commit-after-the-cut" },
    },
  },
  "failback-replays-own-bootstrap": {
    symptom:
      "If the last load before a failover had tables under _bootstrap, the way back creates them again on the old source. That empties them if the load's session is in their database, and otherwise drops their namesakes in the session's.",
    builds: ["hive-4.0"],
    isQuirk: true,
    instead: "The way back sends those tables whole.",
    remedy: "Leave each such table out of the patterns for one cycle, and the next cycle bootstraps it.",
    evidence: {
      how: "run",
      where:
        "ReplLoadTask.executeIncrementalLoad, which stamps before `_bootstrap`, and HMSHandler.alter_database_req, which moves `repl.target.last.id` only with that stamp.",
      replay: { scenario: "failback-replays-own-bootstrap" },
    },
  },
  "failback-keeps-unfinished-load": {
    symptom:
      "The way back leaves what a failed load had begun on the old replica. Its half-copied write shows there once the abort is forgotten, and a transaction that it opened last stays open.",
    builds: ["hive-4.0"],
    isQuirk: true,
    instead: "The second dump deletes those files, and aborts every replayed transaction of the database.",
    remedy: "Delete the unfinished write's directories from HDFS.",
    evidence: {
      how: "run",
      where:
        "ReplDumpTask.abortReplCreatedTxnsPriorToFailover, and CommitTxnFunction, which records a replayed write only at its commit.",
      replay: { scenario: "failback-keeps-unfinished-load" },
    },
  },
  "failback-sends-unfinished-write": {
    symptom:
      "The second dump of the way back counts a write that a failed load had half copied as committed, so the old source shows its rows at once.",
    builds: ["hive-4.0"],
    isQuirk: false,
    instead:
      "The dump leaves the aborted write out. Only the new source comes to show it, by `failback-keeps-unfinished-load`.",
    evidence: {
      how: "run",
      where: "ReplDumpTask.getValidTxnListForReplDump, whose snapshot leaves out replayed transactions.",
      replay: { scenario: "failback-keeps-unfinished-load" },
    },
  },
  "failback-drops-excluded-table": {
    symptom:
      "The way back drops a table that the dumps leave out, if the old source has changed it since replication stopped. That may be its only copy.",
    builds: ["hive-4.0"],
    isQuirk: false,
    evidence: {
      how: "run",
      where: "ReplLoadWork, whose tablesToDrop are the changed tables that the dump lacks, whatever its patterns.",
      replay: { scenario: "failback-drops-excluded-table" },
    },
  },
  "failback-lacks-dropped-files": {
    symptom:
      "Until the way back has made it a source, the promoted database keeps no copy of deleted files. If it drops a table that it has written to, the old source's load fails for good with 20016.",
    builds: ["hive-4.0"],
    isQuirk: false,
    evidence: {
      how: "run",
      where: "ReplChangeManager.shouldEnableCm, which asks for `repl.source.for`.",
      replay: { scenario: "failback-lacks-dropped-files" },
    },
  },
  "failback-name-taken": {
    symptom:
      "If the new source renames a table to the name of one that the old source never replicated, the old source's load fails for good with 40013.",
    builds: ["hive-4.0"],
    isQuirk: false,
    evidence: {
      how: "run",
      where:
        "The load's RenameTableHandler, and OptimisedBootstrapUtils.prepareTableDiffFile, which lists only the tables that changed.",
      replay: { scenario: "failback-name-taken" },
    },
  },
  "failback-keeps-external-location": {
    symptom:
      "With an external base directory other than /, the way back copies the files below it, but the old source's external tables keep pointing at their old directories. They never show the new files.",
    builds: ["hive-4.0"],
    isQuirk: false,
    evidence: {
      how: "run",
      where:
        "ReplExternalTables.externalTableDataPath, and OptimisedBootstrapUtils.prepareTableDiffFile, which lists only the tables that changed.",
      replay: { scenario: "failback-keeps-external-location" },
    },
  },
  "failback-renames-resent-table": {
    symptom:
      "If the new source renames a table that the old source changed too, the way back replays the rename onto a table that it has just dropped.",
    builds: ["hive-4.0"],
    isQuirk: false,
    instead: "The table is sent whole under its new name. How Hive's load ends here has not been established.",
    evidence: {
      how: "read",
      where: "The dump's AlterTableHandler.handle, which minds that list only under a pattern.",
    },
  },
} as const satisfies Departures;
