// What EXPORT writes: a `_metadata` as in a dump, but with the files themselves where a dump has a `_files`.
import * as z from "zod";
import type { Hdfs } from "../../emulator/api/hdfs.js";
import type { Partition, Table } from "../../emulator/api/metastore.js";
import { semanticError, UnsupportedError } from "../../emulator/api/values.js";
import { METADATA, readMetadataFile, writeMetadataFile } from "./metadata-file.js";
import { PARTITION, TABLE } from "./schemas.js";
import { checkPartitions } from "./table-export.js";

export interface Exported {
  readonly table: Table;
  readonly partitions: readonly Partition[];
}

const EXPORT_METADATA = z.object({ "repl.scope": z.string().optional(), table: TABLE, partitions: z.array(PARTITION) });

export function writeExported(hdfs: Hdfs, directory: string, exported: Exported): void {
  writeMetadataFile(hdfs, `${directory}/${METADATA}`, exported);
}

export function readExported(hdfs: Hdfs, directory: string): Exported {
  const uri = `${directory}/${METADATA}`;
  if (!hdfs.exists(uri)) throw semanticError(10027, `Invalid path ${directory}: it has no ${METADATA}`);
  const { table, partitions, "repl.scope": scope } = readMetadataFile(hdfs, uri, EXPORT_METADATA);
  if (scope !== undefined) throw new UnsupportedError("IMPORT from a replication dump");
  checkPartitions(uri, table, partitions);
  return { table, partitions };
}
