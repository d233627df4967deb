import type { Backend } from "./backend.js";
import type { BackendTable, Filter } from "./backend-table.js";
import type { CacheRegion } from "./cache.js";
import { metaException } from "./meta-exception.js";
import type { TableDefinition } from "./table-definition.js";

/** A table, and its field that holds a sequence's ids. */
export type IdColumn = readonly [TableDefinition<object>, field: string];

/** A counter in a row of the backend. Without that row it stands at 1. */
export class Sequence<Row extends { readonly next: number } = { readonly next: number }> {
  private readonly table: BackendTable<Row>;
  private readonly value: CacheRegion<void, number>;

  /** `identity` picks the row. A hand edit may not set the counter back to an id that one of `users` still holds. */
  constructor(
    backend: Backend,
    definition: TableDefinition<Row>,
    private readonly identity: Filter<Row>,
    users: readonly IdColumn[],
  ) {
    this.table = backend.table(definition);
    this.value = backend.cache.region(() => this.table.where(identity)[0]?.next ?? 1);
    backend.editChecks.push(() => {
      for (const [user, field] of users.filter(([table]) => backend.has(table))) {
        const highest = backend.table(user).extreme("max", field as never) ?? 0;
        if (highest < this.next) continue;
        const counter = [definition.name, ...Object.values(identity)].join(" ");
        const holder = `${user.name} has ${user.columns.get(field)?.name} ${highest}`;
        throw metaException(`${counter} would give ${this.next} next, but ${holder}, so a key would repeat`);
      }
    });
  }

  get next(): number {
    return this.value.get();
  }

  /** Gives the first of `count` fresh ids. */
  take(count = 1): number {
    const first = this.next;
    const change = { next: first + count } as Partial<Row>;
    if (this.table.update(this.identity, change) === 0) this.table.insert({ ...this.identity, ...change } as Row);
    this.value.set(undefined, first + count);
    return first;
  }
}
