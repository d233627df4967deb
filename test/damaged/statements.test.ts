// Damaged and generated HiveQL, run on a cluster that has something for it to meet.
import fc from "fast-check";
import { test } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { builtinFunctionNames, unsupportedFunctions } from "../../src/emulator/hiveql/functions/registry.js";
import { escapeVariables } from "../../src/scenario/format/variables.js";
import { StepRunner } from "../../src/scenario/run/step-runner.js";
import { SAMPLES } from "../emulator/hiveql/parser/samples.js";
import { damage, edits, survives, TIMEOUT_MS, trying } from "./harness.js";

await loadEngine();

const SET_UP = `
  CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); USE d;
  CREATE TABLE t (a INT, b STRING, c DECIMAL(5,2), l ARRAY<INT>, s STRUCT<x:DATE>) PARTITIONED BY (p INT);
  INSERT INTO t SELECT 1, 'x', 1.5, array(1, 2), named_struct('x', DATE '2024-01-31'), 1;
  INSERT INTO t (a, p) VALUES (2, 2);
  CREATE EXTERNAL TABLE e (a INT, b STRING) PARTITIONED BY (p INT) LOCATION '/e';
  INSERT INTO e VALUES (1, 'y', 1);
  CREATE TABLE u (a INT, b STRING) CLUSTERED BY (a) INTO 2 BUCKETS STORED AS ORC;
  CREATE VIEW v AS SELECT a, b FROM t`;

const STATEMENTS = `
  INSERT OVERWRITE TABLE e PARTITION (p = 1) SELECT a, b FROM v
  INSERT INTO u (b, a) VALUES ('k', 1), (NULL, 2)
  UPDATE t SET b = concat(b, 'z'), c = 2 WHERE a IN (SELECT a FROM e)
  DELETE FROM t WHERE p = 2 OR a > 1
  MERGE INTO u USING e s ON u.a = s.a WHEN MATCHED THEN UPDATE SET b = s.b WHEN NOT MATCHED THEN INSERT VALUES (s.a, s.b)
  ALTER TABLE t CHANGE COLUMN a z BIGINT COMMENT 'c' AFTER b CASCADE
  ALTER TABLE e REPLACE COLUMNS (a DATE, m MAP<STRING,INT>)
  ALTER TABLE e ADD PARTITION (p = 3) LOCATION '/e/p=1'
  ALTER TABLE t PARTITION (p = 1) RENAME TO PARTITION (p = 4)
  ALTER TABLE t PARTITION (p = 1) COMPACT 'major' AND WAIT
  ALTER TABLE e SET TBLPROPERTIES ('EXTERNAL'='FALSE', 'transactional'='true', 'skip.header.line.count'='1')
  ALTER TABLE e SET SERDEPROPERTIES ('field.delim'=',', 'escape.delim'='x')
  ALTER TABLE u ADD CONSTRAINT k PRIMARY KEY (a) DISABLE NOVALIDATE
  ALTER TABLE t DROP IF EXISTS PARTITION (p < 2) PURGE
  ALTER TABLE u RENAME TO default.t
  CREATE TABLE w (a INT DEFAULT 1, b CHAR(2) NOT NULL, CHECK (a > 0))
  CREATE TABLE w STORED AS PARQUET AS SELECT * FROM t
  CREATE OR REPLACE VIEW v (a, b) AS SELECT t.a, e.b FROM t JOIN e USING (p)
  LOAD DATA INPATH '/e/p=1' OVERWRITE INTO TABLE e PARTITION (p = 2)
  TRUNCATE TABLE t PARTITION (p = 1)
  MSCK REPAIR TABLE e SYNC PARTITIONS
  ANALYZE TABLE t PARTITION (p) COMPUTE STATISTICS FOR COLUMNS a, b
  EXPORT TABLE e PARTITION (p = 1) TO '/x'
  IMPORT TABLE w FROM '/x'
  DESCRIBE FORMATTED t PARTITION (p = 1)
  SHOW CREATE TABLE e
  SELECT * FROM t, e, v
  REPL DUMP d.'t|e'.'u' FROM 1 TO 20 LIMIT 5 WITH ('hive.repl.rootdir'='/r')
  SET hive.exec.max.dynamic.partitions=1
  dfs -cp -f /e/p=1/* /e/{p=1,q}
  dfs -mv /e /warehouse/tablespace/managed/hive/d.db/u
  dfs -rm -r -skipTrash /warehouse/tablespace/managed/hive/d.db/t`
  .trim()
  .split(/\n */);

