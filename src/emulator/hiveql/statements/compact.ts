// ALTER TABLE ... COMPACT only queues a request. The cluster's own workers do the rest.
import { block, type Operation } from "../../../sim/operation.js";
import { findRequest, pendingRequestId, requestCompaction } from "../../compactor/queue.js";
import { HiveException, semanticError } from "../../errors.js";
import { isPartitioned, isTransactional } from "../../metastore/kinds.js";
import { qualifiedName, type Table } from "../../metastore/objects.js";
import { partitionName } from "../../metastore/partition-names.js";
import { textResult } from "../../result.js";
import type { AlterTable, PartitionSpec } from "../ast/ddl.js";
import type { Plan, StatementContext } from "../context.js";
import { matchingPartitions, resolveTable } from "./resolve.js";

function partitionToCompact(context: StatementContext, table: Table, spec?: PartitionSpec): string | undefined {
  if (!spec) {
    if (!isPartitioned(table)) return undefined;
    throw new HiveException("You must specify a partition to compact for partitioned tables", 10283);
  }
  const [partition, another] = matchingPartitions(context, table, spec);
  if (!partition) throw new HiveException("Invalid partition spec specified", 10214);
  if (another) throw new HiveException("Compaction can only be requested on one partition at a time.", 10284);
  return partitionName(table, partition.values);
}

export function compileCompact(context: StatementContext, statement: AlterTable): Plan {
  const { cluster } = context;
  const { change } = statement;
  if (change.kind !== "compact") throw new Error(`${change.kind} is not a compaction`);
  const table = resolveTable(context, statement.table);
  const type = change.type.toLowerCase();
  if (type !== "major" && type !== "minor") {
    throw semanticError(10282, "Invalid compaction type, supported values are 'major' and 'minor'");
  }
  return {
    *run(): Operation {
      if (!isTransactional(table) || table.temporary) {
        throw new HiveException(`Compaction is not allowed on non-ACID table ${qualifiedName(table)}`, 10286);
      }
      const partition = partitionToCompact(context, table, statement.partition);
      // As in Hive, a request that was already there is neither changed nor waited for.
      if (pendingRequestId(cluster, { table, partition }) !== undefined) return;
      const id = requestCompaction(cluster, table, partition, type, change.properties);
      if (!change.wait) return;
      yield block(() => (findRequest(cluster, id)?.state ?? "r") === "r", `a worker to finish compaction ${id}`);
    },
  };
}

const HEADINGS = {
  compactionid: "CompactionId",
  dbname: "Database",
  tabname: "Table",
  partname: "Partition",
  type: "Type",
  state: "State",
  workerid: "Worker",
  starttime: "Start Time",
  duration: "Duration(ms)",
  hadoopjobid: "HadoopJobId",
};

const ALL_COMPACTIONS = `
  SELECT CQ_ID, CQ_DATABASE, CQ_TABLE, CQ_PARTITION, iif(CQ_TYPE = 'a', 'MAJOR', 'MINOR'),
    CASE CQ_STATE WHEN 'i' THEN 'initiated' WHEN 'w' THEN 'working' ELSE 'ready for cleaning' END,
    CQ_WORKER_ID, CQ_START, NULL, CQ_HADOOP_JOB_ID FROM COMPACTION_QUEUE
  UNION ALL
  SELECT CC_ID, CC_DATABASE, CC_TABLE, CC_PARTITION, iif(CC_TYPE = 'a', 'MAJOR', 'MINOR'),
    CASE CC_STATE WHEN 's' THEN 'succeeded' WHEN 'f' THEN 'failed' ELSE 'attempted' END,
    CC_WORKER_ID, CC_START, CC_END - CC_START, CC_HADOOP_JOB_ID FROM COMPLETED_COMPACTIONS`;

export function compileShowCompactions({ cluster }: StatementContext): Plan {
  return {
    run: () => {
      const rows = cluster.backend
        .all<(string | number | null)[]>(ALL_COMPACTIONS)
        .map((row) => row.map((cell) => String(cell ?? " --- ")));
      return { ...textResult(Object.keys(HEADINGS), [Object.values(HEADINGS), ...rows]), headerRows: 1 };
    },
  };
}
