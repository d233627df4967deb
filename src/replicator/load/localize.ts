// A source's table or partition as the replica defines it: under its own name, location and stamp.
import { splitUri } from "../../emulator/hdfs/paths.js";
import { CHECKPOINT, kindOf } from "../../emulator/metastore/kinds.js";
import { type Partition, type Table, withLocation, withParameters } from "../../emulator/metastore/objects.js";
import { defaultPartitionLocation } from "../../emulator/metastore/partitions.js";
import { asKind, migratedKind } from "../../emulator/versions/migration.js";
import { LAST_REPL_ID, LISTED_FILES } from "../parameters.js";
import { type Load, targetOf } from "./context.js";

/** The base directory, followed by the source's whole path. */
export function externalLocation({ cluster, conf }: Load, sourceUri: string): string {
  return cluster.hdfs.qualify(`${conf.text("hive.repl.replica.external.table.base.dir")}/${splitUri(sourceUri)[1]}`);
}

/** Its files are mirrored by directory, and not listed in the dump. */
export function isMirrored(source: Table): boolean {
  return source.tableType === "EXTERNAL_TABLE";
}

/** A replica with strict managed tables converts a plain one. Once it has, the table keeps its kind. */
function converted({ conf }: Load, source: Table, existing: Table | undefined): Table {
  if (kindOf(source) !== "managed") return source;
  if (!existing) return conf.flag("hive.strict.managed.tables") ? asKind(source, migratedKind(source, true)) : source;
  const kind = kindOf(existing);
  return kind === "managed" || kind === "view" ? source : asKind(source, kind);
}

function withOwnState<T extends Table | Partition>(object: T, existing: T | undefined, stamp: number): T {
  // A converted table has write ids that its source knows nothing of.
  const writeId = object.writeId ?? existing?.writeId;
  return withParameters(
    { ...object, createTime: existing?.createTime ?? object.createTime, writeId },
    {
      [LAST_REPL_ID]: existing ? existing.parameters[LAST_REPL_ID] : String(stamp),
      [CHECKPOINT]: existing?.parameters[CHECKPOINT],
      [LISTED_FILES]: existing?.parameters[LISTED_FILES],
    },
  );
}

/** A new table starts at `stamp`. One that exists keeps its stamp, its checkpoint and its place. */
export function localTable(load: Load, source: Table, existing: Table | undefined, stamp: number): Table {
  const location = isMirrored(source) ? externalLocation(load, source.sd.location) : (existing?.sd.location ?? "");
  const table = withLocation({ ...converted(load, source, existing), ...targetOf(load, source) }, location);
  return withOwnState(table, existing, stamp);
}

export function localPartition(
  load: Load,
  tables: { source: Table; local: Table },
  source: Partition,
  stamp: number,
): Partition {
  const existing = load.cluster.catalog.partitions.get(tables.local, source.values);
  const location = isMirrored(tables.source)
    ? externalLocation(load, source.sd.location)
    : (existing?.sd.location ?? defaultPartitionLocation(tables.local, source.values));
  return withOwnState(withLocation(source, location), existing, stamp);
}
