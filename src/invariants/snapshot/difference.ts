// How two snapshots of a table differ. Fingerprints tell whether they do, and the rows are listed only on request.

import { plural } from "../../collections/plural.js";
import type { Table } from "../../emulator/metastore/objects/objects.js";
import type { StoredRecord } from "../../emulator/storage/codec.js";
import { columnsOf, partitionRow } from "../../emulator/storage/schema.js";
import { formatValue } from "../../emulator/values/conversion/format.js";
import type { RowDifference } from "../verdicts/violation.js";
import { fingerprintOf } from "./fingerprint.js";
import type { PartitionSnapshot, TableSnapshot } from "./snapshot.js";

const MAX_SHOWN_ROWS = 50;
const MAX_SHOWN_PARTITIONS = 5;

/** The kinds that a table's rows and their layout show. */
const DATA_KINDS = ["missing", "extra", "columns", "partitions", "rows"] as const;
/** In order of rank: a table that differs in several ways is reported with the first. */
export const DIFFERENCE_KINDS = [
  ...DATA_KINDS,
  ...(["kind", "format", "location", "properties", "view-text", "constraints", "function", "database"] as const),
];

export type DifferenceKind = (typeof DIFFERENCE_KINDS)[number];
type DataKind = (typeof DATA_KINDS)[number];

/** A row, and where it was read. */
export interface LocatedRow {
  readonly part: PartitionSnapshot;
  readonly uri: string;
  readonly record: StoredRecord;
}

export interface Difference {
  readonly kind: DifferenceKind;
  /** What is wrong with the actual table, as a predicate: "lacks 2 rows". */
  readonly predicate: string;
  readonly rows?: RowDifference;
  readonly missing: readonly LocatedRow[];
  readonly unexpected: readonly LocatedRow[];
}

/** A difference with no rows to show. */
export function inWords(kind: DifferenceKind, predicate: string): Difference {
  return { kind, predicate, missing: [], unexpected: [] };
}

/** The first kind of difference that applies. Of the definitions, it compares only the columns. */
export function kindOfDifference(expected?: TableSnapshot, actual?: TableSnapshot): DataKind | undefined {
  if (!expected || !actual) return expected ? "missing" : actual && "extra";
  if (expected.columns !== actual.columns) return "columns";
  if (expected.partitionsFingerprint !== actual.partitionsFingerprint) return "partitions";
  return expected.rowsFingerprint === actual.rowsFingerprint ? undefined : "rows";
}

export function locatedRowsOf(part: PartitionSnapshot): LocatedRow[] {
  return part.files.flatMap(({ uri, records }) => records.map((record) => ({ part, uri, record })));
}

/** The rows of `parts` that `others` do not have, or not as often. */
function surplus(parts: readonly PartitionSnapshot[], others: readonly PartitionSnapshot[]): LocatedRow[] {
  const othersByName = new Map(others.map((part) => [part.name, part]));
  return parts.flatMap((part) => {
    const other = othersByName.get(part.name);
    if (other?.fingerprint === part.fingerprint) return [];
    const counts = new Map<number, number>();
    const add = ({ record }: LocatedRow, change: number): number => {
      const key = fingerprintOf(record.row);
      const total = (counts.get(key) ?? 0) + change;
      counts.set(key, total);
      return total;
    };
    for (const located of other ? locatedRowsOf(other) : []) add(located, 1);
    return locatedRowsOf(part).filter((located) => add(located, -1) < 0);
  });
}

export function showRows(
  table: Table,
  missing: readonly LocatedRow[],
  unexpected: readonly LocatedRow[],
): RowDifference {
  const columns = columnsOf([...table.sd.cols, ...table.partitionKeys]);
  const show = ({ part, record }: LocatedRow): (string | null)[] => {
    const row = [...record.row, ...(part.partition ? partitionRow(table, part.partition.values) : [])];
    return columns.map(({ type }, index) => formatValue(row[index] ?? null, type));
  };
  return {
    columns: columns.map(({ name }) => name),
    missing: missing.slice(0, MAX_SHOWN_ROWS).map(show),
    unexpected: unexpected.slice(0, MAX_SHOWN_ROWS).map(show),
  };
}

export function differenceOfRows(
  table: Table,
  expected: readonly PartitionSnapshot[],
  actual: readonly PartitionSnapshot[],
): Difference {
  const [missing, unexpected] = [surplus(expected, actual), surplus(actual, expected)];
  const error = actual.find((part) => part.error)?.error;
  const clauses = [
    error && `cannot be read (${error})`,
    missing.length > 0 && `lacks ${plural(missing.length, "row")}`,
    unexpected.length > 0 && `has ${plural(unexpected.length, "row")} too many`,
  ].filter(Boolean);
  if (clauses.length === 0) return { kind: "rows", predicate: "has other files", missing, unexpected };
  const rows = showRows(table, missing, unexpected);
  return { kind: "rows", predicate: clauses.join(" and "), rows, missing, unexpected };
}

function describePartitions(
  verb: string,
  parts: readonly PartitionSnapshot[],
  others: readonly PartitionSnapshot[],
): string[] {
  const known = new Set(others.map(({ name }) => name));
  const names = parts.map(({ name }) => name).filter((name) => !known.has(name));
  if (names.length === 0) return [];
  const rest = names.length > MAX_SHOWN_PARTITIONS ? ", ..." : "";
  return [`${verb} ${plural(names.length, "partition")} (${names.slice(0, MAX_SHOWN_PARTITIONS).join(", ")}${rest})`];
}

export function describeDifference(kind: DataKind, expected?: TableSnapshot, actual?: TableSnapshot): Difference {
  if (!expected || !actual) return inWords(kind, expected ? "is missing" : "should not be there");
  if (kind === "columns") return inWords(kind, `has the columns ${actual.columns} instead of ${expected.columns}`);
  const [wanted, found] = [expected.parts(), actual.parts()];
  if (kind === "rows") return differenceOfRows(actual.table, wanted, found);
  const clauses = [...describePartitions("lacks", wanted, found), ...describePartitions("also has", found, wanted)];
  return { ...differenceOfRows(actual.table, wanted, found), kind, predicate: clauses.join(" and ") };
}
