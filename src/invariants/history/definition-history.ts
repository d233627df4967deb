// The changes to one table's name, kind and constraints that decide what a dump could have carried of it.
import { isTransactional } from "../../emulator/metastore/objects/kinds.js";
import type { Table } from "../../emulator/metastore/objects/objects.js";
import { describeColumns } from "../snapshot/definition.js";

export function haveSameName(a: Table, b: Table): boolean {
  return a.tableName === b.tableName && a.dbName === b.dbName;
}

export class DefinitionHistory {
  readonly renames: { eventId: number; readonly oldName: string }[] = [];
  /** The event that made it transactional, if it was created plain. Infinite while it is plain. */
  convertedAtId: number | undefined;
  /** The last event that turned it from a managed table into an external one. */
  turnedExternalAtId: number | undefined;
  hasChangedColumns = false;
  /** No statement and no load can make a transactional table plain. */
  hasBeenTransactional = false;
  /** By name, the events that added each constraint. One whose column moves is dropped and added again. */
  private readonly constraintEventIds = new Map<string, readonly number[]>();
  /** The name of every constraint that it has had. */
  readonly constraintNames = new Set<string>();
  /** By name, what dropped each constraint that is gone. */
  readonly droppedConstraints = new Map<string, "load" | "user">();

  changed(before: Table | undefined, after: Table, eventId: number): void {
    if (!isTransactional(after)) this.convertedAtId = Number.POSITIVE_INFINITY;
    else if (this.convertedAtId === Number.POSITIVE_INFINITY) this.convertedAtId = eventId;
    this.hasBeenTransactional ||= isTransactional(after);
    if (!before) return;
    if (!haveSameName(before, after)) this.renames.push({ eventId, oldName: before.tableName });
    if (before.tableType === "MANAGED_TABLE" && after.tableType === "EXTERNAL_TABLE") this.turnedExternalAtId = eventId;
    if (describeColumns(before) !== describeColumns(after)) this.hasChangedColumns = true;
  }

  /** The events after `lastId` were taken back, so what they changed counts from the next. */
  rewind(lastId: number): void {
    const capped = (id: number): number => (Number.isFinite(id) ? Math.min(id, lastId + 1) : id);
    for (const rename of this.renames) rename.eventId = capped(rename.eventId);
    this.convertedAtId &&= capped(this.convertedAtId);
    this.turnedExternalAtId &&= capped(this.turnedExternalAtId);
    for (const [name, ids] of this.constraintEventIds) this.constraintEventIds.set(name, ids.map(capped));
  }

  constraintAdded(name: string, eventId: number): void {
    this.constraintEventIds.set(name, [...(this.constraintEventIds.get(name) ?? []), eventId]);
  }

  /** The event that added the constraint which had this name at `eventId`. It is 0 if no event did. */
  constraintAddedAtId(name: string, eventId: number): number {
    const ids = this.constraintEventIds.get(name) ?? [];
    return ids.findLast((id) => id <= eventId) ?? ids[0] ?? 0;
  }

  wasRenamedAfter(eventId: number): boolean {
    return (this.renames.at(-1)?.eventId ?? 0) > eventId;
  }
}
