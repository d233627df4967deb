// ALTER TABLE ... COMPACT only queues a request. The cluster's own workers do the rest.

import { block, type Operation } from "../../../sim/operation.js";
import { assertEmulated } from "../../hdfs/hdfs.js";
import { isPartitioned, isTransactional } from "../../metastore/objects/kinds.js";
import { qualifiedName, type Table } from "../../metastore/objects/objects.js";
import { partitionName } from "../../metastore/objects/partition-names.js";
import type { CompactionType } from "../../metastore/schema/compaction-tables.js";
import {
  findRequest,
  pendingRequestId,
  QUEUE_STATES,
  requestCompaction,
} from "../../metastore/txn/compaction-queue.js";
import { compactedRequestId } from "../../metastore/txn/compaction-txns.js";
import { encoderOf } from "../../storage/codec.js";
import { currentWriteIds } from "../../storage/compaction/targets.js";
import { neededType } from "../../storage/compaction/thresholds.js";
import { HiveException, semanticError, UnsupportedError } from "../../values/errors.js";
import type { ChangeOf, PartitionSpec, Properties } from "../ast/ddl.js";
import type { StatementContext, StatementPlan } from "../compiler.js";
import { matchingPartitions } from "./partition-specs.js";

interface WantedCompaction {
  readonly partition: string | undefined;
  readonly type: CompactionType;
}

/** Hive 4 takes a partitioned table as a whole, and decides for each partition as the initiator would. */
function wantedCompactions(
  context: StatementContext,
  table: Table,
  type: CompactionType,
  spec?: PartitionSpec,
): WantedCompaction[] {
  const { server } = context;
  if (spec) return [{ partition: partitionToCompact(context, table, spec), type }];
  if (!isPartitioned(table)) return [{ partition: undefined, type }];
  if (!server.capabilities.compactsInTxn)
    throw new HiveException("You must specify a partition to compact for partitioned tables", 10283);
  return server.catalog.partitions.list(table).flatMap((partition) => {
    const needed = neededType(server, { table, partition, location: partition.sd.location });
    return needed ? [{ partition: partitionName(table, partition.values), type: needed }] : [];
  });
}

function partitionToCompact(context: StatementContext, table: Table, spec: PartitionSpec): string {
  const [partition, another] = matchingPartitions(context, table, spec);
  if (!partition) throw new HiveException("Invalid partition spec specified", 10214);
  if (another) throw new HiveException("Compaction can only be requested on one partition at a time.", 10284);
  return partitionName(table, partition.values);
}

/** Hive 4 refuses a request if another is pending, or has already compacted the same writes. */
function assertUnscheduled({ server }: StatementContext, table: Table, partition: string | undefined): void {
  const { highWatermark, minOpen } = currentWriteIds(server, table);
  const target = { table, partition };
  const id =
    pendingRequestId(server, target) ?? compactedRequestId(server, target, Math.min(highWatermark, minOpen - 1));
  const request = id === undefined ? undefined : findRequest(server, id);
  if (!request) return;
  const details = `Compaction is already scheduled with state='${QUEUE_STATES[request.state]}' and id=${id}`;
  throw new HiveException(
    `Compaction request for ${qualifiedName(table)}CompactionId: -1 is refused, details: ${details}.`,
    10432,
  );
}

/** Gives the request's id. On HDP, a request that was already there is neither changed nor waited for. */
function request(
  context: StatementContext,
  table: Table,
  { partition, type }: WantedCompaction,
  properties: Properties,
): number[] {
  const { server } = context;
  // A worker could only fail the request, and SHOW COMPACTIONS would show that as Hive's failure.
  const { sd } = (partition === undefined ? undefined : server.catalog.partitions.byName(table, partition)) ?? table;
  assertEmulated(sd.location);
  encoderOf(table, sd);
  if (server.capabilities.compactsInTxn) assertUnscheduled(context, table, partition);
  if (pendingRequestId(server, { table, partition }) !== undefined) return [];
  return [requestCompaction(server, table, partition, type, properties, `${server.name}-manual`)];
}

function* awaitCompactions({ server }: StatementContext, ids: readonly number[]): Operation {
  for (const id of ids)
    yield block(() => (findRequest(server, id)?.state ?? "r") === "r", `a worker to finish compaction ${id}`);
}

export function planCompact(
  context: StatementContext,
  table: Table,
  spec: PartitionSpec | undefined,
  change: ChangeOf<"compact">,
): StatementPlan {
  const { server } = context;
  const type = change.type.toLowerCase();
  if (type === "rebalance" && server.capabilities.compactsInTxn) throw new UnsupportedError("rebalancing compactions");
  if (type !== "major" && type !== "minor") {
    throw semanticError(10282, "Invalid compaction type, supported values are 'major' and 'minor'");
  }
  return {
    run() {
      if (!isTransactional(table) || table.temporary) {
        throw new HiveException(`Compaction is not allowed on non-ACID table ${qualifiedName(table)}`, 10286);
      }
      const wanted = wantedCompactions(context, table, type, spec);
      const ids = wanted.flatMap((each) => request(context, table, each, change.properties));
      if (!change.wait) return;
      return awaitCompactions(context, ids);
    },
  };
}
