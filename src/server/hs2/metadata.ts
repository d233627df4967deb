// The calls behind JDBC's DatabaseMetaData, with the columns that Hive 3.1 gives. They only read the catalog.
import type { Cluster } from "../../emulator/cluster/cluster.js";
import { functionNamesOf } from "../../emulator/hiveql/functions/builtins.js";
import { tableFunctions } from "../../emulator/hiveql/functions/registry.js";
import { matching } from "../../emulator/metastore/objects/name-patterns.js";
import type { Constraint, Table } from "../../emulator/metastore/objects/objects.js";
import type { Result } from "../../emulator/values/result.js";
import { isPrimitive } from "../../emulator/values/type-name.js";
import { parseType } from "../../emulator/values/type-parser.js";
import type { HiveType, SimpleTypeName } from "../../emulator/values/types.js";
import { COLUMN_TYPES } from "../../thrift/column-types.js";

type Name = "catalogName" | "schemaName" | "tableName" | "columnName" | "functionName";
type Filter = Readonly<Record<Name | `${"parent" | "foreign"}${"Schema" | "Table"}Name`, string | null>> & {
  readonly tableTypes: readonly string[] | null;
};

/** One row, by column name. A column that is left out is NULL. */
type Fields = Readonly<Record<string, string | number | boolean | undefined>>;

interface MetadataCall {
  /** In TOperationType. */
  readonly operationType: string;
  readonly answer: (cluster: Cluster, filter: Filter) => Result;
}

/** A client's name for each of the metastore's table types. GetTableTypes lists them all, and so TABLE twice. */
const TABLE_TYPES = {
  MANAGED_TABLE: "TABLE",
  EXTERNAL_TABLE: "TABLE",
  VIRTUAL_VIEW: "VIEW",
  INDEX_TABLE: "INDEX_TABLE",
  MATERIALIZED_VIEW: "MATERIALIZED_VIEW",
};

/** `columns` are names, each a string unless it is followed by `:type`. */
function call(
  operationType: string,
  columns: string,
  find: (cluster: Cluster, filter: Filter) => Fields[],
): MetadataCall {
  const typed = columns.split(/\s+/).map((column) => {
    const [name = "", kind = "string"] = column.split(":");
    return { name, type: { kind: kind as SimpleTypeName } };
  });
  const answer = (cluster: Cluster, filter: Filter): Result => {
    const rows = find(cluster, filter).map((fields) => typed.map(({ name }) => fields[name]?.toString() ?? null));
    return { columns: typed, rows, ordered: true };
  };
  return { operationType, answer };
}

export const METADATA_CALLS: Readonly<Record<string, MetadataCall>> = {
  GetCatalogs: call("GET_CATALOGS", "TABLE_CAT", () => []),
  GetSchemas: call("GET_SCHEMAS", "TABLE_SCHEM TABLE_CATALOG", (cluster, { schemaName }) =>
    like(cluster.catalog.databases.names(), schemaName).map((name) => ({ TABLE_SCHEM: name, TABLE_CATALOG: "" })),
  ),
  GetTableTypes: call("GET_TABLE_TYPES", "TABLE_TYPE", () =>
    Object.values(TABLE_TYPES).map((type) => ({ TABLE_TYPE: type })),
  ),
  GetTables: call(
    "GET_TABLES",
    `TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME SELF_REFERENCING_COL_NAME
     REF_GENERATION`,
    listTables,
  ),
  GetColumns: call(
    "GET_COLUMNS",
    `TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int BUFFER_LENGTH:tinyint
     DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS COLUMN_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int
     CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE
     SOURCE_DATA_TYPE:smallint IS_AUTO_INCREMENT`,
    listColumns,
  ),
  GetTypeInfo: call(
    "GET_TYPE_INFO",
    `TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS NULLABLE:smallint
     CASE_SENSITIVE:boolean SEARCHABLE:smallint UNSIGNED_ATTRIBUTE:boolean FIXED_PREC_SCALE:boolean
     AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:smallint MAXIMUM_SCALE:smallint SQL_DATA_TYPE:int
     SQL_DATETIME_SUB:int NUM_PREC_RADIX:int`,
    listTypes,
  ),
  GetFunctions: call(
    "GET_FUNCTIONS",
    "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:int SPECIFIC_NAME",
    listFunctions,
  ),
  // Hive misspells KEY_SEQ as KEQ_SEQ, and gives both calls about keys the operation type GET_FUNCTIONS.
  GetPrimaryKeys: call(
    "GET_FUNCTIONS",
    "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEQ_SEQ:int PK_NAME",
    listPrimaryKeys,
  ),
  GetCrossReference: call(
    "GET_FUNCTIONS",
    `PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME FKCOLUMN_NAME
     KEQ_SEQ:int UPDATE_RULE:int DELETE_RULE:int FK_NAME PK_NAME DEFERRABILITY:int`,
    listForeignKeys,
  ),
};

/** JDBC's patterns: `%` is any text and `_` any one character, unless a backslash comes first. */
function like(names: readonly string[], pattern: string | null): string[] {
  const wildcards: Record<string, string> = { "%": "*", _: "." };
  return matching(names, pattern?.replace(/\\?[%_]/g, (found) => wildcards[found] ?? found.slice(1)) || undefined);
}

function tablesLike({ catalog }: Cluster, schemaName: string | null, tableName: string | null): Table[] {
  return like(catalog.databases.names(), schemaName).flatMap((dbName) =>
    like(catalog.tables.names(dbName), tableName).map(
      (name) => catalog.tables.get({ dbName, tableName: name }) as Table,
    ),
  );
}

function keysOf({ catalog }: Cluster, table: Table | undefined, kind: Constraint["kind"]): Constraint[] {
  return table ? catalog.constraints.list(table).filter((constraint) => constraint.kind === kind) : [];
}

