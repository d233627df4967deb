import { metaException } from "../backend/meta-exception.js";

/** Two indexes of one name must give the same keys. */
export interface Index<T> {
  readonly name: string;
  keyOf(object: T): unknown;
}

interface BuiltIndex<T> extends Index<T> {
  readonly names: Map<unknown, Set<string>>;
}

function enter<T>({ keyOf, names }: BuiltIndex<T>, name: string, object: T): void {
  const key = keyOf(object);
  names.set(key, (names.get(key) ?? new Set()).add(name));
}

/** The cached databases, one database's tables, or one table's partitions. `Stored` has the ids beside the object. */
export class ByName<Stored extends { readonly object: unknown }> {
  private readonly entries: Map<string, Stored>;
  private sorted: readonly Stored["object"][] | undefined;
  private readonly indexes: BuiltIndex<Stored["object"]>[] = [];

  constructor(entries: Iterable<readonly [string, Stored]>) {
    this.entries = new Map(entries);
  }

  get(name: string): Stored | undefined {
    return this.entries.get(name);
  }

  /** A hand edit can take an object from under a statement that has it locked. */
  require(name: string): Stored {
    const stored = this.entries.get(name);
    if (!stored) throw metaException(`${name} is no longer in the metastore`);
    return stored;
  }

  /** By name. The same array comes back until something changes. */
  list(): readonly Stored["object"][] {
    this.sorted ??= [...this.entries.keys()].sort().map((name) => this.require(name).object);
    return this.sorted;
  }

  /** By name. An index is built at its first use. An object's key must never change. */
  find(index: Index<Stored["object"]>, key: unknown): Stored["object"][] {
    let built = this.indexes.find(({ name }) => name === index.name);
    if (!built) {
      built = { ...index, names: new Map() };
      for (const [name, { object }] of this.entries) enter(built, name, object);
      this.indexes.push(built);
    }
    return [...(built.names.get(key) ?? [])].sort().map((name) => this.require(name).object);
  }

  set(name: string, stored: Stored): void {
    if (!this.entries.has(name)) for (const index of this.indexes) enter(index, name, stored.object);
    this.entries.set(name, stored);
    this.sorted = undefined;
  }

  delete(name: string): void {
    for (const { keyOf, names } of this.indexes) names.get(keyOf(this.require(name).object))?.delete(name);
    this.entries.delete(name);
    this.sorted = undefined;
  }
}
