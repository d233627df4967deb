// What each table name of a database has stood for, as of each event.

import { countWhile } from "../../collections/count-while.js";
import type { EventMessage } from "../../emulator/metastore/events/messages.js";
import type { Database, HiveFunction } from "../../emulator/metastore/objects/objects.js";
import { BOOTSTRAP_DUMP_STATE } from "../../emulator/metastore/objects/repl-parameters.js";
import type { DatabaseObjects } from "../snapshot/database-objects.js";
import type { Span } from "./history-clock.js";
import { ObjectHistory } from "./object-history.js";
import type { TableHistory, TableState } from "./table-history.js";

interface Change {
  /** The first event as of which the state holds. A change that logs nothing counts from the next event. */
  eventId: number;
  /** By the history's clock. */
  readonly at: number;
  readonly name: string;
  readonly state: TableState | undefined;
  /** Its files were changed behind Hive's back. */
  readonly isOutOfBand?: boolean;
  /** Set once such a change has been undone: the state before it, which is the one that the events describe. */
  restored?: TableState;
}

/** The events during which one table had a name. */
interface Tenure {
  readonly table: TableHistory;
  fromId: number;
  toId: number;
}

/** Hears that a table name was read again, with the names of the directories that were. */
type Listener = (name: string, directories: readonly string[]) => void;

function differsOnlyIn<T extends object>(a: T, b: T, mayDiffer: (key: string) => boolean): boolean {
  const fits = (key: string): boolean => a[key as keyof T] === b[key as keyof T] || mayDiffer(key);
  return Object.keys(a).every(fits) && Object.keys(b).every(fits);
}

function changesOnlyRenameGuard(message: EventMessage): boolean {
  if (message.type !== "ALTER_DATABASE") return false;
  const { dbObjBefore: before, dbObjAfter: after } = message;
  return (
    differsOnlyIn(before.parameters, after.parameters, (key) => key.startsWith(BOOTSTRAP_DUMP_STATE)) &&
    differsOnlyIn(before, after, (key) => key === "parameters")
  );
}

/** If the latest change has put back files that were moved away, the changes in between count as never made. */
function markRestored(changes: readonly Change[]): void {
  const now = changes.at(-1)?.state;
  for (let first = changes.length - 1; changes[first]?.isOutOfBand; first--) {
    const before = changes[first - 1]?.state;
    if (!now || before?.definedAt !== now.definedAt || before.rowsFingerprint !== now.rowsFingerprint) continue;
    for (const change of changes.slice(first, -1)) change.restored = before;
    return;
  }
}

export class DatabaseHistory {
  readonly listeners = new Set<Listener>();
  /** The events that a replica has to replay to keep up, and when they were logged. */
  readonly events: { readonly id: number; readonly atMs: number }[] = [];
  /** The database's own owner and properties. */
  readonly definition = new ObjectHistory<Database>();
  readonly functions = new Map<string, ObjectHistory<HiveFunction>>();
  /** The directories that it had before its location was altered. Tables that were made there stay there. */
  readonly formerLocations = new Set<string>();
  /** When loads into it were under way or had failed, by the history's clock. The last may be open-ended. */
  readonly loads: Span[] = [];
  private readonly changes: Change[] = [];
  private readonly changesByName = new Map<string, Change[]>();
  private readonly tenuresByName = new Map<string, Tenure[]>();

  constructor(readonly name: string) {}

  /** Every name that a table has ever had. */
  names(): string[] {
    return [...this.changesByName.keys()];
  }

  /** The last table that had this name, even if it has been dropped or renamed. */
  lastNamed(name: string): TableHistory | undefined {
    return this.tenuresByName.get(name)?.at(-1)?.table;
  }

  /** The tables that had this name as of some event from `fromId` to `toId`, oldest first. */
  namedBetween(name: string, fromId: number, toId: number): TableHistory[] {
    const tenures = this.tenuresByName.get(name) ?? [];
    return tenures.filter((tenure) => tenure.fromId <= toId && tenure.toId > fromId).map(({ table }) => table);
  }

