// SHOW CREATE TABLE and DATABASE, in Hive's layout. Unlike Hive's, the CREATE statement always parses back.

import { kindOf, LAST_DDL_TIME } from "../../../metastore/objects/kinds.js";
import type { FieldSchema, Parameters, StorageDescriptor, Table } from "../../../metastore/objects/objects.js";
import { BASIC_STATISTICS, STATS_ACCURATE } from "../../../metastore/objects/statistics-accuracy.js";
import { quoteName } from "../../../values/quote-name.js";
import type { Result } from "../../../values/result.js";
import { typeName } from "../../../values/type-name.js";
import { parseType } from "../../../values/type-parser.js";
import type { HiveType } from "../../../values/types.js";
import type { Compiler } from "../../compiler.js";
import { isReserved } from "../../parser/tokens.js";
import { locksOn, resolveDatabase, resolveTable } from "../resolve.js";
import { constraintStatements } from "./constraint-statements.js";
import { escapeCharacter, sortedEntries } from "./java-text.js";
import { linesOf, showing } from "./listing.js";
import { withShownStorage } from "./shown-storage.js";

const STATISTICS = [STATS_ACCURATE, ...BASIC_STATISTICS, "numPartitions"];

/** HiveQL has no `\f`. */
function literal(text: string): string {
  return `'${text.replace(/[';\\]|[^ -\uffff]/g, (char) => (char === "\f" ? "\\u000C" : escapeCharacter(char)))}'`;
}

/** Hive prints some names without quotes. They get quotes here if they would not parse back otherwise. */
function quotedIfNeeded(name: string): string {
  return /^[a-z]\w*$/.test(name) && !isReserved(name.toUpperCase()) ? name : quoteName(name);
}

function commentClause(comment: string | undefined): string {
  return comment === undefined ? "" : ` COMMENT ${literal(comment)}`;
}

function indented(items: readonly string[]): string {
  return items.map((item) => `  ${item}`).join(", \n");
}

/** How a version prints the names that are no column's definition. */
interface Quoting {
  table(parts: readonly string[]): string;
  column(name: string): string;
  type(text: string): string;
  clusteredBy(columns: readonly string[]): string;
}

const FEW_NAMES: Quoting = {
  table: (parts) => quoteName(parts.join(".")),
  column: quotedIfNeeded,
  type: (text) => text.replace(/\w+(?=:)/g, quotedIfNeeded),
  clusteredBy: (columns) => `CLUSTERED BY ( \n${indented(columns.map(quotedIfNeeded))}) `,
};

const EVERY_NAME: Quoting = {
  table: (parts) => parts.map(quoteName).join("."),
  column: quoteName,
  type: (text) => quotedType(parseType(text)),
  clusteredBy: (columns) => `CLUSTERED BY (\n  ${columns.map(quoteName).join(",\n  ")})`,
};

function quotedType(type: HiveType): string {
  switch (type.kind) {
    case "array":
      return `array<${quotedType(type.element)}>`;
    case "map":
      return `map<${quotedType(type.key)},${quotedType(type.value)}>`;
    case "struct":
      return `struct<${type.fields.map((field) => `${quoteName(field.name)}:${quotedType(field.type)}`).join(", ")}>`;
    case "uniontype":
      return `uniontype<${type.members.map(quotedType).join(", ")}>`;
    default:
      return typeName(type);
  }
}

function fieldsText(fields: readonly FieldSchema[], quoting: Quoting): string {
  return indented(
    fields.map(({ name, type, comment }) => `${quoteName(name)} ${quoting.type(type)}${commentClause(comment)}`),
  );
}

/** No clause at all if nothing is left without the `hidden` keys. */
function propertiesClause(opening: string, parameters: Parameters, hidden: readonly string[] = []): string[] {
  const shown = sortedEntries(parameters).filter(([key]) => !hidden.includes(key));
  return shown.length > 0 ? [`${opening}\n${indented(shown.map((entry) => entry.map(literal).join("=")))})`] : [];
}

function layoutClauses(sd: StorageDescriptor, quoting: Quoting): string[] {
  const clauses: string[] = [];
  if (sd.numBuckets > 0) {
    const sortKeys = sd.sortCols.map(({ col, order }) => `${quoting.column(col)} ${order === 1 ? "ASC" : "DESC"}`);
    clauses.push(quoting.clusteredBy(sd.bucketCols));
    if (sortKeys.length > 0) clauses.push(`SORTED BY ( \n${indented(sortKeys)}) `);
    clauses.push(`INTO ${sd.numBuckets} BUCKETS`);
  }
  if (sd.skewedColValues) {
    clauses.push(
      `SKEWED BY (${sd.skewedColNames.map(quoting.column)})`,
      `  ON (${sd.skewedColValues.map((values) => `(${values.map(literal)})`)})`,
    );
    if (sd.storedAsSubDirectories) clauses.push("  STORED AS DIRECTORIES");
  }
  return clauses;
}

