import type { Transaction } from "../../emulator/metastore/txn/transaction.js";
import type { DumpRequest } from "../protocol/by-path/dump/request.js";

/** A REPL DUMP that is running. */
export interface Dump extends DumpRequest {
  readonly directory: string;
  readonly txn: Transaction | undefined;
  /** The source's event id just before the dump's own transaction opened. */
  readonly startId: number;
  /**
   * The id that each table had at `startId`, by `db.table`. It tells a table from a later one of the same name. Empty
   * unless the dump may bootstrap tables.
   */
  readonly tableIds: ReadonlyMap<string, number | undefined>;
}

export interface DumpOutcome {
  readonly lastReplId: number;
  /** The tables picked for `_bootstrap`, as `db.table`. */
  readonly bootstrapped: readonly string[];
}
