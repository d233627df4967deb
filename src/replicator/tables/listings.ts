// Writes the two lists of what is in scope at dump time: the external directories, and `_tables`.
import { isWithin } from "../../emulator/api/hdfs.js";
import { isNonNative, type Table } from "../../emulator/api/metastore.js";
import { coversKindOf, type Dump } from "../context/dump.js";
import { writeLines } from "../format/dump-files.js";
import { TABLE_LIST_DIRECTORY } from "../format/dump-metadata.js";

export function tablesInScope(dump: Dump, dbName: string): Table[] {
  return dump.source.catalog.tables
    .list(dbName)
    .filter((table) => dump.scope.hasTable(table) && coversKindOf(dump, table));
}

/** Lists every external table's directory, changed or not, and those of its partitions that lie outside it. */
export function listExternalTables(dump: Dump, directory: string, dbNames: readonly string[]): void {
  const { source } = dump;
  if (!dump.includesExternal || dump.metadataOnly || dump.externalMetadataOnly) return;
  if (!source.capabilities.externalTableReplication) return;
  const locations = dbNames
    .flatMap((dbName) => tablesInScope(dump, dbName))
    .filter((table) => table.tableType === "EXTERNAL_TABLE" && !isNonNative(table))
    .flatMap((table) => {
      const partitions = source.catalog.partitions.list(table).map(({ sd }) => sd.location);
      const uris = [table.sd.location, ...partitions.filter((uri) => !isWithin(uri, table.sd.location))];
      return uris.map((uri) => ({ tableName: table.tableName, uri }));
    });
  dump.layout.writeExternalLocations(source, dump.conf, directory, locations);
}

export function listTables(dump: Dump, dbName: string): void {
  if (!dump.scope.hasPatterns) return;
  const names = tablesInScope(dump, dbName).map(({ tableName }) => tableName);
  writeLines(dump.source.hdfs, `${dump.directory}/${TABLE_LIST_DIRECTORY}/${dbName}`, names);
}
