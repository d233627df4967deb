// Drops, renames, truncates and constraints. As in Hive, they apply at their own events, not at a commit.

import * as z from "zod";
import {
  CHECKPOINT,
  dropConstraint,
  dropPartition,
  dropTable,
  followsRenames,
  isCatchingUp,
  isTransactional,
  LISTED_FILES,
  logTruncate,
  type Partition,
  qualifiedName,
  renamePartition,
  renameTable,
  requireTable,
  setHolderParameters,
  type Table,
  type TableRef,
  truncateFiles,
} from "../../../emulator/api/metastore.js";
import { writeEmptyBase } from "../../../emulator/api/storage.js";
import { forgetTxnRecords } from "../../../emulator/api/txn.js";
import { HiveException, UnsupportedError } from "../../../emulator/api/values.js";
import { awaitsEvent, type Load, targetRefOf } from "../../context/load.js";
import { removalOf, shouldReplay } from "../../context/repl-state.js";
import { traceUndoneCopy } from "../../copy/external-data.js";
import { CONSTRAINT, TABLE, TABLE_REF } from "../../format/schemas.js";
import { advanceTableAtOnce } from "../../tables/last-repl-id.js";
import { loadConstraints } from "../../tables/load-objects.js";
import { isMirrored } from "../../tables/target-definition.js";
import {
  messageOf,
  oneCall,
  partitionAwaiting,
  type Replayer,
  shouldReplayOnTable,
  tableAwaiting,
} from "./replayer.js";

const VALUES = z.object({ values: z.array(z.string()) });
/** Of a TRUNCATE that wrote an empty base. */
const WRITE_ID = z.int().positive().optional();
const DROP_TABLE = z.object({ tableObj: TABLE });
const OF_TABLE = z.object({ tableObj: TABLE_REF });
const DROP_PARTITION = OF_TABLE.extend({ partitionValues: z.array(z.string()) });
const ALTER_TABLE = z.object({ tableObjBefore: TABLE_REF, tableObjAfter: TABLE_REF, writeId: WRITE_ID });
const RENAME_TABLE = ALTER_TABLE.extend({ tableObjAfter: TABLE });
const ALTER_PARTITION = OF_TABLE.extend({
  partitionObjBefore: VALUES,
  partitionObjAfter: VALUES,
  writeId: WRITE_ID,
}).refine(
  ({ partitionObjBefore, partitionObjAfter }) => partitionObjBefore.values.length === partitionObjAfter.values.length,
);
const ADD_CONSTRAINTS = z.object({ constraints: z.tuple([CONSTRAINT], CONSTRAINT) });
const DROP_CONSTRAINT = TABLE_REF.extend({ constraintName: z.string() });

/**
 * The drop or rename of a transactional table makes the source forget the name's write ids. So must the target, even
 * without the table.
 */
function forgetIfMissing(load: Load, dumped: Table, refs: readonly TableRef[], eventId: number): void {
  if (!isTransactional(dumped)) return;
  for (const ref of refs) {
    if (!load.target.catalog.tables.get(ref) && shouldReplayOnTable(load, ref, eventId))
      forgetTxnRecords(load.target, ref);
  }
}

/** Runs `drop`, of a table or partition, and traces it if that deleted an external table's mirrored files. */
function traceDrop(load: Load, table: Table, { sd }: Table | Partition, drop: () => void): void {
  const { inspector } = load.target;
  const exists = (): boolean => isMirrored(table) && inspector.knows(sd.location) && inspector.exists(sd.location);
  const existed = exists();
  drop();
  if (existed && !exists()) traceUndoneCopy(load, sd.location);
}

export const replayDropTable: Replayer = (load, event) => {
  const { target } = load;
  const { tableObj } = messageOf(event, DROP_TABLE);
  const ref = targetRefOf(load, tableObj);
  const drop = (): void => {
    const table = target.catalog.tables.get(ref);
    if (!table) forgetIfMissing(load, tableObj, [ref], event.id);
    else if (awaitsEvent(load, table, event.id))
      traceDrop(load, table, table, () => dropTable(target, table, { purge: true }));
    else {
      // A bootstrap has brought a later table of this name, so only the partitions from before the drop go.
      const older = target.catalog.partitions.list(table).filter((partition) => shouldReplay(partition, event.id));
      for (const { values } of older) dropPartition(target, table, values, true);
    }
  };
  return oneCall({ table: ref }, () => drop, false);
};

