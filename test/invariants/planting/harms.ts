// The kinds of harm. Each is a name, what on a replica is fit for it, and how to do it to one of those.
// One that gives a statement is done by SQL on the replica. The others log no event.

import { splitUri } from "../../../src/emulator/hdfs/paths.js";
import { isPartitioned, isTransactional, kindOf } from "../../../src/emulator/metastore/objects/kinds.js";
import { withLocation, withParameters } from "../../../src/emulator/metastore/objects/objects.js";
import { LAST_REPL_ID } from "../../../src/emulator/metastore/objects/repl-parameters.js";
import { NEXT_WRITE_ID, REPL_TXN_MAP } from "../../../src/emulator/metastore/schema/txn-tables.js";
import { txnState } from "../../../src/emulator/metastore/txn/txns.js";
import { isOfTable, mapWriteId, nextWriteId, RESERVED_TXN_ID } from "../../../src/emulator/metastore/txn/write-ids.js";
import { codecOf } from "../../../src/emulator/storage/codec.js";
import { lastReplIdOf } from "../../../src/replicator/context/repl-state.js";

const FAR_AHEAD = "100000";
const SEQUENCE_FILE = "org.apache.hadoop.mapred.SequenceFileInputFormat";

const nameOf = ({ table }) => `${table.dbName}.${table.tableName}`;
const specOf = ({ partition }) => (partition ? `PARTITION (p='${partition.values[0]}')` : "");
const strayRow = ({ table }) => `VALUES (${[-1, "'planted'", ...table.sd.cols.slice(2).map(() => 0)]})`;
/** Out of the database's directory. Within it, a managed table's place is each cluster's own business. */
const elsewhere = ({ sd }) => `${splitUri(sd.location)[0]}/planted`;
const withSd = (object, changes) => ({ ...object, sd: { ...object.sd, ...changes } });

const where = (targets, isFit) => (replica) => targets(replica).filter((target) => isFit(target, replica));
const database = (replica) => [{ subject: replica.dbName }];
const bootstrapped = where(database, (_, replica) => lastReplIdOf(replica.database) > 0);
const tables = (replica) => replica.tables;
const views = (replica) => replica.copies.filter((table) => kindOf(table) === "view").map((table) => ({ table }));
const directories = (replica) => replica.directories;
const partitions = where(directories, ({ partition }) => partition);
const filled = where(directories, ({ files }) => files.length > 0);
const updatable = where(filled, ({ table }) => kindOf(table) === "full-acid");
const files = (replica) => filled(replica).flatMap((each) => each.files.map((file) => ({ ...each, ...file })));
const functions = (replica) => replica.functions.map((udf) => ({ udf, subject: udf.functionName }));
const hasWriteIds = ({ table }, { cluster }) => isTransactional(table) && cluster.capabilities.perTableWriteIds;

const deleteDeltas = (replica) =>
  directories(replica).flatMap(({ table, location }) =>
    replica.hdfs
      .listIfExists(location)
      .flatMap(({ name }) => (name.startsWith("delete_delta") ? { table, uri: `${location}/${name}` } : [])),
  );

const constraints = (replica) =>
  tables(replica).flatMap(({ table }) => replica.catalog.constraints.list(table).map(({ name }) => ({ table, name })));

/** The write id of each delta that gives rows. */
const writeIds = (replica) =>
  where(
    files,
    hasWriteIds,
  )(replica).flatMap(({ table, uri }) => {
    const writeId = Number(/\/delta_\d+_(\d+)/.exec(uri)?.[1]);
    return writeId ? { table, writeId } : [];
  });

/** Open on the replica, with a write id, and committed on the source. Any other may yet end with no harm done. */
const dueTxns = (replica) =>
  replica.replayedTxns.flatMap(({ sourceTxnId, txnId }) => {
    const [written] = replica.cluster.txnStore.writeIds.ofTxn(txnId);
    const target = written && tables(replica).find(({ table }) => isOfTable(written, table));
    const isDue = target && txnState(replica.cluster, txnId) === "o" && !txnState(replica.source, sourceTxnId);
    return isDue ? { ...target, sourceTxnId, txnId } : [];
  });

const originalOf = ({ table, partition }, replica) =>
  replica.source.catalog.partitions.get(replica.originalOf(table), partition.values);

/** The source has made a table since the last load. */
const behind = where(bootstrapped, (_, { source, link, catalog, dbName }) =>
  source.catalog.tables
    .list(link.route.database)
    .some((table) => link.covers(table) && !catalog.tables.get({ dbName, tableName: table.tableName })),
);