/** The calls about keys take names, not patterns. */
function isNamed(actual: string | undefined, wanted: string | null): boolean {
  return !wanted || actual === wanted.toLowerCase();
}

function listTables(cluster: Cluster, { schemaName, tableName, tableTypes }: Filter): Fields[] {
  const wanted = tableTypes?.map((type) => type.toUpperCase()) ?? [];
  return tablesLike(cluster, schemaName, tableName).flatMap((table) => {
    const type = TABLE_TYPES[table.tableType];
    if (wanted.length > 0 && !wanted.includes(type) && !wanted.includes(table.tableType)) return [];
    const { dbName: TABLE_SCHEM, tableName: TABLE_NAME, parameters } = table;
    return { TABLE_CAT: "", TABLE_SCHEM, TABLE_NAME, TABLE_TYPE: type, REMARKS: parameters.comment };
  });
}

function listColumns(cluster: Cluster, { schemaName, tableName, columnName }: Filter): Fields[] {
  return tablesLike(cluster, schemaName, tableName).flatMap((table) => {
    const keyColumns = keysOf(cluster, table, "primary-key").flatMap((key) => key.columns);
    return [...table.sd.cols, ...table.partitionKeys].flatMap(({ name, type: typeName, comment }, index) => {
      if (like([name], columnName).length === 0) return [];
      const type = parseType(typeName);
      const { jdbcType, precision, size, digits } = COLUMN_TYPES[type.kind];
      const declaredSize = type.kind === "decimal" ? type.precision : "length" in type ? type.length : undefined;
      return {
        TABLE_SCHEM: table.dbName,
        TABLE_NAME: table.tableName,
        COLUMN_NAME: name,
        DATA_TYPE: jdbcType,
        TYPE_NAME: isPrimitive(type) ? type.kind.toUpperCase() : typeName,
        COLUMN_SIZE: declaredSize ?? precision ?? size,
        DECIMAL_DIGITS: type.kind === "decimal" ? type.scale : digits,
        NUM_PREC_RADIX: precision && 10,
        NULLABLE: keyColumns.includes(name) ? 0 : 1,
        REMARKS: comment,
        ORDINAL_POSITION: index + 1,
        IS_NULLABLE: keyColumns.includes(name) ? "NO" : "YES",
        IS_AUTO_INCREMENT: "NO",
      };
    });
  });
}

function listTypes(): Fields[] {
  return Object.entries(COLUMN_TYPES).map(([kind, { jdbcType, precision }]) => ({
    TYPE_NAME: kind.toUpperCase(),
    DATA_TYPE: jdbcType,
    PRECISION: precision,
    NULLABLE: 1,
    CASE_SENSITIVE: kind === "string",
    SEARCHABLE: isPrimitive({ kind } as HiveType) ? 3 : 0,
    UNSIGNED_ATTRIBUTE: precision === undefined,
    FIXED_PREC_SCALE: false,
    AUTO_INCREMENT: false,
    MINIMUM_SCALE: 0,
    MAXIMUM_SCALE: 0,
    NUM_PREC_RADIX: precision && 10,
  }));
}

function listFunctions({ catalog, profile }: Cluster, { catalogName, schemaName, functionName }: Filter): Fields[] {
  // To Hive no function is in a catalog or a schema, not even one that was created in a database.
  if (catalogName || schemaName) return [];
  const created = catalog.databases
    .names()
    .flatMap((dbName) => catalog.functions.list(dbName).map((each) => `${dbName}.${each.functionName}`));
  return like([...functionNamesOf(profile.builtins), ...created], functionName).map((name) => ({
    FUNCTION_NAME: name,
    REMARKS: "",
    // JDBC's functionReturnsTable and functionNoTable.
    FUNCTION_TYPE: tableFunctions.has(name) ? 2 : 1,
  }));
}

function listPrimaryKeys(cluster: Cluster, { schemaName, tableName }: Filter): Fields[] {
  return tablesLike(cluster, null, null)
    .filter((table) => isNamed(table.dbName, schemaName) && isNamed(table.tableName, tableName))
    .flatMap((table) => keysOf(cluster, table, "primary-key"))
    .flatMap((key) =>
      key.columns.map((column, index) => ({
        TABLE_SCHEM: key.dbName,
        TABLE_NAME: key.tableName,
        COLUMN_NAME: column,
        KEQ_SEQ: index + 1,
        PK_NAME: key.name,
      })),
    );
}

function listForeignKeys(cluster: Cluster, filter: Filter): Fields[] {
  return tablesLike(cluster, null, null)
    .filter((table) => isNamed(table.dbName, filter.foreignSchemaName))
    .filter((table) => isNamed(table.tableName, filter.foreignTableName))
    .flatMap((table) => keysOf(cluster, table, "foreign-key"))
    .flatMap(({ references: parent, ...key }) => {
      if (!parent || !isNamed(parent.dbName, filter.parentSchemaName)) return [];
      if (!isNamed(parent.tableName, filter.parentTableName)) return [];
      return key.columns.map((column, index) => ({
        PKTABLE_SCHEM: parent.dbName,
        PKTABLE_NAME: parent.tableName,
        PKCOLUMN_NAME: parent.columns[index],
        FKTABLE_SCHEM: key.dbName,
        FKTABLE_NAME: key.tableName,
        FKCOLUMN_NAME: column,
        KEQ_SEQ: index + 1,
        UPDATE_RULE: 0,
        DELETE_RULE: 0,
        FK_NAME: key.name,
        PK_NAME: keysOf(cluster, cluster.catalog.tables.get(parent), "primary-key")[0]?.name,
        DEFERRABILITY: 0,
      }));
    });
}
