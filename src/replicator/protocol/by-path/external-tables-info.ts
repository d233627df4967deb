// `_external_tables_info`: a line of table name, comma and Base64 URI for each directory to mirror.
import type { Hdfs } from "../../../emulator/api/hdfs.js";
import { decodeUtf8, encodeUtf8 } from "../../../emulator/api/values.js";
import type { ExternalLocation } from "../../context/layout.js";
import { damaged, readLines, writeLines } from "../../format/dump-files.js";

const FILE_NAME = "_external_tables_info";

/** Java's decoder needs no padding. So, as in Hive, a line that was cut short may name another directory. */
const LINE = /^(\w+),((?:[A-Za-z0-9+/]{4})*[A-Za-z0-9+/]{2}(?:==|[A-Za-z0-9+/][A-Za-z0-9+/=]?)?)$/;

export function writeExternalLocations(hdfs: Hdfs, directory: string, locations: readonly ExternalLocation[]): void {
  const lines = locations.map(({ tableName, uri }) => `${tableName},${btoa(encodeUtf8(uri))}`);
  writeLines(hdfs, `${directory}/${FILE_NAME}`, lines);
}

/** Gives each directory once, and none if the dump has no such file. */
export function readExternalLocations(hdfs: Hdfs, directory: string): ExternalLocation[] {
  const file = `${directory}/${FILE_NAME}`;
  const byUri = new Map<string, ExternalLocation>();
  for (const line of readLines(hdfs, file)) {
    const [, tableName, encoded] = LINE.exec(line) ?? [];
    if (tableName === undefined || encoded === undefined)
      throw damaged(file, "a line is not a table and a Base64 location");
    const uri = decodeUtf8(atob(encoded));
    byUri.set(uri, { tableName, uri });
  }
  return [...byUri.values()];
}
