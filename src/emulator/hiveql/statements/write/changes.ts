// Sorts the rows that a statement writes by partition.

import { groupBy } from "../../../../collections/group-by.js";
import { kindOf } from "../../../metastore/objects/kinds.js";
import type { Table } from "../../../metastore/objects/objects.js";
import { defaultPartitionName, partitionName } from "../../../metastore/objects/partition-names.js";
import type { OperationType } from "../../../metastore/txn/components.js";
import type { RowId } from "../../../storage/codec.js";
import { partitionValue } from "../../../storage/schema.js";
import { plainFiles } from "../../../storage/writer.js";
import { UnsupportedError } from "../../../values/errors.js";
import type { Row } from "../../../values/types.js";
import type { Conf } from "../../../versions/conf.js";
import type { PreparedQuery } from "../prepared-query.js";
import type { PartitionOutput } from "./publish.js";

/** ROW__ID has 12 bits for the bucket. */
const MAX_ACID_BUCKETS = 4096;

/** A change to one row: an insert, a delete, or both, which is an update. */
export interface RowChange {
  /** Its partition's values; empty if the table has none. */
  readonly values: readonly string[];
  readonly insert?: Row;
  readonly delete?: RowId;
}

/** A statement, or one branch of a MERGE. */
export interface Branch {
  readonly operation: OperationType;
  readonly statementId: number;
  readonly rows: readonly RowChange[];
}

/** One way in which a statement changes rows, and the query that finds them. */
export interface PreparedBranch {
  readonly operation: Branch["operation"];
  readonly query: PreparedQuery;
  changes(rows: readonly Row[]): RowChange[];
}

export function partitionValuesOf(conf: Conf, table: Table, keys: Row): string[] {
  const defaultName = defaultPartitionName(conf);
  return table.partitionKeys.map((key, index) => partitionValue(keys[index] ?? null, key, defaultName));
}

/** A row of all the table's columns, partition keys last. */
export function inserted(conf: Conf, table: Table, row: Row): RowChange {
  const width = table.sd.cols.length;
  if (row.length === width) return { values: [], insert: row };
  return { values: partitionValuesOf(conf, table, row.slice(width)), insert: row.slice(0, width) };
}

/**
 * One output per partition that has rows. The partition that the statement names, `target`, gets one even if it has
 * no rows.
 */
export function outputsOf(
  table: Table,
  branches: readonly Branch[],
  target: readonly string[] | undefined,
  overwrite = false,
): PartitionOutput[] {
  if (kindOf(table) === "full-acid" && table.sd.numBuckets > MAX_ACID_BUCKETS) {
    throw new UnsupportedError(`writes to a full ACID table of more than ${MAX_ACID_BUCKETS} buckets`);
  }
  const targets = new Map(target ? [[partitionName(table, target), target]] : []);
  const grouped = branches.map((branch) => ({
    byPartition: groupBy(branch.rows, (row) => partitionName(table, row.values)),
    ...branch,
  }));
  for (const { byPartition } of grouped) {
    for (const [name, [first]] of byPartition) if (first) targets.set(name, first.values);
  }
  return [...targets.keys()].sort().map((name) => {
    const involved = grouped.filter(({ byPartition }) => target !== undefined || byPartition.has(name));
    return {
      values: name === "" ? undefined : targets.get(name),
      isDynamic: target === undefined,
      operations: involved.map((branch) => branch.operation),
      tallies: () =>
        involved.map(({ byPartition }) => {
          const rows: Row[] = [];
          let deleted = 0;
          for (const change of byPartition.get(name) ?? []) {
            if (change.insert) rows.push(change.insert);
            if (change.delete) deleted++;
          }
          return { rows, deleted };
        }),
      files: (sd, writeId, format, isDirect, budget) =>
        involved.flatMap(({ byPartition, statementId }) => {
          const rows = byPartition.get(name) ?? [];
          const inserts = rows.map((row) => row.insert).filter((row) => row !== undefined);
          const deletes = rows.map((row) => row.delete).filter((id) => id !== undefined);
          if (writeId !== undefined)
            return format.changeFiles(
              table,
              sd,
              { inserts, deletes, statementId, overwrite, isDirect },
              writeId,
              budget,
            );
          return inserts.length > 0 ? plainFiles(table, sd, "", inserts, budget) : [];
        }),
    };
  });
}
