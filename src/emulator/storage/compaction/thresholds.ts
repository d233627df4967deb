// Whether a table or partition needs a compaction, and of which type.
import { sum } from "../../../collections/sum.js";
import { kindOf } from "../../metastore/objects/kinds.js";
import type { Table } from "../../metastore/objects/objects.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import type { CompactionType } from "../../metastore/schema/compaction-tables.js";
import { acidState } from "../acid-state.js";
import { type ResolvedTarget, settledWriteIds } from "./targets.js";

/** A table can override these two. */
export const DELTA_COUNT = "hive.compactor.delta.num.threshold";
export const DELTA_SHARE = "hive.compactor.delta.pct.threshold";

export function threshold({ conf }: Metastore, table: Table, key: typeof DELTA_COUNT | typeof DELTA_SHARE): number {
  const own = Number.parseFloat(table.parameters[`compactorthreshold.${key}`] ?? "");
  return Number.isNaN(own) ? conf.number(key) : own;
}

export function neededType(metastore: Metastore, target: ResolvedTarget): CompactionType | undefined {
  const { hdfs } = metastore;
  const { table, location } = target;
  const { base, deltas, originals, obsolete } = acidState(hdfs, location, settledWriteIds(metastore, target));
  const bytesOf = (names: readonly string[]): number =>
    sum(names, (name) => sum(hdfs.walk(`${location}/${name}`), ({ status }) => status.length));
  const baseBytes = bytesOf(base ? [base.name] : originals);
  const share = baseBytes > 0 ? bytesOf(deltas.map(({ name }) => name)) / baseBytes : 0;
  if (share > threshold(metastore, table, DELTA_SHARE)) return "major";
  const { compactsInTxn } = metastore.capabilities;
  // Hive 4 has the cleaner remove a base that an overwrite has replaced, and can merge an insert-only table's deltas.
  if (compactsInTxn && deltas.length === 0 && obsolete.some((name) => name.startsWith("base_"))) return "major";
  if (deltas.length <= threshold(metastore, table, DELTA_COUNT)) return undefined;
  return baseBytes === 0 || (kindOf(table) === "insert-only" && !compactsInTxn) ? "major" : "minor";
}
