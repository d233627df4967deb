import type { Metastore } from "../metastore/operations/metastore.js";
import type { ReadObserver } from "../storage/observed-read.js";
import type { Conf } from "../versions/conf.js";
import type { ReplStatement } from "./ast/statement.js";

/** What a query is charged in virtual time. Without it, work takes none. */
export interface Cost {
  readonly perFileMs?: number;
  readonly perBackendRowMs?: number;
}

/** What a statement runs on: a metastore, and what HiveServer2 adds to it. */
export interface HiveServer extends Metastore {
  readonly cost: Cost;
  /** The metastore of every cluster of the run, by name. */
  readonly peers: ReadonlyMap<string, Metastore>;
  /** Hear of what each SELECT reads from a transactional table. They must change nothing. */
  readonly readObservers: ReadObserver[];
  /** Hear of each REPL statement before it runs, with its session's settings. They must change nothing. */
  readonly replObservers: ((statement: ReplStatement, conf: Conf) => void)[];
}
