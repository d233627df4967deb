// What the query engine may know of a cluster and a session: their tables, functions, settings and clock.

import { kindOf } from "../../metastore/objects/kinds.js";
import { qualifiedName, type Table } from "../../metastore/objects/objects.js";
import { acidFormatOf } from "../../storage/acid/acid-formats.js";
import { columnsOf } from "../../storage/schema.js";
import type { StatementContext } from "../compiler.js";
import { parseQuery } from "../parser/parse.js";
import type { QueryEnvironment } from "../query/plan.js";
import { resolveTable, txnFor } from "./resolve.js";
import { isStrict } from "./strict-mode.js";
import { FILE_NAME, rowIdColumn } from "./virtual-columns.js";

/** Every table and view that the environment resolves is added to `tables`. */
export function environmentOf(context: StatementContext, tables = new Map<string, Table>()): QueryEnvironment {
  const { server, session, conf } = context;
  const isByPosition = conf.flag("hive.groupby.orderby.position.alias");
  return {
    builtins: server.profile.builtins,
    capabilities: server.capabilities,
    currentDatabase: session.databaseAsTyped,
    checksTypeSafety: () => isStrict(conf, "type.safety"),
    ordersByPosition: isByPosition || conf.flag("hive.orderby.position.alias"),
    groupsByPosition: isByPosition || conf.flag("hive.groupby.position.alias"),
    selectsByRegex: conf.text("hive.support.quoted.identifiers") !== "column",
    nullsAreLargest: conf.flag("hive.default.nulls.last"),
    forbidsTimestampAsNumber: conf.flag("hive.strict.timestamp.conversion"),
    sharedRows: context.sharedRows,
    currentUser: session.user,
    serverVersion: server.profile.serverVersion,
    nowMs: server.sim.nowMs,
    random: () => server.sim.random.next(),
    loan: () => server.sim.current.loan,
    macros: session.macros,
    isUserFunction: (name) => {
      if (session.temporaryFunctions.has(name)) return true;
      const [functionName = "", dbName = session.database] = name.split(".").reverse();
      return server.catalog.functions.get(dbName, functionName) !== undefined;
    },
    resolve: (name, at) => {
      const table = resolveTable(context, name, at);
      txnFor(context, table);
      tables.set(qualifiedName(table), table);
      const relation = { database: table.dbName, name: table.tableName, columns: columnsOf(table.sd.cols) };
      if (kindOf(table) === "view")
        return {
          kind: "view",
          ...relation,
          columns: columnsOf([...table.sd.cols, ...table.partitionKeys]),
          query: parseQuery(table.viewExpandedText ?? ""),
        };
      const rowId = rowIdColumn(acidFormatOf(server.profile).rowIdField);
      const virtualColumns = kindOf(table) === "full-acid" ? [FILE_NAME, rowId] : [FILE_NAME];
      const hash = table.parameters.bucketing_version === "2" ? "murmur_hash" : "hash";
      const bucketing = { columns: table.sd.bucketCols, hash } as const;
      return { kind: "table", ...relation, partitionKeys: columnsOf(table.partitionKeys), virtualColumns, bucketing };
    },
  };
}
