// Reads the notification log in id order, and dumps each event that passes the filter.

import type { Operation } from "../../sim/operation.js";
import type { Dump } from "../context/dump.js";
import { replError } from "../context/errors.js";
import { point } from "../context/points.js";
import type { EventFilter } from "./event-filter.js";
import { writeEvent } from "./write-event.js";

const EVENT_BATCH = 300;

/**
 * Gives the id that the dump reaches, or undefined if no event passed the filter. Hive gives the id of the last event
 * that passed, so its next dump needs other databases' events again, which may have expired.
 */
export function* dumpEvents(dump: Dump, filter: EventFilter, from: number, to: number): Operation<number | undefined> {
  const { source } = dump;
  const { events } = source;
  const missing = (id: number): Error => replError(source, "EVENTS_MISSING", `Event ${id} has expired.`);
  let remaining = dump.limit ?? Number.POSITIVE_INFINITY;
  let isEmpty = true;
  for (let lastId = from; lastId < to; ) {
    const batch = events.read(lastId, to, EVENT_BATCH);
    if (batch.length === 0) throw missing(lastId + 1);
    for (const event of batch) {
      if (event.id !== ++lastId) throw missing(lastId);
      if (!filter.passes(event)) continue;
      yield point("dump.event", { table: event.tableName, detail: `${event.id} ${event.message.type}` });
      // The event may have expired at the point above, and an expired commit loses its rows in the write log.
      if (lastId < events.oldestId) throw missing(lastId);
      writeEvent(dump, filter, event);
      isEmpty = false;
      if (--remaining === 0) return lastId;
    }
  }
  return isEmpty ? undefined : to;
}
