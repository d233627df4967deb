// The settings that a version's HiveConf does not have. Real Hive refuses a SET of one, where the emulator takes it.

import { words } from "../../collections/words.js";
import { type Profile, RELEASES, type Release } from "./profile.js";
import { SETTINGS } from "./settings.js";

/** Gone from HiveConf, but SetProcessor still lets them through. */
const TOLERATED = /^hive\.(enforce\.(bucketing|sorting)$|exec\.orc\.)/;

/** A profile hard-codes these, although its HiveConf has them. */
const HARD_CODED_BUT_PRESENT = ["hive.mm.allow.originals", "hive.ddl.createtablelike.properties.whitelist"];

/** By release, the other `hive.*` keys that only the release before it had. */
const DROPPED: Readonly<Record<Release, ReadonlySet<string>>> = {
  "hdp-2": new Set(),
  "hdp-3": words(
    `hive.hadoop.supports.splittable.combineinputformat hive.hwi.listen.host hive.hwi.listen.port hive.hwi.war.file
    hive.index.blockfilter.file hive.index.compact.binary.search hive.index.compact.file
    hive.index.compact.file.ignore.hdfs hive.index.compact.query.max.entries hive.index.compact.query.max.size
    hive.limit.query.max.table.partition hive.map.groupby.sorted.testmode hive.metastore.event.db.clean.maxevents
    hive.metastore.max.typename.length hive.optimize.index.autoupdate hive.optimize.index.filter.compact.maxsize
    hive.optimize.index.filter.compact.minsize hive.optimize.index.groupby hive.plan.serialization.format
    hive.stats.atomic hive.stats.collect.rawdatasize hive.stats.dbconnectionstring hive.stats.fetch.partition.stats
    hive.stats.jdbc.timeout hive.stats.jdbcdriver hive.stats.key.prefix.max.length
    hive.stats.key.prefix.reserve.length hive.stats.retries.max hive.stats.retries.wait
    hive.support.sql11.reserved.keywords hive.warehouse.subdir.inherit.perms`,
  ),
  "hive-4": words(
    `hive.ats.hook.queue.capacity hive.cli.pretty.output.num.cols hive.combine.equivalent.work.optimization
    hive.debug.localtask hive.llap.external.splits.order.by.force.single.split hive.llap.io.vrb.queue.limit.base
    hive.llap.nodehealthckecks.executorratio hive.llap.nodehealthckecks.maxnodes
    hive.llap.nodehealthckecks.minintervalduration hive.llap.nodehealthckecks.tasktimeratio hive.merge.sparkfiles
    hive.metastore.initial.metadata.count.enabled hive.optimize.sort.dynamic.partition hive.prewarm.spark.timeout
    hive.repl.dumpdir.clean.freq hive.repl.dumpdir.ttl hive.repl.enable.move.optimization
    hive.repl.move.optimized.scheme hive.server2.active.passive.ha.recover.sessions
    hive.server2.leader.zookeeper.namespace hive.server2.map.fair.scheduler.queue
    hive.server2.thrift.exponential.backoff.slot.length hive.server2.thrift.login.timeout
    hive.spark.client.channel.log.level hive.spark.client.connect.timeout hive.spark.client.future.timeout
    hive.spark.client.rpc.max.size hive.spark.client.rpc.sasl.mechanisms hive.spark.client.rpc.server.address
    hive.spark.client.rpc.server.port hive.spark.client.rpc.threads hive.spark.client.secret.bits
    hive.spark.client.server.connect.timeout hive.spark.dynamic.partition.pruning
    hive.spark.dynamic.partition.pruning.map.join.only hive.spark.dynamic.partition.pruning.max.data.size
    hive.spark.exec.inplace.progress hive.spark.explain.user hive.spark.job.max.tasks hive.spark.job.monitor.timeout
    hive.spark.optimize.shuffle.serde hive.spark.rsc.conf.list hive.spark.stage.max.tasks
    hive.spark.use.groupby.shuffle hive.spark.use.op.stats hive.spark.use.ts.stats.for.mapjoin
    hive.timedout.txn.reaper.start`,
  ),
};

/** Whether Hive is known to refuse a SET of the key. Of most keys that the emulator does not read, nothing is known. */
export function lacksSetting({ release, defaults }: Profile, key: string): boolean {
  if (TOLERATED.test(key) || HARD_CODED_BUT_PRESENT.includes(key)) return false;
  const releases = RELEASES.slice(0, RELEASES.indexOf(release) + 1);
  if (releases.some((each) => DROPPED[each].has(key))) return true;
  return Object.hasOwn(SETTINGS, key) && defaults.raw(key) === undefined;
}
