// Keeps a converted table from getting a file twice. A bootstrap, CREATE_TABLE and ADD_PARTITION list whatever lies in
// a directory, so a file may come again with its own INSERT event. A plain table overwrites the file. A table that the
// load made transactional would write a second delta, so it remembers which files were listed. Hive looks into
// base_0000001 instead, and only during the first incremental load, so it misses an insert whose event comes later.

import { checksumOf } from "../../emulator/api/hdfs.js";
import {
  type FileEntry,
  LISTED_FILES,
  type Metastore,
  type Partition,
  type Table,
} from "../../emulator/api/metastore.js";
import { relativePathOf } from "../copy/deliver.js";

function markOf(file: FileEntry): string {
  return checksumOf(`${relativePathOf(file)}#${file.checksum}`);
}

/** The parameter in which a table or partition remembers the files that have replaced its contents. */
export function listedFilesParameter(files: readonly FileEntry[]): Record<string, string | undefined> {
  return { [LISTED_FILES]: files.map(markOf).join() || undefined };
}

export function withoutListed(
  target: Metastore,
  holder: Table | Partition,
  files: readonly FileEntry[],
): readonly FileEntry[] {
  const listed = new Set(holder.parameters[LISTED_FILES]?.split(","));
  const repeated = files.find((file) => listed.has(markOf(file)));
  if (!repeated) return files;
  const effect = `wrote ${relativePathOf(repeated)} into ${holder.sd.location} a second time`;
  return target.departs("HIVE-21197", effect) ? files : files.filter((file) => !listed.has(markOf(file)));
}
