// HDP 2.6.5 and HDP 3.1. They keep no state for a policy, so each statement spells out its range or its path.
import { HiveError, quoteName } from "../../../emulator/api/values.js";
import type { Capabilities } from "../../../emulator/api/versions.js";
import { type ReplErrorName, replErrorCode } from "../../context/errors.js";
import { BOOTSTRAP_ACID, BOOTSTRAP_EXTERNAL, EXTERNAL_BASE_DIR, INCLUDE_EXTERNAL } from "../../context/setting-keys.js";
import { hasPatterns, type PolicySettings, type Route } from "../settings.js";
import { quoteText, replPattern, withClause } from "../statements.js";
import type { Increment, ReplDialect, TableCoverage } from "./dialect.js";

const ADMIN_ERRORS: readonly ReplErrorName[] = [
  "EVENTS_MISSING",
  "BOOTSTRAP_LOAD_PATH_NOT_VALID",
  "FILE_MISSING_FROM_SRC_AND_CM_PATH",
  "LOAD_PATH_NOT_FOUND",
  "NOT_SOURCE_OF_REPLICATION",
];

const NO_SUCH_OR_ABORTED_TXN = [10262, 10263];
const ABORTED_TXN_TEXT = /already aborted|not all input txns in open state|This should never happen for txnIds/;

function dumpStatement(route: Route, settings: PolicySettings, coverage: TableCoverage, increment?: Increment): string {
  const head = `REPL DUMP ${replPattern(route, coverage)}`;
  const switches = new Map<string, string>(settings.externalTables ? [[INCLUDE_EXTERNAL, "true"]] : []);
  if (!increment) return head + withClause(new Map([...switches, ...settings.with]));

  const { fromId, loaded, limit } = increment;
  if (settings.externalTables && coverage.externalBaseDir !== loaded.externalBaseDir) {
    switches.set(BOOTSTRAP_EXTERNAL, "true");
  }
  if (coverage.acidTables && !loaded.acidTables) switches.set(BOOTSTRAP_ACID, "true");
  const all = new Map([...switches, ...settings.with]);
  const replaces = coverage.tables !== loaded.tables || coverage.exclude !== loaded.exclude;
  // A dump that may bootstrap tables must reach the latest event. Under a pattern every dump may, since a rename can bring
  // a table into scope.
  const mayBootstrap =
    replaces ||
    hasPatterns(coverage) ||
    [BOOTSTRAP_EXTERNAL, BOOTSTRAP_ACID].some((key) => all.get(key)?.trim().toLowerCase() === "true");
  const replace = replaces ? ` REPLACE ${replPattern(route, loaded)}` : "";
  const range = ` FROM ${fromId}${limit === undefined || mayBootstrap ? "" : ` LIMIT ${limit}`}`;
  return head + replace + range + withClause(all);
}

function loadStatement(route: Route, settings: PolicySettings, dumpDir: string): string {
  const { externalBaseDir } = settings;
  const own: [string, string][] = externalBaseDir === "/" ? [] : [[EXTERNAL_BASE_DIR, externalBaseDir]];
  const clause = withClause(new Map([...own, ...settings.with]));
  return `REPL LOAD ${quoteName(route.into)} FROM ${quoteText(dumpDir)}${clause}`;
}

/** A statement's own transaction fails with the same codes, but not in ReplTxnTask, and a retry opens another. */
function isReplayedTxnAborted({ code, message }: HiveError): boolean {
  return message.includes("ReplTxnTask") && (NO_SUCH_OR_ABORTED_TXN.includes(code) || ABORTED_TXN_TEXT.test(message));
}

function needsAdmin(error: unknown, capabilities: Capabilities): error is HiveError {
  if (!(error instanceof HiveError)) return false;
  return ADMIN_ERRORS.some((name) => error.code === replErrorCode(capabilities, name)) || isReplayedTxnAborted(error);
}

function isDumpLost(error: unknown, capabilities: Capabilities): boolean {
  return error instanceof HiveError && error.code === replErrorCode(capabilities, "LOAD_PATH_NOT_FOUND");
}

export const HDP: ReplDialect = { dumpStatement, loadStatement, needsAdmin, isDumpLost };
