// A write that has committed stays visible on its own cluster. The other checks take what the source shows as the
// truth, so they cannot tell when it hides its own rows. Left out: a replica, which is compared with its source, and a
// cluster whose metastore was edited or restored, which may take writes back on purpose.

import { qualifiedName } from "../../emulator/metastore/objects/objects.js";
import { nextWriteId } from "../../emulator/metastore/txn/write-ids.js";
import { parseAcidDirectory } from "../../emulator/storage/layout.js";
import type { ClusterHistory } from "../history/cluster-history.js";
import type { TableHistory } from "../history/table-history.js";
import type { Links } from "../links/links.js";
import type { Judge } from "../verdicts/verdicts.js";

/** A directory with a committed write id above the readers' high-water mark. */
function hiddenDirectory({ cluster }: ClusterHistory, table: TableHistory, highWatermark: number): string | undefined {
  // A write id that came with a bootstrap has no transaction here, and has files only if it committed.
  const isHidden = (writeId: number): boolean =>
    writeId > highWatermark &&
    writeId <= table.highestWriteId &&
    (table.writers.get(writeId)?.state ?? "committed") === "committed";
  for (const { partition } of table.parts()) {
    const { location } = (partition ?? table.table).sd;
    for (const { name } of cluster.inspector.listIfExists(location)) {
      const directory = parseAcidDirectory(name);
      if (directory && [directory.minWriteId, directory.maxWriteId].some(isHidden)) return `${location}/${name}`;
    }
  }
  return undefined;
}

/** Gives the check, to run after each step. */
export function durableWrites(history: ClusterHistory, judge: Judge, links: Links): () => void {
  const { cluster } = history;
  let harmed = new Set<TableHistory>();
  return () => {
    const reported = harmed;
    harmed = new Set();
    for (const table of history.unsettled) {
      const highWatermark = table.writeIds?.highWatermark ?? table.highestWriteId;
      if (highWatermark >= table.highestWriteId || links.into(cluster.name, table.table.dbName)) continue;
      const directory = hiddenDirectory(history, table, highWatermark);
      if (!directory) continue;
      harmed.add(table);
      const name = qualifiedName(table.table);
      if (history.lastRewrite) judge.skipped("metastore-rewritten");
      else if (reported.has(table)) judge.skipped("already-reported");
      else
        judge.violated(`${cluster.name} ${name}`, () => ({
          table: name,
          message: `On ${cluster.name} it hides the committed rows of ${directory}.`,
          cause: `Readers see write ids up to ${highWatermark}, of ${table.highestWriteId} that were given out. The next is ${nextWriteId(cluster, table.table)}.`,
        }));
    }
  };
}
