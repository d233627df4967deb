// `_file_list_external`: a line of source, target, table, copy mode and snapshot prefix for each directory to mirror.
// So the dump's base directory decides where the data goes, and the load's where the tables point.
import type { Hdfs } from "../../../emulator/api/hdfs.js";
import type { Metastore } from "../../../emulator/api/metastore.js";
import type { Conf } from "../../../emulator/api/versions.js";
import type { ExternalLocation } from "../../context/layout.js";
import { externalLocation } from "../../copy/external-data.js";
import { damaged, readLines, writeLines } from "../../format/dump-files.js";

export const FILE_LIST_EXTERNAL = "_file_list_external";

export function writeExternalLocations(
  source: Metastore,
  conf: Conf,
  directory: string,
  all: readonly ExternalLocation[],
): void {
  const lines = all.map(
    ({ tableName, uri }) => `${uri}#${externalLocation({ target: source, conf }, uri)}#${tableName}#FALLBACK_COPY#null`,
  );
  if (lines.length > 0) writeLines(source.hdfs, `${directory}/${FILE_LIST_EXTERNAL}`, lines);
}

export function readExternalLocations(hdfs: Hdfs, directory: string): ExternalLocation[] {
  const file = `${directory}/${FILE_LIST_EXTERNAL}`;
  const lines = readLines(hdfs, file);
  const byUri = new Map<string, ExternalLocation>();
  for (const line of lines) {
    const [uri, targetUri, tableName, ...rest] = line.split("#");
    if (!uri || !targetUri || !tableName || rest.length !== 2) throw damaged(file, "a line does not have five fields");
    byUri.set(uri, { tableName, uri, targetUri });
  }
  return [...byUri.values()];
}
