// The one registry of departures. The quirks, `hivesim list` and docs/departures.md all come from it.

import { BOOTSTRAP } from "./bootstrap.js";
import { COMPACTION } from "./compaction.js";
import { CONFORMANCE } from "./conformance.js";
import type { Departures } from "./departure.js";
import { EXTERNAL_TABLES } from "./external-tables.js";
import { FIXED_BUGS } from "./fixed-bugs.js";
import { HIVE_4_ACID } from "./hive-4-acid.js";
import { HIVE_4_REPLICATION } from "./hive-4-replication.js";
import { INCREMENTAL } from "./incremental.js";
import { STATISTICS } from "./statistics.js";
import { STREAMING } from "./streaming.js";
import { TRANSACTIONS } from "./transactions.js";
import { UPGRADE } from "./upgrade.js";

/** By their titles in the manual. */
export const TOPICS = {
  "External tables": EXTERNAL_TABLES,
  "Incremental replication": INCREMENTAL,
  "Transactions and write ids": TRANSACTIONS,
  Bootstrap: BOOTSTRAP,
  "The upgrade": UPGRADE,
  "Compaction and aborted writes": COMPACTION,
  "Transactions and compaction in Hive 4": HIVE_4_ACID,
  Streaming: STREAMING,
  Statistics: STATISTICS,
  "Hive 4's replication": HIVE_4_REPLICATION,
  "Found by comparing with real Hive": CONFORMANCE,
  "Bugs that Hive has fixed": FIXED_BUGS,
} as const;

export const DEPARTURES: Departures = Object.assign({}, ...Object.values(TOPICS));
