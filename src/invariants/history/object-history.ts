// What events have told of a function, or of a database's own definition.
import { countWhile } from "../../collections/count-while.js";

export class ObjectHistory<T> {
  /** `value` is absent after a drop. */
  private readonly versions: { readonly eventId: number; readonly value: T | undefined }[] = [];

  changed(eventId: number, value: T | undefined): void {
    this.versions.push({ eventId, value });
  }

  /** After a hand edit or a restore, which leaves `lastId` as the latest event and `now` in the catalog. */
  rewritten(lastId: number, now: T | undefined): void {
    this.versions.length = this.countUpTo(lastId);
    this.changed(lastId + 1, now);
  }

  /** The last version as of the event. */
  asOf(eventId: number): { readonly eventId: number; readonly value: T | undefined } | undefined {
    return this.versions[this.countUpTo(eventId) - 1];
  }

  /** Whether one of the events `afterId < id <= toId` changed it. */
  changedBetween(afterId: number, toId: number): boolean {
    return this.countUpTo(toId) > this.countUpTo(afterId);
  }

  private countUpTo(eventId: number): number {
    return countWhile(this.versions, (version) => version.eventId <= eventId);
  }
}
