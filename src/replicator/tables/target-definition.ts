// A dumped table or partition as the target defines it: with the target's own name, location and `repl.last.id`.
import { splitUri } from "../../emulator/hdfs/paths.js";
import { sameDescriptors } from "../../emulator/metastore/objects/equality.js";
import { kindOf } from "../../emulator/metastore/objects/kinds.js";
import {
  type Partition,
  type StorageDescriptor,
  type Table,
  withParameters,
} from "../../emulator/metastore/objects/objects.js";
import { CHECKPOINT, LAST_REPL_ID, LISTED_FILES } from "../../emulator/metastore/objects/repl-parameters.js";
import { defaultPartitionLocation } from "../../emulator/metastore/operations/partitions.js";
import { asKind, migratedKind } from "../../emulator/storage/migration.js";
import { type Load, targetRefOf } from "../context/load.js";

/** The base directory, followed by the source's whole path. */
export function externalLocation({ target, conf }: Load, sourceUri: string): string {
  return target.hdfs.qualify(`${conf.text("hive.repl.replica.external.table.base.dir")}/${splitUri(sourceUri)[1]}`);
}

/** Whether the table's files are mirrored by directory. The load then ignores the dump's file lists. */
export function isMirrored(dumped: Table): boolean {
  return dumped.tableType === "EXTERNAL_TABLE";
}

/** A target with strict managed tables converts a plain table when it creates it. The table then keeps that kind. */
function converted({ conf }: Load, dumped: Table, existing: Table | undefined): Table {
  if (kindOf(dumped) !== "managed") return dumped;
  if (!existing) return conf.flag("hive.strict.managed.tables") ? asKind(dumped, migratedKind(dumped, true)) : dumped;
  const kind = kindOf(existing);
  return kind === "managed" || kind === "view" ? dumped : asKind(dumped, kind);
}

/** Shares the storage of `like` if it is the same, as the replica's event log keeps every version. */
function placed<T extends Table | Partition>(object: T, location: string, like: StorageDescriptor | undefined): T {
  const sd = { ...object.sd, location };
  const shared = like && (like.location === location ? like : { ...like, location });
  return { ...object, sd: shared && sameDescriptors(shared, sd) ? shared : sd };
}

function withOwnState<T extends Table | Partition>(object: T, existing: T | undefined, lastReplId: number): T {
  // A converted table has write ids that its source knows nothing of.
  const writeId = object.writeId ?? existing?.writeId;
  const changes: Record<string, string | undefined> = {};
  changes[LAST_REPL_ID] = existing ? existing.parameters[LAST_REPL_ID] : String(lastReplId);
  for (const key of [CHECKPOINT, LISTED_FILES]) {
    if (existing?.parameters[key] !== object.parameters[key]) changes[key] = existing?.parameters[key];
  }
  const createTime = existing?.createTime ?? object.createTime;
  return withParameters({ ...object, createTime, writeId }, changes);
}

/**
 * A new table starts at `lastReplId`. An existing one keeps its `repl.last.id`, its checkpoint and, if it is managed,
 * its location.
 */
export function targetTable(load: Load, dumped: Table, existing: Table | undefined, lastReplId: number): Table {
  const location = isMirrored(dumped) ? externalLocation(load, dumped.sd.location) : (existing?.sd.location ?? "");
  const table = placed({ ...converted(load, dumped, existing), ...targetRefOf(load, dumped) }, location, existing?.sd);
  return withOwnState(table, existing, lastReplId);
}

export function targetPartition(
  load: Load,
  tables: { dumped: Table; onTarget: Table },
  dumped: Partition,
  lastReplId: number,
): Partition {
  const existing = load.target.catalog.partitions.get(tables.onTarget, dumped.values);
  const location = isMirrored(tables.dumped)
    ? externalLocation(load, dumped.sd.location)
    : (existing?.sd.location ?? defaultPartitionLocation(tables.onTarget, dumped.values));
  return withOwnState(placed(dumped, location, (existing ?? tables.onTarget).sd), existing, lastReplId);
}
