// An ALTER_TABLE that makes a managed table external, as the upgrade does. The replica's table then
// belongs below the external base directory, where only the mirroring of external data puts files.
import * as z from "zod";
import { isWithin } from "../../../emulator/hdfs/paths.js";
import { isTransactional } from "../../../emulator/metastore/objects/kinds.js";
import { qualifiedName, type Table, withLocation } from "../../../emulator/metastore/objects/objects.js";
import { partitionName } from "../../../emulator/metastore/objects/partition-names.js";
import { alterTable } from "../../../emulator/metastore/operations/alter-table.js";
import { deleteData } from "../../../emulator/metastore/operations/change-management.js";
import { alterPartition } from "../../../emulator/metastore/operations/partitions.js";
import { requireTable } from "../../../emulator/metastore/operations/tables.js";
import type { Operation } from "../../../sim/operation.js";
import { type Load, targetOf } from "../../context/load.js";
import { copyLocations, holdsFiles } from "../../copy/external-data.js";
import { readExternalLocations } from "../../format/external-tables-info.js";
import type { TableExport } from "../../format/table-export.js";
import { isMirrored, localTable } from "../../tables/target-definition.js";
import { type DumpedEvent, messageOf } from "./replayer.js";

const ALTER_TABLE = z.object({ tableObjBefore: z.object({ tableType: z.string() }) });

/**
 * The replica's table, if the event says that the source's is external and the replica still keeps it
 * as it kept the managed one. A load may have converted that copy, even to an external table.
 */
export function ownCopyOf(load: Load, event: DumpedEvent, source: Table): Table | undefined {
  if (event.type !== "ALTER_TABLE" || !isMirrored(source)) return undefined;
  const existing = load.cluster.catalog.tables.get(targetOf(load, source));
  const wasManaged = messageOf(event, ALTER_TABLE).tableObjBefore.tableType === "MANAGED_TABLE";
  return wasManaged || existing?.tableType === "MANAGED_TABLE" ? existing : undefined;
}

/** The partitions follow the table to its new directory, and the old one is deleted. */
function repoint({ cluster }: Load, copy: Table, external: Table): void {
  const [from, to] = [copy.sd.location, external.sd.location];
  alterTable(cluster, external);
  if (from === to) return;
  for (const partition of cluster.catalog.partitions.list(copy)) {
    if (!isWithin(partition.sd.location, from)) continue;
    alterPartition(cluster, copy, withLocation(partition, `${to}/${partitionName(copy, partition.values)}`));
  }
  if (!isWithin(to, from)) deleteData(cluster, copy, from, true);
}

/**
 * Fetches the table's external data before it gives up the replica's copy. If the dump does not mirror
 * that data, the table has left the policy and stays as it is. Tells whether the rest of the event applies.
 */
export function* turnExternal(load: Load, { table: source, partitions }: TableExport, copy: Table): Operation<boolean> {
  const { cluster, dumpDir } = load;
  const externalOf = (table: Table): Table => localTable(load, source, table, 0);
  const wanted = [source, ...partitions].map(({ sd }) => sd.location);
  const listed = readExternalLocations(cluster.hdfs, dumpDir).filter(({ uri }) => wanted.includes(uri));
  const isListed = listed.some(({ uri }) => uri === source.sd.location);
  const staysReadable = externalOf(copy).sd.location === copy.sd.location && !isTransactional(copy);
  const isAtRisk = !staysReadable && holdsFiles(cluster.hdfs, copy.sd.location);

  if (isAtRisk && (!isListed || partitions.length > 0)) {
    const lost = isListed ? "the rows of its partitions outside its directory" : "its rows";
    if (cluster.departs("HIVE-21471", `made ${qualifiedName(copy)} external, and deleted the only copy of ${lost}`)) {
      repoint(load, copy, externalOf(copy));
      return false;
    }
    if (!isListed) return false;
  }
  if (isAtRisk) yield* copyLocations(load, listed);
  const current = requireTable(cluster, copy);
  repoint(load, current, externalOf(current));
  return true;
}
