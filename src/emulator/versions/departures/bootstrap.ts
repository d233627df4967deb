import type { Departures } from "./departure.js";

export const BOOTSTRAP = {
  "HIVE-22890": {
    symptom: "A table with _functions in its name breaks the bootstrap load.",
    builds: ["hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: true,
    instead: "Any table name works.",
    remedy: "Rename the table, drop the half-loaded replica database, and bootstrap again.",
    evidence: { how: "read", where: "DatabaseEventsIterator, which looks for `_functions` anywhere in a path." },
  },
  "bootstrapped-table-keeps-definition": {
    symptom:
      "A table under _bootstrap that the replica already has gets the dump's files, but keeps its old definition.",
    builds: [],
    isQuirk: true,
    instead:
      "A table without this dump's checkpoint is replaced, as Hive's code intends. HDP 3.1.5 fails to only by an accident, so no version has this quirk on.",
    rule: "R3",
    remedy: "Drop the table on the replica, and load the same dump again.",
    evidence: {
      how: "read",
      where:
        "LoadTable.getLoadTableType asks for a drop. DDLTask declines it, and the new definition too, as ReplicationSpec reads the dump's `replv2` as event 2.",
    },
  },
  "old-checkpoint-fails-table-bootstrap": {
    symptom:
      "A load fails with 20017 if _bootstrap has a partitioned table that an earlier bootstrap brought. The first run after the source's upgrade from HDP 2.6.5 sends each converted table again, and so meets this.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead: "The table is replaced with its partitions, whatever their checkpoints.",
    rule: "R3",
    remedy: "Drop each such table on the replica. Then resume the policy, or load the same dump again by hand.",
    evidence: {
      how: "run",
      where:
        "ReplLoadTask.executeBootStrapLoad, which plans the partitions before the table's drop has run, and LoadPartitions.getLoadPartitionType.",
      replay: { scenario: "old-checkpoint-fails-table-bootstrap" },
    },
  },
  "rename-guard-set-late": {
    symptom:
      "A table can be renamed after a dump has read its event id: before a bootstrap gets to its database, or while an incremental dump bootstraps tables.",
    builds: ["hdp-3.1.5", "hdp-2.6.5", "hive-4.0"],
    isQuirk: true,
    instead: "The rename guard is set before the dump reads its event id.",
    rule: "R4",
    remedy: "Drop the replica database and bootstrap again.",
    evidence: {
      how: "run",
      where:
        "ReplDumpTask.bootStrapDump, which guards one database at a time, after the wait for open transactions. ReplDumpTask.incrementalDump sets no guard.",
      replay: {
        scenario: "rename-guard-set-late",
        tracker: "No report found. HIVE-17183 added the guard, and HIVE-16676 describes the harm of such renames.",
      },
    },
  },
  "dead-dump-blocks-renames": {
    symptom: "A bootstrap dump whose process dies leaves renames forbidden in its database.",
    builds: ["hdp-3.1.5", "hdp-2.6.5", "hive-4.0"],
    isQuirk: true,
    instead: "The rename guard dies with the dump.",
    rule: "R4",
    remedy:
      "Set the database's `bootstrap.dump.state.*` property to `IDLE`. DESCRIBE DATABASE EXTENDED shows its full name.",
    evidence: {
      how: "run",
      where: "Utils.setDbBootstrapDumpState and isBootstrapDumpInProgress.",
      replay: {
        scenario: "bootstrap-dump-is-killed",
        tracker: "No report found. HIVE-20152 mended it for a dump that fails.",
      },
    },
  },
  "pending-flag-cleared-early": {
    symptom:
      "A replica does not know where its bootstrap ended. Any first incremental load clears the pending flag, and a compaction can bury deltas that are still to come.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead:
      "The flag stays until the replica has reached the event at which the bootstrap dump ended. Until then the compactor leaves a half-loaded table alone.",
    rule: "R8",
    remedy: "If a compaction has buried rows, drop the replica database and bootstrap again.",
    evidence: {
      how: "read",
      where: "IncrementalLoadTasksBuilder.build, and LoadTable, which sets no flag on a table under `_bootstrap`.",
    },
  },
  "replaced-table-gets-old-events": {
    symptom:
      "If a transactional table replaces another of its name during a bootstrap dump, the old table's events are replayed onto the new one.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead: "The bootstrap leaves the new table out, and its events bring it.",
    remedy: "If the load fails on such an event, drop the table on the replica and load the same dump again.",
    evidence: {
      how: "run",
      where: "ReplDumpTask.bootStrapDump, which fetches each table by its name.",
      replay: { scenario: "replaced-table-gets-old-events" },
    },
  },
  "rename-in-acid-bootstrap-strands-table": {
    symptom:
      "If an ACID table was renamed within the range of a dump that bootstraps ACID tables, it stays on the replica under its old name too.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead: "The replica drops the old name.",
    remedy: "Drop the old name on the replica.",
    evidence: {
      how: "run",
      where: "The dump's AlterTableHandler.handle, and Utils.shouldReplicate.",
      replay: { scenario: "rename-in-acid-bootstrap-strands-table" },
    },
  },
  "failed-dump-leaves-guard": {
    symptom: "A bootstrap dump that fails leaves its rename guard behind, which goes on forbidding renames.",
    builds: ["hdp-2.6.5"],
    isQuirk: true,
    instead: "A failed dump lifts its guard.",
    rule: "R4",
    remedy: "Set the database's `bootstrap.dump.state.*` property to `IDLE`.",
    evidence: {
      how: "read",
      where: "ReplDumpTask.bootStrapDump of build 2.6.5.1177, which resets the state only after the last table.",
    },
  },
  "view-partitions-not-bootstrapped": {
    symptom: "A bootstrap brings a partitioned view without its partitions.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    harmless: "The view gives the same rows. Only SHOW PARTITIONS differs, which `converges` reports.",
    instead: "The view arrives with its partitions.",
    remedy: "Add the partitions on the replica with ALTER VIEW. Queries do not need them.",
    evidence: { how: "read", where: "TableExport, which dumps a view as metadata only, and its getPartitions." },
  },
  "bootstrap-leaves-out-marker": {
    symptom:
      "A bootstrap leaves out _metadata_acid, so the replica does not read a compacted base whose highest write id aborted.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead: "The dump lists the marker of such a base.",
    remedy: "Let the source's cleaner finish with the compaction, drop the replica database, and bootstrap again.",
    evidence: {
      how: "read",
      where: "FileOperations.listFilesInDir, which skips hidden files, and AcidUtils.isValidBase.",
    },
  },
} as const satisfies Departures;
