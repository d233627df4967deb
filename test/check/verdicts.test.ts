import { beforeAll, expect, onTestFinished, test } from "vitest";
import { checkWarehouse } from "../../src/check/report/check.js";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { DEPARTURES } from "../../src/emulator/versions/departures/registry.js";
import { readScenario } from "../../src/scenario/read/read-scenario.js";
import { runScenario } from "../../src/scenario/run/scenario-runner.js";
import { StepRunner } from "../../src/scenario/run/step-runner.js";
import { writeScenario } from "../../src/scenario/write/write-scenario.js";

beforeAll(() => loadEngine());

const UPGRADE = { from: "hdp-2.6.5", to: "hdp-3.1.5" };

/** With `replays`, it also runs the scenario that the check wrote. */
function check(ddl, { settings, listing, script, replays, ...options }) {
  const file = (name, text) => text && { name, text };
  const properties = Object.entries(settings ?? {}).map(
    ([name, value]) => `<property><name>${name}</name><value>${value}</value></property>`,
  );
  const files = {
    ddl: [file("ddl", ddl)],
    site: file("site", settings && `<configuration>${properties.join("")}</configuration>`),
    listings: listing && [file("ls", listing)],
    script: file("script", script),
  };
  const { report, scenario } = checkWarehouse(files, options);
  const written = readScenario(writeScenario(scenario));
  expect(written.problems).toEqual([]);
  if (replays) expect(runScenario(written.scenario).failures).toEqual([]);
  const byName = (pick) => Object.fromEntries(report.tables.map((each) => [each.table, pick(each)]));
  return { ...report, verdicts: byName(({ verdict }) => verdict), of: byName((each) => each) };
}

test.each(["hdp-2.6.5", "hdp-3.1.5"])("on %s, a table of any type and layout is held by its rows", (from) => {
  const { verdicts, passed } = check(
    `CREATE TABLE types (a BOOLEAN, b TINYINT, c DECIMAL(2,2), d CHAR(1), e VARCHAR(3), f DATE, g TIMESTAMP, h BINARY,
       i ARRAY<STRUCT<\`from\`:MAP<STRING,DATE>>>) STORED AS ORC;
     CREATE TABLE \`order\` (\`select\` INT) PARTITIONED BY (\`date\` DATE, b BOOLEAN, t TIMESTAMP, n DECIMAL(4,1));
     CREATE TABLE headed (x STRING) STORED AS TEXTFILE TBLPROPERTIES ('skip.header.line.count'='3');
     CREATE TABLE by_url (id BIGINT, tags MAP<STRING,ARRAY<DECIMAL(5,2)>>, s STRUCT<d:DATE>) STORED AS AVRO
       TBLPROPERTIES ('avro.schema.url'='hdfs://prod/schemas/a.avsc');
     CREATE VIEW everything AS SELECT * FROM \`order\``,
    { from },
  );
  expect(Object.values(verdicts)).toEqual(Array(5).fill("held"));
  expect(passed).toBe(true);
});

test("what cannot be emulated stops nothing, and is never held", () => {
  const { verdicts, of, notices, unread, hasLoss } = check(
    `USE d;
     CREATE TABLE plain (x INT);
     CREATE TABLE json (x INT) ROW FORMAT SERDE 'com.example.JsonSerDe';
     CREATE TABLE cold (x INT) LOCATION 's3a://bucket/cold';
     CREATE TABLE cut_off (x INT;
     CREATE VIEW masked AS SELECT d.mask(x) AS x FROM plain;
     CREATE VIEW on_masked AS SELECT x FROM masked;
     CREATE VIEW on_json AS SELECT x FROM json WHERE FALSE;
     CREATE VIEW orphan AS SELECT x FROM nowhere;
     GRANT SELECT ON plain TO ROLE bi;
     CREATE FUNCTION mask AS 'a.B' USING JAR 'hdfs://prod/a.jar'; CREATE FUNCTION g AS 'a.B' USING JAR 's3a://b/a.jar'`,
    { from: "hdp-2.6.5", replays: true },
  );
  expect(Object.keys(verdicts).filter((name) => verdicts[name] !== "not-checked")).toEqual(["d.plain"]);
  expect(Object.keys(verdicts)).toHaveLength(8);
  expect(["plain", "json", "masked", "cold"].map((name) => of[`d.${name}`].compared)).toEqual([
    "rows",
    "files",
    "definition",
    "nothing",
  ]);
  expect(of["d.cut_off"]).toMatchObject({ before: { kind: null, replicated: null }, line: 5 });
  expect(notices).toEqual(["ddl:10: Skipped: hivesim does not emulate GRANT and REVOKE."]);
  expect(unread).toEqual([expect.stringMatching(/^ddl:5: ParseException/)]);
  expect(hasLoss).toBe(false);
});

