import { HiveException } from "../../values/errors.js";
import { isReplicationSource, isTransactional, isTrue } from "../objects/kinds.js";
import type { Database } from "../objects/objects.js";
import { abortReplayedTxns, replayedTxns, replPolicyOf } from "../txn/replayed.js";
import { forgetTxnRecords } from "../txn/table-records.js";
import { requireDatabase } from "./databases.js";
import { dropFunction } from "./functions.js";
import type { Metastore } from "./metastore.js";
import { dropTable } from "./tables.js";
import { isReachable } from "./warehouse.js";

function refusalOf({ catalog }: Metastore, database: Database, cascade: boolean): string | undefined {
  const { name } = database;
  if (isReplicationSource(database)) return "can not drop a database which is a source of replication";
  if (cascade) return undefined;
  if (catalog.tables.list(name).length > 0) return `Database ${name} is not empty. One or more tables exist.`;
  if (catalog.functions.list(name).length > 0) return `Database ${name} is not empty. One or more functions exist.`;
  return undefined;
}

export function dropDatabase(metastore: Metastore, name: string, cascade: boolean): void {
  const { catalog } = metastore;
  const dbObj = requireDatabase(metastore, name);
  // Hive's client drops the tables before the metastore is asked, so a refusal below comes too late for them.
  if (cascade)
    for (const table of catalog.tables.list(name))
      dropTable(metastore, table, { purge: isTrue(table.parameters, "auto.purge") });
  if (name === "default")
    throw new HiveException("MetaException(message:Can not drop default database in catalog hive)");
  const refusal = refusalOf(metastore, dbObj, cascade);
  if (refusal) {
    // Hive tells its listeners of a failed drop too, and AcidEventListener does not look at the outcome.
    const hasRecords = catalog.tables.list(name).some(isTransactional);
    const effect = `deleted the transaction records of ${name}, though the drop was refused`;
    if (hasRecords && metastore.departs("refused-drop-database-hides-rows", effect))
      forgetTxnRecords(metastore, { dbName: name });
    throw new HiveException(`InvalidOperationException(message:${refusal})`);
  }
  for (const { functionName } of catalog.functions.list(name)) dropFunction(metastore, name, functionName);
  const policy = replPolicyOf(name);
  const keepsTxns =
    replayedTxns(metastore, policy).length > 0 &&
    metastore.departs("dropped-replica-keeps-txns", `left the replayed transactions of ${name} open`);
  if (!keepsTxns) abortReplayedTxns(metastore, policy);
  forgetTxnRecords(metastore, { dbName: name });
  if (isReachable(metastore, dbObj.locationUri)) metastore.hdfs.trash(dbObj.locationUri);
  catalog.databases.delete(name);
  metastore.events.log({ type: "DROP_DATABASE", dbObj }, { dbName: name });
}
