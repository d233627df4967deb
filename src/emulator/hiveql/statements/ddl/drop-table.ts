import { isTrue, ownsData } from "../../../metastore/objects/kinds.js";
import { qualifiedName } from "../../../metastore/objects/objects.js";
import { deleteData } from "../../../metastore/operations/change-management.js";
import { dropTable } from "../../../metastore/operations/tables.js";
import { HiveException } from "../../../values/errors.js";
import { type Compiler, NOTHING_TO_DO } from "../../compiler.js";
import { findTable, locksOn, mayBeMissing, resolveTable, sharedDatabaseLock } from "../resolve.js";
import { assertNotSystem } from "../system/system-databases.js";
import { assertUnusedByMaterializedViews } from "./materialized-views.js";

const BASE_TABLE = { type: "TABLE", noun: "base table" };
const DROPPED_AS = {
  MANAGED_TABLE: BASE_TABLE,
  EXTERNAL_TABLE: BASE_TABLE,
  VIRTUAL_VIEW: { type: "VIEW", noun: "view" },
  MATERIALIZED_VIEW: { type: "MATERIALIZED VIEW", noun: "materialized view" },
};

export const compileDropTable: Compiler<"drop-table"> = (context, statement) => {
  const { server, session } = context;
  const table = mayBeMissing(context, statement.ifExists)
    ? findTable(context, statement.table)
    : resolveTable(context, statement.table);
  if (!table) return NOTHING_TO_DO;
  assertNotSystem(server, table.dbName);
  const { type, noun } = DROPPED_AS[table.tableType];
  const isWrongKind = type !== statement.type;
  if (isWrongKind && statement.ifExists) return NOTHING_TO_DO;
  const locksDatabase = server.capabilities.dropLocksDatabase && type === "TABLE";
  return {
    locks: [...locksOn(table, "EXCLUSIVE"), ...(locksDatabase ? [sharedDatabaseLock(table.dbName)] : [])],
    run: () => {
      if (isWrongKind) throw new HiveException(`Cannot drop a ${noun} with DROP ${statement.type}`);
      if (!table.temporary) {
        assertUnusedByMaterializedViews(context, table);
        dropTable(server, table, { purge: statement.purge || isTrue(table.parameters, "auto.purge") });
        return;
      }
      if (ownsData(server.capabilities, table)) deleteData(server, table, table.sd.location, true);
      session.temporaryTables.delete(qualifiedName(table));
    },
  };
};
