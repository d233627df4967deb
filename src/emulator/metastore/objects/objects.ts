// The metastore's objects, with the field names of Hive's Thrift API. They are never changed in
// place, so they can be cached and shared, and they survive JSON as they are.

export type Parameters = Readonly<Record<string, string>>;

export interface Database {
  readonly name: string;
  readonly description?: string;
  /** In Hive 4 only external tables lie here. */
  readonly locationUri: string;
  /** In Hive 4, where its managed tables lie. Without it, they lie in the managed warehouse. */
  readonly managedLocationUri?: string;
  readonly ownerName: string;
  readonly ownerType: string;
  readonly parameters: Parameters;
}

export interface FieldSchema {
  readonly name: string;
  /** As Hive prints it: `decimal(10,2)`. */
  readonly type: string;
  readonly comment?: string;
}

export interface StorageDescriptor {
  readonly cols: readonly FieldSchema[];
  /** A qualified URI. Empty for a view, and for an object that is to get the default location. */
  readonly location: string;
  readonly inputFormat: string;
  readonly outputFormat: string;
  readonly serializationLib: string;
  readonly serdeParameters: Parameters;
  /** -1 if not bucketed. */
  readonly numBuckets: number;
  readonly bucketCols: readonly string[];
  /** `order` is 1 for ascending and 0 for descending. */
  readonly sortCols: readonly { readonly col: string; readonly order: number }[];
  readonly skewedColNames: readonly string[];
  /** Each has a value for every skewed column. Absent if there are none. */
  readonly skewedColValues?: readonly (readonly string[])[];
  readonly storedAsSubDirectories: boolean;
}

/** Names a table, whether or not it exists. */
export interface TableRef {
  readonly dbName: string;
  readonly tableName: string;
}

export interface Table extends TableRef {
  readonly tableType: "MANAGED_TABLE" | "EXTERNAL_TABLE" | "VIRTUAL_VIEW" | "MATERIALIZED_VIEW";
  readonly owner: string;
  readonly ownerType: string;
  /** In seconds. */
  readonly createTime: number;
  readonly sd: StorageDescriptor;
  readonly partitionKeys: readonly FieldSchema[];
  readonly parameters: Parameters;
  readonly viewOriginalText?: string;
  readonly viewExpandedText?: string;
  /** Of a materialized view: whether Hive may answer other queries from it. hivesim never does. */
  readonly rewriteEnabled?: boolean;
  /** Of a transactional table: the write that last changed its statistics. */
  readonly writeId?: number;
  /** It lives in one connection, and the metastore never hears of it. */
  readonly temporary?: boolean;
}

export interface Partition {
  readonly values: readonly string[];
  readonly createTime: number;
  readonly sd: StorageDescriptor;
  readonly parameters: Parameters;
  /** As a table's. */
  readonly writeId?: number;
}

/** Which fields are present depends on the column's type. */
export interface ColumnStatistics {
  readonly colName: string;
  readonly colType: string;
  readonly numNulls: number;
  readonly numDVs?: number;
  readonly lowValue?: string;
  readonly highValue?: string;
  readonly avgColLen?: number;
  readonly maxColLen?: number;
  readonly numTrues?: number;
  readonly numFalses?: number;
}

export interface HiveFunction {
  readonly dbName: string;
  readonly functionName: string;
  readonly className: string;
  readonly ownerName: string;
  readonly createTime: number;
  readonly resourceUris: readonly { readonly type: "JAR" | "FILE" | "ARCHIVE"; readonly uri: string }[];
}

export type ConstraintKind = "primary-key" | "foreign-key" | "unique" | "not-null" | "default" | "check";

/** A constraint on the table that it names. A foreign key's table is the child. */
export interface Constraint extends TableRef {
  readonly kind: ConstraintKind;
  readonly name: string;
  readonly columns: readonly string[];
  readonly references?: TableRef & { readonly columns: readonly string[] };
  /** The text of a DEFAULT or CHECK expression. */
  readonly expression?: string;
  readonly enable: boolean;
  readonly validate: boolean;
  readonly rely: boolean;
}

export function qualifiedName(table: TableRef): string {
  return `${table.dbName}.${table.tableName}`;
}

/** A copy of a database, table or partition with some parameters set, or removed by `undefined`. */
export function withParameters<T extends { readonly parameters: Parameters }>(
  object: T,
  changes: Readonly<Record<string, string | undefined>>,
): T {
  const parameters = { ...object.parameters, ...changes };
  for (const key in changes) if (changes[key] === undefined) delete parameters[key];
  return { ...object, parameters };
}

export function withLocation<T extends Table | Partition>(object: T, location: string): T {
  return { ...object, sd: { ...object.sd, location } };
}

/** A partition as a change with CASCADE leaves it. Its files may hold values that its own columns hide. */
export function withTableColumns(table: Table, partition: Partition): Partition {
  return { ...partition, sd: { ...partition.sd, cols: table.sd.cols } };
}
