// An answer from statistics must be the one that the rows give. A replica takes its source's statistics, and a write
// to a plain table can die halfway, so there a wrong count means that rows are amiss, which other checks report.

import { isTransactional } from "../../emulator/metastore/objects/kinds.js";
import { qualifiedName } from "../../emulator/metastore/objects/objects.js";
import { partitionName } from "../../emulator/metastore/objects/partition-names.js";
import { gatherColumn } from "../../emulator/storage/column-statistics.js";
import type { FileRecords } from "../../emulator/storage/file-records.js";
import type { Read, StatisticsObserver, StatisticsRead } from "../../emulator/storage/observed-read.js";
import type { ClusterHistory } from "../history/cluster-history.js";
import type { Links } from "../links/links.js";
import type { Judge } from "../verdicts/verdicts.js";
import { count } from "../verdicts/wording.js";
import { readerOf } from "./stable-reads.js";

function wrongBounds({ table, bounds }: Read & StatisticsRead, files: readonly FileRecords[]): string | undefined {
  for (const { colName, colType, lowValue, highValue } of bounds) {
    const rows = files.flatMap(({ records }) => records.map(({ row }) => row));
    const position = table.sd.cols.findIndex(({ name }) => name === colName);
    const actual = gatherColumn({ name: colName, type: colType }, position, rows);
    if (actual.lowValue !== lowValue || actual.highValue !== highValue)
      return `${colName} from ${lowValue} to ${highValue}, and its rows have ${actual.lowValue} to ${actual.highValue}`;
  }
  return undefined;
}

export function statisticsAnswers(history: ClusterHistory, judge: Judge, links: Links): StatisticsObserver {
  const clusterName = history.cluster.name;
  return (read) => {
    const { table, partition, numRows, isCounted, bounds } = read;
    const link = links.into(clusterName, table.dbName);
    const judgesCount = isCounted && isTransactional(table) && !link;
    if (!judgesCount && bounds.length === 0) return;
    if (link && !link.isCaughtUp) return judge.skipped("bootstrap-overlap");
    if (!isTransactional(table)) history.catchUp();
    const reader = isTransactional(table)
      ? readerOf(history, judge, read)
      : { past: history.table(table), txn: undefined };
    if (!reader?.past) return;
    const name = partition ? partitionName(table, partition.values) : "";
    const part = reader.past.directory(name)?.partAt(reader.txn?.openedAt ?? history.clock.now);
    if (part?.error) return judge.skipped("source-unreadable");

    const files = part?.files ?? [];
    const rowCount = files.reduce((sum, { records }) => sum + records.length, 0);
    if (rowCount !== numRows && (link || !isTransactional(table))) return;
    const wrong =
      isCounted && rowCount !== numRows
        ? `${count(numRows, "row")}, and its snapshot has ${rowCount}`
        : wrongBounds(read, files);
    if (!wrong) return judge.held();
    if (reader.past.outOfBandChange) return judge.skipped("statistics-bypassed");
    if (history.lastRewrite) return judge.skipped("metastore-rewritten");
    judge.violated(`${clusterName} ${qualifiedName(table)} ${name}`, () => ({
      table: qualifiedName(table),
      message: `A query on ${clusterName}${name && `, in ${name},`} finds ${wrong}.`,
      cause: "The answer comes from statistics that are marked accurate.",
    }));
  };
}
