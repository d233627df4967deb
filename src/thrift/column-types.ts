// Hive's types as Thrift and JDBC know them. The figures are those of Hive's serde2.thrift.Type.
import type { HiveType } from "../emulator/values/types.js";

export interface ColumnType {
  /** In TTypeId, without `_TYPE`. */
  readonly typeId: string;
  /** The member of TColumn that carries its values. */
  readonly carrier: "boolVal" | "byteVal" | "i16Val" | "i32Val" | "i64Val" | "doubleVal" | "stringVal" | "binaryVal";
  /** In java.sql.Types. */
  readonly jdbcType: number;
  /** Only numbers have one. */
  readonly precision?: number;
  readonly size?: number;
  readonly digits?: number;
}

const UNBOUNDED = 2 ** 31 - 1;

export const COLUMN_TYPES: Readonly<Record<HiveType["kind"], ColumnType>> = {
  void: { typeId: "NULL", carrier: "stringVal", jdbcType: 0 },
  boolean: { typeId: "BOOLEAN", carrier: "boolVal", jdbcType: 16, digits: 0 },
  tinyint: { typeId: "TINYINT", carrier: "byteVal", jdbcType: -6, precision: 3, digits: 0 },
  smallint: { typeId: "SMALLINT", carrier: "i16Val", jdbcType: 5, precision: 5, digits: 0 },
  int: { typeId: "INT", carrier: "i32Val", jdbcType: 4, precision: 10, digits: 0 },
  bigint: { typeId: "BIGINT", carrier: "i64Val", jdbcType: -5, precision: 19, digits: 0 },
  float: { typeId: "FLOAT", carrier: "doubleVal", jdbcType: 6, precision: 7, digits: 7 },
  double: { typeId: "DOUBLE", carrier: "doubleVal", jdbcType: 8, precision: 15, digits: 15 },
  string: { typeId: "STRING", carrier: "stringVal", jdbcType: 12, size: UNBOUNDED },
  char: { typeId: "CHAR", carrier: "stringVal", jdbcType: 1 },
  varchar: { typeId: "VARCHAR", carrier: "stringVal", jdbcType: 12 },
  date: { typeId: "DATE", carrier: "stringVal", jdbcType: 91, size: 10 },
  timestamp: { typeId: "TIMESTAMP", carrier: "stringVal", jdbcType: 93, size: 29, digits: 9 },
  binary: { typeId: "BINARY", carrier: "binaryVal", jdbcType: -2, size: UNBOUNDED },
  decimal: { typeId: "DECIMAL", carrier: "stringVal", jdbcType: 3, precision: 38 },
  array: { typeId: "ARRAY", carrier: "stringVal", jdbcType: 2003 },
  map: { typeId: "MAP", carrier: "stringVal", jdbcType: 2000 },
  struct: { typeId: "STRUCT", carrier: "stringVal", jdbcType: 2002 },
  uniontype: { typeId: "UNION", carrier: "stringVal", jdbcType: 1111 },
};
