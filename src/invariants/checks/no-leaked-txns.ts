// A replayed transaction never times out, so it stays open for ever if no event carries its end, or no load can find
// it.
import { REPL_TXN_MAP } from "../../emulator/metastore/schema/txn-tables.js";
import { isMapped, replayedTxns, replPolicyOf } from "../../emulator/metastore/txn/replayed.js";
import { describeEnd } from "../compare/causes.js";
import type { TxnHistory } from "../history/txn-history.js";
import { quote } from "../verdicts/wording.js";
import type { LinkInvariant } from "./check.js";

/** The links of one load of all databases share their transactions. */
const reported = new WeakSet<TxnHistory>();

export const noLeakedTxns: LinkInvariant = (link, judge) => {
  const [source, replica] = [link.source.cluster.name, link.replica.cluster.name];
  /** What the last look after a step went by. The answer is the same until that changes. */
  let lastInputs = "";

  function report(txn: TxnHistory, when: string, cause: string): void {
    reported.add(txn);
    const [table] = txn.tables;
    judge.violated(`${replica} ${txn.id}`, () => ({
      table: table && `${table.table.dbName}.${table.table.tableName}`,
      message: `Transaction ${txn.id} is still open on ${replica} ${when}.`,
      cause,
    }));
  }

  return {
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
        const ending = original.state === "aborted" ? "ABORT_TXN" : "COMMIT_TXN";
        const why = original.isEndLogged ? `no load has replayed its ${ending}` : `no ${ending} was logged`;
        const cause = `It replays transaction ${original.id} on ${source}${original.sql ? `, ${quote(original.sql)}` : ""}. That ${describeEnd(original)}, and ${why}.`;
        report(txn, `after a load up to event ${lastId}`, cause);
      }
    },
    // This waits for no load, as the transaction would outlast even a drop of the replica.
    afterStep() {
      const { backend } = link.replica.cluster;
      const inputs = `${backend.table(REPL_TXN_MAP).writes} ${backend.rewrites} ${link.replayedTxns.size}`;
      if (inputs === lastInputs) return;
      lastInputs = inputs;
      for (const txn of link.replayedTxns) {
        if (txn.state !== "open" || reported.has(txn)) continue;
        if (isMapped(link.replica.cluster, txn.sourceTxnId ?? -1, txn.id)) continue;
        const cause = `It replays transaction ${txn.sourceTxnId} on ${source}, and REPL_TXN_MAP has lost the pair.`;
        report(txn, "and no load can end it", cause);
      }
    },
    // Loads that name no database share their transactions, which the load of another database can still end.
    afterDrop() {
      const own = replayedTxns(link.replica.cluster, replPolicyOf(link.name));
      for (const txn of link.replayedTxns) {
        if (txn.state !== "open" || reported.has(txn) || !own.some(({ txnId }) => txnId === txn.id)) continue;
        const cause = `It replays transaction ${txn.sourceTxnId} on ${source}, and no load will end it.`;
        report(txn, `after ${link.name} was dropped`, cause);
      }
    },
  };
};
