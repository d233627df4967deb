import { qualifiedName, type Table } from "../../emulator/api/metastore.js";
import type { Operation } from "../../sim/operation.js";
import { type Dump, databasesOf, mayBootstrapTables } from "../context/dump.js";
import { EventFilter } from "../events/event-filter.js";
import { BOOTSTRAP_DIRECTORY } from "../format/dump-metadata.js";
import { dumpTable } from "../tables/dump-table.js";
import { listExternalTables, listTables } from "../tables/listings.js";

/**
 * Only tables that exist at the dump's last event can be bootstrapped. A later table arrives with its own events, also
 * one that was created while the dump waited for its locks.
 */
function tablesAt({ source, startId, tableIds }: Dump, dbNames: readonly string[], lastEventId: number): Table[] {
  const { tables } = source.catalog;
  const all = dbNames.flatMap((dbName) => tables.list(dbName));
  if (lastEventId > startId) return all;
  const ids = new Set(tableIds.values());
  return all.filter((table) => tableIds.has(qualifiedName(table)) || ids.has(tables.idOf(table)));
}

/**
 * What follows the events of an incremental dump: the tables under `_bootstrap`, and the lists. Construct it before the
 * events are dumped, and dump them through its `filter`.
 */
export class IncrementalTables {
  readonly filter: EventFilter;
  private readonly dbNames: readonly string[];
  private readonly candidates: readonly Table[];

  constructor(
    private readonly dump: Dump,
    lastEventId: number,
  ) {
    this.filter = new EventFilter(dump);
    const listsTables = dump.includesExternal || mayBootstrapTables(dump);
    this.dbNames = databasesOf(dump)
      .map(({ name }) => name)
      .filter((name) => !listsTables || this.filter.findsByName(name, "tables"));
    this.candidates = mayBootstrapTables(dump) ? tablesAt(dump, this.dbNames, lastEventId) : [];
  }

  /** The tables that the events have picked for `_bootstrap`, as `db.table`. */
  get bootstrapped(): string[] {
    return this.picked().map(qualifiedName);
  }

  /** `wait` is the protocol's wait for the transactions that are older than the dump's. */
  *write(wait: Operation): Operation {
    const { dump, dbNames } = this;
    if (dump.takesSnapshot) yield* wait;
    const root = `${dump.directory}/${BOOTSTRAP_DIRECTORY}`;
    for (const { dbName, tableName } of this.picked()) yield* dumpTable(dump, { root, dbName, tableName });
    listExternalTables(dump, dump.directory, dbNames);
    for (const dbName of dbNames) listTables(dump, dbName);
  }

  private picked(): Table[] {
    return this.candidates.filter((table) => this.filter.bootstraps(table));
  }
}
