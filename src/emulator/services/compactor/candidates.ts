// Hive's findPotentialCompactions: the subjects of committed writes, and those with too many aborted ones.
// Most stay candidates for ever, so they are kept as objects, with what the initiator has learnt of each.

import type { FileStatus } from "../../hdfs/inode.js";
import { qualifiedName, type TableRef } from "../../metastore/objects/objects.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import { isSubject, keysOf, type Subject } from "../../metastore/txn/compaction-queue.js";
import { hasAbortedTxns } from "./purge.js";

/** What a subject that needed no compaction was like. While all of it holds, it still needs none. */
export interface Rest {
  readonly directory: FileStatus;
  readonly version: number;
  /** Of its directories. All ids up to this had ended. */
  readonly highestWriteId: number;
}

export interface Candidate extends Subject {
  /** 0 unless there are too many. */
  aborts: number;
  /** All that the last pass's decision on it rested on. */
  grounds?: string;
  rest?: Rest;
}

interface OfTable {
  readonly table: TableRef;
  readonly byPartition: Map<string | undefined, Candidate>;
  /** What the last pass's decisions rested on, besides each subject's own files and aborts. */
  grounds?: string;
}

type SubjectRow = [dbName: string, tableName: string, partition: string | null];

const COMMITTED = "SELECT DISTINCT CTC_DATABASE, CTC_TABLE, CTC_PARTITION FROM COMPLETED_TXN_COMPONENTS";
const IS_COMMITTED = `SELECT 1 FROM COMPLETED_TXN_COMPONENTS WHERE ${isSubject("CTC")} LIMIT 1`;
const ABORTED = `SELECT TC_DATABASE, TC_TABLE, TC_PARTITION, count(*) FROM TXN_COMPONENTS JOIN TXNS ON TXN_ID = TC_TXNID
  WHERE TXN_STATE = 'a' GROUP BY 1, 2, 3 HAVING count(*) > ?`;

export function inOrderOfNames(a: Subject, b: Subject): number {
  const [first, second] = [keysOf(a).join("\0"), keysOf(b).join("\0")];
  return first < second ? -1 : 1;
}

export class Candidates {
  private readonly byTable = new Map<string, OfTable>();
  private aborted: Candidate[] = [];
  /** A rename has put rows under names that no commit has told of. */
  private mayLackSome = false;

  constructor(private readonly metastore: Metastore) {
    metastore.txnStore.completedObservers.push((row) => {
      if (row) this.add(row.dbName, row.tableName, row.partition);
      else this.mayLackSome = true;
    });
  }

  /** For a pass. They include some that have been cleaned, dropped or renamed since: `confirm` tells. */
  list(): Iterable<OfTable> {
    const { backend, conf } = this.metastore;
    if (this.mayLackSome) for (const row of backend.all<SubjectRow>(COMMITTED)) this.add(...row);
    this.mayLackSome = false;
    for (const candidate of this.aborted) candidate.aborts = 0;
    const threshold = conf.number("hive.compactor.abortedtxn.threshold");
    const rows = hasAbortedTxns(this.metastore) ? backend.all<[...SubjectRow, number]>(ABORTED, threshold) : [];
    this.aborted = rows.map(([db, table, partition, aborts]) =>
      Object.assign(this.add(db, table, partition), { aborts }),
    );
    return this.byTable.values();
  }

  /** Whether it is still a candidate. If not, it is forgotten. */
  confirm(candidate: Candidate): boolean {
    if (candidate.aborts > 0 || this.metastore.backend.value(IS_COMMITTED, ...keysOf(candidate))) return true;
    const name = qualifiedName(candidate.table);
    const { byPartition } = this.byTable.get(name) as OfTable;
    byPartition.delete(candidate.partition);
    if (byPartition.size === 0) this.byTable.delete(name);
    return false;
  }

  private add(dbName: string, tableName: string, name: string | null | undefined): Candidate {
    const [table, partition] = [{ dbName, tableName }, name ?? undefined];
    const ofTable: OfTable = this.byTable.get(qualifiedName(table)) ?? { table, byPartition: new Map() };
    this.byTable.set(qualifiedName(table), ofTable);
    const candidate = ofTable.byPartition.get(partition) ?? {
      table: ofTable.table,
      partition,
      aborts: 0,
      grounds: undefined,
      rest: undefined,
    };
    ofTable.byPartition.set(partition, candidate);
    return candidate;
  }
}
