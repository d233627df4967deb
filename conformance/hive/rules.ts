// The Byteman rules that give a real Hive the emulator's points, and put its long sleeps on the rig's clock.
import type { Version } from "./releases.js";

/** Where in Hive's code a rule is put. A class that is not given in full is below org.apache.hadoop.hive. */
interface Place {
  readonly in: `${string}#${string}`;
  /** On entry by default. */
  readonly at?: string;
}

interface PointPlace extends Place {
  /** What a fault of kind `error` throws. The method must declare it. */
  readonly throws: string;
  /** A Java expression for the name or the path of the table. */
  readonly table?: string;
  readonly when?: string;
}

const IO = "java.io.IOException";
const HIVE = "org.apache.hadoop.hive.ql.metadata.HiveException";
const LOCK = "org.apache.hadoop.hive.ql.lockmgr.LockException";
const RUNTIME = "java.lang.RuntimeException";
const DUMP = "ql.exec.repl.ReplDumpTask";
const TXN_MANAGER = "ql.lockmgr.DbTxnManager";
const COMPACTED = '$1.getConfiguration().get("hive.compactor.input.dir")';

const SHARED_POINTS = {
  "write.move": { in: "ql.metadata.Hive#loadTable", throws: HIVE, table: "$2" },
  "txn.commit": { in: `${TXN_MANAGER}#commitTxn`, throws: LOCK },
  "dump.database": { in: `${DUMP}#dumpDbMetadata`, throws: IO },
  "dump.event": { in: `${DUMP}#dumpEvent`, throws: IO, table: "$1.getTableName()" },
  "load.table": { in: "ql.metadata.Hive#createTable(Table, boolean)", throws: HIVE, table: "$1.getTableName()" },
  "load.write-ids": { in: `${TXN_MANAGER}#replTableWriteIdState`, throws: LOCK, table: "$3" },
} as const;

export const POINT_PLACES: Readonly<Record<Version, Readonly<Record<string, PointPlace>>>> = {
  "3.1.3": {
    ...SHARED_POINTS,
    "query.read": { in: "ql.Driver#execute()", throws: RUNTIME },
    "compact.write": {
      in: "ql.txn.compactor.CompactorMR$CompactorOutputCommitter#commitJob",
      throws: IO,
      table: COMPACTED,
    },
    "compact.clean": { in: "ql.txn.compactor.Cleaner#removeFiles", throws: IO, table: "$1" },
    "dump.table": { in: `${DUMP}#dumpTable`, throws: IO, table: "$2" },
    "dump.finish": { in: `${DUMP}#bootStrapDump`, at: "AT INVOKE DumpMetaData.write", throws: IO },
    "load.copy-file": { in: "ql.parse.repl.CopyUtils#doCopyOnce", throws: IO, table: "$4" },
  },
  "4.0.1": {
    ...SHARED_POINTS,
    "query.read": { in: "ql.Executor#execute", throws: RUNTIME },
    "compact.write": {
      in: "ql.txn.compactor.MRCompactor$CompactorOutputCommitter#commitJob",
      throws: IO,
      table: COMPACTED,
    },
    "compact.clean": { in: "ql.txn.compactor.FSRemover#removeFiles", throws: IO, table: "$1.getLocation()" },
    "dump.table": { in: `${DUMP}#dumpTable`, throws: IO, table: "$3" },
    "dump.finish": { in: `${DUMP}#finishRemainingTasks`, throws: HIVE },
    "load.copy-file": { in: "ql.parse.repl.CopyUtils#doCopyOnce", throws: IO, table: "$3" },
    "load.commit-txn": { in: `${TXN_MANAGER}#replCommitTxn`, throws: LOCK, when: "$1.getWriteEventInfosSize() > 0" },
    "load.stamp": {
      in: "ql.ddl.database.alter.poperties.AlterDatabaseSetPropertiesOperation#doAlteration",
      at: "AFTER WRITE $newParams",
      throws: RUNTIME,
      when: '$newParams.containsKey("repl.last.id")',
    },
    "load.acknowledge": { in: "ql.exec.repl.AckTask#execute", throws: RUNTIME },
  },
};

type Method = Place["in"];

const WAIT_FOR_TXNS = `${DUMP}#getValidTxnListForReplDump`;

interface Waits {
  /** The methods that sleep for long, each with an expression for the milliseconds. */
  readonly sleeps: Readonly<Record<Method, string>>;
  /** The methods that work out how long those have slept. */
  readonly timeReaders: readonly Method[];
  /** Where COMPACT ... AND WAIT sleeps. */
  readonly forCompaction: Method;
}

