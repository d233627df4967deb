import { FileNotFoundException } from "../../emulator/api/hdfs.js";
import type { Metastore } from "../../emulator/api/metastore.js";
import { HiveException, isException } from "../../emulator/api/values.js";
import { type Operation, sleep } from "../../sim/operation.js";
import { replError } from "../context/errors.js";

const FIRST_PAUSE_MS = 100;

/** Hive's own retries of a file operation, with doubling pauses. An error with a code of its own is final. */
export function* withFileRetries<T>(
  metastore: Metastore,
  attempts: number,
  attempt: () => Operation<T>,
  firstPauseMs = FIRST_PAUSE_MS,
): Operation<T> {
  for (let done = 1; ; done++) {
    try {
      return yield* attempt();
    } catch (error) {
      if (!isException(error) || (error instanceof HiveException && error.code !== undefined)) throw error;
      if (done === attempts)
        throw replError(metastore, "FILE_SYSTEM_OPERATION_RETRY", `The last error was: ${error.message}`);
      if (!(error instanceof FileNotFoundException))
        yield sleep(firstPauseMs * 2 ** (done - 1), "its next try at a file");
    }
  }
}
