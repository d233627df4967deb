import type { Hdfs } from "../../emulator/api/hdfs.js";
import type { Metastore, Partition, Table, TableRef } from "../../emulator/api/metastore.js";
import type { Conf } from "../../emulator/api/versions.js";
import type { MetadataField } from "../format/dump-metadata.js";

/** A directory of an external table that a load mirrors. */
export interface ExternalLocation {
  readonly tableName: string;
  readonly uri: string;
  /** Where the copy goes, if the dump has decided that. */
  readonly targetUri?: string;
}

/** A table that a dump holds whole, by its names on the source. */
export interface DumpedTable extends TableRef {
  /** The directory of a bootstrap dump, or the `_bootstrap` of an incremental one. */
  readonly root: string;
}

/** Where one protocol's dumps keep each thing. What the files of a table or an event hold is the same in all. */
export interface Layout {
  readonly metadataFields: readonly MetadataField[];
  /** Whether a bootstrap lists an external table's files, although no load reads that list. */
  readonly listsExternalFiles: boolean;
  /** Below a root of dumped tables: the directory that has one for each database. */
  databasesDirectory(root: string): string;
  /** Where the `_files` of a dumped table, or of one of its partitions, lies. */
  tableListDirectory(dumped: DumpedTable, table: Table, partition: Partition | undefined): string;
  /** The same, beside the `_metadata` of an event. */
  eventListDirectory(directory: string, table: Table, partition: Partition | undefined): string;
  /** The directories that have one for each event. */
  eventBatches(hdfs: Hdfs, dumpDir: string): string[];
  /** Where a bootstrap lists the external directories of one database. An incremental dump has them at its top. */
  externalListDirectory(dumpDir: string, dbName: string): string;
  writeExternalLocations(source: Metastore, conf: Conf, directory: string, all: readonly ExternalLocation[]): void;
  /** Gives each directory once, and none if the dump has no such list. */
  readExternalLocations(hdfs: Hdfs, directory: string): ExternalLocation[];
}

/** What lies in the databases' directories below a root. A bootstrap keeps more than tables there. */
export function dumpedTablesBelow(hdfs: Hdfs, layout: Layout, root: string): DumpedTable[] {
  const databases = layout.databasesDirectory(root);
  return hdfs
    .listIfExists(databases)
    .flatMap(({ name: dbName }) =>
      hdfs.list(`${databases}/${dbName}`).map(({ name: tableName }) => ({ root, dbName, tableName })),
    );
}

/** The directory of a dumped table's `_metadata`. */
export function directoryOf(layout: Layout, { root, dbName, tableName }: DumpedTable): string {
  return `${layout.databasesDirectory(root)}/${dbName}/${tableName}`;
}
