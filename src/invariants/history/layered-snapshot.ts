import type { Partition } from "../../emulator/metastore/objects/objects.js";
import type { FileRecords } from "../../emulator/storage/file-records.js";
import { fingerprintOfPartition, type PartitionSnapshot } from "../snapshot/snapshot.js";

/** What a directory showed when it had the first `depth` layers of a list that only grows. */
export class LayeredSnapshot<Layer> implements PartitionSnapshot {
  readonly fingerprint: number;
  private readonly depth: number;

  constructor(
    readonly name: string,
    readonly partition: Partition | undefined,
    readonly rowSum: number,
    readonly earlier: PartitionSnapshot | undefined,
    readonly gained: readonly FileRecords[],
    private readonly layers: readonly Layer[],
    private readonly filesOf: (layers: Layer[]) => readonly FileRecords[],
  ) {
    this.fingerprint = fingerprintOfPartition(name, rowSum);
    this.depth = layers.length;
  }

  /** Worked out on each request, which is rare. */
  get files(): readonly FileRecords[] {
    return this.filesOf(this.layers.slice(0, this.depth));
  }
}
