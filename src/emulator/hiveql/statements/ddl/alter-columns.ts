// ADD, REPLACE and CHANGE COLUMN, with the limits that keep old files readable.

import { isPartitioned, isTransactional } from "../../../metastore/objects/kinds.js";
import { type FieldSchema, qualifiedName, type Table } from "../../../metastore/objects/objects.js";
import { defaultPartitionName } from "../../../metastore/objects/partition-names.js";
import type { Holder } from "../../../metastore/objects/statistics-accuracy.js";
import { alterFailure } from "../../../metastore/operations/alter-table.js";
import { FILE_FORMATS } from "../../../storage/formats.js";
import { typeOf } from "../../../storage/schema.js";
import { CALENDARS } from "../../../values/conversion/calendars.js";
import { ddlError, HiveException, semanticError } from "../../../values/errors.js";
import { isNumeric, isPrimitive, isTemporal, isText, NUMERIC_ORDER, sameType } from "../../../values/type-name.js";
import type { HiveType } from "../../../values/types.js";
import type { Conf } from "../../../versions/conf.js";
import type { ChangeOf } from "../../ast/ddl.js";
import type { StatementContext } from "../../compiler.js";
import { assertPrimitiveKey, declaredField } from "./valid-names.js";

export type ColumnChange = ChangeOf<"add-columns" | "replace-columns" | "change-column" | "update-columns">;

function isWidening(from: HiveType, to: HiveType): boolean {
  if (from.kind === to.kind) return true;
  if (isText(to)) return isText(from) || isNumeric(from) || isTemporal(from);
  if (isText(from)) return to.kind === "double" || to.kind === "decimal";
  return isNumeric(from) && NUMERIC_ORDER.indexOf(from.kind) < NUMERIC_ORDER.indexOf(to.kind);
}

function isConvertible(from: HiveType, to: HiveType): boolean {
  return sameType(from, to) || (isPrimitive(from) && isPrimitive(to));
}

/** The SerDes whose columns REPLACE COLUMNS may change. */
const REPLACEABLE = /\.(MetadataTypedColumnset|LazySimple|Columnar|Dynamic|ParquetHive)SerDe$|\.OrcSerde$/;
/** The SerDes that take their columns from the metastore, and so have none of their own for UPDATE COLUMNS. */
const WITHOUT_OWN_COLUMNS =
  /\.(MetadataTypedColumnset|LazySimple|(LazyBinary)?Columnar|LazyBinary|Dynamic|ParquetHive)SerDe$|\.OrcSerde$/;

export function evolvesSchema(table: Table, conf: Conf): boolean {
  return isTransactional(table) || conf.raw("hive.exec.schema.evolution") !== "false";
}

/** Under schema evolution ORC files are read by column position, so their columns cannot be reordered or dropped. */
function hasFixedOrder(table: Table, conf: Conf): boolean {
  return table.sd.serializationLib === FILE_FORMATS.orc.serializationLib && evolvesSchema(table, conf);
}

function assertReplaceable(table: Table, change: ChangeOf<"add-columns" | "replace-columns">, conf: Conf): void {
  const { cols, serializationLib } = table.sd;
  const name = qualifiedName(table);
  if (!REPLACEABLE.test(serializationLib))
    throw new HiveException(`Replace columns is not supported for table ${name}. SerDe may be incompatible.`, 10243);
  const isParquet = serializationLib === FILE_FORMATS.parquet.serializationLib;
  const strandsPartitions = isParquet && evolvesSchema(table, conf) && isPartitioned(table) && !change.cascade;
  if (change.columns.length < cols.length && (hasFixedOrder(table, conf) || strandsPartitions))
    throw new HiveException(
      `Replacing columns cannot drop columns for table ${name}. SerDe may be incompatible`,
      10313,
    );
}

