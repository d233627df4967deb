// Hive's MoveTask: stages a statement's files, moves them into place, and tells the metastore. In Hive 4 a query
// writes a transactional table's files straight into place, and only the last is left to do.

import { groupBy } from "../../../../collections/group-by.js";
import type { Operation, PointContext } from "../../../../sim/operation.js";
import { InjectedError } from "../../../../sim/process.js";
import { baseName, isHidden, parentOf } from "../../../hdfs/paths.js";
import { isTrue } from "../../../metastore/objects/kinds.js";
import type { Partition, StorageDescriptor, Table } from "../../../metastore/objects/objects.js";
import { partitionName } from "../../../metastore/objects/partition-names.js";
import { alterTable, touched } from "../../../metastore/operations/alter-table.js";
import { deleteData, encodeFileEntry } from "../../../metastore/operations/change-management.js";
import { assertWhitelisted } from "../../../metastore/operations/partition-whitelist.js";
import {
  addPartitions,
  alterPartition,
  newPartition,
  requirePartition,
} from "../../../metastore/operations/partitions.js";
import { requireTable } from "../../../metastore/operations/tables.js";
import { logWrite } from "../../../metastore/txn/write-log.js";
import { point } from "../../../runtime/points.js";
import type { AcidFormat } from "../../../storage/acid/acid-format.js";
import { acidFormatOf } from "../../../storage/acid/acid-formats.js";
import { freeNameIn } from "../../../storage/free-names.js";
import { stagingDirectory } from "../../../storage/staging.js";
import type { NewFile } from "../../../storage/writer.js";
import { HiveException } from "../../../values/errors.js";
import type { StatementContext } from "../../compiler.js";
import { assertUndisturbed, txnFor } from "../resolve.js";
import { autogathers, StatsTask, type WrittenRows } from "./gather-statistics.js";
import { WriteComponents, type WrittenTarget } from "./write-components.js";

/** What a statement writes to one partition, or to an unpartitioned table. */
export interface PartitionOutput extends WrittenTarget {
  /** Absent if the statement moves files without reading them. */
  tally?(): WrittenRows;
  /** A partition may have another format than its table. */
  files(sd: StorageDescriptor, writeId: number | undefined, format: AcidFormat, isDirect: boolean): readonly NewFile[];
}

export interface PublishOptions {
  readonly overwrite?: boolean;
  readonly logsFiles?: boolean;
  /** For a CTAS: the rows are all that the table has. */
  readonly isNewTable?: boolean;
  /** The statement only inserts, into a table or a static partition that it also reads. */
  readonly readsTarget?: boolean;
  /** The rows chose the partitions. */
  readonly isDynamic?: boolean;
}

interface Write {
  readonly context: StatementContext;
  readonly table: Table;
  readonly writeId: number | undefined;
  readonly overwrite: boolean;
  readonly logsFiles: boolean;
  readonly isNewTable: boolean;
  readonly isDynamic: boolean;
  readonly isDirect: boolean;
  readonly statistics: StatsTask;
  readonly components: WriteComponents;
}

/** Where one output goes. */
interface MoveDestination {
  readonly output: PartitionOutput;
  /** The partition may not be in the metastore yet. */
  readonly partition: Partition | undefined;
  /** Where the output's files are in the staging directory. */
  readonly staged: string;
}

/**
 * The files that a write outside a transaction deletes. For a partition that the metastore does not know, Hive asks
 * neither INTO nor OVERWRITE: a dynamic write replaces the whole directory, and a static one the files of its own names.
 */
function replacedFiles(write: Write, staged: string, location: string, isUnregistered: boolean): string[] {
  const { server } = write.context;
  if (!write.overwrite && !isUnregistered) return [];
  const present = server.hdfs
    .list(location)
    .map(({ name }) => name)
    .filter((name) => !isHidden(name));
  const documented = write.overwrite ? present : [];
  if (!isUnregistered) return documented;
  const shipped = present.filter((name) => write.isDynamic || server.hdfs.exists(`${staged}/${name}`));
  if (shipped.length === documented.length) return documented;
  const effect = `replaced ${shipped.length} of the ${present.length} files in ${location}, which was no partition`;
  return server.departs("unregistered-partition-files", effect) ? shipped : documented;
}

function traceWritten({ context: { server, txn }, table }: Write, path: string): void {
  server.sim.emit({ type: "written", database: table.dbName, table: table.tableName, path, txnId: txn?.id });
}

