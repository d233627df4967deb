// The database `information_schema`, as a user with every privilege sees it.

import type { FieldSchema, Table } from "../../../metastore/objects/objects.js";
import type { Metastore } from "../../../metastore/operations/metastore.js";
import { columnList, type SystemDatabase, type SystemTable } from "./system-table.js";

/** By column name. A column that is left out is NULL. */
type Cells = Readonly<Record<string, string | number | undefined>>;

/** The precision of each numeric type but DECIMAL, and the radix that it is counted in. */
const PRECISIONS: Readonly<Record<string, readonly [number, number]>> = {
  tinyint: [3, 10],
  smallint: [5, 10],
  int: [10, 10],
  bigint: [19, 10],
  float: [23, 2],
  double: [53, 2],
};

const FRACTION_DIGITS: Readonly<Record<string, number>> = { date: 0, timestamp: 9 };

function view(list: string, cellsOf: (metastore: Metastore) => Cells[]): SystemTable {
  const columns = columnList(list);
  return {
    columns,
    rows: (metastore) => cellsOf(metastore).map((cells) => columns.map(({ name }) => cells[name]?.toString() ?? null)),
  };
}

function allTables({ catalog }: Metastore): Table[] {
  return catalog.databases.names().flatMap((dbName) => catalog.tables.list(dbName));
}

function nameCells({ dbName, tableName }: Table): Cells {
  return { table_catalog: "default", table_schema: dbName, table_name: tableName };
}

function typeCells({ type }: FieldSchema): Cells {
  const [, length] = /^(?:var)?char\((\d+)\)$/.exec(type) ?? [];
  const [, digits, scale] = /^decimal\((\d+),(\d+)\)$/.exec(type) ?? [];
  const [precision, radix] = digits ? [digits, 10] : (PRECISIONS[type] ?? []);
  return {
    data_type: type,
    character_maximum_length: length,
    character_octet_length: length,
    numeric_precision: precision,
    numeric_precision_radix: radix,
    numeric_scale: scale,
    datetime_precision: FRACTION_DIGITS[type],
    declared_data_type: type,
    declared_numeric_precision: precision,
    declared_numeric_scale: radix,
  };
}

const SCHEMATA = view(
  `catalog_name schema_name schema_owner default_character_set_catalog default_character_set_schema
   default_character_set_name sql_path`,
  ({ catalog }) =>
    catalog.databases.names().map((name) => {
      const database = catalog.databases.get(name);
      return {
        catalog_name: "default",
        schema_name: name,
        schema_owner: database?.ownerName,
        sql_path: database?.locationUri,
      };
    }),
);

const TABLES = view(
  `table_catalog table_schema table_name table_type self_referencing_column_name reference_generation
   user_defined_type_catalog user_defined_type_schema user_defined_type_name is_insertable_into is_typed commit_action`,
  (metastore) =>
    allTables(metastore).map((table) => ({
      ...nameCells(table),
      table_type: table.viewOriginalText ? "VIEW" : "BASE_TABLE",
      is_insertable_into: table.viewOriginalText ? "NO" : "YES",
      is_typed: "NO",
    })),
);

const VIEW_FLAGS = [
  "is_updatable",
  "is_insertable_into",
  "is_trigger_updatable",
  "is_trigger_deletable",
  "is_trigger_insertable_into",
];

const VIEWS = view(
  `table_catalog table_schema table_name view_definition check_option ${VIEW_FLAGS.map((flag) => `${flag}:boolean`).join(" ")}`,
  (metastore) =>
    allTables(metastore)
      .filter((table) => table.viewOriginalText)
      .map((table) => ({
        ...nameCells(table),
        view_definition: table.viewOriginalText,
        ...Object.fromEntries(VIEW_FLAGS.map((flag) => [flag, "false"])),
      })),
);

/** As in Hive, positions count from 0, partition columns are left out, and constraints do not show. */
const COLUMNS = view(
  `table_catalog table_schema table_name column_name ordinal_position:int column_default is_nullable data_type
   character_maximum_length:int character_octet_length:int numeric_precision numeric_precision_radix:int numeric_scale
   datetime_precision:int interval_type interval_precision character_set_catalog character_set_schema character_set_name
   collation_catalog collation_schema collation_name udt_catalog udt_schema udt_name scope_catalog scope_schema scope_name
   maximum_cardinality dtd_identifier:bigint is_self_referencing is_identity identity_generation identity_start
   identity_increment identity_maximum identity_minimum identity_cycle is_generated generation_expression
   is_system_time_period_start is_system_time_period_end system_time_period_timestamp_generation is_updatable
   declared_data_type declared_numeric_precision declared_numeric_scale:int`,
  (metastore) =>
    allTables(metastore).flatMap((table) =>
      table.sd.cols.map((column, position) => ({
        ...nameCells(table),
        ...typeCells(column),
        column_name: column.name,
        ordinal_position: position,
        is_nullable: "YES",
        dtd_identifier: metastore.catalog.tables.columnDescriptorId(table),
        is_self_referencing: "NO",
        is_identity: "NO",
        is_generated: "NEVER",
        is_system_time_period_start: "NO",
        is_system_time_period_end: "NO",
        is_updatable: "YES",
      })),
    ),
);

export const INFORMATION_SCHEMA: SystemDatabase = new Map([
  ["columns", COLUMNS],
  ["schemata", SCHEMATA],
  ["tables", TABLES],
  ["views", VIEWS],
]);
