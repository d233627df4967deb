import type { ReplStatement, ReplStatus } from "../../emulator/hiveql/ast/statement.js";
import type { ReplHandler } from "../../emulator/hiveql/context.js";
import { inTransaction } from "../../emulator/hiveql/driver.js";
import type { Session } from "../../emulator/hiveql/session.js";
import { traceIfIgnored } from "../../emulator/hiveql/statements/commands/settings.js";
import { LAST_REPL_ID } from "../../emulator/metastore/objects/repl-parameters.js";
import { type Result, textResult } from "../../emulator/values/result.js";
import { atomically, type Operation } from "../../sim/operation.js";
import { compileExport } from "../tables/exim/export.js";
import { compileImport } from "../tables/exim/import.js";
import { replDump } from "./by-path/dump/repl-dump.js";
import { refuseTableName } from "./by-path/dump/request.js";
import { explainLoad } from "./by-path/load/explain.js";
import { replLoad } from "./by-path/load/repl-load.js";
import { metastoreOf } from "./remote-metastore.js";
import { checkStatement, confOf } from "./statement.js";
import "../context/trace.js";

function* replStatus(session: Session, statement: ReplStatus): Operation<Result> {
  const metastore = yield* checkStatement(session, () => {
    refuseTableName(session.server, statement.table);
    return metastoreOf(session.server, confOf(session, statement));
  });
  const stamp = (): string | null =>
    metastore.catalog.databases.get(statement.database)?.parameters[LAST_REPL_ID] ?? null;
  return yield* inTransaction(session, () => atomically(() => textResult(["last_repl_id"], [[stamp()]])));
}

function runRepl(session: Session, statement: ReplStatement): Operation<Result> {
  // Only a WITH clause heeds fs.defaultFS.
  for (const key of Object.keys(statement.with ?? {})) if (key !== "fs.defaultFS") traceIfIgnored(session.server, key);
  if (statement.kind === "repl-dump") return replDump(session, statement);
  if (statement.kind === "repl-status") return replStatus(session, statement);
  return statement.explains ? atomically(() => explainLoad(session, statement)) : replLoad(session, statement);
}

export const replHandler: ReplHandler = Object.assign(runRepl, {
  compilers: { export: compileExport, import: compileImport },
});
