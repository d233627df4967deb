// Bugs that Hive has fixed. They stay switchable as lessons, and as proof that the fuzzer finds real bugs.
import type { Departures } from "./departure.js";

export const FIXED_BUGS = {
  "HIVE-19927": {
    symptom: "A bootstrap reads its event id too late, so a concurrent commit is lost.",
    builds: [],
    isQuirk: true,
    instead: "A bootstrap reads its event id before its transaction opens.",
    evidence: { how: "read", where: "The commit named HIVE-19927 in the history of HDP 3.1.5, which fixes it." },
  },
  "HIVE-20264": {
    symptom: "The load fails for ever when the source's write id is not the replica's next.",
    builds: [],
    isQuirk: true,
    instead: "The replica takes the source's write id.",
    evidence: { how: "read", where: "The commit named HIVE-20264 in the history of HDP 3.1.5, which fixes it." },
  },
  "HIVE-21197": {
    symptom: "A table converted on load gets a file twice: from the bootstrap and from the first incremental.",
    builds: [],
    isQuirk: true,
    instead: "The load passes over a file that the bootstrap has brought.",
    evidence: { how: "read", where: "ReplCopyTask in HDP 3.1.5, which has the fix and names the ticket." },
  },
  "HIVE-21598": {
    symptom: "CTAS into an unpartitioned transactional table logs no write, so the table arrives empty.",
    builds: [],
    isQuirk: true,
    instead: "CTAS logs its files with its commit.",
    evidence: { how: "read", where: "The commit named HIVE-21598 in the history of HDP 3.1.5, which fixes it." },
  },
  "HIVE-17608": {
    symptom: "A replayed non-ACID insert is kept beside its first copy under another name.",
    builds: [],
    isQuirk: true,
    instead: "A replayed insert overwrites the file of the same name.",
    evidence: { how: "read", where: "The commit named HIVE-17608 in the history of HDP 3.1.5, which fixes it." },
  },
  "HIVE-17183": {
    symptom: "A table can be renamed during a bootstrap dump, and is lost.",
    builds: [],
    isQuirk: true,
    instead: "A bootstrap dump forbids renames in its database.",
    evidence: { how: "read", where: "The commit named HIVE-17183 in the history of HDP 3.1.5, which fixes it." },
  },
  "HIVE-20629": {
    symptom: "An empty load does not advance REPL STATUS, so an idle database runs into error 20016.",
    builds: [],
    isQuirk: true,
    instead: "A load stamps the database with the dump's last id, even if the dump has no event.",
    evidence: {
      how: "read",
      where: "ReplLoadTask and IncrementalLoadTasksBuilder in HDP 3.1.5, which stamp an empty load.",
    },
  },
  "HIVE-16990": {
    symptom: "An event is stamped before its files are copied.",
    builds: [],
    isQuirk: true,
    instead: "An event is stamped after its files are in place.",
    evidence: { how: "read", where: "The commit named HIVE-16990 in the history of HDP 3.1.5, which fixes it." },
  },
  "HIVE-16813": {
    symptom: "Event directories are loaded in text order, 100 before 99.",
    builds: [],
    isQuirk: true,
    instead: "Events are loaded in the order of their ids.",
    evidence: { how: "read", where: "The commit named HIVE-16813 in the history of HDP 3.1.5, which fixes it." },
  },
  "HIVE-19340": {
    symptom: "Replayed transactions time out on the replica.",
    builds: [],
    isQuirk: true,
    instead: "Replayed transactions never time out.",
    evidence: { how: "read", where: "The commit named HIVE-19340 in the history of HDP 3.1.5, which fixes it." },
  },
} as const satisfies Departures;
