// One replica database of a fuzzed run, read from the catalog and the files with no help from the checker.

import { isTransactional, kindOf } from "../../../src/emulator/metastore/objects/kinds.js";
import { partitionsOrTable } from "../../../src/emulator/metastore/operations/partitions.js";
import { replayedTxns, replPolicyOf } from "../../../src/emulator/metastore/txn/replayed.js";
import { takeSnapshot, validWriteIds } from "../../../src/emulator/metastore/txn/snapshot.js";
import { readRows } from "../../../src/emulator/storage/reader.js";
import { isEmulatedFailure } from "../../../src/emulator/values/failures.js";
import { lastReplIdOf } from "../../../src/replicator/context/repl-state.js";

/** Times, statistics and replication's marks, which differ between two runs with no harm done. */
const INCIDENTAL =
  /repl\.|DdlTime|last_modified|^num(Files|Rows)$|Size$|COLUMN_STATS|^bootstrap\.|^createTime$|^writeId$/;

export class Replica {
  /** `link` is the operator's. What is read of the replica is kept, so make a new one for each moment. */
  constructor(harness, link) {
    this.link = link;
    this.dbName = link.route.into;
    this.source = harness.cluster(link.route.from);
    this.cluster = harness.cluster(link.route.to);
    this.catalog = this.cluster.catalog;
    this.hdfs = this.cluster.inspector;
    this.database = this.catalog.databases.get(this.dbName);
  }

  /** The tables and views that the source has too, and that the link covers. */
  get copies() {
    this.knownCopies ??= this.catalog.tables.list(this.dbName).filter((table) => {
      const original = this.originalOf(table);
      return original && this.link.covers(original);
    });
    return this.knownCopies;
  }

  get tables() {
    return this.copies.filter((table) => kindOf(table) !== "view").map((table) => ({ table }));
  }

  /** Each partition, and each table that has none. */
  get directories() {
    this.knownDirectories ??= this.tables.flatMap(({ table }) =>
      partitionsOrTable(this.cluster, table).map((partition) => {
        const { location } = (partition ?? table).sd;
        return { table, partition, location, files: this.read(table, partition) ?? [] };
      }),
    );
    return this.knownDirectories;
  }

  get functions() {
    const isOnSource = ({ functionName }) => this.source.catalog.functions.get(this.link.route.database, functionName);
    this.knownFunctions ??= this.catalog.functions.list(this.dbName).filter(isOnSource);
    return this.knownFunctions;
  }

  get replayedTxns() {
    return [this.dbName, undefined].flatMap((name) => replayedTxns(this.cluster, replPolicyOf(name)));
  }

  originalOf({ tableName }) {
    return this.source.catalog.tables.get({ dbName: this.link.route.database, tableName });
  }

  writeIdsOf(table) {
    return isTransactional(table) ? validWriteIds(this.cluster, table, takeSnapshot(this.cluster)) : undefined;
  }

  /** The files that give a reader rows. Undefined if the reader fails. */
  read(table, partition) {
    try {
      const site = { hdfs: this.hdfs, capabilities: this.cluster.capabilities };
      return readRows(site, table, partition, this.writeIdsOf(table)).filter(({ records }) => records.length > 0);
    } catch (error) {
      if (isEmulatedFailure(error)) return undefined;
      throw error;
    }
  }

  /**
   * All that a harm of this family could have changed, as text. Stamps up to `loadedId` are alike, as they
   * skip no event that is still to come. Write ids count only for their own family: a converted table has its own.
   */
  describe(family, loadedId = 0) {
    const { catalog, cluster, database, dbName, hdfs } = this;
    if (!database) return "";
    const leadOf = (object) => family === "stamps" && (lastReplIdOf(object) ?? 0) - loadedId;
    const stamped = (object) => ({ ...object, lead: Math.max(0, leadOf(object)) });
    const rowsOf = (files) => files?.flatMap(({ records }) => records.map(({ row }) => String(row))).sort();
    const tables = catalog.tables.list(dbName).map((table) => ({
      table: stamped(table),
      constraints: catalog.constraints.list(table),
      writeIds: family === "write ids" && String(this.writeIdsOf(table)),
      directories: (kindOf(table) === "view" ? [] : partitionsOrTable(cluster, table)).map((partition) => ({
        partition: partition && stamped(partition),
        rows: rowsOf(this.read(table, partition)) ?? "unreadable",
      })),
    }));
    const functions = catalog.functions.list(dbName).map(({ functionName, className, resourceUris }) => {
      return [functionName, className, resourceUris.map(({ uri }) => hdfs.exists(uri))];
    });
    const stateOf = ({ sourceTxnId, txnId }) => [sourceTxnId, cluster.txnStore.txns.get(txnId)?.state];
    const openCount = cluster.txnStore.txns.all().filter(({ state }) => state === "o").length;
    const txns = family === "transactions" && [this.replayedTxns.map(stateOf), openCount];
    const inOrder = (key, value) => {
      if (key !== "parameters") return INCIDENTAL.test(key) ? undefined : value;
      return Object.entries(value)
        .filter(([name]) => !INCIDENTAL.test(name))
        .sort();
    };
    return JSON.stringify({ database, lead: leadOf(database), tables, functions, txns }, inOrder, 1);
  }
}
