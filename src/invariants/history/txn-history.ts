import type { AbortCause, TxnState } from "../../emulator/runtime/trace.js";
import type { TableHistory } from "./table-history.js";

/** What became of one transaction. */
export interface TxnHistory {
  readonly id: number;
  /** The history's clock when it opened, and so took its snapshot. */
  readonly openedAt: number;
  /** The source's id, if replication opened it. */
  readonly sourceTxnId: number | undefined;
  /** The statement that opened it. */
  readonly sql: string | undefined;
  state: TxnState;
  cause?: AbortCause;
  /** The latest event when it ended. Its own COMMIT_TXN or ABORT_TXN, if any, is the next. */
  endedAfterId?: number;
  isEndLogged?: boolean;
  /** Whether the write log had a row for it when it committed. */
  hasLoggedFiles?: boolean;
  /** The tables in which it has a write id, or files. */
  readonly tables: Set<TableHistory>;
  /** The directories in which it wrote a base. */
  readonly overwrites: { readonly table: TableHistory; readonly location: string }[];
}
