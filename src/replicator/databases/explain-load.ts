import { qualifiedName } from "../../emulator/api/metastore.js";
import { directoryOf, dumpedTablesBelow } from "../context/layout.js";
import type { Load } from "../context/load.js";
import { listEvents, readEvent } from "../events/replay-events.js";
import { BOOTSTRAP_DIRECTORY, type DumpMetadata } from "../format/dump-metadata.js";
import { METADATA } from "../format/metadata-file.js";

function tableLines({ target: { hdfs }, layout }: Load, root: string): string[] {
  return dumpedTablesBelow(hdfs, layout, root)
    .filter((table) => hdfs.exists(`${directoryOf(layout, table)}/${METADATA}`))
    .map((table) => `  Table ${qualifiedName(table)}`);
}

/** There is no task graph for EXPLAIN REPL LOAD to print, so it lists the dump's work. */
export function describeLoad(load: Load, { type, from, to }: DumpMetadata): string[] {
  if (type === "BOOTSTRAP") return [`Bootstrap load as of event ${from}`, ...tableLines(load, load.dumpDir)];
  return [
    `Incremental load after event ${from}, up to ${to}`,
    ...listEvents(load).map((event) => `  Event ${event.id} ${readEvent(load, event).type}`),
    ...tableLines(load, `${load.dumpDir}/${BOOTSTRAP_DIRECTORY}`),
  ];
}
