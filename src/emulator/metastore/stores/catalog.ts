import type { Backend } from "../backend/backend.js";
import { ColumnStatisticsStore } from "./column-statistics.js";
import { ConstraintStore } from "./constraints.js";
import { DatabaseStore } from "./databases.js";
import { FunctionStore } from "./functions.js";
import { PartitionStore } from "./partitions.js";
import { DESCRIPTOR_IDS } from "./storage-descriptors.js";
import { TableStore } from "./tables.js";

/** Hive's ObjectStore. Anyone may read it; only the metastore's own calls, one folder up, write it. */
export class Catalog {
  readonly databases: DatabaseStore;
  readonly tables: TableStore;
  readonly partitions: PartitionStore;
  readonly columnStatistics: ColumnStatisticsStore;
  readonly functions: FunctionStore;
  readonly constraints: ConstraintStore;

  constructor(backend: Backend) {
    const descriptorIds = backend.sequence(DESCRIPTOR_IDS);
    this.databases = new DatabaseStore(backend);
    this.tables = new TableStore(backend, this.databases, descriptorIds);
    this.partitions = new PartitionStore(backend, this.tables, descriptorIds);
    this.columnStatistics = new ColumnStatisticsStore(backend, this.tables, this.partitions);
    this.functions = new FunctionStore(backend, this.databases);
    this.constraints = new ConstraintStore(backend, this.tables);
  }

  dropCaches(): void {
    this.databases.dropCache();
    this.tables.dropCache();
    this.partitions.dropCache();
    this.columnStatistics.dropCache();
  }
}
