// The rows that the compaction of an insert-only table writes. Hive gets them by a query, which does not see the values
// that the files hold beyond the columns of their partition or table.
import { type Partition, qualifiedName, type Table, withTableColumns } from "../../metastore/objects/objects.js";
import type { ValidWriteIds } from "../../metastore/objects/valid-write-ids.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import type { AcidState } from "../../storage/acid-state.js";
import type { StoredRecord } from "../../storage/codec.js";
import type { ResolvedTarget } from "../../storage/compaction/targets.js";
import { readEvents } from "../../storage/reader.js";
import type { Row } from "../../values/types.js";

export interface InsertOnlyOutput {
  /** It has the columns of `rows`, which may be more than the real table has. */
  readonly table: Table;
  readonly partition?: Partition;
  readonly rows: readonly Row[];
}

/** Adds a column to the table for each field of its text files that REPLACE COLUMNS has left without one. */
function withAllFields(table: Table, records: readonly StoredRecord[]): Table {
  const { cols } = table.sd;
  const width = records.reduce((most, { fieldCount = 0 }) => Math.max(most, fieldCount), cols.length);
  if (width === cols.length) return table;
  const all = Array.from({ length: width }, (_, index) => cols[index] ?? { name: `_field${index}`, type: "string" });
  return { ...table, sd: { ...table.sd, cols: all } };
}

export function insertOnlyOutput(
  metastore: Metastore,
  { table, partition }: ResolvedTarget,
  inputs: Pick<AcidState, "base" | "deltas" | "originals">,
  writeIds: ValidWriteIds,
): InsertOnlyOutput {
  const read = (definition: Table, own: Partition | undefined): StoredRecord[] =>
    readEvents(metastore, definition, own, inputs, writeIds).flatMap(({ records }) => records);
  const records = read(table, partition);
  const visible = { table, partition, rows: records.map(({ row }) => row) };
  const widest = withAllFields(table, records);
  if (widest === table && (partition ?? table).sd.cols.length >= table.sd.cols.length) return visible;
  const rows = read(widest, partition && withTableColumns(widest, partition)).map(({ row }) => row);
  const hidesValues = rows.some((row, i) =>
    row.some((value, j) => value !== null && (visible.rows[i]?.[j] ?? null) === null),
  );
  const effect = `dropped the values in the files of ${qualifiedName(table)} that it had no column for`;
  const keepsValues = hidesValues && !metastore.departs("compaction-drops-hidden-values", effect);
  return keepsValues ? { table: widest, partition, rows } : visible;
}
