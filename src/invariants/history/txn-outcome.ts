import type { AbortCause, TxnState } from "../../emulator/runtime/trace.js";

/** How one transaction stands, or how it ended. */
export interface TxnOutcome {
  readonly id: number;
  state: TxnState;
  cause?: AbortCause;
  /** The latest event when it ended. Its own COMMIT_TXN or ABORT_TXN, if any, is the next. */
  endedAfterId?: number;
  isEndLogged?: boolean;
  /** Whether the write log had a row for it when it committed. */
  hasLoggedFiles?: boolean;
}
