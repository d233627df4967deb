// What a statement may do to a table under ACID version 1.

import { qualifiedName, type Table } from "../../metastore/objects/objects.js";
import { semanticError, UnsupportedError } from "../../values/errors.js";
import type { TableName } from "../ast/query.js";
import type { Statement } from "../ast/statement.js";

/** Whether a statement that changes a transactional table opens a transaction: DML does, and DDL only takes locks. */
export function opensTxn(statement: Statement, table: Table): boolean {
  const { kind } = statement;
  if (kind === "multi-insert") {
    const isInto = ({ database = table.dbName, name }: TableName): boolean =>
      database === table.dbName && name === table.tableName;
    return statement.inserts.every((each) => each.kind !== "insert" || !isInto(each.table) || opensTxn(each, table));
  }
  // Hive 1.2 puts plain files in the table's directory, outside any transaction.
  if (kind === "load-data") throw new UnsupportedError("LOAD DATA into an ACID version 1 table");
  if (kind === "create-table") throw new UnsupportedError("CREATE TABLE AS SELECT of an ACID version 1 table");
  if (kind !== "insert" && kind !== "update" && kind !== "delete" && kind !== "merge") return false;
  if (kind === "insert" && statement.overwrite) {
    throw semanticError(
      10295,
      "INSERT OVERWRITE not allowed on table with OutputFormat that implements AcidOutputFormat while transaction manager that supports ACID is in use",
    );
  }
  if (table.sd.sortCols.length > 0) {
    const text = `ACID insert, update, delete not supported on tables that are sorted, table ${qualifiedName(table)}`;
    throw semanticError(10298, text);
  }
  return true;
}
