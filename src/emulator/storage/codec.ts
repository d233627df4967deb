// File bytes. TEXTFILE is Hive's real delimited text. The binary formats have a readable stand-in:
// a header with the format and the column names, then a JSON value per row. A full ACID file's rows
// carry Hive's ACID columns.

import { memoized } from "../../collections/memo.js";
import { sum } from "../../collections/sum.js";
import { IOException } from "../hdfs/errors.js";
import type { Decoder } from "../hdfs/inode.js";
import { haveSameColumns } from "../metastore/objects/equality.js";
import type { FieldSchema, Parameters, StorageDescriptor, Table } from "../metastore/objects/objects.js";
import { CALENDARS, type CalendarName } from "../values/conversion/calendars.js";
import { csvCodec } from "../values/conversion/csv.js";
import { delimitedCodec } from "../values/conversion/delimited.js";
import { fieldsConverter } from "../values/conversion/evolution.js";
import { fromJson, JSON_SPELLING, toJson } from "../values/conversion/json.js";
import { regexCodec } from "../values/conversion/regex-line.js";
import type { LineCodec, TextParser } from "../values/conversion/text.js";
import { UnsupportedError } from "../values/errors.js";
import { SIZES } from "../values/sizes.js";
import { type Spelling, sizeOfText } from "../values/text-size.js";
import type { Column, HiveType, Row } from "../values/types.js";
import type { Capabilities } from "../versions/capabilities.js";
import { sizeOfDelimited, sizeOfJson } from "./decoded-size.js";
import { CSV_SERDE, type FormatName, formatOf, LAZY_SIMPLE_SERDE, REGEX_SERDE } from "./formats.js";
import { assertEmulatedProperties } from "./refused-properties.js";
import { columnsOf } from "./schema.js";

export const INSERT = 0;
/** Only ACID version 1 writes these. */
export const UPDATE = 1;
export const DELETE = 2;

/** ROW__ID. */
export interface RowId {
  readonly originalTransaction: number;
  readonly bucket: number;
  readonly rowId: number;
}

export interface AcidColumns extends RowId {
  readonly operation: number;
  readonly currentTransaction: number;
}

export interface StoredRecord {
  /** Empty in a delete. */
  readonly row: Row;
  readonly acid?: AcidColumns;
  /** What a line of delimited text has beyond the columns. */
  readonly rest?: string;
}

/** The parts of a table's definition that decide the bytes of its files. */
export type Schema = Pick<Table, "sd" | "parameters">;

interface Encoder {
  /** What every file starts with. */
  readonly header: string;
  encode(records: readonly StoredRecord[]): string;
  /** The heap that `encode` will take, in bytes. */
  sizeOfEncoded(records: readonly StoredRecord[]): number;
}

export type Codec = Encoder & Decoder<StoredRecord[]>;

type AcidLine = AcidColumns & { readonly row: unknown };

const NO_ROW: Row = [];

