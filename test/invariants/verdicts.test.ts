// What each verdict covers: a harm is seen beside whatever is exempt, and a correct copy is not blamed.

import { beforeAll, expect, onTestFinished, test } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { withParameters } from "../../src/emulator/metastore/objects/objects.js";
import { NEXT_WRITE_ID, REPL_TXN_MAP } from "../../src/emulator/metastore/schema/txn-tables.js";
import { maintain } from "../../src/emulator/runtime/maintenance.js";
import { StepRunner } from "../../src/scenario/run/step-runner.js";

beforeAll(() => loadEngine());

const PLAIN = {
  "hive.strict.managed.tables": "false",
  "hive.create.as.acid": "false",
  "hive.create.as.insert.only": "false",
};
const WITH = "WITH ('hive.repl.include.external.tables'='true')";
const CREATE = "CREATE DATABASE s WITH DBPROPERTIES ('repl.source.for'='dr', 'team'='sales'); USE s";
const onReplica = (sql) => ({ sql, on: "replica" });
const LOAD = onReplica("REPL LOAD s FROM '${d.dump_dir}'");
const BOOTSTRAP = [{ sql: `REPL DUMP s ${WITH}`, save: "d" }, LOAD];
const dump = (clauses = WITH) => ({ sql: `REPL DUMP s FROM \${d.last_repl_id} ${clauses}`, save: "d" });
const CYCLE = [dump(), LOAD];

function start(conf = {}) {
  const runner = new StepRunner({ clusters: ["source", "replica"].map((name) => ({ name, conf })), ignores: "all" });
  onTestFinished(() => runner.close());
  /** Gives the violations, as `invariant table`. */
  const run = (...steps) =>
    steps.flat().flatMap((step) => {
      const { failures, violations } = runner.execute(typeof step === "string" ? { sql: step } : step);
      expect(failures).toEqual([]);
      return violations.map(({ invariant, table = "" }) => `${invariant} ${table}`.trim());
    });
  const skipped = (invariant) => runner.invariants.counts().find((check) => check.invariant === invariant).skipped;
  const diff = (keys = {}) => runner.execute({ diff: "s", ...keys }).result.rows.map((row) => row.join(" "));
  run(CREATE);
  return { run, skipped, diff, source: runner.world.cluster("source"), replica: runner.world.cluster("replica") };
}

const WAREHOUSE = `
  CREATE TABLE t (id INT COMMENT 'key', CONSTRAINT pk PRIMARY KEY (id) DISABLE NOVALIDATE) TBLPROPERTIES ('k'='v');
  CREATE EXTERNAL TABLE e (id INT) PARTITIONED BY (p INT) LOCATION '/data/e';
  ALTER TABLE e ADD PARTITION (p=1);
  CREATE EXTERNAL TABLE flat (id INT);
  CREATE TABLE busy (id INT);
  CREATE VIEW v AS SELECT id FROM t;
  dfs -touchz /f.jar;
  CREATE FUNCTION f AS 'org.F' USING JAR 'hdfs://source:8020/f.jar'`;

