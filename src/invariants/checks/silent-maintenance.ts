// Neither the compactor nor an upgrade may change a table's rows. The other checks take what the source shows as the
// truth, so they cannot tell when it harms itself. Left out: a replica, which is compared with its source.

import { kindOf } from "../../emulator/metastore/objects/kinds.js";
import { qualifiedName } from "../../emulator/metastore/objects/objects.js";
import type { Maintainer, MaintenanceObserver } from "../../emulator/runtime/maintenance.js";
import type { ClusterHistory } from "../history/cluster-history.js";
import type { Links } from "../links/links.js";
import { differenceOfRows } from "../snapshot/difference.js";
import { fingerprintOfParts, type PartitionSnapshot } from "../snapshot/snapshot.js";
import type { InvariantName } from "../verdicts/invariant-names.js";
import type { Verdicts } from "../verdicts/verdicts.js";

const HARMS: Record<Maintainer, { invariant: InvariantName; cause: string }> = {
  worker: { invariant: "stable-reads", cause: "A compaction has published its output there." },
  cleaner: { invariant: "stable-reads", cause: "The cleaner has deleted files that readers need." },
  upgrade: { invariant: "stable-reads", cause: "The new version reads the files otherwise than the old one did." },
  initiator: {
    invariant: "committed-only",
    cause: "The initiator has forgotten an aborted transaction that had no component, so its files count as committed.",
  },
};

type Parts = readonly PartitionSnapshot[];

/** Leaves out of both sides the directories that could not be read before. */
function withoutUnreadable(before: Parts, after: Parts): [before: Parts, after: Parts] {
  const unreadable = new Set(before.flatMap(({ name, error }) => (error === undefined ? [] : name)));
  const isJudged = ({ name }: PartitionSnapshot): boolean => !unreadable.has(name);
  return [before.filter(isJudged), after.filter(isJudged)];
}

export function silentMaintenance(history: ClusterHistory, verdicts: Verdicts, links: Links): MaintenanceObserver {
  const clusterName = history.cluster.name;
  return (by, skipsCompaction) => {
    const { invariant, cause } = HARMS[by];
    const judge = verdicts.of(invariant);
    const changes = history.watchChanges();
    return () => {
      const harmed = changes()
        .filter(({ before, after }) => before.rowsFingerprint !== after.rowsFingerprint)
        .filter(({ after }) => !links.into(clusterName, after.table.dbName));
      if (harmed.length === 0) judge.held();
      for (const { before, after } of harmed) {
        // An operator who skips the compaction has been told that the updates and deletes in deltas will be misread.
        if (skipsCompaction && kindOf(after.table) === "full-acid") {
          judge.skipped("compaction-skipped");
          continue;
        }
        if (history.lastRewrite) {
          judge.skipped("metastore-rewritten");
          continue;
        }
        const [expected, actual] = withoutUnreadable(before.parts(), after.parts());
        if (fingerprintOfParts(expected) === fingerprintOfParts(actual)) {
          judge.skipped("source-unreadable");
          continue;
        }
        const table = qualifiedName(after.table);
        const { predicate, rows } = differenceOfRows(after.table, expected, actual);
        const message = `On ${clusterName} it ${predicate}, against what was committed.`;
        judge.violated(`${clusterName} ${table}`, () => ({ table, message, cause, rows }));
      }
    };
  };
}
