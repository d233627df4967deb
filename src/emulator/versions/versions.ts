// A version is data: defaults, capabilities and quirks. Code asks for one of those, never for a name.
import { Conf } from "./conf.js";
import { HDP_2_DEFAULTS, HDP_2_HARD_CODED, HDP_2_REPL_ERROR_CODES } from "./hdp-2.js";
import type { Quirk } from "./quirks.js";
import { SETTINGS } from "./settings.js";

export interface Capabilities {
  /** 1: directories are named by transaction id, and no transaction is logged. 2: by per-table write id. */
  readonly acidVersion: 1 | 2;
  /** The major version of Hive whose HiveQL it takes. */
  readonly grammar: 1 | 3;
  /** REPL DUMP takes table patterns and REPLACE. */
  readonly tablePatterns: boolean;
  /** Without it, a dump that includes external tables sends them as managed ones. */
  readonly externalTableReplication: boolean;
  /** A transactional table's statistics can be accurate, and column statistics are logged and dumped. */
  readonly fullStatistics: boolean;
  /** Where this version's replication error codes differ from HDP 3's. */
  readonly replErrorCodes?: Readonly<Record<number, number>>;
}

export interface Version {
  readonly description: string;
  readonly defaults: Conf;
  readonly capabilities: Capabilities;
  readonly quirks: readonly Quirk[];
}

function defaultsOf(changes: Record<string, string> = {}, hardCoded: Record<string, string> = {}): Conf {
  const known = Object.entries(SETTINGS).filter(([key]) => !Object.hasOwn(hardCoded, key));
  const values = Object.fromEntries(known.map(([key, [, value]]) => [key, changes[key] ?? value]));
  return new Conf(undefined, values, new Conf(undefined, hardCoded));
}

/** No rule promises otherwise, so even Hive as documented has these. */
const IN_EVERY_BUILD = ["no-continuity-check"] as const;

const HDP_3: Omit<Version, "description"> = {
  defaults: defaultsOf(),
  capabilities: {
    acidVersion: 2,
    grammar: 3,
    tablePatterns: true,
    externalTableReplication: true,
    fullStatistics: true,
  },
  quirks: IN_EVERY_BUILD,
};

export const VERSIONS = {
  "hdp-3.1": { ...HDP_3, description: "Hive as documented: HDP 3.1 with the known holes in its promises closed." },
  "hdp-3.1.5": {
    ...HDP_3,
    description: "hdp-3.1 with the emulated quirks of build 3.1.5.0-152.",
    quirks: [
      "external-data-first",
      "external-drops-dumped",
      "external-bootstrap-unchecked",
      "status-before-bootstrap",
      ...IN_EVERY_BUILD,
      "HIVE-27797",
      "HIVE-24909",
      "HIVE-22890",
      "HIVE-21471",
    ],
  },
  "hdp-2.6.5": {
    description: "Build 2.6.5.1177 (Hive 1.2): ACID version 1, and replication that leaves ACID tables out.",
    defaults: defaultsOf(HDP_2_DEFAULTS, HDP_2_HARD_CODED),
    capabilities: {
      acidVersion: 1,
      grammar: 1,
      tablePatterns: false,
      externalTableReplication: false,
      fullStatistics: false,
      replErrorCodes: HDP_2_REPL_ERROR_CODES,
    },
    quirks: IN_EVERY_BUILD,
  },
} as const satisfies Record<string, Version>;

export type VersionName = keyof typeof VERSIONS;

export const DEFAULT_VERSION: VersionName = "hdp-3.1";
