import { parseType } from "../hiveql/parser/parse.js";
import { memoized } from "../memo.js";
import type { FieldSchema, Table } from "../metastore/objects.js";
import { DEFAULT_PARTITION } from "../metastore/partition-names.js";
import { parseText, toText } from "../values/text.js";
import type { Column, HiveType, Row, Value } from "../values/types.js";

const parsedType = memoized((text) => parseType(text));

export function typeOf({ type }: FieldSchema): HiveType {
  return parsedType(type);
}

export function columnsOf(fields: readonly FieldSchema[]): Column[] {
  return fields.map((field) => ({ name: field.name, type: typeOf(field) }));
}

/** A partition's values as a query sees them. As in Hive, a NULL string key reads back as its directory's name. */
export function partitionRow(table: Table, values: readonly string[]): Row {
  return table.partitionKeys.map((key, index) => {
    const text = values[index] ?? DEFAULT_PARTITION;
    return text === DEFAULT_PARTITION && key.type !== "string" ? null : parseText(text, typeOf(key));
  });
}

export function partitionValue(value: Value, key: FieldSchema): string {
  return (value === null ? "" : toText(value, typeOf(key))) || DEFAULT_PARTITION;
}
