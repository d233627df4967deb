import { splitStatements } from "../../emulator/hiveql/parser/split.js";
import type { Result } from "../../emulator/result.js";
import type { Operation } from "../../sim/operation.js";
import type { StepContext } from "../context.js";
import { filledText, mapOf, text } from "../fields.js";
import { INTERRUPTIBLE, PLACED, RETURNS_ROWS } from "../modifiers.js";
import { Mistake } from "../problem.js";
import { readSqlFile } from "../sql-file.js";
import { defineAction } from "./action.js";

const SCRIPT_MODIFIERS = [...PLACED, ...INTERRUPTIBLE, ...RETURNS_ROWS, "error"] as const;

export const sql = defineAction({
  name: "sql",
  keys: { sql: filledText.describe("Runs HiveQL statements, and gives the rows of the last. USE and SET last.") },
  modifiers: SCRIPT_MODIFIERS,
  takesSql: true,
  run: (step, context) => runScript(splitStatements(step.sql), context),
});

export const sqlFile = defineAction({
  name: "sql-file",
  keys: {
    "sql-file": filledText.describe("Runs a file beside the scenario: HiveQL, or output of SHOW CREATE TABLE."),
    rewrite: mapOf(text).optional().describe("URI prefixes to replace, as FROM: TO."),
  },
  modifiers: SCRIPT_MODIFIERS,
  takesFile: true,
  run(step, context) {
    const file = step["sql-file"];
    return runScript(readSqlFile(read(file, context), Object.fromEntries(step.rewrite ?? [])), context, file);
  },
});

export const metastore = defineAction({
  name: "metastore",
  keys: { metastore: filledText.describe("Queries the backend tables, such as TXNS and NOTIFICATION_LOG.") },
  modifiers: [...PLACED, ...RETURNS_ROWS, "error"],
  takesSql: true,
  run: (step, { cluster }) => cluster.backend.inspect(step.metastore),
});

function read(file: string, { state }: StepContext): string {
  if (!state.readFile) throw new Mistake("Files cannot be read here. Use sql instead.", ["sql-file"]);
  try {
    return state.readFile(file);
  } catch (error) {
    throw new Mistake(`Cannot read ${file}: ${(error as Error).message}`, ["sql-file"]);
  }
}

function runScript(
  statements: readonly { text: string; line: number }[],
  context: StepContext,
  file?: string,
): Result | undefined {
  const session = context.connect();
  function* execute(): Operation<Result | undefined> {
    let result: Result | undefined;
    for (const statement of statements) {
      context.statement = { line: statement.line, file };
      result = yield* session.execute(statement.text);
    }
    return result;
  }
  return context.perform(execute(), { txnId: () => session.txnId });
}
