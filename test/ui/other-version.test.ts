import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { splitNote } from "../../src/ui/engine/amendments.js";
import { answer } from "../../src/ui/engine/answer.js";
import { checkTables } from "../../src/ui/engine/check-tables.js";

beforeAll(() => loadEngine());

function onVersion(text, version) {
  const reply = answer({ text, version });
  expect(reply.message).toBeUndefined();
  const run = JSON.parse(reply.json);
  expect(run.failures).toEqual([]);
  return { ...run, ...run.comparison, text: reply.text };
}

const lesson = (name) => readFileSync(`scenarios/lessons/${name}.yaml`, "utf8");

test("a run does not part from itself", () => {
  expect(onVersion(lesson("05-crash-mid-load"), "hdp-3.1")).toMatchObject({ asWritten: "hdp-3.1", partings: [] });
});

test("runs part at a table when it starts to differ, and at each answer that does", () => {
  const { partings, text } = onVersion(
    `clusters:
  source: &old { version: hdp-2.6.5, conf: { hive.txn.timeout: "007" } }
  replica: *old
steps:
  - sql: CREATE DATABASE d; CREATE TABLE d.t (id INT) CLUSTERED BY (id) INTO 1 BUCKETS STORED AS ORC
      TBLPROPERTIES ('transactional' = 'true')
  - { policy: dr, database: d }
  - replicate: dr
  - sql: SELECT 1
  - { sql: SHOW TABLES IN d, on: replica, rows: [] }
`,
    "hdp-3.1.5",
  );
  expect(partings).toEqual([
    { step: 2, differences: [{ subject: "d.t on replica", asWritten: "does not exist", here: "full-acid, 0 rows" }] },
    { step: 4, differences: [{ subject: "The step", asWritten: "gives 0 rows", here: "gives 1 row: (t)" }] },
  ]);
  expect(text.match(/007/g)).toHaveLength(2);
});

test("paths and event ids that differ are no parting, but the order of sorted rows is", () => {
  expect(onVersion(lesson("05-crash-mid-load"), "hdp-3.1.5").partings).toEqual([]);
  const text = `steps:
  - sql: CREATE TABLE t (id INT); INSERT INTO t VALUES (1), (NULL)
  - sql: SELECT id FROM t ORDER BY id`;
  expect(onVersion(text, "hive-4.0").partings.map(({ step }) => step)).toEqual([1]);
});

test("each step whose statement the version lacks says so, and keeps its place and its note", () => {
  const text = lesson("05-crash-mid-load");
  const { partings, steps } = onVersion(text, "hive-4.0");
  const missing = partings.filter(({ obstacle }) => /^hive-4.0 has no such statement as "REPL/.test(obstacle));
  expect(missing.map(({ step }) => step + 1)).toEqual([2, 3, 4, 9]);
  const notes = (steps) => steps.map(({ note }) => splitNote(note).prose);
  expect(notes(steps)).toEqual(notes(JSON.parse(answer({ text }).json).steps));
});

test("the steps after a failure of the run as written are not called the same", () => {
  const text = "steps: [{ sql: SELECT 1, rows: [2] }, { sql: SHOW TRANSACTIONS }]";
  expect(onVersion(text, "hive-4.0")).toMatchObject({ partings: [], comparedSteps: 1 });
});

test("two failures part only if the step expects the one and not the other", () => {
  const text = `steps: [{ sql: "REPL LOAD d FROM '/nowhere'", error: nowhere }]`;
  expect(onVersion(text, "hive-4.0").partings).toHaveLength(1);
  expect(onVersion(text, "hdp-3.1.5").partings).toEqual([]);
});

test("a scenario with upgrades keeps its start, and is upgraded to the version", () => {
  const { text } = onVersion(lesson("10-upgrade"), "hdp-3.1.5");
  expect(text.match(/(version|to): hdp-[\d.]+/g)).toEqual([
    ...Array(2).fill("version: hdp-2.6.5"),
    ...Array(2).fill("to: hdp-3.1.5"),
  ]);
});

test("a cluster that starts on the version of the upgrade changes with it", () => {
  const [first] = onVersion(lesson("11-conversion"), "hdp-3.1").partings;
  expect(first.differences[0]).toEqual({ subject: "Violated", asWritten: "converges", here: "nothing" });
});

test("pasted DDL gives the page of check, and other text a reason", () => {
  const check = (ddl) => checkTables({ ddl, from: "hdp-3.1.5" });
  expect(check("CREATE EXTERNAL TABLE `web.clicks` (id INT)").html).toMatch(/Not replicated.*web\.clicks/s);
  expect(check("SELECT 1").message).toMatch(/no CREATE TABLE/);
});

test("the check's advice names no option of the command", () => {
  const ddl = `CREATE TABLE a (id INT) STORED AS ORC TBLPROPERTIES ('transient_lastDdlTime'='1');
    CREATE EXTERNAL TABLE b (id INT); CREATE TABLE \${db}.c (id INT)`;
  const told = [
    { from: "hdp-3.1.5" },
    { from: "hdp-2.6.5", to: "hdp-3.1.5" },
    { from: "hdp-2.6.5", externalTables: true },
    { from: "hdp-2.6.5", to: "hdp-2.6.5" },
  ]
    .map((options) => checkTables({ ddl, ...options }))
    .map(({ html, message }) => message ?? html.split("</style>")[1])
    .join();
  expect(told).not.toMatch(/--\w/);
  for (const advice of ["Tick", "Runs on", "variables out", "who owns", "hive-site", "Leave them out", "no upgrade"])
    expect(told).toContain(advice);
});
