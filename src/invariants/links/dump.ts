// What a finished dump promises about the source. Of the dump's own work, the checker takes only its answer: the last
// event id.
import { isNamePattern, matchesNamePattern } from "../../collections/wildcards.js";
import type { Table } from "../../emulator/metastore/objects/objects.js";
import type { ClusterHistory } from "../history/cluster-history.js";
import type { TableHistory } from "../history/table-history.js";
import { type DatabaseObjects, objectsOf } from "../snapshot/database-objects.js";
import type { DumpScope } from "./dump-scope.js";

/** A moment of the source, by its event log and by its history's clock. */
export interface Moment {
  readonly eventId: number;
  readonly at: number;
}

export function momentOf(history: ClusterHistory): Moment {
  history.catchUp();
  return { eventId: history.cluster.events.currentId, at: history.clock.now };
}

export class Dump {
  readonly end: Moment;
  /** The moment of the source that the replica has to show after a complete load. */
  readonly due: Moment;
  /** By name, the functions and properties of each database that the dump covers, as they were at its end. */
  readonly databases: ReadonlyMap<string, DatabaseObjects>;
  /** The tables that an incremental dump has to hold under `_bootstrap`, as they were when it began. */
  readonly bootstrapped: readonly { readonly table: Table; readonly history: TableHistory }[];

  /** Construct it at the moment when the dump ends, since it reads the source's present state. */
  constructor(
    readonly source: ClusterHistory,
    readonly scope: DumpScope,
    readonly directory: string,
    readonly start: Moment,
    lastReplId: number,
  ) {
    const { pattern, from = 0, to = start.eventId, limit } = scope.statement;
    this.end = momentOf(source);
    // A dump must reach TO, or else the latest event. Only under LIMIT does its own answer decide where it stops.
    const promisedId = limit ? from : Math.min(to, start.eventId);
    const eventId = Math.min(Math.max(promisedId, lastReplId), this.end.eventId);
    // A change that logs nothing counts from the next event, and a dump that began later has seen it all the same.
    this.due = { eventId, at: Math.max(source.clock.asOfEvent(eventId), eventId >= start.eventId ? start.at : 0) };

    const dbNames = isNamePattern(pattern.database)
      ? source.cluster.catalog.databases.names().filter((name) => matchesNamePattern(name, pattern.database))
      : [pattern.database];
    this.databases = new Map(dbNames.map((name) => [name, objectsOf(source.cluster, name)]));
    this.bootstrapped = (scope.isBootstrap || !scope.mayBootstrapTables ? [] : dbNames).flatMap((dbName) => {
      const database = source.database(dbName);
      const states = database.names().flatMap((name) => database.asOfClock(name, start.at) ?? []);
      return states.filter(({ table, history }) => this.bootstraps(table, history));
    });
  }

  get fromId(): number {
    return this.scope.statement.from ?? 0;
  }

  /** Whether TO or LIMIT stopped it short of the latest event. */
  get isCutShort(): boolean {
    return this.due.eventId < this.start.eventId;
  }

  /**
   * Whether the dump leaves out the events of a table with this definition, to send the table whole if it is still
   * there.
   */
  bootstraps(table: Table, { definitions }: TableHistory): boolean {
    if (this.scope.isBootstrap) return true;
    const renames = definitions.renames.filter(({ eventId }) => eventId > this.fromId && eventId <= this.due.eventId);
    return this.scope.bootstraps(
      table,
      renames.map(({ oldName }) => oldName),
    );
  }
}
