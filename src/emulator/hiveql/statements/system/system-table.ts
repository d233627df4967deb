import type { FieldSchema } from "../../../metastore/objects/objects.js";
import type { Metastore } from "../../../metastore/operations/metastore.js";

/** A table of `sys` or `information_schema`. */
export interface SystemTable {
  readonly columns: readonly FieldSchema[];
  /** Each cell is the text of its value, or null. */
  rows(metastore: Metastore): (string | null)[][];
}

export type SystemDatabase = ReadonlyMap<string, SystemTable>;

/** Reads a list such as `id:bigint name`. A column without a type is a STRING. */
export function columnList(list: string): FieldSchema[] {
  return list
    .trim()
    .split(/\s+/)
    .map((item) => {
      const [name = "", type = "string"] = item.split(":");
      return { name, type };
    });
}
