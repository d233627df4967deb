import type { Operation } from "../../sim/operation.js";
import { CrashError, InjectedError } from "../../sim/process.js";
import { executionError, GENERIC_ERROR, HiveError, HiveException, type Task, UnsupportedError } from "./errors.js";

/** An I/O or metastore error, real or injected: what Hive's own handling sees. */
export function isException(error: unknown): error is HiveException | InjectedError {
  return error instanceof HiveException || error instanceof InjectedError;
}

/** Whether it is something that can happen to an operator. Anything else is a bug in hivesim. */
export function isEmulatedFailure(error: unknown): error is Error {
  return isException(error) || [HiveError, UnsupportedError, CrashError].some((type) => error instanceof type);
}

/** The other tasks return 1, whatever the exception's code. */
const TASKS_THAT_RETURN_CODES: readonly Task[] = ["replDump", "replLoad", "copy"];

/** An exception as the task that met it reports it. Other errors pass unchanged. */
export function asTaskFailure(error: unknown, task: Task): unknown {
  if (!isException(error)) return error;
  const code = error instanceof HiveException ? error.code : undefined;
  const returnCode = TASKS_THAT_RETURN_CODES.includes(task) ? (code ?? GENERIC_ERROR) : 1;
  return executionError(task, code ?? returnCode, error.message, returnCode);
}

/** Runs an operation as one of Hive's tasks. */
export function* asTask<T>(task: Task, operation: Operation<T>): Operation<T> {
  try {
    return yield* operation;
  } catch (error) {
    throw asTaskFailure(error, task);
  }
}
