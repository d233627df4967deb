// What a dump and a load share as statements.
import { isNamePattern } from "../../../collections/wildcards.js";
import type { Metastore } from "../../../emulator/api/metastore.js";
import {
  asTaskFailure,
  executionError,
  GENERIC_ERROR,
  type HiveError,
  HiveException,
  UnsupportedError,
  withTaskCode,
} from "../../../emulator/api/values.js";
import { type ReplErrorName, replErrorCode } from "../../context/errors.js";

type ReplTask = "replDump" | "replLoad";

const RUNTIME_EXCEPTIONS: readonly ReplErrorName[] = ["EVENTS_MISSING", "FAILOVER_TARGET_MODIFIED"];

/** The transaction of a dump or load logs no events, so it never reaches a replica. */
export const OWN_TXN = { isOfReplication: true } as const;

export function refuseDatabasePattern(dbName: string): void {
  if (isNamePattern(dbName)) throw new UnsupportedError("the replication of several databases at once on Hive 4");
}

/** A RuntimeException passes through a task, and the task's runner returns -101 for it. */
export function runtimeFailure(task: ReplTask, text: string, code = GENERIC_ERROR): HiveError {
  return executionError(task, code, text, -101);
}

/** What a dump's or load's task reports for an exception. Other errors pass unchanged. */
export function failureOf({ capabilities }: Metastore, task: ReplTask, error: unknown): unknown {
  const isRuntime =
    error instanceof HiveException &&
    RUNTIME_EXCEPTIONS.some((name) => replErrorCode(capabilities, name) === error.code);
  return isRuntime ? runtimeFailure(task, error.message, error.code) : withTaskCode(asTaskFailure(error, task));
}
