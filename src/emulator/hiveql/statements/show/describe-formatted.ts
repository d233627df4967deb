// What DESCRIBE FORMATTED adds below the columns, in the layout of Hive's MetaDataFormatUtils.
import { isMaterializedView, kindOf } from "../../../metastore/objects/kinds.js";
import {
  type Constraint,
  type ConstraintKind,
  type Parameters,
  type Partition,
  qualifiedName,
  type StorageDescriptor,
  type Table,
} from "../../../metastore/objects/objects.js";
import { dateText, escapeJava, listText, sortedEntries, structText } from "./java-text.js";

/** The cells of one row, from the left. */
export type Line = readonly string[];

const ALIGNMENT = 20;
const BLANK: Line = [""];

export const CONSTRAINT_TITLES: Record<ConstraintKind, string> = {
  "primary-key": "Primary Key",
  "foreign-key": "Foreign Keys",
  unique: "Unique Constraints",
  "not-null": "Not Null Constraints",
  default: "Default Constraints",
  check: "Check Constraints",
};

function padded(...cells: string[]): Line {
  return cells.map((cell) => cell.padEnd(ALIGNMENT));
}

/** A value's further lines go below it, one cell to the right. */
function entries(values: Readonly<Record<string, string | number | undefined>>): Line[] {
  return Object.entries(values).flatMap(([name, value]) => {
    if (value === undefined) return [];
    const [first = "", ...rest] = String(value).split(/\r\n?|\n/);
    return [padded(`${name}:`, first), ...rest.map((line) => ["", ...padded("", line)])];
  });
}

function parameterLines(title: string, parameters: Parameters): Line[] {
  const lines = sortedEntries(parameters).map(([key, value]) => ["", ...padded(key, escapeJava(value))]);
  return lines.length > 0 ? [[title], ...lines] : [];
}

function tableLines(table: Table): Line[] {
  return [
    ["# Detailed Table Information"],
    ...entries({
      Database: table.dbName,
      OwnerType: table.ownerType,
      Owner: table.owner,
      CreateTime: dateText(table.createTime),
      LastAccessTime: "UNKNOWN",
      Retention: 0,
      Location: table.sd.location || undefined,
      "Table Type": table.tableType,
    }),
    ...parameterLines("Table Parameters:", table.parameters),
  ];
}

function partitionLines(table: Table, partition: Partition): Line[] {
  return [
    ["# Detailed Partition Information"],
    ...entries({
      "Partition Value": listText(partition.values),
      Database: table.dbName,
      Table: table.tableName,
      CreateTime: dateText(partition.createTime),
      LastAccessTime: "UNKNOWN",
      Location: partition.sd.location,
    }),
    ...parameterLines("Partition Parameters:", partition.parameters),
  ];
}

export function sortColumnsText({ sortCols }: StorageDescriptor): string {
  return listText(sortCols.map(({ col, order }) => structText("Order", { col, order })));
}

function storageLines(sd: StorageDescriptor): Line[] {
  return [
    ["# Storage Information"],
    ...entries({
      "SerDe Library": sd.serializationLib || "null",
      InputFormat: sd.inputFormat || "null",
      OutputFormat: sd.outputFormat || "null",
      Compressed: "No",
      "Num Buckets": sd.numBuckets,
      "Bucket Columns": listText(sd.bucketCols),
      "Sort Columns": sortColumnsText(sd),
      "Stored As SubDirectories": sd.storedAsSubDirectories ? "Yes" : undefined,
      "Skewed Columns": sd.skewedColNames.length > 0 ? listText(sd.skewedColNames.toSorted()) : undefined,
      "Skewed Values":
        sd.skewedColValues &&
        listText(sd.skewedColValues.toSorted((a, b) => (a.join("\0") < b.join("\0") ? -1 : 1)).map(listText)),
    }),
    ...parameterLines("Storage Desc Params:", sd.serdeParameters),
  ];
}

/** A CHECK on the whole table has no column, which Hive prints as null. */
export function columnsShown({ columns }: Constraint): readonly string[] {
  return columns.length > 0 ? columns : ["null"];
}

function constraintLines(constraint: Constraint): Line[] {
  const { kind, name, references, expression } = constraint;
  const lines = columnsShown(constraint).map((column, index) => {
    const [own, sequence] = [`Column Name:${column}`, `Key Sequence:${index + 1}`];
    if (references) {
      return padded(`Parent Column Name:${qualifiedName(references)}.${references.columns[index]}`, own, sequence);
    }
    if (kind === "unique") return padded(own, sequence);
    if (expression === undefined) return padded("Column Name:", column);
    return padded(own, `${kind === "check" ? "Check" : "Default"} Value:${expression}`);
  });
  return [padded("Constraint Name:", name), ...lines, ...(kind === "primary-key" ? [] : [BLANK])];
}

function constraintsLines(table: Table, constraints: readonly Constraint[]): Line[] {
  const sections = Object.entries(CONSTRAINT_TITLES).flatMap(([kind, title]) => {
    const lines = constraints.filter((constraint) => constraint.kind === kind).flatMap(constraintLines);
    return lines.length > 0 ? [BLANK, [`# ${title}`], padded("Table:", qualifiedName(table)), ...lines] : [];
  });
  return sections.length > 0 ? [BLANK, ["# Constraints"], ...sections] : [];
}

export function formattedLines(
  table: Table,
  partition: Partition | undefined,
  constraints: readonly Constraint[],
): Line[] {
  const queries = entries({ "Original Query": table.viewOriginalText, "Expanded Query": table.viewExpandedText });
  const rewriting = entries({
    "Rewrite Enabled": table.rewriteEnabled ? "Yes" : "No",
    "Outdated for Rewriting": "Unknown",
  });
  return [
    BLANK,
    ...(partition ? partitionLines(table, partition) : tableLines(table)),
    BLANK,
    ...storageLines((partition ?? table).sd),
    ...(kindOf(table) === "view" ? [BLANK, ["# View Information"], ...queries] : []),
    ...(isMaterializedView(table) && !partition
      ? [BLANK, ["# Materialized View Information"], ...queries, ...rewriting]
      : []),
    ...constraintsLines(table, constraints),
  ];
}
