import type { Backend } from "../backend.js";
import type { Partition, Table } from "../objects.js";
import { partitionName } from "../partition-names.js";
import { modelSequence, type Sequence } from "../sequence.js";
import { ParameterTable } from "./parameters.js";
import { deleteDescriptor, insertDescriptor, readDescriptor, updateDescriptor } from "./storage-descriptors.js";
import type { TableStore } from "./tables.js";

const PARTITION_PARAMS = new ParameterTable("PARTITION_PARAMS", "PART_ID");
const IDS = modelSequence("MPartition");

interface Stored {
  readonly id: number;
  readonly sdId: number;
  readonly partition: Partition;
}

interface OfTable {
  readonly byName: Map<string, Stored>;
  sorted?: readonly Partition[];
}

/** PARTITIONS, read through a cache. It checks nothing and logs nothing. */
export class PartitionStore {
  /** Hear of each partition that was stored or deleted. They must change nothing. */
  readonly observers: ((tableId: number, name: string) => void)[] = [];
  private readonly cache = new Map<number | undefined, OfTable>();
  /** Whether a table that the cache lacks has no partitions. */
  private isWhole = true;
  private readonly ids: Sequence;

  constructor(
    private readonly backend: Backend,
    private readonly tables: TableStore,
    private readonly descriptorIds: Sequence,
  ) {
    this.ids = backend.sequence(IDS);
  }

  /** By name. The same array comes back until a partition of the table changes. */
  list(table: Table): readonly Partition[] {
    const loaded = this.load(table);
    loaded.sorted ??= [...loaded.byName.keys()].sort().map((name) => (loaded.byName.get(name) as Stored).partition);
    return loaded.sorted;
  }

  get(table: Table, values: readonly string[]): Partition | undefined {
    return this.byName(table, partitionName(table, values));
  }

  byName(table: Table, name: string): Partition | undefined {
    return this.load(table).byName.get(name)?.partition;
  }

  /** A partition that is dropped and added again, or renamed, has a new id. */
  idOf(table: Table, name: string): number | undefined {
    return this.load(table).byName.get(name)?.id;
  }

  insert(table: Table, partition: Partition): void {
    const loaded = this.load(table);
    const name = partitionName(table, partition.values);
    const [id, sdId] = [this.ids.take(), this.descriptorIds.take()];
    insertDescriptor(this.backend, sdId, partition.sd);
    this.backend.run(
      "INSERT INTO PARTITIONS (PART_ID, CREATE_TIME, PART_NAME, SD_ID, TBL_ID, WRITE_ID) VALUES (?, ?, ?, ?, ?, ?)",
      id,
      partition.createTime,
      name,
      sdId,
      this.tables.idOf(table),
      partition.writeId ?? 0,
    );
    for (const [index, value] of partition.values.entries()) {
      this.backend.run("INSERT INTO PARTITION_KEY_VALS VALUES (?, ?, ?)", id, value, index);
    }
    PARTITION_PARAMS.write(this.backend, id, partition.parameters);
    loaded.byName.set(name, { id, sdId, partition });
    this.changed(table, loaded, name);
  }

  /** Its values and creation time stay. */
  update(table: Table, partition: Partition): void {
    const loaded = this.load(table);
    const name = partitionName(table, partition.values);
    const { id, sdId, partition: before } = loaded.byName.get(name) as Stored;
    updateDescriptor(this.backend, sdId, before.sd, partition.sd);
    if (before.writeId !== partition.writeId)
      this.backend.defer("UPDATE PARTITIONS SET WRITE_ID = ? WHERE PART_ID = ?", id, () => [
        partition.writeId ?? 0,
        id,
      ]);
    PARTITION_PARAMS.write(this.backend, id, partition.parameters);
    loaded.byName.set(name, { id, sdId, partition: { ...partition, createTime: before.createTime } });
    this.changed(table, loaded, name);
  }

  delete(table: Table, values: readonly string[]): void {
    const loaded = this.load(table);
    const name = partitionName(table, values);
    const { id, sdId } = loaded.byName.get(name) as Stored;
    deleteDescriptor(this.backend, sdId);
    PARTITION_PARAMS.write(this.backend, id, {});
    this.backend.run("DELETE FROM PARTITION_KEY_VALS WHERE PART_ID = ?", id);
    this.backend.run("DELETE FROM PARTITIONS WHERE PART_ID = ?", id);
    loaded.byName.delete(name);
    this.changed(table, loaded, name);
  }

  dropCache(): void {
    this.cache.clear();
    this.isWhole = false;
  }

  private changed(table: Table, loaded: OfTable, name: string): void {
    loaded.sorted = undefined;
    for (const observer of this.observers) observer(this.tables.idOf(table) as number, name);
  }

  private load(table: Table): OfTable {
    const tableId = this.tables.idOf(table);
    let loaded = this.cache.get(tableId);
    if (loaded) return loaded;
    loaded = { byName: new Map() };
    const sql = "SELECT PART_ID, SD_ID, PART_NAME, CREATE_TIME, WRITE_ID FROM PARTITIONS WHERE TBL_ID = ?";
    const rows = this.isWhole ? [] : this.backend.all<[number, number, string, number, number]>(sql, tableId);
    for (const [id, sdId, name, createTime, writeId] of rows) {
      const partition: Partition = {
        values: this.backend.column("SELECT PART_KEY_VAL FROM PARTITION_KEY_VALS WHERE PART_ID = ?", id),
        createTime,
        sd: readDescriptor(this.backend, sdId),
        parameters: PARTITION_PARAMS.read(this.backend, id),
        ...(writeId > 0 && { writeId }),
      };
      loaded.byName.set(name, { id, sdId, partition });
    }
    this.cache.set(tableId, loaded);
    return loaded;
  }
}
