// CREATE VIEW, CREATE OR REPLACE VIEW and ALTER VIEW ... AS.

import { sameFields } from "../../../metastore/objects/equality.js";
import { isMaterializedView, kindOf } from "../../../metastore/objects/kinds.js";
import { type FieldSchema, qualifiedName, type Table, withParameters } from "../../../metastore/objects/objects.js";
import { alterTable, touched } from "../../../metastore/operations/alter-table.js";
import { createTable } from "../../../metastore/operations/tables.js";
import { typeOf } from "../../../storage/schema.js";
import {
  ddlError,
  GENERIC_ERROR,
  HiveError,
  semanticError,
  UnsupportedError,
  uncodedError,
} from "../../../values/errors.js";
import { quoteName } from "../../../values/quote-name.js";
import type { Column } from "../../../values/types.js";
import type { CreateView } from "../../ast/ddl.js";
import type { Query } from "../../ast/query.js";
import { type Compiler, NOTHING_TO_DO, type StatementContext } from "../../compiler.js";
import { parseQuery } from "../../parser/parse.js";
import { referenceOf } from "../../query/column-scope.js";
import type { QueryEnvironment } from "../../query/plan.js";
import { planQuery } from "../../query/planner.js";
import { environmentOf } from "../query-environment.js";
import { locksOn, refOf, resolveDatabase, sharedDatabaseLock } from "../resolve.js";
import { defaultFormat, NO_STORAGE } from "./storage.js";
import { newParameters, normalizeProperties, validateTransactional } from "./table-kind.js";
import { assertDistinctColumns, assertSafeName, fieldSchemaOf } from "./valid-names.js";
import { expandViewText } from "./view-text.js";

function columnsOfExpanded(text: string, environment: QueryEnvironment): readonly Column[] {
  try {
    return planQuery(parseQuery(text), environment).columns;
  } catch (error) {
    // The query as typed was valid. But a generated name such as _c1 depends on position, and expanding `*` moved it.
    throw error instanceof HiveError ? new UnsupportedError("a view over an unnamed expression that follows *") : error;
  }
}

/** If an alias such as `_c1` clashes with a generated name, Hive gives the aliased column its own name back. */
function withoutClashes({ body }: Query, columns: readonly Column[]): readonly Column[] {
  if (body.kind !== "select" || body.items.length !== columns.length) return columns;
  return columns.map((column, index) => {
    const item = body.items[index];
    const clashes =
      /^_c\d+$/.test(column.name) && columns.some((other) => other !== column && other.name === column.name);
    const own = item?.kind === "expression" && item.alias !== undefined && referenceOf(item.expression);
    return clashes && own ? { ...column, name: own.name } : column;
  });
}

/** The expanded text of a view's query, and its columns. The tables and views that it needs are added to `read`. */
export function expandView(
  context: StatementContext,
  { view, query, text }: Pick<CreateView, "view" | "query" | "text">,
  read: Map<string, Table>,
): { expanded: string; selected: FieldSchema[] } {
  const environment = environmentOf(context, read);
  planQuery(query, environment);
  const expanded = expandViewText(text, environment);
  const name = qualifiedName(refOf(context, view));
  for (const [each, table] of read) {
    if (isMaterializedView(table))
      throw semanticError(GENERIC_ERROR, `View definition references materialized view ${each}`);
    if (table.temporary) throw semanticError(GENERIC_ERROR, `View definition references temporary table ${each}`);
  }
  const selected = withoutClashes(query, columnsOfExpanded(expanded, environment)).map(({ name, type }) =>
    fieldSchemaOf({ name, type }),
  );
  assertDistinctColumns(selected, []);
  if (read.has(name)) throw semanticError(GENERIC_ERROR, `Recursive view ${name} detected: its query would read it.`);
  return { expanded, selected };
}

