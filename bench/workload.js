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

export const twentySteps = () => ({
  steps: [
    ...[...setUp("d"), ...statements("d")].map((sql) => ({ sql })),
    { sql: "REPL DUMP d", save: "dump" },
    { sql: "REPL LOAD d FROM '${dump.dump_dir}'", on: "replica" },
    { sql: "SELECT count(*), sum(v) FROM d.t", on: "replica", rows: [[5, 5]] },
  ],
});

let current;

/** A new pair of clusters, in place of the last. */
export async function freshClusters() {
  const { createClusters } = await import("../dist/index.js");
  current?.close();
  current = await createClusters();
  return current;
}

export async function warmStatementMs() {
  const script = statements("d");
  const ms = await medianMs(600, async () => {
    const hive = await freshClusters();
    for (const sql of setUp("d")) hive.sql(sql);
    return () => script.map((sql) => hive.sql(sql));
  });
  return ms / script.length;
}
