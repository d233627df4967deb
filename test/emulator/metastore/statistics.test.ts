import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { loadEngine, World } from "../../../src/emulator/cluster/world.js";
import { Session } from "../../../src/emulator/hiveql/session.js";

beforeAll(() => loadEngine());

const literal = (...choices: string[]) => fc.constantFrom("NULL", ...choices);
const row = fc
  .tuple(
    literal("-9223372036854775807", "0", "7", "9223372036854775807"),
    literal("0.1", "-1e30", "3", "CAST('NaN' AS FLOAT)"),
    literal("DATE '1969-12-31'", "DATE '2020-02-29'"),
    literal("''", "'é'"),
    fc.constantFrom(1, 2, 3),
  )
  .map((cells) => `SELECT ${cells}`);
const statement = fc.oneof(
  { weight: 4, arbitrary: row.map((select) => `INSERT INTO t PARTITION (p) ${select}`) },
  row.map((select) => `INSERT OVERWRITE TABLE t PARTITION (p) ${select}`),
  fc.constantFrom(
    "DELETE FROM t WHERE n = 7",
    "UPDATE t SET n = NULL WHERE n > 0",
    "TRUNCATE TABLE t",
    "ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS",
    "ALTER TABLE t ADD IF NOT EXISTS PARTITION (p = 3)",
    "ALTER TABLE t DROP PARTITION (p = 2)",
    "SET hive.stats.column.autogather=false",
  ),
);
const AGGREGATES = ["count(*)", "count(s), count(n)", "min(n), max(n), min(f), max(f), min(d), max(d)"];
const FILTERS = ["", "WHERE p = 1", "WHERE p > '1' AND p IN (2, 3)", "WHERE p BETWEEN 3 AND 4 OR p <=> 1"];

test("an answer from statistics is the answer from the rows, also when read back from the backend", () => {
  let answered = 0;
  const property = fc.property(fc.array(statement, { minLength: 2, maxLength: 8 }), (statements) => {
    const world = new World([{ name: "source" }], () => {
      throw new Error("No replication here");
    });
    const cluster = world.cluster("source");
    const [session, scanner] = [new Session(cluster), new Session(cluster)];
    const sql = (text: string, on = session) =>
      world.sim.finish(world.sim.spawn(on.execute(text), { name: "test", host: "source" })).rows;
    let reads = 0;
    cluster.readObservers.push(() => void reads++);
    sql("SET hive.compute.query.using.stats=false", scanner);
    sql("CREATE TABLE t (n BIGINT, f FLOAT, d DATE, s STRING) PARTITIONED BY (p INT)");
    for (const text of statements) sql(text);
    cluster.backend.cache.drop();
    for (const query of AGGREGATES.flatMap((items) => FILTERS.map((where) => `SELECT ${items} FROM t ${where}`))) {
      reads = 0;
      const answer = sql(query);
      const hasRead = reads > 0;
      expect(answer, query).toEqual(sql(query, scanner));
      if (!hasRead && reads > 0) answered++;
    }
    world.close();
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
  expect(answered).toBeGreaterThan(150);
});
