import type { RowId } from "./codec.js";

/** A map by ROW__ID. Nested maps of numbers spare a text key for every row that is looked up. */
export class RowIdMap<T> {
  private readonly byTransaction = new Map<number, Map<number, Map<number, T>>>();

  get isEmpty(): boolean {
    return this.byTransaction.size === 0;
  }

  get({ originalTransaction, bucket, rowId }: RowId): T | undefined {
    return this.byTransaction.get(originalTransaction)?.get(bucket)?.get(rowId);
  }

  set({ originalTransaction, bucket, rowId }: RowId, value: T): void {
    const byBucket = this.byTransaction.get(originalTransaction) ?? new Map<number, Map<number, T>>();
    this.byTransaction.set(originalTransaction, byBucket);
    byBucket.set(bucket, (byBucket.get(bucket) ?? new Map()).set(rowId, value));
  }
}
