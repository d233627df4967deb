// Watches the emulated source for what makes real Hive show a registered departure.
import type { Cluster } from "../../src/emulator/cluster/cluster.js";
import { accuracyOf } from "../../src/emulator/metastore/objects/statistics-accuracy.js";
import { DATABASE } from "../../src/fuzz/cases/setup.js";
import type { Move } from "./moves.js";
import type { Registered } from "./registered.js";

export class Causes {
  /** By constraint: its table's columns when it was added, or undefined once they have changed. */
  private readonly firstColumns = new Map<string, string | undefined>();
  /** By table id. Column statistics that differ once go on differing. */
  private readonly statistics = new Map<number | undefined, Registered>();

  constructor(private readonly source: Cluster) {}

  /** Call it after each change. */
  notice(move: Move): void {
    const { tables, constraints, partitions } = this.source.catalog;
    for (const table of tables.list(DATABASE)) {
      const columns = JSON.stringify(table.sd.cols);
      for (const { name } of constraints.list(table)) {
        const isIntact = !this.firstColumns.has(name) || this.firstColumns.get(name) === columns;
        this.firstColumns.set(name, isIntact ? columns : undefined);
      }
      if (move.type === "cycle" || move.table !== table.tableName) continue;
      if (move.type === "multi-insert" && move.also === move.table)
        this.statistics.set(tables.idOf(table), "multi-insert-gathers-once");
      if (move.type !== "insert" || !move.dynamic) continue;
      const written = partitions.list(table).filter(({ values }) => move.rows.some(({ p }) => p === values[0]));
      const flags = new Set(written.map((partition) => JSON.stringify(accuracyOf(partition))));
      if (flags.size > 1) this.statistics.set(tables.idOf(table), "column-statistics-cross-partitions");
    }
  }

  /** Whether some constraint's table has had other columns since it was added. */
  get hasOrphanedConstraint(): boolean {
    const { tables, constraints } = this.source.catalog;
    return tables
      .list(DATABASE)
      .some((table) => constraints.list(table).some(({ name }) => !this.firstColumns.get(name)));
  }

  /** Why Hive may have other column statistics for the table's partitions. */
  ofStatistics(tableName: string): Registered | undefined {
    return this.statistics.get(this.source.catalog.tables.idOf({ dbName: DATABASE, tableName }));
  }
}
