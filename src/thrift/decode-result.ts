// Turns a TTableSchema and a TRowSet into a result, whose values are text as Beeline prints it.
import { formatValue } from "../emulator/values/conversion/format.js";
import type { Result } from "../emulator/values/result.js";
import type { HiveType } from "../emulator/values/types.js";
import { ENUMS } from "./bindings.js";
import { COLUMN_TYPES } from "./column-types.js";
import type { Int64 } from "./int64.js";

export interface ColumnDescription {
  readonly columnName: string;
  readonly typeDesc: { readonly types: readonly { readonly primitiveEntry: TypeEntry | null }[] };
}

interface TypeEntry {
  readonly type: number;
  readonly typeQualifiers: { readonly qualifiers: Record<string, { readonly i32Value: number } | undefined> } | null;
}

/** A union: one member is not null. */
export type ColumnValues = Readonly<
  Record<string, { readonly values: readonly unknown[]; readonly nulls: Buffer } | null>
>;

type Column = Result["columns"][number];

const KINDS = new Map(
  Object.entries(COLUMN_TYPES).map(([kind, { typeId }]) => [ENUMS.TTypeId[`${typeId}_TYPE`], kind as HiveType["kind"]]),
);

export function toColumn({ columnName, typeDesc }: ColumnDescription): Column {
  const [, table, name = columnName] = /^(\w+)\.(.+)$/s.exec(columnName) ?? [];
  return { name, type: toType(typeDesc.types[0]?.primitiveEntry), ...(table && { table }) };
}

/** Hive does not send what a complex type holds. A type that is not emulated, such as an interval, comes as text. */
function toType(entry: TypeEntry | null | undefined): HiveType {
  const kind = KINDS.get(entry?.type) ?? "string";
  const qualifier = (key: string): number => entry?.typeQualifiers?.qualifiers[key]?.i32Value ?? 0;
  const unknown = { kind: "void" } as const;
  switch (kind) {
    case "decimal":
      return { kind, precision: qualifier("precision"), scale: qualifier("scale") };
    case "char":
    case "varchar":
      return { kind, length: qualifier("characterMaximumLength") };
    case "array":
      return { kind, element: unknown };
    case "map":
      return { kind, key: unknown, value: unknown };
    case "struct":
      return { kind, fields: [] };
    case "uniontype":
      return { kind, members: [] };
    default:
      return { kind };
  }
}

export function toRows(batch: readonly ColumnValues[], columns: readonly Column[]): (string | null)[][] {
  const texts = batch.map((union, index) => {
    const [carrier, column] = Object.entries(union).find(([, member]) => member) ?? [];
    return (column?.values ?? []).map((value, row) =>
      ((column?.nulls[row >> 3] ?? 0) >> (row & 7)) & 1 ? null : toText(value, carrier, columns[index]?.type),
    );
  });
  return (texts[0] ?? []).map((_, row) => texts.map((column) => column[row] ?? null));
}

function toText(value: unknown, carrier: string | undefined, type: HiveType | undefined): string | null {
  if (carrier === "i64Val") return (value as Int64).toBuffer().readBigInt64BE().toString();
  // A FLOAT too travels as the double that has its digits.
  if (carrier === "doubleVal") return formatValue(value as number, { kind: "double" });
  return type?.kind === "timestamp" ? formatValue(String(value), type) : String(value);
}
