// A materialized view is a table that remembers its query. No other query is ever rewritten to read it.

import { isMaterializedView, isPartitioned, isTransactional, kindOf } from "../../../metastore/objects/kinds.js";
import { qualifiedName, type Table, withParameters } from "../../../metastore/objects/objects.js";
import { alterTable } from "../../../metastore/operations/alter-table.js";
import { FILE_FORMATS } from "../../../storage/formats.js";
import { GENERIC_ERROR, HiveException, semanticError, UnsupportedError, uncodedError } from "../../../values/errors.js";
import { isEmulatedFailure } from "../../../values/failures.js";
import { quoteName } from "../../../values/quote-name.js";
import type { CreateMaterializedView, Properties } from "../../ast/ddl.js";
import type { Query, TableName } from "../../ast/query.js";
import { type Compiler, NOTHING_TO_DO, type StatementContext } from "../../compiler.js";
import { parseQuery } from "../../parser/parse.js";
import { planQuery } from "../../query/planner.js";
import { prepareQuery } from "../prepared-query.js";
import { environmentOf } from "../query-environment.js";
import { locksOn, needsWriteId, refOf, resolveDatabase, resolveQualified } from "../resolve.js";
import { insertRows } from "../write/insert.js";
import { insertLocks, prepareRows, rowTypes } from "../write/target.js";
import { planCreateAsSelect } from "./create-table.js";
import { expandView } from "./create-view.js";
import { formatFrom, NO_STORAGE } from "./storage.js";
import { partitionSelected } from "./table-definition.js";
import { newParameters, normalizeProperties } from "./table-kind.js";
import { assertSafeName } from "./valid-names.js";

function queryOf(view: Table): Query {
  return parseQuery(view.viewExpandedText ?? "");
}

/** The tables that its query reads, through any views. */
function tablesUsedBy(context: StatementContext, view: Table): Table[] {
  const read = new Map<string, Table>();
  planQuery(queryOf(view), environmentOf(context, read));
  return [...read.values()].filter((table) => kindOf(table) !== "view");
}

export function assertUnusedByMaterializedViews(context: StatementContext, table: Table): void {
  const usesTable = (view: Table): boolean => {
    try {
      return tablesUsedBy(context, view).map(qualifiedName).includes(qualifiedName(table));
    } catch (error) {
      // A view whose query no longer compiles, as on a replica with another name, holds on to nothing.
      if (isEmulatedFailure(error)) return false;
      throw error;
    }
  };
  if (!context.server.catalog.tables.materializedViews().some(usesTable)) return;
  throw new HiveException(
    "Cannot drop table since it is used by at least one materialized view definition. Please drop any materialized view that uses the table before dropping it",
  );
}

/** Hive tells from write ids whether a view is up to date, so it rewrites only over transactional tables. */
function assertRewritable(context: StatementContext, view: Table): void {
  if (tablesUsedBy(context, view).every(isTransactional)) return;
  throw semanticError(
    GENERIC_ERROR,
    "Automatic rewriting for materialized view cannot be enabled if the materialized view uses non-transactional tables",
  );
}

/** Hive answers queries from a stale view within this window, so rewriting would show in their results. */
export function assertAlwaysFresh(properties: Properties): void {
  if (!/^0+\D*$/.test(properties["rewriting.time.window"] ?? "0"))
    throw new UnsupportedError("queries that a stale materialized view answers (rewriting.time.window)");
}

function defineMaterializedView(context: StatementContext, statement: CreateMaterializedView): Table {
  const { server, session } = context;
  const { storage, location, partitionedByNames, rewriteEnabled } = statement;
  if (storage.handler !== undefined) throw new UnsupportedError("materialized views with a storage handler");
  assertAlwaysFresh(statement.properties);
  const { expanded, selected } = expandView(context, statement, new Map());
  const { cols, partitionKeys } = partitionSelected(selected, partitionedByNames);
  if (cols.length === 0) throw semanticError(10092, "At least one non-partitioning column must be present in view");
  // REBUILD inserts by position, so the text lists the partition columns last.
  const names = [...cols, ...partitionKeys].map(({ name }) => quoteName(name));
  const reordered = `SELECT ${names.join(", ")} FROM (${expanded}) ${quoteName(statement.view.name)}`;
  return withParameters<Table>(
    {
      ...refOf(context, statement.view),
      tableType: "MATERIALIZED_VIEW",
      owner: session.user,
      ownerType: "USER",
      createTime: server.nowSeconds,
      sd: {
        ...NO_STORAGE,
        ...formatFrom(storage, FILE_FORMATS.orc),
        cols,
        location: location === undefined ? "" : server.hdfs.qualify(location),
        serdeParameters: { ...storage.serdeProperties },
      },
      partitionKeys,
      parameters: newParameters(server),
      viewOriginalText: statement.text,
      viewExpandedText: partitionKeys.length > 0 ? reordered : expanded,
      rewriteEnabled,
    },
    { comment: statement.comment, ...normalizeProperties(statement.properties) },
  );
}

export const compileCreateMaterializedView: Compiler<"create-materialized-view"> = (context, statement) => {
  const ref = refOf(context, statement.view);
  assertSafeName("table", ref.tableName);
  resolveDatabase(context, ref.dbName);
  if (context.server.catalog.tables.get(ref)) {
    if (statement.ifNotExists) return NOTHING_TO_DO;
    throw uncodedError(10073, `Table already exists: ${qualifiedName(ref)}`);
  }
  const view = defineMaterializedView(context, statement);
  if (view.rewriteEnabled) assertRewritable(context, view);
  return planCreateAsSelect(context, view, prepareQuery(context, queryOf(view)));
};

function resolveMaterializedView(context: StatementContext, name: TableName): Table {
  const view = resolveQualified(context, name);
  if (isMaterializedView(view)) return view;
  throw uncodedError(10412, `Rebuild command only valid for materialized views, and ${qualifiedName(view)} is none`);
}

/** An INSERT OVERWRITE of the view's query. Hive's incremental rebuild gives the same rows. */
export const compileRebuild: Compiler<"rebuild"> = (context, statement) => {
  const view = resolveMaterializedView(context, statement.view);
  const query = prepareRows(context, view, queryOf(view), rowTypes(view));
  return {
    task: "query",
    writeIdsFor: needsWriteId(context, view),
    locks: [...query.locks, ...insertLocks(context, view, true)],
    *run() {
      const rows = yield* query.run();
      yield* insertRows(context, view, rows, { target: isPartitioned(view) ? undefined : [], overwrite: true });
    },
  };
};

export const compileSetRewrite: Compiler<"set-rewrite"> = (context, { view: name, rewriteEnabled }) => {
  const view = resolveMaterializedView(context, name);
  if (rewriteEnabled) assertRewritable(context, view);
  return {
    writeIdsFor: needsWriteId(context, view),
    locks: locksOn(view, "EXCLUSIVE"),
    run: () => {
      if (rewriteEnabled !== (view.rewriteEnabled ?? false)) alterTable(context.server, { ...view, rewriteEnabled });
    },
  };
};
