// Settings that change stored data, or whether a statement fails, and that the emulator does not read. Each is taken
// only with a value that says what the emulator does anyway.

import { HiveException, UnsupportedError } from "../values/errors.js";
import { settingProblem } from "./conf.js";
import { type Profile, RELEASES, type Release } from "./profile.js";
import { type Accepted, atLeast, including, oneOf } from "./setting-values.js";

interface RefusedSetting {
  readonly accepted: Accepted;
  /** The releases that have the setting, if not all do. In the others it does nothing, so any value is taken. */
  readonly only?: readonly Release[];
}

const inAll = (accepted: Accepted): RefusedSetting => ({ accepted });
const inHdp2 = (accepted: Accepted): RefusedSetting => ({ accepted, only: ["hdp-2"] });
const inHdp3 = (accepted: Accepted): RefusedSetting => ({ accepted, only: ["hdp-3"] });
const sinceHdp3 = (accepted: Accepted): RefusedSetting => ({ accepted, only: ["hdp-3", "hive-4"] });
const inHive4 = (accepted: Accepted): RefusedSetting => ({ accepted, only: ["hive-4"] });

const ON = oneOf("true");
const OFF = oneOf("false");
const UNSET = oneOf("");
const SERDE = "org.apache.hadoop.hive.serde2";

const WITHOUT_HDFS: Accepted = { text: "a list without `hdfs`", test: (value) => !including("hdfs").test(value) };

const WITHOUT_READ_ONLY_HOOK: Accepted = {
  text: "a list without `EnforceReadOnlyDatabaseHook`",
  test: (value) => !value.includes("EnforceReadOnlyDatabaseHook"),
};

/** Its package differs between the releases. */
const WITH_HOUSE_KEEPER: Accepted = {
  text: "a list with `AcidHouseKeeperService`",
  test: (value) => value.includes(".AcidHouseKeeperService"),
};

export const REFUSED_SETTINGS: ReadonlyMap<string, RefusedSetting> = new Map(
  Object.entries({
    // What a query computes
    "hive.compat": inAll(oneOf("0.12")),
    "hive.exec.rowoffset": inAll(OFF),
    "hive.int.timestamp.conversion.in.seconds": inAll(OFF),
    "hive.local.time.zone": sinceHdp3(oneOf("LOCAL", "UTC", "GMT", "Etc/UTC", "")),
    "hive.materializedview.rewriting.time.window": sinceHdp3(oneOf("0min")),
    "hive.outerjoin.supports.filters": inHdp2(ON),
    "hive.query.results.cache.nontransactional.tables.enabled": sinceHdp3(OFF),
    "hive.use.googleregex.engine": sinceHdp3(OFF),
    "hive.variable.substitute.depth": inAll(oneOf("40")),

    // How files are read and written
    "hive.exec.orc.skip.corrupt.data": inAll(OFF),
    "hive.io.exception.handlers": inAll(UNSET),
    "hive.io.rcfile.tolerate.corruptions": inAll(OFF),
    "hive.lazysimple.extended_boolean_literal": inAll(OFF),
    "hive.mm.allow.originals": inHdp3(ON),
    "hive.output.file.extension": inAll(UNSET),
    "orc.force.positional.evolution": sinceHdp3(ON),
    "textinputformat.record.delimiter": inAll(UNSET),

    // What the metastore stores
    "hive.analyze.stmt.collect.partlevel.stats": inAll(ON),
    "hive.autogen.columnalias.prefix.includefuncname": inAll(OFF),
    "hive.autogen.columnalias.prefix.label": inAll(oneOf("_c")),
    "hive.default.rcfile.serde": inAll(oneOf(`${SERDE}.columnar.LazyBinaryColumnarSerDe`)),
    "hive.default.serde": inAll(oneOf(`${SERDE}.lazy.LazySimpleSerDe`)),
    "hive.exec.infer.bucket.sort": inAll(OFF),
    "hive.legacy.schema.for.all.serdes": inAll(OFF),
    "hive.materializedview.fileformat": sinceHdp3(oneOf("ORC")),
    "hive.materializedview.serde": sinceHdp3(oneOf("org.apache.hadoop.hive.ql.io.orc.OrcSerde")),
    "hive.metadata.export.location": inAll(UNSET),
    "hive.metastore.partition.inherit.table.properties": inAll(UNSET),
    "hive.metastore.stats.auto.analyze": sinceHdp3(oneOf("none")),
    "hive.optimize.update.table.properties.from.serde": sinceHdp3(OFF),
    "hive.stats.collect.rawdatasize": inHdp2(ON),
    "hive.txn.stats.enabled": sinceHdp3(ON),
    "hive.typecheck.on.insert": inAll(ON),
    "metastore.catalog.default": sinceHdp3(oneOf("hive")),
    "metastore.metadata.transformer.class": sinceHdp3(
      oneOf("org.apache.hadoop.hive.metastore.MetastoreDefaultTransformer"),
    ),
    "metastore.partition.management.catalog.name": sinceHdp3(oneOf("hive")),

    // Limits
    "hive.exec.max.created.files": inAll(atLeast(100_000)),
    "hive.exim.uri.scheme.whitelist": inAll(including("hdfs")),
    "hive.file.max.footer": inAll(atLeast(100)),
    "hive.limit.query.max.table.partition": inHdp2(oneOf("-1")),
    "hive.load.data.owner": sinceHdp3(oneOf("", "hive")),
    "hive.metastore.max.typename.length": inHdp2(atLeast(2000)),
    "hive.server2.builtin.udf.blacklist": inAll(oneOf("", "empty_blacklist", "reflect,reflect2,java_method")),
    "hive.server2.builtin.udf.whitelist": inAll(UNSET),

    // Transactions and replication
    "hive.lock.mapred.only.operation": inAll(OFF),
    "hive.repl.move.optimized.scheme": inHdp3(WITHOUT_HDFS),
    "hive.txn.operational.properties": sinceHdp3(oneOf("1")),
    "metastore.task.threads.remote": sinceHdp3(WITH_HOUSE_KEEPER),

    // Hive 4's tables and queries
    "hive.concatenate.external.table": inHive4(OFF),
    "hive.conf.locked.list": inHive4(UNSET),
    "hive.datetime.formatter": inHive4(oneOf("DATETIME")),
    "hive.datetime.formatter.resolver.style": inHive4(oneOf("SMART")),
    "hive.default.storage.handler.class": inHive4(UNSET),
    "hive.query.max.length": inHive4(oneOf("10Mb")),
    "hive.strict.checks.offset.no.orderby": inHive4(OFF),
    "metastore.colstats.retain.on.column.removal": inHive4(ON),
    "metastore.metadata.transformer.location.mode": inHive4(oneOf("force")),
    "metastore.metadata.transformer.translated.to.external.follows.renames": inHive4(ON),
    "metastore.notification.parameters.exclude.patterns": inHive4(UNSET),
    "metastore.warehouse.tenant.colocation": inHive4(OFF),

    // Hive 4's transactions and compaction
    "hive.acid.createtable.softdelete": inHive4(OFF),
    "hive.acid.droppartition.usebase": inHive4(OFF),
    "hive.acid.lockless.reads.enabled": inHive4(OFF),
    "hive.acid.renamepartition.makecopy": inHive4(OFF),
    "hive.compaction.merge.enabled": inHive4(OFF),
    "hive.compactor.crud.query.based": inHive4(OFF),
    "hive.txn.ext.locking.enabled": inHive4(OFF),
    "hive.txn.nonacid.read.locks": inHive4(ON),
    "hive.txn.read.locks": inHive4(ON),
    "hive.txn.write.acid.version.file": inHive4(ON),
    "hive.txn.xlock.mergeinsert": inHive4(OFF),
    "hive.txn.xlock.write": inHive4(ON),
    "metastore.compactor.clean.aborts.using.cleaner": inHive4(ON),
    "metastore.txn.use.minhistorylevel": inHive4(ON),
    "metastore.txn.use.minhistorywriteid": inHive4(OFF),

    // Hive 4's replication
    "hive.exec.pre.hooks": inHive4(WITHOUT_READ_ONLY_HOOK),
    "hive.repl.add.raw.reserved.namespace": inHive4(OFF),
    "hive.repl.dump.skip.immutable.data.copy": inHive4(OFF),
    "hive.repl.external.warehouse.single.copy.task": inHive4(OFF),
    "hive.repl.externaltable.snapshotdiff.copy": inHive4(OFF),
    "hive.repl.filter.transactions": inHive4(OFF),
    "hive.repl.ha.datapath.replace.remote.nameservice": inHive4(OFF),
    "hive.repl.handle.ranger.deny.policy": inHive4(OFF),
    "hive.repl.include.atlas.metadata": inHive4(OFF),
    "hive.repl.include.authorization.metadata": inHive4(OFF),
    "hive.repl.run.data.copy.tasks.on.target": inHive4(ON),

    // Switches for Hive's own tests
    "hive.test.bucketcodec.version": sinceHdp3(oneOf("1")),
    "hive.test.currenttimestamp": inAll(UNSET),
    "hive.test.fail.compaction": inAll(OFF),
    "hive.test.fail.heartbeater": inAll(OFF),
    "hive.test.mode": inAll(OFF),
    "hive.test.rollbacktxn": inAll(OFF),
  }),
);

