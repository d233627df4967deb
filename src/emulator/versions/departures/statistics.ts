import type { Departures } from "./departure.js";

export const STATISTICS = {
  "stream-leaves-statistics-accurate": {
    symptom: "A stream leaves statistics marked accurate, so a count misses its rows.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead: "A stream marks them stale, on the source and on the replica, without an event.",
    remedy: "Run ANALYZE TABLE ... COMPUTE STATISTICS, or set `hive.compute.query.using.stats=false`.",
    evidence: { how: "read", where: "HiveStreamingConnection and AbstractRecordWriter, which never touch them." },
  },
  "statistics-miss-concurrent-write": {
    symptom:
      "ANALYZE and an overwrite look only at the last writer of the statistics, so a count can miss the rows of an earlier write that commits later.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead: "They leave statistics stale while the directory holds any concurrent write.",
    remedy: "Run ANALYZE TABLE ... COMPUTE STATISTICS, or set `hive.compute.query.using.stats=false`.",
    evidence: {
      how: "run",
      where: "ObjectStore.isCurrentStatsValidForTheQuery.",
      replay: { scenario: "statistics-miss-concurrent-write" },
    },
  },
  "aborted-statistics-turn-accurate": {
    symptom:
      "Statistics that an aborted write left pass for accurate once its transaction is forgotten, so a count includes its rows.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead: "They are marked stale before the transaction is forgotten, or an ALTER logs them.",
    remedy: "Run ANALYZE TABLE ... COMPUTE STATISTICS, or set `hive.compute.query.using.stats=false`.",
    evidence: {
      how: "run",
      where: "ObjectStore.isCurrentStatsValidForTheQuery, and CompactionTxnHandler.cleanEmptyAbortedTxns.",
      replay: { scenario: "aborted-statistics-turn-accurate" },
    },
  },
  "noscan-trusts-old-count": {
    symptom: "ANALYZE with NOSCAN marks the old row count accurate, though it has counted no rows.",
    builds: ["hdp-3.1.5", "hdp-2.6.5", "hive-4.0"],
    isQuirk: true,
    instead: "A NOSCAN that counts no rows leaves the flag as it was.",
    remedy: "Run ANALYZE without NOSCAN.",
    evidence: {
      how: "run",
      where: "BasicStatsTask, and BasicStatsWork.isTargetRewritten. In 2.6.5, StatsTask.",
      replay: { scenario: "noscan-trusts-old-count" },
    },
  },
  "old-column-statistics-applied": {
    symptom: "A load applies column statistics to a table that is newer, so a replica's min and max can stay wrong.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead: "A table or partition that is newer than the event skips it.",
    remedy: "Set `hive.compute.query.using.stats=false` on the replica.",
    evidence: { how: "read", where: "UpdateTableColStatHandler, UpdatePartColStatHandler and ColumnStatsUpdateTask." },
  },
  "more-answers-from-statistics": {
    symptom: "Aggregates through a view or a UNION ALL are answered from statistics too, wrong ones included.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: false,
    instead: "They read the files. Hive decides on its optimized operator tree, which hivesim does not build.",
    evidence: { how: "read", where: "StatsOptimizer." },
  },
  "compaction-trusts-old-count": {
    symptom:
      "The ANALYZE that follows a compaction has NOSCAN, so it marks a stale row count of a full ACID table accurate.",
    builds: ["hive-4.0"],
    isQuirk: false,
    instead: "It renews `numFiles` and `totalSize`, and leaves the row count and its flag as they were.",
    evidence: { how: "read", where: "StatsUpdater.gatherStats, and BasicStatsTask." },
  },
} as const satisfies Departures;
