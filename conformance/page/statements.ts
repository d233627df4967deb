// The kinds of statement, by the names that users know. A new kind is a type error until it has a name here.

import type { TableChange } from "../../src/emulator/hiveql/ast/ddl.js";
import type { Statement } from "../../src/emulator/hiveql/ast/statement.js";
import { ALTER_TABLE_FEATURES, STATEMENT_FEATURES } from "../../src/emulator/hiveql/parser/unsupported.js";
import { tryParse } from "../../src/live/statement.js";

const STATEMENTS: Record<Exclude<Statement["kind"], "alter-table">, string> = {
  query: "SELECT",
  insert: "INSERT",
  "insert-directory": "INSERT OVERWRITE DIRECTORY",
  "multi-insert": "FROM ... INSERT ... INSERT",
  update: "UPDATE",
  delete: "DELETE",
  merge: "MERGE",
  "load-data": "LOAD DATA",
  export: "EXPORT",
  import: "IMPORT",
  analyze: "ANALYZE",
  "repl-dump": "REPL DUMP",
  "repl-load": "REPL LOAD",
  "repl-status": "REPL STATUS",
  explain: "EXPLAIN (of REPL LOAD only)",
  "create-database": "CREATE DATABASE",
  "alter-database": "ALTER DATABASE",
  "drop-database": "DROP DATABASE",
  "create-table": "CREATE TABLE",
  "create-view": "CREATE VIEW",
  "create-materialized-view": "CREATE MATERIALIZED VIEW",
  rebuild: "ALTER MATERIALIZED VIEW ... REBUILD",
  "set-rewrite": "ALTER MATERIALIZED VIEW ... ENABLE, DISABLE REWRITE",
  "show-materialized-views": "SHOW MATERIALIZED VIEWS",
  "create-scheduled-query": "CREATE SCHEDULED QUERY",
  "alter-scheduled-query": "ALTER SCHEDULED QUERY",
  "drop-scheduled-query": "DROP SCHEDULED QUERY",
  lock: "LOCK, UNLOCK",
  "create-macro": "CREATE TEMPORARY MACRO",
  "drop-macro": "DROP TEMPORARY MACRO",
  "reload-functions": "RELOAD FUNCTION",
  "drop-table": "DROP TABLE, VIEW",
  truncate: "TRUNCATE",
  msck: "MSCK",
  "create-function": "CREATE FUNCTION",
  "drop-function": "DROP FUNCTION",
  "start-transaction": "START TRANSACTION",
  commit: "COMMIT",
  rollback: "ROLLBACK",
  "abort-transactions": "ABORT TRANSACTIONS",
  "show-databases": "SHOW DATABASES",
  "show-tables": "SHOW TABLES",
  "show-views": "SHOW VIEWS",
  "show-table-extended": "SHOW TABLE EXTENDED",
  "show-partitions": "SHOW PARTITIONS",
  "show-columns": "SHOW COLUMNS",
  "show-functions": "SHOW FUNCTIONS",
  "show-tblproperties": "SHOW TBLPROPERTIES",
  "show-create-table": "SHOW CREATE TABLE",
  "show-create-database": "SHOW CREATE DATABASE",
  "show-transactions": "SHOW TRANSACTIONS",
  "show-compactions": "SHOW COMPACTIONS",
  "show-locks": "SHOW LOCKS",
  "describe-table": "DESCRIBE",
  "describe-database": "DESCRIBE DATABASE",
  use: "USE",
  set: "SET",
  reset: "RESET",
  dfs: "dfs",
};

const TABLE_CHANGES: Record<TableChange["kind"], string> = {
  rename: "RENAME",
  "set-properties": "SET TBLPROPERTIES",
  "unset-properties": "UNSET TBLPROPERTIES",
  "set-owner": "SET OWNER",
  "set-location": "SET LOCATION",
  "set-file-format": "SET FILEFORMAT",
  "set-serde": "SET SERDE",
  "add-columns": "ADD COLUMNS",
  "replace-columns": "REPLACE COLUMNS",
  "change-column": "CHANGE COLUMN",
  "update-columns": "UPDATE COLUMNS",
  "partition-column": "PARTITION COLUMN",
  "set-bucketing": "CLUSTERED BY, NOT CLUSTERED",
  "set-bucket-count": "INTO n BUCKETS",
  "not-sorted": "NOT SORTED",
  "set-skew": "SKEWED BY, NOT SKEWED",
  "not-stored-as-directories": "NOT STORED AS DIRECTORIES",
  "update-statistics": "UPDATE STATISTICS",
  "update-column-statistics": "UPDATE STATISTICS FOR COLUMN",
  "add-constraint": "ADD CONSTRAINT",
  "drop-constraint": "DROP CONSTRAINT",
  "add-partitions": "ADD PARTITION",
  "drop-partitions": "DROP PARTITION",
  "rename-partition": "RENAME PARTITION",
  "exchange-partition": "EXCHANGE PARTITION",
  touch: "TOUCH",
  concatenate: "CONCATENATE",
  compact: "COMPACT",
};

const altering = (change: string): string => `ALTER TABLE ... ${change}`;

export const EMULATED = [...Object.values(STATEMENTS), ...Object.values(TABLE_CHANGES).map(altering)];

export const REFUSED = [...new Set([...Object.values(STATEMENT_FEATURES), ...Object.values(ALTER_TABLE_FEATURES)])];

/** Nothing, for text that does not parse. A saved value is taken to be a number. */
export function statementName(sql: string): string | undefined {
  const statement = tryParse(sql.replace(/\$\{[\w.]+\}/g, "1").replace(/;\s*$/, ""));
  if (statement?.kind === "alter-table") return altering(TABLE_CHANGES[statement.change.kind]);
  return statement && STATEMENTS[statement.kind];
}
