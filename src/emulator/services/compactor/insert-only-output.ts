// The rows that the compaction of an insert-only table writes. Hive gets them by a query, which does not see the values
// that the files hold beyond the columns of their partition or table.
import { type Partition, qualifiedName, type Table, withTableColumns } from "../../metastore/objects/objects.js";
import type { ValidWriteIds } from "../../metastore/objects/valid-write-ids.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import type { AcidState } from "../../storage/acid-state.js";
import type { ResolvedTarget } from "../../storage/compaction/targets.js";
import { formatOf, LAZY_SIMPLE_SERDE } from "../../storage/formats.js";
import { readEvents } from "../../storage/reader.js";
import type { Row } from "../../values/types.js";

export interface InsertOnlyOutput {
  /** It has the columns of `rows`, which may be more than the real table has. */
  readonly table: Table;
  readonly partition?: Partition;
  readonly rows: readonly Row[];
}

const TAKES_REST = "serialization.last.column.takes.rest";

/** Adds a column to the table for each field of its text files that REPLACE COLUMNS has left without one. */
function withAllFields(table: Table, read: (table: Table) => Row[]): Table {
  const cols = [...table.sd.cols, { name: `_field${table.sd.cols.length}`, type: "string" }];
  const wider = { ...table, sd: { ...table.sd, cols } };
  const rest = read({ ...wider, parameters: { ...table.parameters, [TAKES_REST]: "true" } });
  return rest.every((row) => row.at(-1) === null) ? table : withAllFields(wider, read);
}

export function insertOnlyOutput(
  metastore: Metastore,
  { table, partition }: ResolvedTarget,
  inputs: Pick<AcidState, "base" | "deltas" | "originals">,
  writeIds: ValidWriteIds,
): InsertOnlyOutput {
  const read = (definition: Table, own: Partition | undefined): Row[] =>
    readEvents(metastore, definition, own, inputs, writeIds).flatMap(({ records }) => records.map(({ row }) => row));
  const readAs = (definition: Table): Row[] => read(definition, partition && withTableColumns(definition, partition));
  const visible = { table, partition, rows: read(table, partition) };
  const { sd } = partition ?? table;
  const takesRest = (table.parameters[TAKES_REST] ?? sd.serdeParameters[TAKES_REST])?.toLowerCase() === "true";
  const isDelimited = formatOf(sd) === "textfile" && sd.serializationLib === LAZY_SIMPLE_SERDE;
  const widest = isDelimited && !takesRest ? withAllFields(table, readAs) : table;
  if (widest === table && sd.cols.length >= table.sd.cols.length) return visible;
  const rows = readAs(widest);
  const hidesValues = rows.some((row, i) =>
    row.some((value, j) => value !== null && (visible.rows[i]?.[j] ?? null) === null),
  );
  const effect = `dropped the values in the files of ${qualifiedName(table)} that it had no column for`;
  const keepsValues = hidesValues && !metastore.departs("compaction-drops-hidden-values", effect);
  return keepsValues ? { table: widest, partition, rows } : visible;
}
