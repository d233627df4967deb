import { HiveException } from "../../values/errors.js";
import { metaException } from "../backend/meta-exception.js";
import { isMaterializedView, isReplicationSource, isTransactional, isTrue } from "../objects/kinds.js";
import type { Database, Table } from "../objects/objects.js";
import { abortReplayedTxns, replayedTxns, replPolicyOf } from "../txn/replayed.js";
import { forgetTxnRecords } from "../txn/table-records.js";
import { txnState } from "../txn/txns.js";
import { requireDatabase } from "./databases.js";
import { dropFunction } from "./functions.js";
import type { Metastore } from "./metastore.js";
import { dropTable } from "./tables.js";
import { isReachable, managedDirectory } from "./warehouse.js";

function refusalOf({ catalog }: Metastore, database: Database, cascade: boolean): string | undefined {
  const { name } = database;
  if (isReplicationSource(database)) return "can not drop a database which is a source of replication";
  if (cascade) return undefined;
  if (catalog.tables.list(name).length > 0) return `Database ${name} is not empty. One or more tables exist.`;
  if (catalog.functions.list(name).length > 0) return `Database ${name} is not empty. One or more functions exist.`;
  return undefined;
}

/** `metastore.batch.retrieve.max` */
const MAX_TABLES_PER_CALL = 300;

/** Hive's client drops these before the metastore is asked, so a refusal comes too late for them. */
function droppedByClient({ catalog, capabilities }: Metastore, dbName: string): readonly Table[] {
  const tables = catalog.tables.list(dbName);
  const views = tables.filter(isMaterializedView);
  return capabilities.cascadesInMetastore && tables.length - views.length <= MAX_TABLES_PER_CALL ? views : tables;
}

function endReplayedTxns(metastore: Metastore, dbName: string): void {
  const policy = replPolicyOf(dbName);
  const replayed = replayedTxns(metastore, policy);
  if (replayed.length === 0) return;
  // On HDP a transaction that an operator has aborted keeps its row in the map.
  const effect = replayed.some(({ txnId }) => txnState(metastore, txnId) === "o")
    ? `left the replayed transactions of ${dbName} open`
    : `kept the rows of ${dbName} in REPL_TXN_MAP, though their transactions have ended`;
  if (!metastore.departs("dropped-replica-keeps-txns", effect)) abortReplayedTxns(metastore, policy);
}

export function dropDatabase(metastore: Metastore, name: string, cascade: boolean): void {
  const { catalog } = metastore;
  const dbObj = requireDatabase(metastore, name);
  const dropTables = (tables: readonly Table[]): void => {
    for (const table of tables) dropTable(metastore, table, { purge: isTrue(table.parameters, "auto.purge") });
  };
  if (cascade) dropTables(droppedByClient(metastore, name));
  if (name === "default") throw metaException("Can not drop default database in catalog hive");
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
  dropTables(catalog.tables.list(name));
  endReplayedTxns(metastore, name);
  forgetTxnRecords(metastore, { dbName: name });
  for (const uri of new Set([managedDirectory(metastore, dbObj), dbObj.locationUri]))
    if (isReachable(metastore, uri)) metastore.hdfs.trash(uri);
  catalog.databases.delete(name);
  metastore.events.log({ type: "DROP_DATABASE", dbObj }, { dbName: name });
}
