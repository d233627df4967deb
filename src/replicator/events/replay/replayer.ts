// What the replayers of all event types share.
import type * as z from "zod";
import type { Partition, Table, TableRef } from "../../../emulator/api/metastore.js";
import { atomically, type Operation } from "../../../sim/operation.js";
import { awaitsEvent, type Load, targetRefOf } from "../../context/load.js";
import { shouldReplay } from "../../context/repl-state.js";
import { parseJson } from "../../format/dump-files.js";
import { DUMP_METADATA } from "../../format/dump-metadata.js";
import type { ReplayedObjects } from "../../tables/last-repl-id.js";

export interface DumpedEvent {
  readonly id: number;
  /** The event's dump type, without the prefix EVENT_. */
  readonly type: string;
  readonly directory: string;
  readonly payload: string | undefined;
}

export interface Replay {
  /** The target's databases whose `repl.last.id` the event advances, unless the load names its database. */
  readonly databases: readonly string[];
  /** The tables and partitions whose `repl.last.id` the event advances. */
  readonly advances?: readonly ReplayedObjects[];
  /** Absent if the target already has the event. */
  readonly work?: () => Operation;
}

/**
 * Parses one dumped event. Call `plan` on the result just before replaying it, so that the plan sees the target's
 * current tables.
 */
export type Replayer = (load: Load, event: DumpedEvent) => { readonly tableName?: string; plan(): Replay };

/** For an event that is one metastore call. `plan` gives that call, or nothing if the target does not need it. */
export function oneCall(
  objects: ReplayedObjects,
  plan: () => (() => void) | undefined | false,
  advancesTable = true,
): ReturnType<Replayer> {
  return {
    tableName: objects.table.tableName,
    plan: () => {
      const call = plan();
      return {
        databases: [objects.table.dbName],
        advances: advancesTable ? [objects] : [],
        work: call ? () => atomically(call) : undefined,
      };
    },
  };
}

export function messageOf<T>(event: DumpedEvent, schema: z.ZodType<T>): T {
  return parseJson(schema, event.payload ?? "", `${event.directory}/${DUMP_METADATA}`);
}

/** The target's table, if it exists and has yet to get the event. */
export function tableAwaiting(load: Load, dumped: TableRef, eventId: number): Table | undefined {
  const table = load.target.catalog.tables.get(targetRefOf(load, dumped));
  return table && awaitsEvent(load, table, eventId) ? table : undefined;
}

/** The target's partition, if it exists and has yet to get the event. */
export function partitionAwaiting(
  load: Load,
  table: Table | undefined,
  values: readonly string[],
  eventId: number,
): Partition | undefined {
  const partition = table && load.target.catalog.partitions.get(table, values);
  return partition && awaitsEvent(load, partition, eventId) ? partition : undefined;
}

/** The table's `repl.last.id` decides, or the database's if the table is missing. */
export function shouldReplayOnTable(load: Load, ref: TableRef, eventId: number): boolean {
  const { tables, databases } = load.target.catalog;
  const table = tables.get(ref);
  return table ? awaitsEvent(load, table, eventId) : shouldReplay(databases.get(ref.dbName), eventId);
}

/** For an event that Hive dumps as UNKNOWN, such as a compaction's. It only advances the replica's `repl.last.id`. */
export const replayNothing: Replayer = () => ({ plan: () => ({ databases: [] }) });
