// A bootstrap, CREATE_TABLE and ADD_PARTITION list whatever lies in a directory, so a file may come
// again with its own INSERT event. A plain table overwrites it. A converted one would take it as a
// second delta, so it remembers what was listed. Hive looks into base_0000001 instead, and only
// during the first incremental load, which misses an insert that logs later.

import { checksumOf } from "../../emulator/hdfs/checksum.js";
import type { Partition, Table } from "../../emulator/metastore/objects/objects.js";
import { LISTED_FILES } from "../../emulator/metastore/objects/repl-parameters.js";
import type { FileEntry } from "../../emulator/metastore/operations/change-management.js";
import type { Metastore } from "../../emulator/metastore/operations/metastore.js";
import { relativePathOf } from "../copy/deliver.js";

function markOf(file: FileEntry): string {
  return checksumOf(`${relativePathOf(file)}#${file.checksum}`);
}

/** The parameter for a table or partition whose contents these files replace. */
export function listing(files: readonly FileEntry[]): Record<string, string | undefined> {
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
