import {
  isMaterializedView,
  isNonNative,
  isPartitioned,
  isTransactional,
  kindOf,
  LAST_DDL_TIME,
} from "../../../metastore/objects/kinds.js";
import { type Partition, qualifiedName, type Table, withParameters } from "../../../metastore/objects/objects.js";
import { asStale, type Holder } from "../../../metastore/objects/statistics-accuracy.js";
import { alteredBy, alterTable, assertReplicable, renameTable } from "../../../metastore/operations/alter-table.js";
import {
  addConstraints,
  assertParentsFound,
  constraintProblem,
  dropConstraint,
} from "../../../metastore/operations/constraints.js";
import { requireDatabase } from "../../../metastore/operations/databases.js";
import { alterPartition, cascadeColumns } from "../../../metastore/operations/partitions.js";
import { updateColumnStatistics } from "../../../metastore/operations/statistics.js";
import { assertWellPlaced } from "../../../metastore/operations/warehouse.js";
import type { Lock } from "../../../metastore/txn/locks.js";
import { FIRST_WRITE_ID_AFTER_CONVERSION, raiseNextWriteId } from "../../../metastore/txn/write-ids.js";
import { ddlError, HiveException, semanticError, UnsupportedError } from "../../../values/errors.js";
import type { AlterTable, ChangeOf, PartitionSpec, TableChange } from "../../ast/ddl.js";
import type { TableName } from "../../ast/query.js";
import type { Compiler, StatementContext, StatementPlan } from "../../compiler.js";
import { planCompact } from "../compact.js";
import { matchingPartitions, resolvePartition, specText, specValues } from "../partition-specs.js";
import { locksOn, needsWriteId, refOf, resolveQualified } from "../resolve.js";
import { assertNotSystem } from "../system/system-databases.js";
import { assertDynamicPartitioning } from "../write/target.js";
import { type ColumnChange, changedColumns, changedPartitionKeys } from "./alter-columns.js";
import { planAddPartitions, planDropPartitions, planRenamePartition } from "./alter-partitions.js";
import { validateKindChange, withProperties } from "./alter-properties.js";
import { assertBasicStatistics, statedColumn, statedStatistics } from "./alter-statistics.js";
import { changedStorage, type StorageChange } from "./alter-storage.js";
import { followColumns } from "./column-constraints.js";
import { planConcatenate } from "./concatenate.js";
import { planExchange } from "./exchange-partition.js";
import { withHive4WriteIdsAndLocks } from "./hive-4-alter-locks.js";
import { assertAlwaysFresh } from "./materialized-views.js";
import { withSerdeColumns } from "./serde-columns.js";
import { constraintsFrom } from "./table-constraints.js";
import { assertSafeName } from "./valid-names.js";

const TAKES_PARTIAL_SPEC = new Set<TableChange["kind"]>([
  "add-columns",
  "replace-columns",
  "change-column",
  "set-serde",
  "set-file-format",
  "update-statistics",
]);

function store({ server, session, conf }: StatementContext, before: Table, wanted: Table): void {
  const described = alteredBy(server, session.user, withSerdeColumns(server, wanted));
  if (before.temporary) {
    if (isTransactional(described)) throw new UnsupportedError("transactional temporary tables");
    session.temporaryTables.set(qualifiedName(before), described);
    return;
  }
  const after = validateKindChange(server, before, described, conf.flag("hive.strict.managed.tables"));
  if (after.sd.location !== before.sd.location) assertWellPlaced(server, requireDatabase(server, after.dbName), after);
  assertReplicable(server, before, after);
  if (kindOf(after) === "full-acid" && !isTransactional(before) && server.capabilities.perTableWriteIds) {
    raiseNextWriteId(server, after, FIRST_WRITE_ID_AFTER_CONVERSION);
  }
  alterTable(server, after);
}

const BEARS_ON_STATISTICS = new Set<TableChange["kind"]>([
  "set-location",
  "add-columns",
  "replace-columns",
  "change-column",
  "update-columns",
  "partition-column",
  "update-statistics",
  "update-column-statistics",
]);

/** Hive allocates a write id only for a change that bears on statistics, or that declares the table transactional. */
function takesWriteId(change: TableChange): boolean {
  if (change.kind !== "set-properties") return BEARS_ON_STATISTICS.has(change.kind);
  return Object.keys(change.properties).some((key) => /^(transactional(_properties)?|numRows|rawDataSize)$/.test(key));
}

function planChange(
  context: StatementContext,
  table: Table,
  change: TableChange,
  lock: Lock["type"],
  run: () => void,
  values?: readonly string[],
): StatementPlan {
  const tables = needsWriteId(context, table);
  return { writeIdsFor: takesWriteId(change) ? tables : [], locks: locksOn(table, lock, values), run };
}

