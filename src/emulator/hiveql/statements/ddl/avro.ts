// An Avro table's columns come from its schema.

import type { FieldSchema, Table } from "../../../metastore/objects/objects.js";
import { FILE_FORMATS } from "../../../storage/formats.js";
import { HiveException, UnsupportedError } from "../../../values/errors.js";
import { typeName } from "../../../values/type-name.js";
import { parseType } from "../../../values/type-parser.js";
import type { HiveServer } from "../../hive-server.js";

const PRIMITIVES = new Map(
  Object.entries({
    boolean: "boolean",
    int: "int",
    long: "bigint",
    float: "float",
    double: "double",
    string: "string",
    enum: "string",
    bytes: "binary",
    fixed: "binary",
  }),
);

type AvroSchema = Readonly<Record<string, unknown>>;

function badSchema(reason: string): HiveException {
  return new HiveException(`AvroSerdeException: Unable to read the Avro schema: ${reason}`);
}

function asSchema(value: unknown): AvroSchema {
  if (typeof value === "object" && value !== null) return value as AvroSchema;
  throw badSchema(`${JSON.stringify(value)} is not a schema`);
}

function logicalType({ logicalType: name, precision, scale = 0, maxLength }: AvroSchema): string | undefined {
  if (name === "decimal") return `decimal(${Number(precision)},${Number(scale)})`;
  if (name === "char" || name === "varchar") return `${name}(${Number(maxLength)})`;
  if (name === "date") return "date";
  return name === "timestamp-millis" ? "timestamp" : undefined;
}

/** `named` holds the records, enums and fixed types that were defined so far. */
function hiveType(value: unknown, named: Map<string, string>): string {
  if (value === "null") throw new UnsupportedError("Avro fields of type null");
  if (typeof value === "string") {
    const known = PRIMITIVES.get(value) ?? named.get(value.slice(value.lastIndexOf(".") + 1));
    if (known === undefined) throw badSchema(`undefined or recursive name "${value}"`);
    return known;
  }
  if (Array.isArray(value)) {
    const members = value.filter((member) => member !== "null").map((member) => hiveType(member, named));
    return members.length === 1 ? (members[0] as string) : `uniontype<${members.join(",")}>`;
  }
  const schema = asSchema(value);
  if (schema.type === "array") return `array<${hiveType(schema.items, named)}>`;
  if (schema.type === "map") return `map<string,${hiveType(schema.values, named)}>`;
  const type =
    schema.type === "record"
      ? `struct<${fieldsOf(schema, named).map((field) => `${field.name}:${field.type}`)}>`
      : (logicalType(schema) ?? hiveType(schema.type, named));
  if (typeof schema.name === "string") named.set(schema.name.slice(schema.name.lastIndexOf(".") + 1), type);
  return type;
}

function fieldsOf(record: AvroSchema, named: Map<string, string>): FieldSchema[] {
  if (record.type !== "record" || !Array.isArray(record.fields)) throw badSchema("it must be a record with fields");
  return record.fields.map(asSchema).map(({ name, type, doc }) => {
    if (typeof name !== "string" || !/^[a-z_]\w*$/i.test(name))
      throw badSchema(`illegal field name ${JSON.stringify(name)}`);
    return { name: name.toLowerCase(), type: hiveType(type, named), comment: typeof doc === "string" ? doc : "" };
  });
}

function parseSchema(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw badSchema("it is not JSON");
  }
}

/** Gives an Avro table the columns of its schema. Any other table is returned unchanged. */
export function withAvroColumns({ hdfs }: HiveServer, table: Table): Table {
  if (table.sd.serializationLib !== FILE_FORMATS.avro.serializationLib) return table;
  const properties = { ...table.sd.serdeParameters, ...table.parameters };
  const { "avro.schema.literal": literal = "none", "avro.schema.url": url = "none" } = properties;
  if (literal === "none" && url === "none") return table;
  const fields = fieldsOf(asSchema(parseSchema(literal === "none" ? hdfs.read(url) : literal)), new Map());
  const names = new Set([...fields, ...table.partitionKeys].map(({ name }) => name));
  if (fields.length === 0) throw badSchema("it has no fields");
  if (names.size < fields.length + table.partitionKeys.length) throw badSchema("a column's name is repeated");
  const cols = fields.map((field) => ({ ...field, type: typeName(parseType(field.type)) }));
  return { ...table, sd: { ...table.sd, cols } };
}
