import { haveSameColumns } from "../../../metastore/objects/equality.js";
import { isTransactional } from "../../../metastore/objects/kinds.js";
import type { Table } from "../../../metastore/objects/objects.js";
import { partitionName } from "../../../metastore/objects/partition-names.js";
import { exchangePartitions } from "../../../metastore/operations/exchange.js";
import { defaultPartitionLocation } from "../../../metastore/operations/partitions.js";
import { semanticError, UnsupportedError } from "../../../values/errors.js";
import type { ChangeOf } from "../../ast/ddl.js";
import type { StatementContext, StatementPlan } from "../../compiler.js";
import { matchingPartitions, specText, specValues } from "../partition-specs.js";
import { locksOn, resolveTable } from "../resolve.js";

/** The altered table receives the partitions, and the one after WITH loses them. */
export function planExchange(
  context: StatementContext,
  to: Table,
  change: ChangeOf<"exchange-partition">,
): StatementPlan {
  const { server } = context;
  const from = resolveTable(context, change.with);
  const values = specValues(context, from, change.spec);
  const spec = specText(change.spec);
  if (!haveSameColumns(from.sd.cols, to.sd.cols) || !haveSameColumns(from.partitionKeys, to.partitionKeys))
    throw semanticError(10235, "Tables have incompatible schemas and their partitions  cannot be exchanged.");
  if (isTransactional(from) || isTransactional(to)) {
    // HDP 2.6.5 has no such check, and moves the deltas.
    if (!server.capabilities.refusesAcidExchange)
      throw new UnsupportedError("EXCHANGE PARTITION of an ACID version 1 table");
    throw semanticError(
      10236,
      "Exchange partition is not allowed with transactional tables. Alternatively, shall use load data or insert overwrite to move partitions.",
    );
  }
  const moved = matchingPartitions(context, from, change.spec);
  if (moved.length === 0 || change.spec.some(({ value }) => value === undefined))
    throw semanticError(10006, `Partition not found ${spec}`);
  const prefix = values.slice(0, change.spec.length).filter((value) => value !== undefined);
  if (prefix.length < change.spec.length) {
    const text = "A subpartition value is specified without specifying the parent partition's value";
    throw semanticError(10234, `Partition values specified are not continuous. ${text} ${spec}`);
  }
  const taken = matchingPartitions(context, to, change.spec).map((partition) => partitionName(to, partition.values));
  if (taken.length > 0) throw semanticError(10118, `Partition already exists [${taken.join(", ")}]`);
  // Hive renames the default directory, wherever the partition's files are.
  if (moved.some((partition) => partition.sd.location !== defaultPartitionLocation(from, partition.values)))
    throw new UnsupportedError("EXCHANGE PARTITION of a partition outside its default location");
  return {
    locks: [from, to].flatMap((table) => locksOn(table, "SHARED_READ")),
    run: () => exchangePartitions(server, from, to, prefix),
  };
}
