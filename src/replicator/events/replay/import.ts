// Hive's import path, which CREATE_TABLE, ALTER_TABLE, ADD_PARTITION, ALTER_PARTITION and INSERT share.

import * as z from "zod";
import {
  addPartitions,
  alterPartition,
  alterTable,
  createTable,
  dropTable,
  isPartitioned,
  isTransactional,
  type Partition,
  qualifiedName,
  requireTable,
  type Table,
} from "../../../emulator/api/metastore.js";
import { nextWriteId } from "../../../emulator/api/txn.js";
import type { Operation } from "../../../sim/operation.js";
import { awaitsEvent, type Load, targetRefOf } from "../../context/load.js";
import { lastReplIdOf, NEW_OBJECT_ID, shouldReplay } from "../../context/repl-state.js";
import { deliver, targetFileEntries } from "../../copy/deliver.js";
import { readFileList, readTableExport, type TableExport } from "../../format/table-export.js";
import { isMirrored, targetPartition, targetTable } from "../../tables/target-definition.js";
import { type Arrival, writeConverted } from "./converted.js";
import { type DumpedEvent, messageOf, type Replayer, shouldReplayOnTable } from "./replayer.js";
import { tableTurningExternal, turnExternal } from "./turn-external.js";

const ANY_MESSAGE = z.object({});

/** Where events stamp tables, one that is still at NEW_OBJECT_ID was created by this very event, in a load that died. */
function isHalfCreated({ target }: Load, existing: Table): boolean {
  return target.capabilities.stampsTables && lastReplIdOf(existing) === NEW_OBJECT_ID;
}

/**
 * A CREATE_TABLE event that finds its table drops it first. Hive gives that drop no database, so it goes to the
 * session's. This runs the misplaced drop, and tells whether `meant` was missed.
 */
function dropMissesTable(load: Load, meant: Table, eventId: number): boolean {
  const { target, sessionDatabase: dbName } = load;
  if (dbName === meant.dbName) return false;
  const namesake = target.catalog.tables.get({ dbName, tableName: meant.tableName });
  const stamped = target.capabilities.stampsTables ? namesake : target.catalog.databases.get(dbName);
  if (namesake && !namesake.tableType.endsWith("VIEW") && shouldReplay(stamped, eventId)) {
    const effect = `dropped ${qualifiedName(namesake)} in place of ${qualifiedName(meant)}`;
    if (target.departs("create-event-drops-namesake", effect)) dropTable(target, namesake, { purge: false });
  } else if (!isHalfCreated(load, meant)) {
    target.departs("create-event-drops-namesake", `altered ${qualifiedName(meant)}, which it meant to create anew`);
  }
  return target.has("create-event-drops-namesake");
}

function defineTable(load: Load, event: DumpedEvent, dumped: Table): Table {
  const { target } = load;
  const existing = target.catalog.tables.get(targetRefOf(load, dumped));
  const meetsItsTable = existing !== undefined && event.type === "CREATE_TABLE";
  const isOnlyAltered = meetsItsTable && dropMissesTable(load, existing, event.id);
  const isRecreated = meetsItsTable && !isOnlyAltered;
  const losesWriteIds =
    isRecreated &&
    isTransactional(dumped) &&
    nextWriteId(target, existing) > 1 &&
    target.departs(
      "retried-ctas-loses-write-id",
      `dropped ${qualifiedName(existing)} with its write ids, to create it again`,
    );
  const replaces = isRecreated && (losesWriteIds || !isHalfCreated(load, existing));
  if (replaces)
    dropTable(target, existing, {
      purge: true,
      keepWriteIds: !losesWriteIds,
      keepData: isMirrored(existing) && isMirrored(dumped),
    });
  // Even an ALTER or an INSERT creates a missing table, as a bootstrap skips a table that is dropped meanwhile.
  if (!existing || replaces) return createTable(target, targetTable(load, dumped, undefined, NEW_OBJECT_ID));
  if (event.type !== "ALTER_TABLE" && !isOnlyAltered) return existing;
  const altered = targetTable(load, dumped, existing, NEW_OBJECT_ID);
  alterTable(target, altered);
  return altered;
}

function definePartitions(load: Load, event: DumpedEvent, exported: TableExport, table: Table): Partition[] {
  const { target } = load;
  const find = ({ values }: Partition): Partition | undefined => target.catalog.partitions.get(table, values);
  const wanted = exported.partitions
    .filter((partition) => awaitsEvent(load, find(partition), event.id))
    .map((partition) => targetPartition(load, { dumped: exported.table, onTarget: table }, partition, NEW_OBJECT_ID));
  const missing = wanted.filter((partition) => !find(partition));
  for (const partition of wanted) if (find(partition)) alterPartition(target, table, partition);
  if (missing.length > 0) addPartitions(target, table, missing);
  return wanted;
}

/** Delivers the files and logs an INSERT on the target, so that the next cluster of a chain gets them too. */
function* writePlain(load: Load, table: Table, { partition, files }: Arrival, replace: boolean): Operation {
  const { target, conf } = load;
  const { location } = (partition ?? table).sd;
  const wasEmpty = target.hdfs.listIfExists(location).length === 0;
  yield* deliver(load, { table, location, files, replace });
  if (!conf.flag("hive.metastore.dml.events") || (wasEmpty && files.length === 0)) return;
  const entries = targetFileEntries(load, location, files);
  const tableObj = requireTable(target, table);
  target.events.log({ type: "INSERT", tableObj, partitionObj: partition, replace, files: entries }, table);
}

function* importTable(load: Load, event: DumpedEvent, exported: TableExport): Operation {
  const { table: dumped, replace } = exported;
  const managed = tableTurningExternal(load, event, dumped);
  if (managed && !(yield* turnExternal(load, exported, managed))) return;
  const table = managed ? requireTable(load.target, managed) : defineTable(load, event, dumped);
  const partitions = definePartitions(load, event, exported, table);
  // A transactional table's files come with its commits.
  if (exported.metadataOnly || isMirrored(dumped) || isTransactional(dumped)) return;
  const arrivals = (isPartitioned(dumped) ? partitions : [undefined]).map((partition) => ({
    partition,
    files: readFileList(load.target.hdfs, load.layout.eventListDirectory(event.directory, dumped, partition)),
  }));
  if (isTransactional(table)) return yield* writeConverted(load, event.id, table, arrivals, replace);
  for (const arrival of arrivals) yield* writePlain(load, table, arrival, replace);
}

export const replayImport: Replayer = (load, event) => {
  // Hive parses the message too, and so fails on one that is damaged.
  if (event.payload) messageOf(event, ANY_MESSAGE);
  const exported = readTableExport(load.target.hdfs, event.directory);
  const table = targetRefOf(load, exported.table);
  return {
    tableName: table.tableName,
    plan: () => ({
      databases: [table.dbName],
      advances: [{ table, partitions: exported.partitions.map(({ values }) => values) }],
      work: shouldReplayOnTable(load, table, event.id) ? () => importTable(load, event, exported) : undefined,
    }),
  };
};
