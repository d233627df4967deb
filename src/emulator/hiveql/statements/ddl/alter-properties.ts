// SET and UNSET TBLPROPERTIES, which can also change a table's kind.

import { isMaterializedView, isTransactional, kindOf } from "../../../metastore/objects/kinds.js";
import { qualifiedName, type Table, withParameters } from "../../../metastore/objects/objects.js";
import { asStale } from "../../../metastore/objects/statistics-accuracy.js";
import { alterFailure } from "../../../metastore/operations/alter-table.js";
import { partitionsOrTable } from "../../../metastore/operations/partitions.js";
import { isTaskFile } from "../../../storage/layout.js";
import { ddlError, HiveException, semanticError, UnsupportedError } from "../../../values/errors.js";
import type { ChangeOf, Properties } from "../../ast/ddl.js";
import type { HiveServer } from "../../hive-server.js";
import { assertWholeFigures } from "./alter-statistics.js";
import { normalizeProperties, strictCheckText, validateTransactional } from "./table-kind.js";

/** Hive's DDLTask looks at the two keys as they are given, before the metastore sees the table. */
function assertKindKeys(table: Table, { transactional, transactional_properties: properties }: Properties): void {
  if (transactional === undefined && properties === undefined) return;
  if (properties === undefined && transactional !== "true")
    throw ddlError("Cannot change 'transactional' without 'transactional_properties'");
  if (kindOf(table) === "insert-only" && properties !== "insert_only")
    throw ddlError("Cannot convert an ACID table to non-ACID");
}

/** Refuses the conversions that Hive 4 has and that are not emulated. */
function refuseConversion({ capabilities }: HiveServer, table: Table, properties: Properties): void {
  if (capabilities.icebergTables && /iceberg/i.test(properties.storage_handler ?? ""))
    throw new UnsupportedError("Iceberg tables");
  if (!capabilities.convertsInsertOnly) return;
  const after = withParameters(table, properties);
  const isInsertOnly = ({ parameters }: Table): boolean => parameters.transactional_properties === "insert_only";
  if (isTransactional(after) && kindOf(table) !== "full-acid" && isInsertOnly(table) !== isInsertOnly(after))
    throw new UnsupportedError("the conversion of a table to or from insert-only on Hive 4");
}

function assertUnconstrained({ catalog }: HiveServer, table: Table): void {
  const constraints = catalog.constraints.list(table);
  if (!constraints.some(({ kind, enable }) => enable && (kind === "not-null" || kind === "default"))) return;
  throw semanticError(
    10326,
    `Invalid Constraint syntax Table: ${qualifiedName(table)} has constraints enabled. Please remove those constraints to change this property.`,
  );
}

export function withProperties(
  server: HiveServer,
  table: Table,
  change: ChangeOf<"set-properties" | "unset-properties">,
): Table {
  let after: Table;
  if (change.kind === "set-properties") {
    const properties = normalizeProperties(change.properties);
    refuseConversion(server, table, properties);
    if (server.capabilities.checksAcidProperties) assertKindKeys(table, properties);
    assertWholeFigures(properties);
    if (properties.external === "true") assertUnconstrained(server, table);
    after = withParameters(table, properties);
  } else {
    const missing = change.keys.find((key) => !Object.hasOwn(table.parameters, key));
    if (missing !== undefined && !change.ifExists) {
      const hint =
        "Please use the following syntax if not sure whether the property existed or not:\nALTER TABLE tableName UNSET TBLPROPERTIES IF EXISTS (key1, key2, ...)\n";
      throw semanticError(10215, `${hint} The following property ${missing} does not exist in ${table.tableName}`);
    }
    after = withParameters(table, Object.fromEntries(change.keys.map((key) => [key, undefined])));
  }
  // Figures that a user sets by hand make the statistics stale.
  if (["numRows", "rawDataSize"].some((key) => after.parameters[key] !== table.parameters[key])) after = asStale(after);
  const { EXTERNAL = "" } = after.parameters;
  if (kindOf(table) === "view" || isMaterializedView(table) || EXTERNAL === (table.parameters.EXTERNAL ?? ""))
    return after;
  if (!server.capabilities.externalInAnyCase && EXTERNAL !== "TRUE" && EXTERNAL.toUpperCase() === "TRUE") {
    throw new UnsupportedError(`'EXTERNAL'='${EXTERNAL}' on Hive 1.2, where only 'TRUE' makes a table external`);
  }
  return { ...after, tableType: EXTERNAL.toLowerCase() === "true" ? "EXTERNAL_TABLE" : "MANAGED_TABLE" };
}

/** Rows get their ROW__ID from the names of the files. */
function assertOriginalFiles(server: HiveServer, table: Table): void {
  for (const partition of partitionsOrTable(server, table)) {
    const { location } = (partition ?? table).sd;
    const files = server.hdfs.exists(location) ? server.hdfs.walk(location) : [];
    if (!server.capabilities.convertsCopyFiles && files.some(({ status }) => status.name.includes("_copy_")))
      throw alterFailure(`${qualifiedName(table)} cannot be declared transactional because it has _COPY_N files.`);
    const odd = files.find(({ status }) => !isTaskFile(status.name));
    if (odd)
      throw new HiveException(
        `Unexpected data file name format.  Cannot convert ${qualifiedName(table)} to transactional table.  File: ${odd.uri}`,
      );
  }
}

/** Runs the metastore's checks on an altered table, and returns the table that the metastore would store. */
export function validateKindChange(server: HiveServer, before: Table, wanted: Table, isStrict: boolean): Table {
  const name = qualifiedName(before);
  if (isTransactional(before)) {
    if (!isTransactional(wanted))
      throw alterFailure(`TBLPROPERTIES with 'transactional'='true' cannot be unset: ${name}`);
    if (kindOf(wanted) === "external")
      throw alterFailure(`${name} cannot be converted to external table as it is transactional table.`);
    if (kindOf(before) === "insert-only" && kindOf(validateTransactional(server, wanted, alterFailure)) === "full-acid")
      throw new UnsupportedError("the conversion of an insert-only table to full ACID by UNSET TBLPROPERTIES");
    if (kindOf(wanted) !== kindOf(before))
      throw alterFailure("TBLPROPERTIES with 'transactional_properties' cannot be altered after the table is created");
  }
  const after = validateTransactional(server, wanted, alterFailure);
  if (isStrict && kindOf(after) === "managed" && kindOf(before) !== "managed") {
    throw alterFailure(strictCheckText(before, "Table is marked as a managed table but is not transactional."));
  }
  if (kindOf(after) === "full-acid" && !isTransactional(before)) assertOriginalFiles(server, after);
  return after;
}
