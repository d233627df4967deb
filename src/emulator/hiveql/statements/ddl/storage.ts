// From ROW FORMAT, STORED AS and CLUSTERED BY to a storage descriptor.

import type { StorageDescriptor } from "../../../metastore/objects/objects.js";
import { FILE_FORMATS, type FileFormat, type FormatName, LAZY_SIMPLE_SERDE } from "../../../storage/formats.js";
import { GENERIC_ERROR, semanticError } from "../../../values/errors.js";
import type { CreateTable, StorageClause } from "../../ast/ddl.js";
import type { StatementContext } from "../../compiler.js";

/** What a view has, and what every table starts from. */
export const NO_STORAGE: StorageDescriptor = {
  cols: [],
  location: "",
  inputFormat: "",
  outputFormat: "",
  serializationLib: "",
  serdeParameters: {},
  numBuckets: -1,
  bucketCols: [],
  sortCols: [],
  skewedColNames: [],
  storedAsSubDirectories: false,
};

function formatNamed(name: string): FileFormat {
  const key = name.toLowerCase().replace(/^(orc|parquet|avro)file$/, "$1");
  if (Object.hasOwn(FILE_FORMATS, key)) return FILE_FORMATS[key as FormatName];
  throw semanticError(GENERIC_ERROR, `Unrecognized file format in STORED AS clause: '${name.toUpperCase()}'`);
}

export function defaultFormat({ conf }: StatementContext, external: boolean): FileFormat {
  const managed = conf.text("hive.default.fileformat.managed");
  return formatNamed(external || managed.toLowerCase() === "none" ? conf.text("hive.default.fileformat") : managed);
}

/** The classes that a clause names, with `fallback`'s where it names none. */
export function formatFrom(clause: StorageClause, fallback: FileFormat): FileFormat {
  const { format, inputFormat, outputFormat = "", serde, handler } = clause;
  let chosen = format === undefined ? fallback : formatNamed(format);
  if (inputFormat !== undefined) chosen = { inputFormat, outputFormat, serializationLib: LAZY_SIMPLE_SERDE };
  // A handler's classes are known to its own code only.
  if (handler !== undefined) chosen = { inputFormat: "", outputFormat: "", serializationLib: "" };
  return {
    inputFormat: chosen.inputFormat,
    outputFormat: chosen.outputFormat,
    serializationLib: serde ?? chosen.serializationLib,
  };
}

/** CREATE TABLE swaps these output formats for Hive's wrappers. SET FILEFORMAT does not. */
const UNWRAPPED_OUTPUT_FORMATS: Readonly<Record<string, string>> = {
  textfile: "org.apache.hadoop.hive.ql.io.IgnoreKeyTextOutputFormat",
  sequencefile: "org.apache.hadoop.mapred.SequenceFileOutputFormat",
};

export function alteredFormat(clause: StorageClause, before: FileFormat): FileFormat {
  const format = formatFrom(clause, before);
  return { ...format, outputFormat: UNWRAPPED_OUTPUT_FORMATS[clause.format ?? ""] ?? format.outputFormat };
}

/** Whether each bucket is sorted by the bucket columns before any other. */
export function sortsByBucketColumns({ bucketing }: CreateTable): boolean {
  const leading = bucketing?.sortedBy.slice(0, bucketing.columns.length);
  return bucketing?.columns.every((column) => leading?.some(({ name }) => name === column)) ?? false;
}

export function withLayout(
  sd: StorageDescriptor,
  { bucketing, skewedBy }: Pick<CreateTable, "bucketing" | "skewedBy">,
): StorageDescriptor {
  const isUnknown = (name: string): boolean => !sd.cols.some((column) => column.name === name);
  let result = sd;
  if (bucketing) {
    const { columns, sortedBy, count } = bucketing;
    const unknown = [...columns, ...sortedBy.map(({ name }) => name)].find(isUnknown);
    if (unknown !== undefined) throw semanticError(10002, `Invalid column reference  '${unknown}'`);
    const sortCols = sortedBy.map(({ name, descending }) => ({ col: name, order: descending ? 0 : 1 }));
    result = { ...result, numBuckets: count, bucketCols: columns, sortCols };
  }
  if (skewedBy) {
    const unknown = skewedBy.columns.find(isUnknown);
    if (unknown !== undefined) throw semanticError(10203, `Invalid skewed column name: ${unknown}`);
    const { columns, values, storedAsDirectories } = skewedBy;
    const unfit = values.find(({ length }) => length !== columns.length);
    if (unfit) {
      const problem = "The number of skewed column names and the number of skewed column values are different";
      throw semanticError(10206, `${problem}: ${columns.length} : ${unfit.length}`);
    }
    result = {
      ...result,
      skewedColNames: columns,
      storedAsSubDirectories: storedAsDirectories,
      skewedColValues: values,
    };
  }
  return result;
}
