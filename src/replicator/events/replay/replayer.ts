// Each event is planned against the replica as it stands, just before it runs.
import type * as z from "zod";
import type { Partition, Table, TableRef } from "../../../emulator/metastore/objects/objects.js";
import { atomically, type Operation } from "../../../sim/operation.js";
import { type Load, targetRefOf } from "../../context/load.js";
import { shouldReplay } from "../../context/repl-state.js";
import { DUMP_METADATA } from "../../format/dump-metadata.js";
import { parseJson } from "../../format/schemas.js";
import type { ReplayedObjects } from "../../tables/last-repl-id.js";

export interface DumpedEvent {
  readonly id: number;
  /** Its dump type, without EVENT_. */
  readonly type: string;
  readonly directory: string;
  readonly payload: string | undefined;
}

export interface Replay {
  /** The replica's databases that the event concerns. A load that names its database stamps that one instead. */
  readonly databases: readonly string[];
  readonly advances?: readonly ReplayedObjects[];
  /** Absent if the replica has the event already. */
  readonly work?: () => Operation;
}

/** Reads an event. What it gives back plans it. */
export type Replayer = (load: Load, event: DumpedEvent) => { readonly tableName?: string; plan(): Replay };

/** `plan` gives the one metastore call to make, or nothing if the replica has no need of it. */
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

/** The replica's table, if it is there and has not seen the event. */
export function tableAwaiting(load: Load, dumped: TableRef, eventId: number): Table | undefined {
  const table = load.target.catalog.tables.get(targetRefOf(load, dumped));
  return table && shouldReplay(table, eventId) ? table : undefined;
}

export function partitionAwaiting(
  load: Load,
  table: Table | undefined,
  values: readonly string[],
  eventId: number,
): Partition | undefined {
  const partition = table && load.target.catalog.partitions.get(table, values);
  return partition && shouldReplay(partition, eventId) ? partition : undefined;
}

/** The table's stamp decides, or the database's if the table is missing. */
export function shouldReplayOnTable(load: Load, ref: TableRef, eventId: number): boolean {
  const { tables, databases } = load.target.catalog;
  return shouldReplay(tables.get(ref) ?? databases.get(ref.dbName), eventId);
}