  now(name: string): TableState | undefined {
    return this.changesByName.get(name)?.at(-1)?.state;
  }

  asOfEvent(name: string, eventId: number): TableState | undefined {
    return this.lastState(name, (change) => change.eventId <= eventId);
  }

  asOfClock(name: string, at: number): TableState | undefined {
    return this.lastState(name, (change) => change.at <= at);
  }

  /** Whether, in the span, the name went to another table or to none, or its table got a new definition. */
  wasRedefined(name: string, { from, to }: Span): boolean {
    const changes = this.changesByName.get(name) ?? [];
    const last = changes[countWhile(changes, ({ at }) => at <= to) - 1];
    return last !== undefined && (last.state?.definedAt ?? last.at) > from;
  }

  /** The names that changed with the events `afterId < id <= toId`. */
  changedBetween(afterId: number, toId: number): string[] {
    const upTo = (eventId: number): number => countWhile(this.changes, (change) => change.eventId <= eventId);
    return this.changes.slice(upTo(afterId), upTo(toId)).map(({ name }) => name);
  }

  /** Takes in an event that names the database. Only events tell of its functions and its own properties. */
  logged(entry: DatabaseHistory["events"][number], message: EventMessage): void {
    if (changesOnlyRenameGuard(message)) return;
    this.events.push(entry);
    const { id } = entry;
    if (message.type === "CREATE_FUNCTION")
      this.functionNamed(message.functionObj.functionName).changed(id, message.functionObj);
    else if (message.type === "DROP_FUNCTION") this.functionNamed(message.functionName).changed(id, undefined);
    else if (message.type === "CREATE_DATABASE") this.definition.changed(id, message.dbObj);
    else if (message.type === "DROP_DATABASE") this.definition.changed(id, undefined);
    else if (message.type === "ALTER_DATABASE") {
      this.definition.changed(id, message.dbObjAfter);
      const { locationUri, managedLocationUri = locationUri } = message.dbObjBefore;
      this.formerLocations.add(locationUri).add(managedLocationUri);
    }
  }

  /** After a hand edit or a restore. It may have taken back the events after `lastId`, whose ids will be used again. */
  rewritten(lastId: number, { database, functions }: DatabaseObjects): void {
    const nextId = lastId + 1;
    this.events.length = countWhile(this.events, ({ id }) => id <= lastId);
    for (const change of this.changes) change.eventId = Math.min(change.eventId, nextId);
    for (const tenure of [...this.tenuresByName.values()].flat()) {
      tenure.fromId = Math.min(tenure.fromId, nextId);
      if (Number.isFinite(tenure.toId)) tenure.toId = Math.min(tenure.toId, nextId);
    }
    this.definition.rewritten(lastId, database);
    for (const name of new Set([...this.functions.keys(), ...functions.keys()])) {
      this.functionNamed(name).rewritten(lastId, functions.get(name));
    }
  }

  record(change: Change): void {
    const { name, state, eventId } = change;
    if (this.now(name)?.history !== state?.history) {
      const tenures = this.tenuresByName.get(name) ?? [];
      this.tenuresByName.set(name, tenures);
      const last = tenures.at(-1);
      if (last) last.toId = Math.min(last.toId, eventId);
      if (state) tenures.push({ table: state.history, fromId: eventId, toId: Number.POSITIVE_INFINITY });
    }
    this.changes.push(change);
    const changes = this.changesByName.get(name) ?? [];
    this.changesByName.set(name, changes);
    changes.push(change);
    markRestored(changes);
  }

  private functionNamed(name: string): ObjectHistory<HiveFunction> {
    const history = this.functions.get(name) ?? new ObjectHistory();
    this.functions.set(name, history);
    return history;
  }

  private lastState(name: string, isReached: (change: Change) => boolean): TableState | undefined {
    const changes = this.changesByName.get(name) ?? [];
    const last = changes[countWhile(changes, isReached) - 1];
    return last?.restored ?? last?.state;
  }
}
