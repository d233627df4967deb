import type { Backend } from "../backend/backend.js";
import type { Partition, Table } from "../objects/objects.js";
import { partitionName } from "../objects/partition-names.js";
import { ColumnStatisticsStore } from "./column-statistics.js";
import { ConstraintStore } from "./constraints.js";
import { DatabaseStore } from "./databases.js";
import { FunctionStore } from "./functions.js";
import { PartitionStore } from "./partitions.js";
import { DescriptorStore } from "./storage-descriptors.js";
import { TableStore } from "./tables.js";

/** Every table with its partitions, by the table's id. */
export type CatalogContents = ReadonlyMap<number, { readonly table: Table; readonly partitions: readonly Partition[] }>;

/** Hive's ObjectStore. Anyone may read it, but only the calls in `operations/` write it. */
export class Catalog {
  readonly databases: DatabaseStore;
  readonly tables: TableStore;
  readonly partitions: PartitionStore;
  readonly columnStatistics: ColumnStatisticsStore;
  readonly functions: FunctionStore;
  readonly constraints: ConstraintStore;

  constructor(backend: Backend) {
    const descriptors = new DescriptorStore(backend);
    this.databases = new DatabaseStore(backend);
    this.tables = new TableStore(backend, this.databases, descriptors);
    this.partitions = new PartitionStore(backend, this.tables, descriptors);
    this.columnStatistics = new ColumnStatisticsStore(backend, this.tables, this.partitions);
    this.functions = new FunctionStore(backend, this.databases);
    this.constraints = new ConstraintStore(backend, this.tables);
  }

  contents(): CatalogContents {
    const tables = this.databases.names().flatMap((name) => this.tables.list(name));
    return new Map(
      tables.map((table) => [this.tables.requireId(table), { table, partitions: this.partitions.list(table) }]),
    );
  }

  /** After a hand edit or a restore: tells the observers of what has gone, and of everything that is there now. */
  announceChangesSince(before: CatalogContents): void {
    const after = this.contents();
    const tellOfPartition = (id: number, name: string, partition: Partition | undefined): void => {
      for (const observer of this.partitions.observers) observer(id, name, partition);
    };
    for (const [id, { table, partitions }] of before) {
      const now = after.get(id)?.table;
      for (const name of partitions.map(({ values }) => partitionName(table, values))) {
        if (!now || !this.partitions.byName(now, name)) tellOfPartition(id, name, undefined);
      }
      if (!now) for (const observer of this.tables.observers) observer(id, undefined);
    }
    for (const [id, { table, partitions }] of after) {
      for (const observer of this.tables.observers) observer(id, table);
      for (const partition of partitions) tellOfPartition(id, partitionName(table, partition.values), partition);
    }
  }
}
