// The write ids and locks that ALTER TABLE takes in Hive 4, where they differ from Hive 3's.

import { isTransactional } from "../../../metastore/objects/kinds.js";
import type { Table } from "../../../metastore/objects/objects.js";
import type { Lock } from "../../../metastore/txn/locks.js";
import type { TableChange } from "../../ast/ddl.js";
import type { StatementContext, StatementPlan } from "../../compiler.js";
import { locksOn, needsWriteId } from "../resolve.js";

const AS_IN_HIVE_3 = new Set<TableChange["kind"]>([
  "set-properties",
  "unset-properties",
  "compact",
  "exchange-partition",
]);

function tableLock(table: Table, change: TableChange): Lock["type"] | undefined {
  switch (change.kind) {
    case "set-owner":
    case "add-constraint":
      return "EXCLUSIVE";
    case "drop-constraint":
      return isTransactional(table) ? "SHARED_WRITE" : undefined;
    case "add-partitions":
      return change.ifNotExists ? "SHARED_WRITE" : undefined;
    default:
      return undefined;
  }
}

export function withHive4WriteIdsAndLocks(
  context: StatementContext,
  table: Table,
  change: TableChange,
  plan: StatementPlan,
): StatementPlan {
  if (AS_IN_HIVE_3.has(change.kind)) return plan;
  if (change.kind === "touch") return { ...plan, locks: [] };
  const lock = tableLock(table, change);
  return { ...plan, writeIdsFor: needsWriteId(context, table), ...(lock && { locks: locksOn(table, lock) }) };
}
