// SHOW TABLE EXTENDED: each table's definition in short, and a summary of its files.

import { sum } from "../../../../collections/sum.js";
import { isPartitioned } from "../../../metastore/objects/kinds.js";
import type { FieldSchema, Partition, Table } from "../../../metastore/objects/objects.js";
import { partitionsOrTable } from "../../../metastore/operations/partitions.js";
import { isReachable } from "../../../metastore/operations/warehouse.js";
import type { Compiler } from "../../compiler.js";
import type { HiveServer } from "../../hive-server.js";
import { resolvePartition } from "../partition-specs.js";
import { resolveDatabase, resolveTable } from "../resolve.js";
import { linesOf, showing } from "./listing.js";
import { matchingNames, tableNames } from "./show-names.js";

const THRIFT_TYPES = new Map(
  Object.entries({ boolean: "bool", tinyint: "byte", smallint: "i16", int: "i32", bigint: "i64", array: "list" }),
);

function thriftStruct(name: string, fields: readonly FieldSchema[]): string {
  const members = fields.map((field) => {
    return `${field.type.replace(/\b\w+\b(?!:)/g, (word) => THRIFT_TYPES.get(word) ?? word)} ${field.name}`;
  });
  return `struct ${name} { ${members.join(", ")}}`;
}

function fileLines(server: HiveServer, table: Table, locations: readonly string[]): string[] {
  const { hdfs } = server;
  const exists = (location: string): boolean => isReachable(server, location) && hdfs.exists(location);
  const files = locations.filter(exists).flatMap((location) => hdfs.walk(location, () => false));
  const sizes = files.map(({ status }) => status.length).sort((first, second) => first - second);
  const root = exists(table.sd.location) ? hdfs.stat(table.sd.location) : undefined;
  const lastUpdateTime = files.reduce(
    (latest, { status }) => Math.max(latest, status.modifiedMs),
    root?.modifiedMs ?? 0,
  );
  return Object.entries({
    totalNumberFiles: sizes.length,
    totalFileSize: sum(sizes, (size) => size),
    maxFileSize: sizes.at(-1) ?? 0,
    minFileSize: sizes[0] ?? 0,
    lastAccessTime: 0,
    lastUpdateTime,
  }).map(([name, value]) => `${name}:${root ? value : "unknown"}`);
}

function statusLines(server: HiveServer, table: Table, partition: Partition | undefined): string[] {
  const { sd } = partition ?? table;
  const locations = (partition ? [partition] : partitionsOrTable(server, table))
    .map((each) => (each ?? table).sd.location)
    .filter((location) => location !== "");
  return [
    `tableName:${table.tableName}`,
    `owner:${table.owner}`,
    `location:${sd.location || null}`,
    `inputformat:${sd.inputFormat || null}`,
    `outputformat:${sd.outputFormat || null}`,
    `columns:${thriftStruct("columns", table.sd.cols)}`,
    `partitioned:${isPartitioned(table)}`,
    `partitionColumns:${isPartitioned(table) ? thriftStruct("partition_columns", table.partitionKeys) : ""}`,
    ...(locations.length > 0 ? fileLines(server, table, locations) : []),
    "",
  ];
}

/** With a partition, the pattern must be one table's name. */
export const compileShowTableExtended: Compiler<"show-table-extended"> = (context, statement) => {
  const { server } = context;
  const { pattern, partition: spec } = statement;
  const database = resolveDatabase(context, statement.database).name;
  const names = spec ? [pattern.toLowerCase()] : matchingNames(context, tableNames(context, database), pattern);
  const lines = names.flatMap((name) => {
    const table = resolveTable(context, { database, name });
    return statusLines(server, table, spec && resolvePartition(context, table, spec));
  });
  return showing(linesOf("tab_name", lines));
};
