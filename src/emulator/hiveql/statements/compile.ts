import { UnsupportedError } from "../../values/errors.js";
import { isReplStatement, type Statement } from "../ast/statement.js";
import {
  type Compiler,
  type Compilers,
  NOTHING_TO_DO,
  type StatementContext,
  type StatementPlan,
} from "../compiler.js";
import type { ReplHandler } from "../repl-handler.js";
import { compileDfs } from "./commands/dfs.js";
import { compileReset, compileSet, compileUse } from "./commands/settings.js";
import { compileAlterTable } from "./ddl/alter-table.js";
import { compileCreateTable } from "./ddl/create-table.js";
import { compileCreateView } from "./ddl/create-view.js";
import { compileAlterDatabase, compileCreateDatabase, compileDropDatabase } from "./ddl/databases.js";
import { compileDropTable } from "./ddl/drop-table.js";
import { compileLock } from "./ddl/explicit-locks.js";
import { compileCreateFunction, compileCreateMacro, compileDropFunction, compileDropMacro } from "./ddl/functions.js";
import { compileCreateMaterializedView, compileRebuild, compileSetRewrite } from "./ddl/materialized-views.js";
import { compileMsck } from "./ddl/msck.js";
import { compileTruncate } from "./ddl/truncate.js";
import { compileScheduledQuery, isScheduledQueryStatement } from "./scheduled-query.js";
import { compileSelect } from "./select.js";
import { compileShowCompactions } from "./show/compactions.js";
import { compileDescribeTable } from "./show/describe.js";
import { compileDescribeDatabase } from "./show/describe-database.js";
import { compileShowCreateDatabase, compileShowCreateTable } from "./show/show-create.js";
import {
  compileShowColumns,
  compileShowDatabases,
  compileShowFunctions,
  compileShowMaterializedViews,
  compileShowPartitions,
  compileShowTables,
  compileShowTblproperties,
  compileShowViews,
} from "./show/show-names.js";
import { compileShowTableExtended } from "./show/table-status.js";
import { compileShowLocks, compileShowTransactions } from "./show/transactions.js";
import { compileAbortTransactions, compileEndTransaction, compileStartTransaction } from "./txn-control.js";
import { compileAnalyze } from "./write/analyze.js";
import { compileInsert, compileMultiInsert } from "./write/insert.js";
import { compileLoadData } from "./write/load-data.js";
import { compileMerge } from "./write/merge.js";
import { compileDelete, compileUpdate } from "./write/update-delete.js";

/** The replicator runs REPL statements, and compiles EXPORT and IMPORT. */
type CompiledKind = Exclude<Statement["kind"], `repl-${string}` | `${string}-scheduled-query` | "export" | "import">;

const COMPILERS: Compilers<CompiledKind> = {
  explain: () => {
    throw new UnsupportedError("EXPLAIN");
  },
  query: compileSelect,
  insert: compileInsert,
  "insert-directory": compileInsert,
  "multi-insert": compileMultiInsert,
  update: compileUpdate,
  delete: compileDelete,
  merge: compileMerge,
  "load-data": compileLoadData,
  analyze: compileAnalyze,
  "abort-transactions": compileAbortTransactions,
  "start-transaction": compileStartTransaction,
  commit: compileEndTransaction,
  rollback: compileEndTransaction,
  "create-database": compileCreateDatabase,
  "drop-database": compileDropDatabase,
  "alter-database": compileAlterDatabase,
  "create-table": compileCreateTable,
  "drop-table": compileDropTable,
  "create-view": compileCreateView,
  "create-materialized-view": compileCreateMaterializedView,
  rebuild: compileRebuild,
  "set-rewrite": compileSetRewrite,
  "show-materialized-views": compileShowMaterializedViews,
  lock: compileLock,
  "create-macro": compileCreateMacro,
  "drop-macro": compileDropMacro,
  // Functions are always read from the metastore, so there is nothing to reload.
  "reload-functions": () => NOTHING_TO_DO,
  msck: compileMsck,
  "describe-table": compileDescribeTable,
  "show-create-table": compileShowCreateTable,
  "show-create-database": compileShowCreateDatabase,
  "show-table-extended": compileShowTableExtended,
  dfs: compileDfs,
  "describe-database": compileDescribeDatabase,
  use: compileUse,
  set: compileSet,
  reset: compileReset,
  "show-databases": compileShowDatabases,
  "show-tables": compileShowTables,
  "show-views": compileShowViews,
  "show-partitions": compileShowPartitions,
  "show-columns": compileShowColumns,
  "show-functions": compileShowFunctions,
  "show-tblproperties": compileShowTblproperties,
  "alter-table": compileAlterTable,
  truncate: compileTruncate,
  "show-compactions": compileShowCompactions,
  "show-transactions": compileShowTransactions,
  "show-locks": compileShowLocks,
  "create-function": compileCreateFunction,
  "drop-function": compileDropFunction,
};

/** Compiles a statement that is to run later. */
function analyze(context: StatementContext, statement: Statement, replHandler: ReplHandler): void {
  if (isReplStatement(statement)) replHandler.analyze(context.session, statement);
  else compile(context, statement, replHandler);
}

export function compile(context: StatementContext, statement: Statement, replHandler: ReplHandler): StatementPlan {
  const { compilers } = replHandler;
  if (isScheduledQueryStatement(statement))
    return compileScheduledQuery(context, statement, (scheduled) => analyze(context, scheduled, replHandler));
  if (statement.kind === "export") return compilers.export(context, statement);
  if (statement.kind === "import") return compilers.import(context, statement);
  return (COMPILERS[statement.kind as CompiledKind] as Compiler<Statement["kind"]>)(context, statement);
}
