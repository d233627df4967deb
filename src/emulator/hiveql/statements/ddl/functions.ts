import { createFunction, dropFunction } from "../../../metastore/operations/functions.js";
import { semanticError, uncodedError } from "../../../values/errors.js";
import { type Compiler, NOTHING_TO_DO } from "../../compiler.js";
import { refOf } from "../resolve.js";
import { assertSafeName, sharedDatabaseLock } from "./valid-names.js";

export const compileCreateFunction: Compiler<"create-function"> = (
  context,
  { function: name, className, resources },
) => {
  const { server, session } = context;
  const { dbName, tableName: functionName } = refOf(context, name);
  assertSafeName("function", functionName);
  if (!server.catalog.databases.get(dbName)) throw uncodedError(10072, `Database does not exist: ${dbName}`);
  const resourceUris = resources.map(({ type, uri }) => ({
    type,
    uri: /^(\/|hdfs:)/.test(uri) ? server.hdfs.qualify(uri) : uri,
  }));
  const created = {
    dbName,
    functionName,
    className,
    ownerName: session.user,
    createTime: server.nowSeconds,
    resourceUris,
  };
  return { task: "function", locks: [sharedDatabaseLock(dbName)], run: () => createFunction(server, created) };
};

export const compileDropFunction: Compiler<"drop-function"> = (context, { function: name, ifExists }) => {
  const { server, conf } = context;
  const { dbName, tableName: functionName } = refOf(context, name);
  if (server.catalog.functions.get(dbName, functionName))
    return { task: "function", run: () => dropFunction(server, dbName, functionName) };
  if (ifExists || conf.flag("hive.exec.drop.ignorenonexistent")) return NOTHING_TO_DO;
  throw semanticError(10011, `Invalid function ${dbName}.${functionName}`);
};
