// KEY_CONSTRAINTS names a column by its position, so constraints follow renames.
import type { Backend } from "../backend/backend.js";
import type { BackendTable } from "../backend/backend-table.js";
import type { RowOf } from "../backend/table-definition.js";
import type { Constraint, Table } from "../objects/objects.js";
import { KEY_CONSTRAINTS } from "../schema/catalog-tables.js";
import type { TableStore } from "./tables.js";

const OWNED_BY = "(CHILD_TBL_ID = ?1 OR PARENT_TBL_ID = ?1 AND CHILD_TBL_ID IS NULL)";
const OF_TABLE = `WHERE ${OWNED_BY} ORDER BY CONSTRAINT_TYPE, CONSTRAINT_NAME, POSITION`;

/** The bits of ENABLE_VALIDATE_RELY. */
const [ENABLE, VALIDATE, RELY] = [4, 2, 1];

export function columnNames(table: Table): string[] {
  return [...table.sd.cols, ...table.partitionKeys].map((column) => column.name);
}

/** It checks nothing and logs nothing. */
export class ConstraintStore {
  private readonly rows: BackendTable<RowOf<typeof KEY_CONSTRAINTS>>;
  /** Most warehouses have no constraint, and every write asks for its table's. */
  private readonly isEmpty: () => boolean;

  constructor(
    backend: Backend,
    private readonly tables: TableStore,
  ) {
    this.rows = backend.table(KEY_CONSTRAINTS);
    this.isEmpty = this.rows.cached(() => !this.rows.has({}));
  }

  list(table: Table): Constraint[] {
    if (table.temporary || this.isEmpty()) return [];
    const rows = this.rows.select(OF_TABLE, this.tables.idOf(table) ?? null);
    const byName = new Map<string, Constraint>();
    for (const { name, kind, childIndex, parentId, parentIndex, traits, expression } of rows) {
      const earlier = byName.get(name);
      const parent = kind === "foreign-key" ? this.tables.byId(parentId) : undefined;
      // Its parent was deleted by hand.
      if (kind === "foreign-key" && !parent) continue;
      const column = columnNames(table)[childIndex ?? parentIndex];
      byName.set(name, {
        dbName: table.dbName,
        tableName: table.tableName,
        kind,
        name,
        columns: [...(earlier?.columns ?? []), ...(column === undefined ? [] : [column])],
        references: parent && {
          dbName: parent.dbName,
          tableName: parent.tableName,
          columns: [...(earlier?.references?.columns ?? []), columnNames(parent)[parentIndex] ?? ""],
        },
        expression,
        enable: (traits & ENABLE) !== 0,
        validate: (traits & VALIDATE) !== 0,
        rely: (traits & RELY) !== 0,
      });
    }
    return [...byName.values()];
  }

  /** Whether any table has a constraint of this name. */
  hasName(name: string): boolean {
    return this.rows.has({ name });
  }

  insert(table: Table, constraint: Constraint): void {
    const { name, kind, expression, references, enable, validate, rely } = constraint;
    const parent = references && (this.tables.get(references) as Table);
    // A table-level CHECK names no column, and still needs its row.
    for (const [index, column] of (constraint.columns.length > 0 ? constraint.columns : [""]).entries()) {
      const columnIndex = columnNames(table).indexOf(column);
      this.rows.insert({
        childCdId: parent && this.tables.columnDescriptorId(table),
        parentCdId: this.tables.columnDescriptorId(parent ?? table),
        updateRule: parent && 0,
        deleteRule: parent && 0,
        childIndex: parent && columnIndex,
        childId: parent && this.tables.requireId(table),
        parentIndex: parent ? columnNames(parent).indexOf(references.columns[index] ?? "") : columnIndex,
        parentId: this.tables.requireId(parent ?? table),
        position: index + 1,
        name,
        kind,
        traits: (enable ? ENABLE : 0) + (validate ? VALIDATE : 0) + (rely ? RELY : 0),
        expression,
      });
    }
  }

  /** Tells whether it was there. */
  delete(table: Table, name: string): boolean {
    return this.rows.deleteIf(`${OWNED_BY} AND CONSTRAINT_NAME = ?2`, this.tables.requireId(table), name) > 0;
  }

  /** The table's own constraints, and the foreign keys that refer to it. */
  deleteAll(table: Table): void {
    this.rows.deleteIf("CHILD_TBL_ID = ?1 OR PARENT_TBL_ID = ?1", this.tables.requireId(table));
  }
}
