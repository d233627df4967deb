// `event_ack` tells where replication stopped, by each side's own event log.
import type { Metastore, NotificationEvent } from "../../../../emulator/api/metastore.js";
import { replError } from "../../../context/errors.js";
import { damaged } from "../../../format/dump-files.js";
import type { DumpDirectory } from "../series.js";

/** The ids in `event_ack` or `abort_txns`. */
export function readIds(directory: DumpDirectory, file: "eventAck" | "abortTxns"): number[] {
  const text = directory.read(file);
  const form = file === "eventAck" ? /^\d{1,15}#\d{1,15}$/ : /^\d{1,15}(#\d{1,15})*$/;
  if (!form.test(text)) throw damaged(directory.pathOf(file), "it is not a list of ids");
  return text.split("#").map(Number);
}

export function readEventAck(directory: DumpDirectory): { onOldSource: number; onOldReplica: number } {
  const [onOldSource, onOldReplica] = readIds(directory, "eventAck") as [number, number];
  return { onOldSource, onOldReplica };
}

/** The way back needs all that either side has logged since replication stopped. */
export function assertStillLogged(metastore: Metastore, eventId: number): void {
  if (metastore.events.read(eventId - 1, eventId, 1).length === 0)
    throw replError(metastore, "EVENTS_MISSING", `Event ${eventId}, at which replication stopped, has expired.`);
}

export function eventsAfter({ events }: Metastore, eventId: number): readonly NotificationEvent[] {
  return events.read(eventId, events.currentId, events.currentId - eventId);
}
