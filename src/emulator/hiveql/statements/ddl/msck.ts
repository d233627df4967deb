// MSCK compares a table's partitions with its directories. With REPAIR, the directories win.

import { isPartitioned, kindOf } from "../../../metastore/objects/kinds.js";
import { type Partition, qualifiedName } from "../../../metastore/objects/objects.js";
import { partitionName } from "../../../metastore/objects/partition-names.js";
import { addPartitions, dropPartition } from "../../../metastore/operations/partitions.js";
import { expiredPartitions, missingPartitions, unknownPartitions } from "../../../storage/partition-check.js";
import { HiveException } from "../../../values/errors.js";
import type { Compiler } from "../../compiler.js";
import { locksOn, resolveTable, txnFor } from "../resolve.js";
import { linesOf } from "../show/listing.js";
import { assertNotSystem } from "../system/system-databases.js";

export const compileMsck: Compiler<"msck"> = (context, { table: name, repair, mode }) => {
  const { server, conf } = context;
  const table = resolveTable(context, name);
  assertNotSystem(server, table.dbName);
  txnFor(context, table);
  const label = ({ values }: Partition): string => `${table.tableName}:${partitionName(table, values)}`;
  const complain = (problem: string): void => {
    if (/^(skip|ignore)$/i.test(conf.raw("hive.msck.path.validation") ?? "")) return;
    throw new HiveException(`${problem}. Set hive.msck.path.validation=skip to pass over it.`);
  };
  const expires =
    server.capabilities.partitionDiscovery && conf.flag("metastore.msck.repair.enable.partition.retention");
  return {
    locks: repair ? locksOn(table, "EXCLUSIVE") : [],
    run: () => {
      if (kindOf(table) === "view") return linesOf("partition", []);
      if (!server.hdfs.exists(table.sd.location) && !isPartitioned(table)) {
        return linesOf("partition", [`Tables missing on filesystem: ${table.tableName}`]);
      }
      const unknown = unknownPartitions(server, conf, table, complain);
      const missing = missingPartitions(server, table);
      const expired = expires ? expiredPartitions(server, table) : [];
      const added = repair && mode !== "drop" ? unknown : [];
      const dropped = repair && mode !== "add" ? [...new Set([...missing, ...expired])] : [];
      if (added.length > 0) addPartitions(server, table, added, conf);
      for (const { values } of dropped) dropPartition(server, table, values, false);
      return linesOf("partition", [
        ...unknown.map((each) => `Partitions not in metastore: ${label(each)}`),
        ...missing.map((each) => `Partitions missing from filesystem: ${label(each)}`),
        ...expired.map((each) => `Expired partitions: ${label(each)}`),
        ...added.map((each) => `Repair: Added partition to metastore ${label(each)}`),
        ...dropped.map(({ values }) => {
          return `Repair: Dropped partition from metastore hive.${qualifiedName(table)}:${partitionName(table, values)}`;
        }),
      ]);
    },
  };
};
