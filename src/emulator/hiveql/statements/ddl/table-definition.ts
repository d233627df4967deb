// The table that a CREATE TABLE describes, before anything is stored.

import { DISCOVER_PARTITIONS, isTransactional, isTrue, kindOf } from "../../../metastore/objects/kinds.js";
import {
  type FieldSchema,
  type Parameters,
  type StorageDescriptor,
  type Table,
  withParameters,
} from "../../../metastore/objects/objects.js";
import { formatOf, LAZY_SIMPLE_SERDE } from "../../../storage/formats.js";
import { ddlError, GENERIC_ERROR, semanticError, UnsupportedError } from "../../../values/errors.js";
import type { Column } from "../../../values/types.js";
import type { Conf } from "../../../versions/conf.js";
import type { CreateTable } from "../../ast/ddl.js";
import type { StatementContext } from "../../compiler.js";
import { findTable, refOf } from "../resolve.js";
import { withSerdeColumns } from "./serde-columns.js";
import { defaultFormat, formatFrom, NO_STORAGE, sortsByBucketColumns, withLayout } from "./storage.js";
import { newParameters, normalizeProperties, withKind } from "./table-kind.js";
import { assertDistinctColumns, assertPrimitiveKey, declaredField, fieldSchemaOf } from "./valid-names.js";

interface Columns {
  readonly cols: readonly FieldSchema[];
  readonly partitionKeys: readonly FieldSchema[];
}

function selectedColumns(statement: CreateTable, selected: readonly Column[]): Columns {
  if (statement.columns.length > 0) {
    throw semanticError(
      10065,
      "CREATE TABLE AS SELECT command cannot specify the list of columns for the target table",
    );
  }
  if (statement.partitionedBy.length > 0) {
    throw semanticError(10068, "CREATE-TABLE-AS-SELECT takes the names of partition columns, without their types");
  }
  if (statement.storage.handler !== undefined) {
    throw semanticError(10100, "CREATE TABLE AS SELECT cannot be used for a non-native table");
  }
  if (statement.bucketing)
    throw semanticError(
      10068,
      "CREATE-TABLE-AS-SELECT does not support partitioning in the target table (nor bucketing)",
    );
  const fields = selected.map(({ name, type }) => fieldSchemaOf({ name, type }));
  assertDistinctColumns(fields, []);
  return partitionSelected(fields, statement.partitionedByNames);
}

/** Takes the named partition keys out of a query's columns. */
export function partitionSelected(fields: readonly FieldSchema[], keyNames: readonly string[]): Columns {
  const partitionKeys = keyNames.map((name) => {
    const field = fields.find((candidate) => candidate.name === name);
    if (!field) throw semanticError(GENERIC_ERROR, `Table declared partition columns that the query lacks: ${name}`);
    return field;
  });
  return { cols: fields.filter((field) => !partitionKeys.includes(field)), partitionKeys };
}

function assertTyped({ server }: StatementContext, fields: readonly FieldSchema[], sd: StorageDescriptor): void {
  const untyped = fields.find(({ type }) => /(^|[<,:])void($|[>,])/.test(type));
  if (!untyped) return;
  if (server.capabilities.refusesVoidColumns) {
    const text = "CREATE-TABLE-AS-SELECT creates a VOID type, please use CAST to specify the type, near field: ";
    throw semanticError(10305, `${text} ${untyped.name}`);
  }
  if (formatOf(sd) === "orc") throw ddlError("java.lang.IllegalArgumentException: Unknown primitive type VOID");
  if (formatOf(sd) !== "textfile") throw new UnsupportedError("a VOID column, except in a text table");
}

function declaredColumns({ columns, partitionedBy, partitionedByNames }: CreateTable): Columns {
  if (partitionedByNames.length > 0) {
    throw semanticError(
      GENERIC_ERROR,
      "Partition columns can only declared using their name and types in regular CREATE TABLE statements",
    );
  }
  return { cols: columns.map(declaredField), partitionKeys: partitionedBy.map(declaredField) };
}

function assertValid(table: Table): void {
  const { sd, partitionKeys } = table;
  if (sd.cols.length === 0) {
    const isCustom =
      sd.serializationLib !== LAZY_SIMPLE_SERDE && !sd.serializationLib.startsWith("org.apache.hadoop.hive.");
    if (isCustom) throw new UnsupportedError("tables whose columns only their SerDe or storage handler knows");
    throw semanticError(10043, "Either list of columns or a custom serializer should be specified");
  }
  assertDistinctColumns(sd.cols, partitionKeys);
  partitionKeys.forEach(assertPrimitiveKey);
  if (!table.temporary) return;
  if (partitionKeys.length > 0)
    throw semanticError(GENERIC_ERROR, "Partition columns are not supported on temporary tables");
  if (isTransactional(table)) throw new UnsupportedError("transactional temporary tables");
}

/** What LazySimpleSerDe declares that it needs. */
const DELIMITED_KEY =
  /^((field|collection|mapkey|escape)\.delim|serialization\.(format|null\.format|escape\.crlf|last\.column\.takes\.rest|encoding))$/;

