import { splitUri } from "../../../hdfs/paths.js";
import { type Database, withParameters } from "../../../metastore/objects/objects.js";
import { alterDatabase, assertDistinctLocations, createDatabase } from "../../../metastore/operations/databases.js";
import { dropDatabase } from "../../../metastore/operations/drop-database.js";
import { ddlError } from "../../../values/errors.js";
import type { StatementOf } from "../../ast/statement.js";
import { type Compiler, NOTHING_TO_DO, type StatementContext } from "../../compiler.js";
import { resolveDatabase } from "../resolve.js";
import { assertSafeName } from "./valid-names.js";

export const compileCreateDatabase: Compiler<"create-database"> = ({ server, session }, statement) => {
  const { name, comment, location = "", managedLocation, properties } = statement;
  assertSafeName("database", name);
  if (statement.ifNotExists && server.catalog.databases.get(name)) return NOTHING_TO_DO;
  const owner = { ownerName: session.user, ownerType: "USER" };
  return {
    run: () =>
      createDatabase(server, {
        name,
        description: comment,
        locationUri: location,
        managedLocationUri: managedLocation,
        ...owner,
        parameters: { ...properties },
      }),
  };
};

export const compileDropDatabase: Compiler<"drop-database"> = (context, { name, ifExists, cascade }) => {
  const { server, session } = context;
  if (ifExists && !server.catalog.databases.get(name)) return NOTHING_TO_DO;
  resolveDatabase(context, name);
  return {
    locks: [{ type: "EXCLUSIVE", dbName: name }],
    run: () => {
      dropDatabase(server, name, cascade);
      for (const [key, table] of session.temporaryTables) {
        if (table.dbName !== name) continue;
        session.temporaryTables.delete(key);
        if (table.tableType === "MANAGED_TABLE") server.hdfs.delete(table.sd.location);
      }
    },
  };
};

function changed(
  { server }: StatementContext,
  database: Database,
  { change }: StatementOf<"alter-database">,
): Database {
  if (change.kind === "set-properties") return withParameters(database, change.properties);
  if (change.kind === "set-owner") return { ...database, ownerName: change.owner.name, ownerType: change.owner.type };
  if (change.kind === "set-managed-location")
    return { ...database, managedLocationUri: server.hdfs.qualify(change.location) };
  if (splitUri(change.location)[0] === "" && !server.capabilities.managedLocations) {
    const text = `${change.location} is not absolute. Please specify a complete absolute uri.`;
    throw ddlError(text, 10244);
  }
  return { ...database, locationUri: server.hdfs.qualify(change.location) };
}

export const compileAlterDatabase: Compiler<"alter-database"> = (context, statement) => {
  const after = changed(context, resolveDatabase(context, statement.name), statement);
  return {
    run: () => {
      if ("location" in statement.change) assertDistinctLocations(after);
      alterDatabase(context.server, after);
    },
  };
};
