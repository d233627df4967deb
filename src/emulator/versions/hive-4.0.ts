import { HDP_3_1 } from "./hdp-3.1.js";
import { defaultsOf, type Profile, type SettingValues } from "./profile.js";
import { HIVE_4_RESERVED } from "./reserved-words.js";

/**
 * Where Hive 4's own defaults differ from HDP 3.1's installed values. It keeps HDP's directories, its change
 * management, its transaction manager with the reaper and the compactor, and the settings that make managed tables transactional.
 */
const DEFAULTS: SettingValues = {
  "hive.txn.strict.locking.mode": "true",
  "hive.exec.max.dynamic.partitions": "1000",
  "hive.exec.max.dynamic.partitions.pernode": "100",
  "metastore.partition.management.task.frequency": "21600s",
  "hive.repl.cm.retain": "10d",
  "hive.repl.include.external.tables": "true",
  "hive.repl.replica.external.table.base.dir": "",
};

/** The settings that its HiveConf has lost, each with the value that describes what it always does. */
const HARD_CODED: SettingValues = {
  "hive.repl.clean.tables.from.bootstrap": "",
  "hive.repl.enable.move.optimization": "false",
  "hive.repl.dumpdir.clean.freq": "0s",
  "hive.enforce.bucketing": "true",
  "hive.ddl.createtablelike.properties.whitelist": "",
  // This is only the size of a batch, and one pass takes them all.
  "hive.metastore.event.db.clean.maxevents": "0",
};

/** From HDP 3's code to the one that the same error has here. */
const REPL_ERROR_CODES = { 20016: 40006, 20017: 40007, 20018: 20016, 20021: 40005, 30045: 30047 };

export const HIVE_4_0: Profile = {
  ...HDP_3_1,
  description: "Apache Hive 4.0.1 as shipped, with change management on and managed tables transactional.",
  asDocumented: false,
  release: "hive-4",
  serverVersion: "4.0.1",
  grammar: "hive-4.0",
  reservedWords: HIVE_4_RESERVED,
  builtins: "hive-4.0",
  acidFormat: "acid-v2-hive-4",
  replProtocol: "by-acknowledgement",
  defaults: defaultsOf(DEFAULTS, HARD_CODED),
  capabilities: {
    ...HDP_3_1.capabilities,
    stampsTables: false,
    marksReplicas: true,
    logsEveryDatabaseChange: false,
    replicatesExpressions: true,
    convertsOnLoad: false,
    copiesAcidInPlace: true,
    parallelCopies: true,
    timedRetries: true,
    qualifiedExternalBase: true,
    replErrorCodes: REPL_ERROR_CODES,
    txnTypesAndReasons: true,
    houseKeeperServices: true,
    managedLocations: true,
    scheduledQueries: true,
    cascadesInMetastore: true,
    dropLocksDatabase: true,
    exclusiveWriteLocks: true,
    compactsInTxn: true,
    findsStatementIds: true,
    batchesDynamicPartitions: true,
    mergeGathersColumns: false,
    showsHeaderRows: false,
    sortsShowColumns: false,
    convertsInsertOnly: true,
    transformsTables: true,
    everyAlterTakesWriteId: true,
    discoversByDefault: false,
    likeKeepsSerdeProperties: false,
    countsEmptyDirectories: true,
    showsByLike: true,
    showsIncrementalRebuild: true,
    quotesEveryName: true,
    showsConstraintStatements: true,
    showsPropertyRows: true,
    describesKeysAsColumns: false,
    showsAcidStorageDetails: false,
    countsErasureCodedFiles: true,
    calendar: "strict",
    tasksReturnCodes: true,
    partitionedTemporaryTables: true,
    bucketedCtas: true,
    icebergTables: true,
    refusesLossyComparisons: true,
    replayedTxnsExpire: true,
    replEventRetention: true,
  },
};
