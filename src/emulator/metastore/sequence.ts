import type { Backend } from "./backend.js";

/** A backend table of one row that holds the next id. Only this writes it. */
export class Sequence {
  private cached: number | undefined;

  constructor(
    private readonly backend: Backend,
    private readonly sql: { readonly select: string; readonly update: string },
  ) {}

  get next(): number {
    this.cached ??= this.backend.value<number>(this.sql.select) as number;
    return this.cached;
  }

  /** Gives the first of `count` fresh ids. */
  take(count = 1): number {
    const first = this.next;
    this.cached = first + count;
    this.backend.defer(this.sql.update, 0, () => [first + count]);
    return first;
  }

  dropCache(): void {
    this.cached = undefined;
  }
}
