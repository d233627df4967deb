// CONCATENATE overwrites a directory with one file of the same rows. For a transactional table it is a major
// compaction.

import { isPartitioned, isTransactional } from "../../../metastore/objects/kinds.js";
import type { StorageDescriptor, Table } from "../../../metastore/objects/objects.js";
import { formatOf } from "../../../storage/formats.js";
import { GENERIC_ERROR, semanticError } from "../../../values/errors.js";
import type { PartitionSpec } from "../../ast/ddl.js";
import type { StatementContext, StatementPlan } from "../../compiler.js";
import { planCompact } from "../compact.js";
import { fullSpecValues } from "../partition-specs.js";
import { locksOn } from "../resolve.js";
import { rewriteFiles } from "../write/rewrite.js";

/** Hive wraps CONCATENATE's refusals in a second exception, which loses their own codes, 30030 to 30035. */
function refusal(text: string): Error {
  return semanticError(GENERIC_ERROR, `org.apache.hadoop.hive.ql.parse.SemanticException: ${text}`);
}

function obstacleOf(table: Table, sd: StorageDescriptor): string | undefined {
  if (formatOf(sd) !== "orc" && formatOf(sd) !== "rcfile") return "only supported for RCFile and ORCFile formats";
  if (sd.bucketCols.length > 0) return "can not be performed on bucketed tables";
  if (table.tableType !== "MANAGED_TABLE") return "can only be performed on managed tables";
  return isTransactional(table) ? "can not be performed on transactional tables" : undefined;
}

export function planConcatenate(
  context: StatementContext,
  table: Table,
  spec: PartitionSpec | undefined,
): StatementPlan {
  const { server, conf } = context;
  if (isTransactional(table) && server.capabilities.concatenateCompacts) {
    const wait = !conf.flag("hive.transactional.concatenate.noblock");
    return planCompact(context, table, spec, { kind: "compact", type: "major", wait, properties: {} });
  }
  const values = spec && fullSpecValues(context, table, spec);
  const partition = values && server.catalog.partitions.get(table, values);
  if (isPartitioned(table) && !partition) {
    const missing = values ? "partition not found" : "no partition desc found";
    throw refusal(`source table ${table.tableName} is partitioned but ${missing}.`);
  }
  const obstacle = obstacleOf(table, (partition ?? table).sd);
  if (obstacle) throw refusal(`Concatenate/Merge ${obstacle}`);
  return {
    locks: locksOn(table, "EXCLUSIVE", values),
    run: () => rewriteFiles(context, table, partition),
  };
}
