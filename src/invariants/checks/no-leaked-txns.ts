// A replayed transaction never times out, so one whose end no event carries stays open for ever.
import { fateOf } from "../causes.js";
import type { TxnHistory } from "../history/txn-history.js";
import { quote } from "../words.js";
import type { LinkInvariant } from "./check.js";

/** The links of one load of all databases share their transactions. */
const reported = new WeakSet<TxnHistory>();

export const noLeakedTxns: LinkInvariant = (link, judge) => ({
  afterLoad() {
    if (link.isLoading) return judge.skipped("unfinished-load");
    const lastId = link.dump.due.eventId;
    for (const txn of link.replayedTxns) {
      if (txn.state !== "open" || reported.has(txn)) {
        link.replayedTxns.delete(txn);
        if (!reported.has(txn)) judge.held();
        continue;
      }
      const original = link.source.txns.get(txn.sourceTxnId ?? -1);
      if (original?.endedAfterId === undefined || original.endedAfterId >= lastId) continue;
      reported.add(txn);
      const [table] = txn.tables;
      const [source, replica] = [link.source.cluster.name, link.replica.cluster.name];
      const ending = original.state === "aborted" ? "ABORT_TXN" : "COMMIT_TXN";
      const why = original.isEndLogged ? `no load has replayed its ${ending}` : `no ${ending} was logged`;
      judge.violated(`${replica} ${txn.id}`, () => ({
        table: table && `${table.table.dbName}.${table.table.tableName}`,
        message: `Transaction ${txn.id} is still open on ${replica} after a load up to event ${lastId}.`,
        cause: `It replays transaction ${original.id} on ${source}${original.sql ? `, ${quote(original.sql)}` : ""}. That ${fateOf(original)}, and ${why}.`,
      }));
    }
  },
});
