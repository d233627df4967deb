import type { ColumnStatistics, Partition, Table } from "../metastore/objects/objects.js";
import { HiveException } from "../values/errors.js";
import type { FileRecords } from "./file-records.js";

/** One directory, read by a query. */
export interface Read {
  readonly txnId: number;
  readonly table: Table;
  readonly partition: Partition | undefined;
}

export type ReadObserver = (read: Read, outcome: readonly FileRecords[] | HiveException) => void;

/** What a query takes from one directory's statistics, in place of its rows. */
export interface StatisticsRead {
  readonly partition: Partition | undefined;
  readonly numRows: number;
  /** Whether the answer has a count, which rests on `numRows`. */
  readonly isCounted: boolean;
  /** Of the columns whose minimum or maximum is asked for. */
  readonly bounds: readonly ColumnStatistics[];
}

export type StatisticsObserver = (read: Read & StatisticsRead) => void;

/** Performs a read, and tells the observers its rows or its error. */
export function readObserved(
  observers: readonly ReadObserver[],
  read: Read,
  perform: () => readonly FileRecords[],
): readonly FileRecords[] {
  let files: readonly FileRecords[];
  try {
    files = perform();
  } catch (error) {
    if (error instanceof HiveException) for (const observer of observers) observer(read, error);
    throw error;
  }
  for (const observer of observers) observer(read, files);
  return files;
}
