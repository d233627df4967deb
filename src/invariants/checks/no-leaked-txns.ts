// A replayed transaction ends with its source's. The reaper spares it, so it leaks if no event carries its end, or if
// no load can find it in REPL_TXN_MAP.
import { qualifiedName } from "../../emulator/metastore/objects/objects.js";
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
  /** All that the last `afterStep` depended on. It need not run again until one of those changes. */
  let lastInputs = "";

  const mayLeak = (txn: TxnHistory): boolean => txn.state === "open" && !reported.has(txn);

  function report(txn: TxnHistory, when: string, cause: string): void {
    reported.add(txn);
    const [table] = txn.tables;
    judge.violated(`${replica} ${txn.id}`, () => ({
      table: table && qualifiedName(table.table),
      message: `Transaction ${txn.id} is still open on ${replica} ${when}.`,
      cause,
    }));
  }

  return {
    afterLoad() {
      if (link.isLoading) return judge.skipped("unfinished-load");
      const lastId = link.dump.due.eventId;
      for (const txn of link.replayedTxns) {
        if (!mayLeak(txn)) {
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
    // A lost row of the map is reported at once, since not even a drop of the replica would end its transaction.
    afterStep() {
      const { backend } = link.replica.cluster;
      const inputs = `${backend.table(REPL_TXN_MAP).writes} ${backend.rewrites} ${link.replayedTxns.size}`;
      if (inputs === lastInputs) return;
      lastInputs = inputs;
      for (const txn of link.replayedTxns) {
        if (!mayLeak(txn) || isMapped(link.replica.cluster, txn.sourceTxnId ?? -1, txn.id)) continue;
        const cause = `It replays transaction ${txn.sourceTxnId} on ${source}, and REPL_TXN_MAP has lost the pair.`;
        report(txn, "and no load can end it", cause);
      }
    },
    // Loads that name no database share their transactions, which the load of another database can still end.
    afterDrop() {
      const own = replayedTxns(link.replica.cluster, replPolicyOf(link.name));
      for (const txn of link.replayedTxns) {
        if (!mayLeak(txn) || !own.some(({ txnId }) => txnId === txn.id)) continue;
        const cause = `It replays transaction ${txn.sourceTxnId} on ${source}, and no load will end it.`;
        report(txn, `after ${link.name} was dropped`, cause);
      }
    },
  };
};
