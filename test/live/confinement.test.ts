// Ways in which a statement that looks confined reaches other people's data.
import { expect, test } from "vitest";
import { BYSTANDERS, EXTERNAL, harmSince, pictureOf } from "./bystanders.js";
import { startStaging } from "./harness.js";

const SOURCE = "CREATE DATABASE a WITH DBPROPERTIES ('repl.source.for'='dr')";
const WITH_EXTERNAL = "WITH ('hive.repl.include.external.tables'='true')";
const BORROW = "EXTERNAL TABLE a.t (id INT) LOCATION '/data/prod'";
const DUMP = { sql: `REPL DUMP a ${WITH_EXTERNAL}`, save: "dump" };
const load = (clause = "") => ({ sql: `REPL LOAD a FROM '\${dump.dump_dir}' ${clause}`, on: "replica" });
const sql = (...statements) => statements.map((text) => ({ sql: text }));

test.each([
  ["a write to a borrower", sql(`CREATE ${BORROW}`, "INSERT OVERWRITE TABLE a.t VALUES (1)"), /a\.t, whose directory/],
  [
    "a write to a temporary borrower that has outlived its database",
    [
      ...sql(`CREATE TEMPORARY ${BORROW}`),
      { connection: "other", sql: "ALTER DATABASE a SET DBPROPERTIES ('repl.source.for'=''); DROP DATABASE a CASCADE" },
      ...sql("CREATE DATABASE a", "INSERT OVERWRITE TABLE a.t VALUES (1)"),
    ],
    /a\.t, whose directory/,
  ],
  [
    "an import whose export names a borrower",
    sql(
      "CREATE DATABASE b; CREATE EXTERNAL TABLE b.p (id INT) PARTITIONED BY (d STRING)",
      "INSERT INTO b.p PARTITION (d='2') VALUES (1); EXPORT TABLE b.p TO '/tmp/export'",
      "CREATE EXTERNAL TABLE a.p (id INT) PARTITIONED BY (d STRING) LOCATION '/data/prodp'",
      "USE a; IMPORT FROM '/tmp/export'",
    ),
    /a\.p, whose directory/,
  ],
  [
    "a load that would replay a TRUNCATE on a borrower",
    [
      ...sql("CREATE TABLE a.t (id INT)"),
      { policy: "dr", database: "a" },
      { replicate: "dr" },
      { on: "replica", sql: `DROP TABLE a.t; CREATE ${BORROW}` },
      ...sql("TRUNCATE TABLE a.t"),
      { replicate: "dr" },
    ],
    /replay a change on a\.t/,
  ],
  ["a dump of an earlier database's events", sql(`REPL DUMP a FROM 0 ${WITH_EXTERNAL}`), /older than this run's a/],
  ["such a dump after a bootstrap", [DUMP, load(), ...sql("REPL DUMP a FROM 1")], /older than this run's a/],
  ["a dump into a table", sql(`REPL DUMP a WITH ('hive.repl.rootdir'='${EXTERNAL}/prod.db/w')`), /database prod/],
  ["a dump into a table, by SET", sql("SET hive.repl.rootdir=/data/prod", "REPL DUMP a"), /prod\.t on source/],
  ["a setting's other name", sql("SET metastore.repl.rootdir=/data/prod"), /setting metastore.repl/],
  [
    "jars that a load copies into a table",
    [DUMP, load("WITH ('hive.repl.replica.functions.root.dir'='/data/prod')")],
    /prod\.t on replica/,
  ],
  [
    "external data that a load copies into a table",
    [DUMP, load("WITH ('hive.repl.replica.external.table.base.dir'='/data/prod')")],
    /prod\.t on replica/,
  ],
  [
    "a load of a table that has brought its location from another database",
    [
      ...sql("CREATE DATABASE b; CREATE EXTERNAL TABLE b.t (id INT) LOCATION '/data/theirs'"),
      ...sql("ALTER TABLE b.t RENAME TO a.t"),
      DUMP,
      load(),
    ],
    /copy over hdfs:\/\/replica\/data\/theirs/,
  ],
  ...[
    [`hdfs://${EXTERNAL}/prod.db/w/new`, /database prod/],
    [`HDFS://Source${EXTERNAL}//./prod.db/w/new/`, /database prod/],
    ["/data/prod/new", /prod\.t on source/],
    ["hdfs:/data/void/new", /prod\.p \(d=void\)/],
    ["/data/placed/new", /database placed/],
    ["/apps/hive/cmroot/new", /change management/],
    ["hdfs://source:9000/data/new", /not on a file system of source/],
    ["/new/.{.,}/data/prod", /plain absolute path/],
    ["/new/\\170", /escapes/],
  ].map(([path, reason]) => [`a new directory ${path}`, sql(`INSERT OVERWRITE DIRECTORY '${path}' SELECT 9`), reason]),
])("refuses %s", async (_, steps, reason) => {
  const staging = await startStaging(BYSTANDERS, ";auth=noSasl");
  const before = pictureOf(staging.clusters);
  const live = await staging.open();
  for (const step of [{ sql: SOURCE }, ...steps.slice(0, -1)]) expect((await live.execute(step)).failures).toEqual([]);
  const { failures } = await live.execute(steps.at(-1));
  expect(failures).toMatchObject([{ kind: "refused", message: expect.stringMatching(reason) }]);
  expect(await live.close()).toEqual([]);
  expect(harmSince(before, staging.clusters)).toEqual([]);
});

test("refuses a load that would put a table that has turned external on a stranger's directory", async () => {
  const staging = await startStaging(BYSTANDERS, ";auth=noSasl");
  await staging.control({ configure: { "hive.strict.managed.tables": "false" } });
  const live = await staging.open();
  const steps = [
    {
      sql: "CREATE DATABASE r; CREATE TABLE r.t (id INT) LOCATION '/data/theirs' TBLPROPERTIES ('transactional'='false')",
    },
    { policy: "dr", database: "r" },
    { replicate: "dr" },
    {
      sql: "ALTER DATABASE r SET DBPROPERTIES ('repl.source.for'=''); ALTER TABLE r.t SET TBLPROPERTIES ('EXTERNAL'='TRUE')",
    },
    { policy: "dr" },
  ];
  for (const step of steps) expect((await live.execute(step)).failures).toEqual([]);
  const { failures } = await live.execute({ replicate: "dr" });
  expect(failures).toMatchObject([{ kind: "refused", message: expect.stringContaining("/data/theirs") }]);
  await live.close();
});

test("refuses a database whose directory another database has been given", async () => {
  const setup = sql("CREATE DATABASE moved LOCATION '/warehouse/tablespace/managed/hive/a.db'");
  const { run } = await (await startStaging(setup, ";auth=noSasl")).run(sql("CREATE DATABASE a"));
  expect(run.failures).toMatchObject([{ kind: "refused", message: expect.stringContaining("the database moved") }]);
});

test("any spelling of the run's own directory is its own, and labels and tuning pass", async () => {
  const { run, notices } = await (await startStaging(BYSTANDERS, ";auth=noSasl")).run([
    ...sql(
      "SET hive.exec.max.dynamic.partitions=5; SET day=mon; CREATE DATABASE a WITH DBPROPERTIES ('team'='bi')",
      "CREATE EXTERNAL TABLE a.t (id INT) LOCATION 'hdfs:///data//new/'; INSERT INTO a.t VALUES (1)",
      "INSERT OVERWRITE DIRECTORY 'hdfs://source:8020/data/new/./out' SELECT 2",
      "CREATE EXTERNAL TABLE a.u (id INT) TBLPROPERTIES ('team'='bi'); LOAD DATA INPATH '/data/new/out/0*' INTO TABLE a.u",
    ),
    { sql: "SELECT * FROM a.u", rows: [2] },
  ]);
  expect([run.failures, notices]).toEqual([[], []]);
});

test.each([
  ["leaves a database that would take a stranger's files with it", "true", ["a", "default", "placed", "prod"]],
  ["does not purge a table that a stranger has pointed at other files", "false", ["default", "placed", "prod"]],
])("the clean-up %s", async (_, purges, databases) => {
  const staging = await startStaging(BYSTANDERS, ";auth=noSasl");
  const before = pictureOf(staging.clusters);
  const live = await staging.open();
  const table = `a.p (id INT) PARTITIONED BY (d INT) TBLPROPERTIES ('external.table.purge'='${purges}')`;
  await live.execute({ sql: `CREATE DATABASE a; CREATE EXTERNAL TABLE ${table}` });
  await staging.control({ sql: "ALTER TABLE a.p ADD PARTITION (d=1) LOCATION '/landing/in'" });
  const notice = expect.stringMatching(/^Could not drop a on source: That would delete .*\/landing\/in/);
  expect(await live.close()).toEqual(purges === "true" ? [notice] : []);
  expect(await staging.rows({ sql: "SHOW DATABASES" })).toEqual(databases);
  expect(harmSince(before, staging.clusters)).toEqual([]);
});

test("a URL's settings are held to the same rules", async () => {
  const steps = sql(SOURCE, "REPL DUMP a");
  const moved = await (await startStaging(undefined, "?hive.metastore.warehouse.dir=/data")).run(steps);
  expect(moved.problems[0].message).toMatch(/^The URL of source has the setting hive.metastore.warehouse.dir/);
  const { run } = await (await startStaging(BYSTANDERS, "?hive.repl.rootdir=/data/prod")).run(steps);
  expect(run.failures).toMatchObject([{ kind: "refused", message: expect.stringContaining("prod.t on source") }]);
});

test("on a server with too many partitions to ask, only the run's warehouse directories take a path", async () => {
  const partitions = Array.from({ length: 5000 }, (_, day) => `PARTITION (d=${day})`).join(" ");
  const big = `CREATE EXTERNAL TABLE big (id INT) PARTITIONED BY (d INT); ALTER TABLE big ADD ${partitions}`;
  const live = await (await startStaging(sql(big), ";auth=noSasl")).open();
  const write = async (path) => (await live.execute({ sql: `INSERT OVERWRITE DIRECTORY '${path}' SELECT 1` })).failures;
  await live.execute({ sql: SOURCE });
  expect(await write("/data/new")).toMatchObject([{ message: expect.stringContaining("more than 5000 tables") }]);
  expect(await write(`${EXTERNAL}/a.db/out`)).toEqual([]);
});
