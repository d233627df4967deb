// A dumped table or partition as the target defines it: with the target's own name, location and `repl.last.id`.

import {
  CHECKPOINT,
  defaultPartitionLocation,
  isMaterializedView,
  kindOf,
  LAST_REPL_ID,
  LISTED_FILES,
  type Partition,
  type Table,
  withLocation,
  withParameters,
} from "../../emulator/api/metastore.js";
import { asKind, migratedKind } from "../../emulator/api/storage.js";
import { HiveException, UnsupportedError } from "../../emulator/api/values.js";
import { type Load, targetRefOf } from "../context/load.js";
import { externalLocation } from "../copy/external-data.js";

/** Whether the table's files are mirrored by directory. The load then ignores the dump's file lists. */
export function isMirrored(dumped: Table): boolean {
  return dumped.tableType === "EXTERNAL_TABLE";
}

/** A target with strict managed tables converts a plain table when it creates it. The table then keeps that kind. */
function converted({ conf, target }: Load, dumped: Table, existing: Table | undefined): Table {
  if (kindOf(dumped) !== "managed" || isMaterializedView(dumped)) return dumped;
  if (!existing) {
    if (!conf.flag("hive.strict.managed.tables")) return dumped;
    if (target.capabilities.convertsOnLoad) return asKind(dumped, migratedKind(dumped, true));
    throw new UnsupportedError("the load of a plain managed table into a Hive 4 cluster with strict managed tables");
  }
  const kind = kindOf(existing);
  return kind === "managed" || kind === "view" ? dumped : asKind(dumped, kind);
}

function withOwnState<T extends Table | Partition>(
  { target }: Load,
  object: T,
  existing: T | undefined,
  lastReplId: number,
): T {
  // A converted table has write ids that its source knows nothing of.
  const writeId = object.writeId ?? existing?.writeId;
  // Hive 4 replaces all parameters with the source's.
  const kept = target.capabilities.stampsTables ? existing?.parameters : undefined;
  const changes = {
    [LAST_REPL_ID]: existing ? kept?.[LAST_REPL_ID] : String(lastReplId),
    [CHECKPOINT]: kept?.[CHECKPOINT],
    [LISTED_FILES]: existing?.parameters[LISTED_FILES],
  };
  const createTime = existing?.createTime ?? object.createTime;
  return withParameters({ ...object, createTime, writeId }, changes);
}

/**
 * A new table starts at `lastReplId`. An existing one keeps its `repl.last.id`, its checkpoint and, if it is managed,
 * its location.
 */
export function targetTable(load: Load, dumped: Table, existing: Table | undefined, lastReplId: number): Table {
  const location = isMirrored(dumped) ? externalLocation(load, dumped.sd.location) : (existing?.sd.location ?? "");
  const table = withLocation({ ...converted(load, dumped, existing), ...targetRefOf(load, dumped) }, location);
  // As in Hive, a materialized view arrives with rewriting off.
  return withOwnState(load, { ...table, rewriteEnabled: existing?.rewriteEnabled }, existing, lastReplId);
}

export function targetPartition(
  load: Load,
  tables: { dumped: Table; onTarget: Table },
  dumped: Partition,
  lastReplId: number,
): Partition {
  const keys = tables.onTarget.partitionKeys.map(({ name }) => name);
  if (keys.length !== dumped.values.length)
    throw new HiveException(
      `Invalid partition key & values; keys [${keys.join(", ")}], values [${dumped.values.join(", ")}]`,
    );
  const existing = load.target.catalog.partitions.get(tables.onTarget, dumped.values);
  const location = isMirrored(tables.dumped)
    ? externalLocation(load, dumped.sd.location)
    : (existing?.sd.location ?? defaultPartitionLocation(tables.onTarget, dumped.values));
  return withOwnState(load, withLocation(dumped, location), existing, lastReplId);
}
