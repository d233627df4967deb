import type { Metastore } from "../../emulator/api/metastore.js";
import { GENERIC_ERROR, HiveError, HiveException } from "../../emulator/api/values.js";
import type { Capabilities } from "../../emulator/api/versions.js";
import type { Load } from "./load.js";

/** Replication's errors, by their names in Hive's ErrorMsg and with HDP 3's codes. Those that HDP lacks have Hive 4's. */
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
  SOURCE_DATABASE_NOT_FOUND: [30048, "Cannot dump database %s as it does not exist."],
  INVALID_CONFIG_FOR_SERVICE: [40008, "Invalid config error :"],
  RETRY_EXHAUSTED: [40010, "Retry exhausted for retryable error code."],
  FAILED_WITH_NON_RECOVERABLE_ERROR: [
    40011,
    "Replication failed with non recoverable error. Needs manual intervention.",
  ],
  INCOMPATIBLE: [40018, "Cannot load into database %s as it is replication incompatible."],
  FAILOVER_TARGET_MODIFIED: [40019, "Database event id changed post table diff generation."],
} as const;

export type ReplErrorName = keyof typeof REPL_ERRORS;

export function replErrorCode({ replErrorCodes }: Capabilities, name: ReplErrorName): number {
  const [code] = REPL_ERRORS[name];
  return replErrorCodes?.[code] ?? code;
}

/** The detail takes the place of `%s`, or else follows the text. */
export function replError({ capabilities }: Metastore, name: ReplErrorName, detail: string): HiveException {
  const [, text] = REPL_ERRORS[name];
  const message = text.includes("%s") ? text.replace("%s", () => detail) : `${text} ${detail}`;
  return new HiveException(message, replErrorCode(capabilities, name));
}

/** Hive 4 takes every code above its generic one for a failure that needs an admin. */
export function isNonRecoverable(error: unknown): error is HiveError {
  return error instanceof HiveError && error.code > GENERIC_ERROR;
}

/** The load met the checkpoint of another dump. */
export function otherDumpError({ target, dumpDir }: Load, checkpoint: string): Error {
  return replError(target, "BOOTSTRAP_LOAD_PATH_NOT_VALID", `${dumpDir} ${checkpoint}`);
}

/** This refusal is our own. Hive fails somewhere in the middle of such a load, or loads tables that it cannot read. */
export function newerSourceError(evidence: string): HiveException {
  return new HiveException(
    `This dump comes from Hive 3 (${evidence}), and HDP 2.6.5 cannot load it. Upgrade the replica before the source.`,
  );
}
