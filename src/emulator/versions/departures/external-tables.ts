import type { Departures } from "./departure.js";

export const EXTERNAL_TABLES = {
  "external-data-first": {
    symptom: "A load copies external data before it applies events.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    instead: "A load applies the events first, so a replayed drop cannot delete files that were just copied.",
    rule: "E5",
    remedy: "Replicate again. The next load brings back the files that a replayed drop deleted.",
    evidence: {
      how: "run",
      where: "ReplLoadTask.executeIncrementalLoad and executeBootStrapLoad.",
      replay: { scenario: "external-data-first" },
    },
  },
  "external-drops-dumped": {
    symptom: "Drops of external tables are dumped even in a run that bootstraps them.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    harmless: "It takes the bootstrap switch left on.",
    instead:
      "Such a dump holds no drops. So the switch left on (E9) strands dropped tables, where the real build strands renamed ones.",
    rule: "E3",
    remedy: "If the bootstrap switch was left on, drop a renamed table's old name on the replica by hand.",
    evidence: { how: "read", where: "The dump's DropTableHandler, which does not ask Utils.shouldReplicate." },
  },
  "external-bootstrap-unchecked": {
    symptom: "An external bootstrap is accepted without the include switch, and with TO or LIMIT.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    harmless: "It takes a dump that Hive's design advises against.",
    instead: "The dump is refused. Hive's design only advises E2 and E4, so the refusal is our choice.",
    rule: "E4",
    remedy: "Give the dump both switches. If it had TO or LIMIT, follow it with a dump that has neither.",
    evidence: {
      how: "read",
      where: "ReplicationSemanticAnalyzer.initReplDump and ReplDumpWork.overrideLastEventToDump.",
    },
  },
  "status-before-bootstrap": {
    symptom: "REPL STATUS advances before _bootstrap has loaded.",
    builds: ["hdp-3.1.5", "hive-4.0"],
    isQuirk: true,
    harmless: "It takes a failed load that is neither retried nor cleaned up.",
    instead:
      "REPL STATUS waits for `_bootstrap`. Until then another dump gets 20017, unless its load names the failed one in `hive.repl.clean.tables.from.bootstrap`. With the quirk on, another dump is accepted.",
    rule: "R3",
    remedy: "After a failed load, load the same dump again, whatever REPL STATUS says.",
    evidence: { how: "read", where: "ReplLoadTask.executeIncrementalLoad." },
  },
  "unregistered-partition-files": {
    symptom: "A write to a dropped partition's directory keeps old files on OVERWRITE, and deletes some on INTO.",
    builds: ["hdp-2.6.5", "hdp-3.1.5"],
    isQuirk: true,
    instead:
      "OVERWRITE deletes every file in the directory, and INTO deletes none. Statistics that leave out older files are stale.",
    remedy: "Add the partition before you write to it.",
    evidence: { how: "read", where: "Hive.loadPartition, replaceFiles and moveFile. Reported as HIVE-27930." },
  },
} as const satisfies Departures;