export const replayDropPartition: Replayer = (load, event) => {
  const { tableObj, partitionValues } = messageOf(event, DROP_PARTITION);
  const ref = targetRefOf(load, tableObj);
  return oneCall({ table: ref }, () => {
    const table = load.target.catalog.tables.get(ref);
    const partition = partitionAwaiting(load, table, partitionValues, event.id);
    const drop = (): void => dropPartition(load.target, ref, partitionValues, true);
    return table && partition && (() => traceDrop(load, table, partition, drop));
  });
};

export const replayRenameTable: Replayer = (load, event) => {
  const { tableObjBefore: before, tableObjAfter: after } = messageOf(event, RENAME_TABLE);
  if (load.dbName !== undefined && before.dbName !== after.dbName) {
    throw new HiveException(
      `Cannot replicate an event renaming a table across databases into a db level load ${before.dbName}->${after.dbName}`,
    );
  }
  const [from, to] = [targetRefOf(load, before), targetRefOf(load, after)];
  const rename = (): void => {
    // Hive 4 would move the mirrored directory to where the copies of external data do not go.
    if (followsRenames(load.target, requireTable(load.target, from)))
      throw new UnsupportedError("the replay of a translated table's rename");
    renameTable(load.target, from, to);
    // A load that names no database goes by the tables' `repl.last.id` alone. If the renamed table kept its old id, a
    // retried load would replay on it the earlier events of its new name.
    const effect = `renamed ${qualifiedName(from)} to ${to.tableName} before it stamped the table`;
    if (load.dbName === undefined && !load.target.departs("rename-stamped-late", effect))
      advanceTableAtOnce(load.target, { table: to }, event.id);
  };
  return oneCall({ table: to }, () =>
    tableAwaiting(load, before, event.id) ? rename : () => forgetIfMissing(load, after, [from, to], event.id),
  );
};

export const replayRenamePartition: Replayer = (load, event) => {
  const { tableObj, partitionObjBefore: before, partitionObjAfter: after } = messageOf(event, ALTER_PARTITION);
  const ref = targetRefOf(load, tableObj);
  return oneCall({ table: ref, partitions: [after.values] }, () => {
    const partition = partitionAwaiting(load, tableAwaiting(load, tableObj, event.id), before.values, event.id);
    return partition && (() => renamePartition(load.target, ref, before.values, after.values));
  });
};

function truncate(load: Load, table: Table, partition: Partition | undefined, writeId: number | undefined): void {
  const { target } = load;
  if (isMirrored(table)) traceUndoneCopy(load, (partition ?? table).sd.location);
  if (writeId === undefined) truncateFiles(target, table, partition);
  else writeEmptyBase(target, table, partition, writeId);
  logTruncate(target, table, partition?.values, writeId);
  // While the target catches up with its bootstrap, the truncate may remove deltas that later commits put back. Without
  // its checkpoint the table counts as half loaded, so the compactor leaves it alone.
  const keys = isCatchingUp(target, table) ? [LISTED_FILES, CHECKPOINT] : [LISTED_FILES];
  const stale = keys.filter((key) => key in (partition ?? table).parameters);
  if (stale.length > 0) setHolderParameters(target, table, partition, removalOf(stale));
}

export const replayTruncateTable: Replayer = (load, event) => {
  const { tableObjAfter: dumped, writeId } = messageOf(event, ALTER_TABLE);
  return oneCall({ table: targetRefOf(load, dumped) }, () => {
    const table = tableAwaiting(load, dumped, event.id);
    return table && (() => truncate(load, table, undefined, writeId));
  });
};

export const replayTruncatePartition: Replayer = (load, event) => {
  const { tableObj, partitionObjAfter, writeId } = messageOf(event, ALTER_PARTITION);
  return oneCall({ table: targetRefOf(load, tableObj), partitions: [partitionObjAfter.values] }, () => {
    const table = tableAwaiting(load, tableObj, event.id);
    const partition = partitionAwaiting(load, table, partitionObjAfter.values, event.id);
    return table && partition && (() => truncate(load, table, partition, writeId));
  });
};

export const replayAddConstraints: Replayer = (load, event) => {
  const { constraints } = messageOf(event, ADD_CONSTRAINTS);
  const [dumped] = constraints;
  return oneCall(
    { table: targetRefOf(load, dumped) },
    () => tableAwaiting(load, dumped, event.id) && (() => loadConstraints(load, constraints)),
  );
};

export const replayDropConstraint: Replayer = (load, event) => {
  const { target } = load;
  const { constraintName, ...dumped } = messageOf(event, DROP_CONSTRAINT);
  return oneCall({ table: targetRefOf(load, dumped) }, () => {
    const table = tableAwaiting(load, dumped, event.id);
    const exists = table && target.catalog.constraints.list(table).some(({ name }) => name === constraintName);
    return exists && (() => dropConstraint(target, table, constraintName));
  });
};
