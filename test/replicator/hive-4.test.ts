// The edges of Hive 4's protocol. scenarios/hive-4/ has its main paths.
import { describe, expect, onTestFinished, test } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { StepRunner } from "../../src/scenario/run/step-runner.js";
import { summarize } from "../../src/scenario/summary/summary.js";

const ROOT = { "hive.repl.rootdir": "hdfs://source:8020/apps/hive/repl" };
const SERIES = "/apps/hive/repl/ZA==";
const FAILOVER = "WITH ('hive.repl.failover.start'='true')";
const BASE_DIR = "'hive.repl.replica.external.table.base.dir'='hdfs://replica:8020/'";
const LOAD_EXTERNAL = `REPL LOAD d INTO d WITH (${BASE_DIR})`;

await loadEngine();

function clusters({ replicaVersion = "hive-4.0", conf = {}, quirks = {}, database = "" } = {}) {
  const runner = new StepRunner({
    clusters: [
      { name: "source", version: "hive-4.0", conf, quirks },
      { name: "replica", version: replicaVersion, conf: ROOT, quirks },
    ],
  });
  onTestFinished(() => runner.close());
  const summary = summarize(runner);
  const step = (data) => {
    const { failures, result } = runner.execute(data);
    expect(failures.map(({ message }) => message)).toEqual([]);
    return result?.rows;
  };
  const source = (sql) => step({ sql });
  const replica = (sql) => step({ sql, on: "replica" });
  const cycle = (clause = "") => {
    const [dump] = source(`REPL DUMP d ${clause}`);
    replica(`REPL LOAD d INTO d ${clause}`);
    return dump?.[0];
  };
  const errorOf = (data) => runner.execute(data).error;
  const parameters = (on) =>
    Object.fromEntries(step({ metastore: "SELECT PARAM_KEY, PARAM_VALUE FROM DATABASE_PARAMS", on }));
  source(`CREATE DATABASE d ${database}; CREATE TABLE d.t (id INT); INSERT INTO d.t VALUES (1)`);
  return { runner, step, source, replica, cycle, errorOf, parameters, summary };
}

describe("what is refused", () => {
  test.each([
    "REPL DUMP d FROM 1",
    "REPL DUMP d FROM 1 LIMIT 5",
    "REPL DUMP d.'t' REPLACE d",
    "REPL DUMP d.t",
    "REPL LOAD d FROM '/dump'",
    "REPL LOAD FROM '/dump'",
    "REPL STATUS d.t",
  ])("%s is not Hive 4's syntax", (sql) => {
    expect(clusters().errorOf({ sql }).kind).toBe("syntax");
  });

  test.each([
    [{ sql: "REPL DUMP `*`" }, /several databases/],
    [{ sql: "REPL DUMP d WITH ('hive.repl.run.data.copy.tasks.on.target'='false')" }, /copy.tasks.on.target=false/],
    [{ policy: "p", database: "d", "max-events": 5 }, /max-events/],
  ])("%o is refused by name", (data, feature) => {
    expect(clusters().errorOf(data)).toMatchObject({ kind: "unsupported", message: expect.stringMatching(feature) });
  });

  test("HDP neither loads a Hive 4 dump nor shares a policy with it", () => {
    const { step, source, errorOf } = clusters({ replicaVersion: "hdp-3.1" });
    const [[dumpDir]] = source("REPL DUMP d");
    const load = (path) => errorOf({ sql: `REPL LOAD d FROM '${path}'`, on: "replica" }).message;
    expect(load(dumpDir)).toMatch(/No data to load/);
    expect(load(`${dumpDir}/hive`)).toMatch(/Hive 4 dump on HDP/);
    expect(errorOf({ sql: "REPL LOAD d INTO d", on: "replica" }).kind).toBe("syntax");
    step({ policy: "p", database: "d" });
    expect(errorOf({ replicate: "p" }).message).toMatch(/cannot replicate between HDP and Hive 4/);
  });

  test("Hive 4 does not find an HDP dump", () => {
    const { source, replica } = clusters({ replicaVersion: "hdp-3.1" });
    replica("CREATE DATABASE old WITH DBPROPERTIES ('repl.source.for'='dr'); REPL DUMP old");
    source("REPL LOAD old INTO old");
    expect(source("SHOW DATABASES").flat()).toEqual(["d", "default"]);
  });

  test.each(["hive/_dumpmetadata", "hive/_file_list_external"])("a load names the damaged file %s", (file) => {
    const { runner, source, errorOf } = clusters();
    const [[dumpDir]] = source("REPL DUMP d");
    runner.world.cluster("source").hdfs.write(`${dumpDir}/${file}`, "BOOTSTRAP\t1\t2\t/cm\tNULL\n");
    expect(errorOf({ sql: "REPL LOAD d INTO d", on: "replica" }).message).toContain(
      `valid data from ${dumpDir}/${file}`,
    );
  });
});

