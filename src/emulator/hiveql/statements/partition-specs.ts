// From a statement's PARTITION clause to partition values, and to the partitions that have them.

import { isPartitioned } from "../../metastore/objects/kinds.js";
import { type FieldSchema, type Partition, qualifiedName, type Table } from "../../metastore/objects/objects.js";
import { defaultPartitionName } from "../../metastore/objects/partition-names.js";
import { partitionValue, typeOf } from "../../storage/schema.js";
import { CALENDARS } from "../../values/conversion/calendars.js";
import { GENERIC_ERROR, semanticError, uncodedError } from "../../values/errors.js";
import { STRING } from "../../values/type-name.js";
import type { PartitionSpec } from "../ast/ddl.js";
import type { StatementContext } from "../compiler.js";

/** A partition value as the metastore keeps it: `01` for an INT key is `1`. */
function normalizeValue({ server, conf }: StatementContext, key: FieldSchema, text: string): string {
  const defaultName = defaultPartitionName(conf);
  if (text === defaultName) return text;
  const value = CALENDARS[server.capabilities.calendar].converter(STRING, typeOf(key))(text);
  if (value !== null) return partitionValue(value, key, defaultName);
  throw semanticError(
    10248,
    `Cannot add partition column ${key.name} of type string as it cannot be converted to type ${key.type}`,
  );
}

/** As Java prints a map: `{day=mon, hour=null}`. */
export function specText(spec: PartitionSpec): string {
  return `{${spec.map(({ name, value }) => `${name}=${value ?? null}`).join(", ")}}`;
}

/** The spec's value for each partition key, in the keys' order; undefined where it gives none. */
export function specValues(context: StatementContext, table: Table, spec: PartitionSpec): (string | undefined)[] {
  if (!isPartitioned(table)) {
    throw semanticError(
      GENERIC_ERROR,
      `${qualifiedName(table)} table is not partitioned but partition spec exists: ${specText(spec)}`,
    );
  }
  for (const [index, { name }] of spec.entries()) {
    if (!table.partitionKeys.some((key) => key.name === name)) {
      throw uncodedError(
        10098,
        `${qualifiedName(table)}: Partition spec ${specText(spec)} contains non-partition columns`,
      );
    }
    if (spec.findIndex((other) => other.name === name) < index) {
      throw semanticError(GENERIC_ERROR, `Partition column ${name} is specified twice`);
    }
  }
  return table.partitionKeys.map((key) => {
    const value = spec.find(({ name }) => name === key.name)?.value;
    return value === undefined ? undefined : normalizeValue(context, key, value);
  });
}

/** The values of a spec that must name one partition. */
export function fullSpecValues(context: StatementContext, table: Table, spec: PartitionSpec): string[] {
  const values = specValues(context, table, spec);
  if (!values.includes(undefined)) return values as string[];
  throw semanticError(
    GENERIC_ERROR,
    `${qualifiedName(table)}: partition spec ${specText(spec)} doesn't contain all (${values.length}) partition columns`,
  );
}

/** The partitions that a full or partial spec matches. */
export function matchingPartitions(context: StatementContext, table: Table, spec: PartitionSpec): Partition[] {
  const wanted = specValues(context, table, spec);
  return context.server.catalog.partitions
    .list(table)
    .filter(({ values }) => wanted.every((value, index) => value === undefined || value === values[index]));
}

export function resolvePartition(context: StatementContext, table: Table, spec: PartitionSpec): Partition {
  const partition = context.server.catalog.partitions.get(table, fullSpecValues(context, table, spec));
  if (!partition) throw semanticError(10006, `Partition not found ${specText(spec)}`);
  return partition;
}
