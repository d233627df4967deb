// What the planning of a statement works from, and what it gives.
import type { Cluster } from "../../../emulator/cluster/cluster.js";
import {
  isMaterializedView,
  isPartitioned,
  isTransactional,
  kindOf,
} from "../../../emulator/metastore/objects/kinds.js";
import type { Table } from "../../../emulator/metastore/objects/objects.js";
import type { ModelWork, Shape } from "../../model/work.js";
import { TableSql } from "./table-sql.js";

/** The source database at the moment of a statement. */
export interface Site {
  readonly cluster: Cluster;
  readonly database: string;
  /** Makes new names unique. */
  readonly serial: number;
}

/** What a statement does to one table. */
export interface Effect {
  readonly work: ModelWork;
  readonly shape: Shape;
}

export interface PlannedStatement extends Effect {
  readonly sql: string;
  /** What a multi-insert does to its second table. */
  readonly also?: Effect;
  /** A file that the statement needs. */
  readonly file?: { readonly put: string; readonly text: string };
  /** A statement that must succeed first. It changes no table. */
  readonly prelude?: string;
  /** Hive refuses the statement for some tables, and the operator finds out by trying. */
  readonly isRefusable?: boolean;
}

/** A statement on a table that exists, and whose shape is therefore known. */
export type Rendered = Omit<PlannedStatement, "shape">;

export function tableAt({ cluster, database }: Site, tableName: string | undefined): TableSql | undefined {
  const table = tableName === undefined ? undefined : cluster.catalog.tables.get({ dbName: database, tableName });
  return table && new TableSql(cluster, table);
}

/** A view, materialized or not, has actions of its own. */
export function takesStatements(table: Table): boolean {
  return kindOf(table) !== "view" && !isMaterializedView(table);
}

export function shapeOf(table: Table): Shape {
  return {
    isTransactional: isTransactional(table),
    isPartitioned: isPartitioned(table),
    isExternal: kindOf(table) === "external",
  };
}

export function truncation({ conf }: Cluster, table: string, p?: string): ModelWork {
  return { op: "truncate", table, p, writesBase: conf.flag("hive.acid.truncate.usebase") };
}

export function speaksHive1({ profile }: Cluster): boolean {
  return profile.grammar === "hive-1.2";
}
