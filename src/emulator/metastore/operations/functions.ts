import { HiveException } from "../../values/errors.js";
import type { HiveFunction } from "../objects/objects.js";
import { recycle } from "./change-management.js";
import { requireDatabase } from "./databases.js";
import type { Metastore } from "./metastore.js";

export function createFunction(metastore: Metastore, functionObj: HiveFunction): void {
  const { dbName, functionName } = functionObj;
  requireDatabase(metastore, dbName);
  if (metastore.catalog.functions.get(dbName, functionName)) {
    throw new HiveException(`AlreadyExistsException(message:Function ${functionName} already exists)`);
  }
  metastore.catalog.functions.insert(functionObj);
  metastore.events.log({ type: "CREATE_FUNCTION", functionObj }, { dbName });
}

export function dropFunction(metastore: Metastore, dbName: string, functionName: string): void {
  const dropped = metastore.catalog.functions.get(dbName, functionName);
  if (!dropped) throw new HiveException(`Invalid function ${dbName}.${functionName}`, 10011);
  for (const { uri } of dropped.resourceUris) {
    if (uri.startsWith(`${metastore.hdfs.defaultUri}/`)) recycle(metastore, { dbName }, uri, "copy");
  }
  metastore.catalog.functions.delete(dbName, functionName);
  metastore.events.log({ type: "DROP_FUNCTION", dbName, functionName }, { dbName });
}