/** Tells whether the last statement ran. */
function run(statements) {
  const runner = new StepRunner({ clusters: [{ name: "source" }], ignores: "all" });
  try {
    const outcomes = [SET_UP, ...statements].map((sql, done) =>
      trying(statements.slice(0, done).join(";\n"), () => runner.execute({ sql: escapeVariables(sql) })),
    );
    if (outcomes[0].error) throw new Error(outcomes[0].error.message);
    return outcomes.at(-1).error === undefined;
  } finally {
    runner.close();
  }
}

const anyOf = (...items) => fc.noBias(fc.constantFrom(...items));
const scripts = (statement) => fc.array(statement, { minLength: 20, maxLength: 20 });

test("a damaged statement fails properly, or runs", { timeout: TIMEOUT_MS }, () => {
  const damaged = (...texts) => fc.tuple(anyOf(...texts), edits).map(([text, changes]) => damage(text, changes));
  const sample = damaged(...SAMPLES.map(([text]) => text));
  survives(scripts(fc.oneof(anyOf(...STATEMENTS), damaged(...STATEMENTS), damaged(...STATEMENTS), sample)), 20, run);
});

/** Each `<name>` stands for one of that rule's alternatives. The first alternative ends the recursion. */
const GRAMMAR = {
  statement: [
    "<query>",
    "<query>",
    "<query>",
    "INSERT INTO u SELECT <e>, <e> FROM t",
    "UPDATE t SET b = (<e>) WHERE <e>",
  ].concat(
    "CREATE OR REPLACE VIEW v AS <query>",
    "DROP TABLE IF EXISTS w; CREATE TABLE w AS <query>; SELECT * FROM w",
    "DROP TABLE IF EXISTS w; CREATE TABLE w (a <type>) PARTITIONED BY (p <type>); INSERT INTO w SELECT <e>, <e> FROM t",
  ),
  query: ["SELECT * FROM t", "SELECT <e> FROM <source>", "SELECT <e> a, <e> b FROM <source> WHERE <e>"].concat(
    "SELECT DISTINCT <e> a FROM <source> ORDER BY a DESC LIMIT 1, 2",
    "SELECT <aggregate>(<e>), a FROM <source> GROUP BY a, <e> WITH ROLLUP HAVING <e>",
    "SELECT <aggregate>(<e>) OVER (PARTITION BY <e> ORDER BY <e> <frame>) FROM <source>",
    "SELECT <e> FROM t <set> SELECT <e> FROM t",
    "WITH q AS (<query>) SELECT * FROM q",
  ),
  source: ["t", "t", "t", "v", "(<query>) t", "t <join> JOIN (SELECT a z FROM e) q ON <e> = z"].concat(
    "t LATERAL VIEW OUTER explode(<e>) q AS z",
  ),
  e: ["<leaf>", "<leaf>", "<leaf>", "<function>(<e>)", "<function>(<e>, <e>)", "<function>(<e>, <e>, <e>)"].concat(
    "(<e> <operator> <e>)",
    "CAST(<e> AS <type>)",
    "CASE <e> WHEN <e> THEN <e> END",
    "(<e> IN (<e>, <e>))",
    "(<e> IN (<query>))",
    "(SELECT max(a) FROM e WHERE e.p = <e>)",
    "(<e> + INTERVAL (<e>) MONTH)",
    "l[<e>]",
  ),
  leaf: "a b c p l s s.x NULL TRUE 0 -1 2147483647 9223372036854775807 1e308 0.5BD '' '(' '%s' '9999-12-31' map(1,2)".split(
    " ",
  ),
  operator: "+ - * / % DIV ^ || = <=> < AND LIKE RLIKE".split(" "),
  type: "INT TINYINT BIGINT FLOAT DECIMAL(38,38) BOOLEAN STRING CHAR(1) BINARY DATE TIMESTAMP".split(" "),
  function: builtinFunctionNames().filter((name) => /^\w+$/.test(name) && !unsupportedFunctions.has(name)),
  aggregate: "count sum avg min collect_set stddev lag first_value ntile".split(" "),
  frame: ["", "ROWS 1 PRECEDING", "RANGE BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING"],
  join: ["", "LEFT", "FULL", "LEFT SEMI"],
  set: ["UNION", "UNION ALL", "INTERSECT ALL", "EXCEPT"],
};

function derive(choices) {
  const left = [...choices];
  const expand = (text) =>
    text.replace(/<(\w+)>/g, (_, rule) => expand(GRAMMAR[rule][(left.pop() ?? 0) % GRAMMAR[rule].length]));
  return expand("<statement>");
}

test("a statement from the grammar fails properly, or runs", { timeout: TIMEOUT_MS }, () => {
  survives(scripts(fc.array(fc.noBias(fc.nat()), { minLength: 30, maxLength: 30 }).map(derive)), 20, run);
});
