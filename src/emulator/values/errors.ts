// The errors of the emulator.
//
// - A HiveException is thrown inside Hive: the metastore's MetaException, HDFS's IOException. Emulated code may
//   catch it and retry, as Hive's own code does. A client never sees one.
// - A HiveError is what the client gets: Hive's "FAILED: ..." text, with an error code and an SQL state. The driver
//   makes one from each HiveException that escapes a statement (see `asTaskFailure` in failures.ts).
// - An UnsupportedError says that real Hive would do something that hivesim does not emulate.
//
// An injected fault counts as a HiveException, and a crash is a CrashError. Any other error is a bug in hivesim.

/**
 * A failure that real Hive reports too. `code` is its code in Hive's ErrorMsg if it has one, and
 * `returnCode` is what the statement returns, which is often just 1, 10 or 12.
 */
export class HiveError extends Error {
  override readonly name: string = "HiveError";

  constructor(
    readonly code: number,
    message: string,
    readonly sqlState: string = "42000",
    readonly returnCode: number = code,
  ) {
    super(message);
  }
}

/** Hive's GENERIC_ERROR, the code of a failure that has no code of its own. */
export const GENERIC_ERROR = 40000;

/** Text that is not HiveQL. `line` counts from 1 and `column` from 0, as in Hive's message. */
export class HiveSyntaxError extends HiveError {
  override readonly name = "HiveSyntaxError";

  constructor(
    readonly line: number,
    readonly column: number,
    readonly reason: string,
  ) {
    super(GENERIC_ERROR, `FAILED: ParseException line ${line}:${column} ${reason}`);
  }
}

/** Something real Hive does and hivesim does not. */
export class UnsupportedError extends Error {
  override readonly name = "UnsupportedError";

  constructor(readonly feature: string) {
    super(`hivesim does not emulate ${feature}`);
  }
}

/**
 * An exception inside Hive, such as a MetaException or an IOException. The task that meets it
 * turns it into a HiveError, with `code` if the text has one in Hive's ErrorMsg.
 */
export class HiveException extends Error {
  override readonly name: string = "HiveException";

  constructor(
    message: string,
    readonly code?: number,
  ) {
    super(message);
  }
}

/** The text to print for a bug in hivesim: its stack, if it has one. */
export function stackOf(error: unknown): string {
  return (error instanceof Error && error.stack) || String(error);
}

/** A failure while a statement is compiled. */
export function semanticError(code: number, text: string, sqlState?: string): HiveError {
  const label = code === GENERIC_ERROR ? "" : `[Error ${code}]: `;
  return new HiveError(code, `FAILED: SemanticException ${label}${text}`, sqlState);
}

/** A compile failure that Hive wraps or rewords on its way out, so that a client gets no code of its own. */
export function uncodedError(code: number, text: string): HiveError {
  return new HiveError(code, `FAILED: SemanticException ${text}`, "42000", GENERIC_ERROR);
}

/** Hive's tree has no line number for CAST, IN, NULL or a date literal. An error about one then loses its code. */
export function placelessError(text: string): HiveError {
  return semanticError(GENERIC_ERROR, `Line 0:-1 ${text}`);
}

const TASK_CLASSES = {
  ddl: "DDLTask",
  move: "MoveTask",
  copy: "ReplCopyTask",
  export: "ExportTask",
  function: "FunctionTask",
  query: "tez.TezTask",
  replDump: "repl.ReplDumpTask",
  replLoad: "repl.ReplLoadTask",
  replTxn: "ReplTxnTask",
  schedule: "schq.ScheduledQueryMaintenanceTask",
} as const;

export type Task = keyof typeof TASK_CLASSES;

/** A failure while one of a statement's tasks runs. */
export function executionError(task: Task, code: number, text: string, returnCode = code): HiveError {
  const taskClass = `org.apache.hadoop.hive.ql.exec.${TASK_CLASSES[task]}`;
  return new HiveError(
    code,
    `FAILED: Execution Error, return code ${returnCode} from ${taskClass}. ${text}`,
    "08S01",
    returnCode,
  );
}

/** A failure that Hive reports from its DDLTask. hivesim makes some of those checks sooner, while it compiles. */
export function ddlError(text: string, code = 1): HiveError {
  return executionError("ddl", code, text, 1);
}
