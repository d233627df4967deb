// A backend table whose rows come and go with every statement, kept as objects. A change reaches
// SQLite only once some SQL names the table, and SQL that writes the table empties the cache.
import type { Parameter, TableCache } from "./connection.js";

/** The column that holds a field: by its name, if the value is stored as it is. */
type Column<Value> = [Value] extends [Parameter] ? string : Conversion<Value>;

interface Conversion<Value> {
  readonly name: string;
  write(value: Value): Parameter;
  read(cell: Parameter): Value;
}

export function jsonColumn<Value>(name: string): Conversion<Value> {
  return {
    name,
    write: (value) => JSON.stringify(value),
    read: (cell) => (cell === undefined ? cell : JSON.parse(cell as string)) as Value,
  };
}

export interface Layout<Row> {
  readonly table: string;
  readonly key: keyof Row;
  readonly nameOf: (row: Row) => string;
  readonly columns: readonly (readonly [field: keyof Row, Conversion<unknown>])[];
  readonly sql: Readonly<Record<"select" | "selectAll" | "insert" | "delete", string>>;
}

const asItIs = (value: unknown): Parameter => value as Parameter;

/** Rows are found by the field `key`. Where several share its value, `put` tells them apart by `nameOf`. */
export function layoutOf<Row>(
  table: string,
  key: keyof Row,
  byField: { readonly [Field in keyof Row]: Column<Row[Field]> },
  nameOf: (row: Row) => string = () => "",
): Layout<Row> {
  const columns = Object.entries<string | Conversion<unknown>>(byField).map(([field, column]) => {
    const conversion = typeof column === "string" ? { name: column, write: asItIs, read: asItIs } : column;
    return [field as keyof Row, conversion] as const;
  });
  const names = columns.map(([, { name }]) => name);
  const sql = {
    select: `SELECT ${names} FROM ${table} WHERE ${byField[key]} = ?`,
    selectAll: `SELECT ${names} FROM ${table} ORDER BY ${byField[key]}`,
    insert: `INSERT INTO ${table} (${names}) VALUES (${names.map(() => "?")})`,
    delete: `DELETE FROM ${table} WHERE ${byField[key]} = ?`,
  };
  return { table, key, nameOf, columns, sql };
}

type Key = string | number;

const NO_ROWS: readonly never[] = [];

export class CachedTable<Row> implements TableCache {
  private readonly rows = new Map<Key, readonly Row[]>();
  /** Whether `rows` has every key. It has at first, as the table is empty. */
  private isWhole = true;
  /** The keys that SQLite is behind on, and whether it has rows for each. */
  private readonly changed = new Map<Key, boolean>();
  /** Where each name is in the rows that `put` has last added to, as a statement may add thousands. */
  private growing: { readonly rows: Row[]; readonly positions: Map<string, number> } | undefined;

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

  /** Adds a row. If one has its key and name, `merge` gives what replaces that. */
  put(key: Key, row: Row, merge: (earlier: Row) => Row = () => row): void {
    const { nameOf } = this.layout;
    const before = this.get(key);
    if (before.length === 0) {
      this.set(key, [row]);
      return;
    }
    if (this.growing?.rows !== before) {
      this.growing = { rows: [...before], positions: new Map(before.map((each, index) => [nameOf(each), index])) };
    }
    const { rows, positions } = this.growing;
    const name = nameOf(row);
    const position = positions.get(name);
    if (position === undefined) positions.set(name, rows.push(row) - 1);
    else rows[position] = merge(rows[position] as Row);
    this.set(key, rows);
  }

  update(key: Key, changes: Partial<Row>): void {
    this.set(
      key,
      this.get(key).map((row) => Object.assign({}, row, changes)),
    );
  }

  delete(key: Key): void {
    this.set(key, NO_ROWS);
  }

  deleteWhere(matches: (row: Row) => boolean): void {
    if (!this.isWhole) this.readWhole();
    for (const [key, rows] of this.rows) {
      if (rows.some(matches))
        this.set(
          key,
          rows.filter((row) => !matches(row)),
        );
    }
  }

  flush(): void {
    if (this.changed.size === 0) return;
    for (const [key, isStored] of this.changed) {
      if (isStored) this.execute(this.layout.sql.delete, [key]);
      for (const row of this.get(key)) {
        const values = this.layout.columns.map(([field, { write }]) => write(row[field]));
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
      for (const [index, [field, { read }]] of this.layout.columns.entries())
        row[field] = read((cells[index] ?? undefined) as Parameter);
      return row as Row;
    });
  }
}
