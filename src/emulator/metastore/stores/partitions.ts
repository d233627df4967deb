import type { Backend } from "../backend/backend.js";
import { modelSequence, type Sequence } from "../backend/sequence.js";
import type { WriteBehind } from "../backend/write-behind.js";
import type { Partition, Table } from "../objects/objects.js";
import { partitionName } from "../objects/partition-names.js";
import { ParameterTable } from "./parameters.js";
import { DESCRIPTOR_TABLES, deleteDescriptor, insertDescriptor, readDescriptor } from "./storage-descriptors.js";
import type { TableStore } from "./tables.js";

const PARTITION_PARAMS = new ParameterTable("PARTITION_PARAMS", "PART_ID");
const IDS = modelSequence("MPartition");

interface Stored {
  readonly id: number;
  readonly tableId: number;
  readonly sdId: number;
  readonly name: string;
  readonly partition: Partition;
}

interface OfTable {
  readonly tableId: number;
  readonly byName: Map<string, Stored>;
  sorted: readonly Partition[] | undefined;
}

function insertRows(backend: Backend, { id, tableId, sdId, name, partition }: Stored): void {
  const sql =
    "INSERT INTO PARTITIONS (PART_ID, CREATE_TIME, PART_NAME, SD_ID, TBL_ID, WRITE_ID) VALUES (?, ?, ?, ?, ?, ?)";
  backend.run(sql, id, partition.createTime, name, sdId, tableId, partition.writeId ?? 0);
  insertDescriptor(backend, sdId, partition.sd);
  for (const [index, value] of partition.values.entries()) {
    backend.run("INSERT INTO PARTITION_KEY_VALS VALUES (?, ?, ?)", id, value, index);
  }
  PARTITION_PARAMS.insert(backend, id, partition.parameters);
}

function deleteRows(backend: Backend, { id, sdId }: Stored): void {
  backend.run("DELETE FROM PARTITIONS WHERE PART_ID = ?", id);
  deleteDescriptor(backend, sdId);
  backend.run("DELETE FROM PARTITION_KEY_VALS WHERE PART_ID = ?", id);
  PARTITION_PARAMS.delete(backend, id);
}

/** PARTITIONS, read through a cache. It checks nothing and logs nothing. */
export class PartitionStore {
  /** Hear of each partition that was stored, or with `undefined` deleted. They must change nothing. */
  readonly observers: ((tableId: number, name: string, partition: Partition | undefined) => void)[] = [];
  /** How often a partition has been dropped, or has changed its location. */
  departures = 0;
  private readonly cache = new Map<number | undefined, OfTable>();
  /** Whether a table that the cache lacks has no partitions. */
  private isWhole = true;
  private readonly ids: Sequence;
  private readonly writes: WriteBehind<Stored>;

  constructor(
    private readonly backend: Backend,
    private readonly tables: TableStore,
    private readonly descriptorIds: Sequence,
  ) {
    this.ids = backend.sequence(IDS);
    this.writes = backend.writeBehind({
      tables: ["PARTITIONS", "PARTITION_KEY_VALS", "PARTITION_PARAMS", ...DESCRIPTOR_TABLES],
      insert: (stored) => insertRows(backend, stored),
      remove: (stored) => deleteRows(backend, stored),
    });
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
    const { tableId } = loaded;
    this.write(loaded, name, { id: this.ids.take(), tableId, sdId: this.descriptorIds.take(), name, partition });
  }

  /** Its values and creation time stay. */
  update(table: Table, wanted: Partition): void {
    const loaded = this.load(table);
    const {
      id,
      tableId,
      sdId,
      name,
      partition: before,
    } = loaded.byName.get(partitionName(table, wanted.values)) as Stored;
    const { createTime } = before;
    const partition = wanted.createTime === createTime ? wanted : { ...wanted, createTime };
    this.write(loaded, name, { id, tableId, sdId, name, partition });
  }

  delete(table: Table, values: readonly string[]): void {
    this.write(this.load(table), partitionName(table, values), undefined);
  }

  dropCache(): void {
    this.cache.clear();
    this.isWhole = false;
  }

  private write(loaded: OfTable, name: string, after: Stored | undefined): void {
    const before = loaded.byName.get(name);
    if (after) loaded.byName.set(name, after);
    else loaded.byName.delete(name);
    loaded.sorted = undefined;
    if (before && before.partition.sd.location !== after?.partition.sd.location) this.departures++;
    this.writes.change(((before ?? after) as Stored).id, before, after);
    for (const observer of this.observers) observer(loaded.tableId, name, after?.partition);
  }

  private load(table: Table): OfTable {
    const tableId = this.tables.idOf(table) as number;
    let loaded = this.cache.get(tableId);
    if (loaded) return loaded;
    loaded = { tableId, byName: new Map(), sorted: undefined };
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
      loaded.byName.set(name, { id, tableId, sdId, name, partition });
    }
    this.cache.set(tableId, loaded);
    return loaded;
  }
}
