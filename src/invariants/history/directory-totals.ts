// A table's fingerprints, kept as sums over its directories, so that a change to one costs no look at the others.
import type { Table } from "../../emulator/metastore/objects/objects.js";
import { layoutOf } from "../snapshot/definition.js";
import { fingerprintOf, minus, plus } from "../snapshot/fingerprint.js";
import type { PartitionSnapshot } from "../snapshot/snapshot.js";

export class DirectoryTotals {
  readonly sums = { partitionsFingerprint: 0, layoutFingerprint: 0, rowsFingerprint: 0, rowSum: 0 };
  /** What each directory adds to `layoutFingerprint`. */
  private readonly layouts = new Map<string, number>();

  /** A part is absent where there was, or is, no such directory. */
  replace(
    table: Table,
    name: string,
    before: PartitionSnapshot | undefined,
    part: PartitionSnapshot | undefined,
  ): void {
    const layout = part ? layoutOf(table, part) : 0;
    this.shift("layoutFingerprint", this.layouts.get(name), layout);
    this.layouts.set(name, layout);
    if (part?.fingerprint === before?.fingerprint) return;
    this.shift("rowsFingerprint", before?.fingerprint, part?.fingerprint);
    this.shift("rowSum", before?.rowSum, part?.rowSum);
    if (!before || !part)
      this.shift("partitionsFingerprint", before && fingerprintOf(name), part && fingerprintOf(name));
  }

  private shift(sum: keyof DirectoryTotals["sums"], old = 0, now = 0): void {
    this.sums[sum] = plus(minus(this.sums[sum], old), now);
  }
}
