import type { Operation } from "../../../../sim/operation.js";
import { isNonNative, isPartitioned, isTransactional, ownsData } from "../../../metastore/objects/kinds.js";
import type { Partition, Table } from "../../../metastore/objects/objects.js";
import { partitionName } from "../../../metastore/objects/partition-names.js";
import { logTruncate, truncateFiles } from "../../../metastore/operations/truncate.js";
import { point } from "../../../runtime/points.js";
import { writeEmptyBase } from "../../../storage/empty-base.js";
import { GENERIC_ERROR, semanticError } from "../../../values/errors.js";
import type { Compiler, StatementContext } from "../../compiler.js";
import { matchingPartitions, resolvePartition } from "../partition-specs.js";
import { assertUndisturbed, locksOn, needsWriteId, resolveTable } from "../resolve.js";
import { planTruncateColumns } from "../write/truncate-columns.js";

function usesBase({ conf }: StatementContext, table: Table): boolean {
  return isTransactional(table) && !table.temporary && conf.flag("hive.acid.truncate.usebase");
}

function* truncate(context: StatementContext, table: Table, targets: readonly (Partition | undefined)[]): Operation {
  const { server } = context;
  const writeId = usesBase(context, table) ? context.txn?.writeId(table) : undefined;
  for (const partition of targets) {
    if (writeId === undefined) truncateFiles(server, table, partition);
    else writeEmptyBase(server, table, partition, writeId);
    if (table.temporary) return;
    yield point("truncate.log", {
      table: table.tableName,
      detail: partition && partitionName(table, partition.values),
    });
    assertUndisturbed(context, table);
    logTruncate(server, table, partition?.values, writeId);
  }
}

export const compileTruncate: Compiler<"truncate"> = (context, { table: name, partition: spec, columns, force }) => {
  const table = resolveTable(context, name);
  const typed = name.database === undefined ? name.name : `${name.database}.${name.name}`;
  const isTruncatable =
    table.tableType === "EXTERNAL_TABLE"
      ? force || ownsData(context.server.capabilities, table)
      : table.tableType === "MANAGED_TABLE";
  if (!isTruncatable) throw semanticError(10146, `Cannot truncate non-managed table ${typed}.`);
  if (isNonNative(table)) throw semanticError(10147, `Cannot truncate non-native table ${typed}.`);
  if (spec && !isPartitioned(table)) throw semanticError(10148, `Partition spec for non partitioned table ${typed}.`);
  const isFull = spec?.length === table.partitionKeys.length && spec.every(({ value }) => value !== undefined);
  let targets = isPartitioned(table) ? matchingPartitions(context, table, spec ?? []) : [undefined];
  if (spec && isFull) targets = [resolvePartition(context, table, spec)];
  if (columns) {
    if (isPartitioned(table) && !isFull)
      throw semanticError(GENERIC_ERROR, "TRUNCATE ... COLUMNS needs a full partition spec");
    return planTruncateColumns(context, table, targets[0], columns);
  }
  return {
    writeIdsFor: needsWriteId(context, table),
    locks: targets.flatMap((partition) =>
      locksOn(table, usesBase(context, table) ? "SHARED_WRITE" : "EXCLUSIVE", partition?.values),
    ),
    run: () => truncate(context, table, targets),
  };
};
