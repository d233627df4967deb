// Keeps the rows last read from each partition. One INSERT changes a table's directory and write ids five times, but
// the visible rows only once, and reading them each time would make a long recording quadratic.
import type { Cluster } from "../../emulator/cluster/cluster.js";
import type { Partition, Table } from "../../emulator/metastore/objects/objects.js";
import type { ValidWriteIds } from "../../emulator/metastore/objects/valid-write-ids.js";
import type { AcidState } from "../../emulator/storage/acid-state.js";
import { type PartitionSnapshot, snapshotPartition } from "../../invariants/snapshot/snapshot.js";

/** Reads the directories of one table, whose columns and format must stay the same. */
export class PartitionCache {
  private readonly known = new Map<string, { readonly inputs: readonly unknown[]; readonly part: PartitionSnapshot }>();

  constructor(
    private readonly cluster: Cluster,
    private readonly table: Table,
  ) {}

  read(
    partition: Partition | undefined,
    writeIds: ValidWriteIds | undefined,
    state: AcidState | undefined,
  ): PartitionSnapshot {
    const { cluster, table } = this;
    if (!writeIds || !state) return snapshotPartition(cluster, table, partition, writeIds);
    const { location } = (partition ?? table).sd;
    const directories = [...(state.base ? [state.base] : []), ...state.deltas];
    const names = new Set([...state.originals, ...directories.map(({ name }) => name)]);
    // No file that is read holds a write id above this one, so the commit or abort of a higher one changes no row.
    const lastId = directories.reduce((last, { maxWriteId }) => Math.max(last, maxWriteId), 0);
    const hidden = [...writeIds.open, ...writeIds.aborted].filter((id) => id <= lastId);
    const inputs: unknown[] = [partition, writeIds.acidFormat, Math.min(lastId, writeIds.highWatermark), `${hidden}`];
    for (const child of cluster.inspector.listIfExists(location)) {
      if (names.has(child.name)) inputs.push(child, child.name, child.version);
    }
    const last = this.known.get(location);
    if (last?.inputs.length === inputs.length && last.inputs.every((input, index) => input === inputs[index])) {
      return last.part;
    }
    const part = snapshotPartition(cluster, table, partition, writeIds);
    this.known.set(location, { inputs, part });
    return part;
  }
}
