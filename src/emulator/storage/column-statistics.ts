// One column's statistics: Hive's compute_stats, and its mergers. It touches no cluster.

import type { ColumnStatistics, FieldSchema } from "../metastore/objects/objects.js";
import { familyOf } from "../metastore/objects/statistics-families.js";
import { compareValues } from "../values/comparison/compare.js";
import { parseText, toText } from "../values/conversion/text.js";
import { DAY_MS, dateAt, epochMs } from "../values/scalars/calendar.js";
import type { HiveType, Row, Value } from "../values/types.js";
import { typeOf } from "./schema.js";

/** A bound as the backend keeps it: a date in days, a timestamp in seconds, and a float as a double. */
export function boundText(value: Value, type: HiveType): string {
  if (type.kind === "date") return String(epochMs(value as string) / DAY_MS);
  if (type.kind === "timestamp") return String(Math.floor(epochMs(value as string) / 1000));
  return type.kind === "decimal" ? toText(value, type) : String(value);
}

/** A bound as a value of the column's type. A timestamp's stays a number of seconds. */
export function boundValue(text: string | undefined, type: HiveType): Value {
  if (text === undefined) return null;
  if (type.kind === "date") return dateAt(Number(text) * DAY_MS);
  return type.kind === "timestamp" ? Number(text) : parseText(text, type);
}

/** Gathers the statistics of the column at `position`, whose type must be one that has statistics. */
export function gatherColumn(field: FieldSchema, position: number, rows: readonly Row[]): ColumnStatistics {
  const type = typeOf(field);
  const family = familyOf(type.kind);
  const distinct = new Set<Value>();
  let low: Value = null;
  let high: Value = null;
  let numNulls = 0;
  let numTrues = 0;
  let totalLength = 0;
  let maxColLen = 0;
  for (const row of rows) {
    const value = row[position] ?? null;
    if (value === null) numNulls++;
    else if (family === "boolean") numTrues += Number(value);
    else {
      distinct.add(value);
      if (family === "string" || family === "binary") {
        totalLength += (value as string).length;
        maxColLen = Math.max(maxColLen, (value as string).length);
      } else if (low === null) low = high = value;
      else if (compareValues(value, high, type) > 0) high = value;
      else if (compareValues(value, low, type) < 0) low = value;
    }
  }
  const { name: colName, type: colType } = field;
  if (family === "boolean")
    return { colName, colType, numNulls, numTrues, numFalses: rows.length - numNulls - numTrues };
  const avgColLen = totalLength / (rows.length || 1);
  if (family === "binary") return { colName, colType, numNulls, avgColLen, maxColLen };
  const numDVs = distinct.size;
  if (family === "string") return { colName, colType, numNulls, numDVs, avgColLen, maxColLen };
  if (low === null) return { colName, colType, numNulls, numDVs };
  const [lowValue, highValue] = [boundText(low, type), boundText(high, type)];
  return { colName, colType, numNulls, numDVs, lowValue, highValue };
}

function combined<T>(a: T | undefined, b: T | undefined, combine: (a: T, b: T) => T): T | undefined {
  return a === undefined || b === undefined ? (a ?? b) : combine(a, b);
}

/** Merges the statistics of one column. As in Hive, the distinct count and the average length are the greater of the two. */
export function mergeColumn(a: ColumnStatistics, b: ColumnStatistics): ColumnStatistics {
  const type = typeOf({ name: a.colName, type: a.colType });
  const isBelow = (x: string, y: string): boolean => compareValues(boundValue(x, type), boundValue(y, type), type) < 0;
  const sum = (x: number, y: number): number => x + y;
  return {
    colName: a.colName,
    colType: a.colType,
    numNulls: a.numNulls + b.numNulls,
    numDVs: combined(a.numDVs, b.numDVs, Math.max),
    lowValue: combined(a.lowValue, b.lowValue, (x, y) => (isBelow(x, y) ? x : y)),
    highValue: combined(a.highValue, b.highValue, (x, y) => (isBelow(x, y) ? y : x)),
    avgColLen: combined(a.avgColLen, b.avgColLen, Math.max),
    maxColLen: combined(a.maxColLen, b.maxColLen, Math.max),
    numTrues: combined(a.numTrues, b.numTrues, sum),
    numFalses: combined(a.numFalses, b.numFalses, sum),
  };
}
