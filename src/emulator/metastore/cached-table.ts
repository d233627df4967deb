// A backend table whose rows come and go with every statement, kept as objects. A change reaches
// SQLite only once some SQL names the table, and SQL that writes the table empties the cache.
import type { Parameter, TableCache } from "./connection.js";

/** Every field holds one column. */
export type Cells<Row> = { [Field in keyof Row]: Parameter };

export interface Layout<Row> {
  readonly table: string;
  readonly key: keyof Row;
  readonly fields: readonly (keyof Row)[];
  readonly sql: Readonly<Record<"select" | "selectAll" | "insert" | "delete", string>>;
}

/** Rows are found by the field `key`. Several may share its value. */
export function layoutOf<Row>(table: string, key: keyof Row, columns: Record<keyof Row, string>): Layout<Row> {
  const names = Object.values<string>(columns);
  const sql = {
    select: `SELECT ${names} FROM ${table} WHERE ${columns[key]} = ?`,
    selectAll: `SELECT ${names} FROM ${table} ORDER BY ${columns[key]}`,
    insert: `INSERT INTO ${table} (${names}) VALUES (${names.map(() => "?")})`,
    delete: `DELETE FROM ${table} WHERE ${columns[key]} = ?`,
  };
  return { table, key, fields: Object.keys(columns) as (keyof Row)[], sql };
}

type Key = string | number;

const NO_ROWS: readonly never[] = [];

export class CachedTable<Row extends Cells<Row>> implements TableCache {
  private readonly rows = new Map<Key, readonly Row[]>();
  /** Whether `rows` has every key. It has at first, as the table is empty. */
  private isWhole = true;
  /** The keys that SQLite is behind on, and whether it has rows for each. */
  private readonly changed = new Map<Key, boolean>();

  constructor(
    private readonly layout: Layout<Row>,
    /** Runs SQL without flushing or dropping this cache. */
    private readonly execute: (sql: string, parameters: Parameter[]) => unknown[][],
  ) {}

  get(key: Key): readonly Row[] {
    const known = this.rows.get(key);
    if (known || this.isWhole) return known ?? NO_ROWS;
    const rows = this.read(this.layout.sql.select, [key]);
    this.rows.set(key, rows);
    return rows;
  }

  /** Every row, by key, provided that keys were first set in ascending order. */
  all(): Row[] {
    if (!this.isWhole) this.readWhole();
    const all: Row[] = [];
    for (const rows of this.rows.values()) for (const row of rows) all.push(row);
    return all;
  }

  /** Replaces the rows that have this key. */
  set(key: Key, rows: readonly Row[]): void {
    const isStored = this.changed.get(key) ?? this.get(key).length > 0;
    if (isStored || rows.length > 0) this.changed.set(key, isStored);
    else this.changed.delete(key);
    if (rows.length === 0 && this.isWhole) this.rows.delete(key);
    else this.rows.set(key, rows);
  }

  update(key: Key, changes: Partial<Row>): void {
    this.set(
      key,
      this.get(key).map((row) => ({ ...row, ...changes })),
    );
  }

  delete(key: Key): void {
    this.set(key, NO_ROWS);
  }

  flush(): void {
    if (this.changed.size === 0) return;
    for (const [key, isStored] of this.changed) {
      if (isStored) this.execute(this.layout.sql.delete, [key]);
      for (const row of this.get(key)) {
        const values = this.layout.fields.map((field) => row[field]);
        this.execute(this.layout.sql.insert, values);
      }
    }
    this.changed.clear();
  }

  drop(): void {
    this.flush();
    this.rows.clear();
    this.isWhole = false;
  }

  private readWhole(): void {
    this.drop();
    const rows = this.rows as Map<Key, Row[]>;
    for (const row of this.read(this.layout.sql.selectAll, [])) {
      const key = row[this.layout.key] as Key;
      if (!rows.get(key)?.push(row)) rows.set(key, [row]);
    }
    this.isWhole = true;
  }

  private read(sql: string, parameters: Parameter[]): Row[] {
    return this.execute(sql, parameters).map((cells) => {
      const row = {} as Record<keyof Row, unknown>;
      for (const [index, field] of this.layout.fields.entries()) row[field] = cells[index] ?? undefined;
      return row as Row;
    });
  }
}
