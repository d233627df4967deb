// `_metadata` and the files like it: JSON that begins with the version of Hive's export format.
import type * as z from "zod";
import type { Hdfs } from "../../emulator/api/hdfs.js";
import { parseJson, readDumpFile } from "./dump-files.js";

export const METADATA = "_metadata";
const FORMAT_VERSION = "0.2";

export function writeMetadataFile(hdfs: Hdfs, uri: string, content: object): void {
  hdfs.write(uri, JSON.stringify({ version: FORMAT_VERSION, ...content }));
}

export function readMetadataFile<T>(hdfs: Hdfs, uri: string, schema: z.ZodType<T>): T {
  return parseJson(schema, readDumpFile(hdfs, uri), uri);
}
