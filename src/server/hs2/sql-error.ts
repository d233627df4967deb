// Failures as HiveServer2 reports them to a client.

import { abridge } from "../../collections/abridge.js";
import { GENERIC_ERROR, HiveError, UnsupportedError } from "../../emulator/values/errors.js";
import { isEmulatedFailure } from "../../emulator/values/failures.js";
import { LimitError } from "../../sim/budget.js";

/** Hive's HiveSQLException. */
export class SqlError extends Error {
  override readonly name = "SqlError";

  constructor(
    message: string,
    readonly sqlState?: string,
    readonly errorCode = 0,
    /** Hive compiles inside ExecuteStatement, so even an asynchronous statement fails there. */
    readonly isFromCompiler = false,
  ) {
    super(abridge(message));
  }
}

/** How the Driver's message begins for each failure but those of the phases after compiling. */
const COMPILER_FAILURE = /^FAILED: (?!Execution Error|Error in acquiring locks|Hive Internal Error|command has been)/;

export function toSqlError(error: unknown): SqlError {
  if (error instanceof UnsupportedError) return new SqlError(error.message, "0A000", GENERIC_ERROR, true);
  if (error instanceof LimitError) return limitError(error.message);
  if (!isEmulatedFailure(error)) return bugError();
  const isFromCompiler = COMPILER_FAILURE.test(error.message);
  const prefix = `Error while ${isFromCompiler ? "compiling" : "processing"} statement: `;
  const message = error.message.startsWith(prefix) ? error.message : prefix + error.message;
  // A client sees what the statement returns, not the code that ErrorMsg has for the text.
  if (error instanceof HiveError) return new SqlError(message, error.sqlState, error.returnCode, isFromCompiler);
  return new SqlError(message, "08S01", 1);
}

/** The SQL state is "insufficient resources". */
export function limitError(message: string): SqlError {
  return new SqlError(message, "53000", GENERIC_ERROR);
}

export function bugError(): SqlError {
  return new SqlError("This is a bug in hivesim. See the server's output.", "HY000", GENERIC_ERROR);
}