function planRename(context: StatementContext, table: Table, name: TableName): StatementPlan {
  const to = refOf(context, name);
  assertSafeName("table", to.tableName);
  if (!context.server.catalog.databases.get(to.dbName))
    throw ddlError(
      `Unable to alter table. Unable to change partition or table. Database ${to.dbName} does not exist`,
      10072,
    );
  const { temporaryTables } = context.session;
  return {
    writeIdsFor: needsWriteId(context, table),
    locks: [table, { ...table, ...to }].flatMap((each) => locksOn(each, "EXCLUSIVE")),
    run: () => {
      if (!table.temporary) return renameTable(context.server, table, to, context.session.user);
      if (temporaryTables.has(qualifiedName(to)))
        throw new HiveException(`Cannot rename temporary table to ${qualifiedName(to)}: it already exists`);
      temporaryTables.delete(qualifiedName(table));
      temporaryTables.set(qualifiedName(to), { ...table, ...to });
    },
  };
}

/** The partitions that the statement names. Only some changes take a partial spec. */
function namedPartitions(
  context: StatementContext,
  table: Table,
  spec: PartitionSpec,
  change: TableChange,
): Partition[] {
  if (!specValues(context, table, spec).includes(undefined)) return [resolvePartition(context, table, spec)];
  if (!TAKES_PARTIAL_SPEC.has(change.kind))
    throw semanticError(
      10299,
      `Alter table partition type ${change.kind.replaceAll("-", " ")} does not allow partial partition spec`,
    );
  assertDynamicPartitioning(context, true);
  const partitions = matchingPartitions(context, table, spec);
  if (partitions.length === 0) throw semanticError(10006, `Partition not found ${specText(spec)}`);
  return partitions;
}

/** A change to the table itself, or to the partitions that the statement names: to all of them, or none. */
function planOnHolders(
  context: StatementContext,
  table: Table,
  { partition: spec, change }: AlterTable,
  lock: Lock["type"],
  changed: <T extends Holder>(holder: T) => T,
): StatementPlan {
  const { server, session } = context;
  if (!spec) return planChange(context, table, change, lock, () => store(context, table, changed(table)));
  const partitions = namedPartitions(context, table, spec, change);
  const run = (): void => {
    for (const after of partitions.map(changed)) alterPartition(server, table, alteredBy(server, session.user, after));
  };
  const locks = partitions.flatMap(({ values }) => locksOn(table, lock, values));
  return { ...planChange(context, table, change, lock, run), locks };
}

function planStorage(
  context: StatementContext,
  table: Table,
  statement: AlterTable,
  change: StorageChange,
): StatementPlan {
  const isShared = change.kind === "set-serde" && change.serde === undefined;
  return planOnHolders(context, table, statement, isShared ? "SHARED_READ" : "EXCLUSIVE", (holder) => ({
    ...holder,
    sd: changedStorage(context, table, holder.sd, change),
  }));
}

function planColumnStatistics(
  context: StatementContext,
  table: Table,
  { partition: spec }: AlterTable,
  change: ChangeOf<"update-column-statistics">,
): StatementPlan {
  if (table.temporary) throw new UnsupportedError("statistics of temporary tables");
  const field = statedColumn(table, change);
  const [partition] = spec ? namedPartitions(context, table, spec, change) : [];
  const run = (): void =>
    updateColumnStatistics(context.server, table, partition, [statedStatistics(field, change.properties)]);
  return planChange(context, table, change, "SHARED_READ", run, partition?.values);
}

/** ALTER TABLE ... TOUCH only renews transient_lastDdlTime, and logs an event for that. */
function planTouch(context: StatementContext, table: Table, { spec }: ChangeOf<"touch">): StatementPlan {
  const { server } = context;
  if (table.temporary) throw new UnsupportedError("TOUCH of a temporary table");
  const partition = spec && resolvePartition(context, table, spec);
  const run = (): void => {
    const now = { [LAST_DDL_TIME]: String(server.nowSeconds) };
    if (partition) alterPartition(server, table, withParameters(partition, now));
    else alterTable(server, withParameters(table, now));
  };
  return { locks: locksOn(table, "SHARED_READ", partition?.values), run };
}

function planColumns(
  context: StatementContext,
  table: Table,
  statement: AlterTable,
  change: ColumnChange,
): StatementPlan {
  const { server } = context;
  if (statement.partition) {
    if (change.cascade)
      throw semanticError(
        10300,
        `Alter table partition type ${change.kind.replace("-", " ")} does not support cascade`,
      );
    return planOnHolders(context, table, statement, "EXCLUSIVE", (holder) => ({
      ...holder,
      sd: { ...holder.sd, cols: changedColumns(table, change, context, holder) },
    }));
  }
  const { constraints } = server.catalog;
  if (change.cascade && !isPartitioned(table))
    throw semanticError(10410, "Alter table with non-partitioned table does not support cascade");
  return planChange(context, table, change, "EXCLUSIVE", () => {
    const cols = changedColumns(table, change, context);
    const after = withSerdeColumns(server, { ...table, sd: { ...table.sd, cols } });
    const existing = constraints.list(table);
    const isChange = change.kind === "change-column";
    const added = constraintsFrom(context, after, isChange ? change.constraints : [], existing);
    const rename = isChange ? { from: change.name, to: change.column.name } : undefined;
    const moveConstraints = followColumns(context, table, after, rename);
    for (const constraint of added) {
      const problem = constraintProblem(server, after, existing, constraint);
      if (problem) throw new HiveException(problem);
    }
    store(context, table, after);
    moveConstraints();
    if (change.cascade) cascadeColumns(server, after);
    if (added.length > 0) addConstraints(server, table, added);
  });
}

