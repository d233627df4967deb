// A program that empties a table on the source makes the replica equal to it, so a `diff` alone would pass that loss.
import { sum } from "../collections/sum.js";
import type { Cluster } from "../emulator/cluster/cluster.js";
import { snapshotDatabase } from "../invariants/snapshot/snapshot.js";

/** By table or view. */
export type RowCounts = ReadonlyMap<string, number>;

export interface Loss {
  readonly table: string;
  readonly wanted: number;
  /** Absent if the table is gone. */
  readonly left?: number;
}

export function countRows(cluster: Cluster, database: string): RowCounts {
  const counts = new Map<string, number>();
  for (const [name, table] of snapshotDatabase(cluster, database)) {
    const files = table.parts().flatMap((part) => part.files);
    counts.set(
      name,
      sum(files, ({ records }) => records.length),
    );
  }
  return counts;
}

/** A table that is not `expected` is the program's own. */
export function lossesIn(tables: readonly string[], expected: RowCounts, actual: RowCounts): Loss[] {
  return tables.flatMap((table) => {
    const [wanted, left] = [expected.get(table), actual.get(table)];
    return wanted !== undefined && (left === undefined || left < wanted) ? { table, wanted, left } : [];
  });
}
