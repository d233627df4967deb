// From a client's fields, which are text, to a table's rows and partitions.

import { type FieldSchema, qualifiedName, type Table } from "../../metastore/objects/objects.js";
import { defaultPartitionName } from "../../metastore/objects/partition-names.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import { sizeOfDelimited } from "../../storage/decoded-size.js";
import { partitionValue, typeOf } from "../../storage/schema.js";
import { CALENDARS } from "../../values/conversion/calendars.js";
import { delimitedCodec } from "../../values/conversion/delimited.js";
import { HiveException } from "../../values/errors.js";
import { isPrimitive } from "../../values/type-name.js";
import type { Row, Value } from "../../values/types.js";

/** A field per column. With dynamic partitioning, one per partition key follows. */
export type StreamRecord = readonly (string | null)[];

export interface ParsedRecord {
  readonly row: Row;
  /** Of its partition. Empty if the table has none. */
  readonly values: readonly string[];
}

/** As in Hive's delimited writer, text that is not of its column's type gives NULL. */
function parseField({ capabilities, sim }: Metastore, text: string | null, field: FieldSchema): Value {
  if (text === null) return null;
  const parse = CALENDARS[capabilities.calendar].parseField;
  const type = typeOf(field);
  if (isPrimitive(type)) return parse(text, type);
  const codec = delimitedCodec([type], {}, parse);
  sim.current.loan.borrow(sizeOfDelimited([type], codec.itemSeparators)(text));
  return codec.decode(text).row[0] ?? null;
}

/** The values of the partition that a connection names, as the metastore keeps them. */
export function staticValues(metastore: Metastore, table: Table, given: readonly string[]): string[] {
  const defaultName = defaultPartitionName(metastore.conf);
  const keys = table.partitionKeys;
  if (given.length !== keys.length) {
    const wanted =
      keys.length === 0 ? "is not partitioned" : `is partitioned by ${keys.map(({ name }) => name).join(", ")}`;
    throw new HiveException(`Invalid partition [${given.join(", ")}]: ${qualifiedName(table)} ${wanted}`);
  }
  return keys.map((key, index) => {
    const text = given[index] as string;
    const value = parseField(metastore, text, key);
    if (value !== null || text === defaultName) return partitionValue(value, key, defaultName);
    throw new HiveException(`Invalid partition: '${text}' is not a value of ${key.name} ${key.type}`);
  });
}

export function parseRecord(
  metastore: Metastore,
  table: Table,
  fixed: readonly string[] | undefined,
  record: StreamRecord,
): ParsedRecord {
  const defaultName = defaultPartitionName(metastore.conf);
  const { cols } = table.sd;
  const fields = fixed ? cols : [...cols, ...table.partitionKeys];
  if (record.length !== fields.length) {
    const wanted = `${qualifiedName(table)} takes ${fields.length} (${fields.map(({ name }) => name).join(", ")})`;
    throw new HiveException(`SerializationError: a record has ${record.length} fields, but ${wanted}`);
  }
  const parsed = fields.map((field, index) => parseField(metastore, record[index] ?? null, field));
  const values =
    fixed ??
    table.partitionKeys.map((key, index) => partitionValue(parsed[cols.length + index] ?? null, key, defaultName));
  return { row: parsed.slice(0, cols.length), values };
}