function filesOf(
  { context, table, writeId, isDirect }: Write,
  { output, partition }: MoveDestination,
): readonly NewFile[] {
  return output.files((partition ?? table).sd, writeId, acidFormatOf(context.server.profile), isDirect);
}

/** Hive 4's direct insert. Gives the files' paths below the destination. */
function* writeInPlace(write: Write, destination: MoveDestination): Operation<string[]> {
  const { context, table } = write;
  const { hdfs } = context.server;
  const { partition } = destination;
  const { location } = (partition ?? table).sd;
  yield point("write.direct", { table: table.tableName, detail: partition && partitionName(table, partition.values) });
  assertUndisturbed(context, table);
  hdfs.mkdirs(location);
  const byDirectory = groupBy(filesOf(write, destination), ({ relativePath }) =>
    parentOf(`${location}/${relativePath}`),
  );
  return [...byDirectory].flatMap(([directory, files]) => {
    // A second INSERT OVERWRITE in one transaction writes the same base again.
    hdfs.delete(directory);
    for (const { relativePath, text } of files) hdfs.write(`${location}/${relativePath}`, text);
    traceWritten(write, directory);
    return hdfs.walk(directory).map((file) => `${baseName(directory)}/${file.relativePath}`);
  });
}

/** Gives the files' paths below `location`, under the names that they end up with. */
function moveIn(write: Write, staged: string, location: string, isUnregistered: boolean): string[] {
  const { context, table, writeId, overwrite } = write;
  const { server } = context;
  const { hdfs } = server;
  hdfs.mkdirs(location);
  if (writeId === undefined) {
    for (const name of replacedFiles(write, staged, location, isUnregistered))
      deleteData(server, table, `${location}/${name}`, isTrue(table.parameters, "auto.purge"));
    if (overwrite) traceWritten(write, location);
  }
  return hdfs.listIfExists(staged).flatMap(({ name, isDirectory }) => {
    const target = `${location}/${isDirectory ? name : freeNameIn(hdfs, location, name)}`;
    // A second INSERT OVERWRITE in one transaction writes the same base again.
    if (isDirectory) hdfs.delete(target);
    hdfs.rename(`${staged}/${name}`, target);
    traceWritten(write, target);
    return isDirectory ? hdfs.walk(target).map((file) => `${name}/${file.relativePath}`) : [baseName(target)];
  });
}

function logFiles(write: Write, partition: Partition | undefined, paths: readonly string[]): void {
  const { context, writeId, overwrite } = write;
  const { server, conf, txn } = context;
  if (!write.logsFiles || !conf.flag("hive.metastore.dml.events") || (paths.length === 0 && !overwrite)) return;
  const table = requireTable(server, write.table);
  const { location } = (partition ?? table).sd;
  const files = paths.map((relativePath) =>
    encodeFileEntry(server, { uri: `${location}/${relativePath}`, relativePath }),
  );
  if (txn && writeId !== undefined) logWrite(server, txn.id, { writeId, table, partition, files });
  else
    server.events.log({ type: "INSERT", tableObj: table, partitionObj: partition, replace: overwrite, files }, table);
}

/** Tells whether the files get logged. An error that is injected here is one of the INSERT into the write log. */
function* reachWriteLog({ context, writeId }: Write, where: PointContext): Operation<boolean> {
  try {
    yield point("write.log", where);
    return true;
  } catch (error) {
    const { server, conf } = context;
    const hasWriteLog =
      writeId !== undefined && server.capabilities.txnEvents && conf.flag("hive.metastore.dml.events");
    const effect = `swallowed an error while it logged the files of write id ${writeId} of ${where.table}`;
    if (error instanceof InjectedError && hasWriteLog && server.departs("write-log-error-swallowed", effect))
      return false;
    throw error;
  }
}

function moveStaged(write: Write, { output, partition, staged }: MoveDestination, isUnregistered: boolean): string[] {
  const { context, table, writeId, overwrite } = write;
  write.components.beforeFiles(output);
  const { location } = (partition ?? table).sd;
  const observers = writeId === undefined && !overwrite ? context.server.plainWriteObservers : [];
  const afterwards = observers.map((observer) => observer({ table, location }));
  const paths = moveIn(write, staged, location, isUnregistered);
  for (const observe of afterwards) observe(paths);
  return paths;
}

