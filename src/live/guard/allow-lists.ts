// The settings, properties and storage classes that a live run sends. Whatever is not listed here is refused.

import type { Properties, StorageClause } from "../../emulator/hiveql/ast/ddl.js";
import {
  FIRST_INCREMENTAL_PENDING,
  LAST_REPL_ID,
  SOURCE_OF_REPLICATION,
} from "../../emulator/metastore/objects/repl-parameters.js";
import {
  BOOTSTRAP_ACID,
  BOOTSTRAP_EXTERNAL,
  CLEAN_TABLES,
  EXTERNAL_BASE_DIR,
  FUNCTIONS_DIR,
  INCLUDE_EXTERNAL,
  METADATA_ONLY,
  ROOT_DIR,
} from "../../replicator/context/setting-keys.js";
import { Refusal } from "../errors.js";

export const HANDLER_KEY = "storage_handler";

type AllowList = readonly (string | RegExp)[];

/** Only REPL statements read these. `replication.ts` checks the values that each of them sees. */
const REPLICATION_SETTINGS: AllowList = [
  ROOT_DIR,
  FUNCTIONS_DIR,
  CLEAN_TABLES,
  EXTERNAL_BASE_DIR,
  INCLUDE_EXTERNAL,
  METADATA_ONLY,
  BOOTSTRAP_ACID,
  BOOTSTRAP_EXTERNAL,
];

/** These change how a statement runs, and never where it writes. */
const SESSION_SETTINGS: AllowList = [
  // Every key of Hive's and Hadoop's has a dot, so a key without one is a script's own variable.
  /^\w+$/,
  /^hive\.create\.as\.(acid|insert\.only)$/,
  /^hive\.default\.fileformat(\.managed)?$/,
  /^hive\.exec\.dynamic\.partition(\.mode)?$/,
  /^hive\.repl\.(approx\.max\.load\.tasks|partitions\.dump\.parallelism|enable\.move\.optimization)$/,
  /^hive\.repl\.dump\.(include\.acid\.tables|metadata\.only\.for\.external\.table)$/,
  /^(tez\.queue\.name|mapreduce\.job\.queuename|mapred\.job\.queue\.name)$/,
  /^hive\.(ctas|insert\.into)\.external\.tables$/,
  "hive.compute.query.using.stats",
  "hive.constraint.notnull.enforce",
  "hive.error.on.empty.partition",
  "hive.exec.drop.ignorenonexistent",
  "hive.exec.schema.evolution",
  "hive.execution.engine",
  "hive.exim.strict.repl.tables",
  "hive.fetch.task.conversion",
  "hive.fileformat.check",
  "hive.mapred.mode",
  "hive.msck.path.validation",
  "hive.orderby.position.alias",
  "hive.query.name",
  "hive.query.timeout.seconds",
  "hive.support.concurrency",
  "hive.support.quoted.identifiers",
  "hive.transactional.concatenate.noblock",
  "hive.txn.manager",
];

/** Families that tune a query. Their value must be a flag or a number, which can name no path and no class. */
const TUNING_SETTINGS: AllowList = [
  /^hive\.(auto\.convert|cbo|enforce|groupby|map|mapjoin|merge|optimize|stats|strict\.checks|tez|vectorized)\./,
  /^hive\.exec\.(compress|max|parallel|reducers)\b/,
  /^(mapreduce\.job\.reduces|mapred\.reduce\.tasks|mapreduce\.(map|reduce)\.memory\.mb)$/,
];
const FLAG_OR_NUMBER = /^(true|false|-?[\d.]+)$/i;

/** A user's own label, such as `team`: one word, but none that Hive or Spark reads as a place or a kind of table. */
const LABEL = /^(?!(external|location|path|name|db|transactional)$)[a-z][a-z\d]*$/i;

