// Column statistics. The replica takes the source's figures, and gathers none of its own.
import * as z from "zod";
import { updateColumnStatistics } from "../../../emulator/metastore/operations/statistics.js";
import { targetRefOf } from "../../context/load.js";
import { COLUMN_STATISTICS, TABLE_REF } from "../../format/schemas.js";
import { messageOf, oneCall, partitionAwaiting, type Replayer, tableAwaiting } from "./replayer.js";

const OF_TABLE = z.object({ tableObj: TABLE_REF, colStats: COLUMN_STATISTICS });
const OF_PARTITION = OF_TABLE.extend({ partVals: z.array(z.string()) });

/** Hive heeds no stamp here, so an old event can vouch for figures that a bootstrap has outdated. We do. */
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