test("a dump and its load log no transaction, and the replica's marks log nothing", () => {
  const { step, cycle } = clusters();
  const lastId = (on) => step({ metastore: "SELECT max(EVENT_ID) FROM NOTIFICATION_LOG", on })[0][0];
  const onSource = lastId("source");
  cycle();
  const onReplica = lastId("replica");
  cycle();
  expect([lastId("source"), lastId("replica")]).toEqual([onSource, onReplica]);
});

test("a replayed write removes a bootstrapped table's stamp and checkpoint", () => {
  const { step, source, cycle } = clusters();
  const marks = () =>
    step({ metastore: "SELECT PARAM_KEY FROM TABLE_PARAMS WHERE PARAM_KEY LIKE '%repl%'", on: "replica" });
  cycle();
  expect(marks().flat().sort()).toEqual(["hive.repl.ckpt.key", "repl.last.id"]);
  source("INSERT INTO d.t VALUES (2)");
  cycle();
  expect(marks()).toEqual([]);
});

test("a transaction without a lock holds a bootstrap up until the timeout, and is not aborted", () => {
  const { runner, step, source } = clusters();
  step({ sql: "SELECT 1", as: "idle", hold: "txn.commit" });
  source("REPL DUMP d WITH ('hive.repl.bootstrap.dump.open.txn.timeout'='7m')");
  expect(runner.elapsedMs).toBe(10 * 60_000);
  expect(step({ continue: "idle" })).toEqual([["1"]]);
});

test("events go into batches, which a load takes in the order of their ids", () => {
  const { step, source, replica, cycle } = clusters();
  cycle();
  source("INSERT INTO d.t VALUES (2); UPDATE d.t SET id = id * 10; INSERT INTO d.t VALUES (3)");
  const dumpDir = cycle("WITH ('hive.repl.approx.max.load.tasks'='1')");
  expect(step({ ls: `${dumpDir}/hive` }).flat()).toEqual(expect.arrayContaining(["events_batch_2", "events_batch_10"]));
  source("DELETE FROM d.t WHERE id = 10");
  const unbatched = cycle("WITH ('hive.repl.batch.incremental.events'='false')");
  expect(step({ ls: `${unbatched}/hive` }).flat()).not.toContain("events_batch_1");
  expect(replica("SELECT id FROM d.t ORDER BY id").flat()).toEqual(["3", "20"]);
});

test("a failed bootstrap dump resumes in its directory, unless the patterns have changed", () => {
  const { step, source } = clusters();
  const fail = (sql) => step({ sql, fault: { at: "dump.files", kind: "error" }, error: true });
  fail("REPL DUMP d.'t|u'");
  fail("REPL DUMP d");
  expect(step({ ls: SERIES })).toHaveLength(2);
  fail("REPL DUMP d");
  const names = step({ ls: SERIES }).flat();
  expect(names).toHaveLength(2);
  expect(names).toContain(source("REPL DUMP d")[0][0].split("/").at(-1));
});

test("hive.repl.retain.prev.dump.dir keeps the newest dumps", () => {
  const { step, cycle } = clusters({ conf: { "hive.repl.retain.prev.dump.dir": "true" } });
  const names = Array.from({ length: 6 }, () => cycle().split("/").at(-1));
  expect(step({ ls: SERIES }).flat().sort()).toEqual(names.slice(2).sort());
});

test("a replica keeps the paths that the source chose for its database", () => {
  const { step, cycle } = clusters({ database: "LOCATION '/data/ext' MANAGEDLOCATION '/data/own'" });
  cycle();
  const metastore = "SELECT DB_LOCATION_URI, DB_MANAGED_LOCATION_URI FROM DBS WHERE NAME = 'd'";
  expect(step({ metastore, on: "replica" })).toEqual([
    ["hdfs://replica:8020/data/ext", "hdfs://replica:8020/data/own"],
  ]);
});

test("DEFAULT and CHECK constraints arrive by bootstrap and by event, and materialized views only on request", () => {
  const { step, source, replica, cycle } = clusters();
  const create = (name) => source(`CREATE TABLE d.${name} (id INT CHECK (id > 0), n INT DEFAULT 7)`);
  create("early");
  source("CREATE MATERIALIZED VIEW d.hidden AS SELECT id FROM d.t");
  cycle();
  create("late");
  cycle();
  expect(step({ diff: "d" })).toEqual([["hidden", "missing"]]);
  expect(step({ metastore: "SELECT count(*) FROM KEY_CONSTRAINTS", on: "replica" })).toEqual([["4"]]);
  source("DROP MATERIALIZED VIEW d.hidden; CREATE MATERIALIZED VIEW d.sent AS SELECT id FROM d.t");
  cycle("WITH ('hive.repl.include.materialized.views'='true')");
  expect(replica("SELECT id FROM d.sent")).toEqual([["1"]]);
});