const onTable =
  (change) =>
  ({ table }, { catalog }) =>
    catalog.tables.update(table, change(table));
const onPartition =
  (change) =>
  ({ table, partition }, { catalog }) =>
    catalog.partitions.update(table, change(partition));
const onDatabase = (change) => (_, replica) => replica.catalog.databases.update(change(replica.database));
const stamp = (value) => (object) => withParameters(object, { [LAST_REPL_ID]: value });

const onRecords =
  (change) =>
  ({ table, partition, uri }, { hdfs }) => {
    const codec = codecOf(table, (partition ?? table).sd, { calendar: "lenient" });
    hdfs.write(uri, codec.header + codec.encode(change(codec.decode(hdfs.read(uri), uri))));
  };

function setNextWriteId({ backend }, { dbName, tableName }, next) {
  backend.table(NEXT_WRITE_ID).delete({ dbName, tableName });
  backend.table(NEXT_WRITE_ID).insert({ dbName, tableName, next });
}

function abortWriteId({ table, writeId }, { cluster }) {
  const id = cluster.txnStore.txnIds.take(1);
  const { nowMs } = cluster.sim;
  cluster.txnStore.txns.insert({ id, state: "a", startedMs: nowMs, heartbeatMs: nowMs, host: "planted", type: 0 });
  mapWriteId(cluster, table, id, writeId);
}

function changeClass({ udf }, { catalog }) {
  catalog.functions.delete(udf.dbName, udf.functionName);
  catalog.functions.insert({ ...udf, className: "org.example.Planted" });
}