/** These say how rows are read and written. */
const FORMAT_PROPERTIES: AllowList = [
  LABEL,
  /^(field|line|escape|mapkey|collection|colelction)\.delim$/,
  /^serialization\.(format|encoding|null\.format|escape\.crlf|last\.column\.takes\.rest)$/,
  /^parquet\.column\.index\.access$/,
  /^skip\.(header|footer)\.line\.count$/,
  /^avro\.schema\.(literal|url)$/,
  /^orc\.(compress(\.size)?|stripe\.size|row\.index\.stride|create\.index|bloom\.filter\.(columns|fpp))$/,
  /^(parquet\.compression|input\.regex|timestamp\.formats|bucketing_version|transient_lastDdlTime)$/,
];

/** These may make Hive rewrite or delete a table's files, so they are only for a table on the run's own directories. */
const LIFECYCLE_PROPERTIES: AllowList = [
  /^(external|transactional|transactional_properties|no_auto_compaction)$/i,
  /^(external\.table\.purge|auto\.purge|discover\.partitions|partition\.retention\.period)$/,
  /^compactorthreshold\.hive\.compactor\.delta\.(num|pct)\.threshold$/,
  "compactor.mapreduce.map.memory.mb",
  LAST_REPL_ID,
];

const DATABASE_PROPERTIES: AllowList = [LABEL, SOURCE_OF_REPLICATION, LAST_REPL_ID, FIRST_INCREMENTAL_PENDING];

const FILE_FORMATS: AllowList = [/^(textfile|sequencefile|rcfile|jsonfile|(orc|parquet|avro)(file)?)$/];

/** Hive's own readers and writers of files. */
const STORAGE_CLASSES: AllowList = [
  /^org\.apache\.hadoop\.hive\.(ql\.io|serde2|contrib\.serde2)\.[\w.]+$/,
  /^org\.apache\.hadoop\.mapred\.\w+$/,
  "org.apache.hive.hcatalog.data.JsonSerDe",
];

export function checkSettings(settings: Properties = {}): void {
  for (const [key, value] of Object.entries(settings)) {
    if (has(SESSION_SETTINGS, key) || has(REPLICATION_SETTINGS, key)) continue;
    if (!has(TUNING_SETTINGS, key) || !FLAG_OR_NUMBER.test(value)) throw unlisted(`the setting ${key}`);
  }
}

export function checkTableProperties(keys: readonly string[]): void {
  if (keys.includes(HANDLER_KEY)) throw handlerRefusal();
  check([...FORMAT_PROPERTIES, ...LIFECYCLE_PROPERTIES], "the table property", keys);
}

export function checkDatabaseProperties(properties: Properties): void {
  check(DATABASE_PROPERTIES, "the database property", Object.keys(properties));
}

export function checkStorage({
  handler,
  format,
  inputFormat,
  outputFormat,
  serde,
  serdeProperties,
}: StorageClause): void {
  if (handler !== undefined) throw handlerRefusal();
  check(FILE_FORMATS, "the format", [format]);
  check(STORAGE_CLASSES, "the class", [inputFormat, outputFormat, serde]);
  check(FORMAT_PROPERTIES, "the SerDe property", Object.keys(serdeProperties));
}

/** Whether an external table with these properties never makes Hive touch its files. */
export function leavesFilesAlone(properties: Properties): boolean {
  const isOff = (key: string, value: string): boolean =>
    /^(external\.table\.purge|transactional)$/.test(key) && value.toLowerCase() === "false";
  return Object.entries(properties).every(
    ([key, value]) => has(FORMAT_PROPERTIES, key) || key === "discover.partitions" || isOff(key, value),
  );
}

function has(list: AllowList, name: string): boolean {
  return list.some((entry) => (typeof entry === "string" ? entry === name : entry.test(name)));
}

function check(list: AllowList, noun: string, names: readonly (string | undefined)[]): void {
  const found = names.find((name) => name !== undefined && !has(list, name));
  if (found !== undefined) throw unlisted(`${noun} ${found}`);
}

function unlisted(what: string): Refusal {
  return new Refusal(`has ${what}, which is not known to leave other users' data alone`);
}

function handlerRefusal(): Refusal {
  return new Refusal("has a storage handler, which keeps its data outside Hive");
}
