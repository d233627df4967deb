import type { Backend } from "../backend/backend.js";
import type { BackendTable } from "../backend/backend-table.js";
import type { CacheRegion } from "../backend/cache.js";
import type { RowOf } from "../backend/table-definition.js";
import type { Parameters, Partition, Table } from "../objects/objects.js";
import { partitionName } from "../objects/partition-names.js";
import { PART_COL_STATS, PARTITION_KEY_VALS, PARTITION_PARAMS, PARTITIONS } from "../schema/catalog-tables.js";
import { ByName, type Index } from "./by-name.js";
import { type ModelSequence, modelSequence } from "./model-sequence.js";
import { type OwnedRows, parameterRows, textRows } from "./owned-rows.js";
import type { DescriptorStore } from "./storage-descriptors.js";
import type { TableStore } from "./tables.js";

type PartitionRow = RowOf<typeof PARTITIONS>;

interface StoredPartition {
  readonly row: PartitionRow;
  readonly object: Partition;
}

function stored(row: PartitionRow, parts: Pick<Partition, "values" | "sd" | "parameters">): StoredPartition {
  const { values, sd, parameters } = parts;
  return { row, object: { values, createTime: row.createTime, sd, parameters, writeId: row.writeId || undefined } };
}

/** PARTITIONS. It checks nothing and logs nothing. */
export class PartitionStore {
  /** Hear of each partition that was stored, or with `undefined` deleted. They must change nothing. */
  readonly observers: ((tableId: number, name: string, partition: Partition | undefined) => void)[] = [];
  /** How often a partition has been dropped, or has changed its location. */
  relocations = 0;
  private readonly rows: BackendTable<PartitionRow>;
  private readonly values: OwnedRows<readonly string[]>;
  private readonly parameters: OwnedRows<Parameters>;
  private readonly ids: ModelSequence;
  private readonly byTable: CacheRegion<number | undefined, ByName<StoredPartition>>;

  constructor(
    backend: Backend,
    private readonly tables: TableStore,
    private readonly descriptors: DescriptorStore,
  ) {
    this.rows = backend.table(PARTITIONS);
    this.values = textRows(backend, PARTITION_KEY_VALS);
    this.parameters = parameterRows(backend, PARTITION_PARAMS);
    const users = [PARTITIONS, PARTITION_KEY_VALS, PARTITION_PARAMS, PART_COL_STATS];
    this.ids = modelSequence(
      backend,
      "MPartition",
      users.map((table) => [table, "id"]),
    );
    this.byTable = backend.cache.region((tableId: number | undefined) => {
      const rows = tableId === undefined ? [] : this.rows.where({ tableId });
      return new ByName(rows.map((row) => [row.name, this.read(row)]));
    });
  }

  /** By name. */
  list(table: Table): readonly Partition[] {
    return this.of(table).list();
  }

  /** Those with this key, by name. The key must depend only on a partition's values. */
  find(table: Table, index: Index<Partition>, key: unknown): Partition[] {
    return this.of(table).find(index, key);
  }

  get(table: Table, values: readonly string[]): Partition | undefined {
    return this.byName(table, partitionName(table, values));
  }

  byName(table: Table, name: string): Partition | undefined {
    return this.of(table).get(name)?.object;
  }

  /** A partition that is dropped and added again, or renamed, has a new id. */
  idOf(table: Table, name: string): number | undefined {
    return this.of(table).get(name)?.row.id;
  }

  insert(table: Table, partition: Partition): void {
    const row = {
      tableId: this.tables.requireId(table),
      id: this.ids.take(),
      sdId: this.descriptors.ids.take(),
      name: partitionName(table, partition.values),
      createTime: partition.createTime,
      writeId: partition.writeId ?? 0,
    };
    this.write(row, undefined, partition);
  }

  /** Its values and creation time stay. */
  update(table: Table, partition: Partition): void {
    const before = this.of(table).require(partitionName(table, partition.values));
    if (before.object.sd.location !== partition.sd.location) this.relocations++;
    this.write({ ...before.row, writeId: partition.writeId ?? 0 }, before, partition);
  }

  delete(table: Table, values: readonly string[]): void {
    const siblings = this.of(table);
    const { id, tableId, sdId, name } = siblings.require(partitionName(table, values)).row;
    this.rows.delete({ id });
    this.descriptors.delete(sdId);
    this.values.delete(id);
    this.parameters.delete(id);
    siblings.delete(name);
    this.relocations++;
    for (const observer of this.observers) observer(tableId, name, undefined);
  }

  private of(table: Table): ByName<StoredPartition> {
    return this.byTable.get(this.tables.idOf(table));
  }

  private read(row: PartitionRow): StoredPartition {
    return stored(row, {
      values: this.values.read(row.id),
      sd: this.descriptors.read(row.sdId, `The partition ${row.name}`),
      parameters: this.parameters.read(row.id),
    });
  }

  private write(row: PartitionRow, before: StoredPartition | undefined, { values, sd, parameters }: Partition): void {
    const siblings = this.byTable.get(row.tableId);
    const old = before?.object;
    this.rows.put(before?.row, row);
    const after = stored(row, {
      values: old?.values ?? this.values.write(row.id, undefined, values),
      sd: this.descriptors.write(row.sdId, old?.sd, sd),
      parameters: this.parameters.write(row.id, old?.parameters, parameters),
    });
    siblings.set(row.name, after);
    for (const observer of this.observers) observer(row.tableId, row.name, after.object);
  }
}
