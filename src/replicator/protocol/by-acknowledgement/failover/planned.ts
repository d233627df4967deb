// A planned failover is one incremental dump and its load with `hive.repl.failover.start=true`. The dump aborts the
// database's open transactions, so that the replica gets all that has committed and nothing stays open there.
import * as z from "zod";
import {
  BACKGROUND_ENABLED,
  FAILOVER_ENDPOINT,
  type Metastore,
  requireDatabase,
  setDatabaseParameters,
} from "../../../../emulator/api/metastore.js";
import { abortTxn } from "../../../../emulator/api/txn.js";
import type { Dump } from "../../../context/dump.js";
import { parseJson } from "../../../format/dump-files.js";
import { ID } from "../../../format/schemas.js";
import { olderTxns } from "../dump/open-txns.js";
import type { DumpDirectory } from "../series.js";
import { endpointOf, failoverMetrics } from "./roles.js";

const FAILOVER_METADATA = z.object({ failoverEventId: ID });

export function markEndpoint(metastore: Metastore, dbName: string, endpoint: "SOURCE" | "TARGET"): void {
  const database = requireDatabase(metastore, dbName);
  if (endpointOf(database) === endpoint) return;
  setDatabaseParameters(metastore, dbName, {
    [FAILOVER_ENDPOINT]: endpoint,
    ...(endpoint === "TARGET" && { [BACKGROUND_ENABLED]: "true" }),
    ...failoverMetrics(database, "PLANNED"),
  });
}

/** Gives the event at which the dump is to end. A resumed dump keeps that of its first attempt. */
export function startFailover({ source, scope, txn }: Dump, directory: DumpDirectory): number {
  markEndpoint(source, scope.database, "SOURCE");
  if (directory.has("failoverMetadata")) {
    const text = directory.read("failoverMetadata");
    return parseJson(FAILOVER_METADATA, text, directory.pathOf("failoverMetadata")).failoverEventId;
  }
  const abortedTxns = olderTxns(source, txn, scope.database).inDatabase;
  for (const id of abortedTxns) abortTxn(source, id, "failover");
  const failoverEventId = source.events.currentId;
  const { all: openTxns, withoutLock: txnsWithoutLock } = olderTxns(source, txn, scope.database);
  const metadata = { failoverEventId, cursorPoint: failoverEventId, abortedTxns, openTxns, txnsWithoutLock };
  directory.write("failoverMetadata", JSON.stringify(metadata));
  return failoverEventId;
}

/** An incremental dump without the switch takes back a failover that the source had begun. */
export function callOffFailover({ source, scope }: Dump, previous: DumpDirectory): void {
  const database = requireDatabase(source, scope.database);
  if (endpointOf(database) === "SOURCE") source.hdfs.delete(previous.pathOf("failoverReady"));
  if (FAILOVER_ENDPOINT in database.parameters)
    setDatabaseParameters(source, database.name, { [FAILOVER_ENDPOINT]: undefined });
}
