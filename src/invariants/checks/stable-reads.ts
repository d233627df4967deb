// Each directory that a SELECT reads must give the rows that it showed when the query's transaction
// opened. It holds on every cluster, linked or not. Left out: a transaction that has written to the
// table, which sees its own rows, and a replica's overlap, whose files arrive outside any transaction.
import { HiveException } from "../../emulator/errors.js";
import { isTransactional } from "../../emulator/metastore/kinds.js";
import { qualifiedName } from "../../emulator/metastore/objects.js";
import type { ReadObserver } from "../../emulator/storage/observed-read.js";
import { differenceOfRows } from "../difference.js";
import type { ClusterHistory } from "../history/cluster-history.js";
import type { TxnHistory } from "../history/txn-history.js";
import type { Links } from "../links.js";
import { partOf } from "../picture.js";
import { quote } from "../words.js";
import type { Report } from "./check.js";

export function stableReads(history: ClusterHistory, report: Report, links: Links): ReadObserver {
  const reported = new WeakSet<TxnHistory>();
  const clusterName = history.cluster.name;
  return ({ txnId, table, partition }, outcome) => {
    const txn = history.txns.get(txnId);
    if (!txn || table.temporary || reported.has(txn)) return;
    const { openedAt } = txn;
    const state = history.database(table.dbName).asOfClock(table.tableName, openedAt);
    if (!state || !isTransactional(state.table)) return;
    const past = state.history;
    if (past.isDropped || past.disturbedAt > openedAt || txn.tables.has(past)) return;

    const hasFailed = outcome instanceof HiveException;
    const actual = hasFailed
      ? { ...partOf(table, partition, []), error: outcome.message }
      : partOf(table, partition, outcome);
    const expected = past.partAt(actual.name, openedAt);
    if (expected?.error || (!hasFailed && actual.fingerprint === (expected?.fingerprint ?? 0))) return;
    const link = links.into(clusterName, table.dbName);
    if (link && (!link.isCaughtUp || link.catchingUpAt > openedAt)) return;

    reported.add(txn);
    const { predicate, rows } = differenceOfRows(table, expected ? [expected] : [], [actual]);
    const gone = expected?.files.find(({ uri }) => !history.cluster.inspector.exists(uri));
    const causes = [
      gone && `${gone.uri}, which its snapshot needs, is gone.`,
      past.meddling && `On ${clusterName}, ${past.meddling}.`,
    ];
    report({
      invariant: "stable-reads",
      table: qualifiedName(table),
      message: `What transaction ${txnId} on ${clusterName}${txn.sql ? `, ${quote(txn.sql)},` : ""} reads ${predicate}, against its snapshot.`,
      cause: causes.filter(Boolean).join(" ") || undefined,
      rows,
    });
  };
}
