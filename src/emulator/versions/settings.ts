// The settings that the emulator reads, with HDP 3.1's installed values. A duration names the
// unit that Hive assumes for a bare number.
import { HIVE_4_SETTINGS } from "./hive-4-settings.js";
import type { SettingType } from "./setting-values.js";

export const DB_TXN_MANAGER = "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager";

type Settings = Record<string, readonly [SettingType, string]>;

/**
 * A scenario file is invalid if it misspells one of these, or gives it a malformed value. Add no setting here, since a
 * file that opens today might then be refused.
 */
const FORMAT_CHECKED_SETTINGS = {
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
  "hive.in.tez.test": ["flag", "false"],
  "hive.in.repl.test": ["flag", "false"],
  "hive.exim.strict.repl.tables": ["flag", "true"],
  "hive.transactional.concatenate.noblock": ["flag", "false"],

  "hive.create.as.acid": ["flag", "true"],
  "hive.create.as.insert.only": ["flag", "true"],
  "hive.strict.checks.type.safety": ["flag", "true"],
  "hive.strict.managed.tables": ["flag", "true"],
  "hive.default.fileformat": ["text", "TextFile"],
  "hive.default.fileformat.managed": ["text", "ORC"],
  "hive.exec.drop.ignorenonexistent": ["flag", "true"],
  "hive.exec.dynamic.partition": ["flag", "true"],
  "hive.exec.dynamic.partition.mode": ["text", "nonstrict"],
  "hive.metastore.warehouse.dir": ["text", "/warehouse/tablespace/managed/hive"],
  "hive.metastore.warehouse.external.dir": ["text", "/warehouse/tablespace/external/hive"],

  "hive.stats.autogather": ["flag", "true"],
  "hive.stats.column.autogather": ["flag", "true"],
  "hive.compute.query.using.stats": ["flag", "true"],

  "hive.metastore.uris": ["text", ""],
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
  "hive.repl.dump.include.acid.tables": ["flag", "true"],
  "hive.repl.include.external.tables": ["flag", "false"],
  "hive.repl.bootstrap.external.tables": ["flag", "false"],
  "hive.repl.bootstrap.acid.tables": ["flag", "false"],
  "hive.repl.clean.tables.from.bootstrap": ["text", ""],
  "hive.repl.replica.external.table.base.dir": ["text", "/"],
  "hive.repl.replica.functions.root.dir": ["text", "/user/hive/repl/functions"],
  "hive.repl.enable.move.optimization": ["flag", "false"],
} as const satisfies Settings;

/** A scenario file may give these any value. A malformed one fails the step that sets it. */
const RUN_CHECKED_SETTINGS = {
  "hive.txn.max.open.batch": ["number", "1000"],

  "hive.exec.max.dynamic.partitions": ["number", "5000"],
  "hive.exec.max.dynamic.partitions.pernode": ["number", "2000"],

  "hive.table.parameters.default": ["text", ""],
  "hive.ddl.createtablelike.properties.whitelist": ["text", ""],
  "hive.external.table.purge.default": ["flag", "false"],
  "hive.ctas.external.tables": ["flag", "true"],
  "hive.insert.into.external.tables": ["flag", "true"],
  "hive.constraint.notnull.enforce": ["flag", "true"],
  "hive.enforce.bucketing": ["flag", "true"],
  "hive.fileformat.check": ["flag", "true"],
  "hive.error.on.empty.partition": ["flag", "false"],
  "hive.exec.default.partition.name": ["text", "__HIVE_DEFAULT_PARTITION__"],
  "hive.metastore.partition.name.whitelist.pattern": ["text", ""],
  "hive.metastore.limit.partition.request": ["number", "-1"],

  "hive.strict.checks.bucketing": ["flag", "true"],
  "hive.strict.checks.cartesian.product": ["flag", "false"],
  "hive.strict.checks.no.partition.filter": ["flag", "false"],
  "hive.strict.checks.orderby.no.limit": ["flag", "false"],
  "hive.groupby.position.alias": ["flag", "false"],
  "hive.orderby.position.alias": ["flag", "true"],
  "hive.groupby.orderby.position.alias": ["flag", "false"],
  "hive.support.quoted.identifiers": ["text", "column"],
  "hive.resultset.use.unique.column.names": ["flag", "true"],
  "hive.variable.substitute": ["flag", "true"],
  "hive.conf.validation": ["flag", "true"],
  "parquet.column.index.access": ["flag", "false"],

  "hive.metastore.disallow.incompatible.col.type.changes": ["flag", "true"],

  "metastore.partition.management.task.frequency": ["s", "300s"],
  "metastore.partition.management.table.types": ["text", "MANAGED_TABLE,EXTERNAL_TABLE"],
  "metastore.partition.management.database.pattern": ["text", "*"],
  "metastore.partition.management.table.pattern": ["text", "*"],
  "metastore.msck.repair.enable.partition.retention": ["flag", "false"],

  "hive.compactor.compact.insert.only": ["flag", "true"],

  "hive.repl.approx.max.load.tasks": ["number", "10000"],
} as const satisfies Settings;

export const SETTINGS = { ...FORMAT_CHECKED_SETTINGS, ...RUN_CHECKED_SETTINGS, ...HIVE_4_SETTINGS };

export type SettingKey = keyof typeof SETTINGS;

/** Whether a mistake in this setting makes a scenario file invalid. */
export function isCheckedByFormat(key: string): boolean {
  return Object.hasOwn(FORMAT_CHECKED_SETTINGS, canonicalKey(key));
}