const SHARED_SLEEPS = {
  "ql.parse.repl.CopyUtils#doCopyRetry": "$sleepTime",
  "ql.lockmgr.DbLockManager#backoff": "$0.nextSleep",
};

const WAITS: Readonly<Record<Version, Waits>> = {
  "3.1.3": {
    sleeps: { ...SHARED_SLEEPS, [WAIT_FOR_TXNS]: `org.apache.hadoop.hive.${DUMP}.sleepTime` },
    timeReaders: [WAIT_FOR_TXNS],
    forCompaction: "ql.exec.DDLTask#compact",
  },
  "4.0.1": {
    sleeps: { ...SHARED_SLEEPS, [WAIT_FOR_TXNS]: "$0.getSleepTime()", "ql.exec.util.Retryable#sleep": "$1 * 1000" },
    timeReaders: [
      WAIT_FOR_TXNS,
      `${DUMP}#bootStrapDump`,
      `${DUMP}#incrementalDump`,
      "ql.exec.util.Retryable#executeCallable",
      "ql.exec.util.Retryable#elapsedTimeInSeconds",
    ],
    forCompaction: "ql.ddl.table.storage.compact.AlterTableCompactOperation#waitForCompactionToFinish",
  },
};

/** Work on the local disk that would be much of a small job's time: a chmod for each file, and a copy of Hive's jar. */
const SKIPPED: readonly Method[] = [
  "org.apache.hadoop.fs.RawLocalFileSystem#setPermission",
  "org.apache.hadoop.mapred.JobConf#setJarByClass",
];

/** Hive 4 undoes the opening of a transaction that took over a second, as any may on a busy machine. */
const OPEN_TXN_TIMER: Place = {
  in: "metastore.txn.TxnHandler#openTxns(OpenTxnRequest)",
  at: "AFTER INVOKE org.apache.commons.lang3.time.StopWatch.getTime",
};

const BEFORE_SLEEP = "AT INVOKE java.lang.Thread.sleep";

function rule({ in: place, at = "AT ENTRY" }: Place, condition: string, action: string): string {
  const [className, method] = place.split("#");
  const lines = [
    `CLASS ${className?.startsWith("org.") ? "" : "org.apache.hadoop.hive."}${className}`,
    `METHOD ${method}`,
    at,
    `IF ${condition}`,
    `DO ${action}`,
  ];
  return [`RULE ${place} ${at}`, ...lines, "ENDRULE\n"].join("\n");
}

export function rulesOf(version: Version): string {
  const { sleeps, timeReaders, forCompaction } = WAITS[version];
  return [
    ...Object.entries(POINT_PLACES[version]).map(([point, { table = '""', when = "true", ...place }]) =>
      rule(
        place,
        `(${when}) && rig.Points.fails("${point}", "" + ${table})`,
        `throw new ${place.throws}("Injected error at ${point}")`,
      ),
    ),
    ...Object.entries(sleeps).map(([place, ms]) =>
      rule({ in: place as Method, at: BEFORE_SLEEP }, "true", `rig.Clock.sleep(${ms})`),
    ),
    ...timeReaders.map((place) =>
      rule(
        { in: place, at: "AFTER INVOKE java.lang.System.currentTimeMillis ALL" },
        "true",
        "$! = $! + rig.Clock.skippedMs()",
      ),
    ),
    rule({ in: forCompaction, at: BEFORE_SLEEP }, "true", 'rig.Parking.park("worker", 0)'),
    rule(
      { in: "metastore.txn.TxnHandler#openTxns(OpenTxnRequest)", at: "AT EXIT" },
      "true",
      "rig.Transactions.opened($1, $!)",
    ),
    rule(
      { in: "metastore.txn.TxnHandler#heartbeat(HeartbeatRequest)" },
      "rig.Transactions.isSilenced($1.getTxnid())",
      "return",
    ),
    ...(version === "4.0.1" ? [rule(OPEN_TXN_TIMER, "true", "$! = 0")] : []),
    ...SKIPPED.map((place) => rule({ in: place }, "true", "return")),
    // An initiator takes back its host's running compactions when it starts. Here each pass is a start.
    rule({ in: "ql.txn.compactor.Initiator#recoverFailedCompactions" }, '!$1 && !flag("recovered")', "return"),
  ].join("\n");
}
