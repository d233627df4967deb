// For the replicator: the catalog's objects, the operations on them, and their events.

export type { MessageOf, NotificationEvent } from "../metastore/events/messages.js";
export { haveSameColumns } from "../metastore/objects/equality.js";
export {
  isMaterializedView,
  isNonNative,
  isPartitioned,
  isReplicationSource,
  isTransactional,
  isTrue,
  kindOf,
} from "../metastore/objects/kinds.js";
export {
  type ColumnStatistics,
  type Constraint,
  type Database,
  type FieldSchema,
  type HiveFunction,
  type Parameters,
  type Partition,
  qualifiedName,
  type StorageDescriptor,
  type Table,
  type TableRef,
  withLocation,
  withParameters,
} from "../metastore/objects/objects.js";
export { partitionName } from "../metastore/objects/partition-names.js";
export {
  BACKGROUND_ENABLED,
  BOOTSTRAP_DUMP_STATE,
  BOOTSTRAP_END_ID,
  CHECKPOINT,
  CUSTOM_LOCATION,
  CUSTOM_MANAGED_LOCATION,
  FAILOVER_ENDPOINT,
  FIRST_INCREMENTAL_PENDING,
  INCOMPATIBLE,
  isReplicationParameter,
  LAST_REPL_ID,
  LISTED_FILES,
  REPL_METRICS,
  SOURCE_OF_REPLICATION,
  TARGET_LAST_ID,
  TARGET_OF_REPLICATION,
  UNFINISHED_DUMP,
} from "../metastore/objects/repl-parameters.js";
export { asEmpty, asStale, type Holder } from "../metastore/objects/statistics-accuracy.js";
export { familyOf } from "../metastore/objects/statistics-families.js";
export {
  alterTable,
  followsRenames,
  renameTable,
  setTableParameters,
  touched,
} from "../metastore/operations/alter-table.js";
export {
  cmPath,
  cmRootOf,
  decodeFileEntry,
  deleteData,
  encodeFileEntry,
  type FileEntry,
  recycle,
} from "../metastore/operations/change-management.js";
export {
  addConstraints,
  assertParentsFound,
  constraintProblem,
  dropConstraint,
  isMetaException,
  isReplicatedKind,
} from "../metastore/operations/constraints.js";
export {
  alterDatabase,
  createDatabase,
  requireDatabase,
  setDatabaseParameters,
} from "../metastore/operations/databases.js";
export { dropDatabase } from "../metastore/operations/drop-database.js";
export {
  releaseReservedWriteIds,
  removeParametersUnlogged,
  unfinishedReplayedWrites,
} from "../metastore/operations/failover.js";
export { createFunction, dropFunction } from "../metastore/operations/functions.js";
export type { GuardingDump, Metastore } from "../metastore/operations/metastore.js";
export {
  addPartitions,
  alterPartition,
  defaultPartitionLocation,
  dropPartition,
  partitionsOrTable,
  renamePartition,
  setHolderParameters,
  setPartitionParameters,
} from "../metastore/operations/partitions.js";
export {
  accurateColumns,
  currentHolder,
  markStale,
  markStreamed,
  updateColumnStatistics,
} from "../metastore/operations/statistics.js";
export { createTable, dropTable, requireTable } from "../metastore/operations/tables.js";
export { logTruncate, truncateFiles } from "../metastore/operations/truncate.js";
export {
  defaultDatabaseLocation,
  defaultLocationUri,
  defaultTableLocation,
} from "../metastore/operations/warehouse.js";
export { awaitsFirstIncremental, isCatchingUp, remembersBootstrapEnd } from "../storage/compaction/targets.js";
