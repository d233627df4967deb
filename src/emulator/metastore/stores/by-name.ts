import { metaException } from "../backend/meta-exception.js";

/** The cached databases, one database's tables, or one table's partitions. `Stored` has the ids beside the object. */
export class ByName<Stored extends { readonly object: unknown }> {
  private readonly entries: Map<string, Stored>;
  private sorted: readonly Stored["object"][] | undefined;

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

  set(name: string, stored: Stored): void {
    this.entries.set(name, stored);
    this.sorted = undefined;
  }

  delete(name: string): void {
    this.entries.delete(name);
    this.sorted = undefined;
  }
}
