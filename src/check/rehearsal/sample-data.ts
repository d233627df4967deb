// Gives tables something to replicate: rows if the emulator can write them, or else a file, or else a property.

import { isNonNative, kindOf } from "../../emulator/metastore/objects/kinds.js";
import { qualifiedName, type Table } from "../../emulator/metastore/objects/objects.js";
import type { StepError } from "../../scenario/format/outcome.js";
import { inCreationOrder } from "../input/creation-order.js";
import { HIVE_USER, type Owners } from "../input/owners.js";
import type { Warehouse } from "../input/warehouse.js";
import { install, sqlName, tablesOn } from "./install.js";
import type { Rehearsal } from "./rehearsal.js";
import { sampleInsert, sampleTarget } from "./sample-rows.js";

export interface Write {
  readonly changed: "rows" | "files" | "definition";
  /** Why a table got no rows. */
  readonly error?: StepError;
}

const STAGING_FILE = "/tmp/hivesim-check/sample";
/** Every policy replays every transaction of the cluster, so tables share one. */
const TABLES_PER_INSERT = 25;

/** Creates the named tables and views with all that they need, and seeds them. */
export function installWithRows(
  rehearsal: Rehearsal,
  on: string,
  warehouse: Warehouse,
  names: ReadonlySet<string>,
): void {
  install(rehearsal, on, inCreationOrder(warehouse.definitions, names));
  seedTables(rehearsal, on, warehouse.owners);
}

/** Gives every table of the cluster its first rows and its owners. Gives the names of those that took rows. */
export function seedTables(rehearsal: Rehearsal, on: string, owners: Owners): Set<string> {
  const seeded = new Set<string>();
  const tables = tablesOn(rehearsal.cluster(on)).filter((table) => kindOf(table) !== "view");
  for (const table of rehearsal.each("writing", tables)) {
    if (writeOne(rehearsal, on, table, 1).changed === "rows") seeded.add(qualifiedName(table));
    applyOwners(rehearsal, on, table, owners);
  }
  return seeded;
}

/** Writes the `seeded` tables in batches. The others, and those of a batch that fails, are written one by one. */
export function writeAgain(
  rehearsal: Rehearsal,
  on: string,
  tables: readonly Table[],
  seeded: ReadonlySet<string>,
  round: number,
): Map<string, Write> {
  const writes = new Map<string, Write>();
  const writable = tables.filter((table) => seeded.has(qualifiedName(table)));
  for (let start = 0; start < writable.length; start += TABLES_PER_INSERT) {
    const batch = writable.slice(start, start + TABLES_PER_INSERT);
    if (rehearsal.attempt({ sql: sampleInsert(batch, round), on }).error) continue;
    for (const table of batch) writes.set(qualifiedName(table), { changed: "rows" });
  }
  for (const table of tables) {
    if (!writes.has(qualifiedName(table))) writes.set(qualifiedName(table), writeOne(rehearsal, on, table, round));
  }
  return writes;
}

function writeOne(rehearsal: Rehearsal, on: string, table: Table, round: number): Write {
  const mark = (noun: string): void =>
    void rehearsal.attempt({
      sql: `ALTER ${noun} ${sqlName(table)} SET TBLPROPERTIES ('hivesim.check.round'='${round}')`,
      on,
    });
  if (kindOf(table) === "view") {
    mark("VIEW");
    return { changed: "definition" };
  }
  const { error } = rehearsal.attempt({ sql: sampleInsert([table], round), on });
  if (!error) return { changed: "rows" };
  if (!isNonNative(table) && rehearsal.cluster(on).hdfs.knows(table.sd.location)) {
    const put = `${STAGING_FILE}-${round}`;
    rehearsal.run({ put, on, text: `Stands in for rows of round ${round}.\n` });
    const load = `LOAD DATA INPATH '${put}' INTO TABLE ${sampleTarget(table, round)}`;
    if (!rehearsal.attempt({ sql: load, on }).error) return { changed: "files", error };
  }
  mark("TABLE");
  return { changed: "definition", error };
}

/** Gives the table's directories to the owners that the listings name. */
function applyOwners(rehearsal: Rehearsal, on: string, table: Table, owners: Owners): void {
  const { hdfs, catalog } = rehearsal.cluster(on);
  const { location } = table.sd;
  if (location === "" || !hdfs.knows(location)) return;
  const chown = (owner = HIVE_USER, directory?: string): void => {
    if (owner === HIVE_USER || directory === undefined) return;
    // The command takes a glob, and fewer characters in a name than a directory service does.
    const [user, glob] = [owner.replace(/[^\w./@-]/g, "_"), directory.replace(/[*?[\]{}\\]/g, "\\$&")];
    rehearsal.attempt({ sql: `dfs -chown ${user} ${glob.includes("'") ? `"${glob}"` : `'${glob}'`}`, on });
  };
  chown(owners.of(location), location);
  chown(owners.otherOwnerOfPartitions(location), catalog.partitions.list(table)[0]?.sd.location);
}
