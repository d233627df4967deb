import type { StoredRecord } from "../../emulator/storage/codec.js";
import { fingerprintOf } from "../snapshot/fingerprint.js";
import type { PartitionSnapshot } from "../snapshot/snapshot.js";

/** Every row that one table has ever shown a reader. */
export class ShownRows {
  private readonly parts = new Set<number>();
  private readonly rows = new Set<number>();
  private readonly indexedFiles = new WeakSet<readonly StoredRecord[]>();
  private unindexed: PartitionSnapshot[] = [];

  add(part: PartitionSnapshot): void {
    this.parts.add(part.fingerprint);
    this.unindexed.push(part);
  }

  /** Whether one of its directories has ever shown exactly these rows. */
  hasPart({ fingerprint }: PartitionSnapshot): boolean {
    return this.parts.has(fingerprint);
  }

  /** The index of rows is built only when someone asks, since whole parts usually match. */
  hasRow(fingerprint: number): boolean {
    for (const { records } of this.unindexed.flatMap(({ gained }) => gained)) {
      if (this.indexedFiles.has(records)) continue;
      this.indexedFiles.add(records);
      for (const { row } of records) this.rows.add(fingerprintOf(row));
    }
    this.unindexed = [];
    return this.rows.has(fingerprint);
  }
}
