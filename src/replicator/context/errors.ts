import type { Metastore } from "../../emulator/metastore/operations/metastore.js";
import { HiveException } from "../../emulator/values/errors.js";
import type { Capabilities } from "../../emulator/versions/capabilities.js";

/** Replication's errors, by their names in Hive's ErrorMsg and with HDP 3's codes. */
const REPL_ERRORS = {
  FILE_NOT_FOUND: [20012, "File not found:"],
  EVENTS_MISSING: [20016, "Notification events are missing in the meta store."],
  // The braces are literal in Hive's message too.
  BOOTSTRAP_LOAD_PATH_NOT_VALID: [
    20017,
    "Load path {0} not valid as target database is bootstrapped from some other path : {1}.",
  ],
  FILE_MISSING_FROM_SRC_AND_CM_PATH: [20018, "File is missing from both source and cm path."],
  LOAD_PATH_NOT_FOUND: [20019, "Load path does not exist."],
  NOT_SOURCE_OF_REPLICATION: [20020, "Source of replication (repl.source.for) is not set in the database properties."],
  INVALID_DB_OR_TABLE_PATTERN: [20021, "Invalid pattern for the DB or table name in the replication policy."],
  FILE_SYSTEM_OPERATION_RETRY: [30045, "Replication file system operation retry expired."],
} as const;

/** The code that a version has for what HDP 3 calls `code`. */
export function replErrorCode({ replErrorCodes }: Capabilities, code: number): number {
  return replErrorCodes?.[code] ?? code;
}

export function replError(metastore: Metastore, name: keyof typeof REPL_ERRORS, detail: string): HiveException {
  const [code, text] = REPL_ERRORS[name];
  return new HiveException(`${text} ${detail}`, replErrorCode(metastore.capabilities, code));
}
