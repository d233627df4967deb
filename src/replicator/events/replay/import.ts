// Hive's import path, which CREATE_TABLE, ALTER_TABLE, ADD_PARTITION, ALTER_PARTITION and INSERT share.

import * as z from "zod";
import { isPartitioned, isTransactional } from "../../../emulator/metastore/objects/kinds.js";
import type { Partition, Table } from "../../../emulator/metastore/objects/objects.js";
import { alterTable } from "../../../emulator/metastore/operations/alter-table.js";
import { addPartitions, alterPartition } from "../../../emulator/metastore/operations/partitions.js";
import { createTable, dropTable, requireTable } from "../../../emulator/metastore/operations/tables.js";
import type { Operation } from "../../../sim/operation.js";
import { type Load, targetOf } from "../../context/load.js";
import { isOlderThan, stampOf } from "../../context/repl-state.js";
import { deliver, localEntries } from "../../copy/deliver.js";
import { dataDirectory, readFileList, readTableExport, type TableExport } from "../../format/table-export.js";
import { isMirrored, localPartition, localTable } from "../../tables/target-definition.js";
import { type Arrival, writeConverted } from "./converted.js";
import { type DumpedEvent, isNews, messageOf, type Replayer } from "./replayer.js";
import { ownCopyOf, turnExternal } from "./turn-external.js";

/** An object that an event makes starts here, and gets the event's id only when its files are in. */
const NEW_STAMP = 0;

const ANY_MESSAGE = z.object({});

function defineTable(load: Load, event: DumpedEvent, source: Table): Table {
  const { cluster } = load;
  const existing = cluster.catalog.tables.get(targetOf(load, source));
  // One that still has the new stamp is this event's own, from an attempt that died.
  const replaces = existing && event.type === "CREATE_TABLE" && stampOf(existing) !== NEW_STAMP;
  if (replaces)
    dropTable(cluster, existing, {
      purge: true,
      keepWriteIds: true,
      keepData: isMirrored(existing) && isMirrored(source),
    });
  // Even an ALTER or an INSERT makes a missing table: a bootstrap skips one that is dropped while it runs.
  if (!existing || replaces) return createTable(cluster, localTable(load, source, undefined, NEW_STAMP));
  if (event.type !== "ALTER_TABLE") return existing;
  const altered = localTable(load, source, existing, NEW_STAMP);
  alterTable(cluster, altered);
  return altered;
}

function definePartitions(load: Load, event: DumpedEvent, exported: TableExport, table: Table): Partition[] {
  const { cluster } = load;
  const find = ({ values }: Partition): Partition | undefined => cluster.catalog.partitions.get(table, values);
  const wanted = exported.partitions
    .filter((partition) => isOlderThan(find(partition), event.id))
    .map((partition) => localPartition(load, { source: exported.table, local: table }, partition, NEW_STAMP));
  const missing = wanted.filter((partition) => !find(partition));
  for (const partition of wanted) if (find(partition)) alterPartition(cluster, table, partition);
  if (missing.length > 0) addPartitions(cluster, table, missing);
  return wanted;
}

/** Logs an INSERT of its own, so that a cluster further down a chain gets the files too. */
function* writePlain(load: Load, table: Table, { partition, files }: Arrival, replace: boolean): Operation {
  const { cluster, conf } = load;
  const { location } = (partition ?? table).sd;
  const wasEmpty = cluster.hdfs.listIfExists(location).length === 0;
  yield* deliver(load, { table, location, files, replace });
  if (!conf.flag("hive.metastore.dml.events") || (wasEmpty && files.length === 0)) return;
  const entries = localEntries(load, location, files);
  const tableObj = requireTable(cluster, table);
  cluster.events.log({ type: "INSERT", tableObj, partitionObj: partition, replace, files: entries }, table);
}

function* importTable(load: Load, event: DumpedEvent, exported: TableExport): Operation {
  const { table: source, replace } = exported;
  const copy = ownCopyOf(load, event, source);
  if (copy && !(yield* turnExternal(load, exported, copy))) return;
  const table = copy ? requireTable(load.cluster, copy) : defineTable(load, event, source);
  const partitions = definePartitions(load, event, exported, table);
  // A transactional table's files come with its commits.
  if (exported.metadataOnly || isMirrored(source) || isTransactional(source)) return;
  const arrivals = (isPartitioned(source) ? partitions : [undefined]).map((partition) => ({
    partition,
    files: readFileList(load.cluster.hdfs, dataDirectory(event.directory, source, partition)),
  }));
  if (isTransactional(table)) return yield* writeConverted(load, event.id, table, arrivals, replace);
  for (const arrival of arrivals) yield* writePlain(load, table, arrival, replace);
}

export const replayImport: Replayer = (load, event) => {
  // Hive parses the message too, and so fails on one that is damaged.
  if (event.payload) messageOf(event, ANY_MESSAGE);
  const exported = readTableExport(load.cluster.hdfs, event.directory);
  const table = targetOf(load, exported.table);
  return {
    tableName: table.tableName,
    plan: () => ({
      databases: [table.dbName],
      stamps: [{ table, partitions: exported.partitions.map(({ values }) => values) }],
      work: isNews(load, table, event.id) ? () => importTable(load, event, exported) : undefined,
    }),
  };
};
