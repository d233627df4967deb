import { type ScriptStatement, splitStatements } from "../../emulator/hiveql/parser/split.js";
import type { Session } from "../../emulator/hiveql/session.js";
import type { Result } from "../../emulator/values/result.js";
import type { Operation } from "../../sim/operation.js";
import { filledText, mapOf, name, text } from "../format/fields.js";
import { INTERRUPTIBLE, PLACED, RETURNS_ROWS } from "../format/modifiers.js";
import { SERVER_REPLY } from "../format/points.js";
import { Mistake } from "../format/problem.js";
import { readSqlFile } from "../format/sql-file.js";
import type { Bindings } from "../state/bindings.js";
import { MAIN_CONNECTION } from "../state/connections.js";
import type { StepContext } from "../state/step-context.js";
import { defineAction } from "./action.js";

const SCRIPT_MODIFIERS = [...PLACED, ...INTERRUPTIBLE, ...RETURNS_ROWS, "error"] as const;

/** The commands that change a connection, and nothing else. */
export const SESSION_COMMAND = /^(use|set|reset)\b/i;

export const sql = defineAction({
  name: "sql",
  keys: {
    sql: filledText.describe("Runs HiveQL statements, and gives the rows of the last. USE and SET last."),
    connection: name.optional().describe("Runs them on the connection of this name, which has its own USE and SET."),
  },
  modifiers: SCRIPT_MODIFIERS,
  takesSql: true,
  run: (step, context) => runScript(splitStatements(step.sql), context, { connection: step.connection }),
});

export const sqlFile = defineAction({
  name: "sql-file",
  keys: {
    "sql-file": filledText.describe("Runs a file beside the scenario: HiveQL, or output of SHOW CREATE TABLE."),
    rewrite: mapOf(text).optional().describe("URI prefixes to replace, as FROM: TO."),
  },
  modifiers: SCRIPT_MODIFIERS,
  takesFile: true,
  run: (step, context) => runScript(statementsOfFile(step, context.state), context, { file: step["sql-file"] }),
});

interface SqlFileStep {
  readonly "sql-file": string;
  readonly rewrite?: ReadonlyMap<string, string>;
}

export function statementsOfFile(step: SqlFileStep, { readFile }: Pick<Bindings, "readFile">): ScriptStatement[] {
  return readSqlFile(read(step["sql-file"], readFile), Object.fromEntries(step.rewrite ?? []));
}

function read(file: string, readFile: Bindings["readFile"]): string {
  if (!readFile) throw new Mistake("Files cannot be read here. Use sql instead.", ["sql-file"]);
  try {
    return readFile(file);
  } catch (error) {
    throw new Mistake(`Cannot read ${file}: ${(error as Error).message}`, ["sql-file"]);
  }
}

function runScript(
  statements: readonly ScriptStatement[],
  context: StepContext,
  { file, connection }: { file?: string; connection?: string },
): Result | undefined {
  const session = context.connect(connection);
  const isClient = connection !== undefined && connection !== MAIN_CONNECTION;
  const work = executeScript(statements, session, context, file, isClient);
  return context.perform(work, { session, txnId: () => session.txnId });
}

function* executeScript(
  statements: readonly ScriptStatement[],
  session: Session,
  context: StepContext,
  file: string | undefined,
  isClient: boolean,
): Operation<Result | undefined> {
  let result: Result | undefined;
  for (const statement of statements) {
    context.statement = { line: statement.line, file };
    result = yield* session.execute(statement.text);
    // Clients send such commands by themselves. If those passed `server.reply`, `nth` would depend on the client.
    if (isClient && !SESSION_COMMAND.test(statement.text)) yield SERVER_REPLY;
  }
  return result;
}