function linesOf(text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

function lineCodec(serde: string, types: readonly HiveType[], properties: Parameters, parse: TextParser): LineCodec {
  if (serde === LAZY_SIMPLE_SERDE) return delimitedCodec(types, properties, parse);
  if (serde === REGEX_SERDE) return regexCodec(types, properties, parse);
  if (serde === CSV_SERDE && types.every(({ kind }) => kind === "string")) return csvCodec(types.length, properties);
  throw new UnsupportedError(`the rows of the SerDe ${serde}`);
}

function encodedSizeOf(fields: readonly Column[], spelling: Spelling): Encoder["sizeOfEncoded"] {
  const type: HiveType = { kind: "struct", fields };
  return (records) =>
    sum(records, ({ row, acid, rest = "" }) =>
      acid?.operation === DELETE ? 0 : sizeOfText(row, type, spelling) + rest.length * SIZES.builtCharacter,
    );
}

function textCodec(serdeName: string, columns: readonly Column[], properties: Parameters, parse: TextParser): Codec {
  const types = columns.map((column) => column.type);
  const serde = lineCodec(serdeName, types, properties, parse);
  const skipped = (key: string): number => Number(properties[key]) || 0;
  return {
    header: "",
    sizeOf: sizeOfDelimited(types, serde.itemSeparators),
    sizeOfEncoded: encodedSizeOf(columns, serde.spelling),
    encode: (records) => records.map(({ row, rest }) => `${serde.encode(row, rest)}\n`).join(""),
    decode: (text) => {
      const lines = linesOf(text);
      const end = Math.max(0, lines.length - skipped("skip.footer.line.count"));
      return lines.slice(skipped("skip.header.line.count"), end).map((line) => serde.decode(line));
    },
  };
}

export const PARQUET_BY_INDEX = "parquet.column.index.access";

function standInCodec(format: FormatName, columns: readonly Column[], byName: boolean, parseValue: TextParser): Codec {
  const magic = `${format.toUpperCase()} `;
  const encodeRow = (row: Row): unknown[] => columns.map(({ type }, index) => toJson(row[index] ?? null, type));
  const encode = ({ row, acid }: StoredRecord): string => {
    if (!acid) return JSON.stringify(encodeRow(row));
    const { operation, originalTransaction, bucket, rowId, currentTransaction } = acid;
    const cells = operation === DELETE ? null : encodeRow(row);
    return JSON.stringify({ operation, originalTransaction, bucket, rowId, currentTransaction, row: cells });
  };
  return {
    header: `${magic}${JSON.stringify(columns.map((column) => column.name))}\n`,
    sizeOf: sizeOfJson(columns.map(({ type }) => type)),
    sizeOfEncoded: encodedSizeOf(columns, JSON_SPELLING),
    encode: (records) => (records.length === 0 ? "" : `${records.map(encode).join("\n")}\n`),
    decode: (text, uri) => {
      if (text === "") return [];
      const malformed = (): IOException => new IOException(`Malformed ${format.toUpperCase()} file ${uri}`);
      if (!text.startsWith(magic)) throw malformed();
      const parse = (line: string): unknown => {
        try {
          return JSON.parse(line);
        } catch {
          throw malformed();
        }
      };
      const lines = linesOf(text);
      const names = parse((lines.shift() as string).slice(magic.length));
      if (!Array.isArray(names)) throw malformed();
      const positions = columns.map((column, index) => (byName ? names.indexOf(column.name) : index));
      const decodeRow = (cells: unknown[]): Row =>
        columns.map(({ type }, index) => fromJson(cells[positions[index] as number] ?? null, type, parseValue));
      return lines.map((line) => {
        const value = parse(line);
        if (Array.isArray(value)) return { row: decodeRow(value) };
        if (typeof value !== "object" || value === null || !("rowId" in value)) throw malformed();
        const { operation, originalTransaction, bucket, rowId, currentTransaction, row } = value as AcidLine;
        const acid = { operation, originalTransaction, bucket, rowId, currentTransaction };
        return { row: Array.isArray(row) ? decodeRow(row) : NO_ROW, acid };
      });
    },
  };
}

/** The table properties that the text SerDes heed. */
const TEXT_SETTING = /^(skip\.|serialization\.|input\.regex)|(\.delim|Char)$/;

type Description = [
  FormatName,
  FieldSchema[],
  Parameters,
  ownFields: FieldSchema[] | null,
  serde: string,
  CalendarName,
];

/** Equal descriptions give the same codec, under which HDFS remembers the rows that it has decoded from a file. */
const codecFor = memoized((description): Codec => {
  const [format, fields, properties, ownFields, serde, calendar] = JSON.parse(description) as Description;
  // Avro finds a column by its name, and so does Parquet unless it is told not to. The others go by its position.
  const byName = format === "avro" || (format === "parquet" && properties[PARQUET_BY_INDEX]?.toLowerCase() !== "true");
  const { parseField, parseValue } = CALENDARS[calendar];
  const codecWith = (columns: readonly Column[]): Codec =>
    format === "textfile"
      ? textCodec(serde, columns, properties, parseField)
      : standInCodec(format, columns, byName, parseValue);
  const columns = columnsOf(fields);
  if (!ownFields) return codecWith(columns);
  const ownColumns = columnsOf(ownFields);
  const [own, convert] = [codecWith(ownColumns), fieldsConverter(ownColumns, columns, parseValue)];
  const wanted = codecWith(columns);
  return {
    ...wanted,
    sizeOf: (text) => Math.max(own.sizeOf(text), wanted.sizeOf(text)),
    decode: (text, uri) => own.decode(text, uri).map(({ row }) => ({ row: convert(row) })),
  };
});

/**
 * Hive writes a partition with the table's columns, but reads it with the partition's own, which a change without
 * CASCADE leaves behind. ORC and Avro are read with the table's schema.
 */
function ownColumnsOf(
  format: FormatName,
  sd: StorageDescriptor,
  cols: readonly FieldSchema[],
): readonly FieldSchema[] | null {
  return format === "orc" || format === "avro" || haveSameColumns(sd.cols, cols) ? null : sd.cols;
}

/** The properties that the format's codec heeds. The table's override the SerDe's. */
function settingsOf(format: FormatName, parameters: Parameters, { serdeParameters }: StorageDescriptor): object {
  if (format !== "textfile")
    return { [PARQUET_BY_INDEX]: parameters[PARQUET_BY_INDEX] ?? serdeParameters[PARQUET_BY_INDEX] };
  return {
    ...serdeParameters,
    ...Object.fromEntries(Object.entries(parameters).filter(([key]) => TEXT_SETTING.test(key))),
  };
}

/** The codec for a table's columns in the format of `sd`, which is the table's or a partition's. */
export function codecOf(
  { sd: { cols }, parameters }: Schema,
  sd: StorageDescriptor,
  { calendar }: Pick<Capabilities, "calendar">,
): Codec {
  const format = formatOf(sd);
  if (!format || parameters.storage_handler)
    throw new UnsupportedError(`the rows of ${parameters.storage_handler ?? sd.inputFormat}`);
  assertEmulatedProperties({ ...sd, cols }, parameters);
  const [settings, own] = [settingsOf(format, parameters, sd), ownColumnsOf(format, sd, cols)];
  return codecFor(JSON.stringify([format, cols, settings, own, sd.serializationLib, calendar]));
}

/** A calendar decides only how text is parsed, so every version writes the same bytes. */
export function encoderOf(table: Schema, sd: StorageDescriptor): Encoder {
  return codecOf(table, sd, { calendar: "lenient" });
}
