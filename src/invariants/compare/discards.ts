// The rows that only the old source had at a failover, and that the fail-back has overwritten or dropped.
import type { Cluster } from "../../emulator/cluster/cluster.js";
import { kindOf } from "../../emulator/metastore/objects/kinds.js";
import type { Table } from "../../emulator/metastore/objects/objects.js";
import type { Failback } from "../links/links.js";
import { describeDifference, showRows } from "../snapshot/difference.js";
import { type PartitionSnapshot, snapshotPartition } from "../snapshot/snapshot.js";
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
function filesStay(cluster: Cluster, table: Table, { partition, rowSum }: PartitionSnapshot): boolean {
  return kindOf(table) === "external" && snapshotPartition(cluster, table, partition, undefined).rowSum === rowSum;
}

/** Keeps the old source's tables that have been replaced or dropped by now. */
export function withDroppedTables({ forward, tables }: Failback): Failback {
  return { forward, tables: tables.filter(({ history }) => history.isDropped) };
}

/** It looks at the files as they are now. */
export function discardsOf({ forward, tables }: Failback): Discard[] {
  const { cluster } = forward.source;
  return tables.flatMap((before): Discard[] => {
    const { table } = before;
    const copy = forward.replicaDatabase.asOfClock(table.tableName, forward.endedAt ?? 0);
    if (before.rowsFingerprint === copy?.rowsFingerprint) return [];
    const emptied = { ...before, rowsFingerprint: 0, parts: () => [] };
    const { predicate, rows, missing, unexpected } = describeDifference("rows", before, copy ?? emptied);
    const where = { cluster: cluster.name, database: forward.sourceDatabase.name, table: table.tableName };
    const outcome = copy ? `now ${predicate}` : "is gone";
    const staying = new Set(
      before
        .parts()
        .filter((part) => filesStay(cluster, table, part))
        .map(({ name }) => name),
    );
    const gone = missing.filter(({ part }) => !staying.has(part.name));
    if (gone.length === missing.length) return [{ ...where, predicate: outcome, rows }];
    if (gone.length === 0) return [{ ...where, predicate: `${outcome}, though its files stay` }];
    return [
      { ...where, predicate: `${outcome}, though some of its files stay`, rows: showRows(table, gone, unexpected) },
    ];
  });
}
