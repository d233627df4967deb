import type { Operation } from "../../../../sim/operation.js";
import { isTransactional, isTrue, kindOf } from "../../../metastore/objects/kinds.js";
import type { FieldSchema, Partition, Table } from "../../../metastore/objects/objects.js";
import { defaultPartitionName, partitionName } from "../../../metastore/objects/partition-names.js";
import {
  addPartitions,
  dropPartition,
  newPartition,
  renamePartition,
} from "../../../metastore/operations/partitions.js";
import { typeOf } from "../../../storage/schema.js";
import { compareValues } from "../../../values/comparison/compare.js";
import { parseText } from "../../../values/conversion/text.js";
import { ddlError, executionError, GENERIC_ERROR, semanticError } from "../../../values/errors.js";
import { asTask } from "../../../values/failures.js";
import { binary, connect, referenceTo, selectOf } from "../../ast/build.js";
import type { ChangeOf, PartitionFilter, PartitionSpec } from "../../ast/ddl.js";
import type { StatementContext, StatementPlan } from "../../compiler.js";
import { fullSpecValues, specValues } from "../partition-specs.js";
import { prepareQuery } from "../prepared-query.js";
import { locksOn, mayBeMissing, nameOf, needsWriteId } from "../resolve.js";
import { asNew } from "../write/gather-statistics.js";
import { compileLoadData } from "../write/load-data.js";

type Addition = ChangeOf<"add-partitions">["partitions"][number];

function assertAddable({ conf }: StatementContext, { spec }: Addition): void {
  const reserved = defaultPartitionName(conf);
  for (const { name, value } of spec) {
    if (!value) throw ddlError(`partition spec is invalid; field ${name} does not exist or is empty`);
    if (!value.includes(reserved)) continue;
    const detail = `(User value: ${value} Reserved substring: ${reserved})`;
    throw semanticError(10111, `Partition value contains a reserved substring ${detail}`);
  }
}

/** Hive compiles a query for a view's new partition, so the strict checks apply to what that would read. */
function assertViewReadable(context: StatementContext, view: Table, spec: PartitionSpec): void {
  const equalities = spec.map(({ name, value = "" }) => binary("=", referenceTo({ name }), { kind: "string", value }));
  prepareQuery(
    context,
    selectOf([{ kind: "null" }], { kind: "table", table: nameOf(view) }, connect("and", equalities)),
  );
}

/** A relative location is below the table's directory. */
function partitionAt(context: StatementContext, table: Table, values: readonly string[], location?: string): Partition {
  if (kindOf(table) === "view") {
    if (location !== undefined) throw semanticError(GENERIC_ERROR, "LOCATION clause illegal for view partition");
    return newPartition(context.server, table, values);
  }
  if (!location) return asNew(context, table, newPartition(context.server, table, values));
  const isRelative = !/^(\/|\w+:)/.test(location);
  return newPartition(context.server, table, values, isRelative ? `${table.sd.location}/${location}` : location);
}

export function planAddPartitions(
  context: StatementContext,
  table: Table,
  change: ChangeOf<"add-partitions">,
): StatementPlan {
  const { server } = context;
  // Such a partition always lies in its table's directory, and the files at LOCATION are loaded into it.
  const loadsLocations = isTransactional(table) && server.capabilities.acidLoad;
  const added: Partition[] = [];
  const loads: StatementPlan[] = [];
  const names = new Set<string>();
  for (const addition of change.partitions) {
    assertAddable(context, addition);
    const { spec, location } = addition;
    const values = fullSpecValues(context, table, spec);
    if (kindOf(table) === "view") assertViewReadable(context, table, spec);
    const name = partitionName(table, values);
    if (change.ifNotExists && (names.has(name) || server.catalog.partitions.get(table, values))) continue;
    names.add(name);
    if (!loadsLocations || !location) {
      added.push(partitionAt(context, table, values, location));
      continue;
    }
    added.push(newPartition(server, table, values));
    if (server.hdfs.listIfExists(location).length === 0)
      throw executionError(
        "move",
        20013,
        `Wrong file format. Please check the file's format. ${location} has no files.`,
      );
    const load = { local: false, path: location, overwrite: false, table: nameOf(table), partition: spec };
    loads.push(compileLoadData(context, { kind: "load-data", ...load }));
  }
  return {
    writeIdsFor: loads.length > 0 ? needsWriteId(context, table) : [],
    locks: locksOn(table, change.ifNotExists ? "EXCLUSIVE" : "SHARED_READ"),
    run: () => {
      // As in Hive, the event is logged even if every partition was there already.
      addPartitions(server, table, added, context.conf);
      return runLoads(loads);
    },
  };
}

function* runLoads(loads: readonly StatementPlan[]): Operation {
  for (const load of loads) yield* asTask("move", load.run() as Operation);
}

function condition(
  context: StatementContext,
  table: Table,
  { name, operator, value }: PartitionFilter[number],
): (values: readonly string[]) => boolean {
  const normalized = specValues(context, table, [{ name, value }]);
  const defaultName = defaultPartitionName(context.conf);
  const index = table.partitionKeys.findIndex((key) => key.name === name);
  const type = typeOf(table.partitionKeys[index] as FieldSchema);
  const wanted = normalized[index] as string;
  if (wanted === defaultName && operator !== "=" && operator !== "<>")
    throw semanticError(
      GENERIC_ERROR,
      `Cannot use ${operator} in a default partition spec; only '=' and '!=' are allowed.`,
    );
  return (values) => {
    const actual = values[index] as string;
    if (operator === "=" || operator === "<>") return (actual === wanted) === (operator === "=");
    const [left, right] = [parseText(actual, type), parseText(wanted, type)];
    if (actual === defaultName || left === null || right === null) return false;
    const order = compareValues(left, right, type);
    return { "<": order < 0, "<=": order <= 0, ">": order > 0, ">=": order >= 0 }[operator];
  };
}

export function planDropPartitions(
  context: StatementContext,
  table: Table,
  change: ChangeOf<"drop-partitions">,
): StatementPlan {
  const { server } = context;
  const matches = change.filters.flatMap((filter) => {
    const conditions = filter.map((each) => condition(context, table, each));
    const found = server.catalog.partitions
      .list(table)
      .filter(({ values }) => conditions.every((holds) => holds(values)));
    if (found.length > 0 || mayBeMissing(context, change.ifExists)) return found;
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
      for (const { values } of dropped) dropPartition(server, table, values, purge);
    },
  };
}

export function planRenamePartition(
  context: StatementContext,
  table: Table,
  fromSpec: PartitionSpec,
  toSpec: PartitionSpec,
): StatementPlan {
  const [from, to] = [fullSpecValues(context, table, fromSpec), fullSpecValues(context, table, toSpec)];
  if (!context.server.catalog.partitions.get(table, from))
    throw ddlError(`Rename partition: source partition [${partitionName(table, from)}] does not exist.`, 10006);
  return {
    writeIdsFor: needsWriteId(context, table),
    locks: [...locksOn(table, "EXCLUSIVE", from), ...locksOn(table, "EXCLUSIVE", to)],
    run: () => renamePartition(context.server, table, from, to, context.conf),
  };
}
