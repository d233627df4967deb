// Replays an ALTER_TABLE that makes a managed table external, as the upgrade does. The target's table must move below
// the external base directory, where its files come only by the mirroring of external data.
import * as z from "zod";
import { isWithin } from "../../../emulator/api/hdfs.js";
import {
  alterPartition,
  alterTable,
  deleteData,
  isTransactional,
  partitionName,
  qualifiedName,
  requireTable,
  type Table,
  withLocation,
} from "../../../emulator/api/metastore.js";
import type { Operation } from "../../../sim/operation.js";
import { type Load, targetRefOf } from "../../context/load.js";
import { NEW_OBJECT_ID } from "../../context/repl-state.js";
import { copyLocations, holdsFiles } from "../../copy/external-data.js";
import type { TableExport } from "../../format/table-export.js";
import { isMirrored, targetTable } from "../../tables/target-definition.js";
import { type DumpedEvent, messageOf } from "./replayer.js";

const ALTER_TABLE = z.object({ tableObjBefore: z.object({ tableType: z.string() }) });

/**
 * The target's table, if the event makes the source's table external and the target still has it where it had the
 * managed one. A load may have converted the target's table, even to an external one.
 */
export function tableTurningExternal(load: Load, event: DumpedEvent, dumped: Table): Table | undefined {
  if (event.type !== "ALTER_TABLE" || !isMirrored(dumped)) return undefined;
  const existing = load.target.catalog.tables.get(targetRefOf(load, dumped));
  const wasManaged = messageOf(event, ALTER_TABLE).tableObjBefore.tableType === "MANAGED_TABLE";
  return wasManaged || existing?.tableType === "MANAGED_TABLE" ? existing : undefined;
}

/** Points the table and its partitions at the external directory, and deletes the old directory. */
function repoint({ target }: Load, managed: Table, external: Table): void {
  const [from, to] = [managed.sd.location, external.sd.location];
  alterTable(target, external);
  if (from === to) return;
  for (const partition of target.catalog.partitions.list(managed)) {
    if (!isWithin(partition.sd.location, from)) continue;
    alterPartition(target, managed, withLocation(partition, `${to}/${partitionName(managed, partition.values)}`));
  }
  if (!isWithin(to, from)) deleteData(target, managed, from, true);
}

/**
 * Fetches the table's external data, and only then deletes the target's managed files. If the dump does not mirror that
 * data, the table is no longer replicated and stays as it is. Tells whether the rest of the event applies.
 */
export function* turnExternal(
  load: Load,
  { table: dumped, partitions }: TableExport,
  managed: Table,
): Operation<boolean> {
  const { target, dumpDir } = load;
  const externalOf = (table: Table): Table => targetTable(load, dumped, table, NEW_OBJECT_ID);
  const wanted = [dumped, ...partitions].map(({ sd }) => sd.location);
  const listed = load.layout.readExternalLocations(target.hdfs, dumpDir).filter(({ uri }) => wanted.includes(uri));
  const isListed = listed.some(({ uri }) => uri === dumped.sd.location);
  const staysReadable = externalOf(managed).sd.location === managed.sd.location && !isTransactional(managed);
  const isAtRisk = !staysReadable && holdsFiles(target.hdfs, managed.sd.location);

  if (isAtRisk && (!isListed || partitions.length > 0)) {
    const lost = isListed ? "the rows of its partitions outside its directory" : "its rows";
    if (target.departs("HIVE-21471", `made ${qualifiedName(managed)} external, and deleted the only copy of ${lost}`)) {
      repoint(load, managed, externalOf(managed));
      return false;
    }
    if (!isListed) return false;
  }
  if (isAtRisk) yield* copyLocations(load, listed);
  const current = requireTable(target, managed);
  repoint(load, current, externalOf(current));
  return true;
}
