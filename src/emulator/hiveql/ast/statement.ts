import type { DdlStatement, PartitionSpec, Properties, StorageClause } from "./ddl.js";
import type { Expression, Query, Source, TableName } from "./query.js";
import type { ScheduledQueryStatement } from "./scheduled-query.js";

export interface Assignment {
  readonly column: string;
  readonly value: Expression;
}

export type MergeBranch =
  | { readonly kind: "update"; readonly condition?: Expression; readonly assignments: readonly Assignment[] }
  | { readonly kind: "delete"; readonly condition?: Expression }
  | {
      readonly kind: "insert";
      readonly condition?: Expression;
      readonly columns?: readonly string[];
      readonly values: readonly Expression[];
    };

/** A WITH or FROM that leads the statement is folded into `query`. */
export type Insert =
  | {
      readonly kind: "insert";
      readonly table: TableName;
      readonly overwrite: boolean;
      readonly ifNotExists: boolean;
      readonly partition?: PartitionSpec;
      readonly columns?: readonly string[];
      readonly query: Query;
    }
  | {
      readonly kind: "insert-directory";
      readonly local: boolean;
      readonly path: string;
      readonly storage: StorageClause;
      readonly query: Query;
    };

export type WriteStatement =
  | Insert
  /** FROM ... INSERT ... INSERT. The queries all hold the same `Source` node. */
  | { readonly kind: "multi-insert"; readonly inserts: readonly Insert[] }
  | {
      readonly kind: "update";
      readonly table: TableName;
      readonly assignments: readonly Assignment[];
      readonly where?: Expression;
    }
  | { readonly kind: "delete"; readonly table: TableName; readonly where?: Expression }
  | {
      readonly kind: "merge";
      readonly table: TableName;
      readonly alias?: string;
      readonly source: Source;
      readonly on: Expression;
      readonly branches: readonly MergeBranch[];
    }
  | {
      readonly kind: "load-data";
      readonly local: boolean;
      readonly path: string;
      readonly overwrite: boolean;
      readonly table: TableName;
      readonly partition?: PartitionSpec;
    }
  | { readonly kind: "export"; readonly table: TableName; readonly partition?: PartitionSpec; readonly path: string }
  | {
      readonly kind: "import";
      readonly table?: TableName;
      readonly external: boolean;
      readonly partition?: PartitionSpec;
      readonly path: string;
      readonly location?: string;
    }
  | {
      readonly kind: "analyze";
      readonly table: TableName;
      readonly partition?: PartitionSpec;
      readonly noScan?: boolean;
      /** FOR COLUMNS; empty means all of them. */
      readonly columns?: readonly string[];
    };

export type ShowStatement =
  | { readonly kind: "show-databases"; readonly pattern?: string }
  | {
      readonly kind: "show-tables" | "show-views" | "show-materialized-views";
      readonly database?: string;
      readonly pattern?: string;
    }
  | {
      readonly kind: "show-table-extended";
      readonly database?: string;
      readonly pattern: string;
      readonly partition?: PartitionSpec;
    }
  | { readonly kind: "show-partitions"; readonly table: TableName; readonly partition?: PartitionSpec }
  | { readonly kind: "show-columns"; readonly table: TableName; readonly pattern?: string }
  | { readonly kind: "show-functions"; readonly pattern?: string }
  | { readonly kind: "show-tblproperties"; readonly table: TableName; readonly key?: string }
  | { readonly kind: "show-create-table"; readonly table: TableName }
  | { readonly kind: "show-create-database"; readonly name: string }
  | { readonly kind: "show-transactions" }
  | { readonly kind: "show-compactions" }
  | {
      readonly kind: "show-locks";
      readonly database?: string;
      readonly table?: TableName;
      readonly partition?: PartitionSpec;
    }
  | {
      readonly kind: "describe-table";
      readonly mode: "plain" | "formatted" | "extended";
      readonly table: TableName;
      readonly partition?: PartitionSpec;
      readonly column?: string;
    }
  | { readonly kind: "describe-database"; readonly name: string; readonly extended: boolean };

/** `db`, `db.'include'` or `db.'include'.'exclude'`; HDP 2.6.5 has `db.table` instead. */
export interface ReplPattern {
  readonly database: string;
  readonly include?: string;
  readonly exclude?: string;
  readonly table?: string;
}

export interface ReplDump {
  readonly kind: "repl-dump";
  readonly pattern: ReplPattern;
  readonly replace?: ReplPattern;
  readonly from?: number;
  readonly to?: number;
  readonly limit?: number;
  readonly with?: Properties;
}

export interface ReplLoad {
  readonly kind: "repl-load";
  /** Set when the statement follows EXPLAIN. */
  readonly explains?: boolean;
  readonly database?: string;
  readonly table?: string;
  /** HDP names the dump by its path. */
  readonly path?: string;
  /** Hive 4 names what was dumped. */
  readonly origin?: ReplPattern;
  readonly with?: Properties;
}

export interface ReplStatus {
  readonly kind: "repl-status";
  readonly database: string;
  readonly table?: string;
  readonly with?: Properties;
}

export type ReplStatement = ReplDump | ReplLoad | ReplStatus;

export type Statement =
  | Query
  | WriteStatement
  | DdlStatement
  | ShowStatement
  | ReplStatement
  | ScheduledQueryStatement
  | { readonly kind: "use"; readonly database: string; readonly typed: string }
  | { readonly kind: "abort-transactions"; readonly ids: readonly number[] }
  | { readonly kind: "start-transaction" }
  | { readonly kind: "commit" }
  | { readonly kind: "rollback" }
  | { readonly kind: "explain"; readonly statement: Statement }
  /** SET, SET key, SET key=value. HiveServer2 handles these three before its parser. */
  | { readonly kind: "set"; readonly key?: string; readonly value?: string }
  | { readonly kind: "reset"; readonly keys: readonly string[] }
  | { readonly kind: "dfs"; readonly args: readonly string[] };

export type StatementOf<K extends Statement["kind"]> = Statement & { readonly kind: K };

export function isReplStatement(statement: Statement): statement is ReplStatement {
  return statement.kind === "repl-dump" || statement.kind === "repl-load" || statement.kind === "repl-status";
}