test("a load can run on the source, against the replica's metastore", () => {
  const { source, replica } = clusters();
  source("REPL DUMP d; REPL LOAD d INTO copy WITH ('hive.metastore.uris'='thrift://replica:9083')");
  expect(replica("SELECT id FROM copy.t")).toEqual([["1"]]);
});

test("EXPLAIN lists what waits for a load", () => {
  const { source, replica } = clusters();
  expect(replica("EXPLAIN REPL LOAD d INTO d")).toEqual([["No dump waits for a load"]]);
  source("REPL DUMP d");
  expect(replica("EXPLAIN REPL LOAD d INTO d").flat()).toContain("  Table d.t");
});

test("a cycle without the switch calls a planned failover off, and the replica is checked again", () => {
  const { runner, source, cycle, parameters } = clusters();
  cycle();
  cycle(FAILOVER);
  source("INSERT INTO d.t VALUES (2)");
  cycle();
  expect(parameters("source")).not.toHaveProperty(["repl.failover.endpoint"]);
  expect(parameters("replica")["repl.failover.endpoint"]).toBe("");
  const { violations } = runner.execute({ sql: "INSERT INTO d.t VALUES (3)", on: "replica" });
  expect(violations.map(({ invariant }) => invariant)).toContain("committed-only");
});

test("the report lists the rows that a failover discarded, and the link that has turned round is checked", () => {
  const { runner, step, source, replica, cycle, summary } = clusters();
  source("CREATE TABLE d.kept (id INT); INSERT INTO d.kept VALUES (1)");
  cycle();
  cycle();
  source("INSERT INTO d.t VALUES (2); DELETE FROM d.t WHERE id = 1; CREATE TABLE d.own AS SELECT 9 AS id");
  step({ promote: "d", on: "replica" });
  replica("DELETE FROM d.kept; INSERT INTO d.t VALUES (3)");
  for (const _ of ["compare", "replace"]) {
    replica("REPL DUMP d");
    source("REPL LOAD d INTO d");
  }
  expect(summary().ending).toMatchObject([
    { kind: "failover-discarded", cluster: "source", table: "t", rows: { missing: [["2"]], unexpected: [["1"]] } },
    { kind: "failover-discarded", cluster: "source", table: "own", rows: { missing: [["9"]] } },
  ]);
  const { violations } = runner.execute({ sql: "INSERT INTO d.t VALUES (4)" });
  expect(violations.map(({ invariant }) => invariant)).toContain("committed-only");
});

test("the rows of an external table are not gone while its files stay", () => {
  const { step, source, cycle, summary } = clusters();
  cycle();
  source(`CREATE EXTERNAL TABLE d.stays (id INT) PARTITIONED BY (p INT); INSERT INTO d.stays VALUES (8, 1);
    CREATE EXTERNAL TABLE d.purged (id INT) TBLPROPERTIES ('external.table.purge'='true'); INSERT INTO d.purged VALUES (9)`);
  step({ promote: "d", on: "replica" });
  source("DROP TABLE d.stays; DROP TABLE d.purged");
  const discarded = summary().ending.filter(({ kind }) => kind === "failover-discarded");
  expect(discarded).toMatchObject([
    { table: "stays", rows: undefined, message: expect.stringMatching(/is gone, though its files stay\.$/) },
    { table: "purged", rows: { missing: [["9"]] } },
  ]);
});

test("the rows of an external table are gone once their files are, also after the way back", () => {
  const { step, source, summary } = clusters();
  step({ policy: "p", database: "d" });
  step({ replicate: "p" });
  source(
    "CREATE EXTERNAL TABLE d.n (id INT) PARTITIONED BY (p INT) LOCATION '/data/n'; INSERT INTO d.n VALUES (8, 1), (9, 2)",
  );
  step({ promote: "d", on: "replica" });
  step({ policy: "back", database: "d", from: "replica", to: "source" });
  step({ replicate: "back" });
  step({ replicate: "back" });
  source("dfs -rm -r -skipTrash /data/n/p=2");
  expect(summary().ending.filter(({ kind }) => kind === "failover-discarded")).toMatchObject([
    { table: "n", message: expect.stringMatching(/though some of its files stay\. Gone: \(9, 2\)\.$/) },
  ]);
});

test("after a planned failover a run succeeds and carries nothing, so the report names what it left behind", () => {
  const { step, source, summary } = clusters();
  step({ policy: "p", database: "d" });
  step({ replicate: "p" });
  step({ policy: "p", with: { "hive.repl.failover.start": "true" } });
  step({ replicate: "p" });
  expect(summary().ending).toEqual([]);
  source("INSERT INTO d.t VALUES (2)");
  step({ replicate: "p" });
  expect(summary().ending).toMatchObject([{ kind: "failover-left-behind", losses: [{ predicate: "lacks 1 row" }] }]);
});

