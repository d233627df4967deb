// Replays column statistics. The target takes the source's figures, and gathers none of its own.
import * as z from "zod";
import { updateColumnStatistics } from "../../../emulator/api/metastore.js";
import { targetRefOf } from "../../context/load.js";
import { COLUMN_STATISTICS, TABLE_REF } from "../../format/schemas.js";
import { messageOf, oneCall, partitionAwaiting, type Replayer, tableAwaiting } from "./replayer.js";

const OF_TABLE = z.object({ tableObj: TABLE_REF, colStats: COLUMN_STATISTICS });
const OF_PARTITION = OF_TABLE.extend({ partVals: z.array(z.string()) });

/**
 * We skip the event if the table is newer. Hive does not, so there an old event can replace a bootstrap's figures and
 * mark its own as accurate.
 */
export const replayTableStatistics: Replayer = (load, event) => {
  const { tableObj, colStats } = messageOf(event, OF_TABLE);
  return oneCall({ table: targetRefOf(load, tableObj) }, () => {
    const table = tableAwaiting(load, tableObj, event.id);
    return table && (() => updateColumnStatistics(load.target, table, undefined, colStats));
  });
};

export const replayPartitionStatistics: Replayer = (load, event) => {
  const { tableObj, partVals, colStats } = messageOf(event, OF_PARTITION);
  return oneCall({ table: targetRefOf(load, tableObj) }, () => {
    const table = tableAwaiting(load, tableObj, event.id);
    const partition = partitionAwaiting(load, table, partVals, event.id);
    return table && partition && (() => updateColumnStatistics(load.target, table, partition, colStats));
  });
};
