import type { Departures } from "./departure.js";

export const BOOTSTRAP = {
  "HIVE-22890": {
    symptom: "A table with _functions in its name breaks the bootstrap load.",
    builds: ["hdp-3.1.5"],
    isQuirk: true,
    instead: "Any table name works.",
    remedy: "Rename the table, drop the half-loaded replica database, and bootstrap again.",
    evidence: {
      how: "read",
      where:
        "DatabaseEventsIterator, which looks for `_functions` anywhere in a path. Build 2.6.5.1177 does too, but `hdp-2.6.5` leaves the quirk off.",
    },
  },
  "bootstrapped-table-keeps-definition": {
    symptom: "A table under _bootstrap that the replica already has keeps its old definition.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead: "A table without this dump's checkpoint is replaced.",
    rule: "R3",
    evidence: { how: "read", where: "LoadTable.getLoadTableType and ReplicationSpec, which declines the drop." },
  },
  "rename-guard-set-late": {
    symptom: "A table can be renamed while a bootstrap dump waits for open transactions.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead: "The rename guard is set before the dump reads its event id.",
    rule: "R4",
    evidence: { how: "read", where: "ReplDumpTask.bootStrapDump." },
  },
  "dead-dump-blocks-renames": {
    symptom: "A bootstrap dump whose process dies leaves renames forbidden in its database.",
    builds: ["hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: false,
    instead: "The rename guard dies with the dump.",
    rule: "R4",
    evidence: { how: "read", where: "ReplDumpTask.bootStrapDump and Utils.setDbBootstrapDumpState." },
  },
  "pending-flag-cleared-early": {
    symptom: "Any first incremental load clears the pending flag, even one that stops before the bootstrap's end.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead: "The flag stays until the replica has reached the event at which the bootstrap dump ended.",
    rule: "R8",
    evidence: { how: "read", where: "IncrementalLoadTasksBuilder and ReplLoadTask." },
  },
  "replaced-table-gets-old-events": {
    symptom:
      "If a transactional table replaces another of its name during a bootstrap dump, the old table's events are replayed onto the new one.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead: "The bootstrap leaves the new table out, and its events bring it.",
    evidence: { how: "read", where: "ReplDumpTask.bootStrapDump, which fetches each table by its name." },
  },
  "rename-in-acid-bootstrap-strands-table": {
    symptom: "A table that is renamed while the ACID tables are bootstrapped stays on the replica under its old name.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead: "The replica drops the old name.",
    evidence: { how: "read", where: "The dump's AlterTableHandler.handle, and Utils.shouldReplicate." },
  },
} as const satisfies Departures;