function storageClauses({ sd, parameters: { storage_handler: handler } }: Table): string[] {
  const rowFormat = sd.serializationLib === "" ? [] : [`ROW FORMAT SERDE \n  ${literal(sd.serializationLib)} `];
  const isImplied = handler === undefined && sd.serdeParameters["serialization.format"] === "1";
  const properties = propertiesClause(
    "WITH SERDEPROPERTIES ( ",
    sd.serdeParameters,
    isImplied ? ["serialization.format"] : [],
  );
  if (handler !== undefined) return [...rowFormat, `STORED BY \n  ${literal(handler)} `, ...properties];
  return [
    ...rowFormat,
    ...properties.map((clause) => `${clause} `),
    `STORED AS INPUTFORMAT \n  ${literal(sd.inputFormat)} \nOUTPUTFORMAT \n  ${literal(sd.outputFormat)}`,
  ];
}

function tableClauses(table: Table, name: string, quoting: Quoting): string[] {
  const { sd, parameters, partitionKeys } = table;
  const isExternal = kindOf(table) === "external";
  const hidden = [
    ...STATISTICS,
    "comment",
    "storage_handler",
    "SORTBUCKETCOLSPREFIX",
    ...(isExternal ? ["EXTERNAL"] : []),
  ];
  return [
    `CREATE ${table.temporary ? "TEMPORARY " : ""}${isExternal ? "EXTERNAL " : ""}TABLE ${name}(`,
    `${fieldsText(sd.cols, quoting)})`,
    ...(parameters.comment === undefined ? [] : [`COMMENT ${literal(parameters.comment)}`]),
    ...(partitionKeys.length > 0 ? [`PARTITIONED BY ( \n${fieldsText(partitionKeys, quoting)})`] : []),
    ...layoutClauses(sd, quoting),
    ...storageClauses(table),
    `LOCATION\n  ${literal(sd.location)}`,
    ...propertiesClause("TBLPROPERTIES (", parameters, hidden),
  ];
}

/** Hive leaves out a view's comments and properties. */
function viewText({ sd, partitionKeys, parameters, viewExpandedText }: Table, name: string): string {
  const fields = [...sd.cols, ...partitionKeys];
  const columns = fields.map((column) => quoteName(column.name) + commentClause(column.comment));
  return [
    `CREATE VIEW ${name}`,
    fields.some(({ comment }) => comment !== undefined) ? ` (${columns.join(", ")})` : "",
    commentClause(parameters.comment),
    partitionKeys.length > 0 ? ` PARTITIONED ON (${partitionKeys.map((key) => quoteName(key.name)).join(", ")})` : "",
    ...propertiesClause(" TBLPROPERTIES (", parameters, ["comment", "bucketing_version", LAST_DDL_TIME]),
    ` AS ${viewExpandedText}`,
  ].join("");
}

function printed(column: string, clauses: readonly string[]): Result {
  return linesOf(column, clauses.join("\n").split("\n"));
}

export const compileShowCreateTable: Compiler<"show-create-table"> = (context, { table: typed }) => {
  const table = resolveTable(context, typed);
  const { capabilities, catalog } = context.server;
  const quoting = capabilities.quotesEveryName ? EVERY_NAME : FEW_NAMES;
  const name = quoting.table(typed.database === undefined ? [typed.name] : [typed.database, typed.name]);
  const clauses = (): string[] => {
    if (kindOf(table) === "view") return [viewText(table, name)];
    const constraints = capabilities.showsConstraintStatements ? catalog.constraints.list(table) : [];
    return [
      ...tableClauses(withShownStorage(context.server, table, table), name, quoting),
      ...constraintStatements(table, constraints),
    ];
  };
  return { locks: locksOn(table, "SHARED_READ"), run: () => printed("createtab_stmt", clauses()) };
};

export const compileShowCreateDatabase: Compiler<"show-create-database"> = (context, { name }) => {
  const { description, locationUri, managedLocationUri, parameters } = resolveDatabase(context, name);
  return showing(
    printed("createdb_stmt", [
      `CREATE DATABASE ${quoteName(name)}`,
      ...(description === undefined ? [] : [`COMMENT\n  ${literal(description)}`]),
      `LOCATION\n  ${literal(locationUri)}`,
      ...(managedLocationUri === undefined ? [] : [`MANAGEDLOCATION\n  ${literal(managedLocationUri)}`]),
      ...propertiesClause("WITH DBPROPERTIES (", parameters),
    ]),
  );
};
