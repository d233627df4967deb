// ADD, REPLACE and CHANGE COLUMN, with the limits that keep old files readable.

import { isTransactional } from "../../../metastore/objects/kinds.js";
import { type FieldSchema, qualifiedName, type Table } from "../../../metastore/objects/objects.js";
import { alterFailure } from "../../../metastore/operations/alter-table.js";
import { FILE_FORMATS } from "../../../storage/formats.js";
import { typeOf } from "../../../storage/schema.js";
import { HiveException } from "../../../values/errors.js";
import { isNumeric, isPrimitive, isTemporal, isText, sameType } from "../../../values/type-name.js";
import type { HiveType } from "../../../values/types.js";
import type { ChangeOf } from "../../ast/ddl.js";
import type { StatementContext } from "../../compiler.js";
import { declaredField } from "./valid-names.js";

export type ColumnChange = ChangeOf<"add-columns" | "replace-columns" | "change-column">;

const WIDENING = ["tinyint", "smallint", "int", "bigint", "decimal", "float", "double"];

function isWidening(from: HiveType, to: HiveType): boolean {
  if (from.kind === to.kind) return true;
  if (isText(to)) return isText(from) || isNumeric(from) || isTemporal(from);
  if (isText(from)) return to.kind === "double" || to.kind === "decimal";
  return isNumeric(from) && WIDENING.indexOf(from.kind) < WIDENING.indexOf(to.kind);
}

function isConvertible(from: HiveType, to: HiveType): boolean {
  return sameType(from, to) || (isPrimitive(from) && isPrimitive(to));
}

/** Whether the table's files are read by column position, so that its columns cannot be reordered. */
function hasFixedOrder(table: Table): boolean {
  return isTransactional(table) || table.sd.serializationLib === FILE_FORMATS.orc.serializationLib;
}

function changeColumn(table: Table, { name, column, position }: ChangeOf<"change-column">): FieldSchema[] {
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
  if (to !== from && hasFixedOrder(table)) {
    throw new HiveException(
      `Reordering columns is not supported for table ${qualifiedName(table)}. SerDe may be incompatible`,
      10311,
    );
  }
  return others.toSpliced(to, 0, { ...table.sd.cols[from], ...declaredField(column) });
}

export function changedColumns(table: Table, change: ColumnChange, { server, conf }: StatementContext): FieldSchema[] {
  const { cols: before, bucketCols, sortCols } = table.sd;
  const kept = change.kind === "add-columns" ? before : [];
  const after =
    change.kind === "change-column" ? changeColumn(table, change) : [...kept, ...change.columns.map(declaredField)];
  for (const [index, { name }] of after.entries()) {
    if (after.findIndex((other) => other.name === name) < index)
      throw new HiveException(`Duplicate column name: ${name}`, 10036);
    if (table.partitionKeys.some((key) => key.name === name))
      throw new HiveException(`Partition column name ${name} conflicts with table columns.`, 10035);
  }
  if (after.length < before.length && hasFixedOrder(table)) {
    throw new HiveException(
      `Replacing columns cannot drop columns for table ${qualifiedName(table)}. SerDe may be incompatible`,
      10313,
    );
  }
  const isCompatible = server.capabilities.widensColumnsOnly ? isWidening : isConvertible;
  const incompatible = after.filter(
    (field, index) => before[index] && !isCompatible(typeOf(before[index]), typeOf(field)),
  );
  if (incompatible.length > 0 && conf.flag("hive.metastore.disallow.incompatible.col.type.changes")) {
    throw alterFailure(
      `The following columns have types incompatible with the existing columns in their respective positions :\n${incompatible.map(({ name }) => name)}`,
    );
  }
  const lost = [...bucketCols, ...sortCols.map(({ col }) => col)].filter(
    (name) => !after.some((field) => field.name === name),
  );
  if (lost.length > 0) throw alterFailure(`Bucket columns ${lost} is not part of the table columns`);
  return after;
}