/** Other spellings that Hive takes for the same setting. */
const ALIASES: ReadonlyMap<string, string> = new Map([
  ["metastore.metadata.export.location", "hive.metadata.export.location"],
  ["metastore.partition.inherit.table.properties", "hive.metastore.partition.inherit.table.properties"],
  ["metastore.stats.auto.analyze", "hive.metastore.stats.auto.analyze"],
  ["hive.compactor.clean.aborts.using.cleaner", "metastore.compactor.clean.aborts.using.cleaner"],
  ["hive.metastore.colstats.retain.on.column.removal", "metastore.colstats.retain.on.column.removal"],
  ["hive.metastore.notification.parameters.exclude.patterns", "metastore.notification.parameters.exclude.patterns"],
  ["hive.metastore.warehouse.tenant.colocation", "metastore.warehouse.tenant.colocation"],
  ["hive.txn.use.minhistorylevel", "metastore.txn.use.minhistorylevel"],
  ["hive.txn.use.minhistorywriteid", "metastore.txn.use.minhistorywriteid"],
]);

/** The setting's entry in REFUSED_SETTINGS, if the emulator refuses this value for it. */
export function refusalOf(key: string, value: string): RefusedSetting | undefined {
  const setting = REFUSED_SETTINGS.get(ALIASES.get(key) ?? key);
  return setting?.accepted.test(value) ? undefined : setting;
}

/** Refuses the first setting that is malformed, or that would do something in real Hive and nothing here. */
export function assertEmulatedSettings({ release }: Profile, settings: Readonly<Record<string, string>>): void {
  for (const [key, value] of Object.entries(settings)) {
    const problem = settingProblem(key, value);
    if (problem) throw new HiveException(problem);
    const { accepted, only = RELEASES } = refusalOf(key, value) ?? {};
    if (!accepted || !only.includes(release)) continue;
    throw new UnsupportedError(`the setting ${key}=${value}. It can only be ${accepted.text.replaceAll("`", "")}`);
  }
}
