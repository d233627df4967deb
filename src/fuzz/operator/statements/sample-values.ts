// Values for a column of any type, made from a row's id and word, and their HiveQL.

import { constructorText } from "../../../emulator/values/constructor-text.js";
import { quoteName } from "../../../emulator/values/quote-name.js";
import { isIntegral, isPrimitive, typeName } from "../../../emulator/values/type-name.js";
import type { HiveType } from "../../../emulator/values/types.js";
import { HIVE_1_RESERVED, HIVE_3_RESERVED } from "../../../emulator/versions/reserved-words.js";
import { escapeVariables } from "../../../scenario/format/variables.js";
import type { ModelRow } from "../../model/work.js";

export type Seed = Pick<ModelRow, "id" | "v">;

/** Backquoted only where it must be, as a person would write it. */
export function identifier(name: string): string {
  const word = name.toUpperCase();
  const isPlain = /^[a-z]\w*$/i.test(name) && !HIVE_1_RESERVED.has(word) && !HIVE_3_RESERVED.has(word);
  return isPlain ? name : escapeVariables(quoteName(name));
}

export function stringLiteral(text: string): string {
  return escapeVariables(`'${text.replace(/['\\]/g, "\\$&")}'`);
}

/** As a text file or a stream holds it. Null for a type that is not primitive. */
export function sampleOf(type: HiveType, { id, v }: Seed): string | number | null {
  const day = `2024-01-${String(((id + 27) % 28) + 1).padStart(2, "0")}`;
  switch (type.kind) {
    case "tinyint":
      return id % 2 ** 7;
    case "smallint":
      return id % 2 ** 15;
    case "int":
    case "bigint":
      return id;
    case "float":
    case "double":
      return id + 0.5;
    case "decimal":
      return type.precision > type.scale ? id % 10 ** (type.precision - type.scale) : (id % 10) / 10;
    case "boolean":
      return String(id % 2 === 0);
    case "string":
    case "binary":
      return v;
    case "char":
    case "varchar":
      return v.slice(0, type.length);
    case "date":
      return day;
    case "timestamp":
      return `${day} 12:00:00`;
    default:
      return null;
  }
}

/** A constant of a primitive type, which INSERT converts to its column's type. */
export function literalOf(type: HiveType, seed: Seed): string {
  const sample = sampleOf(type, seed);
  if (sample === null) return "NULL";
  return typeof sample === "number" || type.kind === "boolean" ? String(sample) : stringLiteral(sample);
}

const TYPED_LITERALS = ["int", "string", "boolean", "void"];

/** An expression of exactly this type. */
export function expressionOf(type: HiveType, seed: Seed): string {
  const primitive = (leaf: HiveType): string =>
    TYPED_LITERALS.includes(leaf.kind) ? literalOf(leaf, seed) : `CAST(${literalOf(leaf, seed)} AS ${typeName(leaf)})`;
  return constructorText(type, { primitive, quote: stringLiteral });
}

/** An integer that differs from row to row, for a filter. */
export function numberOf(column: string, type: HiveType): string {
  if (isIntegral(type)) return column;
  return isPrimitive(type) ? `abs(hash(${column}))` : "0";
}
