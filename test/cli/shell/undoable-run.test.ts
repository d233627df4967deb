import fc from "fast-check";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { complete } from "../../../src/cli/shell/complete.js";
import { parseInput } from "../../../src/cli/shell/syntax.js";
import { UndoableRun } from "../../../src/cli/shell/undoable-run.js";
import { loadEngine } from "../../../src/emulator/cluster/world.js";
import { readScenario } from "../../../src/scenario/read/read-scenario.js";
import { runScenario } from "../../../src/scenario/run/scenario-runner.js";
import { writeScenario } from "../../../src/scenario/write/write-scenario.js";

beforeAll(() => loadEngine());

const SETUP = ["CREATE DATABASE d", "CREATE TABLE d.t (id INT)", "!policy p database=d retries=0", "!replicate p"];

function runOf(...lines) {
  const run = new UndoableRun({ clusters: [{ name: "source" }, { name: "replica" }] });
  onTestFinished(() => run.close());
  for (const line of [...SETUP, ...lines]) run.play(parseInput(line));
  return run;
}

function expectToPass(run) {
  const text = writeScenario({ ...run.setup, steps: run.finishedSteps() });
  const { scenario, problems } = readScenario(text);
  expect(problems, text).toEqual([]);
  expect(runScenario(scenario).failures, text).toEqual([]);
}

const rowsOf = (run) => run.play({ sql: "SELECT * FROM d.t" }).outcome.result.rows;

test("steps get what came out", () => {
  const run = runOf(
    "SELECT 1, '007', NULL, 'NULL', concat('$', '{x}')",
    "save=x SELECT * FROM nope",
    "SELEC 1",
    "rows=2 SELECT 1",
    "count=1 SELECT 1",
    "!stream s table=d.t batch-size=2 write=1 end=commit",
    "!replicate p",
    "!replicate p",
  );
  expect(run.steps.slice(SETUP.length)).toEqual([
    { sql: expect.any(String), rows: [[1, "007", null, "NULL", "$${x}"]] },
    { sql: "SELECT * FROM nope", error: 10001 },
    { sql: "SELECT 1", rows: [[1]] },
    { sql: "SELECT 1", count: 1 },
    expect.objectContaining({ stream: "s" }),
    { replicate: "p", breaks: expect.arrayContaining(["point-in-time"]) },
    { replicate: "p" },
  ]);
  expectToPass(run);
});

test("undo brings back the rows and the clock", () => {
  const run = runOf("INSERT INTO d.t VALUES (1)", "!advance 1h", "DROP TABLE d.t");
  expect(run.undo(2)).toHaveLength(2);
  expect([run.elapsedMs, rowsOf(run)]).toEqual([0, [["1"]]]);
});

test.each([
  "fault=load.event INSERT INTO d.t VALUES (1)",
  "as=x hold=load.event INSERT INTO d.t VALUES (1)",
  "!repeat 2 !sql INSERT INTO d.t VALUES (1); CREATE TABLE u (id INT)",
])("%s is taken back", (line) => {
  const run = runOf();
  expect(run.play(parseInput(line)).fate).toBe("taken back");
  expect(rowsOf(run)).toEqual([]);
});

test("a hold that is passed by is dropped, and the continue gets the failure", () => {
  const stream = "!stream s table=d.t batch-size=2 write=3 end=commit";
  const run = runOf(stream, "as=x hold=dump.finish REPL DUMP d", "!continue x");
  expect(run.steps.slice(-2)).toEqual([
    { sql: "REPL DUMP d", as: "x" },
    { continue: "x", error: 30045 },
  ]);
});

test("a fault is left out if its step failed before it", () => {
  expectToPass(runOf("!stop source", "!replicate p fault=load.stamp"));
});

test("a step that is interrupted leaves nothing behind", () => {
  const run = runOf("INSERT INTO d.t VALUES (1)");
  let hasWritten = false;
  const interrupt = (event) => {
    hasWritten ||= event.type === "written";
    if (hasWritten) throw new Error("Stop");
  };
  expect(() => run.play({ sql: "INSERT INTO d.t VALUES (2)" }, interrupt)).toThrow("Stop");
  expect(rowsOf(run)).toEqual([["1"]]);
});

test("whatever is typed is saved as a scenario that passes", () => {
  const line = fc.constantFrom(
    "INSERT INTO d.t VALUES (1)",
    "on=replica SELECT * FROM d.t",
    "on=replica DELETE FROM d.t",
    "DROP TABLE d.t",
    "as=x SELECT * FROM nope",
    "as=x hold=txn.commit INSERT INTO d.t VALUES (2)",
    "as=x hold=dump.finish REPL DUMP d",
    "as=y fault=txn.commit TRUNCATE TABLE d.t",
    "ABORT TRANSACTIONS ${x.txn}",
    "!continue x",
    "!continue x hold=txn.commit",
    "!kill x",
    "!fault txn.commit",
    "!fault load.copy-file kind=error",
    "!replicate p",
    "!replicate p as=y hold=load.event",
    "!replicate p fault=load.stamp",
    "!repeat 2 !replicate p",
    "!stream s table=d.t batch-size=2 write=3 end=commit",
    "!stop source",
    "!start source",
    "!advance 10m",
    "undo",
  );
  const property = fc.property(fc.array(line, { minLength: 6, maxLength: 12 }), (lines) => {
    const run = runOf();
    for (const each of lines) {
      if (each === "undo") run.undo(1);
      else run.play(parseInput(each));
    }
    expectToPass(run);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
}, 120_000);

test("completion knows the clusters, and changes nothing in them", () => {
  const run = runOf("save=dump REPL DUMP d", "as=etl hold=txn.commit INSERT INTO d.t VALUES (1)");
  const cluster = run.world.cluster("source");
  run.world.sim.listeners.push(() => expect.unreachable());
  for (const [line, matches] of Object.entries({
    sel: ["select "],
    "SELECT * FROM d.": ["d.t"],
    "SHOW TRANS": ["TRANSACTIONS "],
    "!repl": ["!replicate "],
    "!continue ": ["etl "],
    "!replicate p fault=load.co": ["load.commit-txn ", "load.constraints ", "load.copy-file "],
    "!replicate p fault=load.event n": ["note=", "nth="],
    "as=x hol": ["hold="],
    "on=r": ["replica "],
    "!disconnect source r": ["replica "],
    "!policy q database=def": ["default "],
    "!stream s end=c": ["close ", "commit "],
    "!metastore SELECT * FROM REPL_": ["REPL_TXN_MAP"],
    "REPL LOAD d FROM '${dump.d": ["${dump.dump_dir}"],
    "!ls /wareh": ["/warehouse/"],
    "!ls /nowhere/": [],
  })) {
    expect(complete(line, { run, cluster, isContinued: false })[0], line).toEqual(matches);
  }
});