/** `inPlace` has the paths of the files that a direct insert has written there. */
function* publishOne(write: Write, destination: MoveDestination, inPlace: readonly string[] | undefined): Operation {
  const { output, partition } = destination;
  const { context, table, writeId, statistics } = write;
  const { server } = context;
  const name = partition && partitionName(table, partition.values);
  const where = { table: table.tableName, detail: name };
  const exists = (): boolean => !partition || server.catalog.partitions.get(table, partition.values) !== undefined;

  yield point("write.move", where);
  assertUndisturbed(context, table);
  const paths = inPlace ?? moveStaged(write, destination, !exists());
  if (table.temporary) return;
  // The cleaner finds an aborted delta only through its partition, so the partition is added before the next point.
  const addedEmpty = partition !== undefined && writeId !== undefined && !exists();
  if (addedEmpty) addPartitions(server, table, [statistics.added(partition)], context.conf);

  const logsFiles = yield* reachWriteLog(write, where);
  assertUndisturbed(context, table);
  if (!partition) {
    // Hive creates a CTAS's table after the move, so it has none to alter.
    if (!write.isNewTable) alterTable(server, touched(server, statistics.moved(requireTable(server, table))));
    if (logsFiles) logFiles(write, undefined, paths);
  } else if (!exists()) {
    addPartitions(server, table, [statistics.added(partition)], context.conf);
  } else {
    const current = requirePartition(server, table, partition.values);
    if (logsFiles) logFiles(write, current, paths);
    const leavesItToStatistics =
      output.isDynamic && !server.capabilities.altersDynamicPartitions && autogathers(context, table);
    if (!addedEmpty && !leavesItToStatistics) alterPartition(server, table, touched(server, statistics.moved(current)));
  }
}

function assertPartitionsAllowed({ conf }: StatementContext, outputs: readonly PartitionOutput[]): void {
  for (const { values = [] } of outputs) assertWhitelisted(conf, values);
  // Only a write with dynamic partitions can have no output.
  if (outputs.length > 0 || !conf.flag("hive.error.on.empty.partition")) return;
  throw new HiveException("This query creates no partitions. Set hive.error.on.empty.partition=false to allow that.");
}

function* publishAll(write: Write, destinations: readonly MoveDestination[]): Operation {
  const inPlace: string[][] = [];
  if (write.isDirect) for (const destination of destinations) inPlace.push(yield* writeInPlace(write, destination));
  for (const [index, destination] of destinations.entries()) yield* publishOne(write, destination, inPlace[index]);
}

/** A crash leaves the staging directory behind. Any other failure removes it. */
export function* publish(
  context: StatementContext,
  table: Table,
  outputs: readonly PartitionOutput[],
  {
    overwrite = false,
    logsFiles = true,
    isNewTable = false,
    readsTarget = false,
    isDynamic = false,
  }: PublishOptions = {},
): Operation {
  const { server } = context;
  assertUndisturbed(context, table);
  assertPartitionsAllowed(context, outputs);
  const writeId = txnFor(context, table)?.writeId(table);
  const statistics = new StatsTask(context, table, writeId);
  const components = new WriteComponents(context, table, writeId, readsTarget);
  const isDirect =
    writeId !== undefined &&
    context.conf.flag("hive.acid.direct.insert.enabled") &&
    outputs.every(({ tally }) => tally);
  const write = {
    context,
    table,
    overwrite,
    logsFiles,
    isNewTable,
    isDynamic,
    isDirect,
    writeId,
    statistics,
    components,
  };
  const gathers = autogathers(context, table);
  const staging = stagingDirectory(server, table.sd.location);
  const destinations = outputs.map((output): MoveDestination => {
    const { values } = output;
    const partition = values && (server.catalog.partitions.get(table, values) ?? newPartition(server, table, values));
    const staged = `${staging}/-ext-10000${values ? `/${partitionName(table, values)}` : ""}`;
    return { output, partition, staged };
  });
  try {
    for (const destination of isDirect ? [] : destinations) {
      const { staged } = destination;
      for (const file of filesOf(write, destination)) server.hdfs.write(`${staged}/${file.relativePath}`, file.text);
    }
    const moves = publishAll(write, destinations);
    yield* isDirect ? components.aroundDirect(outputs, moves) : components.around(outputs, moves);
    if (!gathers) return;
    const gathered = destinations.map(({ output, partition }) => ({ partition, tally: output.tally?.() }));
    const onlyInserts = overwrite || outputs.every(({ operations }) => operations.every((each) => each === "i"));
    statistics.afterWrite(gathered, overwrite || isNewTable, onlyInserts);
  } finally {
    if (server.hdfs.knows(staging)) server.inspector.delete(staging);
  }
}
