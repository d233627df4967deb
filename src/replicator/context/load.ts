import type { TableRef } from "../../emulator/metastore/objects/objects.js";
import type { Metastore } from "../../emulator/metastore/operations/metastore.js";
import { HiveException } from "../../emulator/values/errors.js";
import type { Conf } from "../../emulator/versions/conf.js";

/** A REPL LOAD that is running. It knows the source only through the dump and the files that the dump names. */
export interface Load {
  readonly target: Metastore;
  readonly conf: Conf;
  readonly dumpDir: string;
  /** The database to load into. Without one, the source's names are kept. */
  readonly dbName: string | undefined;
}

/** What a source table is called on the target. */
export function targetRefOf(load: Load, dumped: TableRef): TableRef {
  return { dbName: load.dbName ?? dumped.dbName, tableName: dumped.tableName };
}

/** This refusal is our own. Hive fails somewhere in the middle of such a load, or loads tables that it cannot read. */
export function newerSourceError(evidence: string): HiveException {
  return new HiveException(
    `This dump comes from Hive 3 (${evidence}), and HDP 2.6.5 cannot load it. Upgrade the replica before the source.`,
  );
}
