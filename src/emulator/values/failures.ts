import type { Operation } from "../../sim/operation.js";
import { CrashError, InjectedError } from "../../sim/process.js";
import { executionError, GENERIC_ERROR, HiveError, HiveException, type Task, UnsupportedError } from "./errors.js";

/** Whether Hive's own `catch` blocks would see this error. That is an I/O or metastore error, real or injected. */
export function isException(error: unknown): error is HiveException | InjectedError {
  return error instanceof HiveException || error instanceof InjectedError;
}

/**
 * Whether an operator could meet this error on a real cluster, or it is a refusal by hivesim. Anything else is a bug
 * in hivesim.
 */
export function isEmulatedFailure(error: unknown): error is Error {
  return isException(error) || [HiveError, UnsupportedError, CrashError].some((type) => error instanceof type);
}

/** These tasks return the exception's code. All others return 1. */
const TASKS_THAT_RETURN_CODES: readonly Task[] = ["replDump", "replLoad", "copy"];

/** Turns an exception into the HiveError that `task` reports for it. Other errors pass unchanged. */
export function asTaskFailure(error: unknown, task: Task): unknown {
  if (!isException(error)) return error;
  const code = error instanceof HiveException ? error.code : undefined;
  const returnCode = TASKS_THAT_RETURN_CODES.includes(task) ? (code ?? GENERIC_ERROR) : 1;
  return executionError(task, code ?? returnCode, error.message, returnCode);
}

/** Runs an operation as one of Hive's tasks, so that an exception in it is reported as that task's failure. */
export function* asTask<T>(task: Task, operation: Operation<T>): Operation<T> {
  try {
    return yield* operation;
  } catch (error) {
    throw asTaskFailure(error, task);
  }
}

const TASK_THAT_RETURNED_1 = /^(FAILED: Execution Error, return code) 1 from (\S+)\.exec\.(DDL|Move)Task\./;

/** Hive 4 looks up the code by the text, and gives this one to every alteration that the metastore refuses. */
const INVALID_ALTER_TABLE = { code: 40013, text: "Unable to alter table" };

/** The failure of a DDL or move task as Hive 4 reports it. Other errors pass unchanged. */
export function withTaskCode(error: unknown): unknown {
  if (!(error instanceof HiveError)) return error;
  const [opening, failed, root, task] = TASK_THAT_RETURNED_1.exec(error.message) ?? [];
  if (!opening) return error;
  const codeOfText = error.message.includes(INVALID_ALTER_TABLE.text) ? INVALID_ALTER_TABLE.code : GENERIC_ERROR;
  const code = error.code === 1 ? codeOfText : error.code;
  const taskClass = `${root}.${task === "DDL" ? "ddl" : "exec"}.${task}Task`;
  const text = `${failed} ${code} from ${taskClass}.${error.message.slice(opening.length)}`;
  return Object.assign(new HiveError(code, text, error.sqlState), { stack: error.stack });
}
