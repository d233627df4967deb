import { defaultsOf, type Profile, type SettingValues } from "./profile.js";
import { HIVE_1_RESERVED } from "./reserved-words.js";

/** Where its installed values differ from HDP 3.1's. */
const DEFAULTS: SettingValues = {
  "hive.compute.query.using.stats": "false",
  "hive.default.fileformat.managed": "none",
  "hive.metastore.disallow.incompatible.col.type.changes": "false",
  "hive.metastore.warehouse.dir": "/apps/hive/warehouse",
  "hive.repl.dump.include.acid.tables": "false",
};

/** The settings that its HiveConf lacks, each with the value that describes what it always does. */
const HARD_CODED: SettingValues = {
  "hive.txn.xlock.iow": "true",
  "hive.query.timeout.seconds": "0s",
  "hive.stats.column.autogather": "false",
  "hive.strict.checks.type.safety": "false",
  "hive.create.as.acid": "false",
  "hive.create.as.insert.only": "false",
  "hive.strict.managed.tables": "false",
  "hive.metastore.warehouse.external.dir": "",
  "hive.metastore.event.db.listener.clean.interval": "60s",
  "hive.repl.bootstrap.dump.open.txn.timeout": "1h",
  "hive.repl.bootstrap.external.tables": "false",
  "hive.repl.bootstrap.acid.tables": "false",
  "hive.repl.clean.tables.from.bootstrap": "",
  "hive.repl.replica.external.table.base.dir": "/",
  "hive.external.table.purge.default": "false",
  "hive.ctas.external.tables": "false",
  "hive.constraint.notnull.enforce": "true",
  "hive.compactor.compact.insert.only": "true",
  "hive.metastore.limit.partition.request": "-1",
  "hive.strict.checks.bucketing": "false",
  "hive.strict.checks.cartesian.product": "false",
  "hive.strict.checks.no.partition.filter": "false",
  "hive.strict.checks.orderby.no.limit": "false",
  "hive.groupby.position.alias": "false",
  "hive.orderby.position.alias": "false",
};

/** From HDP 3's code to the one that the same error has here. */
const REPL_ERROR_CODES = {
  20012: 20014,
  20016: 20009,
  20018: 20011,
  20019: 20012,
  20020: 20013,
  30045: 30036,
};

export const HDP_2_6_5: Profile = {
  description: "Build 2.6.5.1177 (Hive 1.2): ACID version 1, and replication that leaves ACID tables out.",
  asDocumented: false,
  release: "hdp-2",
  serverVersion: "1.2.1000",
  grammar: "hive-1.2",
  reservedWords: HIVE_1_RESERVED,
  acidFormat: "acid-v1",
  replProtocol: "by-path",
  defaults: defaultsOf(DEFAULTS, HARD_CODED),
  capabilities: {
    perTableWriteIds: false,
    txnPerStatement: false,
    txnEvents: false,
    acidNeedsBuckets: true,
    insertOnlyTables: false,
    checksAcidProperties: false,
    convertsCopyFiles: false,
    acidOverwrite: false,
    acidLoad: false,
    acidExport: false,
    concatenateCompacts: false,
    refusesAcidExchange: false,
    catalogs: false,
    constraints: false,
    murmurBucketing: false,
    externalTablePurge: false,
    widensColumnsOnly: false,
    renameKeepsOwnLocation: false,
    ctasNeedsEmptyDirectory: false,
    externalInAnyCase: false,
    exportNeedsEmptyDirectory: true,
    sortsShowColumns: false,
    strictCheckSettings: false,
    protectMode: true,
    fullStatistics: false,
    acidReplication: false,
    pendingFlag: false,
    tablePatterns: false,
    externalTableReplication: false,
    replErrorCodes: REPL_ERROR_CODES,
  },
};