test("the first dump of the way back can be retried", () => {
  const { step, replica, cycle } = clusters();
  cycle();
  cycle();
  step({ sql: "REPL DUMP d", on: "replica", fault: { at: "dump.finish", kind: "error" }, error: true });
  expect(replica("REPL DUMP d")).toEqual([[expect.any(String), "-1"]]);
});

test("the copy of an external directory waits a day for its source, and a dump out of reach gets no marker", () => {
  const { runner, step, source, replica, errorOf } = clusters();
  const base = "'hive.repl.replica.external.table.base.dir'='hdfs://replica:8020/'";
  source("CREATE EXTERNAL TABLE d.e (id INT); INSERT INTO d.e VALUES (1)");
  source(`REPL DUMP d WITH (${base}, 'hive.repl.dump.metadata.only.for.external.table'='false')`);
  const load = `REPL LOAD d INTO d WITH (${base})`;
  step({ sql: load, on: "replica", as: "load", hold: "load.external-copy" });
  step({ stop: "source" });
  expect(errorOf({ continue: "load" }).code).toBe(40010);
  expect(runner.elapsedMs / 3_600_000).toBeCloseTo(23.5, 0);
  step({ start: "source" });
  replica(load);
  expect(replica("SELECT id FROM d.e")).toEqual([["1"]]);
});

describe("as seen on a running 4.0.1", () => {
  test("a copy that fails three times goes unnoticed, and one that fails four times fails its load", () => {
    const { source, replica, errorOf, cycle } = clusters();
    const load = (times) =>
      errorOf({ sql: "REPL LOAD d INTO d", on: "replica", fault: { at: "load.copy-file", kind: "error", times } });
    source("REPL DUMP d");
    expect(load(3)).toBeUndefined();
    source("INSERT INTO d.t VALUES (2); REPL DUMP d");
    expect(load(4)).toMatchObject({ code: 30047 });
    cycle();
    expect(replica("SELECT id FROM d.t ORDER BY id")).toEqual([["1"], ["2"]]);
  });

  test("expired events return -101", () => {
    const { step, source, errorOf, cycle } = clusters();
    cycle();
    source("INSERT INTO d.t VALUES (2)");
    step({ advance: "12d" });
    source("INSERT INTO d.t VALUES (3)");
    expect(errorOf({ sql: "REPL DUMP d" })).toMatchObject({ code: 40006, returnCode: -101 });
  });
});

test("a dump that has nothing to do forbids no rename", () => {
  const { step, source } = clusters({ quirks: { "rename-guard-set-late": false } });
  source("REPL DUMP d");
  step({ sql: "REPL DUMP d", as: "skipped", hold: "txn.commit" });
  source("ALTER TABLE d.t RENAME TO d.u");
  expect(source("SHOW TABLES IN d")).toEqual([["u"]]);
});

test("a table that is created while a dump waits for a lock arrives with the next dump", () => {
  const { step, source, replica, cycle } = clusters();
  const external = (isOn) => `WITH ('hive.repl.include.external.tables'='${isOn}')`;
  cycle(external(false));
  step({ sql: "ALTER TABLE d.t ADD COLUMNS (v INT)", as: "ddl", hold: "txn.commit" });
  const bootstrap = "WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true')";
  step({ sql: `REPL DUMP d.'t|u' ${bootstrap}`, as: "dumper" });
  source("CREATE EXTERNAL TABLE d.u (id INT)");
  step({ continue: "ddl" });
  step({ continue: "dumper" });
  replica(LOAD_EXTERNAL);
  expect(replica("SHOW TABLES IN d")).toEqual([["t"]]);
  source(`REPL DUMP d.'t|u' ${external(true)}`);
  replica(LOAD_EXTERNAL);
  expect(replica("SHOW TABLES IN d")).toEqual([["t"], ["u"]]);
});

test("the retry that only acknowledges a bootstrap brings the external rows of its own time", () => {
  const { source, replica, errorOf } = clusters({ quirks: { "unacknowledged-bootstrap-is-stuck": false } });
  source("CREATE EXTERNAL TABLE d.u (id INT)");
  source(`REPL DUMP d WITH ('hive.repl.dump.metadata.only.for.external.table'='false', ${BASE_DIR})`);
  expect(errorOf({ sql: LOAD_EXTERNAL, on: "replica", fault: "load.acknowledge" })).toBeDefined();
  source("INSERT INTO d.u VALUES (7)");
  replica(LOAD_EXTERNAL);
  expect(replica("SELECT id FROM d.u")).toEqual([["7"]]);
});
