// The records that the compaction of an insert-only table writes. Hive gets them by a query, which does not see the values
// that the files hold beyond the columns of their partition or table.
import { haveSameColumns } from "../../metastore/objects/equality.js";
import { type Partition, qualifiedName, withTableColumns } from "../../metastore/objects/objects.js";
import type { ValidWriteIds } from "../../metastore/objects/valid-write-ids.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import type { AcidState } from "../../storage/acid-state.js";
import type { StoredRecord } from "../../storage/codec.js";
import type { ResolvedTarget } from "../../storage/compaction/targets.js";
import { readEvents } from "../../storage/reader.js";

export function insertOnlyOutput(
  metastore: Metastore,
  { table, partition }: ResolvedTarget,
  inputs: Pick<AcidState, "base" | "deltas" | "originals">,
  writeIds: ValidWriteIds,
): StoredRecord[] {
  const read = (own: Partition | undefined): StoredRecord[] =>
    readEvents(metastore, table, own, inputs, writeIds).flatMap(({ records }) => records);
  const records = read(partition);
  const visible = records.map(({ row }) => ({ row }));
  const hasOwnColumns = partition && !haveSameColumns(partition.sd.cols, table.sd.cols);
  const whole = hasOwnColumns ? read(withTableColumns(table, partition)) : records;
  const hidesValues = whole.some(
    ({ row, rest }, i) => rest !== undefined || row.some((value, j) => value !== null && visible[i]?.row[j] === null),
  );
  const effect = `dropped the values in the files of ${qualifiedName(table)} that it had no column for`;
  return hidesValues && !metastore.departs("compaction-drops-hidden-values", effect) ? whole : visible;
}
