// Turns a result, whose values are text as Beeline prints it, into a TTableSchema and a TRowSet.
import type { Result } from "../emulator/values/result.js";
import type { HiveType } from "../emulator/values/types.js";
import { columnNames } from "../scenario/expect/match-rows.js";
import { ENUMS } from "./bindings.js";
import { COLUMN_TYPES, type ColumnType } from "./column-types.js";
import { toInt64 } from "./int64.js";

/** Each turns a value's text into what its TColumn holds. A NULL needs a value too, and gets that of the empty text. */
const READERS: Record<ColumnType["carrier"], (text: string) => unknown> = {
  boolVal: (text) => text === "true",
  byteVal: Number,
  i16Val: Number,
  i32Val: Number,
  i64Val: (text) => toInt64(BigInt(text)),
  doubleVal: Number,
  stringVal: (text) => text,
  binaryVal: (text) => Buffer.from(text),
};

export function toSchema(result: Result): object {
  const names = columnNames(result);
  const columns = result.columns.map(({ type }, index) => {
    const primitiveEntry = {
      type: ENUMS.TTypeId[`${COLUMN_TYPES[type.kind].typeId}_TYPE`],
      typeQualifiers: qualifiersOf(type),
    };
    return { columnName: names[index], typeDesc: { types: [{ primitiveEntry }] }, position: index + 1 };
  });
  return { columns };
}

function qualifiersOf(type: HiveType): object | undefined {
  if (type.kind === "decimal") {
    return { qualifiers: { precision: { i32Value: type.precision }, scale: { i32Value: type.scale } } };
  }
  return "length" in type ? { qualifiers: { characterMaximumLength: { i32Value: type.length } } } : undefined;
}

export function toRowSet({ columns, rows }: Result): object {
  const encoded = columns.map(({ type: { kind } }, index) => {
    const { carrier } = COLUMN_TYPES[kind];
    const nulls = Buffer.alloc(Math.ceil(rows.length / 8));
    const values = rows.map((row, position) => {
      const text = row[index] ?? null;
      if (text === null) nulls[position >> 3] = (nulls[position >> 3] as number) | (1 << (position & 7));
      // The ".0" is java.sql.Timestamp's. Hive sends a whole second without it.
      return READERS[carrier]((kind === "timestamp" ? text?.replace(/\.0$/, "") : text) ?? "");
    });
    return { [carrier]: { values, nulls } };
  });
  return { startRowOffset: toInt64(0), rows: [], columns: encoded };
}
