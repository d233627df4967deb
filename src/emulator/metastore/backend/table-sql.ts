// The SQL of one backend table. Each text is made once in a process, since a campaign makes thousands of clusters.
import type { Cell, Column } from "./columns.js";
import type { TableDefinition } from "./table-definition.js";

/** Some of a table's fields in one order, with the SQL that picks rows by them. */
export class FieldList {
  readonly selectSql: string;
  readonly hasSql: string;
  readonly deleteSql: string;
  private readonly columns: readonly Column<unknown>[];
  private readonly condition: string;
  /** The lists that have one more field, by that field. */
  private readonly longer = new Map<string, FieldList>();
  private readonly updates = new Map<FieldList, string>();

  constructor(
    private readonly definition: TableDefinition<unknown>,
    private readonly selectAll: string,
    readonly fields: readonly string[],
  ) {
    const columnOf = (field: string): Column<unknown> => definition.columns.get(field) as Column<unknown>;
    const order = definition.key.map((field) => columnOf(field).name).join() || "rowid";
    this.columns = fields.map(columnOf);
    this.condition = this.columns.map(({ name }) => `${name} IS ?`).join(" AND ") || "TRUE";
    this.selectSql = `${selectAll} WHERE ${this.condition} ORDER BY ${order}`;
    this.hasSql = `SELECT 1 FROM ${definition.name} WHERE ${this.condition} LIMIT 1`;
    this.deleteSql = `DELETE FROM ${definition.name} WHERE ${this.condition}`;
  }

  and(field: string): FieldList {
    let list = this.longer.get(field);
    if (!list) {
      list = new FieldList(this.definition, this.selectAll, [...this.fields, field]);
      this.longer.set(field, list);
    }
    return list;
  }

  /** Its parameters are the cells of `changed`, and then those of this list. */
  updateSql(changed: FieldList): string {
    let sql = this.updates.get(changed);
    if (sql === undefined) {
      const assignments = changed.columns.map(({ name, written = "?" }) => `${name} = ${written}`);
      sql = `UPDATE ${this.definition.name} SET ${assignments} WHERE ${this.condition}`;
      this.updates.set(changed, sql);
    }
    return sql;
  }

  /** Adds the cells of these fields to `cells`. */
  encode(values: object, cells: Cell[] = []): Cell[] {
    const { fields, columns } = this;
    for (let index = 0; index < fields.length; index++) {
      const value = (values as Record<string, unknown>)[fields[index] as string];
      cells.push((columns[index] as Column<unknown>).encode(value));
    }
    return cells;
  }

  decode(cells: readonly Cell[]): object {
    const { fields, columns } = this;
    const row: Record<string, unknown> = {};
    for (let index = 0; index < fields.length; index++)
      row[fields[index] as string] = (columns[index] as Column<unknown>).decode(cells[index] as Cell);
    return row;
  }
}

export class TableSql {
  private static readonly made = new WeakMap<TableDefinition<unknown>, TableSql>();

  readonly none: FieldList;
  readonly key: FieldList;
  readonly all: FieldList;
  readonly insertSql: string;
  private readonly selectAll: string;
  private readonly selects = new Map<string, string>();

  static of(definition: TableDefinition<unknown>): TableSql {
    const sql = TableSql.made.get(definition) ?? new TableSql(definition);
    TableSql.made.set(definition, sql);
    return sql;
  }

  private constructor(readonly definition: TableDefinition<unknown>) {
    const columns = [...definition.columns.values()];
    const [names, values] = [columns.map(({ name }) => name), columns.map(({ written = "?" }) => written)];
    this.insertSql = `INSERT INTO ${definition.name} (${names}) VALUES (${values})`;
    this.selectAll = `SELECT ${columns.map(({ name, selected }) => selected ?? name)} FROM ${definition.name}`;
    this.none = new FieldList(definition, this.selectAll, []);
    this.key = new FieldList(definition, this.selectAll, definition.key);
    this.all = new FieldList(definition, this.selectAll, [...definition.columns.keys()]);
  }

  /** The object's keys, all of which the table must have. */
  fieldsOf(filter: object): FieldList {
    let list = this.none;
    for (const field in filter) list = list.and(field);
    return list;
  }

  /** Those of the object's keys that the table has. An earlier release's table lacks some. */
  knownFieldsOf(changes: object): FieldList {
    let list = this.none;
    for (const field in changes) if (this.definition.columns.has(field)) list = list.and(field);
    return list;
  }

  /** `clauses` is what follows the table's name. */
  selectSql(clauses: string): string {
    let sql = this.selects.get(clauses);
    if (sql === undefined) {
      sql = `${this.selectAll} ${clauses}`;
      this.selects.set(clauses, sql);
    }
    return sql;
  }
}
