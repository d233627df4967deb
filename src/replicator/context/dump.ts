import {
  type Database,
  isMaterializedView,
  isNonNative,
  isTransactional,
  type Metastore,
  qualifiedName,
  type Table,
} from "../../emulator/api/metastore.js";
import type { Transaction } from "../../emulator/api/txn.js";
import type { Conf } from "../../emulator/api/versions.js";
import type { ReplScope } from "../format/repl-scope.js";
import type { Layout } from "./layout.js";

/** What a REPL DUMP statement and its settings ask for. */
export interface DumpRequest {
  readonly source: Metastore;
  readonly conf: Conf;
  readonly layout: Layout;
  readonly scope: ReplScope;
  /** The scope of the previous dump, if this one replaces it. */
  readonly oldScope?: ReplScope;
  /** In a fail-back: the names of the tables that are sent whole. */
  readonly resent?: ReadonlySet<string>;
  /** Absent in a bootstrap. */
  readonly from?: number;
  readonly to?: number;
  readonly limit?: number;
  readonly metadataOnly: boolean;
  readonly includesExternal: boolean;
  /** External tables travel without their data. */
  readonly externalMetadataOnly: boolean;
  readonly includesAcid: boolean;
  readonly includesMaterializedViews: boolean;
  /** The two one-time switches of an incremental dump. */
  readonly bootstrapsExternal: boolean;
  readonly bootstrapsAcid: boolean;
  /** The dump may export transactional tables, so it waits for the older transactions. */
  readonly takesSnapshot: boolean;
}

/** A REPL DUMP that is running. */
export interface Dump extends DumpRequest {
  readonly directory: string;
  readonly txn: Transaction | undefined;
  /** The source's event id just before the dump's own transaction opened. */
  readonly startId: number;
  /**
   * The id that each table had at `startId`, by `db.table`. It tells a table from a later one of the same name. Empty
   * unless the dump may bootstrap tables.
   */
  readonly tableIds: ReadonlyMap<string, number | undefined>;
}

export interface DumpOutcome {
  readonly lastReplId: number;
  /** The tables picked for `_bootstrap`, as `db.table`. */
  readonly bootstrapped: readonly string[];
}

export function databasesOf({ source: { catalog }, scope }: Pick<DumpRequest, "source" | "scope">): Database[] {
  return catalog.databases
    .names()
    .filter((name) => scope.hasDatabase(name))
    .map((name) => catalog.databases.get(name) as Database);
}

/** Whether the dump covers tables of this one's kind. */
export function coversKindOf(request: DumpRequest, table: Table): boolean {
  if (isMaterializedView(table) && !request.includesMaterializedViews) return false;
  if (isTransactional(table)) return request.includesAcid;
  if (request.metadataOnly) return true;
  return !isNonNative(table) && (table.tableType !== "EXTERNAL_TABLE" || request.includesExternal);
}

/** Whether no rows of the table will reach the target. */
export function leavesOutRowsOf({ metadataOnly, externalMetadataOnly }: DumpRequest, { tableType }: Table): boolean {
  return metadataOnly || (externalMetadataOnly && tableType === "EXTERNAL_TABLE");
}

/** Whether the dump may export whole tables, even if it is incremental. */
export function mayBootstrapTables({ takesSnapshot, bootstrapsExternal }: DumpRequest): boolean {
  return takesSnapshot || bootstrapsExternal;
}

export function tableIdsOf(request: Pick<DumpRequest, "source" | "scope">): Map<string, number | undefined> {
  const { tables } = request.source.catalog;
  const all = databasesOf(request).flatMap(({ name }) => tables.list(name));
  return new Map(all.map((table) => [qualifiedName(table), tables.idOf(table)]));
}
