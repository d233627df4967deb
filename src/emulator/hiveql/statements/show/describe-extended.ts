// What DESCRIBE EXTENDED adds below the columns: the metastore's objects as Thrift prints them.
import {
  type Constraint,
  type FieldSchema,
  type Partition,
  qualifiedName,
  type StorageDescriptor,
  type Table,
} from "../../../metastore/objects/objects.js";
import type { HiveServer } from "../../hive-server.js";
import { CONSTRAINT_TITLES, columnsShown, type Line, sortColumnsText } from "./describe-formatted.js";
import { withErasureCount } from "./describe-statistics.js";
import { escapeJava, listText, mapText, structText } from "./java-text.js";

function fieldsText(fields: readonly FieldSchema[]): string {
  return listText(fields.map(({ name, type, comment }) => structText("FieldSchema", { name, type, comment })));
}

function storageText(sd: StorageDescriptor, addedColumns: readonly FieldSchema[]): string {
  return structText("StorageDescriptor", {
    cols: fieldsText([...sd.cols, ...addedColumns]),
    location: sd.location || undefined,
    inputFormat: sd.inputFormat || undefined,
    outputFormat: sd.outputFormat || undefined,
    compressed: false,
    numBuckets: sd.numBuckets,
    serdeInfo: structText("SerDeInfo", {
      name: undefined,
      serializationLib: sd.serializationLib || undefined,
      parameters: mapText(sd.serdeParameters),
    }),
    bucketCols: listText(sd.bucketCols),
    sortCols: sortColumnsText(sd),
    parameters: "{}",
    skewedInfo: structText("SkewedInfo", {
      skewedColNames: listText(sd.skewedColNames),
      skewedColValues: listText((sd.skewedColValues ?? []).map(listText)),
      skewedColValueLocationMaps: "{}",
    }),
    storedAsSubDirectories: sd.storedAsSubDirectories,
  });
}

function tableText(table: Table, addedColumns: readonly FieldSchema[]): string {
  return structText("Table", {
    tableName: table.tableName,
    dbName: table.dbName,
    owner: table.owner,
    createTime: table.createTime,
    lastAccessTime: 0,
    retention: 0,
    sd: storageText(table.sd, addedColumns),
    partitionKeys: fieldsText(table.partitionKeys),
    parameters: mapText(table.parameters),
    viewOriginalText: table.viewOriginalText,
    viewExpandedText: table.viewExpandedText,
    tableType: table.tableType,
    ...(table.temporary && { temporary: true }),
    rewriteEnabled: table.rewriteEnabled ?? false,
    catName: "hive",
    ownerType: table.ownerType,
  });
}

function partitionText(
  { dbName, tableName }: Table,
  partition: Partition,
  addedColumns: readonly FieldSchema[],
): string {
  return structText("Partition", {
    values: listText(partition.values),
    dbName,
    tableName,
    createTime: partition.createTime,
    lastAccessTime: 0,
    sd: storageText(partition.sd, addedColumns),
    parameters: mapText(partition.parameters),
    catName: "hive",
  });
}

function constraintText(constraint: Constraint): string {
  const { kind, name, columns, references, expression } = constraint;
  if (kind === "primary-key") return `[${columns}], Constraint Name: ${name}`;
  const parts = columnsShown(constraint).map((column, index) => {
    const own = `Column Name: ${column}`;
    if (kind === "not-null") return own;
    if (kind === "default") return `(${own}, Default Value: ${expression})`;
    if (kind === "check") return `(${own}, Check Expression : ${expression})`;
    const parent = references ? `Parent Column Name: ${qualifiedName(references)}.${references.columns[index]}, ` : "";
    return `(${parent}${own}, Key Sequence: ${index + 1})`;
  });
  return ` {Constraint Name: ${name}, ${parts.join(", ")}}`;
}

export function extendedLines(
  server: HiveServer,
  table: Table,
  partition: Partition | undefined,
  constraints: readonly Constraint[],
): Line[] {
  const texts = Object.entries(CONSTRAINT_TITLES).flatMap(([kind, title]) => {
    const text = constraints
      .filter((constraint) => constraint.kind === kind)
      .map(constraintText)
      .join();
    return text === "" ? [] : [`${title} for ${qualifiedName(table)}:${kind === "primary-key" ? text : `[${text}]`}`];
  });
  // Hive 3's DESCRIBE has appended the partition keys to the very list of columns that it then prints.
  const added = server.capabilities.describesKeysAsColumns ? table.partitionKeys : [];
  // Hive does not escape a partition's text, so a tab in it starts the next column.
  const details = partition
    ? [
        "Detailed Partition Information",
        ...partitionText(table, withErasureCount(server, partition), added).split("\t"),
        "",
      ]
    : ["Detailed Table Information", escapeJava(tableText(withErasureCount(server, table), added)), ""];
  return [[""], details.slice(0, 3), ...texts.map((text, index) => (index === 0 ? ["Constraints", text] : [text]))];
}
