import { HiveException } from "../../values/errors.js";
import { isReplicationSource, isTrue } from "../objects/kinds.js";
import { abortReplayedTxns, replPolicyOf } from "../txn/replayed.js";
import { forgetTxnRecords } from "../txn/table-records.js";
import { requireDatabase } from "./databases.js";
import { dropFunction } from "./functions.js";
import type { Metastore } from "./metastore.js";
import { dropTable } from "./tables.js";
import { isReachable } from "./warehouse.js";

export function dropDatabase(metastore: Metastore, name: string, cascade: boolean): void {
  const { catalog } = metastore;
  const dbObj = requireDatabase(metastore, name);
  // Hive's client drops the tables before the metastore is asked, so a refusal below comes too late for them.
  if (cascade)
    for (const table of catalog.tables.list(name))
      dropTable(metastore, table, { purge: isTrue(table.parameters, "auto.purge") });
  if (name === "default")
    throw new HiveException("MetaException(message:Can not drop default database in catalog hive)");
  if (isReplicationSource(dbObj)) {
    throw new HiveException(
      "InvalidOperationException(message:can not drop a database which is a source of replication)",
    );
  }
  const tables = catalog.tables.list(name);
  const functions = catalog.functions.list(name);
  if (!cascade && tables.length + functions.length > 0) {
    const what = tables.length > 0 ? "tables" : "functions";
    throw new HiveException(
      `InvalidOperationException(message:Database ${name} is not empty. One or more ${what} exist.)`,
    );
  }
  for (const { functionName } of functions) dropFunction(metastore, name, functionName);
  // Hive leaves these open for ever, where they would block the next bootstrap of this cluster.
  abortReplayedTxns(metastore, replPolicyOf(name));
  forgetTxnRecords(metastore, { dbName: name });
  if (isReachable(metastore, dbObj.locationUri)) metastore.hdfs.trash(dbObj.locationUri);
  catalog.databases.delete(name);
  metastore.events.log({ type: "DROP_DATABASE", dbObj }, { dbName: name });
}
