// The shapes of what a load reads. A dump is only files, which anyone may have damaged.

import * as z from "zod";
import {
  type ColumnStatistics,
  type Constraint,
  type Database,
  type FieldSchema,
  familyOf,
  type HiveFunction,
  type Partition,
  type Table,
} from "../../emulator/api/metastore.js";
import { typeOf } from "../../emulator/api/storage.js";
import { isEmulatedFailure, UnsupportedError } from "../../emulator/api/values.js";

const name = z.string().regex(/^\w+$/);
const names = z.array(z.string());
// Not z.record, which drops a key named __proto__.
const parameters = z.custom<Record<string, string>>(
  (value) =>
    typeof value === "object" && value !== null && Object.values(value).every((text) => typeof text === "string"),
);
const fields = z
  .array(z.object({ name: z.string(), type: z.string(), comment: z.string().optional() }).refine(hasValidType))
  .refine((all) => new Set(all.map((field) => field.name)).size === all.length);

function hasValidType(field: FieldSchema): boolean {
  try {
    typeOf(field);
    return true;
  } catch (error) {
    if (!isEmulatedFailure(error)) throw error;
    // A type that Hive has and hivesim lacks is no damage. Only a query that reads the column is refused.
    return error instanceof UnsupportedError;
  }
}

export const ID = z.int().nonnegative();
export const TABLE_REF = z.object({ dbName: name, tableName: name });

const sd = z.object({
  cols: fields,
  location: z.string(),
  inputFormat: z.string(),
  outputFormat: z.string(),
  serializationLib: z.string(),
  serdeParameters: parameters,
  numBuckets: z.int(),
  bucketCols: names,
  sortCols: z.array(z.object({ col: z.string(), order: z.int() })),
  skewedColNames: names,
  storedAsSubDirectories: z.boolean(),
  skewedColValues: z.array(z.array(z.string()).min(1)).min(1).optional(),
});

export const DATABASE: z.ZodType<Database> = z.object({
  name,
  description: z.string().optional(),
  locationUri: z.string(),
  managedLocationUri: z.string().optional(),
  ownerName: z.string(),
  ownerType: z.string(),
  parameters,
});

export const TABLE: z.ZodType<Table> = TABLE_REF.extend({
  tableType: z.enum(["MANAGED_TABLE", "EXTERNAL_TABLE", "VIRTUAL_VIEW", "MATERIALIZED_VIEW"]),
  owner: z.string(),
  ownerType: z.string(),
  createTime: ID,
  sd,
  partitionKeys: fields,
  parameters,
  writeId: ID.optional(),
  viewOriginalText: z.string().optional(),
  viewExpandedText: z.string().optional(),
});

export const PARTITION: z.ZodType<Partition> = z.object({
  values: names,
  createTime: ID,
  sd,
  parameters,
  writeId: ID.optional(),
});

const bound = z
  .string()
  .regex(/^(NaN|-?Infinity|-?\d+(\.\d+)?(e[+-]\d+)?)$/)
  .optional();

export const COLUMN_STATISTICS: z.ZodType<ColumnStatistics[]> = z.array(
  z.object({
    colName: z.string(),
    colType: z.string().refine((type) => familyOf(type) !== undefined && hasValidType({ name: "", type })),
    numNulls: ID,
    numDVs: ID.optional(),
    lowValue: bound,
    highValue: bound,
    avgColLen: z.number().nonnegative().optional(),
    maxColLen: ID.optional(),
    numTrues: ID.optional(),
    numFalses: ID.optional(),
  }),
);

export const FUNCTION: z.ZodType<HiveFunction> = z.object({
  dbName: name,
  functionName: z.string(),
  className: z.string(),
  ownerName: z.string(),
  createTime: ID,
  resourceUris: z.array(z.object({ type: z.enum(["JAR", "FILE", "ARCHIVE"]), uri: z.string() })),
});

export const CONSTRAINT: z.ZodType<Constraint> = TABLE_REF.extend({
  kind: z.enum(["primary-key", "foreign-key", "unique", "not-null", "default", "check"]),
  name: z.string(),
  columns: names,
  references: TABLE_REF.extend({ columns: names }).optional(),
  expression: z.string().optional(),
  enable: z.boolean(),
  validate: z.boolean(),
  rely: z.boolean(),
});
