// Replays a dump's events, strictly in id order.

import { asTask, HiveException } from "../../emulator/api/values.js";
import type { Operation } from "../../sim/operation.js";
import type { Load } from "../context/load.js";
import { point } from "../context/points.js";
import { shouldReplay } from "../context/repl-state.js";
import { damaged } from "../format/dump-files.js";
import { readDumpMetadata } from "../format/dump-metadata.js";
import { advanceDatabase, advanceTable } from "../tables/last-repl-id.js";
import {
  replayAlterDatabase,
  replayCreateDatabase,
  replayCreateFunction,
  replayDropDatabase,
  replayDropFunction,
} from "./replay/databases.js";
import { replayImport } from "./replay/import.js";
import { type DumpedEvent, type Replay, type Replayer, replayNothing } from "./replay/replayer.js";
import { replayPartitionStatistics, replayTableStatistics } from "./replay/statistics.js";
import {
  replayAddConstraints,
  replayDropConstraint,
  replayDropPartition,
  replayDropTable,
  replayRenamePartition,
  replayRenameTable,
  replayTruncatePartition,
  replayTruncateTable,
} from "./replay/tables.js";
import { replayAbortTxn, replayAllocWriteId, replayCommitTxn, replayOpenTxn } from "./replay/txns.js";

const REPLAYERS = {
  CREATE_DATABASE: replayCreateDatabase,
  ALTER_DATABASE: replayAlterDatabase,
  DROP_DATABASE: replayDropDatabase,
  CREATE_FUNCTION: replayCreateFunction,
  DROP_FUNCTION: replayDropFunction,
  CREATE_TABLE: replayImport,
  ALTER_TABLE: replayImport,
  ADD_PARTITION: replayImport,
  ALTER_PARTITION: replayImport,
  INSERT: replayImport,
  DROP_TABLE: replayDropTable,
  RENAME_DROP_TABLE: replayDropTable,
  DROP_PARTITION: replayDropPartition,
  RENAME_TABLE: replayRenameTable,
  RENAME_PARTITION: replayRenamePartition,
  TRUNCATE_TABLE: replayTruncateTable,
  TRUNCATE_PARTITION: replayTruncatePartition,
  ADD_PRIMARYKEY: replayAddConstraints,
  ADD_FOREIGNKEY: replayAddConstraints,
  ADD_UNIQUECONSTRAINT: replayAddConstraints,
  ADD_NOTNULLCONSTRAINT: replayAddConstraints,
  ADD_CHECKCONSTRAINT: replayAddConstraints,
  ADD_DEFAULTCONSTRAINT: replayAddConstraints,
  DROP_CONSTRAINT: replayDropConstraint,
  UPDATE_TABLE_COL_STAT: replayTableStatistics,
  UPDATE_PART_COL_STAT: replayPartitionStatistics,
  OPEN_TXN: replayOpenTxn,
  ALLOC_WRITE_ID: replayAllocWriteId,
  COMMIT_TXN: replayCommitTxn,
  ABORT_TXN: replayAbortTxn,
  UNKNOWN: replayNothing,
} satisfies Record<string, Replayer>;

/** An event's type in a dump. It can differ from the type in the log: an ALTER_TABLE may be dumped as RENAME_TABLE. */
export type DumpType = keyof typeof REPLAYERS;

function isDumpType(type: string): type is DumpType {
  return Object.hasOwn(REPLAYERS, type);
}

/** Our estimate of the tasks that Hive plans for an event: its work, its stamps and a barrier. */
const TASKS_PER_EVENT = 4;

const EVENTS_WITH_FILES = ["CREATE_TABLE", "ADD_PARTITION", "INSERT", "COMMIT_TXN"];

const TXN_EVENTS = ["OPEN_TXN", "ALLOC_WRITE_ID", "COMMIT_TXN", "ABORT_TXN"];

/** An event of a dump, before it is read. */
export type ListedEvent = Pick<DumpedEvent, "id" | "directory">;

export function listEvents({ target, layout, dumpDir }: Load): ListedEvent[] {
  const events = layout
    .eventBatches(target.hdfs, dumpDir)
    .flatMap((batch) =>
      target.hdfs
        .list(batch)
        .flatMap(({ name }) => (/^\d{1,15}$/.test(name) ? [{ id: Number(name), directory: `${batch}/${name}` }] : [])),
    );
  // A directory listing is in text order, which puts 10 before 9.
  const ids = events.map(({ id }) => id);
  const late = ids.findIndex((id, index) => id < (ids[index - 1] ?? 0));
  if (late < 0 || target.departs("HIVE-16813", `put event ${ids[late - 1]} before event ${ids[late]}`)) return events;
  return events.sort((a, b) => a.id - b.id);
}

