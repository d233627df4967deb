/** How one kind of object is spread over the backend's tables. */
export interface Mapping<T> {
  readonly tables: readonly string[];
  insert(object: T): void;
  remove(object: T): void;
}

/** Changes to objects, which wait until some SQL names one of their tables. Only the latest of each is written. */
export class WriteBehind<T> {
  private changes = new Map<number, { readonly stored: T | undefined; latest: T | undefined }>();

  constructor(private readonly mapping: Mapping<T>) {}

  /** A new object has no `before`, and a deleted one no `after`. */
  change(id: number, before: T | undefined, after: T | undefined): void {
    const earlier = this.changes.get(id);
    if (!earlier) this.changes.set(id, { stored: before, latest: after });
    else if (earlier.stored === undefined && after === undefined) this.changes.delete(id);
    else earlier.latest = after;
  }

  flush(): void {
    const { changes, mapping } = this;
    if (changes.size === 0) return;
    this.changes = new Map();
    // All go first, as one object may have taken the name of another.
    for (const { stored } of changes.values()) if (stored !== undefined) mapping.remove(stored);
    for (const { latest } of changes.values()) if (latest !== undefined) mapping.insert(latest);
  }
}
