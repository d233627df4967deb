// The metastore's one cache. It holds only what can be read from the backend again, and every write goes
// to the backend first. So it can be dropped at any point, with no change to a run.

/** The cached values of one kind, such as the partitions of each table. */
export class CacheRegion<Key, Value> {
  private readonly values = new Map<Key, Value>();

  constructor(private readonly load: (key: Key) => Value) {}

  get(key: Key): Value {
    if (!this.values.has(key)) this.values.set(key, this.load(key));
    return this.values.get(key) as Value;
  }

  /** For a writer that has just stored this value. */
  set(key: Key, value: Value): void {
    this.values.set(key, value);
  }

  evict(key: Key): void {
    this.values.delete(key);
  }

  clear(): void {
    if (this.values.size > 0) this.values.clear();
  }
}

export class Cache {
  private readonly regions: { clear(): void }[] = [];

  /** Whoever writes the rows that `load` reads must update or evict the value. A region without keys has one value. */
  region<Key = void, Value = unknown>(load: (key: Key) => Value): CacheRegion<Key, Value> {
    const region = new CacheRegion(load);
    this.regions.push(region);
    return region;
  }

  drop(): void {
    for (const region of this.regions) region.clear();
  }
}
