// Every row of a transactional table on the replica was once visible in a source table of that name.
// How often, and in which partition, is left to point-in-time: a bootstrap moves deltas in one at a
// time, and its overlap renames partitions.

import { isTransactional } from "../../emulator/metastore/kinds.js";
import type { StoredRecord } from "../../emulator/storage/codec.js";
import type { FileRecords } from "../../emulator/storage/reader.js";
import { causeOf } from "../causes.js";
import { showRows, sightingsOf } from "../difference.js";
import { fingerprintOf } from "../fingerprint.js";
import type { TableHistory } from "../history/table-history.js";
import { count } from "../words.js";
import { Clearance, eachDirectory, type LinkInvariant } from "./check.js";

export const committedOnly: LinkInvariant = (link, report) => {
  /** The table in which each file has passed. A copy in another table has the same records, and must pass there. */
  const passedIn = new WeakMap<readonly StoredRecord[], string>();
  const clearance = new Clearance();
  const look = eachDirectory(link, report, (copy, part) => {
    const { table } = copy;
    if (part.fingerprint === 0 || !isTransactional(table) || !link.dump.coversName(table.tableName)) return undefined;
    const originals = link.sourceDatabase.bearers(table.tableName);
    if (originals.some((original) => original.hasShownPart(part))) {
      clearance.grant(part);
      return undefined;
    }
    // An overlap pairs files and columns of different moments, which makes rows that the source never
    // showed. So do files that the source removed without an event.
    const mixesMoments = ({ hasChangedColumns, excuses }: TableHistory): boolean =>
      hasChangedColumns && (!link.isCaughtUp || excuses.any || excuses.hasLostChange);
    if (originals.some(mixesMoments)) return undefined;

    const wasCommitted = ({ row }: StoredRecord): boolean => {
      const fingerprint = fingerprintOf(row);
      return originals.some((original) => original.hasShownRow(fingerprint));
    };
    const passes = ({ records }: FileRecords): boolean => {
      if (passedIn.get(records) !== table.tableName && !records.every(wasCommitted)) return false;
      passedIn.set(records, table.tableName);
      return true;
    };
    if (clearance.test(part, passes)) return undefined;
    return () => {
      const unexpected = sightingsOf(part).filter(({ record }) => !wasCommitted(record));
      const [source, replica] = [link.source.cluster.name, link.replica.cluster.name];
      return {
        invariant: "committed-only",
        message: `On ${replica} it shows ${count(unexpected.length, "row")} that ${source} never committed.`,
        cause: causeOf(link, { kind: "rows", missing: [], unexpected }, originals.at(-1), copy),
        rows: showRows(table, [], unexpected),
      };
    };
  });
  return { look };
};
