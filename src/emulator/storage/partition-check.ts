// Hive's HiveMetaStoreChecker: how a table's partitions differ from its directories.

import { isHidden } from "../hdfs/paths.js";
import { isPartitioned } from "../metastore/objects/kinds.js";
import type { Partition, Table } from "../metastore/objects/objects.js";
import { defaultPartitionName, partitionName, unescapePathName } from "../metastore/objects/partition-names.js";
import type { Metastore } from "../metastore/operations/metastore.js";
import { newPartition } from "../metastore/operations/partitions.js";
import { CALENDARS } from "../values/conversion/calendars.js";
import { parseText } from "../values/conversion/text.js";
import { UnsupportedError } from "../values/errors.js";
import { isTemporal } from "../values/type-name.js";
import type { HiveType, Value } from "../values/types.js";
import type { Conf } from "../versions/conf.js";
import { readValue } from "../versions/setting-values.js";
import { partitionValue, typeOf } from "./schema.js";

/** Hive 4 adds a partition for a day that the calendar lacks, and its rows have a NULL key. */
function keyValueOf({ capabilities }: Metastore, text: string, type: HiveType): Value {
  const value = parseText(text, type);
  if (isTemporal(type) && value !== CALENDARS[capabilities.calendar].parseValue(text, type))
    throw new UnsupportedError(`a partition's directory for ${text}, which the calendar lacks, on Hive 4`);
  return value;
}

/** The partitions that the directories spell and the metastore lacks. `complain` hears of each path that spells none. */
export function unknownPartitions(
  metastore: Metastore,
  conf: Conf,
  table: Table,
  complain: (problem: string) => void,
): Partition[] {
  const known = metastore.catalog.partitions.list(table);
  const locations = new Set(known.map(({ sd }) => sd.location));
  const names = new Set(known.map(({ values }) => partitionName(table, values)));
  const found: Partition[] = [];
  const defaultName = defaultPartitionName(conf);
  const visit = (directory: string, values: readonly string[]): void => {
    const key = table.partitionKeys[values.length];
    if (!key) {
      const name = partitionName(table, values);
      if (!names.has(name)) found.push(newPartition(metastore, table, values, directory));
      names.add(name);
      return;
    }
    const children = metastore.hdfs.listIfExists(directory).filter(({ name }) => !isHidden(name));
    if (children.length === 0 && values.length > 0) complain(`MSCK is missing partition columns under ${directory}`);
    for (const { name, isDirectory } of children) {
      const path = `${directory}/${name}`;
      if (locations.has(path)) continue;
      const [given = "", text, ...more] = name.split("=").map(unescapePathName);
      const value = text ? keyValueOf(metastore, text, typeOf(key)) : null;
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

/** The partitions whose directories are gone. */
export function missingPartitions({ catalog, hdfs }: Metastore, table: Table): Partition[] {
  return catalog.partitions.list(table).filter(({ sd }) => !hdfs.exists(sd.location));
}

/** When a partition outlives its table's `partition.retention.period`. As in Hive, an unreadable period is no limit. */
export function expiryMs(table: Table, { createTime }: Partition): number {
  const period = table.parameters["partition.retention.period"];
  const seconds = Math.floor(Number(readValue("s", period ?? "") ?? 0) / 1000);
  return seconds > 0 ? (createTime + seconds + 1) * 1000 : Number.POSITIVE_INFINITY;
}

export function expiredPartitions({ catalog, sim }: Metastore, table: Table): Partition[] {
  return catalog.partitions.list(table).filter((partition) => expiryMs(table, partition) <= sim.nowMs);
}
