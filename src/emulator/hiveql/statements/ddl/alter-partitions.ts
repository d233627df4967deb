import { semanticError } from "../../../errors.js";
import { isTrue } from "../../../metastore/kinds.js";
import type { Table } from "../../../metastore/objects.js";
import { DEFAULT_PARTITION } from "../../../metastore/partition-names.js";
import { addPartitions, dropPartition, newPartition, renamePartition } from "../../../metastore/partitions.js";
import { typeOf } from "../../../storage/schema.js";
import { parseText } from "../../../values/text.js";
import type { PartitionFilter, PartitionSpec, TableChange } from "../../ast/ddl.js";
import type { Plan, StatementContext } from "../../context.js";
import { fullSpecValues, locksOn, needsWriteId, specValues } from "../resolve.js";
import { asNew } from "../write/statistics.js";

export type ChangeOf<K extends TableChange["kind"]> = TableChange & { readonly kind: K };

export function planAddPartitions(context: StatementContext, table: Table, change: ChangeOf<"add-partitions">): Plan {
  const { cluster } = context;
  const wanted = change.partitions.map(({ spec, location }) => {
    const partition = newPartition(cluster, table, fullSpecValues(table, spec), location);
    return location ? partition : asNew(context, table, partition);
  });
  const keys = wanted.map(({ values }) => JSON.stringify(values));
  const added = change.ifNotExists
    ? wanted.filter(
        ({ values }, index) =>
          keys.indexOf(JSON.stringify(values)) === index && !cluster.catalog.partitions.get(table, values),
      )
    : wanted;
  return {
    locks: locksOn(table, change.ifNotExists ? "EXCLUSIVE" : "SHARED_READ"),
    run: () => {
      if (added.length > 0) addPartitions(cluster, table, added);
    },
  };
}

function condition(
  table: Table,
  { name, operator, value }: PartitionFilter[number],
): (values: readonly string[]) => boolean {
  const normalized = specValues(table, [{ name, value }]);
  const index = table.partitionKeys.findIndex((key) => key.name === name);
  const type = typeOf(table.partitionKeys[index] as Table["partitionKeys"][number]);
  const wanted = normalized[index] as string;
  return (values) => {
    const actual = values[index] as string;
    if (operator === "=" || operator === "<>") return (actual === wanted) === (operator === "=");
    const [left, right] = [parseText(actual, type), parseText(wanted, type)];
    if (actual === DEFAULT_PARTITION || left === null || right === null) return false;
    return { "<": left < right, "<=": left <= right, ">": left > right, ">=": left >= right }[operator];
  };
}

export function planDropPartitions(
  { cluster, conf }: StatementContext,
  table: Table,
  change: ChangeOf<"drop-partitions">,
): Plan {
  const mayBeMissing = change.ifExists || conf.flag("hive.exec.drop.ignorenonexistent");
  const matches = change.filters.flatMap((filter) => {
    const conditions = filter.map((each) => condition(table, each));
    const found = cluster.catalog.partitions
      .list(table)
      .filter(({ values }) => conditions.every((holds) => holds(values)));
    if (found.length > 0 || mayBeMissing) return found;
    throw semanticError(
      10006,
      `Partition not found ${filter.map(({ name, operator, value }) => `(${name} ${operator} '${value}')`).join(" and ")}`,
    );
  });
  const dropped = [...new Set(matches)];
  const purge = change.purge || isTrue(table.parameters, "auto.purge");
  return {
    locks: dropped.flatMap(({ values }) => locksOn(table, "EXCLUSIVE", values)),
    run: () => {
      for (const { values } of dropped) dropPartition(cluster, table, values, purge);
    },
  };
}

export function planRenamePartition(
  context: StatementContext,
  table: Table,
  fromSpec: PartitionSpec,
  toSpec: PartitionSpec,
): Plan {
  const [from, to] = [fullSpecValues(table, fromSpec), fullSpecValues(table, toSpec)];
  return {
    writeIdsFor: needsWriteId(context, table),
    locks: [...locksOn(table, "EXCLUSIVE", from), ...locksOn(table, "EXCLUSIVE", to)],
    run: () => renamePartition(context.cluster, table, from, to),
  };
}