test("a table that may be another than the rehearsed one is not held, nor is a view of it", () => {
  const spark = (name, path) =>
    `CREATE TABLE ${name} (x INT) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
       WITH SERDEPROPERTIES ('path'='hdfs://prod${path}') LOCATION 'hdfs://prod/w/${name}'
       TBLPROPERTIES ('spark.sql.sources.provider'='parquet')`;
  const { verdicts, notices } = check(
    `USE d; DROP TABLE same;
     CREATE TABLE same (x INT); create table if not exists \`same\` (x int);
     CREATE TABLE twice (x INT); CREATE EXTERNAL TABLE IF NOT EXISTS twice (x INT);
     CREATE TABLE flipped (x INT); ALTER TABLE flipped SET TBLPROPERTIES ('EXTERNAL'='true');
     CREATE VIEW on_flipped AS SELECT * FROM flipped;
     CREATE TABLE again (x INT); DROP TABLE again; CREATE TABLE again (y INT);
     CREATE TABLE gone (x INT); DROP TABLE gone;
     CREATE TABLE d__same_ix__ (x INT, \`_bucketname\` STRING);
     ${spark("spark_here", "/w/spark_here/")}; ${spark("spark_away", "/lake/x")}`,
    { from: "hdp-2.6.5" },
  );
  expect(verdicts).toEqual({
    "d.again": "held",
    "d.d__same_ix__": "not-checked",
    "d.flipped": "not-checked",
    "d.on_flipped": "not-checked",
    "d.same": "held",
    "d.spark_away": "not-replicated",
    "d.spark_here": "not-checked",
    "d.twice": "not-checked",
  });
  expect(notices).toContain("The DDL itself drops or renames d.gone.");
});

test("a printed plain table that the version creates as transactional is an assumption", () => {
  const { assumptions } = check("CREATE TABLE d.t (x INT) TBLPROPERTIES ('transient_lastDdlTime'='1')", {
    from: "hdp-3.1.5",
  });
  expect(assumptions[0]).toMatch(/^The DDL does not show d.t as transactional/);
});

test("on Hive 4, the DDL that it prints is held with all its constraints", () => {
  const runner = new StepRunner({ clusters: [{ name: "source", version: "hive-4.0" }] });
  onTestFinished(() => runner.close());
  const lines = (sql) => runner.execute({ sql }).result.rows.flat();
  lines(`CREATE DATABASE d;
    CREATE TABLE d.buyers (id INT PRIMARY KEY DISABLE RELY, home STRUCT<\`from\`:INT,b:DATE>) CLUSTERED BY (id) INTO 2 BUCKETS;
    CREATE TABLE d.all_orders (id INT NOT NULL, buyer INT DEFAULT 1, price INT CHECK (price > 0),
      FOREIGN KEY (buyer) REFERENCES d.buyers (id) DISABLE RELY)`);
  const printed = ["all_orders", "buyers"].flatMap((name) => lines(`SHOW CREATE TABLE d.${name}`));
  expect(printed.filter((line) => line.startsWith("ALTER"))).toHaveLength(5);
  const { verdicts, notices } = check(printed.join("\n"), { from: "hive-4.0" });
  expect(notices).toEqual([]);
  expect(verdicts).toEqual({ "d.all_orders": "held", "d.buyers": "held" });
});

test("Hive 4 leaves a materialized view out, unless the site says otherwise", () => {
  const ddl = "CREATE TABLE d.t (x INT); CREATE MATERIALIZED VIEW d.m AS SELECT x FROM d.t";
  const { problem, remedy } = check(ddl, { from: "hive-4.0" }).of["d.m"];
  expect(problem).toBe("The dumps leave materialized views out.");
  const [, key, value] = /^Set (\S+)=(\w+)/.exec(remedy);
  expect(check(ddl, { from: "hive-4.0", settings: { [key]: value } }).of["d.m"].before.replicated).toBe(true);
});

const TURNING_EXTERNAL = `USE d;
  CREATE TABLE theirs (x INT) STORED AS ORC;
  CREATE TABLE cold (x INT) LOCATION 's3a://bucket/cold';
  CREATE VIEW on_theirs AS SELECT * FROM theirs WHERE x < 0;
  CREATE EXTERNAL TABLE feed (x INT)`;
