// Hive's MoveTask: stages a statement's files, moves them into place, and tells the metastore. In Hive 4 a query
// writes a transactional table's files straight into place, so only the metastore is left to tell.

import { groupBy } from "../../../../collections/group-by.js";
import type { Budget } from "../../../../sim/budget.js";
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
import { onlyInserts, WriteComponents, type WrittenTarget } from "./write-components.js";

/** What a statement writes to one partition, or to an unpartitioned table. */
export interface PartitionOutput extends WrittenTarget {
  /** One for each of `operations`. Absent if the statement moves files without reading them. */
  tallies?(): readonly WrittenRows[];
  /** A partition may have another format than its table. */
  files(
    sd: StorageDescriptor,
    writeId: number | undefined,
    format: AcidFormat,
    isDirect: boolean,
    budget: Budget,
  ): readonly NewFile[];
}

export interface PublishOptions {
  readonly overwrite?: boolean;
  readonly logsFiles?: boolean;
  /** For a CTAS: the rows are all that the table has. */
  readonly isNewTable?: boolean;
  /** The statement only inserts, into a table or a static partition that it also reads. */
  readonly readsTarget?: boolean;
  /** The plan gathers no column statistics, even if it turns out only to insert. */
  readonly skipsColumns?: boolean;
}

interface Write {
  readonly context: StatementContext;
  readonly table: Table;
  readonly writeId: number | undefined;
  readonly overwrite: boolean;
  readonly logsFiles: boolean;
  readonly isNewTable: boolean;
  readonly isDirect: boolean;
  /** All the partitions get their files before the metastore hears of the new ones. */
  readonly isBatched: boolean;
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

/** The paths of each destination's new files, below its directory. */
type PathsByDestination = Map<MoveDestination, readonly string[]>;

function isUnregistered({ context, table }: Write, { partition }: MoveDestination): boolean {
  return partition !== undefined && !context.server.catalog.partitions.get(table, partition.values);
}

/**
 * The files that a write outside a transaction deletes. For a partition that the metastore does not know, Hive asks
 * neither INTO nor OVERWRITE: a dynamic write replaces the whole directory, and a static one the files of its own names.
 */
function replacedFiles(write: Write, destination: MoveDestination, location: string): string[] {
  const { server } = write.context;
  const { output, staged } = destination;
  const isKnown = !isUnregistered(write, destination);
  if (!write.overwrite && isKnown) return [];
  const present = server.hdfs
    .list(location)
    .map(({ name }) => name)
    .filter((name) => !isHidden(name));
  const documented = write.overwrite ? present : [];
  if (isKnown) return documented;
  const shipped = present.filter((name) => output.isDynamic || server.hdfs.exists(`${staged}/${name}`));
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
  return output.files(
    (partition ?? table).sd,
    writeId,
    acidFormatOf(context.server.profile),
    isDirect,
    context.server.sim.budget,
  );
}

/** Hive 4's direct insert. Gives the files' paths below the destination. */
function* writeInPlace(write: Write, destination: MoveDestination): Operation<string[]> {
  const { context, table } = write;
  const { hdfs } = context.server;
  const { partition } = destination;
  const { location } = (partition ?? table).sd;
  yield point("write.direct", pointContextOf(write, destination));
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
function moveIn(write: Write, destination: MoveDestination, location: string): string[] {
  const { staged } = destination;
  const { context, table, writeId, overwrite } = write;
  const { server } = context;
  const { hdfs } = server;
  hdfs.mkdirs(location);
  if (writeId === undefined) {
    for (const name of replacedFiles(write, destination, location))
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

function moveStaged(write: Write, destination: MoveDestination): string[] {
  const { output, partition } = destination;
  const { context, table, writeId, overwrite } = write;
  if (!write.isBatched) write.components.beforeFiles(output);
  const { location } = (partition ?? table).sd;
  const observers = writeId === undefined && !overwrite ? context.server.plainWriteObservers : [];
  const afterwards = observers.map((observer) => observer({ table, location }));
  const paths = moveIn(write, destination, location);
  for (const observe of afterwards) observe(paths);
  return paths;
}

function pointContextOf({ table }: Write, { partition }: MoveDestination): PointContext {
  return { table: table.tableName, detail: partition && partitionName(table, partition.values) };
}

/** Tells the metastore of the files, unless their partition is not there yet. Each branch's MoveTask makes an ALTER. */
function* announce(write: Write, destination: MoveDestination, paths: readonly string[], isAdded: boolean): Operation {
  const { output, partition } = destination;
  const { context, table, statistics } = write;
  const { server } = context;
  const moveTasks = Math.max(1, output.operations.length);
  const logsFiles = yield* reachWriteLog(write, pointContextOf(write, destination));
  assertUndisturbed(context, table);
  if (!partition) {
    // Hive creates a CTAS's table after the move, so it has none to alter.
    for (let left = write.isNewTable ? 0 : moveTasks; left > 0; left--)
      alterTable(server, touched(server, statistics.moved(requireTable(server, table))));
    if (logsFiles) logFiles(write, undefined, paths);
  } else if (!isUnregistered(write, destination)) {
    const current = (): Partition => requirePartition(server, table, partition.values);
    if (logsFiles) logFiles(write, current(), paths);
    const leavesItToStatistics = write.isBatched && autogathers(context, table);
    for (let left = isAdded || leavesItToStatistics ? 0 : moveTasks; left > 0; left--)
      alterPartition(server, table, touched(server, statistics.moved(current())));
  }
}

/** Adds the partitions that the metastore lacks, under one event, and gives their destinations. */
function addUnregistered(write: Write, batch: PathsByDestination): Set<MoveDestination> {
  const { context, table, statistics } = write;
  const missing = [...batch].filter(([destination]) => isUnregistered(write, destination));
  const partitions = missing.flatMap(([{ partition }, paths]) => (partition ? statistics.added(partition, paths) : []));
  if (partitions.length > 0) addPartitions(context.server, table, partitions, context.conf);
  return new Set(missing.map(([destination]) => destination));
}

/** `inPlace` has the paths of the files that a direct insert has written. */
function* publishBatch(write: Write, batch: readonly MoveDestination[], inPlace: PathsByDestination): Operation {
  const { context, table, writeId } = write;
  const moved: PathsByDestination = new Map();
  for (const destination of batch) {
    yield point("write.move", pointContextOf(write, destination));
    assertUndisturbed(context, table);
    const paths = inPlace.get(destination) ?? moveStaged(write, destination);
    moved.set(destination, paths);
    if (writeId === undefined && !table.temporary) yield* announce(write, destination, paths, false);
  }
  if (table.temporary) return;
  // The write log names a partition, and the cleaner finds an aborted delta through it, so it is added first.
  const added = addUnregistered(write, moved);
  if (writeId === undefined) return;
  for (const [destination, paths] of moved) {
    yield* announce(write, destination, paths, added.has(destination));
    // It may have been dropped at that point.
    addUnregistered(write, new Map([[destination, paths]]));
  }
}

function assertPartitionsAllowed({ conf }: StatementContext, outputs: readonly PartitionOutput[]): void {
  for (const { values = [] } of outputs) assertWhitelisted(conf, values);
  // Only a write with dynamic partitions can have no output.
  if (outputs.length > 0 || !conf.flag("hive.error.on.empty.partition")) return;
  throw new HiveException("This query creates no partitions. Set hive.error.on.empty.partition=false to allow that.");
}

function* publishAll(write: Write, destinations: readonly MoveDestination[]): Operation {
  const inPlace: PathsByDestination = new Map();
  for (const destination of write.isDirect ? destinations : [])
    inPlace.set(destination, yield* writeInPlace(write, destination));
  if (write.isBatched) yield* publishBatch(write, destinations, inPlace);
  else for (const destination of destinations) yield* publishBatch(write, [destination], inPlace);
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
    skipsColumns = false,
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
    outputs.every(({ tallies }) => tallies);
  const isBatched = server.capabilities.batchesDynamicPartitions && outputs.some((output) => output.isDynamic);
  const write = {
    context,
    table,
    overwrite,
    logsFiles,
    isNewTable,
    isDirect,
    isBatched,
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
    yield* isDirect || isBatched ? components.aroundBatch(outputs, moves) : components.around(outputs, moves);
    if (!gathers) return isNewTable ? statistics.afterUncountedCtas() : undefined;
    const gathered = destinations.flatMap(({ output, partition }) =>
      (output.tallies?.() ?? [undefined]).map((tally) => ({ partition, tally })),
    );
    const gathersColumns = (overwrite || onlyInserts(outputs)) && !skipsColumns;
    statistics.afterWrite(gathered, overwrite || isNewTable, gathersColumns);
  } finally {
    if (server.hdfs.knows(staging)) server.inspector.delete(staging);
  }
}
