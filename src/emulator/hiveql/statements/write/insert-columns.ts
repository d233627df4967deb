// Matches the columns of an INSERT's query to those of its table. MERGE's INSERT branch does the same.

import type { Table } from "../../../metastore/objects/objects.js";
import { defaultPartitionName } from "../../../metastore/objects/partition-names.js";
import { columnNames } from "../../../metastore/stores/constraints.js";
import { partitionRow, partitionText } from "../../../storage/schema.js";
import { GENERIC_ERROR, semanticError } from "../../../values/errors.js";
import { sizeOfReferences } from "../../../values/sizes.js";
import { isPrimitive, typeName } from "../../../values/type-name.js";
import type { HiveType, Row } from "../../../values/types.js";
import type { Query } from "../../ast/query.js";
import type { StatementContext } from "../../compiler.js";
import type { PreparedBranch, RowChange } from "./changes.js";
import { defaultRow, enforceConstraints } from "./enforce-constraints.js";
import { columnMismatch, prepareRows, rowTypes } from "./target.js";

export interface InsertColumns {
  /** The values of the leading partition keys that the statement fixes. The rest come from the query. */
  readonly fixed: readonly string[];
  /** The statement's column list. */
  readonly listed: readonly string[] | undefined;
}

function unknownTargetColumn(table: Table, name: string): Error {
  return semanticError(
    GENERIC_ERROR,
    `'${name}' in insert schema specification is not found among regular columns of ${table.dbName}.${table.tableName} nor dynamic partition columns.`,
  );
}

/** The table's column for each column of the query. */
export function targetNames(table: Table, { fixed, listed }: InsertColumns): readonly string[] {
  const open = columnNames(table).toSpliced(table.sd.cols.length, fixed.length);
  for (const [index, name] of (listed ?? []).entries()) {
    if (!open.includes(name)) throw unknownTargetColumn(table, name);
    if (listed?.indexOf(name) !== index)
      throw semanticError(
        GENERIC_ERROR,
        `Duplicate column name detected in ${table.tableName} table schema specification`,
      );
  }
  return listed ?? open;
}

/** Hive lays a column list out by the columns of the existing partition that the statement names, not the table's. */
function layoutOf({ server }: StatementContext, table: Table, { fixed, listed }: InsertColumns): readonly string[] {
  const namesPartition = fixed.length > 0 && fixed.length === table.partitionKeys.length;
  const cols = listed && namesPartition ? server.catalog.partitions.get(table, fixed)?.sd.cols : undefined;
  if (!cols) return columnNames(table);
  const { length } = table.sd.cols;
  if (cols.length === length) return cols.map(({ name }) => name);
  throw columnMismatch(table, `Table insclause-0 has ${length} columns, but query has ${cols.length} columns.`);
}

export function prepareInsert(
  context: StatementContext,
  table: Table,
  columns: InsertColumns,
  source: Query,
): PreparedBranch {
  const { fixed, listed } = columns;
  const width = table.sd.cols.length;
  const types = rowTypes(table);
  const layout = layoutOf(context, table, columns);
  const positions = targetNames(table, columns).map((name) => layout.indexOf(name));
  // Unless Hive converts a dynamic partition's value, '007' for an INT key names the partition n=007.
  const convertsKeys = context.conf.flag("hive.exec.dynamic.partition.type.conversion");
  const targetTypes = positions.map((position) => (position < width || convertsKeys ? types[position] : undefined));
  const query = prepareRows(context, table, source, targetTypes);
  const keyTypes = types.slice(width).map((keyType, index): HiveType => {
    const type = query.columns[positions.indexOf(width + index)]?.type ?? keyType;
    if (isPrimitive(type)) return type;
    throw columnMismatch(table, `Cannot convert a partition value from ${typeName(type)} to ${typeName(keyType)}.`);
  });

  const widen = (rows: readonly Row[]): readonly Row[] => {
    if (!listed && fixed.length === 0) return rows;
    context.server.sim.current.loan.borrow(rows.length * sizeOfReferences(types.length));
    const template = listed ? [...defaultRow(context, table)] : types.map(() => null);
    template.splice(width, fixed.length, ...partitionRow(table, fixed).slice(0, fixed.length));
    return rows.map((row) => {
      const wide = [...template];
      for (const [index, position] of positions.entries()) if (position >= 0) wide[position] = row[index] ?? null;
      return wide;
    });
  };
  const defaultName = defaultPartitionName(context.conf);
  const changeOf = (row: Row): RowChange => ({
    values: keyTypes.map((type, index) => fixed[index] ?? partitionText(row[width + index] ?? null, type, defaultName)),
    insert: keyTypes.length === 0 ? row : row.slice(0, width),
  });
  return {
    operation: "i",
    query,
    changes: (selected) => {
      const rows = widen(selected);
      enforceConstraints(context, table, rows);
      return rows.map(changeOf);
    },
  };
}
