// Reads and writes the rows of one backend table. Every write goes to SQLite at once.
import type { Cache, CacheRegion } from "./cache.js";
import type { Cell } from "./columns.js";
import type { Connection } from "./connection.js";
import type { Field, TableDefinition } from "./table-definition.js";
import { type FieldList, TableSql } from "./table-sql.js";

/** Picks the rows that have all these values. `undefined` picks NULL. */
export type Filter<Row> = Partial<Row>;

function pick<Row>(row: Row, { fields }: FieldList): Partial<Row> {
  const picked: Partial<Row> = {};
  for (const field of fields as Field<Row>[]) picked[field] = row[field];
  return picked;
}

export class BackendTable<Row extends object> {
  /** How many of the emulator's writes have changed rows. */
  writes = 0;
  private sql: TableSql;
  /** The regions that a write evicts from, each with the field that is its key. */
  private readonly dependents: {
    readonly region: Pick<CacheRegion<never, unknown>, "evict" | "clear">;
    readonly field?: Field<Row>;
  }[] = [];

  constructor(
    definition: TableDefinition<Row>,
    private readonly connection: Pick<Connection, "query" | "write">,
    private readonly cache: Cache,
  ) {
    this.sql = TableSql.of(definition);
  }

  /** The stores keep their tables across a schema upgrade. */
  redefine(definition: TableDefinition<Row>): void {
    this.sql = TableSql.of(definition);
  }

  /** In the order of the table's key. */
  where(filter: Filter<Row> = {}): Row[] {
    const fields = this.sql.fieldsOf(filter);
    return this.read(fields.selectSql, fields.encode(filter));
  }

  /** `clauses` is what follows the table's name in a SELECT. */
  select(clauses: string, ...parameters: Cell[]): Row[] {
    return this.read(this.sql.selectSql(clauses), parameters);
  }

  has(filter: Filter<Row>): boolean {
    const fields = this.sql.fieldsOf(filter);
    return this.connection.query(fields.hasSql, fields.encode(filter)).length > 0;
  }

  /** Of a field that holds numbers. Undefined if the table is empty. */
  extreme(which: "min" | "max", field: Field<Row>): number | undefined {
    const { name, columns } = this.sql.definition;
    const sql = `SELECT ${which}(${columns.get(field)?.name}) FROM ${name}`;
    return (this.connection.query(sql, [])[0]?.[0] ?? undefined) as number | undefined;
  }

  /** Caches what `load` reads from this table, until the table is written. */
  cached<Value>(load: () => Value): () => Value {
    const region = this.cache.region(load);
    this.dependents.push({ region });
    return () => region.get();
  }

  /** Caches the rows with each value of a field, until one of them is written. */
  cachedBy<F extends Field<Row>>(field: F): (value: Row[F]) => readonly Row[] {
    const region = this.cache.region((value: Row[F]) => this.where({ [field]: value } as unknown as Filter<Row>));
    this.dependents.push({ region, field });
    return (value) => region.get(value);
  }

  insert(row: Row): void {
    this.write(this.sql.insertSql, this.sql.all.encode(row), row);
  }

  /** Tells how many rows it changed, as the other writes do. */
  update(filter: Filter<Row>, changes: Partial<Row>): number {
    const [picking, changed] = [this.sql.fieldsOf(filter), this.sql.knownFieldsOf(changes)];
    const movesRows = changed.fields.some((field) => field in filter);
    const cells = picking.encode(filter, changed.encode(changes));
    return this.write(picking.updateSql(changed), cells, movesRows ? {} : filter);
  }

  delete(filter: Filter<Row>): number {
    const fields = this.sql.fieldsOf(filter);
    return this.write(fields.deleteSql, fields.encode(filter), filter);
  }

  /** For what a filter cannot say. `condition` is SQL. */
  deleteIf(condition: string, ...parameters: Cell[]): number {
    return this.write(`DELETE FROM ${this.sql.definition.name} WHERE ${condition}`, parameters, {});
  }

  /** Turns the stored rows `before` into `after`, and writes only the cells that differ. The table must have a key. */
  replace(before: readonly Row[], after: readonly Row[]): void {
    const key = this.sql.key.fields as readonly Field<Row>[];
    const identify = (row: Row): string => key.map((field) => row[field]).join("\0");
    const gone = new Map(before.map((row) => [identify(row), row]));
    for (const row of after) {
      const identity = gone.size > 0 ? identify(row) : "";
      this.put(gone.get(identity), row);
      gone.delete(identity);
    }
    for (const row of gone.values()) this.delete(pick(row, this.sql.key));
  }

  /** Inserts a row, or writes the cells in which it differs from the stored row with its key. */
  put(stored: Row | undefined, row: Row): void {
    if (!stored) {
      this.insert(row);
      return;
    }
    let changed = this.sql.none;
    for (const field of this.sql.all.fields as Field<Row>[])
      if (row[field] !== stored[field]) changed = changed.and(field);
    if (changed !== this.sql.none) this.update(pick(row, this.sql.key), pick(row, changed));
  }

  private read(sql: string, parameters: Cell[]): Row[] {
    return this.connection.query(sql, parameters).map((cells) => this.sql.all.decode(cells) as Row);
  }

  /** `written` has the values that all the written rows share. */
  private write(sql: string, cells: Cell[], written: Filter<Row>): number {
    const count = this.connection.write(sql, cells);
    if (count === 0) return 0;
    this.writes++;
    for (const { region, field } of this.dependents) {
      if (field !== undefined && field in written) region.evict(written[field] as never);
      else region.clear();
    }
    return count;
  }
}
