import type { StorageDescriptor } from "../metastore/objects/objects.js";

export type FileFormat = Pick<StorageDescriptor, "inputFormat" | "outputFormat" | "serializationLib">;

const IO = "org.apache.hadoop.hive.ql.io";
const SERDE = "org.apache.hadoop.hive.serde2";
export const LAZY_SIMPLE_SERDE = `${SERDE}.lazy.LazySimpleSerDe`;
export const CSV_SERDE = `${SERDE}.OpenCSVSerde`;
export const REGEX_SERDE = `${SERDE}.RegexSerDe`;

/** By the name that STORED AS takes. */
export const FILE_FORMATS = {
  textfile: {
    inputFormat: "org.apache.hadoop.mapred.TextInputFormat",
    outputFormat: `${IO}.HiveIgnoreKeyTextOutputFormat`,
    serializationLib: LAZY_SIMPLE_SERDE,
  },
  orc: {
    inputFormat: `${IO}.orc.OrcInputFormat`,
    outputFormat: `${IO}.orc.OrcOutputFormat`,
    serializationLib: `${IO}.orc.OrcSerde`,
  },
  parquet: {
    inputFormat: `${IO}.parquet.MapredParquetInputFormat`,
    outputFormat: `${IO}.parquet.MapredParquetOutputFormat`,
    serializationLib: `${IO}.parquet.serde.ParquetHiveSerDe`,
  },
  avro: {
    inputFormat: `${IO}.avro.AvroContainerInputFormat`,
    outputFormat: `${IO}.avro.AvroContainerOutputFormat`,
    serializationLib: `${SERDE}.avro.AvroSerDe`,
  },
  sequencefile: {
    inputFormat: "org.apache.hadoop.mapred.SequenceFileInputFormat",
    outputFormat: `${IO}.HiveSequenceFileOutputFormat`,
    serializationLib: LAZY_SIMPLE_SERDE,
  },
  rcfile: {
    inputFormat: `${IO}.RCFileInputFormat`,
    outputFormat: `${IO}.RCFileOutputFormat`,
    serializationLib: `${SERDE}.columnar.LazyBinaryColumnarSerDe`,
  },
} as const satisfies Record<string, FileFormat>;

export type FormatName = keyof typeof FILE_FORMATS;

const FORMAT_NAMES = Object.keys(FILE_FORMATS) as FormatName[];

export function formatOf(sd: FileFormat): FormatName | undefined {
  return FORMAT_NAMES.find((name) => FILE_FORMATS[name].inputFormat === sd.inputFormat);
}
