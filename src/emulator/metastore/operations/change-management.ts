// Change management (CM) keeps the files that a replication source drops, under their checksum,
// so that a replica which is behind can still fetch them.

import { baseName } from "../../hdfs/paths.js";
import { HiveException } from "../../values/errors.js";
import { isReplicationSource } from "../objects/kinds.js";
import type { Table } from "../objects/objects.js";
import type { Metastore } from "./metastore.js";

/** A file as events and dumps name it. Without CM it has no checksum and no CM root. */
export interface FileEntry {
  readonly uri: string;
  readonly checksum: string;
  readonly cmRoot: string;
  /** Where it belongs below its table or partition, such as a delta's name. */
  readonly subdirectory: string;
}

const MAX_NAME_LENGTH = 255;

export function cmRootOf(metastore: Metastore): string {
  return metastore.hdfs.qualify(metastore.conf.text("hive.repl.cmrootdir"));
}

export function cmPath(cmRoot: string, fileName: string, checksum: string): string {
  return `${cmRoot}/${fileName.slice(0, MAX_NAME_LENGTH - checksum.length - 1)}_${checksum}`;
}

/** `uri#checksum#cmroot#subdir` for a file at `relativePath` below its table or partition. */
export function encodeFileEntry(
  metastore: Metastore,
  file: { readonly uri: string; readonly relativePath: string },
): string {
  const subdirectory = file.relativePath.slice(0, Math.max(0, file.relativePath.lastIndexOf("/")));
  if (!metastore.conf.flag("hive.repl.cm.enabled")) return `${file.uri}###${subdirectory}`;
  return `${file.uri}#${metastore.hdfs.checksum(file.uri)}#${cmRootOf(metastore)}#${subdirectory}`;
}

export function decodeFileEntry(text: string): FileEntry {
  const match = /^(.+)#([0-9a-f]*)#([^#]*)#([^#]*)$/s.exec(text);
  if (!match) throw new HiveException(`Invalid file entry: ${text}`);
  const [, uri = "", checksum = "", cmRoot = "", subdirectory = ""] = match;
  return { uri, checksum, cmRoot, subdirectory };
}

/** Puts every file at or below `uri` in the CM root, if the table's database is a replication source. */
export function recycle(
  metastore: Metastore,
  table: Pick<Table, "dbName" | "temporary">,
  uri: string,
  how: "move" | "copy",
): void {
  const { hdfs, sim } = metastore;
  const database = metastore.catalog.databases.get(table.dbName);
  if (!metastore.conf.flag("hive.repl.cm.enabled") || !database || !isReplicationSource(database)) return;
  if (table.temporary || !hdfs.exists(uri)) return;
  for (const file of hdfs.walk(uri, (name) => name[0] === ".")) {
    // No event or dump can name a file that has no checksum yet.
    if (file.status.underConstruction) continue;
    const kept = cmPath(cmRootOf(metastore), baseName(file.uri), hdfs.checksum(file.uri));
    if (!hdfs.exists(kept)) hdfs[how === "move" ? "rename" : "copy"](file.uri, kept);
    hdfs.setAttributes(kept, { modifiedMs: sim.nowMs });
    sim.emit({ type: "recycled", path: file.uri, to: kept }, metastore.name);
  }
}

/** Deletes a table's files the way Hive's warehouse does: through CM, and to the trash unless purged. */
export function deleteData(metastore: Metastore, table: Table, uri: string, purge: boolean): void {
  if (!metastore.hdfs.knows(uri)) return;
  if (table.tableType !== "EXTERNAL_TABLE") recycle(metastore, table, uri, "move");
  if (purge || table.temporary) metastore.hdfs.delete(uri);
  else metastore.hdfs.trash(uri);
}
