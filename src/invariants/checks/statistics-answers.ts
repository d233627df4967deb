// An answer from statistics must be the one that the rows give. Left out: the count of a replica's table, which has the
// source's statistics, and of a plain table, whose writes can die halfway. A wrong count there means that rows are
// missing or extra, which other checks report.

import { plural } from "../../collections/plural.js";
import { sum } from "../../collections/sum.js";
import { isTransactional } from "../../emulator/metastore/objects/kinds.js";
import { qualifiedName } from "../../emulator/metastore/objects/objects.js";
import { partitionName } from "../../emulator/metastore/objects/partition-names.js";
import { gatherColumn } from "../../emulator/storage/column-statistics.js";
import type { FileRecords } from "../../emulator/storage/file-records.js";
import type { Read, StatisticsObserver, StatisticsRead } from "../../emulator/storage/observed-read.js";
import { dataGapAsOf, hasUnloggedWrite } from "../compare/gaps.js";
import type { ClusterHistory } from "../history/cluster-history.js";
import type { TableHistory } from "../history/table-history.js";
import type { Link } from "../links/link.js";
import type { Links } from "../links/links.js";
import type { Exemption } from "../verdicts/exemptions.js";
import type { Judge } from "../verdicts/verdicts.js";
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

/** A write to a plain table replaces its files first and its statistics afterwards, and so does the replay of one. */
function whyHalfWritten(table: TableHistory, name: string, link: Link | undefined): Exemption | undefined {
  const part = table.part(name);
  if (table.state && part && hasUnloggedWrite(table.state, part)) return "unlogged-write";
  const eventId = link?.position ?? 0;
  const original = link?.sourceDatabase.asOfEvent(table.table.tableName, eventId);
  if (!link || !original || isTransactional(original.table)) return undefined;
  if (link.isLoading) return "unfinished-load";
  if (link.dump.isCutShort) return "cut-statement";
  return dataGapAsOf(link, original, name, eventId);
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
      : { tableHistory: history.table(table), txn: undefined };
    if (!reader?.tableHistory) return;
    const name = partition ? partitionName(table, partition.values) : "";
    const part = reader.tableHistory.directory(name)?.partAt(reader.txn?.openedAt ?? history.clock.now);
    if (part?.error) return judge.skipped("source-unreadable");

    const files = part?.files ?? [];
    const rowCount = sum(files, ({ records }) => records.length);
    if (rowCount !== numRows && (link || !isTransactional(table))) return;
    const wrong =
      isCounted && rowCount !== numRows
        ? `${plural(numRows, "row")}, and its snapshot has ${rowCount}`
        : wrongBounds(read, files);
    if (!wrong) return judge.held();
    // A table that is converted keeps the count that it had.
    if (rowCount !== numRows && reader.tableHistory.hasMiscountedPlainWrite) return judge.skipped("unlogged-write");
    if (reader.tableHistory.outOfBandChange) return judge.skipped("statistics-bypassed");
    if (history.lastRewrite) return judge.skipped("metastore-rewritten");
    const exemption = whyHalfWritten(reader.tableHistory, name, link);
    if (exemption) return judge.skipped(exemption);
    judge.violated(`${clusterName} ${qualifiedName(table)} ${name}`, () => ({
      table: qualifiedName(table),
      message: `A query on ${clusterName}${name && `, in ${name},`} finds ${wrong}.`,
      cause: "The answer comes from statistics that are marked accurate.",
    }));
  };
}