/** A view's partition columns are the last of its query, in their order. */
function splitColumns(all: readonly FieldSchema[], keys: readonly string[]): [FieldSchema[], FieldSchema[]] {
  const count = all.length - keys.length;
  if (keys.some((key, index) => all[count + index]?.name !== key))
    throw semanticError(10093, "Rightmost columns in view output do not match PARTITIONED ON clause");
  if (count === 0) throw semanticError(10092, "At least one non-partitioning column must be present in view");
  return [all.slice(0, count), all.slice(count)];
}

function defineView(
  context: StatementContext,
  statement: CreateView,
  read: Map<string, Table>,
): Pick<Table, "sd" | "partitionKeys" | "viewOriginalText" | "viewExpandedText"> {
  const { view, text, columns: listed } = statement;
  let { expanded, selected } = expandView(context, statement, read);
  let cols = selected;
  if (listed.length > 0) {
    if (listed.length !== selected.length) {
      const problem = "The number of columns produced by the SELECT clause does not match the number of column names";
      throw uncodedError(10089, `${problem} specified by CREATE VIEW`);
    }
    cols = selected.map((field, index) => fieldSchemaOf({ ...field, ...listed[index], type: typeOf(field) }));
    assertDistinctColumns(cols, []);
    const items = selected.map((field, index) => `${quoteName(field.name)} AS ${quoteName(cols[index]?.name ?? "")}`);
    expanded = `SELECT ${items.join(", ")} FROM (${expanded}) ${quoteName(view.name)}`;
  }
  const [plain, partitionKeys] = splitColumns(cols, statement.partitionedByNames);
  const sd = { ...NO_STORAGE, ...defaultFormat(context, false), serializationLib: "", cols: plain };
  return { sd, partitionKeys, viewOriginalText: text, viewExpandedText: expanded };
}

export const compileCreateView: Compiler<"create-view"> = (context, statement) => {
  const { server, session } = context;
  const { mode, comment, properties } = statement;
  const ref = refOf(context, statement.view);
  assertSafeName("table", ref.tableName);
  resolveDatabase(context, ref.dbName);
  const existing = server.catalog.tables.get(ref);
  const name = qualifiedName(ref);
  if (existing && mode === "if-not-exists") return NOTHING_TO_DO;
  if (existing && mode === "create") throw ddlError(`Table already exists: ${name}`, 10073);
  if (existing && isMaterializedView(existing))
    throw semanticError(10401, `Attempt to replace materialized view ${ref.tableName} with view`);
  if (existing && kindOf(existing) !== "view")
    throw semanticError(
      10218,
      `Existing table is not a view\n The following is an existing table, not a view: ${name}`,
    );
  if (!existing && mode === "alter") {
    throw semanticError(
      10216,
      `Cannot ALTER VIEW AS SELECT if view currently does not exist\n The following view does not exist: ${name}`,
    );
  }
  const read = new Map<string, Table>();
  const owned = { owner: session.user, ownerType: "USER", createTime: server.nowSeconds };
  const view = withParameters<Table>(
    {
      ...(existing ?? {
        ...ref,
        ...owned,
        tableType: "VIRTUAL_VIEW",
        parameters: newParameters(server),
      }),
      ...defineView(context, statement, read),
    },
    { ...(comment !== undefined && { comment }), ...normalizeProperties(properties) },
  );
  if (
    existing &&
    !sameFields(existing.partitionKeys, view.partitionKeys) &&
    server.catalog.partitions.list(existing)[0]
  ) {
    const problem =
      "Cannot replace a view with CREATE VIEW or REPLACE VIEW or ALTER VIEW AS SELECT if the view has partitions";
    throw semanticError(10217, `${problem}\n The following view has partition, it could not be replaced: ${name}`);
  }
  return {
    locks: [
      ...(existing ? locksOn(existing, "EXCLUSIVE") : [sharedDatabaseLock(ref.dbName)]),
      ...[...read.values()].flatMap((table) => locksOn(table, "SHARED_READ")),
    ],
    run: () => {
      validateTransactional(server, view);
      if (existing) alterTable(server, touched(server, view));
      else createTable(server, view);
    },
  };
};
