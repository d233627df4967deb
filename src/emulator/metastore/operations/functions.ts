import type { Cluster } from "../../cluster/cluster.js";
import { HiveException } from "../../values/errors.js";
import type { HiveFunction } from "../objects/objects.js";
import { recycle } from "./change-management.js";
import { requireDatabase } from "./databases.js";

export function createFunction(cluster: Cluster, functionObj: HiveFunction): void {
  const { dbName, functionName } = functionObj;
  requireDatabase(cluster, dbName);
  if (cluster.catalog.functions.get(dbName, functionName)) {
    throw new HiveException(`AlreadyExistsException(message:Function ${functionName} already exists)`);
  }
  cluster.catalog.functions.insert(functionObj);
  cluster.events.log({ type: "CREATE_FUNCTION", functionObj }, { dbName });
}

export function dropFunction(cluster: Cluster, dbName: string, functionName: string): void {
  const dropped = cluster.catalog.functions.get(dbName, functionName);
  if (!dropped) throw new HiveException(`Invalid function ${dbName}.${functionName}`, 10011);
  for (const { uri } of dropped.resourceUris) {
    if (uri.startsWith(`${cluster.hdfs.defaultUri}/`)) recycle(cluster, { dbName }, uri, "copy");
  }
  cluster.catalog.functions.delete(dbName, functionName);
  cluster.events.log({ type: "DROP_FUNCTION", dbName, functionName }, { dbName });
}