test.each([
  ["t kind", "DROP TABLE t; CREATE EXTERNAL TABLE t (id INT)"],
  ["flat format", "ALTER TABLE flat SET FILEFORMAT ORC"],
  ["flat format", "ALTER TABLE flat SET SERDEPROPERTIES ('field.delim'='|')"],
  ["e format", "ALTER TABLE e PARTITION (p=1) SET FILEFORMAT ORC"],
  ["flat location", "ALTER TABLE flat SET LOCATION 'hdfs://source:8020/warehouse/tablespace/external/hive/s.db/flat'"],
  ["e location", "ALTER TABLE e PARTITION (p=1) SET LOCATION '/elsewhere'"],
  ["t location", "ALTER TABLE t SET LOCATION '/elsewhere'"],
  ["t properties", "ALTER TABLE t UNSET TBLPROPERTIES ('k')"],
  ["flat properties", "ALTER TABLE flat SET TBLPROPERTIES ('external.table.purge'='true')"],
  ["flat properties", "ALTER TABLE flat CHANGE id id INT COMMENT 'other'"],
  ["v view-text", "ALTER VIEW v AS SELECT id FROM t WHERE id < 0"],
  ["t constraints", "ALTER TABLE t DROP CONSTRAINT pk"],
  ["flat constraints", "ALTER TABLE flat ADD CONSTRAINT u UNIQUE (id) DISABLE NOVALIDATE"],
  ["f function", "DROP FUNCTION f"],
  ["f function", "dfs -rm -r /user/hive/repl/functions"],
  ["g function", "CREATE FUNCTION g AS 'org.G'"],
  ["s database", "ALTER DATABASE s SET DBPROPERTIES ('team'='other')"],
  ["flat rows", "ALTER TABLE flat SET TBLPROPERTIES ('k'='v'); INSERT INTO flat VALUES (1)"],
])("diff gives %s after %s, and so does converges on a busy source", (difference, harm) => {
  const { run, diff } = start();
  expect(run(WAREHOUSE, BOOTSTRAP, CYCLE)).toEqual([]);
  expect(diff()).toEqual([]);
  run(onReplica(`USE s; ${harm}`));
  expect(diff()).toEqual([difference]);
  const [name, kind] = difference.split(" ");
  const subject = kind === "function" || kind === "database" ? "converges" : `converges s.${name}`;
  expect(run(dump(), "INSERT INTO busy VALUES (1)", LOAD)).toEqual([subject]);
});

test("a table is judged as of the dump, even if the source writes to that very table before each load", () => {
  const { run } = start(PLAIN);
  run("CREATE TABLE t (id INT); INSERT INTO t VALUES (1)", BOOTSTRAP);
  expect(run(dump(), "INSERT INTO t VALUES (2)", LOAD)).toEqual([]);
  run(onReplica("TRUNCATE TABLE s.t"));
  expect(run(dump(), "INSERT INTO t VALUES (3)", LOAD)).toEqual(["converges s.t"]);
});

test("a dump that LIMIT cut short is judged as of its last event", () => {
  const { run } = start();
  run("CREATE TABLE t (id INT)", BOOTSTRAP, CYCLE, "CREATE TABLE a (id INT); CREATE TABLE b (id INT)");
  run(onReplica("DROP TABLE s.t"));
  expect(run(dump("LIMIT 4"), LOAD)).toEqual(["converges s.t"]);
});

test("a second harm to a table is reported, and a lasting one is not", () => {
  const { run, skipped } = start();
  run("CREATE TABLE t (id INT); INSERT INTO t VALUES (1); INSERT INTO t VALUES (2)", BOOTSTRAP, CYCLE);
  const lose = (id) => onReplica(`dfs -rm -r /warehouse/tablespace/managed/hive/s.db/t/delta_000000${id}_*`);
  const both = ["point-in-time s.t", "converges s.t"];
  expect(run(lose(1), CYCLE)).toEqual(both);
  expect(run("INSERT INTO t VALUES (3)", CYCLE)).toEqual([]);
  expect(skipped("converges")).toEqual({ "already-reported": 1 });
  expect(run(lose(2), CYCLE)).toEqual(both);
});

test("a stamp that is ahead of every dump is reported before it loses a write", () => {
  const { run } = start();
  run("CREATE TABLE t (id INT)", BOOTSTRAP, onReplica("ALTER TABLE s.t SET TBLPROPERTIES ('repl.last.id'='999')"));
  expect(run(CYCLE)).toEqual(["converges s.t"]);
});

test("a metadata-only load exempts only what changed within its dump", () => {
  const { run, skipped } = start();
  run("CREATE TABLE t (id INT) PARTITIONED BY (p INT); INSERT INTO t VALUES (1, 1)", BOOTSTRAP, CYCLE);
  run("INSERT INTO t VALUES (2, 2)");
  expect(run(dump("WITH ('hive.repl.dump.metadata.only'='true')"), LOAD, CYCLE)).toEqual([]);
  expect(skipped("converges")).toEqual({ "metadata-only": 2 });
  expect(run(onReplica("TRUNCATE TABLE s.t"), CYCLE)).toEqual(["point-in-time s.t", "converges s.t"]);
});

