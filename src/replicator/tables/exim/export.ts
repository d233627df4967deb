// EXPORT TABLE copies a table's definition and what a reader sees of its files. It logs no event of its own.

import { isHidden } from "../../../emulator/api/hdfs.js";
import {
  assertUndisturbed,
  type Compiler,
  locksOn,
  matchingPartitions,
  type PartitionSpec,
  point,
  resolveTable,
  type StatementContext,
  txnFor,
} from "../../../emulator/api/hiveql.js";
import {
  isMaterializedView,
  isNonNative,
  isPartitioned,
  kindOf,
  LAST_REPL_ID,
  type Metastore,
  type Partition,
  type Table,
  withParameters,
} from "../../../emulator/api/metastore.js";
import { acidState, plainFiles, readRows } from "../../../emulator/api/storage.js";
import type { Transaction, ValidWriteIds } from "../../../emulator/api/txn.js";
import { HiveException, semanticError, UnsupportedError } from "../../../emulator/api/values.js";
import type { Operation } from "../../../sim/operation.js";
import { withoutReplicationState } from "../../context/repl-state.js";
import { writeExported } from "../../format/export-directory.js";
import { dataDirectory } from "../../format/table-export.js";

function chosenPartitions(context: StatementContext, table: Table, spec?: PartitionSpec): readonly Partition[] {
  if (!spec) return context.server.catalog.partitions.list(table);
  if (spec.some(({ value }) => value === undefined))
    throw semanticError(10006, "Partition not found - Dynamic partitions not allowed");
  const partitions = matchingPartitions(context, table, spec);
  if (partitions.length > 0) return partitions;
  throw semanticError(10006, `Partition not found {${spec.map(({ name, value }) => `${name}=${value}`).join(", ")}}`);
}

/** Strips the replication state. As in Hive, `repl.last.id` stays unless the export goes through a temporary copy. */
function asExported<T extends Table | Partition>(object: T, keepsLastReplId: boolean): T {
  const lastReplId = keepsLastReplId ? object.parameters[LAST_REPL_ID] : undefined;
  return withParameters(withoutReplicationState(object), { [LAST_REPL_ID]: lastReplId });
}

/** Hive 3 accepts a directory with files. It overwrites those of the same name, and an IMPORT reads the others too. */
function assertUsableTarget({ hdfs, capabilities }: Metastore, directory: string): void {
  const status = hdfs.stat(directory);
  const isEmpty = (): boolean => hdfs.list(directory).every(({ name }) => isHidden(name));
  if (!status || (status.isDirectory && (!capabilities.exportNeedsEmptyDirectory || isEmpty()))) return;
  const wanted = status.isDirectory ? "an empty directory" : "a directory";
  throw new HiveException(`Invalid path: Target is not ${wanted} : ${directory}`, 10027);
}

/** A file is read only when its turn comes, since a directory's files may not fit in the heap together. */
interface ExportedFile {
  readonly relativePath: string;
  read(): string;
}

function filesToExport(
  source: Metastore,
  table: Table,
  partition?: Partition,
  writeIds?: ValidWriteIds,
): ExportedFile[] {
  const { hdfs } = source;
  const { sd } = partition ?? table;
  const copies = (name: string, prefix = ""): ExportedFile[] =>
    hdfs
      .walk(`${sd.location}/${name}`)
      .map(({ uri }) => ({ relativePath: prefix + uri.slice(sd.location.length + 1), read: () => hdfs.read(uri) }));
  if (!writeIds) return hdfs.listIfExists(sd.location).flatMap(({ name }) => (isHidden(name) ? [] : copies(name)));
  if (kindOf(table) === "full-acid") {
    // ROW__IDs mean nothing in another table, so the rows are written again without them.
    const rows = readRows(source, table, partition, writeIds).flatMap(({ records }) => records.map(({ row }) => row));
    const files = rows.length > 0 ? plainFiles(table, sd, "", rows, source.sim.budget) : [];
    return files.map(({ relativePath, text }) => ({ relativePath, read: () => text }));
  }
  // The prefix keeps a reader from taking this table's write ids for the importing table's.
  const { base, deltas, originals } = acidState(hdfs, sd.location, writeIds);
  return [
    ...originals.flatMap((name) => copies(name)),
    ...[base ?? [], deltas].flat().flatMap(({ name }) => copies(name, "export_old_")),
  ];
}

function* exportTable(
  context: StatementContext,
  table: Table,
  chosen: readonly Partition[],
  directory: string,
  txn: Transaction | undefined,
): Operation {
  const { hdfs } = context.server;
  const isRewritten = txn !== undefined && kindOf(table) === "full-acid";
  assertUsableTarget(context.server, directory);
  if (isNonNative(table))
    throw new HiveException("The existing table is not compatible with the Export/Import spec.", 10120);
  const writeIds = txn?.validWriteIds(table);
  // Hive fills its temporary copy by a dynamic insert, which makes no partition without rows.
  const partitions = chosen.filter(
    (partition) =>
      !isRewritten || readRows(context.server, table, partition, writeIds).some(({ records }) => records.length > 0),
  );
  // As in Hive, the metadata is written before the files. So an export that died imports without an error, and with too
  // few rows.
  writeExported(hdfs, directory, {
    table: asExported(table, !isRewritten),
    partitions: partitions.map((partition) => asExported(partition, !isRewritten)),
  });
  for (const partition of isPartitioned(table) ? partitions : [undefined]) {
    const target = dataDirectory(directory, table, partition);
    yield point("query.read", { table: table.tableName, detail: (partition ?? table).sd.location });
    assertUndisturbed(context, table);
    const files = filesToExport(context.server, table, partition, writeIds);
    hdfs.mkdirs(target);
    for (const { relativePath, read } of files) hdfs.write(`${target}/${relativePath}`, read());
  }
}

export const compileExport: Compiler<"export"> = (context, statement) => {
  const { hdfs, capabilities } = context.server;
  const table = resolveTable(context, statement.table);
  if (kindOf(table) === "view" || isMaterializedView(table)) throw new UnsupportedError("EXPORT of a view");
  const directory = hdfs.qualify(statement.path);
  const chosen = chosenPartitions(context, table, statement.partition);
  // HDP 2.6.5 copies an ACID table's directories as they are, whatever has committed.
  const txn = capabilities.acidExport ? txnFor(context, table) : undefined;
  return {
    task: "export",
    locks: locksOn(table, "SHARED_READ"),
    run: () => exportTable(context, table, chosen, directory, txn),
  };
};
