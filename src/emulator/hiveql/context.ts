// A statement is compiled into a plan. The driver gets the plan its write ids and locks, and then runs it.
import type { Operation } from "../../sim/operation.js";
import type { Table } from "../metastore/objects/objects.js";
import type { Metastore } from "../metastore/operations/metastore.js";
import type { Lock } from "../metastore/txn/locks.js";
import type { Transaction } from "../metastore/txn/transaction.js";
import type { ReadObserver } from "../storage/observed-read.js";
import type { Task } from "../values/errors.js";
import type { Result } from "../values/result.js";
import type { Conf } from "../versions/conf.js";
import type { ReplStatement, Statement, StatementOf } from "./ast/statement.js";
import type { Session } from "./session.js";

/** What a query is charged in virtual time. Without it, work takes none. */
export interface Cost {
  readonly perFileMs?: number;
  readonly perBackendRowMs?: number;
}

/** What a statement runs on: a metastore, and what HiveServer2 adds to it. */
export interface HiveServer extends Metastore {
  readonly cost: Cost;
  readonly replHandler: ReplHandler;
  /** The metastore of every cluster of the run, by name. */
  readonly peers: ReadonlyMap<string, Metastore>;
  /** Hear of what each SELECT reads from a transactional table. They must change nothing. */
  readonly readObservers: ReadObserver[];
  /** Hear of each REPL statement before it runs, with its session's settings. They must change nothing. */
  readonly replObservers: ((statement: ReplStatement, conf: Conf) => void)[];
}

export interface StatementContext {
  readonly server: HiveServer;
  readonly session: Session;
  /** The connection's settings, over the cluster's. */
  readonly conf: Conf;
  /** Absent for the statements that open none, and where there is no transaction manager. */
  readonly txn: Transaction | undefined;
}

export interface Plan {
  /** Which task reports an exception in `run`; `ddl` unless told. */
  readonly task?: Task;
  readonly locks?: readonly Lock[];
  /** The transactional tables that get a write id before the locks are taken. */
  readonly writeIdsFor?: readonly Table[];
  /** A generator function if it has points or waits, and a plain one if it is atomic. */
  readonly run: (() => Operation<Result> | Operation | Result) | (() => void);
}

/** For IF EXISTS and IF NOT EXISTS. */
export const NOTHING_TO_DO: Plan = { run: () => {} };

/** Checks a statement and changes nothing. After a wait for locks it is called again, as the tables may have changed. */
export type Compiler<K extends Statement["kind"]> = (context: StatementContext, statement: StatementOf<K>) => Plan;

export type Compilers<K extends Statement["kind"]> = { readonly [Kind in K]: Compiler<Kind> };

/** The replicator supplies this, so that the emulator need not import it. */
export interface ReplHandler {
  /** Runs a REPL statement, which opens its own transaction. */
  run(session: Session, statement: ReplStatement): Operation<Result>;
  /** EXPORT and IMPORT are planned like any statement, but share their format with dumps. */
  readonly compilers: Compilers<"export" | "import">;
}
