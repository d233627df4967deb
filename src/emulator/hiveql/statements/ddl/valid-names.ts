// The rules for the names of new databases, tables and functions, and for their columns.

import type { FieldSchema } from "../../../metastore/objects/objects.js";
import { typeOf } from "../../../storage/schema.js";
import { ddlError, GENERIC_ERROR, semanticError, UnsupportedError, uncodedError } from "../../../values/errors.js";
import { isPrimitive, typeName } from "../../../values/type-name.js";
import type { HiveType } from "../../../values/types.js";
import type { ColumnDefinition } from "../../ast/ddl.js";

const MAX_NAME_LENGTHS = { database: 128, table: 255, function: 128 } as const;

/** Refuses a name that cannot be a directory, which it becomes in the warehouse and in dumps. */
export function assertSafeName(what: keyof typeof MAX_NAME_LENGTHS, name: string): void {
  // A dump keeps its own files, such as _metadata, beside those directories.
  if (name.startsWith("_")) throw new UnsupportedError(`${what} names that start with an underscore`);
  if (/^\w+$/.test(name) && name.length <= MAX_NAME_LENGTHS[what]) return;
  const rule = `A name has 1 to ${MAX_NAME_LENGTHS[what]} letters, digits and underscores.`;
  throw ddlError(`[${name}]: is not a valid ${what} name. ${rule}`, GENERIC_ERROR);
}

/** The metastore keeps a type as text, in which a field's name has no quotes. */
function assertPlainFieldNames(type: HiveType): void {
  const odd = type.kind === "struct" && type.fields.find(({ name }) => !/^\w+$/.test(name));
  if (odd)
    throw new UnsupportedError(`a struct field named '${odd.name}', with more than letters, digits and underscores`);
  if (type.kind === "struct") for (const field of type.fields) assertPlainFieldNames(field.type);
  if (type.kind === "array") assertPlainFieldNames(type.element);
  if (type.kind === "map") assertPlainFieldNames(type.value);
  if (type.kind === "uniontype") type.members.forEach(assertPlainFieldNames);
}

export function fieldSchemaOf({ name, type, comment }: ColumnDefinition): FieldSchema {
  if (name === "" || /[.:]/.test(name)) throw semanticError(10328, `Invalid column name '${name}'`);
  assertPlainFieldNames(type);
  return { name, type: typeName(type), ...(comment !== undefined && { comment }) };
}

/** A column that a statement lists. Hive's grammar itself refuses these two characters there. */
export function declaredField(column: ColumnDefinition): FieldSchema {
  if (!/[.:]/.test(column.name)) return fieldSchemaOf(column);
  throw uncodedError(10328, `Invalid column name '${column.name}': [., :] can not be used in column name`);
}

export function assertDistinctColumns(columns: readonly FieldSchema[], partitionKeys: readonly FieldSchema[]): void {
  const firstIndexes = new Map<string, number>();
  for (const [index, { name }] of [...columns, ...partitionKeys].entries()) {
    const first = firstIndexes.get(name);
    if (first !== undefined)
      throw first < columns.length && index >= columns.length
        ? semanticError(10035, "Column repeated in partitioning columns")
        : semanticError(10036, `Duplicate column name: ${name}`);
    firstIndexes.set(name, index);
  }
}

export function assertPrimitiveKey(key: FieldSchema): void {
  if (isPrimitive(typeOf(key))) return;
  throw semanticError(10126, `Partition column must be of primitive type. Found ${key.name} of type: ${key.type}`);
}
