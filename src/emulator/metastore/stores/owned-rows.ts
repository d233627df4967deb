// The parameters and lists that belong to an object, under its id. A write gives the value as a read would give it,
// down to the order of its keys, so that nothing can tell a cached object from one that was read again.
import type { Backend } from "../backend/backend.js";
import type { BackendTable, Filter } from "../backend/backend-table.js";
import type { RowOf, TableDefinition } from "../backend/table-definition.js";
import type { FieldSchema, Parameters } from "../objects/objects.js";
import type { BUCKETING_COLS, COLUMNS_V2, TABLE_PARAMS } from "../schema/catalog-tables.js";

export interface OwnedRows<Value> {
  read(id: number): Value;
  /** `before` is what the backend holds, and is absent for a new owner. */
  write(id: number, before: Value | undefined, after: Value): Value;
  delete(id: number): void;
}

export function ownedRows<Row extends { readonly id: number }, Value>(
  backend: Backend,
  definition: TableDefinition<Row>,
  toRows: (id: number, value: Value) => Row[],
  fromRows: (rows: Row[]) => Value,
): OwnedRows<Value> {
  const table: BackendTable<Row> = backend.table(definition);
  return {
    read: (id) => fromRows(table.where({ id } as Filter<Row>)),
    write(id, before, after) {
      if (after === before) return after;
      const rows = toRows(id, after);
      table.replace(before === undefined ? [] : toRows(id, before), rows);
      return fromRows(rows);
    },
    delete: (id) => void table.delete({ id } as Filter<Row>),
  };
}

const byKey = ([a]: readonly string[], [b]: readonly string[]): number => ((a as string) < (b as string) ? -1 : 1);

/** Every replayed event changes one parameter among many, so a write compares the objects and makes no rows. */
export function parameterRows(backend: Backend, definition: typeof TABLE_PARAMS): OwnedRows<Parameters> {
  const table = backend.table(definition);
  return {
    read: (id) =>
      Object.fromEntries(
        table
          .where({ id })
          .map(({ key, value }) => [key, value])
          .sort(byKey),
      ),
    write(id, before = {}, after) {
      if (after === before) return after;
      const keys = Object.keys(after);
      for (const key of keys) {
        const value = after[key] as string;
        if (!Object.hasOwn(before, key)) table.insert({ id, key, value });
        else if (before[key] !== value) table.update({ id, key }, { value });
      }
      for (const key in before) if (!Object.hasOwn(after, key)) table.delete({ id, key });
      const isSorted = keys.every((key, index) => index === 0 || (keys[index - 1] as string) < key);
      return isSorted ? after : Object.fromEntries(Object.entries(after).sort(byKey));
    },
    delete: (id) => void table.delete({ id }),
  };
}

export function fieldRows(backend: Backend, definition: typeof COLUMNS_V2): OwnedRows<readonly FieldSchema[]> {
  return ownedRows<RowOf<typeof COLUMNS_V2>, readonly FieldSchema[]>(
    backend,
    definition,
    (id, fields) => fields.map(({ name, type, comment }, position) => ({ id, name, type, comment, position })),
    (rows) => rows.map(({ name, type, comment }) => (comment === undefined ? { name, type } : { name, type, comment })),
  );
}

export function textRows(backend: Backend, definition: typeof BUCKETING_COLS): OwnedRows<readonly string[]> {
  return ownedRows<RowOf<typeof BUCKETING_COLS>, readonly string[]>(
    backend,
    definition,
    (id, values) => values.map((value, position) => ({ id, value, position })),
    (rows) => rows.map(({ value }) => value),
  );
}