/** LIKE keeps what the SerDe needs, the bucket hash, the whitelist, and the kind if the new table can have it. */
function inheritedParameters(
  { server, conf }: StatementContext,
  { parameters, sd }: Table,
  keepsKind: boolean,
): Parameters {
  const whitelist = conf.text("hive.ddl.createtablelike.properties.whitelist").split(",");
  const isForSerde = (key: string): boolean =>
    (sd.serializationLib === LAZY_SIMPLE_SERDE && DELIMITED_KEY.test(key)) ||
    /^(orc\.compress|parquet\.compression|avro\.schema\.\w+)$/.test(key);
  const isKept = (key: string): boolean =>
    whitelist.includes(key) ||
    key === "bucketing_version" ||
    (server.capabilities.likeKeepsSerdeProperties && isForSerde(key)) ||
    (keepsKind && /^transactional(_properties)?$/.test(key));
  return Object.fromEntries(Object.entries(parameters).filter(([key]) => isKept(key)));
}

/** The properties that the settings give a table whose statement does not name them. */
function defaultProperties(conf: Conf, statement: CreateTable): Parameters {
  const pairs = conf
    .text("hive.table.parameters.default")
    .split(",")
    .filter((pair) => pair.includes("="))
    .map((pair) => [pair.slice(0, pair.indexOf("=")), pair.slice(pair.indexOf("=") + 1)]);
  const purges = statement.external && conf.flag("hive.external.table.purge.default");
  return { ...(purges && { "external.table.purge": "true" }), ...Object.fromEntries(pairs) };
}

function assertEmulated({ server }: StatementContext, statement: CreateTable, properties: Parameters): void {
  const { partitionedTemporaryTables, bucketedCtas, icebergTables } = server.capabilities;
  const { temporary, partitionedBy, partitionedByNames, as, bucketing, storage } = statement;
  if (partitionedTemporaryTables && temporary && partitionedBy.length + partitionedByNames.length > 0)
    throw new UnsupportedError("temporary tables with partitions");
  if (bucketedCtas && as && bucketing) throw new UnsupportedError("CREATE TABLE AS SELECT with buckets");
  if (icebergTables && /iceberg/i.test(`${storage.handler} ${properties.table_type}`))
    throw new UnsupportedError("Iceberg tables");
}

/** The table's location is empty unless the statement gives one. `selected` are the columns of a CTAS's query. */
export function defineTable(context: StatementContext, statement: CreateTable, selected?: readonly Column[]): Table {
  const { server, session, conf } = context;
  const { storage, temporary } = statement;
  const like = statement.like && findTable(context, statement.like);
  if (statement.like && !like) throw ddlError(`Table not found ${statement.like.name}`, 10001);
  const model = like && kindOf(like) !== "view" ? like : undefined;
  const properties = { ...defaultProperties(conf, statement), ...statement.properties };
  const staysExternal = model?.tableType === "EXTERNAL_TABLE" && conf.flag("hive.create.as.external.legacy");
  const external = statement.external || staysExternal || isTrue(properties, "external");
  assertEmulated(context, statement, properties);
  if (selected && statement.external && !conf.flag("hive.ctas.external.tables"))
    throw semanticError(10070, "CREATE-TABLE-AS-SELECT cannot create external table");
  const { cols, partitionKeys } = like
    ? { cols: like.sd.cols, partitionKeys: like.partitionKeys }
    : selected
      ? selectedColumns(statement, selected)
      : declaredColumns(statement);
  const format = formatFrom(storage, model?.sd ?? defaultFormat(context, external));
  const sd = {
    ...(model?.sd ?? NO_STORAGE),
    ...format,
    cols,
    location: statement.location === undefined ? "" : server.hdfs.qualify(statement.location),
    serdeParameters: { "serialization.format": "1", ...model?.sd.serdeParameters, ...storage.serdeProperties },
  };
  if (selected) assertTyped(context, [...cols, ...partitionKeys], sd);
  const discovers =
    server.capabilities.discoversByDefault && statement.external && !temporary && (!like || partitionKeys.length > 0);
  const { dbName, tableName } = refOf(context, statement.table);
  const blank: Table = {
    dbName,
    tableName,
    tableType: external ? "EXTERNAL_TABLE" : "MANAGED_TABLE",
    owner: session.user,
    ownerType: "USER",
    createTime: server.nowSeconds,
    sd,
    partitionKeys,
    parameters: {},
    ...(temporary && { temporary }),
  };
  const described = withSerdeColumns(
    server,
    withParameters(blank, {
      ...(model ? inheritedParameters(context, model, !external && !temporary) : newParameters(server)),
      SORTBUCKETCOLSPREFIX: sortsByBucketColumns(statement) ? "TRUE" : undefined,
      comment: statement.comment,
      storage_handler: storage.handler ?? model?.parameters.storage_handler,
      ...(statement.transactional && (external || temporary) && { transactional: "true" }),
      ...(discovers && { [DISCOVER_PARTITIONS]: "true" }),
      ...normalizeProperties(properties),
      ...(external && { EXTERNAL: "TRUE" }),
    }),
  );
  const table = { ...described, sd: withLayout(described.sd, statement) };
  assertValid(table);
  if (temporary) return table;
  const stated = model ? { ...NO_STORAGE, ...formatFrom(storage, defaultFormat(context, external)) } : table.sd;
  return withKind(context, table, statement, stated);
}
