import type { Transaction } from "../../emulator/metastore/txn/transaction.js";
import type { DumpRequest } from "../protocol/by-path/dump/request.js";

/** A dump that is running. */
export interface Dump extends DumpRequest {
  readonly directory: string;
  readonly txn: Transaction | undefined;
  /** The source's event id just before the dump's own transaction opened. */
  readonly startId: number;
  /** Which table had each name at that moment, if the dump takes a snapshot or bootstraps external tables. */
  readonly tableIds: ReadonlyMap<string, number | undefined>;
}

export interface DumpOutcome {
  readonly lastReplId: number;
  /** The tables picked for `_bootstrap`, as `db.table`. */
  readonly bootstrapped: readonly string[];
}
