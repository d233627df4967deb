import type { TableHistory } from "./table-history.js";
import type { TxnOutcome } from "./txn-outcome.js";

/** One transaction, with where it came from and what it wrote. */
export interface TxnHistory extends TxnOutcome {
  /** The history's clock when it opened, and so took its snapshot. */
  readonly openedAt: number;
  /** The source's id, if replication opened it. */
  readonly sourceTxnId: number | undefined;
  /** The statement that opened it. */
  readonly sql: string | undefined;
  /** The tables in which it has a write id, or files. */
  readonly tables: Set<TableHistory>;
  /** It wrote files that only the write log can carry. DDL writes none, and a TRUNCATE's base has its own event. */
  needsWriteLog: boolean;
  /** The directories in which it wrote a base. */
  readonly overwrites: { readonly table: TableHistory; readonly location: string }[];
}