function assertApplies(table: Table, { view, change }: AlterTable): void {
  const isView = kindOf(table) === "view";
  if (isView && !view && change.kind !== "set-owner")
    throw semanticError(10131, "To alter a view you need to use the ALTER VIEW command.");
  if (view && !isView) throw semanticError(10132, "To alter a base table you need to use the ALTER TABLE command.");
  if (isNonNative(table) && !["set-properties", "unset-properties", "add-columns"].includes(change.kind)) {
    throw semanticError(
      10134,
      `ALTER TABLE can only be used for [ADDPROPS, DROPPROPS, ADDCOLS] to a non-native table ${table.tableName}`,
    );
  }
  const addsConstraint =
    change.kind === "change-column" ? change.constraints.length > 0 : change.kind.endsWith("-constraint");
  if (table.temporary && addsConstraint) throw new UnsupportedError("constraints on temporary tables");
}

function planAlter(context: StatementContext, table: Table, statement: AlterTable): StatementPlan {
  const { server } = context;
  const { change } = statement;
  switch (change.kind) {
    case "rename":
      return planRename(context, table, change.to);
    case "set-properties":
    case "unset-properties": {
      const after = withProperties(server, table, change);
      if (isMaterializedView(table)) assertAlwaysFresh(after.parameters);
      const isShared = change.kind === "set-properties" && isTransactional(after) === isTransactional(table);
      // The table is locked as what it will be afterwards, so an external table that becomes managed takes a lock.
      return {
        ...planChange(context, table, change, "SHARED_READ", () => store(context, table, after)),
        ...(!isTransactional(table) && kindOf(after) === "insert-only" && context.txn && { writeIdsFor: [after] }),
        locks: locksOn(after, isShared ? "SHARED_READ" : "EXCLUSIVE"),
      };
    }
    case "set-owner":
      return planChange(context, table, change, "SHARED_READ", () =>
        store(context, table, { ...table, owner: change.owner.name, ownerType: change.owner.type }),
      );
    case "set-location":
    case "set-file-format":
    case "set-serde":
    case "set-bucketing":
    case "set-bucket-count":
    case "not-sorted":
    case "set-skew":
    case "not-stored-as-directories":
      return planStorage(context, table, statement, change);
    case "add-columns":
    case "replace-columns":
    case "change-column":
    case "update-columns":
      return planColumns(context, table, statement, change);
    case "partition-column": {
      const partitionKeys = changedPartitionKeys(context, table, change);
      return planChange(context, table, change, "SHARED_READ", () =>
        store(context, table, { ...table, partitionKeys }),
      );
    }
    case "update-statistics":
      assertBasicStatistics(change.properties);
      return planOnHolders(context, table, statement, "SHARED_READ", (holder) =>
        asStale(withParameters(holder, change.properties)),
      );
    case "update-column-statistics":
      return planColumnStatistics(context, table, statement, change);
    case "add-constraint": {
      const added = constraintsFrom(context, table, [change.constraint], server.catalog.constraints.list(table));
      const run = (): void => {
        assertParentsFound(server, table, added);
        addConstraints(server, table, added);
      };
      return { locks: locksOn(table, "SHARED_READ"), run };
    }
    case "drop-constraint":
      return { locks: locksOn(table, "EXCLUSIVE"), run: () => dropConstraint(server, table, change.name) };
    case "add-partitions":
      return planAddPartitions(context, table, change);
    case "drop-partitions":
      return planDropPartitions(context, table, change);
    case "rename-partition":
      return planRenamePartition(context, table, statement.partition ?? [], change.to);
    case "compact":
      return planCompact(context, table, statement.partition, change);
    case "exchange-partition":
      return planExchange(context, table, change);
    case "touch":
      return planTouch(context, table, change);
    case "concatenate":
      return planConcatenate(context, table, statement.partition);
  }
}

export const compileAlterTable: Compiler<"alter-table"> = (context, statement) => {
  const { server } = context;
  const table = resolveQualified(context, statement.table);
  assertNotSystem(server, table.dbName);
  assertApplies(table, statement);
  const plan = planAlter(context, table, statement);
  return server.capabilities.everyAlterTakesWriteId
    ? withHive4WriteIdsAndLocks(context, table, statement.change, plan)
    : plan;
};
