// Replays column statistics. The target takes the source's figures, and gathers none of its own.
import * as z from "zod";
import { type Partition, qualifiedName, type Table, updateColumnStatistics } from "../../../emulator/api/metastore.js";
import { awaitsEvent, type Load, targetRefOf } from "../../context/load.js";
import { COLUMN_STATISTICS, TABLE_REF } from "../../format/schemas.js";
import { messageOf, oneCall, type Replayer } from "./replayer.js";

const OF_TABLE = z.object({ tableObj: TABLE_REF, colStats: COLUMN_STATISTICS });
const OF_PARTITION = OF_TABLE.extend({ partVals: z.array(z.string()) });

/** Hive applies the event even to a newer table or partition, and marks the old figures accurate. */
function takesStatistics(load: Load, table: Table, holder: Table | Partition, eventId: number): boolean {
  if (awaitsEvent(load, table, eventId) && awaitsEvent(load, holder, eventId)) return true;
  const effect = `applied the column statistics of event ${eventId} to ${qualifiedName(table)}, which is newer`;
  return load.target.departs("old-column-statistics-applied", effect);
}

export const replayTableStatistics: Replayer = (load, event) => {
  const { tableObj, colStats } = messageOf(event, OF_TABLE);
  const ref = targetRefOf(load, tableObj);
  return oneCall({ table: ref }, () => {
    const table = load.target.catalog.tables.get(ref);
    if (!table || !takesStatistics(load, table, table, event.id)) return undefined;
    return () => updateColumnStatistics(load.target, table, undefined, colStats);
  });
};

export const replayPartitionStatistics: Replayer = (load, event) => {
  const { tableObj, partVals, colStats } = messageOf(event, OF_PARTITION);
  const ref = targetRefOf(load, tableObj);
  return oneCall({ table: ref }, () => {
    const { tables, partitions } = load.target.catalog;
    const table = tables.get(ref);
    const partition = table && partitions.get(table, partVals);
    if (!table || !partition || !takesStatistics(load, table, partition, event.id)) return undefined;
    return () => updateColumnStatistics(load.target, table, partition, colStats);
  });
};
