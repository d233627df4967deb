// What Hive 4 adds to `sys` and `information_schema` for scheduled queries and replication.
import type { Metastore } from "../../../metastore/operations/metastore.js";
import { REPLICATION_METRICS } from "../../../metastore/schema/schedule-tables.js";
import { queried } from "./sys.js";
import { columnList, type SystemDatabase, type SystemTable } from "./system-table.js";

const QUERY = "scheduled_query_id:bigint schedule_name enabled:boolean cluster_namespace schedule user query";
const METRIC = "scheduled_execution_id:bigint policy_name dump_execution_id:bigint metadata progress";

const METRIC_ROWS = `(SELECT RM_SCHEDULED_EXECUTION_ID AS scheduled_execution_id, RM_POLICY AS policy_name,
  RM_DUMP_EXECUTION_ID AS dump_execution_id, RM_METADATA AS metadata, RM_PROGRESS AS progress, MESSAGE_FORMAT
  FROM REPLICATION_METRICS)`;

const FAILOVER_ROWS = `(SELECT NAME AS db_name, PARAM_KEY AS db_repl_metrics_name, PARAM_VALUE AS db_repl_metrics_value
  FROM DBS JOIN DATABASE_PARAMS USING (DB_ID) WHERE PARAM_KEY LIKE 'repl_metrics%')`;

/** Unlike `replication_metrics_orig`, this view shows the progress uncompressed. */
const METRICS_VIEW: SystemTable = {
  columns: columnList(METRIC),
  rows: ({ backend }: Metastore) =>
    backend
      .table(REPLICATION_METRICS)
      .where()
      .map((row) => [row.executionId, row.policy, row.dumpExecutionId, row.metadata, row.progress].map(String)),
};

export const SCHEDULES_IN_SYS: SystemDatabase = new Map([
  ["scheduled_queries", queried(`${QUERY} next_execution:bigint active_execution_id:bigint`, "SCHEDULED_QUERIES")],
  [
    "scheduled_executions",
    queried(
      `scheduled_execution_id:bigint scheduled_query_id:bigint executor_query_id state start_time:int end_time:int
       error_message last_update_time:int`,
      "SCHEDULED_EXECUTIONS",
    ),
  ],
  ["replication_metrics_orig", queried(`${METRIC} message_format:varchar(16)`, METRIC_ROWS)],
  ["replication_metrics", METRICS_VIEW],
  [
    "replication_failover_failback_metrics",
    queried("db_name db_repl_metrics_name db_repl_metrics_value", FAILOVER_ROWS),
  ],
]);

function asTime(column: string): string {
  return `datetime(${column}, 'unixepoch') AS ${column}`;
}

export const SCHEDULES_IN_INFORMATION_SCHEMA: SystemDatabase = new Map([
  [
    "scheduled_queries",
    queried(
      `${QUERY} next_execution active_execution_id:bigint`,
      `(SELECT SCHEDULED_QUERY_ID, SCHEDULE_NAME, ENABLED, CLUSTER_NAMESPACE, SCHEDULE, USER, QUERY,
        ${asTime("NEXT_EXECUTION")}, ACTIVE_EXECUTION_ID FROM SCHEDULED_QUERIES)`,
    ),
  ],
  [
    "scheduled_executions",
    queried(
      `scheduled_execution_id:bigint schedule_name executor_query_id state start_time end_time elapsed:int error_message
       last_update_time start_time_since_epoch:int`,
      `(SELECT SCHEDULED_EXECUTION_ID, SCHEDULE_NAME, EXECUTOR_QUERY_ID, STATE, ERROR_MESSAGE,
        ${["START_TIME", "END_TIME", "LAST_UPDATE_TIME"].map(asTime)}, END_TIME - START_TIME AS elapsed,
        START_TIME AS start_time_since_epoch FROM SCHEDULED_EXECUTIONS JOIN SCHEDULED_QUERIES USING (SCHEDULED_QUERY_ID))`,
    ),
  ],
]);
