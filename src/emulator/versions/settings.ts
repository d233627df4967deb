// The settings that the emulator reads, with HDP 3.1's installed values. A duration names the
// unit that Hive assumes for a bare number.

export type SettingType = "flag" | "number" | "text" | "ms" | "s" | "h" | "d";

export const DB_TXN_MANAGER = "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager";

export const SETTINGS = {
  "hive.support.concurrency": ["flag", "true"],
  "hive.txn.manager": ["text", DB_TXN_MANAGER],
  "hive.txn.timeout": ["s", "300s"],
  "hive.txn.strict.locking.mode": ["flag", "false"],
  "hive.txn.xlock.iow": ["flag", "true"],
  "hive.timedout.txn.reaper.interval": ["ms", "180s"],
  "hive.writeset.reaper.interval": ["ms", "60s"],
  "hive.max.open.txns": ["number", "100000"],
  "hive.lock.numretries": ["number", "100"],
  "hive.lock.sleep.between.retries": ["s", "60s"],
  "hive.merge.cardinality.check": ["flag", "true"],
  "hive.query.timeout.seconds": ["s", "0s"],
  "hive.in.test": ["flag", "false"],

  "hive.create.as.acid": ["flag", "true"],
  "hive.create.as.insert.only": ["flag", "true"],
  "hive.strict.managed.tables": ["flag", "true"],
  "hive.default.fileformat": ["text", "TextFile"],
  "hive.default.fileformat.managed": ["text", "ORC"],
  "hive.exec.drop.ignorenonexistent": ["flag", "true"],
  "hive.exec.dynamic.partition": ["flag", "true"],
  "hive.exec.dynamic.partition.mode": ["text", "nonstrict"],
  "hive.metastore.warehouse.dir": ["text", "/warehouse/tablespace/managed/hive"],
  "hive.metastore.warehouse.external.dir": ["text", "/warehouse/tablespace/external/hive"],

  "hive.metastore.dml.events": ["flag", "true"],
  "hive.metastore.transactional.event.listeners": ["text", "org.apache.hive.hcatalog.listener.DbNotificationListener"],
  "hive.metastore.event.db.listener.timetolive": ["s", "86400s"],
  "hive.metastore.event.db.listener.clean.interval": ["s", "7200s"],
  "hive.metastore.event.db.clean.maxevents": ["number", "10000"],

  "hive.compactor.initiator.on": ["flag", "true"],
  "hive.compactor.worker.threads": ["number", "5"],
  "hive.compactor.worker.timeout": ["s", "86400s"],
  "hive.compactor.check.interval": ["s", "300s"],
  "hive.compactor.cleaner.run.interval": ["ms", "5000ms"],
  "hive.compactor.delta.num.threshold": ["number", "10"],
  "hive.compactor.delta.pct.threshold": ["number", "0.1"],
  "hive.compactor.abortedtxn.threshold": ["number", "1000"],
  "hive.compactor.max.num.delta": ["number", "500"],
  "hive.compactor.initiator.failed.compacts.threshold": ["number", "2"],
  "hive.compactor.history.retention.succeeded": ["number", "3"],
  "hive.compactor.history.retention.failed": ["number", "3"],
  "hive.compactor.history.retention.attempted": ["number", "2"],

  "hive.repl.rootdir": ["text", "/apps/hive/repl"],
  "hive.repl.dumpdir.ttl": ["d", "7d"],
  "hive.repl.dumpdir.clean.freq": ["s", "0s"],
  "hive.repl.cm.enabled": ["flag", "true"],
  "hive.repl.cmrootdir": ["text", "/apps/hive/cmroot"],
  "hive.repl.cm.retain": ["h", "24h"],
  "hive.repl.cm.interval": ["s", "3600s"],
  "hive.repl.bootstrap.dump.open.txn.timeout": ["h", "1h"],
  "hive.repl.dump.metadata.only": ["flag", "false"],
  "hive.repl.dump.include.acid.tables": ["flag", "false"],
  "hive.repl.include.external.tables": ["flag", "false"],
  "hive.repl.bootstrap.external.tables": ["flag", "false"],
  "hive.repl.bootstrap.acid.tables": ["flag", "false"],
  "hive.repl.clean.tables.from.bootstrap": ["text", ""],
  "hive.repl.replica.external.table.base.dir": ["text", "/"],
  "hive.repl.replica.functions.root.dir": ["text", "/user/hive/repl/functions"],
  "hive.repl.enable.move.optimization": ["flag", "false"],
} as const satisfies Record<string, readonly [SettingType, string]>;

export type SettingKey = keyof typeof SETTINGS;

/** Other spellings that Hive takes for the same setting. */
export const SETTING_ALIASES: ReadonlyMap<string, SettingKey> = new Map<string, SettingKey>([
  ["metastore.create.as.acid", "hive.create.as.acid"],
  ["metastore.txn.timeout", "hive.txn.timeout"],
  ["metastore.strict.managed.tables", "hive.strict.managed.tables"],
  ["metastore.compactor.initiator.on", "hive.compactor.initiator.on"],
  ["metastore.compactor.worker.threads", "hive.compactor.worker.threads"],
  ["metastore.warehouse.dir", "hive.metastore.warehouse.dir"],
  ["metastore.dml.events", "hive.metastore.dml.events"],
  ["metastore.event.db.listener.timetolive", "hive.metastore.event.db.listener.timetolive"],
  ["metastore.repl.cm.enabled", "hive.repl.cm.enabled"],
  ["metastore.repl.cm.retain", "hive.repl.cm.retain"],
]);
