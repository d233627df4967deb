// What each table name of a database has stood for, as of each event.
import { countWhile } from "./search.js";
import type { TableHistory, TableState } from "./table-history.js";

interface Change {
  /** The first event as of which it holds. A change that logs nothing counts from the next event. */
  readonly eventId: number;
  /** By the history's clock. */
  readonly at: number;
  readonly name: string;
  readonly state: TableState | undefined;
}

/** Hears that a table name was read again, with the names of the directories that were. */
type Listener = (name: string, directories: readonly string[]) => void;

export class DatabaseHistory {
  readonly listeners = new Set<Listener>();
  /** The events that a replica has to replay to keep up, and when they were logged. */
  readonly events: { readonly id: number; readonly atMs: number }[] = [];
  private readonly changes: Change[] = [];
  private readonly changesByName = new Map<string, Change[]>();
  private readonly bearersByName = new Map<string, Set<TableHistory>>();

  constructor(readonly name: string) {}

  /** When a reader could last tell a difference, by the history's clock. */
  get changedAt(): number {
    return this.changes.at(-1)?.at ?? 0;
  }

  /** Every name that a table has ever had. */
  names(): string[] {
    return [...this.changesByName.keys()];
  }

  /** Every table that has ever had this name, oldest first. */
  bearers(name: string): TableHistory[] {
    return [...(this.bearersByName.get(name) ?? [])];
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

  /** The names that changed with the events `afterId < id <= toId`. */
  changedBetween(afterId: number, toId: number): string[] {
    const upTo = (eventId: number): number => countWhile(this.changes, (change) => change.eventId <= eventId);
    return this.changes.slice(upTo(afterId), upTo(toId)).map(({ name }) => name);
  }

  record(change: Change): void {
    const { name, state } = change;
    this.changes.push(change);
    const changes = this.changesByName.get(name) ?? [];
    this.changesByName.set(name, changes);
    changes.push(change);
    if (state) this.bearersByName.set(name, (this.bearersByName.get(name) ?? new Set()).add(state.history));
  }

  private lastState(name: string, isReached: (change: Change) => boolean): TableState | undefined {
    const changes = this.changesByName.get(name) ?? [];
    return changes[countWhile(changes, isReached) - 1]?.state;
  }
}
