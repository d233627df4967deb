import { metaException } from "../backend/meta-exception.js";

/** Two indexes of one name must give the same keys. */
export interface Index<T> {
  readonly name: string;
  keyOf(object: T): unknown;
}

interface BuiltIndex {
  /** By key. The name of a deleted object stays. */
  readonly names: Map<unknown, Set<string>>;
  /** Those that have no key yet. `keyOf` may throw, so only a look-up calls it, and never a write. */
  readonly newNames: Set<string>;
}

/** The cached databases, one database's tables, or one table's partitions. `Stored` has the ids beside the object. */
export class ByName<Stored extends { readonly object: unknown }> {
  private readonly entries: Map<string, Stored>;
  private sorted: readonly Stored["object"][] | undefined;
  private readonly indexes = new Map<string, BuiltIndex>();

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
    const built: BuiltIndex = this.indexes.get(index.name) ?? {
      names: new Map(),
      newNames: new Set(this.entries.keys()),
    };
    this.indexes.set(index.name, built);
    const { names, newNames } = built;
    for (const name of newNames) {
      const ownKey = index.keyOf(this.require(name).object);
      names.set(ownKey, (names.get(ownKey) ?? new Set()).add(name));
      newNames.delete(name);
    }
    return [...(names.get(key) ?? [])].sort().flatMap((name) => this.entries.get(name)?.object ?? []);
  }

  set(name: string, stored: Stored): void {
    if (!this.entries.has(name)) for (const { newNames } of this.indexes.values()) newNames.add(name);
    this.entries.set(name, stored);
    this.sorted = undefined;
  }

  delete(name: string): void {
    for (const { newNames } of this.indexes.values()) newNames.delete(name);
    this.entries.delete(name);
    this.sorted = undefined;
  }
}
