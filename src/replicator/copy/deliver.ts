// Hive's ReplCopyTask and MoveTask: fetch the listed files into a staging directory, then move them in.

import { groupBy } from "../../collections/group-by.js";
import { baseName, isHidden } from "../../emulator/api/hdfs.js";
import {
  cmPath,
  deleteData,
  encodeFileEntry,
  type FileEntry,
  isReplicationSource,
  isTransactional,
  qualifiedName,
  recycle,
  requireTable,
  type Table,
} from "../../emulator/api/metastore.js";
import { freeNameIn, stagingDirectory } from "../../emulator/api/storage.js";
import { asTask, HiveError, HiveException } from "../../emulator/api/values.js";
import type { Operation } from "../../sim/operation.js";
import { replError } from "../context/errors.js";
import type { Load } from "../context/load.js";
import { point } from "../context/points.js";
import { withFileRetries } from "./retry.js";

const COPY_PASSES = 5;

export function relativePathOf({ uri, subdirectory }: FileEntry): string {
  return subdirectory === "" ? baseName(uri) : `${subdirectory}/${baseName(uri)}`;
}

/** Where the dumped bytes are now: at the source's path if that is unchanged, or else under change management. */
function findCopy({ target }: Load, { uri, checksum, cmRoot }: FileEntry): string {
  const { hdfs } = target;
  if (checksum === "") return uri;
  const status = hdfs.stat(uri);
  if (status && !status.isDirectory && !status.underConstruction && hdfs.checksum(uri) === checksum) return uri;
  const kept = cmRoot === "" ? undefined : cmPath(cmRoot, baseName(uri), checksum);
  if (kept === undefined || !hdfs.exists(kept)) throw replError(target, "FILE_MISSING_FROM_SRC_AND_CM_PATH", uri);
  return kept;
}

function* attemptCopy(load: Load, file: FileEntry, to: string, tableName: string | undefined): Operation {
  const { hdfs, sim, name } = load.target;
  yield point("load.copy-file", { table: tableName, detail: relativePathOf(file) });
  const from = findCopy(load, file);
  hdfs.copyFile(from, to);
  sim.emit({ type: "file-copied", from, to, fromCm: from !== file.uri }, name);
}

export function copyFile(load: Load, file: FileEntry, to: string, tableName?: string): Operation {
  function* attempt(pass: number): Operation {
    yield* attemptCopy(load, file, to, tableName);
    // Hive verifies each attempt at the start of the next, so the last one fails even if the file is in place.
    if (pass === COPY_PASSES) throw new HiveException(`No attempt was left to verify ${to}`);
  }
  return asTask("copy", withFileRetries(load.target, COPY_PASSES, attempt));
}

export interface Delivery {
  readonly table: Table;
  /** The table's directory, or a partition's. */
  readonly location: string;
  readonly files: readonly FileEntry[];
  /** The files take the place of all that is there. */
  readonly replace: boolean;
  /** Runs once the files are copied, and again before each is moved. It may throw to stop the delivery. */
  readonly prepare?: () => void;
}

function clear({ target }: Load, { table, location }: Delivery): void {
  for (const { name } of target.hdfs.listIfExists(location)) {
    if (!isHidden(name)) deleteData(target, table, `${location}/${name}`, true);
  }
}

/** In a chain, an event of the target's own may still name a file that a delivered one will replace. */
function keepReplacedFiles({ target }: Load, { table, location, files }: Delivery): void {
  const { hdfs, catalog } = target;
  const database = catalog.databases.get(table.dbName);
  if (isTransactional(table) || !database || !isReplicationSource(database)) return;
  for (const file of files) {
    const uri = `${location}/${relativePathOf(file)}`;
    if (hdfs.stat(uri)?.isDirectory !== false || hdfs.checksum(uri) === file.checksum) continue;
    const effect = `replaced ${uri}, and kept no copy under change management`;
    if (!target.departs("replaced-file-not-recycled", effect)) recycle(target, table, uri, "copy");
  }
}

