import type { Metastore, Partition, Table, TableRef } from "../../emulator/api/metastore.js";
import type { Conf } from "../../emulator/api/versions.js";
import type { Layout } from "./layout.js";
import { shouldReplay } from "./repl-state.js";

/** A REPL LOAD that is running. It knows the source only through the dump and the files that the dump names. */
export interface Load {
  readonly target: Metastore;
  readonly conf: Conf;
  /** The current database of the session that runs the load. */
  readonly sessionDatabase: string;
  readonly layout: Layout;
  readonly dumpDir: string;
  /** The database to load into. Without one, the source's names are kept. */
  readonly dbName: string | undefined;
  /** It is the second load of a fail-back, into the database that was the source. */
  readonly turnsRound?: boolean;
}

/** What a source table is called on the target. */
export function targetRefOf(load: Load, dumped: TableRef): TableRef {
  return { dbName: load.dbName ?? dumped.dbName, tableName: dumped.tableName };
}

/** Whether a table or partition has yet to get an event. Hive 4 goes by the database's `repl.last.id` alone. */
export function awaitsEvent({ target }: Load, object: Table | Partition | undefined, eventId: number): boolean {
  return !target.capabilities.stampsTables || shouldReplay(object, eventId);
}
