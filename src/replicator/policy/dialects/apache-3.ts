// Apache Hive 3.1, for live runs. It has HDP 3's error codes but few of its switches, and leaves out ACID tables unless
// it is asked for them.
import type { HiveError } from "../../../emulator/api/values.js";
import { HDP_3_1 } from "../../../emulator/api/versions.js";
import { INCLUDE_ACID } from "../../context/setting-keys.js";
import type { ReplDialect } from "./dialect.js";
import { HDP } from "./hdp.js";

export const APACHE_3: ReplDialect = {
  dumpStatement(route, settings, coverage, increment) {
    const all = new Map([[INCLUDE_ACID, "true"], ...settings.with]);
    return HDP.dumpStatement(route, { ...settings, with: all }, coverage, increment);
  },
  loadStatement: HDP.loadStatement,
  needsAdmin: (error): error is HiveError => HDP.needsAdmin(error, HDP_3_1.capabilities),
  isDumpLost: (error) => HDP.isDumpLost(error, HDP_3_1.capabilities),
};