export function readEvent({ target, layout }: Load, { id, directory }: ListedEvent): DumpedEvent {
  const { type, payload } = readDumpMetadata(target.hdfs, layout.metadataFields, directory);
  return { id, type: type.replace(/^EVENT_/, ""), directory, payload };
}

function* apply(load: Load, { id: eventId, type }: DumpedEvent, replay: Replay, highestStatus: number): Operation {
  const { target, dbName } = load;
  // With HIVE-16990 `repl.last.id` advances before the event's work, so a load that dies in between loses the event.
  const advancesFirst = target.has("HIVE-16990");
  const work = replay.work?.();
  if (work && replay.advances?.length && EVENTS_WITH_FILES.includes(type))
    target.departs("HIVE-16990", `stamped event ${eventId}, ${type}, before its files were copied`);
  if (work && !advancesFirst) yield* work;
  for (const objects of replay.advances ?? []) yield* advanceTable(target, objects, eventId);
  for (const name of dbName === undefined ? replay.databases : [dbName])
    yield* advanceDatabase(target, name, Math.min(eventId, highestStatus));
  if (work && advancesFirst) yield* work;
}

type ParsedEvent = ReturnType<Replayer> & { readonly event: DumpedEvent };

function isWanted({ target, dbName }: Load, eventId: number): boolean {
  return dbName === undefined || shouldReplay(target.catalog.databases.get(dbName), eventId);
}

/**
 * A load without a name learns an event's database only from its plan, and Hive then heeds only the tables' stamps.
 * A transaction's events are always replayed, because its OPEN_TXN names no database.
 */
function unlessReplayed({ target, dbName }: Load, { id, type }: DumpedEvent, replay: Replay): Replay {
  const [name] = replay.databases;
  if (dbName !== undefined || name === undefined || !replay.work || TXN_EVENTS.includes(type)) return replay;
  if (replay.databases.some((each) => shouldReplay(target.catalog.databases.get(each), id))) return replay;
  const effect = `replayed event ${id}, ${type}, though ${name} had it already`;
  return target.departs("rename-stamped-late", effect) ? replay : { databases: replay.databases };
}

function parseEvent(load: Load, listed: ListedEvent): ParsedEvent {
  const event = readEvent(load, listed);
  if (!isDumpType(event.type)) throw damaged(event.directory, `${event.type} is no event type`);
  return { event, ...REPLAYERS[event.type](load, event) };
}

/** Parses the wanted events, each when it is asked for. A real build parses a whole round before it replays any. */
function* parsedEvents(load: Load, events: readonly ListedEvent[]): Generator<ParsedEvent> {
  const { target, conf } = load;
  const inRounds = target.has("events-planned-in-rounds");
  const roundSize = Math.max(1, Math.ceil(conf.number("hive.repl.approx.max.load.tasks") / TASKS_PER_EVENT));
  const round: ParsedEvent[] = [];
  let count = 0;
  for (const listed of events) {
    const { id } = listed;
    if (!isWanted(load, id)) continue;
    try {
      round.push(parseEvent(load, listed));
    } catch (error) {
      const effect = `failed to plan event ${id}, and so replayed none of the earlier events of its round`;
      if (count % roundSize > 0) target.departs("events-planned-in-rounds", effect);
      throw error;
    }
    if (++count % roundSize === 0 || !inRounds) yield* round.splice(0);
  }
  yield* round;
}

/** Replays the events that the target lacks. REPL STATUS follows them, but no further than `highestStatus`. */
export function* replayEvents(load: Load, events: readonly ListedEvent[], highestStatus: number): Operation {
  const { target, dbName } = load;
  const { databases } = target.catalog;
  const databaseId = (): number | undefined => (dbName === undefined ? undefined : databases.idOf(dbName));
  let expectedId = databaseId();
  for (const { event, tableName, plan } of parsedEvents(load, events)) {
    const { id } = event;
    // Another load may have replayed the event since its round was parsed.
    if (!isWanted(load, id)) continue;
    yield point("load.event", { table: tableName, detail: `${id} ${event.type}` });
    if (databaseId() !== expectedId) throw new HiveException(`Database ${dbName} was dropped during the load`);
    const replay = unlessReplayed(load, event, plan());
    const database = dbName ?? replay.databases[0];
    target.sim.emit(
      {
        type: "event-replayed",
        eventId: id,
        dumpType: event.type,
        database,
        table: tableName,
        skipped: !replay.work,
      },
      target.name,
    );
    yield* asTask("ddl", apply(load, event, replay, highestStatus));
    // The dump itself may drop the database and make it again.
    if (event.type.endsWith("_DATABASE")) expectedId = databaseId();
  }
}
