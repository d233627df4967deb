import { UnsupportedError } from "../../errors.js";
import type { Statement } from "../ast/statement.js";
import type { Compiler, Compilers, Plan, StatementContext } from "../context.js";
import { compileSelect } from "./select.js";
import { compileAbortTransactions, compileEndTransaction, compileStartTransaction } from "./txn-control.js";
import { compileInsert, compileInsertDirectory } from "./write/insert.js";
import { compileLoadData } from "./write/load-data.js";
import { compileMerge } from "./write/merge.js";
import { compileDelete, compileUpdate } from "./write/update-delete.js";

const COMPILERS: Partial<Compilers<Statement["kind"]>> = {
  query: compileSelect,
  insert: compileInsert,
  "insert-directory": compileInsertDirectory,
  update: compileUpdate,
  delete: compileDelete,
  merge: compileMerge,
  "load-data": compileLoadData,
  "abort-transactions": compileAbortTransactions,
  "start-transaction": compileStartTransaction,
  commit: compileEndTransaction,
  rollback: compileEndTransaction,
};

export function compile(context: StatementContext, statement: Statement): Plan {
  const compiler = COMPILERS[statement.kind] as Compiler<Statement["kind"]> | undefined;
  if (!compiler) throw new UnsupportedError(statement.kind.toUpperCase().replaceAll("-", " "));
  return compiler(context, statement);
}