test("an earlier table of the same name does not vouch for a row", () => {
  const { run } = start();
  run("CREATE TABLE t (id INT); INSERT INTO t VALUES (1); DROP TABLE t; CREATE TABLE t (id INT)", BOOTSTRAP, CYCLE);
  const violations = run(onReplica("INSERT INTO s.t VALUES (1)"));
  expect(violations).toEqual(["committed-only s.t", "point-in-time s.t", "write-ids s.t"]);
});

test("write ids are judged under a name that a plain table once had", () => {
  const { run } = start(PLAIN);
  run(
    "CREATE TABLE t (id INT); DROP TABLE t; CREATE TABLE t (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')",
  );
  expect(run(BOOTSTRAP, CYCLE, onReplica("INSERT INTO s.t VALUES (1)"))).toContain("write-ids s.t");
});

test("each of the dumps that are moved to one path is held to its own source", () => {
  const { run } = start();
  const viaPath = [
    onReplica("dfs -rm -r -f /incoming; dfs -cp ${d.dump_dir} /incoming"),
    "dfs -rm -r ${d.dump_dir}",
    onReplica("REPL LOAD s FROM '/incoming'"),
  ];
  run("CREATE TABLE t (id INT); CREATE TABLE u (id INT)");
  expect(run(BOOTSTRAP[0], viaPath, "INSERT INTO t VALUES (1)", dump(), viaPath)).toEqual([]);
  expect(run(onReplica("DROP TABLE s.u"), dump(), viaPath)).toEqual(["converges s.u"]);
});

test("a named load of a dump of all databases is checked", () => {
  const { run } = start();
  run("ALTER DATABASE default SET DBPROPERTIES ('repl.source.for'='dr'); CREATE TABLE t (id INT)", BOOTSTRAP);
  run(onReplica("DROP TABLE s.t"), { sql: "REPL DUMP `*` FROM ${d.last_repl_id}", save: "d" });
  expect(run(LOAD)).toEqual(["converges s.t"]);
});

test("what Hive does not carry is skipped by name, and is no difference", () => {
  const { run, skipped, diff } = start();
  run("CREATE FUNCTION f AS 'org.F'; CREATE TABLE d (id INT DEFAULT 1)", BOOTSTRAP);
  run("CREATE TABLE a (id INT, PRIMARY KEY (id) DISABLE NOVALIDATE); ALTER TABLE a RENAME TO b");
  expect(run(CYCLE)).toEqual([]);
  expect(skipped("converges")).toEqual({ "not-replicated": 3 });
  expect(diff()).toEqual([]);
});

test("a converted table below a base directory is no difference, in either direction", () => {
  const { run, diff } = start(PLAIN);
  run("CREATE TABLE t (id INT) STORED AS ORC; INSERT INTO t VALUES (1); CREATE EXTERNAL TABLE e (id INT)");
  const settings = "'hive.strict.managed.tables'='true', 'hive.repl.replica.external.table.base.dir'='/base'";
  expect(run(BOOTSTRAP[0], onReplica(`${LOAD.sql} WITH (${settings})`))).toEqual([]);
  expect([diff(), diff({ from: "replica", to: "source" })]).toEqual([[], []]);
});

test("a load that deletes a bystander's files is reported, even if no partition names them yet", () => {
  const { run } = start();
  run(onReplica("CREATE EXTERNAL TABLE own (id INT) PARTITIONED BY (p INT) LOCATION '/data/e'"));
  expect(run("CREATE EXTERNAL TABLE e (id INT) LOCATION '/data/e'", BOOTSTRAP)).toEqual([]);
  expect(run({ put: "/data/e/p=1/rows", text: "1\n", on: "replica" }, CYCLE)).toEqual(["contained default.own"]);
});

const T = { dbName: "s", tableName: "t" };

test("a partition that names the source's own directory is reported, though it reads the right rows", () => {
  const { run } = start();
  run("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (p INT); ALTER TABLE t ADD PARTITION (p=1) LOCATION '/far'");
  run(BOOTSTRAP, CYCLE, onReplica("ALTER TABLE s.t PARTITION (p=1) SET LOCATION 'hdfs://source:8020/far'"));
  expect(run(CYCLE)).toEqual(["converges s.t"]);
});