function changeColumn(table: Table, { name, column, position }: ChangeOf<"change-column">, conf: Conf): FieldSchema[] {
  const indexIn = (cols: readonly FieldSchema[], wanted: string): number => {
    const index = cols.findIndex((field) => field.name === wanted);
    if (index < 0) throw new HiveException(`Invalid column reference ${wanted}`, 10002);
    return index;
  };
  const from = indexIn(table.sd.cols, name);
  if (table.sd.skewedColNames.includes(name)) {
    throw new HiveException(
      `${name} is a skewed column. It's not allowed to rename skewed column or change skewed column type.`,
      10207,
    );
  }
  const others = table.sd.cols.toSpliced(from, 1);
  const to = position === undefined ? from : position === "first" ? 0 : indexIn(others, position.after) + 1;
  if (position !== undefined && hasFixedOrder(table, conf)) {
    throw new HiveException(
      `Reordering columns is not supported for table ${qualifiedName(table)}. SerDe may be incompatible`,
      10311,
    );
  }
  return others.toSpliced(to, 0, { ...table.sd.cols[from], ...declaredField(column) });
}

function wantedColumns(
  table: Table,
  change: Exclude<ColumnChange, { kind: "update-columns" }>,
  conf: Conf,
): FieldSchema[] {
  if (change.kind === "change-column") return changeColumn(table, change, conf);
  if (change.kind === "replace-columns") assertReplaceable(table, change, conf);
  return [...(change.kind === "add-columns" ? table.sd.cols : []), ...change.columns.map(declaredField)];
}

/** The new columns of `holder`, which is the table or one of its partitions. */
export function changedColumns(
  table: Table,
  change: ColumnChange,
  { server, conf }: StatementContext,
  holder: Holder = table,
): readonly FieldSchema[] {
  const { cols: before, bucketCols, sortCols } = holder.sd;
  if (change.kind === "update-columns") {
    const { cols, serializationLib } = table.sd;
    if (!WITHOUT_OWN_COLUMNS.test(serializationLib)) return cols;
    throw new HiveException(
      `${table.tableName} has serde ${serializationLib} for which schema is already handled by HMS.`,
    );
  }
  const after = wantedColumns({ ...table, sd: holder.sd }, change, conf);
  const names = new Set<string>();
  for (const { name } of after) {
    if (names.has(name)) throw new HiveException(`Duplicate column name: ${name}`, 10036);
    names.add(name);
    if (table.partitionKeys.some((key) => key.name === name))
      throw new HiveException(`Partition column name ${name} conflicts with table columns.`, 10035);
  }
  // The metastore checks the types of a table's columns, and not of a partition's.
  if (holder !== table) return after;
  const isCompatible = server.capabilities.widensColumnsOnly ? isWidening : isConvertible;
  const incompatible = after.filter(
    (field, index) => before[index] && !isCompatible(typeOf(before[index]), typeOf(field)),
  );
  if (incompatible.length > 0 && conf.flag("hive.metastore.disallow.incompatible.col.type.changes")) {
    throw alterFailure(
      `The following columns have types incompatible with the existing columns in their respective positions :\n${incompatible.map(({ name }) => name)}`,
    );
  }
  const lost = [...bucketCols, ...sortCols.map(({ col }) => col)].filter((name) => !names.has(name));
  if (lost.length > 0) throw alterFailure(`Bucket columns ${lost} is not part of the table columns`);
  return after;
}

/** PARTITION COLUMN changes a key's type or comment. Every partition's value must be of the new type. */
export function changedPartitionKeys(
  { server, conf }: StatementContext,
  table: Table,
  { column }: ChangeOf<"partition-column">,
): FieldSchema[] {
  const index = table.partitionKeys.findIndex(({ name }) => name === column.name);
  if (index < 0) throw semanticError(10002, `Invalid column reference ${column.name}`);
  const key = declaredField(column);
  assertPrimitiveKey(key);
  const { parseValue } = CALENDARS[server.capabilities.calendar];
  const unfit = server.catalog.partitions
    .list(table)
    .map(({ values }) => values[index] as string)
    .find((value) => value !== defaultPartitionName(conf) && parseValue(value, column.type) === null);
  if (unfit === undefined) return table.partitionKeys.with(index, key);
  throw ddlError(
    `Exception while checking type conversion of existing partition values to ${key.name} ${key.type} : Exception while converting string to ${key.type} for value : ${unfit}`,
  );
}