/** The metastore and its daemons read these from the cluster's own settings. As in Hive, a session cannot change them. */
const CLUSTER_WIDE =
  /^hive\.(compactor\.|metastore\.(event\.|transactional\.event\.)|repl\.(cm|dumpdir\.)|txn\.timeout$|max\.open\.txns$|.*\.reaper\.interval$)|^metastore\.(partition\.management|acid|event|housekeeping|repl)\./;

export function isClusterWide(key: string): boolean {
  const canonical = canonicalKey(key);
  return Object.hasOwn(SETTINGS, canonical) && CLUSTER_WIDE.test(canonical);
}

/** Other spellings that Hive takes for the same setting. */
export const SETTING_ALIASES: ReadonlyMap<string, SettingKey> = new Map<string, SettingKey>([
  ["hive.compactor.cleaner.retry.retentionTime", "hive.compactor.cleaner.retry.retention.time"],
  ["hive.compactor.history.retention.did.not.initiate", "hive.compactor.history.retention.attempted"],
  ["metastore.compactor.cleaner.on", "hive.compactor.cleaner.on"],
  ["metastore.compactor.history.retention.did.not.initiate", "hive.compactor.history.retention.attempted"],
  ["metastore.compactor.history.retention.refused", "hive.compactor.history.retention.refused"],
  ["metastore.compactor.initiator.failed.retry.time", "hive.compactor.initiator.failed.retry.time"],
  ["hive.metastore.acid.housekeeper.interval", "metastore.acid.housekeeper.interval"],
  ["hive.metastore.acid.txn.cleaner.interval", "metastore.acid.txn.cleaner.interval"],
  [
    "hive.metastore.event.db.listener.clean.startup.wait.interval",
    "metastore.event.db.listener.clean.startup.wait.interval",
  ],
  ["hive.metastore.housekeeping.threads.on", "metastore.housekeeping.threads.on"],
  ["hive.metastore.repl.metrics.cleanup.frequency", "metastore.repl.metrics.cleanup.frequency"],
  ["hive.metastore.repl.metrics.max.age", "metastore.repl.metrics.max.age"],
  ["hive.metastore.scheduled.queries.enabled", "metastore.scheduled.queries.enabled"],
  [
    "hive.metastore.scheduled.queries.execution.clean.frequency",
    "metastore.scheduled.queries.execution.maint.task.frequency",
  ],
  ["hive.metastore.scheduled.queries.execution.max.age", "metastore.scheduled.queries.execution.max.age"],
  ["hive.metastore.scheduled.queries.progress.timeout", "metastore.scheduled.queries.execution.timeout"],
  ["hive.repl.metrics.update.frequency", "metastore.repl.metrics.update.frequency"],
  ["hive.repl.event.db.listener.timetolive", "metastore.repl.event.db.listener.timetolive"],
  ["hive.repl.txn.timeout", "metastore.repl.txn.timeout"],
  ["metastore.compactor.history.retention.attempted", "hive.compactor.history.retention.attempted"],
  ["metastore.compactor.history.retention.failed", "hive.compactor.history.retention.failed"],
  ["metastore.compactor.history.retention.succeeded", "hive.compactor.history.retention.succeeded"],
  ["metastore.compactor.initiator.failed.compacts.threshold", "hive.compactor.initiator.failed.compacts.threshold"],
  ["metastore.compactor.initiator.on", "hive.compactor.initiator.on"],
  ["metastore.compactor.worker.threads", "hive.compactor.worker.threads"],
  ["metastore.create.as.acid", "hive.create.as.acid"],
  ["metastore.default.partition.name", "hive.exec.default.partition.name"],
  ["metastore.disallow.incompatible.col.type.changes", "hive.metastore.disallow.incompatible.col.type.changes"],
  ["metastore.dml.events", "hive.metastore.dml.events"],
  ["metastore.event.db.clean.maxevents", "hive.metastore.event.db.clean.maxevents"],
  ["metastore.event.db.listener.clean.interval", "hive.metastore.event.db.listener.clean.interval"],
  ["metastore.event.db.listener.timetolive", "hive.metastore.event.db.listener.timetolive"],
  ["metastore.limit.partition.request", "hive.metastore.limit.partition.request"],
  ["metastore.max.open.txns", "hive.max.open.txns"],
  ["metastore.partition.name.whitelist.pattern", "hive.metastore.partition.name.whitelist.pattern"],
  ["metastore.repl.cm.enabled", "hive.repl.cm.enabled"],
  ["metastore.repl.cm.interval", "hive.repl.cm.interval"],
  ["metastore.repl.cm.retain", "hive.repl.cm.retain"],
  ["metastore.repl.cmrootdir", "hive.repl.cmrootdir"],
  ["metastore.repl.rootdir", "hive.repl.rootdir"],
  ["metastore.strict.managed.tables", "hive.strict.managed.tables"],
  ["metastore.thrift.uris", "hive.metastore.uris"],
  ["metastore.timedout.txn.reaper.interval", "hive.timedout.txn.reaper.interval"],
  ["metastore.transactional.event.listeners", "hive.metastore.transactional.event.listeners"],
  ["metastore.txn.max.open.batch", "hive.txn.max.open.batch"],
  ["metastore.txn.timeout", "hive.txn.timeout"],
  ["metastore.warehouse.dir", "hive.metastore.warehouse.dir"],
  ["metastore.warehouse.external.dir", "hive.metastore.warehouse.external.dir"],
  ["metastore.writeset.reaper.interval", "hive.writeset.reaper.interval"],
]);

/** The name under which the emulator keeps a setting. */
export function canonicalKey(key: string): string {
  return SETTING_ALIASES.get(key) ?? key;
}
