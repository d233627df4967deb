// What HDP 3 makes of a managed table that is not transactional: in an upgrade, and in a load.
import { isNonNative } from "../metastore/objects/kinds.js";
import { type Table, withParameters } from "../metastore/objects/objects.js";
import { formatOf } from "./formats.js";

export type MigratedKind = "external" | "full-acid" | "insert-only";

export function migratedKind(table: Table, ownedByHive: boolean): MigratedKind {
  const { sd, parameters } = table;
  const hasSchemaUrl = (parameters["avro.schema.url"] ?? sd.serdeParameters["avro.schema.url"]) !== undefined;
  if (isNonNative(table) || hasSchemaUrl || sd.storedAsSubDirectories || !ownedByHive) return "external";
  return formatOf(sd) === "orc" && sd.sortCols.length === 0 ? "full-acid" : "insert-only";
}

/** The table's definition as another kind. One that turns external still owns its data. */
export function asKind(table: Table, kind: MigratedKind): Table {
  if (kind === "external") {
    return withParameters(
      { ...table, tableType: "EXTERNAL_TABLE" },
      { EXTERNAL: "TRUE", "external.table.purge": "true" },
    );
  }
  const properties = kind === "full-acid" ? "default" : "insert_only";
  return withParameters(table, { transactional: "true", transactional_properties: properties });
}