const FAMILIES = {
  rows: [
    ["insert a row", directories, (at) => `INSERT INTO ${nameOf(at)} ${specOf(at)} ${strayRow(at)}`],
    ["overwrite rows", filled, (at) => `INSERT OVERWRITE TABLE ${nameOf(at)} ${specOf(at)} ${strayRow(at)}`],
    ["update rows", updatable, (at) => `UPDATE ${nameOf(at)} SET v = 'planted'`],
    ["delete a row", updatable, (at) => `DELETE FROM ${nameOf(at)} WHERE id = ${at.files[0].records[0].row[0]}`],
    [
      "truncate",
      where(filled, ({ table }) => kindOf(table) !== "external"),
      (at) => `TRUNCATE TABLE ${nameOf(at)} ${specOf(at)}`,
    ],
  ],
  files: [
    ["delete a file", files, ({ uri }, { hdfs }) => hdfs.delete(uri)],
    ["delete a directory", filled, ({ location }, { hdfs }) => hdfs.delete(location)],
    ["delete a delete delta", deleteDeltas, ({ uri }, { hdfs }) => hdfs.delete(uri)],
    ["copy a file", files, ({ uri }, { hdfs }) => hdfs.copyFile(uri, `${uri}_copy_9`)],
    ["garble a file", files, ({ uri }, { hdfs }) => hdfs.write(uri, "garbage\n")],
    ["cut a file short", files, onRecords((records) => records.slice(0, -1))],
    [
      "change a value in a file",
      where(files, ({ table }) => table.sd.cols.length > 1),
      onRecords(([first, ...others]) => [{ ...first, row: first.row.with(1, "planted") }, ...others]),
    ],
  ],
  partitions: [
    ["drop a partition", partitions, (at) => `ALTER TABLE ${nameOf(at)} DROP ${specOf(at)}`],
    [
      "add a partition",
      where(tables, ({ table }) => isPartitioned(table)),
      (at) => `ALTER TABLE ${nameOf(at)} ADD PARTITION (p='planted')`,
    ],
    [
      "rename a partition",
      partitions,
      (at) => `ALTER TABLE ${nameOf(at)} ${specOf(at)} RENAME TO PARTITION (p='planted')`,
    ],
    ["lose a partition", partitions, (at, { catalog }) => catalog.partitions.delete(at.table, at.partition.values)],
    ["relocate a partition", partitions, onPartition((it) => withLocation(it, elsewhere(it)))],
    [
      "point a partition at the source",
      where(partitions, (at, replica) => originalOf(at, replica)),
      (at, replica) => onPartition((it) => withLocation(it, originalOf(at, replica).sd.location))(at, replica),
    ],
    ["change a partition's format", partitions, onPartition((it) => withSd(it, { inputFormat: SEQUENCE_FILE }))],
  ],
  definitions: [
    ["drop a table", tables, (at) => `DROP TABLE ${nameOf(at)}`],
    ["rename a table", tables, (at) => `ALTER TABLE ${nameOf(at)} RENAME TO ${nameOf(at)}_planted`],
    [
      "create a table",
      where(
        () => [{ subject: "planted" }],
        (_, { link }) => link.scope.tables === undefined,
      ),
      (_, { dbName }) => `CREATE TABLE ${dbName}.planted (id INT)`,
    ],
    ["add a column", tables, (at) => `ALTER TABLE ${nameOf(at)} ADD COLUMNS (planted INT)`],
    [
      "change a column's type",
      tables,
      onTable((it) => withSd(it, { cols: it.sd.cols.with(0, { name: "id", type: "bigint" }) })),
    ],
    ["change the buckets", tables, onTable((it) => withSd(it, { numBuckets: 7, bucketCols: ["v"] }))],
    ["change the SerDe's properties", tables, onTable((it) => withSd(it, { serdeParameters: { "field.delim": "|" } }))],
    ["relocate a table", tables, onTable((it) => withLocation(it, elsewhere(it)))],
    [
      "make a transactional table plain",
      where(tables, ({ table }) => isTransactional(table)),
      onTable((it) => withParameters(it, { transactional: undefined, transactional_properties: undefined })),
    ],
    ["set a table's property", tables, (at) => `ALTER TABLE ${nameOf(at)} SET TBLPROPERTIES ('planted'='yes')`],
    ["change a table's owner", tables, onTable((it) => ({ ...it, owner: "planted" }))],
    ["drop a view", views, (at) => `DROP VIEW ${nameOf(at)}`],
    ["change a view's text", views, onTable((it) => ({ ...it, viewExpandedText: `${it.viewExpandedText} LIMIT 1` }))],
    ["lose a constraint", constraints, ({ table, name }, { catalog }) => catalog.constraints.delete(table, name)],
    [
      "add a constraint",
      where(tables, (_, { cluster }) => cluster.capabilities.perTableWriteIds),
      (at) => `ALTER TABLE ${nameOf(at)} ADD CONSTRAINT planted UNIQUE (id) DISABLE NOVALIDATE`,
    ],
    ["drop a function", functions, ({ udf }) => `DROP FUNCTION ${udf.dbName}.${udf.functionName}`],
    ["change a function's class", functions, changeClass],
    [
      "delete a function's jar",
      where(functions, ({ udf }, { hdfs }) => udf.resourceUris[0]?.uri.startsWith(hdfs.defaultUri)),
      ({ udf }, { hdfs }) => hdfs.delete(udf.resourceUris[0].uri),
    ],
    ["change the database's owner", database, onDatabase((it) => ({ ...it, ownerName: "planted" }))],
  ],
  "write ids": [
    ["abort a committed write id", writeIds, abortWriteId],
    ["reopen a write id", writeIds, (at, { cluster }) => mapWriteId(cluster, at.table, RESERVED_TXN_ID, at.writeId)],
    ["lower the next write id", writeIds, (at, { cluster }) => setNextWriteId(cluster, at.table, at.writeId)],
    [
      "raise the next write id",
      // The copy of a plain table has write ids of its own, and a gap in those does no harm.
      where(where(tables, hasWriteIds), ({ table }, replica) =>
        hasWriteIds({ table: replica.originalOf(table) }, { cluster: replica.source }),
      ),
      ({ table }, { cluster }) => setNextWriteId(cluster, table, nextWriteId(cluster, table) + 100),
    ],
  ],
  transactions: [
    ["abort a replayed transaction", dueTxns, ({ txnId }) => `ABORT TRANSACTIONS ${txnId}`],
    [
      "unmap a replayed transaction",
      dueTxns,
      ({ txnId }, { cluster }) => cluster.backend.table(REPL_TXN_MAP).delete({ txnId }),
    ],
  ],
  stamps: [
    ["raise a table's stamp", tables, onTable(stamp(FAR_AHEAD))],
    ["raise a partition's stamp", partitions, onPartition(stamp(FAR_AHEAD))],
    ["raise REPL STATUS", bootstrapped, onDatabase(stamp(FAR_AHEAD))],
    [
      "skip events by REPL STATUS",
      behind,
      (at, replica) => onDatabase(stamp(String(replica.source.events.currentId)))(at, replica),
    ],
    ["lower REPL STATUS", bootstrapped, onDatabase((it) => stamp(String(lastReplIdOf(it) - 1))(it))],
    ["remove REPL STATUS", bootstrapped, onDatabase(stamp(undefined))],
  ],
};

export const HARMS = Object.entries(FAMILIES).flatMap(([family, kinds]) =>
  kinds.map(([name, targetsOn, plant]) => ({ family, name, targetsOn, plant })),
);
