// Hive's StatsTask, which follows a write or is all of an ANALYZE: an ALTER for each table or partition, once
// for each branch that wrote to it, and then a column statistics event for each.

import { isTransactional, kindOf } from "../../../metastore/objects/kinds.js";
import {
  type FieldSchema,
  type Partition,
  qualifiedName,
  type Table,
  withParameters,
} from "../../../metastore/objects/objects.js";
import {
  accuracyOf,
  asEmpty,
  asSeenBy,
  asStale,
  basicStatistic,
  type Holder,
  withAccuracy,
} from "../../../metastore/objects/statistics-accuracy.js";
import { familyOf } from "../../../metastore/objects/statistics-families.js";
import type { ValidWriteIds } from "../../../metastore/objects/valid-write-ids.js";
import { alterTable } from "../../../metastore/operations/alter-table.js";
import { alterPartition } from "../../../metastore/operations/partitions.js";
import {
  accurateColumns,
  currentHolder,
  markStale,
  updateColumnStatistics,
} from "../../../metastore/operations/statistics.js";
import { gatherColumn, mergeColumn } from "../../../storage/column-statistics.js";
import { withFileStatistics } from "../../../storage/file-statistics.js";
import { parseAcidDirectory } from "../../../storage/layout.js";
import type { Row } from "../../../values/types.js";
import type { StatementContext } from "../../compiler.js";

/** The rows that one branch of a statement has added to one partition or table, and how many it has deleted there. */
export interface WrittenRows {
  readonly rows: readonly Row[];
  readonly deleted: number;
}

export interface Gathered {
  readonly partition: Partition | undefined;
  /** Absent if the statement moved files without reading their rows. */
  readonly tally: WrittenRows | undefined;
}

export function autogathers({ conf }: StatementContext, table: Table): boolean {
  return !table.temporary && conf.flag("hive.stats.autogather");
}

/** A new table or partition that is known to have no rows. */
export function asNew<T extends Holder>(context: StatementContext, table: Table, holder: T): T {
  if (!autogathers(context, table)) return holder;
  return asEmpty(holder, context.server.capabilities.fullStatistics ? table.sd.cols : []);
}

/** One statement's changes to one table's statistics. */
export class StatsTask {
  private readonly writeIds: ValidWriteIds | undefined;
  /** Without transactional statistics, those of a transactional table are never accurate. */
  private readonly canBeAccurate: boolean;

  constructor(
    private readonly context: StatementContext,
    private readonly table: Table,
    private readonly writeId: number | undefined,
  ) {
    this.writeIds = isTransactional(table) ? context.txn?.validWriteIds(table) : undefined;
    this.canBeAccurate = context.server.capabilities.fullStatistics || !isTransactional(table);
  }

  /** A table or partition as the statement stores it once its files are in. */
  moved<T extends Holder>(holder: T): T {
    return this.claimed(autogathers(this.context, this.table) ? holder : asStale(holder));
  }

  /** A new partition as the statement stores it once its files, `paths`, are in. */
  added(partition: Partition, paths: readonly string[]): Partition {
    const { context, table } = this;
    if (!autogathers(context, table)) return this.claimed(partition);
    const counted = withFileStatistics(context.server.hdfs, asNew(context, table, partition), this.writeIds);
    const hasOtherFiles = !isTransactional(table) && Number(counted.parameters.numFiles) > paths.length;
    const effect = `marked statistics accurate that leave out the older files in ${partition.sd.location}`;
    const isStale = hasOtherFiles && !context.server.departs("unregistered-partition-files", effect);
    return this.claimed(isStale ? asStale(counted) : counted);
  }

  /** `onlyInserts` is false for UPDATE, DELETE and the like, whose plans gather no column statistics. */
  afterWrite(all: readonly Gathered[], overwrite: boolean, onlyInserts: boolean): void {
    const { context, table } = this;
    const hasColumns =
      onlyInserts &&
      context.conf.flag("hive.stats.column.autogather") &&
      table.sd.cols.every(({ type }) => familyOf(type));
    this.updateBasic(all, overwrite, (holder, tally) => {
      if (!tally) return asStale(holder);
      return hasColumns ? holder : withAccuracy(holder, { columns: [] });
    });
    if (hasColumns) this.updateColumns(all, table.sd.cols, overwrite);
  }

  /** Without autogather a CTAS alters nothing, though an ANALYZE may have counted its table before the files came. */
  afterUncountedCtas(): void {
    const { server } = this.context;
    const current = currentHolder(server, this.table, undefined);
    if (current && accuracyOf(current).basic && !this.missesConcurrentWrite()) markStale(server, this.table, undefined);
  }

  analyze(all: readonly Gathered[], columns: readonly FieldSchema[]): void {
    this.updateBasic(all, true, (holder, tally) => (tally ? holder : this.unscanned(holder)));
    // Hive's query groups by partition, so an empty one gets no figures.
    const withRows = all.filter(({ partition, tally }) => !partition || tally?.rows.length);
    if (columns.length > 0) this.updateColumns(withRows, columns, true);
  }

