import type { Metastore } from "../metastore/operations/metastore.js";
import type { ReadObserver, StatisticsObserver } from "../storage/observed-read.js";
import type { PlainWriteObserver } from "../storage/observed-write.js";
import type { Conf } from "../versions/conf.js";
import type { Statement } from "./ast/statement.js";

/** What a query is charged in virtual time. By default, work takes no time. */
export interface Cost {
  readonly perFileMs?: number;
  readonly perBackendRowMs?: number;
}

/** What a statement runs on: a metastore, and what HiveServer2 adds to it. */
export interface HiveServer extends Metastore {
  readonly cost: Cost;
  /** The metastore of every cluster of the run, by name. */
  readonly peers: ReadonlyMap<string, Metastore>;
  /** Called with what each SELECT reads from a transactional table. An observer must change nothing. */
  readonly readObservers: ReadObserver[];
  /** The same for what a SELECT takes from the statistics of any table. */
  readonly statisticsObservers: StatisticsObserver[];
  /** The same for each directory that an insert adds to outside a transaction. */
  readonly plainWriteObservers: PlainWriteObserver[];
  /** Called before each statement runs, with its session's settings. An observer must change nothing. */
  readonly statementObservers: ((statement: Statement, conf: Conf) => void)[];
}
