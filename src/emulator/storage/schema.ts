import { memoized } from "../../collections/memo.js";
import type { FieldSchema, Table } from "../metastore/objects/objects.js";
import { DEFAULT_PARTITION } from "../metastore/objects/partition-names.js";
import { parseText, toText } from "../values/conversion/text.js";
import { parseType } from "../values/type-parser.js";
import type { Column, HiveType, Row, Value } from "../values/types.js";

/** Every statement and every dumped table names its columns' types again. */
const parsedType = memoized(parseType);

export function typeOf({ type }: FieldSchema): HiveType {
  return parsedType(type);
}

export function columnsOf(fields: readonly FieldSchema[]): Column[] {
  return fields.map((field) => ({ name: field.name, type: typeOf(field) }));
}

/** A partition's values as a query sees them. As in Hive, a NULL string key reads back as its directory's name. */
export function partitionRow({ partitionKeys: keys }: Table, values: readonly string[]): Row {
  return keys.map((key, index) => {
    const text = values[index] ?? DEFAULT_PARTITION;
    return text === DEFAULT_PARTITION && key.type !== "string" ? null : parseText(text, typeOf(key));
  });
}

export function partitionValue(value: Value, key: FieldSchema, defaultName = DEFAULT_PARTITION): string {
  return partitionText(value, typeOf(key), defaultName);
}

/** A value of any type, as it names a partition. */
export function partitionText(value: Value, type: HiveType, defaultName: string): string {
  const text = value === null ? "" : toText(value, type);
  // As in Hive, a decimal is not padded to its scale here.
  return (type.kind === "decimal" && type.scale > 0 ? text.replace(/\.?0*$/, "") : text) || defaultName;
}
