// Which parts of a definition replication carries, in words that can be compared and shown.
import { isWithin } from "../../emulator/hdfs/paths.js";
import { sameDescriptors, sameFields } from "../../emulator/metastore/objects/equality.js";
import type {
  Constraint,
  FieldSchema,
  Parameters,
  Partition,
  StorageDescriptor,
  Table,
} from "../../emulator/metastore/objects/objects.js";
import { quote } from "../verdicts/wording.js";
import { fingerprintOf } from "./fingerprint.js";

/** Replication's own marks, the times and authors of changes, and statistics: each cluster keeps its own. */
const OWN_PROPERTY =
  /^(repl\.((target\.)?last\.id|(source|target)\.for|failover\.endpoint|background\.enable|incompatible|metrics\..*)|hive\.repl\.(ckpt\.key|first\.inc\.pending|is\.custom\.db\..*)|hivesim\.repl\..*|bootstrap\.dump\.state\..*|transient_lastDdlTime|last_modified_(by|time)|numFiles|numRows|rawDataSize|totalSize|COLUMN_STATS_ACCURATE)$/i;

/** The keys of `parameters` that `others` lack or give another value, but for those that each cluster keeps. */
export function differingProperties(parameters: Parameters, others: Parameters): string[] {
  return Object.keys(parameters).filter((key) => parameters[key] !== others[key] && !OWN_PROPERTY.test(key));
}

/** How a copy's value for a property differs from the original's. At least one of them has the property. */
export function describeProperty(key: string, wanted: string | undefined, found: string | undefined): string {
  if (found === undefined) return `lacks the property ${key}`;
  if (wanted === undefined) return `has the property ${key}, which the source's has not`;
  return `has ${quote(found)} for ${key} instead of ${quote(wanted)}`;
}

/** Whether two versions of one table agree in all that a dump carries. */
export function haveSameDefinition(a: Table, b: Table): boolean {
  return (
    a.tableType === b.tableType &&
    a.owner === b.owner &&
    a.ownerType === b.ownerType &&
    a.viewOriginalText === b.viewOriginalText &&
    a.viewExpandedText === b.viewExpandedText &&
    sameDescriptors(a.sd, b.sd) &&
    sameFields(a.partitionKeys, b.partitionKeys) &&
    differingProperties(a.parameters, b.parameters).length === 0 &&
    differingProperties(b.parameters, a.parameters).length === 0
  );
}

const PARAMETERS_THAT_READERS_HEED = /^(skip\.|serialization\.|transactional|storage_handler)|\.delim$/i;

/** Whether the same files give the same rows under two definitions. */
export function readAlike(a: Table, b: Table): boolean {
  return (
    a.tableType === b.tableType &&
    sameDescriptors(a.sd, b.sd) &&
    sameFields(a.partitionKeys, b.partitionKeys) &&
    !changesReading(a.parameters, b.parameters) &&
    !changesReading(b.parameters, a.parameters)
  );
}

function changesReading(parameters: Parameters, others: Parameters): boolean {
  for (const key in parameters) {
    if (parameters[key] !== others[key] && PARAMETERS_THAT_READERS_HEED.test(key)) return true;
  }
  return false;
}

/** How rows lie in files, by the name that DESCRIBE FORMATTED gives each part. */
export function formatOf(sd: StorageDescriptor): Readonly<Record<string, string>> {
  const serdeParameters = Object.entries(sd.serdeParameters).sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    InputFormat: sd.inputFormat,
    OutputFormat: sd.outputFormat,
    "SerDe Library": sd.serializationLib,
    "Storage Desc Params": JSON.stringify(Object.fromEntries(serdeParameters)),
    "Num Buckets": String(sd.numBuckets),
    "Bucket Columns": `[${sd.bucketCols}]`,
    "Sort Columns": `[${sd.sortCols.map(({ col, order }) => `${col} ${order ? "ASC" : "DESC"}`)}]`,
    "Skewed Columns": `[${sd.skewedColNames}]`,
    "Skewed Values": JSON.stringify(sd.skewedColValues ?? []),
    "Stored As SubDirectories": sd.storedAsSubDirectories ? "Yes" : "No",
  };
}

function describeFields(fields: readonly FieldSchema[]): string {
  return `(${fields.map(({ name, type }) => `${name} ${type}`).join(", ")})`;
}

export function describeColumns({ sd, partitionKeys }: Table): string {
  return describeFields(sd.cols) + (partitionKeys.length > 0 ? ` partitioned by ${describeFields(partitionKeys)}` : "");
}

/** A partition keeps the columns that its table had when it was made, and its files are read by them. */
export function partitionFormatOf({ sd }: Partition): Readonly<Record<string, string>> {
  return { ...formatOf(sd), Columns: describeFields(sd.cols) };
}

/** A fingerprint of a partition's format and of its place below its table. It is 0 for an unpartitioned table. */
export function layoutOf(table: Table, { name, partition }: { name: string; partition?: Partition }): number {
  if (!partition) return 0;
  const [root, { location }] = [table.sd.location, partition.sd];
  // A copy that names its original's directory outside the table must not pass for alike, so the root counts too.
  const place = isWithin(location, root) ? location.slice(root.length) : [root, location];
  return fingerprintOf([name, place, ...Object.values(partitionFormatOf(partition))]);
}

/** The text leaves out the table's database, since a replica may give that another name. */
export function describeConstraint({
  kind,
  name,
  dbName,
  columns,
  references,
  expression,
  ...traits
}: Constraint): string {
  const database = references && references.dbName !== dbName ? `${references.dbName}.` : "";
  const parent = references ? ` references ${database}${references.tableName} (${references.columns.join(", ")})` : "";
  const flags = (["enable", "validate", "rely"] as const).map((trait) => (traits[trait] ? ` ${trait}` : "")).join("");
  return `${name}: ${kind.replace("-", " ")} (${columns.join(", ")})${parent}${expression ? ` ${expression}` : ""}${flags}`;
}
