// For the replicator: sessions, parsed statements, and the planning that EXPORT and IMPORT share with other statements.

export type { PartitionSpec } from "../hiveql/ast/ddl.js";
export type { ReplDump, ReplLoad, ReplPattern, ReplStatement, ReplStatus } from "../hiveql/ast/statement.js";
export type { Compiler, StatementContext } from "../hiveql/compiler.js";
export { compileFailure, inTransaction } from "../hiveql/driver.js";
export type { HiveServer } from "../hiveql/hive-server.js";
export type { ReplHandler } from "../hiveql/repl-handler.js";
export { Session } from "../hiveql/session.js";
export type { SessionState } from "../hiveql/session-state.js";
export { traceIfIgnored } from "../hiveql/statements/commands/settings.js";
export { validateTransactional, withKind } from "../hiveql/statements/ddl/table-kind.js";
export { assertSafeName } from "../hiveql/statements/ddl/valid-names.js";
export { matchingPartitions } from "../hiveql/statements/partition-specs.js";
export {
  assertUndisturbed,
  findTable,
  locksOn,
  needsWriteId,
  refOf,
  resolveDatabase,
  resolveTable,
  sharedDatabaseLock,
  txnFor,
} from "../hiveql/statements/resolve.js";
export { type PartitionOutput, publish } from "../hiveql/statements/write/publish.js";
export { point } from "../runtime/points.js";
