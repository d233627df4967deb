import type { AbortCause, TxnState } from "../../emulator/runtime/trace.js";

/** How one transaction stands, or how it ended. */
export interface TxnOutcome {
  readonly id: number;
  state: TxnState;
  cause?: AbortCause;
  /** The latest event when it ended. Its own COMMIT_TXN or ABORT_TXN, if any, is the next. */
  endedAfterId?: number;
  isEndLogged?: boolean;
  /** It needed the write log, and committed with no row there. */
  hasUnloggedFiles?: boolean;
}
