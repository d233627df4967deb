// When a statement enters what it writes in TXN_COMPONENTS. Without that row, the initiator neither
// compacts the target nor keeps an aborted transaction in TXNS, and one that it drops counts as committed.

import type { Operation } from "../../../../sim/operation.js";
import { kindOf } from "../../../metastore/objects/kinds.js";
import { qualifiedName, type Table } from "../../../metastore/objects/objects.js";
import { partitionName } from "../../../metastore/objects/partition-names.js";
import { forgetTableComponent, type OperationType, recordComponent } from "../../../metastore/txn/components.js";
import type { StatementContext } from "../../compiler.js";

export interface WrittenTarget {
  readonly values: readonly string[] | undefined;
  readonly operations: readonly OperationType[];
  /** The rows name the partition, and the statement does not. */
  readonly isDynamic?: boolean;
}

export function onlyInserts(targets: readonly WrittenTarget[]): boolean {
  return targets.every(({ operations }) => operations.every((each) => each === "i"));
}

export class WriteComponents {
  private readonly postponed: WrittenTarget[] = [];

  /** `readsTarget` tells that the statement only inserts, into a table or a static partition that it also reads. */
  constructor(
    private readonly context: StatementContext,
    private readonly table: Table,
    private readonly writeId: number | undefined,
    private readonly readsTarget: boolean,
  ) {}

  /** Runs `moves`, which calls `beforeFiles` for each of the targets. */
  *around(targets: readonly WrittenTarget[], moves: Operation): Operation {
    const { server } = this.context;
    if (kindOf(this.table) !== "full-acid" || !targets.some(({ isDynamic }) => isDynamic)) return yield* moves;
    const effect = `had recorded no component when a write to dynamic partitions of ${qualifiedName(this.table)} stopped`;
    yield* server.departsIfInterrupted("dynamic-partition-component-late", effect, moves);
    for (const target of this.postponed) this.record(target);
  }

  /**
   * Runs a write of Hive 4's. Its dynamic partitions get files before the metastore knows of them, so until then one
   * component without a partition stands for them all.
   */
  *aroundBatch(targets: readonly WrittenTarget[], write: Operation): Operation {
    const { context, table } = this;
    if (!targets.some(({ isDynamic }) => isDynamic)) {
      for (const target of targets) this.beforeFiles(target);
      return yield* write;
    }
    this.record({ values: undefined, operations: [onlyInserts(targets) ? "i" : "u"] });
    yield* write;
    for (const target of targets) this.record(target);
    if (context.txn) forgetTableComponent(context.server, context.txn.id, table);
  }

  beforeFiles(target: WrittenTarget): void {
    if (this.writeId === undefined) return;
    const { server } = this.context;
    const effect = `recorded no component for a write to ${qualifiedName(this.table)}`;
    if (!target.isDynamic) {
      if (!this.readsTarget || !server.departs("self-insert-records-no-component", effect)) this.record(target);
    } else if (kindOf(this.table) === "insert-only") {
      if (!server.departs("HIVE-22593", effect)) this.record(target);
    } else if (server.has("dynamic-partition-component-late")) this.postponed.push(target);
    else this.record(target);
  }

  private record({ values, operations, isDynamic }: WrittenTarget): void {
    const { context, table, writeId } = this;
    if (!context.txn || writeId === undefined) return;
    const partition = values && partitionName(table, values);
    // In Hive 4, a static target's component comes from the statement's one lock on it.
    const isOfLock = context.server.capabilities.exclusiveWriteLocks && !isDynamic;
    for (const operation of isOfLock ? operations.slice(0, 1) : operations)
      recordComponent(context.server, context.txn.id, { table, partition, operation, writeId });
  }
}
