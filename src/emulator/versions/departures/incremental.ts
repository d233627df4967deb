import type { Departures } from "./departure.js";

export const INCREMENTAL = {
  "no-continuity-check": {
    symptom: "A load accepts a dump that starts after the replica's last event.",
    builds: ["hdp-3.1", "hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: true,
    instead: "A load refuses the gap. No rule promises that, so even Hive as documented has this quirk.",
    remedy: "Drop the replica database and bootstrap again. Loading the missed dump later does nothing.",
    evidence: {
      how: "read",
      where:
        "ReplicationSemanticAnalyzer.analyzeReplLoad, which never compares the dump's start with the replica's last event.",
    },
  },
  "expired-events-unnoticed": {
    symptom: "A dump whose events have all expired is empty and succeeds, as a gap shows only if a later event exists.",
    builds: ["hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: false,
    instead: "An expired range always gives 20016.",
    rule: "R6",
    evidence: { how: "read", where: "HiveMetaStoreClient.getNextNotification." },
  },
  "commit-arrives-empty": {
    symptom: "Write log rows expire by the time of the write, so a commit can be replayed without its files.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead: "Write log rows live as long as their commit event.",
    rule: "R6",
    evidence: {
      how: "read",
      where: "DbNotificationListener's cleaner thread, which calls cleanWriteNotificationEvents.",
    },
  },
  "events-planned-in-rounds": {
    symptom: "A load plans a round of events against the replica as it was before any of them ran.",
    builds: ["hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: false,
    instead: "Each event is planned just before it runs.",
    rule: "R8",
    evidence: { how: "read", where: "IncrementalLoadTasksBuilder.build." },
  },
  "last-repl-id-of-last-match": {
    symptom: "A dump's last_repl_id is the last event that passed its filter.",
    builds: ["hdp-3.1.5", "hdp-2.6.5"],
    isQuirk: false,
    instead: "It is the end of the range, unless LIMIT cut the range short.",
    evidence: { how: "read", where: "ReplDumpTask.incrementalDump." },
  },
  "moved-table-stays": {
    symptom: "A table that moves to another database stays on the replica under its old name.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead: "The replica drops the old name.",
    evidence: { how: "read", where: "ReplEventFilter.shouldAccept, which goes by the event's database, the new one." },
  },
  "rename-stamped-late": {
    symptom: "If a load names no database, its retry can give a renamed table the earlier events of its new name.",
    builds: ["hdp-3.1.5"],
    isQuirk: false,
    instead: "The load stamps a table as it renames it.",
    evidence: { how: "read", where: "RenameTableHandler, and IncrementalLoadTasksBuilder.addUpdateReplStateTasks." },
  },
} as const satisfies Departures;
