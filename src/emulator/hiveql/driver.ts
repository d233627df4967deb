// Hive's Driver: open a transaction, compile, allocate write ids, lock, run, commit.

import type { Operation } from "../../sim/operation.js";
import type { Lock } from "../metastore/txn/locks.js";
import { hasTxnManager, Transaction } from "../metastore/txn/transaction.js";
import type { TxnType } from "../metastore/txn/txn-types.js";
import type { TxnOptions } from "../metastore/txn/txns.js";
import { point } from "../runtime/points.js";
import { GENERIC_ERROR, HiveError, HiveException, semanticError } from "../values/errors.js";
import { asTaskFailure, isException } from "../values/failures.js";
import { NO_RESULT, type Result } from "../values/result.js";
import { isReplStatement, type Statement } from "./ast/statement.js";
import type { StatementContext, StatementPlan } from "./compiler.js";
import type { ReplHandler } from "./repl-handler.js";
import type { SessionState } from "./session-state.js";
import { opensTxn } from "./statements/acid-1-rules.js";
import { compile } from "./statements/compile.js";
import { assertAllowedInTxn } from "./statements/txn-control.js";

const WITHOUT_TXN = new Set<Statement["kind"]>([
  "use",
  "set",
  "reset",
  "dfs",
  "abort-transactions",
  "start-transaction",
  "commit",
  "rollback",
  "show-databases",
  "show-tables",
  "show-views",
  "show-materialized-views",
  "show-columns",
  "show-functions",
  "show-partitions",
  "show-locks",
  "show-compactions",
  "show-transactions",
]);

const DML = new Set<Statement["kind"]>(["insert", "multi-insert", "update", "delete", "merge"]);
const READ_ONLY = new Set<Statement["kind"]>([
  "query",
  "insert-directory",
  "describe-table",
  "describe-database",
  "explain",
]);

function txnTypeOf({ server, conf }: SessionState, { kind }: Statement): TxnType {
  if (conf.flag("hive.txn.readonly.enabled") && READ_ONLY.has(kind)) return "READ_ONLY";
  return kind === "rebuild" && server.capabilities.txnTypesAndReasons ? "MATER_VIEW_REBUILD" : "DEFAULT";
}

const LOCK_FAILURE = 10;
const COMMIT_FAILURE = 12;

function txnFailure(error: unknown, returnCode: typeof LOCK_FAILURE | typeof COMMIT_FAILURE): unknown {
  if (!isException(error)) return error;
  const prefix = returnCode === LOCK_FAILURE ? "Error in acquiring locks:" : "Hive Internal Error: LockException:";
  const code = (error instanceof HiveException ? error.code : undefined) ?? 10280;
  return new HiveError(code, `FAILED: ${prefix} ${error.message}`, "42000", returnCode);
}

/** Turns an exception during compilation into the SemanticException that Hive reports for it. */
export function compileFailure(error: unknown): unknown {
  return error instanceof HiveException ? semanticError(error.code ?? GENERIC_ERROR, error.message) : error;
}

/** Runs `body` between OPEN_TXN and COMMIT_TXN, or ABORT_TXN if it fails. A crash leaves the transaction open. */
export function* inTransaction<T>(
  session: SessionState,
  body: (context: StatementContext) => Operation<T>,
  { tableName, ...options }: TxnOptions & { readonly tableName?: string } = {},
): Operation<T> {
  const { server, conf } = session;
  if (!hasTxnManager(conf)) return yield* body({ server, session, conf, txn: undefined });
  let txn = session.explicitTxn;
  try {
    txn ??= new Transaction(server, server.sim.current, options);
    session.txnId = txn.isOpened ? txn.id : undefined;
    const result = yield* body({ server, session, conf, txn });
    if (session.explicitTxn) return result;
    yield point("txn.commit", { table: tableName, detail: txn.isOpened ? `transaction ${txn.id}` : undefined });
    txn.commit();
    return result;
  } catch (error) {
    txn?.rollback();
    session.explicitTxn = undefined;
    throw txnFailure(error, COMMIT_FAILURE);
  }
}

function compileChecked(context: StatementContext, statement: Statement, replHandler: ReplHandler): StatementPlan {
  try {
    return compile(context, statement, replHandler);
  } catch (error) {
    throw compileFailure(error);
  }
}

function* compileAndLock(
  context: StatementContext,
  statement: Statement,
  replHandler: ReplHandler,
): Operation<StatementPlan> {
  const { server, conf, txn, session } = context;
  const held = new Set<string>();
  const isNew = ({ type, dbName, tableName, partition }: Lock): boolean => {
    const key = `${type} ${dbName} ${tableName} ${partition}`;
    if (held.has(key)) return false;
    held.add(key);
    return true;
  };
  for (;;) {
    const plan = compileChecked(context, statement, replHandler);
    if (!txn) return plan;
    try {
      for (const table of plan.writeIdsFor ?? []) {
        if (server.capabilities.perTableWriteIds) txn.writeId(table);
        else if (opensTxn(statement, table)) txn.open();
        if (txn.isOpened) session.txnId = txn.id;
      }
      const locks = (plan.locks ?? []).filter(isNew);
      if (locks.length === 0 || !(yield* txn.lock(conf, locks))) return plan;
      if (!txn.isOpened || (statement.kind !== "query" && !session.explicitTxn)) txn.refreshSnapshot();
      if (DML.has(statement.kind) && !session.explicitTxn) txn.renewWriteIds(plan.writeIdsFor ?? [], locks);
    } catch (error) {
      throw txnFailure(error, LOCK_FAILURE);
    }
  }
}

function* execute(context: StatementContext, statement: Statement, replHandler: ReplHandler): Operation<Result> {
  const plan = yield* compileAndLock(context, statement, replHandler);
  try {
    const outcome = plan.run() as Operation<Result | undefined> | Result | undefined;
    return (outcome && Symbol.iterator in outcome ? yield* outcome : outcome) ?? NO_RESULT;
  } catch (error) {
    throw asTaskFailure(error, plan.task ?? "ddl");
  }
}

export function* runStatement(
  session: SessionState,
  statement: Statement,
  replHandler: ReplHandler,
): Operation<Result> {
  const { server, conf } = session;
  if (session.explicitTxn) assertAllowedInTxn(session, statement);
  for (const observer of server.statementObservers) observer(statement, conf);
  if (isReplStatement(statement)) return yield* replHandler.run(session, statement);
  if (statement.kind === "explain" && statement.statement.kind === "repl-load") {
    const explained = { explains: true, ...statement.statement };
    return yield* inTransaction(session, () => replHandler.run(session, explained));
  }
  const isCompact = statement.kind === "alter-table" && statement.change.kind === "compact";
  if (WITHOUT_TXN.has(statement.kind) || (isCompact && server.capabilities.compactsInTxn))
    return yield* execute({ server, session, conf, txn: undefined }, statement, replHandler);
  const tableName = "table" in statement ? statement.table?.name : undefined;
  return yield* inTransaction(session, (context) => execute(context, statement, replHandler), {
    tableName,
    type: txnTypeOf(session, statement),
  });
}
