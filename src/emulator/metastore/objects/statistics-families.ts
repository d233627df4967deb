import type { HiveType } from "../../values/types.js";

type Family = "long" | "double" | "decimal" | "string" | "binary" | "boolean";

const FAMILIES: Partial<Record<HiveType["kind"], Family>> = {
  tinyint: "long",
  smallint: "long",
  int: "long",
  bigint: "long",
  date: "long",
  timestamp: "long",
  float: "double",
  double: "double",
  decimal: "decimal",
  string: "string",
  char: "string",
  varchar: "string",
  binary: "binary",
  boolean: "boolean",
};

/** Which statistics a type has. A complex one has none. */
export function familyOf(type: string): Family | undefined {
  return FAMILIES[/^\w*/.exec(type)?.[0] as HiveType["kind"]];
}
