// What differs between the builds of Hive that a policy can speak to.

import type { HiveError } from "../../emulator/values/errors.js";
import type { Capabilities } from "../../emulator/versions/capabilities.js";
import { isDumpLost, needsAdmin } from "./admin-errors.js";
import { dumpStatement, loadStatement } from "./statements.js";

export interface Dialect {
  readonly dumpStatement: typeof dumpStatement;
  readonly loadStatement: typeof loadStatement;
  needsAdmin(error: unknown, capabilities: Capabilities): error is HiveError;
  isDumpLost(error: unknown, capabilities: Capabilities): boolean;
}

/** HDP 2.6.5 and 3.1, which are the ones that are emulated. */
export const HDP: Dialect = { dumpStatement, loadStatement, needsAdmin, isDumpLost };
