// The rows that only the old source had at a failover, and that the fail-back has overwritten or dropped.
import type { Cluster } from "../../emulator/cluster/cluster.js";
import { kindOf } from "../../emulator/metastore/objects/kinds.js";
import type { Failback } from "../links/links.js";
import { describeDifference } from "../snapshot/difference.js";
import { snapshotPartition, type TableSnapshot } from "../snapshot/snapshot.js";
import type { RowDifference } from "../verdicts/violation.js";

export interface Discard {
  readonly cluster: string;
  readonly database: string;
  readonly table: string;
  /** What has become of the old source's table: "now lacks 2 rows". */
  readonly predicate: string;
  /** `missing` are the rows that are gone. `unexpected` are back, although the old source had deleted them. */
  readonly rows?: RowDifference;
}

/** A DROP may leave an external table's directories, and then only its definition is lost. */
function filesStay(cluster: Cluster, dropped: TableSnapshot): boolean {
  const { table } = dropped;
  if (kindOf(table) !== "external" || dropped.rowsFingerprint === 0) return false;
  return dropped
    .parts()
    .every(({ partition, rowSum }) => snapshotPartition(cluster, table, partition, undefined).rowSum === rowSum);
}

/** Call it once the old source's tables have been replaced or dropped. */
export function discardsOf({ forward, tables }: Failback): Discard[] {
  return tables.flatMap((before): Discard[] => {
    const { tableName } = before.table;
    const copy = forward.replicaDatabase.asOfClock(tableName, forward.endedAt ?? 0);
    if (!before.history.isDropped || before.rowsFingerprint === copy?.rowsFingerprint) return [];
    const emptied = { ...before, rowsFingerprint: 0, parts: () => [] };
    const { predicate, rows } = describeDifference("rows", before, copy ?? emptied);
    const where = { cluster: forward.source.cluster.name, database: forward.sourceDatabase.name, table: tableName };
    const outcome = copy ? `now ${predicate}` : "is gone";
    if (filesStay(forward.source.cluster, before))
      return [{ ...where, predicate: `${outcome}, though its files stay` }];
    return [{ ...where, predicate: outcome, rows }];
  });
}
