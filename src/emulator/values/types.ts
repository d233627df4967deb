/** The types that take no parameters. */
export const SIMPLE_KINDS = [
  "void",
  "boolean",
  "tinyint",
  "smallint",
  "int",
  "bigint",
  "float",
  "double",
  "string",
  "binary",
  "date",
  "timestamp",
] as const;

export type SimpleTypeName = (typeof SIMPLE_KINDS)[number];

export const MAX_LENGTHS = { char: 255, varchar: 65_535 };

export type HiveType =
  | { readonly kind: SimpleTypeName }
  | { readonly kind: "decimal"; readonly precision: number; readonly scale: number }
  | { readonly kind: "char" | "varchar"; readonly length: number }
  | { readonly kind: "array"; readonly element: HiveType }
  | { readonly kind: "map"; readonly key: HiveType; readonly value: HiveType }
  | { readonly kind: "struct"; readonly fields: readonly Column[] }
  | { readonly kind: "uniontype"; readonly members: readonly HiveType[] };

export interface Column {
  readonly name: string;
  readonly type: HiveType;
}

/**
 * A value means something only beside its type:
 * - `number`: TINYINT, SMALLINT, INT, FLOAT and DOUBLE
 * - `bigint`: BIGINT, and a DECIMAL's unscaled digits
 * - `string`: STRING, CHAR, VARCHAR, BINARY, and DATE and TIMESTAMP as Hive prints them
 *   (a CHAR has no padding, and a BINARY has one character for each byte)
 * - a list: an ARRAY's elements, a STRUCT's fields, a MAP's [key, value] pairs, or a UNIONTYPE's [tag, member]
 */
export type Value = null | boolean | number | bigint | string | readonly Value[];

export type Row = readonly Value[];
