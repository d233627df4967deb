// Every row of a transactional table on the replica was once visible in the source table that it is a copy of.
// How often, and in which partition, is left to point-in-time and converges: a bootstrap moves deltas in
// one at a time, and partitions may be renamed while it runs.

import { plural } from "../../collections/plural.js";
import { isTransactional } from "../../emulator/metastore/objects/kinds.js";
import type { StoredRecord } from "../../emulator/storage/codec.js";
import type { FileRecords } from "../../emulator/storage/file-records.js";
import { overlapsBuriedWrite } from "../compare/buried-writes.js";
import { causeOf } from "../compare/causes.js";
import { dataGapAsOf } from "../compare/gaps.js";
import type { TableHistory } from "../history/table-history.js";
import type { Link } from "../links/link.js";
import { locatedRowsOf, showRows } from "../snapshot/difference.js";
import { fingerprintOf } from "../snapshot/fingerprint.js";
import type { PartitionSnapshot } from "../snapshot/snapshot.js";
import type { Exemption } from "../verdicts/exemptions.js";
import { eachDirectory, type LinkInvariant, VerifiedSnapshots } from "./check.js";

/**
 * Why the copy may hold files of one moment under the columns of another. Reading those gives rows that the source
 * never showed.
 */
function whyColumnsMayMix(
  link: Link,
  name: string,
  original: TableHistory,
  part: PartitionSnapshot,
): Exemption | undefined {
  if (!original.definitions.hasChangedColumns) return undefined;
  // A bootstrap moves old deltas in before the delete deltas that hide their rows.
  if (link.overlapOf(name, { table: original.table, history: original })) return "bootstrap-overlap";
  const position = link.position ?? link.oldestShownId;
  for (const eventId of [position, link.nextAfter(position)]) {
    const state = link.sourceDatabase.asOfEvent(name, eventId);
    const gap = state && dataGapAsOf(link, state, part.name, eventId);
    if (gap) return gap;
  }
  return undefined;
}

export const committedOnly: LinkInvariant = (link, judge) => {
  /** The table in which each file has passed. A copy in another table has the same records, and must pass there. */
  const passedIn = new WeakMap<readonly StoredRecord[], TableHistory>();
  const verified = new VerifiedSnapshots();
  const look = eachDirectory(link, judge, (copy, part) => {
    const { table } = copy;
    if (part.fingerprint === 0 || !isTransactional(table)) return undefined;
    if (!link.dump.scope.mayHaveSent(table)) return "out-of-scope";
    const originals = link.originalsOf(table.tableName);
    if (originals.some(({ shown }) => shown.hasPart(part))) {
      verified.add(part);
      return "held";
    }
    const wasCommitted = ({ row }: StoredRecord): boolean => {
      const fingerprint = fingerprintOf(row);
      return originals.some(({ shown }) => shown.hasRow(fingerprint));
    };
    const passes = ({ records }: FileRecords): boolean => {
      if (passedIn.get(records) !== copy && !records.every(wasCommitted)) return false;
      passedIn.set(records, copy);
      return true;
    };
    if (verified.test(part, passes)) return "held";
    for (const original of originals) {
      if (overlapsBuriedWrite(link, table.tableName, original, part.name)) return "bootstrap-overlap";
      const exemption = whyColumnsMayMix(link, table.tableName, original, part);
      if (exemption) return exemption;
    }
    const unexpected = locatedRowsOf(part).filter(({ record }) => !wasCommitted(record));
    const [source, replica] = [link.source.cluster.name, link.replica.cluster.name];
    return {
      signature: String(unexpected.length),
      evidence: () => ({
        message: `On ${replica} it shows ${plural(unexpected.length, "row")} that ${source} never committed.`,
        cause: causeOf(link, { kind: "rows", missing: [], unexpected }, originals.at(-1), copy),
        rows: showRows(table, [], unexpected),
      }),
    };
  });
  return { look };
};
