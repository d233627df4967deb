// Our own addition to a replica's table. An upgrade renames the files of a table that it makes transactional, and
// can fall between a file's arrival and its event's stamp. The repeated event must not add that file again, so
// the upgrade records `name#checksum` of every file that lay in the directory.
import type { FoundFile, Hdfs } from "../hdfs/hdfs.js";

const FORMER_NAMES = "_former_names";

export function recordFormerNames(hdfs: Hdfs, location: string, files: readonly FoundFile[]): void {
  const entries = files.map(({ uri, relativePath }) => `${relativePath}#${hdfs.checksum(uri)}\n`);
  hdfs.write(`${location}/${FORMER_NAMES}`, entries.join(""));
}

/** Whether a file was in the directory when its table was made transactional. An empty checksum matches any. */
export function heldBeforeConversion(hdfs: Hdfs, location: string, name: string, checksum: string): boolean {
  const [original, list] = [`${location}/${name}`, `${location}/${FORMER_NAMES}`];
  if (hdfs.stat(original)?.isDirectory === false) return hdfs.checksum(original).startsWith(checksum);
  const entries = hdfs.exists(list) ? hdfs.read(list).split("\n") : [];
  return entries.some((entry) => entry.startsWith(`${name}#${checksum}`));
}
