// Writes an incremental dump's events in batches, and notes after each in `_events_dump` how far the dump has come. A
// dump that failed goes on from there.
import * as z from "zod";
import { type NotificationEvent, qualifiedName } from "../../../../emulator/api/metastore.js";
import { HiveException } from "../../../../emulator/api/values.js";
import type { Dump } from "../../../context/dump.js";
import type { EventWriter } from "../../../events/dump-events.js";
import type { EventFilter } from "../../../events/event-filter.js";
import { writeEvent } from "../../../events/write-event.js";
import { parseJson } from "../../../format/dump-files.js";
import { ID } from "../../../format/schemas.js";
import { EVENT_BATCH } from "../layout.js";
import type { DumpDirectory } from "../series.js";

const BATCHES = "hive.repl.batch.incremental.events";
const BATCH_SIZE = "hive.repl.approx.max.load.tasks";

const PROGRESS = z.object({ lastReplId: ID, eventsDumpedCount: ID, eventsBatched: z.boolean() });

export class EventJournal implements EventWriter {
  readonly resumesAfter: number;
  private readonly isBatched: boolean;
  /** Hive trusts the events that an earlier attempt wrote. Without that quirk they are written again. */
  private readonly keepsOldEvents: boolean;
  private passedCount = 0;
  private dumpedCount = 0;

  constructor(
    private readonly dump: Dump,
    private readonly directory: DumpDirectory,
    private readonly filter: EventFilter,
  ) {
    const { source, conf } = dump;
    this.isBatched = conf.flag(BATCHES);
    if (this.isBatched && conf.number(BATCH_SIZE) <= 0)
      throw new HiveException(
        `batch size configured via ${BATCH_SIZE} cannot be set to zero since batching is enabled`,
      );
    const earlier = directory.has("progress")
      ? parseJson(PROGRESS, directory.read("progress"), directory.pathOf("progress"))
      : undefined;
    if (earlier && earlier.eventsBatched !== this.isBatched) {
      throw new HiveException(
        `Failed to resume from previous dump. ${BATCHES} must be set to ${earlier.eventsBatched}, but currently it's set to ${this.isBatched}`,
      );
    }
    this.resumesAfter = earlier?.lastReplId ?? 0;
    this.keepsOldEvents = source.has("resumed-dump-forgets-renames");
    if (this.keepsOldEvents) this.dumpedCount = earlier?.eventsDumpedCount ?? 0;
    else this.deleteEvents();
  }

  write(event: NotificationEvent): void {
    const { dump, directory, isBatched } = this;
    const batchNumber = Math.floor(this.passedCount++ / dump.conf.number(BATCH_SIZE)) + 1;
    if (event.id <= this.resumesAfter) {
      this.traceForgottenRename(event);
      if (this.keepsOldEvents) return;
    }
    const batch = isBatched ? `${directory.hive}/${EVENT_BATCH}${batchNumber}` : directory.hive;
    if (writeEvent(dump, this.filter, event, batch)) this.dumpedCount++;
    const progress = { lastReplId: event.id, eventsDumpedCount: this.dumpedCount, eventsBatched: isBatched };
    directory.write("progress", JSON.stringify(progress));
  }

  private deleteEvents(): void {
    const { hdfs, hive } = this.directory;
    for (const { name } of hdfs.listIfExists(hive))
      if (name.startsWith(EVENT_BATCH) || /^\d+$/.test(name)) hdfs.delete(`${hive}/${name}`);
  }

  /** The tables that a rename has picked for `_bootstrap` are kept only in the memory of the attempt that dumped it. */
  private traceForgottenRename({ message }: NotificationEvent): void {
    const { source, scope, oldScope } = this.dump;
    if (message.type !== "ALTER_TABLE") return;
    const { tableObjBefore: before, tableObjAfter: after } = message;
    if (before.tableName === after.tableName || !scope.hasTable(after)) return;
    if (oldScope ? !oldScope.hasTable(after) : scope.hasTable(before)) return;
    source.departs("resumed-dump-forgets-renames", `forgot that a rename brought ${qualifiedName(after)} into scope`);
  }
}
