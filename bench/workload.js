// The small workload that the latency figures share. It runs unchanged on real Hive.
import { medianMs } from "./measure.js";

export const setUp = (database) => [
  `CREATE DATABASE ${database} WITH DBPROPERTIES ('repl.source.for'='dr')`,
  `CREATE TABLE ${database}.t (id INT, v INT)`,
];

/** Five rounds of an INSERT, an UPDATE and a query on a full ACID table. */
export const statements = (database) =>
  [1, 2, 3, 4, 5].flatMap((id) => [
    `INSERT INTO ${database}.t VALUES (${id}, 0)`,
    `UPDATE ${database}.t SET v = v + 1 WHERE id = ${id}`,
    `SELECT count(*), sum(v) FROM ${database}.t`,
  ]);

/** Hive 4 finds a dump under the source's root directory, and Hive 3 by its own directory. */
export const replLoad = (version, database, dumpDir, rootDir) =>
  version === "hive-4.0"
    ? `REPL LOAD ${database} INTO ${database} WITH ('hive.repl.rootdir'='${rootDir}')`
    : `REPL LOAD ${database} FROM '${dumpDir}'`;

/** The count and the sum that the statements leave in the table. */
export const TOTALS = [5, 5];

/** Without a version it names none, so that any release of hivesim runs it. */
export const twentySteps = (version) => ({
  ...clustersOf(version),
  steps: [
    ...[...setUp("d"), ...statements("d")].map((sql) => ({ sql })),
    { sql: "REPL DUMP d", save: "dump" },
    { sql: replLoad(version, "d", "${dump.dump_dir}", "hdfs://source:8020/apps/hive/repl"), on: "replica" },
    { sql: "SELECT count(*), sum(v) FROM d.t", on: "replica", rows: [TOTALS] },
  ],
});

const clustersOf = (version) => version && { clusters: { source: { version }, replica: { version } } };

let current;

/** A new pair of clusters, in place of the last. */
export async function freshClusters(version) {
  const { createClusters } = await import("../dist/index.js");
  current?.close();
  current = await createClusters(clustersOf(version));
  return current;
}

export async function warmStatementMs(version) {
  const script = statements("d");
  const ms = await medianMs(600, async () => {
    const hive = await freshClusters(version);
    for (const sql of setUp("d")) hive.sql(sql);
    return () => script.map((sql) => hive.sql(sql));
  });
  return ms / script.length;
}
