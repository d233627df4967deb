// Keeps a converted table from getting a file twice. A bootstrap, CREATE_TABLE and ADD_PARTITION list whatever lies in
// a directory, so a file may come again with its own INSERT event. A plain table overwrites the file. A table that the
// load made transactional would write a second delta, so it remembers which files were listed.

import { checksumOf } from "../../emulator/api/hdfs.js";
import {
  awaitsFirstIncremental,
  type FileEntry,
  LISTED_FILES,
  type Metastore,
  type Partition,
  type Table,
} from "../../emulator/api/metastore.js";
import { baseDirectory } from "../../emulator/api/storage.js";
import { relativePathOf } from "../copy/deliver.js";

/** The write id under which a converted table's bootstrapped files go. */
export const CONVERTED_WRITE_ID = 1;

function markOf(file: FileEntry): string {
  return checksumOf(`${relativePathOf(file)}#${file.checksum}`);
}

/** The parameter in which a table or partition remembers the files that have replaced its contents. */
export function listedFilesParameter(
  target: Metastore,
  files: readonly FileEntry[],
): Record<string, string | undefined> {
  if (target.has("duplicate-check-ends-early")) return {};
  return { [LISTED_FILES]: files.map(markOf).join() || undefined };
}

export function withoutListed(
  target: Metastore,
  table: Table,
  holder: Table | Partition,
  files: readonly FileEntry[],
): readonly FileEntry[] {
  const listed = new Set(holder.parameters[LISTED_FILES]?.split(","));
  const repeated = files.find((file) => listed.has(markOf(file)));
  if (!repeated) return files;
  const effect = `wrote ${relativePathOf(repeated)} into ${holder.sd.location} a second time`;
  if (!awaitsFirstIncremental(target, table)) target.departs("duplicate-check-ends-early", effect);
  return target.departs("HIVE-21197", effect) ? files : files.filter((file) => !listed.has(markOf(file)));
}

/**
 * Hive's own check, which remembers nothing. While the pending flag is set and no overwrite has come, it leaves out a
 * file whose name is in the bootstrap's base.
 */
export function withoutBootstrapped(
  target: Metastore,
  table: Table,
  location: string,
  files: readonly FileEntry[],
): readonly FileEntry[] {
  const { hdfs, inspector } = target;
  const bases = hdfs.listIfExists(location).filter(({ name }) => name.startsWith("base_"));
  const checks = awaitsFirstIncremental(target, table) && bases.length <= 1 && !target.has("HIVE-21197");
  const base = `${location}/${baseDirectory(CONVERTED_WRITE_ID)}`;
  const wanted = checks ? files.filter((file) => !hdfs.exists(`${base}/${relativePathOf(file)}`)) : files;
  const held = inspector.exists(location) ? inspector.walk(location) : [];
  for (const file of wanted) {
    const name = relativePathOf(file);
    if (held.some(({ uri }) => uri.endsWith(`/${name}`) && inspector.checksum(uri) === file.checksum))
      target.departs("duplicate-check-ends-early", `wrote ${name} into ${location}, which had that file already`);
  }
  return wanted;
}