function* moveIn(load: Load, delivery: Delivery, staging: string): Operation {
  const { target } = load;
  const { hdfs } = target;
  const { table, location, prepare } = delivery;
  let clears = delivery.replace;
  for (const { name } of hdfs.listIfExists(staging)) {
    yield point("load.move", { table: table.tableName, detail: name });
    requireTable(target, table);
    prepare?.();
    if (clears) clear(load, delivery);
    clears = false;
    const keepsBoth =
      !isTransactional(table) &&
      hdfs.exists(`${location}/${name}`) &&
      target.departs("HIVE-17608", `kept a second copy of ${name} in ${qualifiedName(table)}`);
    const destination = `${location}/${keepsBoth ? freeNameIn(hdfs, location, name) : name}`;
    const replacesDelta = isTransactional(table) && hdfs.exists(destination);
    hdfs.delete(destination);
    // Without the quirk no point lies between the delete and the rename, so a reader never misses the delta.
    const effect = `deleted ${name} of ${qualifiedName(table)} before it moved the new copy in`;
    if (replacesDelta && target.departs("repeated-commit-deletes-deltas", effect)) {
      yield point("load.move", { table: table.tableName, detail: `${name}, whose old copy is deleted` });
      requireTable(target, table);
      hdfs.delete(destination);
    }
    hdfs.rename(`${staging}/${name}`, destination);
  }
  if (clears) clear(load, delivery);
}

/** Hive 4 copies several directories in parallel, and never asks how those copies ended. */
function* copyFiles(load: Load, { table, files }: Delivery, to: string): Operation {
  const { target } = load;
  const byDirectory = groupBy(target.capabilities.parallelCopies ? files : [], ({ subdirectory }) => subdirectory);
  const isParallel = byDirectory.size > 1;
  for (const [subdirectory, some] of isParallel ? byDirectory : new Map([["", files]])) {
    try {
      for (const file of some) yield* copyFile(load, file, `${to}/${relativePathOf(file)}`, table.tableName);
    } catch (error) {
      const effect = `ignored that the copy of ${subdirectory || "the files"} of ${qualifiedName(table)} had failed`;
      if (!isParallel || !(error instanceof HiveError) || !target.departs("lost-deltas", effect)) throw error;
      target.hdfs.mkdirs(`${to}/${subdirectory}`);
    }
  }
}

/** Copies the files into a table or partition. Only a crash leaves the staging directory behind. */
export function* deliver(load: Load, delivery: Delivery): Operation {
  const { target, conf } = load;
  const { table, location, prepare } = delivery;
  if (!delivery.replace) keepReplacedFiles(load, delivery);
  const isInPlace = target.capabilities.copiesAcidInPlace && isTransactional(table);
  if (isInPlace || conf.flag("hive.repl.enable.move.optimization")) {
    prepare?.();
    if (delivery.replace) clear(load, delivery);
    return yield* copyFiles(load, delivery, location);
  }
  const staging = stagingDirectory(target, table.sd.location);
  try {
    yield* copyFiles(load, delivery, `${staging}/-ext-10000`);
    prepare?.();
    yield* asTask("move", moveIn(load, delivery, `${staging}/-ext-10000`));
  } finally {
    target.hdfs.delete(staging);
  }
}

/**
 * The delivered files, as the target's own events must list them. A file may be missing: the cleaner removes a delta
 * that was delivered again after its compaction.
 */
export function targetFileEntries({ target }: Load, location: string, files: readonly FileEntry[]): string[] {
  return files
    .map((file) => ({ uri: `${location}/${relativePathOf(file)}`, relativePath: relativePathOf(file) }))
    .filter(({ uri }) => target.hdfs.exists(uri))
    .map((file) => encodeFileEntry(target, file));
}

/** The same files, to be delivered into a subdirectory. */
export function inSubdirectory(directory: string, files: readonly FileEntry[]): FileEntry[] {
  return files.map((file) => ({
    ...file,
    subdirectory: file.subdirectory ? `${directory}/${file.subdirectory}` : directory,
  }));
}