const listing = "drwxr-xr-x - etl hdfs 0 2020-01-01 00:00 /apps/hive/warehouse/d.db/theirs";

test("a table that turns external loses its copy on the shipped build, under the registry's departure", () => {
  const { verdicts, of, passed } = check(TURNING_EXTERNAL, { ...UPGRADE, listing });
  expect(Object.entries(verdicts)).toEqual([
    ["d.theirs", "loses-data"],
    ["d.cold", "stops-replicating"],
    ["d.on_theirs", "stops-replicating"],
    ["d.feed", "not-replicated"],
  ]);
  expect(of["d.theirs"]).toMatchObject({
    before: { kind: "managed", replicated: true },
    after: { kind: "external", replicated: false },
    owner: "etl",
    departure: "HIVE-21471",
    remedy: DEPARTURES["HIVE-21471"].remedy,
  });
  expect(passed).toBe(false);
});

test("as documented it only stops replicating, and with external tables it is held", () => {
  const documented = check(TURNING_EXTERNAL, { ...UPGRADE, to: "hdp-3.1", listing });
  expect(documented.of["d.theirs"]).toMatchObject({ verdict: "stops-replicating", departure: null });
  expect(check(TURNING_EXTERNAL, { ...UPGRADE, listing, externalTables: true }).verdicts).toEqual({
    "d.cold": "not-checked",
    "d.feed": "held",
    "d.on_theirs": "held",
    "d.theirs": "held",
  });
});

test("an owner that no listing names is assumed, and the report says so", () => {
  const { verdicts, assumptions } = check(TURNING_EXTERNAL, {
    ...UPGRADE,
    settings: { "hive.server2.enable.doAs": true },
  });
  expect(verdicts["d.theirs"]).toBe("held");
  expect(assumptions[0]).toMatch(/^The user hive owns the directory of d.theirs\. .*doAs=true/);
});

test("every table that would fail a policy is named, and the others are still compared", () => {
  const { of } = check(
    `CREATE TABLE a.x_functions (x INT); CREATE TABLE b.y_functions (x INT); CREATE TABLE a.plain (x INT);
     CREATE TABLE a.p1 (x INT) PARTITIONED BY (d INT); CREATE TABLE a.p2 (x INT) PARTITIONED BY (d INT)`,
    { ...UPGRADE, replays: true },
  );
  expect(
    Object.values(of).map((each) => [each.table, each.departure, each.before.replicated, each.after.replicated]),
  ).toEqual([
    ["a.p1", "old-checkpoint-fails-table-bootstrap", true, false],
    ["a.p2", "old-checkpoint-fails-table-bootstrap", true, false],
    ["a.x_functions", "HIVE-22890", false, false],
    ["b.y_functions", "HIVE-22890", false, false],
    ["a.plain", null, true, true],
  ]);
});

test("the upgrade to Hive 4 goes release by release, and needs a new bootstrap", () => {
  const { via, newBootstraps, notices, verdicts, passed } = check(
    "CREATE TABLE d.t (x INT) STORED AS ORC; CREATE VIEW d.v AS SELECT * FROM d.t; CREATE EXTERNAL TABLE d.e (x INT)",
    { from: "hdp-2.6.5", to: "hive-4.0", externalTables: true, replays: true },
  );
  expect(via).toEqual(["hdp-3.1.5"]);
  expect(newBootstraps).toEqual([{ database: "d", problem: expect.stringContaining("already done") }]);
  expect(notices).toEqual([expect.stringMatching(/^Nothing replicates while only the replica is on hive-4.0/)]);
  expect(Object.values(verdicts)).toEqual(["held", "held", "held"]);
  expect(passed).toBe(false);
});

test("a table that HDP made insert-only loses its old rows on Hive 4, unless the site keeps them", () => {
  const [ddl, options] = ["CREATE TABLE d.t (x INT)", { from: "hdp-2.6.5", to: "hive-4.0" }];
  expect(check(ddl, options).of["d.t"]).toMatchObject({
    verdict: "loses-data",
    departure: "insert-only-originals-ignored",
  });
  expect(check(ddl, { ...options, settings: { "hive.mm.allow.originals": true } }).verdicts["d.t"]).toBe("held");
});

test("a table that fails only HDP's policy is held on Hive 4, and a notice tells of the failure", () => {
  const { of, notices } = check("CREATE TABLE d.x_functions (x INT)", { from: "hdp-3.1.5", to: "hive-4.0" });
  expect(of["d.x_functions"]).toMatchObject({
    verdict: "held",
    before: { replicated: false },
    after: { replicated: true },
  });
  expect(notices[0]).toMatch(/fails for d.x_functions.*HIVE-22890/);
});

