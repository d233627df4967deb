// KEY_CONSTRAINTS has a row per column, which it names by position, so constraints follow renames.
// As in Hive, a foreign key's own table is the child, and any other constraint's is the parent.
import type { Backend } from "../backend/backend.js";
import type { Constraint, ConstraintKind, Table } from "../objects/objects.js";
import type { TableStore } from "./tables.js";

/** By CONSTRAINT_TYPE. */
const KINDS: readonly ConstraintKind[] = ["primary-key", "foreign-key", "unique", "not-null", "default", "check"];
const OWNED_BY = "coalesce(CHILD_TBL_ID, PARENT_TBL_ID) = ?";
const SELECT = `SELECT CONSTRAINT_NAME, CONSTRAINT_TYPE, CHILD_INTEGER_IDX, PARENT_TBL_ID, PARENT_INTEGER_IDX,
  ENABLE_VALIDATE_RELY, DEFAULT_VALUE FROM KEY_CONSTRAINTS WHERE ${OWNED_BY} ORDER BY 2, 1, POSITION`;

type ConstraintRow = [string, number, number | null, number, number, number, string | null];

export function columnNames(table: Table): string[] {
  return [...table.sd.cols, ...table.partitionKeys].map((column) => column.name);
}

/** It checks nothing and logs nothing. */
export class ConstraintStore {
  /** Most warehouses have none, and need no query. */
  private isUnused = true;

  constructor(
    private readonly backend: Backend,
    private readonly tables: TableStore,
  ) {}

  list(table: Table): Constraint[] {
    if (this.isUnused || table.temporary) return [];
    const rows = this.backend.all<ConstraintRow>(SELECT, this.tables.idOf(table));
    const byName = new Map<string, Constraint>();
    for (const [name, type, childIndex, parentId, parentIndex, traits, expression] of rows) {
      const earlier = byName.get(name);
      const parent = childIndex === null ? undefined : (this.tables.byId(parentId) as Table);
      const column = columnNames(table)[childIndex ?? parentIndex];
      byName.set(name, {
        dbName: table.dbName,
        tableName: table.tableName,
        kind: KINDS[type] as ConstraintKind,
        name,
        columns: [...(earlier?.columns ?? []), ...(column === undefined ? [] : [column])],
        references: parent && {
          dbName: parent.dbName,
          tableName: parent.tableName,
          columns: [...(earlier?.references?.columns ?? []), columnNames(parent)[parentIndex] ?? ""],
        },
        expression: expression ?? undefined,
        enable: (traits & 4) !== 0,
        validate: (traits & 2) !== 0,
        rely: (traits & 1) !== 0,
      });
    }
    return [...byName.values()];
  }

  insert(table: Table, constraint: Constraint): void {
    const { references, enable, validate, rely } = constraint;
    this.isUnused = false;
    const parent = references && (this.tables.get(references) as Table);
    // A table-level CHECK names no column, and still needs its row.
    for (const [index, column] of (constraint.columns.length > 0 ? constraint.columns : [""]).entries()) {
      const position = columnNames(table).indexOf(column);
      this.backend.run(
        "INSERT INTO KEY_CONSTRAINTS VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        parent && position,
        parent && this.tables.idOf(table),
        parent ? columnNames(parent).indexOf(references.columns[index] ?? "") : position,
        this.tables.idOf(parent ?? table),
        index + 1,
        constraint.name,
        KINDS.indexOf(constraint.kind),
        (enable ? 4 : 0) + (validate ? 2 : 0) + (rely ? 1 : 0),
        constraint.expression,
      );
    }
  }

  /** Tells whether it was there. */
  delete(table: Table, name: string): boolean {
    const sql = `DELETE FROM KEY_CONSTRAINTS WHERE ${OWNED_BY} AND CONSTRAINT_NAME = ?`;
    return this.backend.change(sql, this.tables.idOf(table), name) > 0;
  }

  /** The table's own constraints, and the foreign keys that refer to it. */
  deleteAll(table: Table): void {
    const sql = "DELETE FROM KEY_CONSTRAINTS WHERE CHILD_TBL_ID = ?1 OR PARENT_TBL_ID = ?1";
    if (!this.isUnused) this.backend.run(sql, this.tables.idOf(table));
  }
}
