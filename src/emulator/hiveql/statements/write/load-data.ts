// LOAD DATA moves files in as they are. With LOCAL it copies them. Files that do not fit the table's layout are inserted.

import { mapped } from "../../../../sim/operation.js";
import type { FoundFile } from "../../../hdfs/hdfs.js";
import { baseName, isHidden, isWithin } from "../../../hdfs/paths.js";
import { isPartitioned, isReplicationSource, isTransactional, kindOf } from "../../../metastore/objects/kinds.js";
import { qualifiedName, type StorageDescriptor, type Table } from "../../../metastore/objects/objects.js";
import { requireDatabase } from "../../../metastore/operations/databases.js";
import { codecOf } from "../../../storage/codec.js";
import { formatOf } from "../../../storage/formats.js";
import { FreeNames } from "../../../storage/free-names.js";
import { baseDirectory, deltaDirectory, isTaskFile, taskFile } from "../../../storage/layout.js";
import { partitionRow } from "../../../storage/schema.js";
import { GENERIC_ERROR, semanticError, UnsupportedError } from "../../../values/errors.js";
import type { PartitionSpec } from "../../ast/ddl.js";
import type { Compiler, StatementContext, StatementPlan } from "../../compiler.js";
import { expandGlob } from "../commands/glob.js";
import { fullSpecValues } from "../partition-specs.js";
import { needsWriteId } from "../resolve.js";
import { isStrict } from "../strict-mode.js";
import { insertRows, staticValues } from "./insert.js";
import { qualifyPath } from "./insert-directory.js";
import { type PartitionOutput, publish } from "./publish.js";
import { insertLocks, resolveTarget } from "./target.js";

/** The files that a glob matches, and those in the directories that it matches. */
function filesAt({ server: { hdfs } }: StatementContext, uri: string): FoundFile[] {
  const files = expandGlob(hdfs, uri)
    .filter((path) => !isHidden(baseName(path)))
    .flatMap((path) => hdfs.walk(path));
  if (files.length === 0) throw semanticError(GENERIC_ERROR, `Invalid path '${uri}': No files matching path ${uri}`);
  return files;
}

