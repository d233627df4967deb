// The settings that make Hive refuse a query as unsafe or too costly.

import type { Table } from "../../metastore/objects/objects.js";
import { GENERIC_ERROR, type HiveError, semanticError, UnsupportedError } from "../../values/errors.js";
import type { Conf } from "../../versions/conf.js";
import type { StatementContext } from "../compiler.js";
import type { QueryPlan, Scan } from "../query/plan.js";

type StrictCheck = "bucketing" | "cartesian.product" | "no.partition.filter" | "orderby.no.limit" | "type.safety";

/** Once `hive.mapred.mode` is set, it outranks the setting of each check. */
export function isStrict(conf: Conf, check: StrictCheck): boolean {
  const mode = conf.raw("hive.mapred.mode");
  return mode === undefined ? conf.flag(`hive.strict.checks.${check}`) : mode === "strict";
}

/** `what` is for the error that names the check's setting. A version without such settings has `code` and `text`. */
const REFUSALS = {
  "orderby.no.limit": {
    what: "Order by-s without limit",
    code: 10051,
    text: "In strict mode, if ORDER BY is specified, LIMIT must also be specified",
  },
  "cartesian.product": {
    what: "Cartesian products",
    code: 10052,
    text: "In strict mode, cartesian product is not allowed. Set hive.mapred.mode=nonstrict to allow it.",
  },
  "no.partition.filter": {
    what: "Queries against partitioned tables without a partition filter",
    code: 10041,
    text: "No partition predicate found",
  },
};

function refusal({ server }: StatementContext, check: keyof typeof REFUSALS, table?: string): HiveError {
  const { what, code, text } = REFUSALS[check];
  const place = table === undefined ? "" : ` for Table "${table}"`;
  if (!server.capabilities.strictCheckSettings) return semanticError(code, text + place);
  const remedy = `Set hive.strict.checks.${check} to false, and hive.mapred.mode to anything but 'strict'.`;
  const detail = place && ` No partition predicate${place}`;
  return semanticError(GENERIC_ERROR, `${what} are disabled for safety reasons. ${remedy}${detail}`);
}

export function assertStrictChecks(context: StatementContext, plan: QueryPlan): void {
  const { conf } = context;
  if (isStrict(conf, "orderby.no.limit") && plan.ordersWithoutLimit) throw refusal(context, "orderby.no.limit");
  if (isStrict(conf, "cartesian.product") && plan.hasCartesianProduct()) throw refusal(context, "cartesian.product");
  const unfiltered = plan.scans.find((scan) => scan.table.partitionKeys.length > 0 && scan.keyConditions === 0);
  if (unfiltered && isStrict(conf, "no.partition.filter"))
    throw refusal(context, "no.partition.filter", unfiltered.table.name);
}

const PARTITION_LIMIT = "hive.metastore.limit.partition.request";

/** `count` gives the number of partitions that are left after pruning. */
export function assertPartitionLimit(conf: Conf, table: Table, scan: Scan, count: () => number): void {
  const limit = conf.number(PARTITION_LIMIT);
  if (limit < 0 || count() <= limit) return;
  // Hive also prunes through a join's keys, a UNION and a GROUP BY, so it may read fewer.
  if (scan.keyConditions > scan.partitionFilters.length)
    throw new UnsupportedError(`${PARTITION_LIMIT} with this condition on the partition keys of ${table.tableName}`);
  const text = `Number of partitions scanned (=${count()}) on table '${table.tableName}' exceeds limit (=${limit}).`;
  throw semanticError(GENERIC_ERROR, `MetaException(message:${text} The setting is ${PARTITION_LIMIT}.)`);
}