  /** After a NOSCAN that has counted only files. */
  private unscanned(holder: Holder): Holder {
    if (!this.canBeAccurate || accuracyOf(holder).basic) return holder;
    const effect = `marked the old row count of ${qualifiedName(this.table)} accurate`;
    return this.context.server.departs("noscan-trusts-old-count", effect)
      ? withAccuracy(holder, { basic: true })
      : holder;
  }

  /** Marks statistics with this statement's write id. Those that a concurrent or aborted write left become stale. */
  private claimed<T extends Holder>(holder: T): T {
    const { writeId, writeIds } = this;
    if (!this.canBeAccurate) return asStale(holder);
    if (writeId === undefined || holder.writeId === writeId) return holder;
    const seen = (holder.writeId ?? 0) > writeId ? asStale(holder) : asSeenBy(holder, writeIds);
    return { ...seen, writeId };
  }

  /** Whether a count of all the rows that this statement sees will hold once it commits. `stored` is as it found it. */
  private isFinalCount(stored: Holder): boolean {
    const { writeIds, writeId = 0 } = this;
    if (!this.canBeAccurate) return false;
    if (!this.hasConcurrentWrites(stored)) return true;
    // Hive asks only whether the last writer of the statistics is concurrent.
    const last = stored.writeId ?? 0;
    if (last > writeId || (last > 0 && last < writeId && !writeIds?.isValid(last))) return false;
    return this.missesConcurrentWrite();
  }

  private missesConcurrentWrite(): boolean {
    const effect = `marked the statistics of ${qualifiedName(this.table)} accurate during another write`;
    return this.context.server.departs("statistics-miss-concurrent-write", effect);
  }

  private hasConcurrentWrites({ sd }: Holder): boolean {
    const { writeIds, writeId = 0 } = this;
    if (!writeIds) return false;
    return this.context.server.hdfs.listIfExists(sd.location).some(({ name }) => {
      const found = parseAcidDirectory(name);
      if (!found) return false;
      return found.maxWriteId > writeId || writeIds.open.between(found.minWriteId, found.maxWriteId).size > 0;
    });
  }

  /** Updates the row count. With `isWhole` the tally covers all rows, and otherwise only those added and deleted. */
  private counted(holder: Holder, { rows, deleted }: WrittenRows, isWhole: boolean, stored: Holder): Holder {
    const before = isWhole ? 0 : basicStatistic(holder, "numRows");
    // As in Hive, a transactional table goes on counting even when the count is stale.
    if (!isWhole && !accuracyOf(holder).basic && !this.writeIds) return holder;
    const numRows = (before ?? 0) + rows.length - deleted;
    // Hive's ACID writer reports no size. Any other's is that of the rows without their line ends.
    const hasSize = numRows > 0 && kindOf(this.table) !== "full-acid";
    const rawDataSize = hasSize ? Math.max(0, Number(holder.parameters.totalSize) - numRows) : 0;
    const after = withParameters(holder, { numRows: String(numRows), rawDataSize: String(rawDataSize) });
    if (!isWhole) return before === undefined ? asStale(after) : after;
    return this.isFinalCount(stored) ? withAccuracy(after, { basic: true }) : asStale(after);
  }

  private updateBasic(
    all: readonly Gathered[],
    isWhole: boolean,
    finish: (holder: Holder, tally?: WrittenRows) => Holder,
  ): void {
    const { table } = this;
    const { server } = this.context;
    for (const { partition, tally } of all) {
      const current = currentHolder(server, table, partition);
      if (!current) continue;
      const holder = this.claimed(current);
      const listed = withFileStatistics(server.hdfs, holder, this.writeIds);
      const after = finish(tally ? this.counted(listed, tally, isWhole, current) : listed, tally);
      if ("values" in after) alterPartition(server, table, after);
      else alterTable(server, after);
    }
  }

  /** Added rows are merged only into a column that is accurate. If no column is, no event is logged. */
  private updateColumns(all: readonly Gathered[], columns: readonly FieldSchema[], isWhole: boolean): void {
    const { table } = this;
    const { server } = this.context;
    for (const { partition, tally } of all) {
      const holder = currentHolder(server, table, partition);
      if (!holder || !tally || (this.canBeAccurate && !accuracyOf(holder).basic)) continue;
      const stored = isWhole ? [] : accurateColumns(server, table, holder);
      const colStats = columns.flatMap((field) => {
        if (!isWhole && !accuracyOf(holder).columns.includes(field.name)) return [];
        const added = gatherColumn(field, table.sd.cols.indexOf(field), tally.rows);
        const before = stored.find(({ colName }) => colName === field.name);
        // A table from HDP 2.6.5 can be marked accurate and have no figures. They can start here only if it was empty.
        if (!before) return isWhole || basicStatistic(holder, "numRows") === tally.rows.length ? [added] : [];
        return before.colType === field.type ? [mergeColumn(before, added)] : [];
      });
      updateColumnStatistics(server, table, partition, colStats);
    }
  }
}
