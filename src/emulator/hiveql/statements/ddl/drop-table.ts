import { isTrue, kindOf, ownsData } from "../../../metastore/objects/kinds.js";
import { qualifiedName } from "../../../metastore/objects/objects.js";
import { deleteData } from "../../../metastore/operations/change-management.js";
import { dropTable } from "../../../metastore/operations/tables.js";
import { HiveException } from "../../../values/errors.js";
import { type Compiler, NOTHING_TO_DO } from "../../compiler.js";
import { findTable, locksOn, resolveTable } from "../resolve.js";

export const compileDropTable: Compiler<"drop-table"> = (context, statement) => {
  const { server, session } = context;
  const mayBeMissing = statement.ifExists || context.conf.flag("hive.exec.drop.ignorenonexistent");
  const table = mayBeMissing ? findTable(context, statement.table) : resolveTable(context, statement.table);
  if (!table) return NOTHING_TO_DO;
  const isWrongKind = (kindOf(table) === "view") !== statement.view;
  if (isWrongKind && statement.ifExists) return NOTHING_TO_DO;
  return {
    locks: locksOn(table, "EXCLUSIVE"),
    run: () => {
      if (isWrongKind) {
        throw new HiveException(
          statement.view ? "Cannot drop a base table with DROP VIEW" : "Cannot drop a view with DROP TABLE",
        );
      }
      if (!table.temporary) {
        dropTable(server, table, { purge: statement.purge || isTrue(table.parameters, "auto.purge") });
        return;
      }
      if (ownsData(server.capabilities, table)) deleteData(server, table, table.sd.location, true);
      session.temporaryTables.delete(qualifiedName(table));
    },
  };
};
