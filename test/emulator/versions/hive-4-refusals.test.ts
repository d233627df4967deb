import { beforeAll, expect, onTestFinished, test } from "vitest";
import { loadEngine, World } from "../../../src/emulator/cluster/world.js";
import { Session } from "../../../src/emulator/hiveql/session.js";
import { HiveSyntaxError, UnsupportedError } from "../../../src/emulator/values/errors.js";

beforeAll(() => loadEngine());

function failureOf(...statements) {
  const world = new World([{ name: "source", version: "hive-4.0" }], () => {
    throw new Error("No replication here");
  });
  onTestFinished(() => world.close());
  const session = new Session(world.cluster("source"));
  try {
    for (const text of ["CREATE TABLE t (a INT)", ...statements])
      world.sim.finish(world.sim.spawn(session.execute(text), { name: "test", host: "source" }));
  } catch (error) {
    return error;
  }
}

test.each([
  ["CREATE TABLE j (a INT) STORED AS JSONFILE", "JSONFILE"],
  ["ALTER TABLE t SET FILEFORMAT JSONFILE", "JSONFILE"],
  ["CREATE TABLE i (a INT) STORED BY ICEBERG", "Iceberg"],
  ["CREATE TABLE i (a INT) PARTITIONED BY SPEC (bucket(4, a)) STORED BY ICEBERG", "Iceberg"],
  ["CREATE TABLE i (a INT) STORED BY 'org.apache.iceberg.mr.hive.HiveIcebergStorageHandler'", "Iceberg"],
  ["ALTER TABLE t CONVERT TO ICEBERG", "Iceberg"],
  [
    "ALTER TABLE t SET TBLPROPERTIES ('storage_handler'='org.apache.iceberg.mr.hive.HiveIcebergStorageHandler')",
    "Iceberg",
  ],
  ["ALTER TABLE default.t EXECUTE ROLLBACK(1)", "Iceberg"],
  ["ALTER TABLE t CREATE BRANCH b", "Iceberg"],
  ["ALTER TABLE t DROP TAG b", "Iceberg"],
  ["ALTER TABLE t SET PARTITION SPEC (a)", "Iceberg"],
  ["OPTIMIZE TABLE t REWRITE DATA", "Iceberg"],
  ["SELECT * FROM t FOR SYSTEM_TIME AS OF '2024-01-01'", "Iceberg"],
  ["CREATE CONNECTOR c TYPE 'mysql' URL 'u'", "connectors"],
  ["CREATE REMOTE DATABASE d USING c", "connectors"],
  ["SHOW CONNECTORS", "connectors"],
  ["DESCRIBE CONNECTOR c", "connectors"],
  ["PREPARE q FROM SELECT 1", "PREPARE"],
  ["EXECUTE q USING 1", "EXECUTE"],
  ["ABORT COMPACTIONS 1", "ABORT COMPACTIONS"],
  ["SHOW COMPACTIONS t STATUS 'failed'", "SHOW COMPACTIONS"],
  ["ALTER TABLE t COMPACT 'major' AND WAIT POOL 'p'", "POOL"],
  ["SHOW SORTED COLUMNS IN t", "SORTED"],
  ["SHOW PARTITIONS t LIMIT 1", "SHOW PARTITIONS"],
  ["SHOW MATERIALIZED VIEWS", "SHOW MATERIALIZED VIEWS"],
  ["CREATE TABLE u LIKE FILE ORC '/f'", "LIKE FILE"],
  ["ALTER TABLE t UNSET SERDEPROPERTIES ('k')", "UNSET"],
  ["CREATE MATERIALIZED VIEW v CLUSTERED ON (a) AS SELECT a FROM t", "materialized"],
  ["EXPLAIN DDL SELECT 1", "EXPLAIN"],
  ["CREATE TABLE u (a REAL)", "REAL"],
  ["SELECT CAST(1 AS REAL)", "REAL"],
  ["SELECT * FROM t LEFT ANTI JOIN t u ON t.a = u.a", "ANTI"],
  ["SELECT a FROM t\nQUALIFY rank() OVER (ORDER BY a) = 1", "QUALIFY"],
  ["SELECT true IS NOT UNKNOWN", "UNKNOWN"],
  ["SELECT trim(LEADING 'x' FROM 'xy')", "TRIM"],
  ["SELECT trim('x' FROM 'xy')", "TRIM"],
  ["SELECT trim('xy', 'x')", "trim"],
  ["SELECT first_value(a) IGNORE NULLS OVER () FROM t", "IGNORE"],
  ["SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY a) FROM t", "WITHIN"],
  ["SELECT CAST('1' AS DATE FORMAT 'yyyy')", "FORMAT"],
  ["SELECT * FROM t WHERE a > ALL (SELECT 1)", "ALL"],
  ["WITH c (x) AS (SELECT 1) SELECT x FROM c", "list of columns"],
  ["SELECT x FROM (SELECT 1) s (x)", "list of columns"],
  ["VALUES (1)", "VALUES"],
  ["SELECT array_max(array(1))", "array_max"],
  ["SELECT date_format('2024-01-01', 'uuuu')", "uuuu"],
  ["SELECT unix_timestamp('2023-02-30', 'yyyy-MM-dd')", "pattern"],
  ["CREATE TEMPORARY TABLE u (a INT) PARTITIONED BY (p INT)", "temporary"],
  ["CREATE TABLE u CLUSTERED BY (a) INTO 2 BUCKETS AS SELECT a FROM t", "buckets"],
  ["CREATE DATABASE d WITH DBPROPERTIES ('defaultTableType'='ACID'); CREATE TABLE d.u (a INT)", "defaultTableType"],
  [
    "CREATE TABLE u (a INT) STORED AS TEXTFILE; ALTER TABLE u SET TBLPROPERTIES ('transactional_properties'='default')",
    "insert-only",
  ],
  ["SET hive.acid.lockless.reads.enabled=true", "lockless"],
  ["SET hive.txn.stats.enabled=false", "hive.txn.stats.enabled"],
])("%s is refused by name", (text, feature) => {
  const failure = failureOf(...text.split("; "));
  expect(failure).toBeInstanceOf(UnsupportedError);
  expect(failure.message).toContain(feature);
});

test.each([
  "CREATE TABLE u (real INT)",
  "SELECT qualify FROM t",
  "SELECT a FORM t WHERE true IS UNKNOWN",
  "SELECT 'open",
  "SELECT § FROM t",
])("%s stays a syntax error", (text) => {
  expect(failureOf(text)).toBeInstanceOf(HiveSyntaxError);
});
