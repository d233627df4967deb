// MSCK compares a table's partitions with its directories. With REPAIR, the directories win.

import { isHidden } from "../../../hdfs/paths.js";
import { isPartitioned, kindOf } from "../../../metastore/objects/kinds.js";
import { type Partition, qualifiedName, type Table } from "../../../metastore/objects/objects.js";
import { defaultPartitionName, partitionName, unescapePathName } from "../../../metastore/objects/partition-names.js";
import { addPartitions, dropPartition, newPartition } from "../../../metastore/operations/partitions.js";
import { partitionValue, typeOf } from "../../../storage/schema.js";
import { parseText } from "../../../values/conversion/text.js";
import { HiveException } from "../../../values/errors.js";
import type { Compiler, StatementContext } from "../../compiler.js";
import { locksOn, resolveTable, txnFor } from "../resolve.js";
import { linesOf } from "../show/listing.js";

/** The partitions that the directories spell and the metastore lacks. */
function unknownPartitions({ server, conf }: StatementContext, table: Table): Partition[] {
  const known = server.catalog.partitions.list(table);
  const locations = new Set(known.map(({ sd }) => sd.location));
  const names = new Set(known.map(({ values }) => partitionName(table, values)));
  const found: Partition[] = [];
  const defaultName = defaultPartitionName(conf);
  const complain = (problem: string): void => {
    if (/^(skip|ignore)$/i.test(conf.raw("hive.msck.path.validation") ?? "")) return;
    throw new HiveException(`${problem}. Set hive.msck.path.validation=skip to pass over it.`);
  };
  const visit = (directory: string, values: readonly string[]): void => {
    const key = table.partitionKeys[values.length];
    if (!key) {
      const name = partitionName(table, values);
      if (!names.has(name)) found.push(newPartition(server, table, values, directory));
      names.add(name);
      return;
    }
    const children = server.hdfs.listIfExists(directory).filter(({ name }) => !isHidden(name));
    if (children.length === 0 && values.length > 0) complain(`MSCK is missing partition columns under ${directory}`);
    for (const { name, isDirectory } of children) {
      const path = `${directory}/${name}`;
      if (locations.has(path)) continue;
      const [given = "", text, ...more] = name.split("=").map(unescapePathName);
      const value = text ? parseText(text, typeOf(key)) : null;
      if (!isDirectory) complain(`MSCK finds a file rather than a directory when it searches for ${path}`);
      else if (!text || more.length > 0) complain(`Invalid partition name ${path}`);
      else if (given.toLowerCase() !== key.name) complain(`Unexpected partition key ${given} found at ${path}`);
      else if (value === null && text !== defaultName) complain(`Invalid ${key.type} value at ${path}`);
      else visit(path, [...values, partitionValue(value, key, defaultName)]);
    }
  };
  if (isPartitioned(table)) visit(table.sd.location, []);
  return found;
}

export const compileMsck: Compiler<"msck"> = (context, { table: name, repair, mode }) => {
  const { server } = context;
  const table = resolveTable(context, name);
  txnFor(context, table);
  const label = ({ values }: Partition): string => `${table.tableName}:${partitionName(table, values)}`;
  return {
    locks: repair ? locksOn(table, "EXCLUSIVE") : [],
    run: () => {
      if (kindOf(table) === "view") return linesOf("partition", []);
      if (!server.hdfs.exists(table.sd.location) && !isPartitioned(table)) {
        return linesOf("partition", [`Tables missing on filesystem: ${table.tableName}`]);
      }
      const unknown = unknownPartitions(context, table);
      const missing = server.catalog.partitions.list(table).filter(({ sd }) => !server.hdfs.exists(sd.location));
      const added = repair && mode !== "drop" ? unknown : [];
      const dropped = repair && mode !== "add" ? missing : [];
      if (added.length > 0) addPartitions(server, table, added, context.conf);
      for (const { values } of dropped) dropPartition(server, table, values, false);
      return linesOf("partition", [
        ...unknown.map((each) => `Partitions not in metastore: ${label(each)}`),
        ...missing.map((each) => `Partitions missing from filesystem: ${label(each)}`),
        ...added.map((each) => `Repair: Added partition to metastore ${label(each)}`),
        ...dropped.map(({ values }) => {
          return `Repair: Dropped partition from metastore hive.${qualifiedName(table)}:${partitionName(table, values)}`;
        }),
      ]);
    },
  };
};