test("a rename does not excuse the loss of a constraint that had arrived", () => {
  const { run, replica } = start();
  run("CREATE TABLE a (id INT, CONSTRAINT pk PRIMARY KEY (id) DISABLE NOVALIDATE)", BOOTSTRAP);
  expect(run("ALTER TABLE a RENAME TO t", CYCLE)).toEqual([]);
  replica.catalog.constraints.delete(replica.catalog.tables.get(T), "pk");
  expect(run(CYCLE)).toEqual(["converges s.t"]);
});

test("a converted copy that turns plain again is reported", () => {
  const { run, replica } = start(PLAIN);
  run("CREATE TABLE t (id INT) STORED AS ORC", BOOTSTRAP[0]);
  expect(run(onReplica(`${LOAD.sql} WITH ('hive.strict.managed.tables'='true')`))).toEqual([]);
  const { tables } = replica.catalog;
  tables.update(T, withParameters(tables.get(T), { transactional: undefined, transactional_properties: undefined }));
  expect(run(CYCLE)).toEqual(["converges s.t"]);
});

test.each([1, 3])("a next write id that is set from 2 to %i is reported once, though no row is amiss", (next) => {
  const { run, replica } = start();
  run("CREATE TABLE t (id INT); DELETE FROM t", BOOTSTRAP, CYCLE);
  replica.backend.table(NEXT_WRITE_ID).update(T, { next });
  expect(run(CYCLE, CYCLE)).toEqual(["write-ids s.t"]);
});

test("statistics that are gathered on the replica are no harm", () => {
  const { run } = start();
  run("CREATE TABLE t (id INT); INSERT INTO t VALUES (1)", BOOTSTRAP, CYCLE);
  expect(run(onReplica("ANALYZE TABLE s.t COMPUTE STATISTICS FOR COLUMNS"), CYCLE)).toEqual([]);
});

test("a replayed transaction that no load can find is a leak, even while it is open on the source", () => {
  const { run, replica } = start();
  run("CREATE TABLE t (id INT)", BOOTSTRAP, { stream: "clicks", table: "s.t", write: [1] });
  expect(run(CYCLE)).toEqual([]);
  replica.backend.table(REPL_TXN_MAP).delete({});
  expect(run(CYCLE)).toEqual(["no-leaked-txns s.t"]);
});

test("a function and the database are judged as of a dump that stopped before their next change", () => {
  const { run } = start();
  run(BOOTSTRAP, "CREATE FUNCTION f AS 'org.F'", CYCLE, "CREATE TABLE t (id INT); CREATE TABLE u (id INT)");
  run("DROP FUNCTION f; ALTER DATABASE s SET DBPROPERTIES ('team'='later')");
  expect(run(dump("LIMIT 1"), LOAD)).toEqual([]);
  run(onReplica("DROP FUNCTION s.f; ALTER DATABASE s SET OWNER USER other"));
  expect(run(dump("LIMIT 1"), LOAD)).toEqual(["converges", "converges"]);
});

test("a partition that cannot be read does not excuse the cleaner for what it does to another", () => {
  const { run, skipped, source } = start();
  run("CREATE TABLE t (id INT) PARTITIONED BY (p INT); INSERT INTO t VALUES (1, 1), (2, 2)");
  const { hdfs, catalog, maintenanceObservers } = source;
  const fileOf = (partition) => hdfs.walk(`${catalog.tables.get(T).sd.location}/${partition}`)[0].uri;
  const clean = (partition) => maintain(maintenanceObservers, "cleaner", () => hdfs.delete(fileOf(partition)));
  hdfs.write(fileOf("p=1"), "not ORC");
  clean("p=2");
  expect(run({ advance: "0s" })).toEqual(["stable-reads s.t"]);
  clean("p=1");
  expect(run({ advance: "0s" })).toEqual([]);
  expect(skipped("stable-reads")).toEqual({ "source-unreadable": 1 });
});
