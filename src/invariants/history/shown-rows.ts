import type { StoredRecord } from "../../emulator/storage/codec.js";
import { SIZES } from "../../emulator/values/sizes.js";
import type { Budget } from "../../sim/budget.js";
import { fingerprintOf } from "../snapshot/fingerprint.js";
import type { PartitionSnapshot } from "../snapshot/snapshot.js";

/** Every row that one table has ever shown a reader. */
export class ShownRows {
  private readonly parts = new Set<number>();
  private readonly rows = new Set<number>();
  private readonly indexedFiles = new WeakSet<readonly StoredRecord[]>();
  private readonly countedFiles = new WeakSet<readonly StoredRecord[]>();
  private unindexed: PartitionSnapshot[] = [];

  constructor(private readonly budget: Budget) {}

  add(part: PartitionSnapshot): void {
    for (const { records } of part.gained) {
      // The rows were counted as they were decoded. But each version that deletes some has a list of its own.
      this.budget.hold(SIZES.row + (this.countedFiles.has(records) ? 0 : records.length * SIZES.reference));
      this.countedFiles.add(records);
    }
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
