// A statement is compiled into a plan. The driver gets the plan its write ids and locks, and then runs it.
import type { Operation } from "../../sim/operation.js";
import type { Table } from "../metastore/objects/objects.js";
import type { Lock } from "../metastore/txn/locks.js";
import type { Transaction } from "../metastore/txn/transaction.js";
import type { Task } from "../values/errors.js";
import type { Result } from "../values/result.js";
import type { Conf } from "../versions/conf.js";
import type { Statement, StatementOf } from "./ast/statement.js";
import type { HiveServer } from "./hive-server.js";
import type { SharedRows } from "./query/plan.js";
import type { SessionState } from "./session-state.js";

export interface StatementContext {
  readonly server: HiveServer;
  readonly session: SessionState;
  /** The connection's settings, over the cluster's. */
  readonly conf: Conf;
  /** Absent for the statements that open none, and where there is no transaction manager. */
  readonly txn: Transaction | undefined;
  /** Only in a multi-insert. */
  readonly sharedRows?: SharedRows;
}

export interface StatementPlan {
  /** The task that reports an exception in `run`. The default is `ddl`. */
  readonly task?: Task;
  readonly locks?: readonly Lock[];
  /** The transactional tables that get a write id before the locks are taken. */
  readonly writeIdsFor?: readonly Table[];
  /** A generator function if it has points or waits, and a plain one if it is atomic. */
  readonly run: (() => Operation<Result> | Operation | Result) | (() => void);
}

/** The plan of a statement whose IF EXISTS or IF NOT EXISTS leaves it no work. */
export const NOTHING_TO_DO: StatementPlan = { run: () => {} };

/**
 * Checks a statement and changes nothing. After a wait for locks it is called again, as the tables may have changed.
 */
export type Compiler<K extends Statement["kind"]> = (
  context: StatementContext,
  statement: StatementOf<K>,
) => StatementPlan;

export type Compilers<K extends Statement["kind"]> = { readonly [Kind in K]: Compiler<Kind> };