test("an external table over a managed one's directory loses its rows when the upgrade moves that", () => {
  const { verdicts } = check(
    "CREATE TABLE d.owner (x INT); CREATE EXTERNAL TABLE d.alias (x INT) LOCATION '/apps/hive/warehouse/d.db/owner'",
    UPGRADE,
  );
  expect(verdicts["d.alias"]).toBe("loses-data");
});

test("the site's settings take effect", () => {
  const silent = check("CREATE TABLE t (x INT)", {
    from: "hdp-2.6.5",
    settings: { "hive.metastore.dml.events": "false" },
  });
  expect(silent.tables).toMatchObject([{ verdict: "fails-replication", problem: "Its copy lacks 2 rows." }]);
  const settings = {
    "hive.support.concurrency": "false",
    "hive.txn.manager": "org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager",
  };
  expect(check("CREATE TABLE t (x INT)", { ...UPGRADE, settings }).verdicts).toEqual({ "default.t": "stops-working" });
});

test.each([
  [{ "hive.repl.cm.retain": "2h", "hive.metastore.event.db.listener.timetolive": "2h" }, null],
  [{ "hive.repl.cm.retain": "119m" }, /error 20018/],
  [{ "hive.metastore.event.db.listener.timetolive": "119m" }, /error 20016/],
  [{ "hive.repl.cm.enabled": "false" }, /error/],
])("an outage of 2h under %j", (settings, problem) => {
  const { outage, passed } = check("CREATE TABLE t (x INT)", { from: "hdp-3.1.5", settings, outageMs: 2 * 3_600_000 });
  expect(outage).toMatchObject({
    survives: problem === null,
    problem: problem && expect.stringMatching(problem),
    events: { leastMs: 2 * 3_600_000 },
    changeManagement: { leastMs: 2 * 3_600_000 },
    needsChangeManagement: "hive.repl.cm.enabled" in settings,
  });
  expect(passed).toBe(problem === null);
});

test("a script's statements are compared by their errors, results and effects", () => {
  const expected = [
    ["USE d", "same"],
    ["SELECT x FROM v", "same"],
    ["SELECT rand() FROM t", "not-checked"],
    ["SELECT time FROM t", "changes"],
    ["SELECT * FROM `d.t`", "changes"],
    ["SELECT greatest(x, NULL) FROM t", "changes"],
    ["INSERT INTO t SELECT 9, CAST(CAST('off' AS BOOLEAN) AS STRING)", "changes"],
    ["INSERT INTO t VALUES (1, 'same')", "same"],
    ["CREATE TABLE n (x INT)", "changes"],
    ["SELECT * FROM nowhere", "fails"],
    ["ADD JAR /udf.jar", "not-checked"],
    // The table differs already, and this adds to the difference.
    ["INSERT INTO t SELECT greatest(x, NULL), 'null' FROM p", "changes"],
    ["SELECT greatest(x, NULL) FROM p WHERE dt = '2024-05-06'", "changes"],
    ["INSERT INTO p PARTITION (dt='out') SELECT greatest(x, NULL) FROM p WHERE dt >= '2025-01-01'", "changes"],
    ["SELECT greatest(x, NULL) FROM p WHERE x > 100", "not-checked"],
    ["INSERT INTO t SELECT greatest(x, NULL), '' FROM p WHERE x > 100", "not-checked"],
    ["SET hive.stats.fetch.partition.stats=true", "changes"],
    ["SET hive.strict.checks.bucketing=false", "changes"],
    ["SET hive.enforce.bucketing=true", "same"],
    ["SET hive.conf.validation=false", "same"],
    ["SET hive.stats.fetch.partition.stats=false", "same"],
  ];
  const ddl = `USE d; CREATE VIEW v AS SELECT x FROM t; CREATE TABLE t (x INT, \`time\` STRING);
    CREATE EXTERNAL TABLE p (x INT) PARTITIONED BY (dt STRING)`;
  const { script, passed } = check(ddl, {
    ...UPGRADE,
    replays: true,
    script: expected.map(([sql]) => sql).join(";\n"),
  });
  expect(script.statements.map(({ statement, verdict }) => [statement, verdict])).toEqual(expected);
  expect(script.statements[4].departure).toBe("HIVE-16907");
  expect(script.statements[6].after).toContain("(9, FALSE)");
  expect(passed).toBe(true);
});
