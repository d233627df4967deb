// Hive's UpgradeTool.handleRenameFiles. A row without ACID columns gets its ROW__ID from its file's
// name and directory, so a table that becomes full ACID keeps one file per bucket in each directory.

import type { FoundFile } from "../../hdfs/hdfs.js";
import { isHidden } from "../../hdfs/paths.js";
import type { Table } from "../../metastore/objects/objects.js";
import { LAST_REPL_ID } from "../../metastore/objects/repl-parameters.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import { partitionsOrTable } from "../../metastore/operations/partitions.js";
import { isReachable } from "../../metastore/operations/warehouse.js";
import { recordFormerNames } from "../../storage/former-names.js";
import { deltaDirectory, taskFile } from "../../storage/layout.js";
import { HiveException } from "../../values/errors.js";
import { keepCopies } from "./keep-copies.js";

const STANDARD_NAME = /^\d+_\d+$/;
const COPY_NAME = /^(\d+_\d+)_copy_(\d+)$/;

export function dataDirectories(metastore: Metastore, table: Table): string[] {
  return partitionsOrTable(metastore, table).map((partition) => (partition ?? table).sd.location);
}

function inDelta(writeId: number, name: string): string {
  return `${deltaDirectory("delta", writeId, writeId)}/${name}`;
}

/** Each file's new path, if it needs one. */
function newPaths(table: Table, files: readonly FoundFile[]): (string | undefined)[] {
  if (files.every(({ relativePath }) => STANDARD_NAME.test(relativePath))) return [];
  if (table.sd.numBuckets <= 0) return files.map((_, index) => inDelta(index + 1, taskFile(0)));
  return files.map(({ uri, relativePath }) => {
    if (STANDARD_NAME.test(relativePath)) return undefined;
    const [, name, copy] = COPY_NAME.exec(relativePath) ?? [];
    if (name && Number(copy) > 0) return inDelta(Number(copy), name);
    throw new HiveException(`The name of ${uri} does not tell its bucket`);
  });
}

/** Renames every file that needs it. If one name cannot be mended, it throws before it renames any. */
export function renameOriginalFiles(metastore: Metastore, table: Table): void {
  const { hdfs } = metastore;
  const plans = [...new Set(dataDirectories(metastore, table))]
    .filter((location) => isReachable(metastore, location) && hdfs.exists(location))
    .map((location) => {
      const files = hdfs.walk(location);
      return { location, files, paths: newPaths(table, files) };
    });
  for (const { location, files, paths } of plans) {
    if (
      paths.length > 0 &&
      table.parameters[LAST_REPL_ID] !== undefined &&
      !metastore.has("duplicate-check-ends-early")
    ) {
      recordFormerNames(hdfs, location, files);
    }
    // By way of a hidden directory, as a new path may be another file's old one.
    const staging = `${location}/_upgrade`;
    for (const [index, { uri }] of files.entries()) {
      if (paths[index] === undefined) continue;
      keepCopies(metastore, table, uri, "copy");
      hdfs.rename(uri, `${staging}/${paths[index]}`);
    }
    for (const { name, isDirectory } of hdfs.list(location)) {
      if (isDirectory && !isHidden(name)) hdfs.delete(`${location}/${name}`);
    }
    for (const { name } of hdfs.listIfExists(staging)) hdfs.rename(`${staging}/${name}`, `${location}/${name}`);
    hdfs.delete(staging);
  }
}