function checkFormat(
  { server, conf }: StatementContext,
  table: Table,
  sd: StorageDescriptor,
  files: readonly FoundFile[],
): void {
  const format = formatOf(sd);
  for (const { uri, status } of files) {
    const text = server.hdfs.read(uri);
    const found = /^([A-Z]+) \[/.exec(text)?.[1]?.toLowerCase() ?? "textfile";
    if (text !== "" && found !== format && conf.flag("hive.fileformat.check")) {
      throw semanticError(
        GENERIC_ERROR,
        `Unable to load data to destination table. Error: The file that you are trying to load does not match the file format of the destination table. Destination table is stored as ${format} but the file being loaded is not: ${uri}`,
      );
    }
    const records = kindOf(table) === "full-acid" ? status.decode(codecOf(table, sd, server.capabilities), uri) : [];
    if (records.some((record) => record.acid)) {
      throw semanticError(10413, `"${uri}" was created by Acid write - it cannot be loaded into another Acid table`);
    }
  }
}

/** Why the files cannot be moved in as they are, if so. */
function misfitOf(
  { conf }: StatementContext,
  table: Table,
  spec: PartitionSpec | undefined,
  files: readonly FoundFile[],
): string | undefined {
  if (isPartitioned(table) && !spec) return "into a partitioned table without a PARTITION clause";
  if (files.some(({ relativePath }) => relativePath.includes("/"))) return "from nested directories";
  // Without the strict check, Hive moves files of any name into a bucketed table.
  if (table.sd.numBuckets <= 0 || (kindOf(table) !== "full-acid" && !isStrict(conf, "bucketing"))) return undefined;
  if (spec?.some(({ value }) => value === undefined)) return "into dynamic partitions";
  const isNamedByBucket = files.every(({ uri }) => isTaskFile(baseName(uri)));
  return isNamedByBucket ? undefined : "into a bucketed table from files that are not named by bucket";
}

/** Hive 3 reads the files as a table whose last columns are the dynamic keys. It leaves them, and ignores OVERWRITE. */
function planAsInsert(
  context: StatementContext,
  table: Table,
  spec: PartitionSpec | undefined,
  files: readonly FoundFile[],
): StatementPlan {
  const fixed = spec ? staticValues(context, table, { partition: spec }) : [];
  const target = fixed.length === table.partitionKeys.length ? fixed : undefined;
  const width = table.sd.cols.length;
  const sd = { ...table.sd, cols: [...table.sd.cols, ...table.partitionKeys.slice(fixed.length)] };
  const codec = codecOf({ sd, parameters: {} }, sd, context.server.capabilities);
  const keys = partitionRow(table, fixed).slice(0, fixed.length);
  return {
    task: "query",
    writeIdsFor: needsWriteId(context, table),
    locks: insertLocks(context, table, false, isPartitioned(table) ? target : undefined),
    run: () => {
      const records = files.flatMap(({ uri, status }) => status.decode(codec, uri));
      return insertRows(
        context,
        table,
        records.map(({ row }) => row.toSpliced(width, 0, ...keys)),
        { target },
      );
    },
  };
}

/** Hive logs nothing for the table that a file is taken from, and keeps no copy of the file for change management. */
function checkNotReplicated({ server }: StatementContext, files: readonly FoundFile[]): void {
  const { databases, tables } = server.catalog;
  const owner = databases
    .names()
    .filter((name) => isReplicationSource(requireDatabase(server, name)))
    .flatMap((name) => tables.list(name))
    .find((table) => table.tableType === "MANAGED_TABLE" && files.some(({ uri }) => isWithin(uri, table.sd.location)));
  if (!owner) return;
  const name = qualifiedName(owner);
  if (server.departs("load-data-takes-replicated-file", `let LOAD DATA take files from ${name}, with no event or copy`))
    return;
  throw semanticError(GENERIC_ERROR, `Cannot move files out of ${name}, which is replicated. A real build would.`);
}

export const compileLoadData: Compiler<"load-data"> = (context, statement) => {
  const { hdfs } = context.server;
  const { overwrite, local } = statement;
  const table = resolveTarget(context, statement.table);
  const source = qualifyPath(context, statement.path, local);
  const files = filesAt(context, source);
  if (table.sd.storedAsSubDirectories)
    throw semanticError(10195, "A stored-as-directories table cannot be used as target for LOAD");
  const misfit = misfitOf(context, table, statement.partition, files);
  if (misfit && !context.server.capabilities.loadAsInsert) throw new UnsupportedError(`LOAD DATA ${misfit}`);
  if (misfit) return planAsInsert(context, table, statement.partition, files);
  const values = statement.partition && fullSpecValues(context, table, statement.partition);
  const { sd } = (values && context.server.catalog.partitions.get(table, values)) || table;
  checkFormat(context, table, sd, files);
  if (files.some(({ uri }) => isWithin(uri, table.sd.location) || isWithin(uri, sd.location))) {
    throw semanticError(GENERIC_ERROR, `Cannot load ${statement.path}: it is inside the table's own directory`);
  }
  if (!local) checkNotReplicated(context, files);
  const renames = kindOf(table) === "full-acid" && table.sd.numBuckets <= 0;
  // A glob can match files of one name in several directories.
  const taken = new Set<string>();
  const free = new FreeNames((each) => taken.has(each));
  const names = files.map(({ uri }, index) => {
    const name = renames ? taskFile(index) : free.first(baseName(uri));
    taken.add(name);
    return name;
  });
  const output: PartitionOutput = {
    values,
    operations: [overwrite ? "u" : "i"],
    files: (_, writeId) => {
      const statementId = context.txn?.nextStatementId();
      const directory =
        writeId && (overwrite ? baseDirectory(writeId) : deltaDirectory("delta", writeId, writeId, statementId));
      return files.map(({ uri }, index) => ({
        relativePath: `${directory ? `${directory}/` : ""}${names[index]}`,
        text: hdfs.read(uri),
      }));
    },
  };
  return {
    task: "move",
    writeIdsFor: needsWriteId(context, table),
    locks: insertLocks(context, table, overwrite, values),
    run: () =>
      mapped(publish(context, table, [output], { overwrite }), () => {
        if (local) return;
        for (const { uri } of files) hdfs.delete(uri);
        // To overwrite plain files, Hive moves a lone source directory itself.
        const [only, ...more] = overwrite && !isTransactional(table) ? expandGlob(hdfs, source) : [];
        if (only && more.length === 0 && hdfs.listIfExists(only).length === 0) hdfs.delete(only);
      }),
  };
};
