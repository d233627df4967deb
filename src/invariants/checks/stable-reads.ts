// Each directory that a SELECT reads must give the rows that it showed when the query's transaction
// opened. It holds on every cluster, linked or not. Left out: a transaction that has written to the
// table, which sees its own rows, and a replica's overlap, whose files arrive outside any transaction.

import { isTransactional } from "../../emulator/metastore/objects/kinds.js";
import { qualifiedName } from "../../emulator/metastore/objects/objects.js";
import type { Read, ReadObserver } from "../../emulator/storage/observed-read.js";
import { HiveException } from "../../emulator/values/errors.js";
import type { ClusterHistory } from "../history/cluster-history.js";
import type { TableHistory } from "../history/table-history.js";
import type { TxnHistory } from "../history/txn-history.js";
import type { Links } from "../links/links.js";
import { differenceOfRows } from "../snapshot/difference.js";
import { snapshotOfFiles } from "../snapshot/snapshot.js";
import type { Judge } from "../verdicts/verdicts.js";
import { inSentences, quote } from "../verdicts/wording.js";

/** The histories of the reading transaction and of the table that it reads. Undefined if the read is not judged. */
export function readerOf(
  history: ClusterHistory,
  judge: Judge,
  { txnId, table }: Read,
): { txn: TxnHistory; tableHistory: TableHistory } | undefined {
  const txn = history.txns.get(txnId);
  if (!txn || table.temporary) return undefined;
  const state = history.database(table.dbName).asOfClock(table.tableName, txn.openedAt);
  if (!state || !isTransactional(state.table)) return undefined;
  const tableHistory = state.history;
  if (tableHistory.isDropped || tableHistory.disturbedAt > txn.openedAt) judge.skipped("redefined");
  else if (txn.tables.has(tableHistory)) judge.skipped("own-write");
  else return { txn, tableHistory };
  return undefined;
}

export function stableReads(history: ClusterHistory, judge: Judge, links: Links): ReadObserver {
  const reported = new WeakSet<TxnHistory>();
  const clusterName = history.cluster.name;
  return (read, outcome) => {
    const reader = readerOf(history, judge, read);
    if (!reader) return;
    const { txnId, table, partition } = read;
    const { txn, tableHistory } = reader;
    const { openedAt } = txn;

    const hasFailed = outcome instanceof HiveException;
    const actual = hasFailed
      ? { ...snapshotOfFiles(table, partition, []), error: outcome.message }
      : snapshotOfFiles(table, partition, outcome);
    const expected = tableHistory.directory(actual.name)?.partAt(openedAt);
    if (expected?.error) return judge.skipped("source-unreadable");
    if (!hasFailed && actual.fingerprint === (expected?.fingerprint ?? 0)) return judge.held();
    const link = links.into(clusterName, table.dbName);
    if (link && (!link.isCaughtUp || link.catchingUpAt > openedAt)) return judge.skipped("bootstrap-overlap");
    if (reported.has(txn)) return judge.skipped("already-reported");

    reported.add(txn);
    const { predicate, rows } = differenceOfRows(table, expected ? [expected] : [], [actual]);
    const gone = expected?.files.find(({ uri }) => !history.cluster.inspector.exists(uri));
    const causes = [
      gone && `${gone.uri}, which its snapshot needs, is gone.`,
      tableHistory.outOfBandChange && `On ${clusterName}, ${tableHistory.outOfBandChange}.`,
    ];
    judge.violated(`${clusterName} ${txnId}`, () => ({
      table: qualifiedName(table),
      message: `What transaction ${txnId} on ${clusterName}${txn.sql ? `, ${quote(txn.sql)},` : ""} reads ${predicate}, against its snapshot.`,
      cause: inSentences(causes),
      rows,
    }));
  };
}
