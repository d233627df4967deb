// Event ids cannot order the changes that log no event, such as a file put into an external table.
// So a cluster's history has a clock of its own, which ticks whenever it reads something.
import { countWhile } from "../../collections/count-while.js";

/** The ticks after `from`, up to and including `to`. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

export class HistoryClock {
  /** By tick, less one: the first event as of which its changes hold, and the virtual time. */
  private readonly eventIds: number[] = [];
  private readonly timesMs: number[] = [];
  /** The first event of each run of events that one statement logged. */
  private readonly runStarts: number[] = [];
  private lastStatement: object | undefined;

  get now(): number {
    return this.eventIds.length;
  }

  tick(eventId: number, atMs: number): number {
    this.timesMs.push(atMs);
    return this.eventIds.push(eventId);
  }

  /** `statement` is compared by identity. */
  logged(eventId: number, statement: object | undefined): void {
    if (statement !== this.lastStatement || this.runStarts.length === 0) this.runStarts.push(eventId);
    this.lastStatement = statement;
  }

  /** The events after `lastId` were taken back. What they changed now counts as changes that logged nothing. */
  rewind(lastId: number): void {
    this.eventIds.fill(lastId + 1, this.asOfEvent(lastId));
    this.runStarts.length = countWhile(this.runStarts, (id) => id <= lastId);
    this.lastStatement = undefined;
  }

  /** The last tick whose changes hold as of the event. */
  asOfEvent(eventId: number): number {
    return countWhile(this.eventIds, (id) => id <= eventId);
  }

  timeMsOf(tick: number): number {
    return this.timesMs[tick - 1] as number;
  }

  /** The first of the events that one statement logged in a row with this one. */
  runStartOf(eventId: number): number {
    return this.runStarts[countWhile(this.runStarts, (id) => id <= eventId) - 1] ?? eventId;
  }
}
