// Table and SerDe properties that change the rows in a file, or make Hive fail on it, and that no codec here heeds. A
// table can be declared with them, so that a warehouse's DDL loads. Its rows cannot be read or written.

import type { Parameters, StorageDescriptor } from "../metastore/objects/objects.js";
import { UnsupportedError } from "../values/errors.js";
import { type Accepted, oneOf } from "../versions/setting-values.js";
import { formatOf, LAZY_SIMPLE_SERDE } from "./formats.js";

interface RefusedProperties {
  /** For the manual. */
  readonly tables: string;
  appliesTo(sd: StorageDescriptor): boolean;
  readonly accepted: Readonly<Record<string, Accepted>>;
}

/** Matches a delimiter, in which letter case and white space count. */
function exactly(text: string, ...values: string[]): Accepted {
  return { text, test: (value) => values.includes(value) };
}

const ABSENT = exactly("absent");
const LINE_FEED = exactly("a line feed", "\n", "10");
const COUNT: Accepted = { text: "a whole number", test: (value) => /^[+-]?\d+$/.test(value) };

const isText = (sd: StorageDescriptor): boolean => formatOf(sd) === "textfile";

const isDelimited = ({ serializationLib }: StorageDescriptor): boolean =>
  serializationLib === LAZY_SIMPLE_SERDE || serializationLib.endsWith(".columnar.ColumnarSerDe");

export const REFUSED_PROPERTIES: readonly RefusedProperties[] = [
  {
    tables: "Text",
    appliesTo: isText,
    accepted: {
      "line.delim": LINE_FEED,
      "textinputformat.record.delimiter": exactly("a line feed", "\n"),
      "skip.header.line.count": COUNT,
      "skip.footer.line.count": COUNT,
    },
  },
  {
    tables: "Not text",
    appliesTo: (sd) => !isText(sd),
    accepted: { "skip.header.line.count": oneOf("0"), "skip.footer.line.count": oneOf("0") },
  },
  {
    tables: "Delimited",
    appliesTo: isDelimited,
    accepted: { "serialization.encoding": oneOf("UTF-8", "UTF8") },
  },
  {
    tables: "Delimited, with a TIMESTAMP",
    appliesTo: (sd) => isDelimited(sd) && sd.cols.some(({ type }) => /\btimestamp\b/.test(type)),
    accepted: { "timestamp.formats": ABSENT },
  },
  {
    tables: "Delimited, but not text",
    appliesTo: (sd) => isDelimited(sd) && !isText(sd),
    accepted: { "serialization.null.format": exactly("`\\N`", "\\N") },
  },
  {
    tables: "ORC",
    appliesTo: (sd) => formatOf(sd) === "orc",
    accepted: {
      "orc.compress": oneOf("NONE", "ZLIB", "SNAPPY", "LZO", "LZ4"),
      "orc.force.positional.evolution": oneOf("true"),
      "orc.skip.corrupt.data": oneOf("false"),
    },
  },
  {
    tables: "Parquet",
    appliesTo: (sd) => formatOf(sd) === "parquet",
    accepted: { "parquet.compression": oneOf("UNCOMPRESSED", "SNAPPY", "GZIP", "LZO", "LZ4", "BROTLI", "ZSTD", "") },
  },
];

export function assertEmulatedProperties(sd: StorageDescriptor, parameters: Parameters): void {
  for (const { appliesTo, accepted } of REFUSED_PROPERTIES) {
    for (const key in accepted) {
      const value = parameters[key] ?? sd.serdeParameters[key];
      if (value === undefined || accepted[key]?.test(value) || !appliesTo(sd)) continue;
      throw new UnsupportedError(`the rows of a table with the property ${key}=${JSON.stringify(value)}`);
    }
  }
}
