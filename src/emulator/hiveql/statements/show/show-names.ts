// The SHOW statements that list names or properties.

import { matchesLikePattern } from "../../../../collections/wildcards.js";
import { isMaterializedView, isPartitioned, kindOf } from "../../../metastore/objects/kinds.js";
import { matching } from "../../../metastore/objects/name-patterns.js";
import { qualifiedName } from "../../../metastore/objects/objects.js";
import { partitionName } from "../../../metastore/objects/partition-names.js";
import { columnNames } from "../../../metastore/stores/constraints.js";
import { HiveException, UnsupportedError } from "../../../values/errors.js";
import type { Compiler, StatementContext } from "../../compiler.js";
import { functionNamesOf } from "../../functions/builtins.js";
import { matchingPartitions } from "../partition-specs.js";
import { resolveDatabase, resolveQualified, resolveTable } from "../resolve.js";
import { systemDatabase } from "../system/system-databases.js";
import { withErasureCount } from "./describe-statistics.js";
import { linesOf, listing, showing } from "./listing.js";

/** The names that the pattern of a SHOW statement matches, in order. */
export function matchingNames(
  { server }: StatementContext,
  names: readonly string[],
  pattern: string | undefined,
): string[] {
  if (!server.capabilities.showsByLike || pattern === undefined) return matching(names, pattern);
  return names.filter((name) => matchesLikePattern(name, pattern)).sort();
}

export const compileShowDatabases: Compiler<"show-databases"> = (context, { pattern }) =>
  showing(linesOf("database_name", matchingNames(context, context.server.catalog.databases.names(), pattern)));

/** A database's table names, with its views and this connection's temporary tables. */
export function tableNames({ server, session }: StatementContext, dbName: string): string[] {
  const temporary = [...session.temporaryTables.values()].filter((table) => table.dbName === dbName);
  return [...new Set([...server.catalog.tables.names(dbName), ...temporary.map((table) => table.tableName)])];
}

function systemNames({ server, session }: StatementContext, dbName = session.database): string[] | undefined {
  const database = systemDatabase(server, dbName);
  return database && [...database.keys()];
}

export const compileShowTables: Compiler<"show-tables"> = (context, { database, pattern }) =>
  showing(
    linesOf(
      "tab_name",
      matchingNames(
        context,
        systemNames(context, database) ?? tableNames(context, resolveDatabase(context, database).name),
        pattern,
      ),
    ),
  );

export const compileShowViews: Compiler<"show-views"> = (context, { database, pattern }) => {
  const tables = context.server.catalog.tables.list(resolveDatabase(context, database).name);
  const names = tables.filter((table) => kindOf(table) === "view").map((view) => view.tableName);
  return showing(linesOf("tab_name", matchingNames(context, names, pattern)));
};

export const compileShowMaterializedViews: Compiler<"show-materialized-views"> = (context, { database, pattern }) => {
  if (context.server.capabilities.showsIncrementalRebuild)
    throw new UnsupportedError("SHOW MATERIALIZED VIEWS on Hive 4");
  const rows = context.server.catalog.tables
    .list(resolveDatabase(context, database).name)
    .filter((table) => isMaterializedView(table) && matching([table.tableName], pattern).length > 0)
    .map(({ tableName, rewriteEnabled }) => [tableName, rewriteEnabled ? "Yes" : "No", "Manual refresh"]);
  const heading = rows.length > 0 ? [["# MV Name", "Rewriting Enabled", "Mode"]] : [];
  return showing(listing(["mv_name", "rewrite_enabled", "mode"], [...heading, ...rows]));
};

export const compileShowPartitions: Compiler<"show-partitions"> = (context, statement) => {
  const table = resolveTable(context, statement.table);
  const partitions =
    isPartitioned(table) || statement.partition
      ? matchingPartitions(context, table, statement.partition ?? [])
      : undefined;
  return {
    run: () => {
      if (!partitions) throw new HiveException(`Table ${statement.table.name} is not a partitioned table`, 10241);
      return linesOf("partition", partitions.map(({ values }) => partitionName(table, values)).sort());
    },
  };
};

export const compileShowColumns: Compiler<"show-columns"> = (context, { table, pattern }) => {
  const names = columnNames(resolveTable(context, table));
  const sorted = matching(names, pattern);
  const { sortsShowColumns } = context.server.capabilities;
  return showing(linesOf("field", sortsShowColumns ? sorted : names.filter((name) => sorted.includes(name))));
};

export const compileShowFunctions: Compiler<"show-functions"> = (context, { pattern }) => {
  const {
    server: { catalog, profile },
    session,
  } = context;
  const temporary = [...session.temporaryFunctions, ...session.macros.keys()];
  const created = catalog.databases
    .names()
    .flatMap((dbName) => catalog.functions.list(dbName).map(({ functionName }) => `${dbName}.${functionName}`));
  return showing(
    linesOf(
      "tab_name",
      matchingNames(context, [...functionNamesOf(profile.builtins), ...created, ...temporary], pattern),
    ),
  );
};

export const compileShowTblproperties: Compiler<"show-tblproperties"> = (context, { table: name, key }) => {
  const table = resolveQualified(context, name);
  const parameters = new Map(Object.entries(withErasureCount(context.server, table).parameters));
  const isNamed = key !== undefined && parameters.has(key) && context.server.capabilities.showsPropertyRows;
  const rows =
    key === undefined || isNamed
      ? (isNamed ? [key] : [...parameters.keys()].sort()).map((each) => [each, parameters.get(each) as string])
      : [[parameters.get(key) ?? `Table ${qualifiedName(table)} does not have property: ${key}`, null]];
  return showing(listing(["prpt_name", "prpt_value"], rows));
};
