// The statistics that DESCRIBE shows.

import { sum } from "../../../../collections/sum.js";
import { isPartitioned } from "../../../metastore/objects/kinds.js";
import {
  type ColumnStatistics,
  type FieldSchema,
  type Partition,
  type Table,
  withParameters,
} from "../../../metastore/objects/objects.js";
import {
  accuracyOf,
  BASIC_STATISTICS,
  basicStatistic,
  withAccuracy,
} from "../../../metastore/objects/statistics-accuracy.js";
import { familyOf } from "../../../metastore/objects/statistics-families.js";
import { boundValue, gatherColumn, mergeColumn } from "../../../storage/column-statistics.js";
import { partitionRow, typeOf } from "../../../storage/schema.js";
import { formatValue } from "../../../values/conversion/format.js";
import { formatFloating } from "../../../values/scalars/floating.js";
import type { HiveServer } from "../../hive-server.js";

export const COLUMN_STATISTICS =
  "min max num_nulls distinct_count avg_col_len max_col_len num_trues num_falses bitVector".split(" ");

/** No emulated file is erasure coded, so the count is shown and not stored. */
export function withErasureCount<T extends Table | Partition>({ capabilities }: HiveServer, holder: T): T {
  const isCounted = capabilities.countsErasureCodedFiles && "numFiles" in holder.parameters;
  return isCounted ? withParameters(holder, { numFilesErasureCoded: "0" }) : holder;
}

/** A partitioned table stores no statistics. Hive 3 shows the sums over its partitions. */
export function withPartitionTotals({ catalog, capabilities }: HiveServer, table: Table): Table {
  if (!isPartitioned(table) || !capabilities.fullStatistics) return table;
  const partitions = catalog.partitions.list(table);
  const totals = BASIC_STATISTICS.map((key) => [
    key,
    String(sum(partitions, (partition) => basicStatistic(partition, key) ?? 0)),
  ]);
  const summed = withParameters(table, { ...Object.fromEntries(totals), numPartitions: String(partitions.length) });
  return withAccuracy(summed, { basic: partitions.every((partition) => accuracyOf(partition).basic) });
}

function statisticsOf(
  { catalog }: HiveServer,
  table: Table,
  partition: Partition | undefined,
  field: FieldSchema,
): ColumnStatistics | undefined {
  const partitions = partition ? [partition] : catalog.partitions.list(table);
  const keyIndex = table.partitionKeys.indexOf(field);
  if (keyIndex >= 0) {
    return partition
      ? undefined
      : gatherColumn(
          field,
          keyIndex,
          partitions.map(({ values }) => partitionRow(table, values)),
        );
  }
  const found = (isPartitioned(table) ? partitions : [table])
    .flatMap((holder) => catalog.columnStatistics.get(table, holder))
    .filter(({ colName, colType }) => colName === field.name && colType === field.type);
  return found.length > 0 ? found.reduce(mergeColumn) : undefined;
}

/** A cell for each of COLUMN_STATISTICS. As in Hive, stale figures are shown too. */
export function columnStatisticsCells(
  server: HiveServer,
  table: Table,
  partition: Partition | undefined,
  field: FieldSchema,
): string[] {
  const found = statisticsOf(server, table, partition, field);
  if (!found) return COLUMN_STATISTICS.map(() => "");
  const type = typeOf(field);
  const bound = (text: string | undefined): string | null | undefined => {
    if (text === undefined || familyOf(field.type) === "double") return text && formatFloating(Number(text), "double");
    return type.kind === "timestamp" ? text : formatValue(boundValue(text, type), type);
  };
  const { lowValue, highValue, numNulls, numDVs, avgColLen, maxColLen, numTrues, numFalses } = found;
  const average = avgColLen === undefined ? undefined : formatFloating(avgColLen, "double");
  // The bit vector is blank unless hive.stats.fetch.bitvector is on.
  const cells = [bound(lowValue), bound(highValue), numNulls, numDVs, average, maxColLen, numTrues, numFalses, ""];
  return cells.map((cell) => String(cell ?? ""));
}
