// A file system that is not emulated is refused by name, and never fails as Hive would.
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { loadEngine } from "../../../src/emulator/cluster/world.js";
import { StepRunner } from "../../../src/scenario/run/step-runner.js";

beforeAll(() => loadEngine());

const EXTERNAL = "'hive.repl.include.external.tables'='true'";

function lake(root, version = "hdp-3.1") {
  const runner = new StepRunner({ clusters: [{ name: "source", version }, { name: "replica" }] });
  onTestFinished(() => runner.close());
  const { error } = runner.execute({
    sql: `CREATE DATABASE lake WITH DBPROPERTIES ('repl.source.for'='dr'); USE lake;
      CREATE EXTERNAL TABLE e (id INT) LOCATION '${root}/e';
      CREATE EXTERNAL TABLE p (id INT) PARTITIONED BY (k INT) LOCATION '${root}/p';
      ALTER TABLE p ADD PARTITION (k=1);
      CREATE TABLE m (id INT) STORED AS ORC LOCATION '${root}/m';
      CREATE DATABASE home WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE EXTERNAL TABLE home.t (id INT); INSERT INTO home.t VALUES (1)`,
  });
  expect(error).toBeUndefined();
  return runner;
}

function expectRefusal({ error }, fileSystem = "s3a://b") {
  expect(error).toEqual({ kind: "unsupported", message: `hivesim does not emulate the file system ${fileSystem}` });
}

test.each("s3 s3a s3n abfs abfss wasb wasbs adl gs ofs o3fs viewfs webhdfs swebhdfs har".split(" "))("%s", (scheme) => {
  expectRefusal(lake(`${scheme}://b`).execute({ sql: "SELECT * FROM e" }), `${scheme}://b`);
});

test("an unknown NameNode is Hive's own failure", () => {
  const { error } = lake("hdfs://elsewhere").execute({ sql: "SELECT * FROM e" });
  expect(error).toMatchObject({ kind: "hive", message: expect.stringContaining("UnknownHostException") });
});

describe("on an object store", () => {
  test.each([
    "SELECT count(*) FROM p",
    "SELECT * FROM m",
    "INSERT INTO e VALUES (1)",
    "INSERT INTO p VALUES (1, 2)",
    "INSERT INTO m VALUES (1)",
    "DELETE FROM m",
    "TRUNCATE TABLE m",
    "ALTER TABLE m COMPACT 'major'",
    "ALTER TABLE m CONCATENATE",
    "ANALYZE TABLE e COMPUTE STATISTICS",
    "MSCK REPAIR TABLE p",
    "CREATE TABLE c LOCATION 's3a://b/c' AS SELECT 1 AS id",
    "LOAD DATA INPATH 's3a://b/f' INTO TABLE home.t",
    "INSERT OVERWRITE DIRECTORY 's3a://b/d' SELECT 1",
    "EXPORT TABLE e TO '/out'",
    "EXPORT TABLE home.t TO 's3a://b/out'",
    "IMPORT TABLE i FROM 's3a://b/out'",
    "dfs -ls s3a://b/",
    "REPL DUMP lake",
    "REPL DUMP home WITH ('hive.repl.rootdir'='s3a://b/repl')",
    "REPL LOAD home FROM 's3a://b/repl/1'",
  ])("%s", (sql) => expectRefusal(lake("s3a://b").execute({ sql })));

  test("a load's base directory", () => {
    const runner = lake("s3a://b");
    const [[dump]] = runner.execute({ sql: `REPL DUMP home WITH (${EXTERNAL})` }).result.rows;
    const sql = `REPL LOAD home FROM '${dump}' WITH ('hive.repl.replica.external.table.base.dir'='s3a://b/x')`;
    expectRefusal(runner.execute({ sql, on: "replica" }));
  });

  test("a policy neither retries it nor passes it off as a failure", () => {
    const runner = lake("s3a://b");
    runner.execute({ policy: "dr", database: "home", "external-tables": true });
    runner.execute({ replicate: "dr" });
    runner.execute({ sql: "CREATE EXTERNAL TABLE home.clicks (id INT) LOCATION 's3a://b/clicks'" });
    const outcome = runner.execute({ replicate: "dr", error: true });
    expectRefusal(outcome);
    expect(outcome.failures).toHaveLength(1);
    expect(runner.elapsedMs).toBe(0);
  });

  test("the upgrade, the daemons and a drop need none of its files", () => {
    const runner = lake("s3a://b", "hdp-2.6.5");
    for (const step of [{ upgrade: "source", to: "hdp-3.1" }, { advance: "8d" }, { sql: "DROP TABLE m; DROP TABLE p" }])
      expect(runner.execute(step).failures).toEqual([]);
  });
});

test.each([
  ["a storage handler", "STORED BY 'org.example.Handler'"],
  ["a SerDe", "ROW FORMAT SERDE 'org.example.SerDe'"],
  ["an input format", "STORED AS INPUTFORMAT 'org.example.In' OUTPUTFORMAT 'org.example.Out'"],
])("the rows of %s are refused by name too", (_what, storage) => {
  const runner = lake("s3a://b");
  runner.execute({ sql: `CREATE EXTERNAL TABLE odd (id INT) ${storage} LOCATION '/odd'` });
  runner.execute({ put: "/odd/f", text: "1\n" });
  for (const sql of [
    "SELECT * FROM odd",
    "INSERT INTO odd VALUES (1)",
    "ANALYZE TABLE odd COMPUTE STATISTICS FOR COLUMNS",
  ])
    expect(runner.execute({ sql }).error?.kind, sql).toBe("unsupported");
});
