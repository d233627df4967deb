import type { Departures } from "./departure.js";

export const UPGRADE = {
  "HIVE-21471": {
    symptom: "A table that turns external loses its rows on the replica, unless the dump includes external tables.",
    builds: ["hdp-3.1.5"],
    isQuirk: true,
    instead: "The replica's copy of the table is left alone.",
    remedy:
      "Include external tables in the policy before its first run after the source's upgrade. Including them later brings the rows back.",
    evidence: {
      how: "read",
      where: "HiveAlterHandler, whose deletion of the old directory came with the change of this name.",
    },
  },
  "duplicate-check-ends-early": {
    symptom:
      "A table that is converted on load is checked for repeated files only in base_0000001, and only during the first incremental load.",
    builds: ["hdp-3.1.5"],
    isQuirk: true,
    instead:
      "The table remembers which files were listed for it, or were there before an upgrade, so none arrives twice.",
    remedy: "Overwrite the table on the source with its own rows, and replicate.",
    evidence: { how: "read", where: "ReplCopyTask.updateSrcFileListForDupCopy." },
  },
} as const satisfies Departures;
